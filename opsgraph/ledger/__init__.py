"""The record from which the graph and the search index are built: SQLite or PostgreSQL."""
