"""Reads a grid of ticks between the names down its side and the names along its top."""
