"""A clump of flowers that wears the atlas of `textures.petals`."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np

from assetgen.asset import Mesh, Random
from assetgen.asset.random import drawer
from assetgen.authoring.style import Style
from assetgen.core.arrays import Array, mix, smoothstep, unit
from assetgen.core.errors import unknown
from assetgen.meshes.edit import merge, transform
from assetgen.meshes.grid import pointed_triangles, repeat_triangles
from assetgen.meshes.lathe import aimed
from assetgen.nature.lowpoly.blooms import solid_bloom, solid_spike
from assetgen.nature.lowpoly.leaves import outlined
from assetgen.nature.plants.branches import UP, arcs, bearings
from assetgen.nature.plants.grass.strands import strands
from assetgen.nature.plants.leaf_cards import sprays
from assetgen.nature.plants.stalks import Stalks, clump, painted_at

_LEAF_CELL, _STEM_UV = 2, (0.75, 0.75)
# A round head's painted radius, in UV.
_HEAD_UV = 0.215
# The tint at the ground, where the clump shades itself.
_SHADED = (0.55, 0.62, 0.62)


@dataclass(frozen=True)
class _Habit:
    """How one kind of flower grows. Lengths are shares of the plant's height."""

    height: float
    """In metres."""
    stems: int
    head: float
    """A round head's radius, or a spike's length."""
    cup: float | None
    """A round head's depth over its radius. None for a spike."""
    leaf: float
    breadth: float
    """A leaf's width over its length."""
    splay: float = 1.0
    petals: int = 5
    """On a solid head."""


_HABITS = {
    "daisy": _Habit(0.5, 7, 0.135, 0.22, 0.33, 0.34, petals=7),
    "poppy": _Habit(0.65, 5, 0.125, 0.8, 0.36, 0.5, petals=4),
    "buttercup": _Habit(0.42, 8, 0.1, 0.55, 0.27, 0.9, 1.2),
    "cornflower": _Habit(0.62, 7, 0.1, 0.42, 0.36, 0.15, petals=8),
    "lupin": _Habit(0.9, 5, 0.42, None, 0.27, 0.9, 0.6),
}


@dataclass(frozen=True)
class _Detail:
    rings: tuple[float, ...]
    """Shares of a stem. Leaves grow from the second and the third."""
    round_stems: bool
    head_sides: int
    leaf_segments: int
    fold: float = 0
    leaves: int = 4


_LADDER = (
    _Detail((0, 0.25, 0.5, 0.67, 0.84, 1), True, 8, 3, 0.3),
    _Detail((0, 0.25, 0.5, 0.75, 1), True, 8, 2),
    _Detail((0, 0.25, 0.5, 1), True, 6, 2),
    _Detail((0, 0.25, 0.5, 1), False, 6, 2),
    _Detail((0, 0.25, 0.5, 1), False, 6, 1),
    _Detail((0, 0.25, 0.5, 1), False, 4, 1),
    _Detail((0, 1), False, 4, 1, leaves=2),
    _Detail((0, 1), False, 4, 1, leaves=1),
)
# Each leaf's share of its stem, its size, its degrees above level and its turn.
_LEAVES = ((0, 1.25, 42, 35), (0, 1.15, 16, -35), (0.25, 0.85, 42, -70), (0.5, 0.62, 48, 80))


def flowers(
    rng: Random,
    kind: str = "daisy",
    *,
    height: float | None = None,
    stems: int | None = None,
    head_size: float = 1.0,
    buds: float = 0.15,
    style: Style = "stylised",
) -> Iterator[list[Mesh]]:
    """Ever coarser versions of one clump, for `within`. `buds` is the share of heads still shut."""
    if kind not in _HABITS:
        raise unknown("flower", kind, _HABITS)
    habit = _HABITS[kind]
    height, count = height or habit.height, stems or habit.stems
    draw = drawer(rng, count)
    root, heading, out = clump(rng, count, 0.06 * height * count**0.5)
    stature = mix(1, 0.62, out**2) * draw("stature", 0.84, 1.04)
    stature = stature / stature.max()
    curves = strands(
        height=height * stature * (1 - (habit.head if habit.cup is None else 0.06)),
        tilt=habit.splay * out * draw("tilt", 6, 15),
        bend=habit.splay * draw("bend", 8, 32),
        heading=heading + draw("veer", -30, 30),
        root=root,
        segments=24,
    )
    stalks = Stalks(curves)
    shut = rng.stream("buds").permutation(count) < int(buds * count)
    size = height * habit.head * head_size * draw("size", 0.82, 1.12) * np.where(shut, 0.6, 1)
    tips = stalks.sites(1.0)
    nod = bearings(heading - 90 + draw("face", -80, 80)) * draw("nod", 0.2, 0.8)[:, None]
    cells, thickness = np.arange(count) % 2, height * 0.0075

    solid = style == "lowpoly"
    for detail in _LADDER:
        if solid and habit.cup is None:
            spike = solid_spike(detail.head_sides, detail.leaves)
            axis, scale = tips.along + 0.6 * UP, (size * stature**0.5)[:, None]
            heads = [_solid_heads(spike, aimed(tips.at, axis, scale, heading), cells)]
        elif solid and habit.cup is not None:
            petals = habit.petals if detail.head_sides > 4 else 0
            bloom = solid_bloom(petals, habit.cup)
            axis = tips.along + nod + 0.6 * UP
            scale = size[:, None] * np.where(shut[:, None], (0.5, 0.9 / habit.cup, 0.5), 1.1)
            heads = [_solid_heads(bloom, aimed(tips.at, axis, scale, heading), cells)]
        elif habit.cup is None:
            planes = 2 if detail.head_sides == 4 else 3
            heads = _spikes(stalks, size * stature**0.5, heading, cells, planes)
        else:
            cup = np.where(shut, 1.3, habit.cup * draw("cup", 0.75, 1.25))
            width = size * np.where(shut, 0.6, 1)
            axis = unit(tips.along + nod + 0.6 * UP)
            heads = [_bowls(tips.at, axis, width, size * cup, cells, detail.head_sides)]
            if detail.round_stems:
                # Just under the petals, to hide the back of the painted eye.
                under = tips.at - axis * size[:, None] * 0.16
                calyx = _bowls(under, axis, width * 0.32, size * (0.13 + 0.09 * cup), cells, 4)
                heads.append(painted_at(calyx, _STEM_UV))
        leaves = []
        # Fewer leaves are larger.
        gain = (len(_LEAVES) / detail.leaves) ** 0.4
        for number, (share, scale, rise, veer) in enumerate(_LEAVES[: detail.leaves]):
            turn = heading - 90 + veer + draw(f"leaf turn {number}", -35, 35)
            length = height * habit.leaf * scale * draw(f"leaf size {number}", 0.75, 1.1)
            rises = rise + draw(f"leaf rise {number}", -10, 14)
            breadth = (min(habit.breadth, 0.4) if solid else habit.breadth) * gain
            leaves.append(
                _leaves(stalks, share, turn, rises, length * gain**0.4, breadth, detail, solid)
            )
        carried = [stalks.carry(each, 1.0) for each in heads]
        green = merge(
            _stems(stalks, thickness * (1 if len(detail.rings) > 2 else 1.25), heading, detail),
            *leaves,
        )
        tints = mix(np.array(_SHADED), 1, smoothstep(0, 0.5 * height, green.positions[:, 1:2]))
        yield [merge(green.replace(tints=tints), *carried)]


