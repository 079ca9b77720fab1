"""Rivers, and the maps that water wears: ripples, foam and caustics."""
