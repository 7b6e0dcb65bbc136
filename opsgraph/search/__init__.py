"""Keyword and vector search over every document's text."""
