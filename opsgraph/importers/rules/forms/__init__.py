"""Reads labelled values, in cells or paragraphs, as a table of one record."""
