"""Writes and reads the GLBs of a bundle."""
