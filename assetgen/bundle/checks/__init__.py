"""Measures assets and saved bundles."""
