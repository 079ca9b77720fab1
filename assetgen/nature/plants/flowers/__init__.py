"""Flowers: their stems and heads, and the atlas that they wear."""
