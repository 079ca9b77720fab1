"""Remembers what earlier runs built and read."""
