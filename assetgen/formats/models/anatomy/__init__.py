"""Finds the plants in a model, what holds them and how they branch."""
