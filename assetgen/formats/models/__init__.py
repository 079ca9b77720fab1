"""Reads users' own models."""
