"""Shapes, charts and SmartArt, which all three formats draw in the same way."""
