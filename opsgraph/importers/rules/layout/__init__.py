"""Finds where the tables of a grid stand, and turns each into columns of cells."""
