"""Ground: its relief, its paint and its tiling surfaces."""
