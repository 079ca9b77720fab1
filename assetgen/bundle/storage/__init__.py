"""Writes into a user's folder without losing a file."""