def _solid_heads(head: Mesh, places: Array, cells: Array) -> Mesh:
    heads = transform(head, places)
    return heads.replace(uvs=(heads.uvs + np.outer(cells.repeat(len(head.uvs)), (1, 0))) / 2)


def _stems(stalks: Stalks, radius: float, heading: Array, detail: _Detail) -> Mesh:
    if detail.round_stems:
        mesh = stalks.tubes(detail.rings, radius * mix(1.15, 0.75, np.array(detail.rings)), 3)
    else:
        mesh = stalks.strips(detail.rings, radius, heading)
    return painted_at(mesh, _STEM_UV)


def _leaves(
    stalks: Stalks,
    share: float,
    turn: Array,
    rise: Array,
    length: Array,
    breadth: float,
    detail: _Detail,
    solid: bool,
) -> Mesh:
    detail = replace(detail, leaf_segments=2, fold=0.3) if solid else detail
    sites, reach = stalks.sites(share), length[:, None]
    via = sites.at + bearings(turn, np.minimum(rise + 24, 85)) * reach * 0.6
    paths = arcs(sites.at, via, sites.at + bearings(turn, rise) * reach, detail.leaf_segments)
    # Rolled a little, so that no leaf vanishes when seen from the side.
    roll = np.where(np.arange(len(turn)) % 2, 22, -22)
    across = bearings(turn + 90, roll) * reach * breadth / 2 * (1.1 if len(paths[0]) == 2 else 1)
    mesh = sprays(sites, paths, across, _LEAF_CELL, fold=detail.fold)
    mesh = outlined(mesh, (0, 0.8, 0)) if solid else mesh
    # Those on the ground have no stem to carry them, and bend by themselves.
    return stalks.carry(mesh, share or np.linspace(0, 0.35, detail.leaf_segments + 1))


def _spikes(stalks: Stalks, length: Array, heading: Array, cells: Array, planes: int) -> list[Mesh]:
    tips, reach = stalks.sites(1.0), length[:, None]
    axis = unit(tips.along + 0.6 * UP)
    paths = np.stack([tips.at, tips.at + axis * reach], axis=1)
    half_width = reach * (0.17 if planes > 2 else 0.185)
    turns = heading + np.arange(planes)[:, None] * 180 / planes
    return [
        sprays(tips, paths, unit(np.cross(axis, bearings(turn))) * half_width, cells)
        for turn in turns
    ]


def _bowls(at: Array, axis: Array, radius: Array, depth: Array, cells: Array, sides: int) -> Mesh:
    """Bowl-shaped flower heads that enclose their painted circles. Four sides make a cone."""
    rings = [(1, 1, 1), (0.55, 0.68, 0.3), (0, 0, 0)] if sides > 4 else [(1, 1.04, 1), (0, 0, 0)]
    painted, wide, high = np.array(rings).T[:, :, None, None]
    turn = np.pi / 4 + np.arange(sides) * 2 * np.pi / sides
    circle = np.stack([np.cos(turn), np.sin(turn)], axis=1) / np.cos(np.pi / sides)
    first = unit(np.cross(axis, (0.6, -0.1, 0.8)))
    frame = np.stack([first, np.cross(axis, first)], axis=1)
    outward, up = (circle @ frame)[:, None], axis[:, None, None]
    radius, depth = radius[:, None, None, None], depth[:, None, None, None]
    positions = at[:, None, None] + outward * wide * radius + up * high * depth
    normals = unit(up + 0.7 * UP - 0.5 * outward * high * depth / radius)
    centres = np.stack([0.25 + 0.5 * cells, np.full(len(cells), 0.25)], axis=1)
    uvs = centres[:, None, None] + circle * painted * _HEAD_UV
    row, column = np.divmod(pointed_triangles(len(rings) - 1, sides), sides + 1)
    triangles = repeat_triangles(row * sides + column % sides, len(rings) * sides, len(at))
    return Mesh(positions.reshape(-1, 3), triangles, normals.reshape(-1, 3), uvs.reshape(-1, 2))
