"""A user's own model: opened as one glTF document, and added to in place."""
