"""Cliffs: beds of jointed blocks that step back in ledges, in pieces that interlock."""

from typing import Literal, TypeAlias, get_args

import numpy as np

from assetgen.asset import Mesh, Random
from assetgen.core.arrays import Array, mix, unit
from assetgen.core.errors import AssetgenError, unknown
from assetgen.meshes.box_uvs import box_uvs
from assetgen.meshes.edit import merge
from assetgen.nature.lowpoly.facets import flat_shaded
from assetgen.nature.rocks.solid import Solid, solid

CliffPiece: TypeAlias = Literal["straight", "outer_corner", "inner_corner"]

# The share of the length by which beds overhang an end, as bricks do, so that no seam runs up it.
_BOND = 0.035
_DARK_BED, _WARM_BED = (0.6, 0.6, 0.66), (1, 0.8, 0.62)


def cliff(
    rng: Random,
    strata: Random,
    piece: CliffPiece = "straight",
    *,
    length: float = 8,
    height: float = 6,
    depth: float = 4,
    beds: int = 7,
    ledges: float = 0.5,
) -> list[Mesh]:
    """Ever coarser versions of one piece, with UVs in metres and each bed's colour as tints.

    It starts at the origin along +X, and faces +Z. Pieces with equal sizes and `strata` join.
    """
    if piece not in get_args(CliffPiece):
        raise unknown("piece of cliff", piece, get_args(CliffPiece))
    if piece == "outer_corner" and depth > 0.9 * length:
        raise AssetgenError(f"An outer corner's depth may be up to {0.9 * length:g} m here.")
    thick, step, tone, warmth, bond = strata.stream("beds").random((5, beds))
    # Thick, hard beds take turns with thin, soft ones, which wear further back.
    soft = (beds - np.arange(beds)) % 2 == 0
    thick = np.where(soft, mix(0.2, 0.6, thick), mix(0.6, 2.8, thick**1.5))
    levels = np.append(0, thick.cumsum() / thick.sum() * height)
    relief = min(0.16 * depth, 0.6 * height / beds)
    steps = (0.1 + step**2) * soft
    fronts = -0.5 * ledges * depth * steps.cumsum() / max(steps.sum(), 0.1) - 0.2 * relief * soft
    shifts = _BOND * length * (2 * ((bond[0] + 0.382 * np.arange(beds)) % 1) - 1)
    tints = mix(1, np.array(_DARK_BED), (0.55 * soft + 0.3 * tone)[:, None])
    tints *= mix(1, np.array(_WARM_BED), warmth[:, None] ** 2)
    radius = length * (1 - _BOND)
    run = length if piece == "straight" else 2 * _BOND * length + radius * np.pi / 2

    # Buttresses and gullies run up through all the beds, and die out at the ends.
    knots = np.linspace(0, run, 2 * int(np.clip(run / (0.4 * height), 2, 6)) + 1)
    knots[1:-1] += rng.stream("gullies").uniform(-0.3, 0.3, len(knots) - 2) * knots[1]
    juts = rng.stream("buttresses").uniform(0.3, 1, len(knots)) * 0.36 * min(depth, height)
    juts[::2] *= -0.5
    juts[[0, -1]] = 0

    meshes: list[list[Mesh]] = [[], [], []]
    for bed in range(beds):
        stream = rng.child("bed").stream(bed)
        inner = knots[1:-1] + stream.uniform(-0.3, 0.3, len(knots) - 2) * knots[1] * 0.6
        inner = inner[(stream.random(len(inner)) < 0.8) | (piece != "straight")]
        inner = inner[np.abs(inner - run / 2) < run / 2 - 1.5 * _BOND * length]
        joints = np.concatenate([[shifts[bed]], inner, [run + shifts[bed]]])
        faces = fronts[bed] + np.interp(joints, knots, juts) * mix(1.15, 0.7, levels[bed] / height)
        for index in range(len(joints) - 1):
            proud = faces[index : index + 2] + relief * stream.uniform(-0.25, 0.35)
            proud = np.maximum(proud, -0.75 * depth)
            low = np.array([joints[index], levels[bed], -depth])
            high = np.array([joints[index + 1], levels[bed + 1], proud.max()])
            tint = tints[bed] * stream.uniform(0.92, 1)
            yaw = (proud[0] - proud[1]) / (high[0] - low[0])
            for level, block in zip(meshes, _block(stream, low, high, yaw, relief), strict=True):
                shape = Mesh(block.corners, block.triangles(1e-4 * relief)[0])
                rise = (shape.positions[:, 1:2] - low[1]) / (high[1] - low[1])
                # The bed above shades a soft one, and the ground shades a hard one's foot.
                light = mix(1, 0.7, rise) if soft[bed] else mix(0.8, 1, rise)
                level.append(shape.replace(tints=(tint * light).clip(0, 1)))
    whole = [merge(*level) for level in meshes]
    if piece != "straight":
        side = 1 if piece == "outer_corner" else -1
        whole = [
            m.replace(positions=_bent(m.positions, length - radius, radius, side)) for m in whole
        ]
    return [box_uvs(flat_shaded(m.replace(triangles=m.triangles[~m.slivers()]))) for m in whole]


def _block(
    stream: "np.random.Generator", low: Array, high: Array, yaw: float, relief: float
) -> list[Solid]:
    """A box whose front recedes by `yaw` along X: chipped, only split, and plain."""
    planes = np.column_stack([np.vstack([np.eye(3), -np.eye(3)]), np.append(high, -low)])
    planes[2] = np.array([yaw, 0, 1, high[2] + yaw * (low if yaw > 0 else high)[0]])
    planes[2] /= np.hypot(yaw, 1)
    size = min(relief, *(high - low)[:2])
    box = solid(planes, np.append((low + high)[:2] / 2, 0.9 * low[2]))

    def struck(block: Solid, blows: list[tuple[float, float]], least: float, most: float) -> Solid:
        normals = np.column_stack([np.array(blows), np.ones(len(blows))])
        normals[:, :2] *= stream.uniform(0.5, 1.5, (len(blows), 2))
        normals[:, :2] += stream.normal(0, 0.08, (len(blows), 2))
        normals[:, 0] += yaw
        return block.shaved(unit(normals), size * stream.uniform(least, most, len(blows)))

    split = struck(box, [(stream.choice([-0.4, 0.4]), 0.1), (0, 0.22)], 0.2, 0.7)
    corners = [(-0.6, 0.6), (0.6, 0.6), (stream.choice([-0.6, 0.6]), -0.5)]
    return [struck(struck(split, corners, 0.1, 0.5), [(0, 1.3)], 0.04, 0.1), split, box]


def _bent(points: Array, start: float, radius: float, side: int) -> Array:
    """A quarter turn from X = `start` on: away from the face for side 1, towards it for -1."""
    x, y, z = points.T
    angle = np.clip((x - start) / radius, 0, np.pi / 2)
    beyond, out = x - start - angle * radius, radius + side * z
    along = start + out * np.sin(angle) + beyond * np.cos(angle)
    return np.stack([along, y, side * (out * np.cos(angle) - beyond * np.sin(angle) - radius)], 1)
