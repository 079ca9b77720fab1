"""Still looks for plain viewers, impostors and atlases, baked with NumPy and no GL."""
