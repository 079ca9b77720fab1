"""Solid crowns that fill the same space as a tree's leaves. Each has layered wind data."""

from typing import NamedTuple

import numpy as np

from assetgen.asset import Mesh, Random
from assetgen.core.arrays import Array, mix, unit
from assetgen.meshes.edit import merge, transform
from assetgen.meshes.lathe import aimed, lathe
from assetgen.meshes.sweep import carried
from assetgen.nature.lowpoly.leaves import frond, outlined
from assetgen.nature.plants.branches import GOLDEN_ANGLE, UP, Branches, Sites, arcs, bearings
from assetgen.nature.plants.leaf_cards import sprays

_WEIGHT = 0.6


class Masses(NamedTuple):
    """Ellipsoids of foliage."""

    centres: Array
    axes: Array
    """(n, 3, 3), each of which takes the unit ball to its ellipsoid."""


def masses(cloud: Array, count: int, unity: float = 0.03) -> Masses:
    """The points in up to `count` groups, by k-means from the top and then the furthest points.

    `unity` is how far each takes after the whole crown, so that a column is not a string of beads.
    """
    centres = cloud[[cloud[:, 1].argmax()]]
    while len(centres) < count:
        furthest = np.linalg.norm(cloud[:, None] - centres, axis=2).min(axis=1).argmax()
        centres = np.vstack([centres, cloud[furthest]])
    for _ in range(8):
        group = np.linalg.norm(cloud[:, None] - centres, axis=2).argmin(axis=1)
        groups = [cloud[group == each] for each in np.unique(group)]
        centres = np.array([each.mean(axis=0) for each in groups])
    offsets = [each - centre for each, centre in zip(groups, centres, strict=True)]
    whole = np.cov(cloud.T, bias=True) + 1e-6 * np.eye(3)
    whole[1, 1] += 2.5 * max(whole[1, 1] - whole[0, 0] - whole[2, 2], 0)
    spreads = [0.95 * each.T @ each / len(each) + unity * whole for each in offsets]
    variances, turns = np.linalg.eigh(spreads)
    # Plumper than the points, or a thin group would become a shard.
    radii = np.sqrt(variances)
    radii = 2.15 * mix(radii, radii.mean(axis=1, keepdims=True), 0.2)
    axes = (turns * radii[:, None]) @ turns.swapaxes(1, 2)
    # None stands above the leaves.
    over = centres[:, 1] + np.linalg.norm(axes[:, 1], axis=1) - 1.02 * cloud[:, 1].max()
    return Masses(centres - np.outer(np.maximum(over, 0), UP), axes)


def lumps(rng: Random, foliage: Masses, bases: Array, corners: int) -> list[Mesh]:
    """A rough ball for each mass, which swings with the limb that starts at its base."""
    from scipy.spatial import ConvexHull

    index, meshes = np.arange(corners), []
    rises = np.degrees(np.arcsin(1 - (2 * index + 1) / corners))
    for number, (centre, axes, base) in enumerate(zip(*foliage, bases, strict=True)):
        stream = rng.child("lump").stream(number)
        ball = bearings(index * GOLDEN_ANGLE + stream.uniform(0, 360), rises)
        ball = unit(ball + stream.normal(0, 0.35 / corners**0.5, ball.shape))
        faces = ConvexHull(ball).simplices
        inward = np.linalg.det(ball[faces]) < 0
        faces[inward] = faces[inward, ::-1]
        # Fewer corners cut further inside the ball. Foliage is flatter underneath.
        ball *= stream.uniform(0.92, 1.08, (corners, 1)) * (0.9 + 2 / corners)
        ball[:, 1] *= np.where(ball[:, 1] < 0, 0.8, 1)
        points = centre + ball @ axes
        points[:, 1] = np.maximum(points[:, 1], 0.05 * points[:, 1])
        meshes.append(on_limb(Mesh(points, faces), base))
    return meshes


def tiers(rng: Random, cloud: Array, trunk: Branches, count: int, spokes: int) -> list[Mesh]:
    """Skirts with drooping points, stacked up the trunk as wide as the leaves are there."""
    spine = trunk.paths[0]

    def axis_at(y: Array) -> Array:
        x, z = (np.interp(y, spine[:, 1], spine[:, column]) for column in (0, 2))
        return np.stack([x, y, z], axis=-1)

    low, top = np.quantile(cloud[:, 1], 0.04), max(cloud[:, 1].max(), 1.02 * spine[-1, 1])
    hems = mix(low, top, 1 - (1 - np.arange(count + 1) / (count + 0.55)) ** 1.12)
    out = np.linalg.norm(cloud - axis_at(cloud[:, 1]), axis=1)
    meshes = []
    for tier in range(count):
        stream, hem, step = rng.child("tier").stream(tier), hems[tier], np.diff(hems)[tier]
        near = np.abs(cloud[:, 1] - hem - 0.3 * step) < 0.6 * step
        radius = np.quantile(out[near], 0.93) if near.any() else 0.3 * out.mean()
        rise = top - hem if tier == count - 1 else min(2.1 * step, top - hem)
        points = (np.arange(spokes) % 2) if spokes > 7 else np.full(spokes, 0.8)
        reach = mix(0.76, 1.08, points) * stream.uniform(0.92, 1.08, spokes)
        droop = step * (0.12 - 0.26 * points + stream.uniform(-0.05, 0.05, spokes))
        rows = [(0, 0.25 * step, 0), (radius, 0, 0), (0.66 * radius, 0.25 * rise, 0), (0, rise, 0)]
        shown = [0, 1, 2, 3] if spokes > 10 else [0, 1, 3]
        lift = np.outer(np.array([0, 1, 0.4, 0])[shown], droop)
        skirt = lathe(np.array(rows)[shown], spokes, stretch=reach, lift=lift)
        foot, apex = axis_at(np.array([hem, hem + rise]))
        skirt = transform(skirt, aimed(foot, apex - foot, turn=stream.uniform(0, 360)))
        meshes.append(on_limb(skirt, axis_at(skirt.positions[:, 1])))
    return meshes


