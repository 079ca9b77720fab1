"""Meshes made with NumPy: strands, cards and their wind weights."""

import typing

from assetgen.lazy import export_lazily

if typing.TYPE_CHECKING:
    from assetgen.geometry.blades import blades, blades_like
    from assetgen.geometry.blockout import blocked_out
    from assetgen.geometry.box_uvs import box_uvs
    from assetgen.geometry.branches import Branches, Sites, arcs, bearings, branch
    from assetgen.geometry.budget import within
    from assetgen.geometry.cards import card_levels, crossed_cards
    from assetgen.geometry.edit import hang, merge, normals_up, sway_by_height, transform
    from assetgen.geometry.ferns import fronds
    from assetgen.geometry.flowers import flowers
    from assetgen.geometry.heightfield import heightfield, skirt
    from assetgen.geometry.kit import box, cylinder, ramp, slab, stairs
    from assetgen.geometry.land import Land, swell
    from assetgen.geometry.merged import merge_scatters
    from assetgen.geometry.placement import poses
    from assetgen.geometry.reeds import reeds
    from assetgen.geometry.rocks import Rock, RockKind, carve_rock, rock
    from assetgen.geometry.rocks.paint import paint_rock
    from assetgen.geometry.scatter import scatter, scatter_mix
    from assetgen.geometry.scatter.variety import Variety
    from assetgen.geometry.sprays import sprays
    from assetgen.geometry.strands import strands, tuft
    from assetgen.geometry.sweep import sweep
    from assetgen.geometry.trees import Tree
    from assetgen.geometry.trees.wood import Habit
    from assetgen.geometry.vines import vines

export_lazily(__name__)

__all__ = [
    "Branches",
    "Habit",
    "Land",
    "Rock",
    "RockKind",
    "Sites",
    "Tree",
    "Variety",
    "arcs",
    "bearings",
    "blades",
    "blades_like",
    "blocked_out",
    "box",
    "box_uvs",
    "branch",
    "card_levels",
    "carve_rock",
    "crossed_cards",
    "cylinder",
    "flowers",
    "fronds",
    "hang",
    "heightfield",
    "merge",
    "merge_scatters",
    "normals_up",
    "paint_rock",
    "poses",
    "ramp",
    "reeds",
    "rock",
    "scatter",
    "scatter_mix",
    "skirt",
    "slab",
    "sprays",
    "stairs",
    "strands",
    "sway_by_height",
    "sweep",
    "swell",
    "transform",
    "tuft",
    "vines",
    "within",
]
