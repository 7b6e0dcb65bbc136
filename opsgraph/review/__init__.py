"""The review queue: its items, the answers that they take, and what an answer changes."""
