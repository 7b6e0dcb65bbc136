"""Resolving claims into a graph, writing it, and querying it."""
