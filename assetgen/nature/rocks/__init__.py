"""Rocks, carved from blocks and painted from their shape."""