def fronds(rng: Random, trunks: Branches, length: float, count: int, segments: int) -> Mesh:
    """Fronds that arch from the heads of the trunks, the oldest hanging lowest."""
    turn, size, fall = rng.stream("fronds").random((3, count))
    age = np.linspace(0, 1, count)
    sites = trunks.sites(np.arange(count) % len(trunks), 0.995)
    heading, rise = GOLDEN_ANGLE * np.arange(count) + 20 * turn, mix(76, 4, age)
    reach = (0.55 * length * mix(0.85, 1.1, size))[:, None]
    via = sites.at + bearings(heading, rise) * reach
    end = via + bearings(heading, rise - mix(65, 90, fall)) * reach
    paths, across = arcs(sites.at, via, end, segments), bearings(heading - 90) * reach * 0.4
    return frond(sprays(sites, paths, across, 0, fold=-0.55), segments)


def curtains(
    rng: Random, foliage: Masses, bases: Array, hem: float, count: int, fine: bool
) -> Mesh:
    """Pointed strands that spill from the outer side of each mass, down towards `hem`."""
    drop, stray = rng.stream("curtains").random((2, count))
    middle = foliage.centres.mean(axis=0)
    outward = bearings(360 * (np.arange(count) + 0.6 * stray) / count)
    # Each hangs from the mass that reaches furthest its way, and they fan out round that mass.
    sideways = (foliage.centres - middle) * (1, 0, 1)
    reach = sideways @ outward.T + np.linalg.norm(foliage.axes @ outward.T, axis=1)
    mass = reach.argmax(axis=0)
    outward = unit(outward - 0.55 * unit(sideways)[mass])
    span = np.einsum("nij,nj->ni", foliage.axes[mass], outward)
    at = foliage.centres[mass] + span * mix(0.45, 0.75, stray[:, None])
    t = np.array([0, 0.5 if fine else 0.25, 1])[:, None]
    fall = np.maximum(at[:, 1] - hem, 0.3 * at[:, 1]) * mix(0.62, 1, drop)
    paths = at[:, None] + span[:, None] * 0.3 * (1 - (1 - t) ** 5) - UP * t * fall[:, None, None]
    across = np.cross(outward, UP) * reach.max(axis=0).mean() * 3.1 / count
    sites = Sites(at, outward, 0 * drop, 0 * drop + _WEIGHT, bases[mass])
    ribbons = sprays(sites, paths, across, 0, fold=-0.6, hanging=True)
    return outlined(ribbons, (0.8, 1, 0) if fine else (0, 1.2, 0))


def blades(rng: Random, canes: Branches, length: float, count: int) -> Mesh:
    """Long, pointed leaves in threes up the higher half of each cane."""
    fans = max(count // 3, 1)
    fan, side = np.divmod(np.arange(3 * fans), 3)
    rise, size = rng.stream("blades").random((2, 3 * fans))
    sites = canes.sites(fan % len(canes), mix(1, 0.45, fan / fans))
    heading = fan * GOLDEN_ANGLE + 48 * side
    ahead = bearings(heading, mix(-35, 40, rise)) * length * mix(0.75, 1.15, size[:, None])
    paths = sites.at[:, None] + ahead[:, None] * np.array([[0], [0.4], [1]])
    across = bearings(heading - 90, 70 * (size - 0.5)) * length * 0.17
    return outlined(sprays(sites, paths, across, 0, fold=0.5), (0, 1, 0))


def studs(rng: Random, crown: list[Mesh], radius: float, count: int) -> Mesh:
    """Fruit that sits on the outermost corners of the crown, and moves with them."""
    whole = merge(*crown)
    outward = whole.positions - whole.positions.mean(axis=0)
    exposure = np.linalg.norm(outward / np.ptp(outward, axis=0), axis=1)
    exposure *= rng.stream("fruit").uniform(0.3, 1, len(exposure)) * (whole.normals[:, 1] < 0.75)
    on = np.argsort(-exposure)[:count]
    fruit = lathe([(0, -1, 0), (1.15, 0, 0), (0, 1, 0)], 4)
    fruits = transform(fruit, aimed(whole.positions[on], UP + whole.normals[on] / 2, radius))
    return fruits.replace(
        attributes={k: v[on].repeat(len(fruit.uvs), axis=0) for k, v in whole.attributes.items()}
    )


def on_limb(mesh: Mesh, base: Array) -> Mesh:
    """Wind data with which the mesh swings as a limb that leaves the trunk at `base` does."""
    limb, ones = mesh.positions - base, np.ones(len(mesh.positions))
    return mesh.replace(sway=carried(_WEIGHT * ones, 0 * limb, limb, base[..., 1] * ones))
