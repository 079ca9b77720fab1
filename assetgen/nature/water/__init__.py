"""The maps that water wears: ripples, foam and caustics."""
