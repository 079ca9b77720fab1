"""Tubes round curves, with bark UVs and layered wind data."""

from functools import lru_cache

import numpy as np
from numpy.typing import ArrayLike

from assetgen.asset import Mesh, Sway
from assetgen.core.arrays import Array, cross, unit
from assetgen.core.errors import AssetgenError
from assetgen.core.limits import require_vertices
from assetgen.effects.wind.effect import TIP_WEIGHT
from assetgen.meshes.edit import merge
from assetgen.meshes.grid import grid_triangles, pointed_triangles, repeat_triangles

_AXES = np.eye(3, dtype=np.float32)


def sweep(
    paths: ArrayLike,
    radii: ArrayLike,
    sides: int = 6,
    *,
    weights: ArrayLike | None = None,
    bases: Array | None = None,
    repeats: int = 1,
    ridges: Array | None = None,
    caps: bool = True,
) -> Mesh:
    """A tube round each of the (n, k, 3) paths. Tubes whose last radius is 0 close to a point.

    Without `bases` they sway as trunks; with them, as in `Branches`, as limbs. The texture goes
    `repeats` times round. `ridges`, (k, sides), multiplies the radii, as for a root flare.
    `caps` closes the other ends with flat faces, which come last and each show the whole texture.
    """
    spine = np.asarray(paths, np.float32)
    if spine.ndim != 3 or spine.shape[2] != 3 or spine.shape[1] < 2 or not len(spine) or sides < 3:
        raise AssetgenError(
            "sweep needs paths of shape (n, 2 or more, 3) and 3 or more sides, "
            f"not {spine.shape} and {sides}."
        )
    count, points = spine.shape[:2]
    shape = (count, points, sides + 1)
    require_vertices(count * points * (sides + 1))
    radius = np.broadcast_to(np.asarray(radii, np.float32), (count, points))
    round_, circle = _circle(sides)
    normals = circle @ _frames(spine)
    reach = radius[..., None] if ridges is None else radius[..., None] * ridges[:, round_]
    positions = spine[:, :, None] + normals * reach[..., None]
    if ridges is not None:
        ring = positions[:, :, :-1]
        across = positions[:, :, 1:] - ring[:, :, round_[:-1] - 1]
        sloped = cross(across, np.gradient(ring, axis=1))[:, :, round_]
        normals = np.where(radius[..., None, None] > 0, unit(sloped), normals)

    run = np.zeros((count, points), np.float32)
    run[:, 1:] = np.linalg.norm(spine[:, 1:] - spine[:, :-1], axis=2).cumsum(axis=1)
    uvs = np.empty((*shape, 2), np.float32)
    uvs[..., 0] = np.arange(sides + 1) * (repeats / sides)
    # Texels are square where the tube is a little thinner than at its thickest.
    uvs[..., 1] = (run * -repeats / (5 * radius.max(axis=1, keepdims=True)))[..., None]

    weights = np.linspace(0, TIP_WEIGHT, points) if weights is None else weights
    weight = np.broadcast_to(weights, (count, points)).astype(np.float32).repeat(sides + 1)
    flat = positions.reshape(-1, 3)
    base = flat if bases is None else bases.astype(np.float32).repeat(points * (sides + 1), axis=0)
    sway = carried(weight, np.zeros_like(flat), flat - base, base[:, 1])
    faces = _faces(points - 1, sides, pointed=not radius[:, -1].any())
    triangles = repeat_triangles(faces, points * (sides + 1), count)
    tubes = Mesh(flat, triangles, normals.reshape(-1, 3), uvs.reshape(-1, 2), sway)
    if not caps:
        return tubes
    rings, along = np.arange(len(flat)).reshape(shape)[..., :-1], directions(spine)
    ends = [
        _lids(tubes, rings[wide, end, ::turn], turn * along[wide, end])
        for end, turn in ((0, -1), (-1, 1))
        if (wide := radius[:, end] > 0).any()
    ]
    return merge(tubes, *ends)


@lru_cache(64)
def _circle(sides: int) -> tuple[Array, Array]:
    """The corners of a closed ring, with the first again at the end, and where they lie."""
    corners = np.arange(sides + 1) % sides
    turn = corners * (2 * np.pi / sides)
    return corners, np.stack([np.cos(turn), np.sin(turn)], axis=1, dtype=np.float32)


@lru_cache(64)
def _faces(segments: int, sides: int, pointed: bool) -> Array:
    return (pointed_triangles if pointed else grid_triangles)(segments, sides)


def _lids(tubes: Mesh, rings: Array, facing: Array) -> Mesh:
    """A fan across each (n, sides) ring of the tubes' vertices, from a new one in its middle."""
    count, sides = rings.shape

    def with_middle(values: Array) -> Array:
        rim = values[rings]
        whole = np.concatenate([rim, rim.mean(axis=1, keepdims=True)], axis=1)
        return whole.reshape(-1, *values.shape[1:])

    rim = np.arange(sides)
    fan = np.stack([np.full(sides, sides), rim, (rim + 1) % sides], axis=1)
    turn = rim * (2 * np.pi / sides)
    disc = np.vstack([np.stack([np.cos(turn), -np.sin(turn)], axis=1), (0, 0)]) / 2 + 0.5
    return Mesh(
        with_middle(tubes.positions),
        repeat_triangles(fan, sides + 1, count),
        facing.repeat(sides + 1, axis=0),
        np.tile(disc, (count, 1)),
        attributes={name: with_middle(values) for name, values in tubes.attributes.items()},
    )


def carried(weight: Array, stem: Array, limb: Array, rise: Array, hanging: bool = False) -> Sway:
    """Layered wind data without curl."""
    curl, hangs = np.zeros((len(weight), 2), np.float32), np.full_like(weight, hanging)
    return Sway(weight, stem, curl, hangs, limb=limb, rise=np.maximum(rise, 0))


def directions(paths: Array) -> Array:
    """The unit direction of (n, k, 3) paths at each point."""
    steps = paths[:, 1:] - paths[:, :-1]
    along = np.zeros_like(paths)
    along[:, 1:] = steps
    along[:, :-1] += steps
    return unit(along)


def _frames(spine: Array) -> Array:
    """(n, k, 2, 3) axes across each path, carried from point to point so that tubes never twist."""
    along = directions(spine)
    # Each takes away the part of a vector that lies along the path.
    flattening = _AXES - along[..., None] * along[..., None, :]
    sides = np.empty((spine.shape[1], len(spine), 1, 3), np.float32)
    side = _AXES[np.abs(along[:, :1]).argmin(axis=2)]
    for matrix, out in zip(flattening.swapaxes(0, 1), sides, strict=True):
        side = np.matmul(side, matrix, out=out)
    across = unit(sides[:, :, 0].swapaxes(0, 1))
    return np.stack([across, cross(along, across)], axis=2)
