"""Types and their vocabulary, the questions that they raise, and the decisions made on them."""
