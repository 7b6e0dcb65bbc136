"""From a file to checked claims: readers, rules and the model."""
