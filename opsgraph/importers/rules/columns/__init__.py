"""Decides what a table is about and what each of its columns says."""
