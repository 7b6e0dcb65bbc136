"""Reads what rules cannot with a language model. Only `client` touches the network."""
