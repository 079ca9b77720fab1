"""Reads and writes file formats. Nothing here knows of bundles."""
