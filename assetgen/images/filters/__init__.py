"""New images from old ones."""
