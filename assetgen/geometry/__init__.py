"""Meshes made with NumPy: strands, cards and their wind weights."""

from assetgen.geometry.blades import blades
from assetgen.geometry.cards import crossed_cards
from assetgen.geometry.edit import hang, merge, normals_up, sway_by_height, transform
from assetgen.geometry.placement import poses
from assetgen.geometry.strands import strands, tuft

__all__ = [
    "blades",
    "crossed_cards",
    "hang",
    "merge",
    "normals_up",
    "poses",
    "strands",
    "sway_by_height",
    "transform",
    "tuft",
]
