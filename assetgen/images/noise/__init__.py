"""Noise that tiles, and masks made from it."""
