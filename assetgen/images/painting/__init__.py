"""Strokes, ribbons and shapes, and their rasteriser."""
