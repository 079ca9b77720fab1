"""Reads a library's file, and works out what to build."""
