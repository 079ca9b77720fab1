"""Painted atlases of leaves."""
