"""Recipes: declaring them, finding them and running them with a user's settings."""
