"""Rocks: a few interlocking blocks, each closed, with flat faces, chips and worn edges."""

from dataclasses import dataclass
from typing import Literal, TypeAlias

import numpy as np

from assetgen.asset import Mesh, Random
from assetgen.core.arrays import Array, unit
from assetgen.core.copying import Replaceable
from assetgen.core.errors import AssetgenError, unknown
from assetgen.meshes.colliders import hull
from assetgen.meshes.edit import merge
from assetgen.nature.rocks.atlas import Charts, chart_of, unwrap
from assetgen.nature.rocks.blocks import CUTS, bevelled, chipped, rough_blocks, tumbled
from assetgen.nature.rocks.solid import Solid, sums

RockKind: TypeAlias = Literal["boulder", "slab", "pebble"]

# Shorter edges would make triangles with no area in float32.
_SHORTEST_EDGE = 1e-5


@dataclass(frozen=True, eq=False)
class Rock(Replaceable):
    meshes: tuple[Mesh, ...]
    """From LOD 0 on: bevelled, chipped, and rough. They share one UV atlas."""
    collider: Mesh
    bevel: float
    atlas_span: float
    """How many of the rock's widths the atlas is across."""
    blocks: tuple[tuple[Solid, Charts], ...]
    """For painting: each block without bevels, in a rock that is 1 wide."""


def rock(rng: Random, kind: RockKind = "boulder", **shape: float) -> Mesh:
    """A rock as one mesh: the finest level of `carve_rock`."""
    return carve_rock(rng, kind, **shape).meshes[0]


def carve_rock(
    rng: Random,
    kind: RockKind = "boulder",
    *,
    width: float = 1.0,
    tallness: float = 1.0,
    depth: float = 0.8,
    blocks: float = 0,
    chips: float = 0.5,
    wear: float = 1.0,
) -> Rock:
    """A rock `width` metres along X, standing on the origin.

    `tallness` multiplies the kind's usual height, and `depth` is Z over X. With `blocks` at 0 the
    kind and the seed decide how many there are.
    """
    if kind not in CUTS:
        raise unknown("kind of rock", kind, CUTS)
    _require(width=(width, 0.001, 1000), tallness=(tallness, 0.4, 3), depth=(depth, 0.4, 1))
    _require(blocks=(blocks, 0, 6), chips=(chips, 0, 1), wear=(wear, 0.25, 2))
    cut, stream = CUTS[kind], rng.stream("build")
    extent = np.array([1, cut.height * tallness * stream.uniform(0.85, 1.15), depth])
    count = int(blocks) or cut.blocks + int(stream.integers(-1, 2)) * (cut.blocks > 1)
    rough = rough_blocks(rng, kind, count)
    scale, shift = _fit(rough, extent)
    carved = []
    for index, block in enumerate(rough):
        block = block.stretched(scale, shift)
        if kind == "pebble":
            block = tumbled(block, 14, 0.7)
            broken = tumbled(chipped(rng.child(index), block, chips / 2), 36, 0.5)
            fine = tumbled(broken, 130, 0.5 + wear / 5)
            broken, block = broken.shrunk_to(fine), block.shrunk_to(fine)
        else:
            broken = chipped(rng.child(index), block, chips)
            fine = bevelled(rng.child(index), broken, cut.bevel * wear)
        carved.append((fine, broken, block))
    scale, shift = _fit([levels[0] for levels in carved], extent)
    fitted = [tuple(each.stretched(scale, shift) for each in levels) for levels in carved]
    atlas = unwrap(fitted)

    def mesh(lod: int) -> Mesh:
        # Without bevels to turn the light, only a pebble's edges can stay soft.
        flatness = cut.flatness if lod == 0 or kind == "pebble" else None
        pieces = zip(fitted, atlas, strict=True)
        return merge(*(_mesh(levels[lod], charts, width, flatness) for levels, charts in pieces))

    meshes = tuple(mesh(lod) for lod in range(3))
    painted = tuple(
        zip((levels[0 if kind == "pebble" else 1] for levels in fitted), atlas, strict=True)
    )
    span = 1 / max(float(np.linalg.norm(charts.axes, axis=2).max()) for charts in atlas)
    return Rock(meshes, hull(meshes[0].positions), cut.bevel * wear, span, painted)


def _require(**values: tuple[float, float, float]) -> None:
    for name, (value, low, high) in values.items():
        if not low <= value <= high:
            raise AssetgenError(f"A rock's {name} must be {low} to {high}, not {value}.")


def _fit(blocks: list[Solid], extent: Array) -> tuple[Array, Array]:
    """The scale and shift that give the blocks that extent, centred over the origin."""
    corners = np.concatenate([block.corners for block in blocks])
    scale = extent / np.ptp(corners, axis=0)
    return scale, -corners.min(axis=0) * scale - extent * (0.5, 0, 0.5)


def _mesh(block: Solid, charts: Charts, width: float, flatness: float | None) -> Mesh:
    triangles, plane = block.triangles(_SHORTEST_EDGE)
    a, b, c = block.corners[triangles.T]
    areas = np.bincount(plane, np.linalg.norm(np.cross(b - a, c - a), axis=1))
    corner, plane = triangles.ravel(), plane.repeat(3)
    chart = chart_of(charts.planes, block.planes)[plane]
    normals = block.planes[plane, :3]
    # Vertices split between charts, and between faces where edges are hard.
    group = plane if flatness is None else chart
    if flatness is not None:
        standing = normals[:, 1] > -0.999
        _, once = np.unique(corner * len(areas) + plane, return_index=True)
        weighted = normals * (areas[plane] ** flatness * standing)[:, None]
        normals[standing] = unit(sums(corner[once], weighted[once]))[corner[standing]]
    _, first, index = np.unique(corner * len(block.planes) + group, True, True)
    points = block.corners[corner[first]]
    points[np.abs(points[:, 1]) < 1e-9, 1] = 0
    return Mesh(
        points * width, index.reshape(-1, 3), normals[first], charts.uvs(chart[first], points)
    )
