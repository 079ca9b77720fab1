"""The blocks that a rock is made of, each cut from rough to fine as a mason would."""

from dataclasses import dataclass

import numpy as np

from assetgen.asset import Random
from assetgen.core.arrays import Array, unit
from assetgen.nature.rocks.solid import Solid, solid


@dataclass(frozen=True)
class Cut:
    """How one kind of rock breaks. Lengths are shares of the rock's width."""

    height: float
    rings: tuple[tuple[int, float, float], ...]
    """For each ring of faces: how many, and the degrees by which they look up, give or take."""
    squareness: float
    """The exponent of the superellipsoid that the faces touch."""
    bevel: float
    flatness: float
    """The power of a face's area in the normals round it: large faces stay flat."""
    blocks: int


CUTS = {
    "boulder": Cut(0.56, ((1, 80, 7), (6, 42, 13), (7, 7, 9), (5, -30, 9)), 2.5, 0.014, 2, 3),
    "slab": Cut(0.27, ((1, 89, 1), (5, 30, 10), (9, 4, 8), (5, -25, 8)), 3, 0.009, 2, 3),
    "pebble": Cut(0.45, ((1, 84, 5), (6, 52, 10), (9, 10, 10), (7, -38, 8)), 2.1, 0.002, 0.5, 1),
}


def rough_blocks(rng: Random, kind: str, count: int) -> list[Solid]:
    """A rock's uncarved blocks, largest first. They lean together, as beds of one stone do."""
    stream = rng.stream("layout")
    heading, lean = stream.uniform(0, 2 * np.pi), stream.normal(0, 0.12, 2)
    blocks = []
    for index in range(count):
        heading += stream.uniform(1.5, 2.7)
        outward = np.array([np.cos(heading), 0, np.sin(heading)])
        radii, centre = np.ones(3), np.array([0, 0.5, 0])
        if index and kind == "slab":
            radii = np.array([1, 0.6, 1]) * stream.uniform(0.62, 0.85, 3)
            centre = outward * stream.uniform(0.55, 0.75) + (0, 0.25, 0)
            if index % 2:
                centre = outward * stream.uniform(0.12, 0.3) + (0, 1.0 + 0.18 * index, 0)
                radii *= np.array([1, 2.2, 1]) * 0.93**index
        elif index:
            radii = stream.uniform(0.68, 0.86, 3) * 0.8 ** (index - 1)
            centre = outward * (1.3 - radii[0] * stream.uniform(0.7, 0.9)) + (0, radii[1] * 0.45, 0)
        blocks.append(_block(rng.child(index), CUTS[kind], radii, centre, lean, 0.002 * index))
    return blocks


def _block(rng: Random, cut: Cut, radii: Array, centre: Array, lean: Array, floor: float) -> Solid:
    stream = rng.stream("faces")
    rings = []
    for count, rise, spread in cut.rings:
        turn = (np.arange(count) + stream.uniform(-0.3, 0.3, count)) / count + stream.random()
        turn, up = turn * 2 * np.pi, np.radians(rise + stream.uniform(-spread, spread, count))
        rings.append(
            np.stack([np.cos(turn) * np.cos(up), np.sin(up), np.sin(turn) * np.cos(up)], 1)
        )
    normals = np.concatenate(rings)
    reach = np.linalg.norm(normals, cut.squareness / (cut.squareness - 1), axis=1)
    reach *= stream.uniform(0.84, 1.04, len(reach))
    normals /= radii
    normals[:, 1] -= normals[:, ::2] @ lean
    normals[:, 0] += normals[:, 1] * lean[1]
    planes = np.column_stack([normals, reach + normals @ centre])
    planes /= np.linalg.norm(normals, axis=1)[:, None]
    # A block that lies on another ends inside it.
    floor = max(floor, centre[1] - radii[1] * 0.8)
    return solid(np.vstack([planes, (0, -1, 0, -floor)]), centre)


def chipped(rng: Random, block: Solid, amount: float) -> Solid:
    """The block with corners knocked off, and long wedges split from edges."""
    stream = rng.stream("chips")
    girth = np.ptp(block.corners, axis=0).prod() ** (1 / 3)
    normals = block.planes[:, :3]
    corners = (normals[block.meeting] * stream.uniform(0.4, 1, (len(block.meeting), 3, 1))).sum(1)
    edges = (normals[block.sides] * stream.uniform(0.2, 1, (len(block.sides), 2, 1))).sum(1)
    blows = unit(np.concatenate([corners, edges]))
    blows = stream.permutation(blows + stream.normal(0, 0.07, blows.shape))
    depths = stream.uniform(0.015, 0.045, len(blows)) * girth
    chosen = np.flatnonzero(blows[:, 1] > -0.3)[: round(amount * 26 * min(1, girth * 1.6))]
    return block.shaved(blows[chosen], depths[chosen])


def tumbled(block: Solid, cuts: int, amount: float) -> Solid:
    """The block rounded as by a river: cut from all sides down to a smooth body inside it."""
    index = np.arange(cuts)
    y, turn = 1 - 1.85 * (index + 0.5) / cuts, index * np.pi * (3 - 5**0.5)
    ring = np.sqrt(1 - y * y)
    extent = np.ptp(block.corners, axis=0)
    normals = unit(np.stack([ring * np.cos(turn), y, ring * np.sin(turn)], axis=1) / extent**0.7)
    reaches = (block.corners - block.corners.mean(axis=0)) @ normals.T
    # An ellipsoid with the corners' own spread.
    smooth = np.sqrt(3 * np.square(reaches).mean(axis=0)) * 0.9
    return block.shaved(normals, np.maximum(reaches.max(axis=0) - smooth, 0.015) * amount)


def bevelled(rng: Random, block: Solid, width: float) -> Solid:
    """The block with each marked edge worn off, more at one end than the other."""
    stream = rng.stream("bevels")
    first, second = block.planes[block.sides.T, :3]
    start, end = block.corners[block.edges.T]
    length = np.linalg.norm(end - start, axis=1)
    sine = np.linalg.norm(first - second, axis=1) / 2
    depths = width * sine * stream.uniform(0.5, 1.2, len(sine))
    taper = depths * stream.uniform(-0.8, 0.8, len(sine)) / np.maximum(length, 4 * width)
    normals = unit(first + second) + unit(end - start) * taper[:, None]
    chosen = (sine > 0.09) & (length > width / 2) & (np.minimum(first, second)[:, 1] > -0.999)
    return block.shaved(normals[chosen], (depths + np.abs(taper) * length / 2)[chosen])
