"""Stills and loops of an asset: its scenery, its framing and the figure that walks through it."""
