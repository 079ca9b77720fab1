"""A scene as a level designer's block-out."""

from copy import copy
from dataclasses import replace

import numpy as np

from assetgen.asset import Asset, Material, Mesh, Part, Scatter
from assetgen.asset.bounds import box as bounds_of
from assetgen.effects import Foliage, Grid, Spray, Water
from assetgen.effects.meadow.effect import Meadow
from assetgen.meshes.colliders import collider_of
from assetgen.meshes.edit import merge, transform
from assetgen.meshes.placement import poses
from assetgen.meshes.solids import box

_COLOURS = {"ground": "#7b8390", "water": "#3f8fd0", "plant": "#62a552", "solid": "#e8862e"}
_LOWEST_TREE = 3.0


def blocked_out(asset: Asset, without: tuple[str, ...] = ()) -> Asset:
    """The asset in the grid material, with boxes for its scatters except those in `without`."""
    worn = {
        kind: Material(
            Grid(line_colour="#ffffff70", background_colour=colour, shading=0.75), name=kind
        )
        for kind, colour in _COLOURS.items()
    }

    def gridded(part: Part) -> Part:
        kind = "water" if isinstance(part.material.surface, Water) else "ground"
        return replace(part, mesh=part.mesh.replace(tints=None), material=worn[kind])

    def boxed(scatter: Scatter) -> Scatter:
        parts = scatter.levels[0]
        grows = any(isinstance(part.material.surface, Foliage) for part in parts)
        shape = _boxes(np.concatenate([part.mesh.positions for part in parts]), grows)
        part = Part(shape, worn["plant" if grows else "solid"])
        # A bush's box would stop a player whom its leaves let through.
        collider = scatter.collider if grows or not scatter.collider else collider_of(part)
        return replace(scatter, levels=((part,),), collider=collider)

    blocked = copy(asset)
    solid = (part for part in asset.parts if not isinstance(part.material.surface, Spray))
    blocked.parts, blocked.lods = tuple(map(gridded, solid)), ()
    blocked.scatters = tuple(
        boxed(each)
        for each in asset.scatters
        # A meadow's mesh is a patch as wide as its ground, so its box would bury the scene.
        if each.name not in without
        and not any(isinstance(part.material.surface, Meadow) for part in each.levels[0])
    )
    return blocked


def _boxes(points: np.ndarray, grows: bool) -> Mesh:
    """A box round most of the points. For a tree it stands on a post."""
    low, high = np.percentile(points, (6, 94), axis=0) if grows else bounds_of(points)
    is_tree = grows and high[1] > _LOWEST_TREE
    low[1] = 0.35 * high[1] if is_tree else min(low[1], 0)
    crown = transform(box(*np.maximum(high - low, 0.01)), poses(at=low))
    if not is_tree:
        return crown
    side = 0.07 * high[1]
    return merge(crown, transform(box(side, low[1], side), poses(at=(-side / 2, 0, -side / 2))))
