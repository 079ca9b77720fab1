"""A curtain of leafy strands that hang from a runner along X."""

from collections.abc import Iterator

import numpy as np

from assetgen.asset import Mesh, Random
from assetgen.authoring.style import Style
from assetgen.core.arrays import Array, mix, runs, unit
from assetgen.effects.wind.effect import TIP_WEIGHT
from assetgen.meshes.edit import merge
from assetgen.meshes.sweep import carried, sweep
from assetgen.nature.lowpoly.leaves import outlined
from assetgen.nature.plants.branches import UP, Sites, bearings
from assetgen.nature.plants.budget import thinned
from assetgen.nature.plants.leaf_cards import sprays

# Whether sprays are folded, whether there are stems behind them, and the share that are kept.
_LADDER = (
    (True, True, 1),
    (False, True, 1),
    (False, False, 1),
    (False, False, 0.55),
    (False, False, 0.36),
    (False, False, 0.22),
)
# A solid leaf's length, over a spray's.
_LEAF = 0.55
# Joints are this share of a spray apart, so that each spray overlaps the next.
_PITCH = 0.45
_OLD = (0.55, 0.68, 0.75)


def vines(
    rng: Random,
    *,
    length: float = 1.8,
    width: float = 1.2,
    count: int = 7,
    spray: float = 0.42,
    style: Style = "stylised",
) -> Iterator[list[Mesh]]:
    """Ever coarser versions of one curtain, for `within`: its leaves, then any stems.

    `spray` is the length of one card of leaves.
    """
    solid = style == "lowpoly"
    spray = min(spray, length / 2) * (_LEAF if solid else 1)
    place, depth, reach, phase = rng.stream("strands").random((4, count))
    x = ((np.arange(count) + mix(0.25, 0.75, place)) / count - 0.5) * width * (count > 1)
    anchors = np.stack([x, 0 * x, (depth - 0.5) * spray * 0.2], axis=1)
    # Steps of the golden ratio put short strands beside long ones.
    reach = mix(0.3, 1, (np.arange(count) * 0.618 + reach[0] + 0.3 * reach) % 1)
    drops = (length - 0.75 * spray) * reach / reach.max()
    joints = np.maximum(np.round(drops / (_PITCH * spray)).astype(int), 1) + 1
    strand, joint = np.arange(count).repeat(joints), runs(np.zeros(count, int), joints)
    share = joint / (joints - 1)[strand]
    down = drops[strand] * share
    wave = down / spray * 1.7 + phase[strand] * 2 * np.pi
    wander = np.stack([np.sin(wave), 0 * wave, np.cos(wave * 0.8)], axis=1) * spray * 0.1
    points = anchors[strand] + wander * (joint > 0)[:, None] - UP * down[:, None]

    # Two sprays at each joint, one to the front and one to the back, and two more at the top.
    tops = np.flatnonzero(joint == 0)
    on = np.concatenate([np.arange(len(points)), tops]).repeat(2)
    crowning = np.arange(len(on)) >= 2 * len(points)
    turn, flare, swing, size = rng.stream("sprays").random((4, len(on)))
    face = 90 + 180 * (np.arange(len(on)) % 2) + 130 * (turn - 0.5)
    side, side_on = bearings(face + 90), (swing - 0.5) * mix(0.6, 0.2, share[on]) * (1 + 3 * solid)
    side_on = np.where(crowning, (1 + 1.5 * swing), side_on)
    ahead = unit(bearings(face, -mix(66, 84, flare) + 22 * solid) + side * side_on[:, None])
    card = (spray * mix(0.85, 1.15, size) * mix(1.05, 0.66, share[on] ** 1.5))[:, None]
    paths = np.stack([points[on], points[on] + ahead * card], axis=1)
    across = unit(np.cross(ahead, bearings(face))) * card * 0.42
    sites = Sites(points[on], ahead, 0 * size, 0 * size, points[on])
    cells = rng.stream("cells").integers(4, size=len(on))
    # Old leaves at the top are darker and cooler, and so are some whole strands.
    age = 0.35 * (1 - share[on]) + 0.4 * phase[strand[on]] + 0.25 * (1 - size)
    tints = mix(1, np.array(_OLD), age[:, None] ** 2)

    links = np.flatnonzero(joint > 0)
    radii = spray * mix(0.016, 0.007, np.stack([share[links - 1], share[links]], axis=1))
    stems = sweep(np.stack([points[links - 1], points[links]], axis=1), radii, 3, caps=False)
    if solid:
        # One side of each link, which is drawn from behind too.
        stems = stems.replace(
            triangles=stems.triangles.reshape(len(links), -1, 3)[:, :2].reshape(-1, 3)
        )
    wood = [_hung(stems, anchors[strand[links]], length)]
    if count > 1:
        course = anchors.repeat(2, axis=0)[:-1]
        arch = UP * spray * mix(-0.22, 0.1, place[1:, None])
        course[1::2] = (anchors[1:] + anchors[:-1]) / 2 + arch * min(width / count / spray, 1)
        runner = sweep(course[None], spray * 0.016, 3, caps=False)
        wood.append(_hung(runner, runner.positions, length))
    for folded, woody, share_kept in _LADDER:
        kept, gain = thinned(len(on), share_kept)
        spine = mix(
            paths[kept, :1],
            paths[kept, 1:],
            np.array([0, 0.38, 1] if solid else [0, 1])[:, None] * gain**0.2,
        )
        cards = sprays(
            sites[kept],
            spine,
            across[kept] * gain**0.45,
            cells[kept],
            fold=-0.3 * (folded or solid),
        )
        cards = cards.replace(tints=tints[kept].repeat(len(cards.positions) // len(kept), axis=0))
        cards = outlined(cards, (0, 0.9, 0)) if solid else cards
        yield [_hung(cards, anchors[strand[on[kept]]], length), *[merge(*wood)] * woody]


def _hung(mesh: Mesh, anchors: Array, length: float) -> Mesh:
    """Wind data for equal pieces, each hanging from its anchor."""
    stem = mesh.positions - anchors.repeat(len(mesh.positions) // len(anchors), axis=0)
    weight = TIP_WEIGHT * np.minimum(np.linalg.norm(stem, axis=1) / length, 1)
    return mesh.replace(sway=carried(weight, stem, 0 * stem, 0 * weight, hanging=True))
