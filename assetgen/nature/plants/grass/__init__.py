"""Grass, as real blades and as painted cards."""
