"""Filters that make new images from existing ones."""
