"""Solid fruit and cones, hung where they show."""

import numpy as np

from assetgen.asset import Mesh, Random
from assetgen.authoring.species import Species
from assetgen.core.arrays import mix, unit
from assetgen.core.colours import srgb_rows, to_linear
from assetgen.meshes.grid import repeat_triangles
from assetgen.meshes.sweep import carried
from assetgen.nature.plants.branches import GOLDEN_ANGLE, UP, bearings
from assetgen.nature.plants.trees.foliage import bearers
from assetgen.nature.plants.trees.skeleton import Skeleton

# Sides and rings of a fruit, finest first. It has 2 x sides x rings triangles.
_DETAILS = ((8, 4), (7, 3), (6, 2), (4, 1))


def grow_fruit(
    species: Species, rng: Random, wood: Skeleton, count: int, triangles: int
) -> Mesh | None:
    """Up to `count` fruit within the triangles. Coarser ones come before fewer."""
    fits = (each for each in _DETAILS if 2 * each[0] * each[1] * count <= triangles)
    sides, rings = next(fits, _DETAILS[-1])
    twigs = bearers(species.foliage, wood).living().branches
    shown = min(count, triangles // (2 * sides * rings))
    if shown < 1 or not len(twigs):
        return None
    fruit, draw = species.fruit, rng.stream("fruit")
    away = twigs.paths[:, -1] - wood.centre
    away /= away.std(axis=0) + 1e-3
    # Evenly spread directions each take a twig that lies that way, and far out.
    rank = draw.permutation(count)[:shown]
    ways = bearings(GOLDEN_ANGLE * rank, np.degrees(np.arcsin(mix(-0.6, 0.85, rank / count))))
    scores, outermost = ways @ (14 * unit(away) + away).T, np.empty(shown, np.intp)
    for index, row in enumerate(scores):
        outermost[index] = row.argmax()
        # Two on one twig would grow into each other.
        scores[:, outermost[index]] -= 100
    chance = draw.random((count, 5))[:shown]
    sites = twigs.sites(outermost, mix(0.75, 1, chance[:, 0]))
    radius = fruit.radius * mix(0.85, 1.15, chance[:, 1:2]) * (count / shown) ** 0.3
    # Out among the leaves, which stand beyond the wood.
    out = ways + 0.6 * (chance[:, 2:] - 0.5)
    stalk = out * 0.3 * min(species.foliage.length, 0.15) - UP * radius * fruit.length

    heading, elevation = np.meshgrid(
        np.arange(sides) * 360 / sides, np.linspace(-90, 90, rings + 2)[1:-1]
    )
    ball = np.vstack([bearings(heading, elevation).reshape(-1, 3), -UP, UP])
    here = np.arange(sides * rings).reshape(rings, sides)
    beside, poles = np.roll(here, -1, axis=1), np.full(sides, sides * rings)
    faces = [
        (here[:-1], beside[:-1], here[1:]),
        (beside[:-1], beside[1:], here[1:]),
        (poles, beside[0], here[0]),
        (poles + 1, here[-1], beside[-1]),
    ]
    corners = np.vstack([np.stack(each, axis=-1).reshape(-1, 3) for each in faces])
    stems = stalk[:, None] + ball * (1, fruit.length, 1) * radius[:, None]
    positions = (sites.at[:, None] + stems).reshape(-1, 3)
    weight, base = (each.repeat(len(ball), axis=0) for each in (sites.weight, sites.base))
    # As part of the limb, since a leaf's flutter would squash it.
    sway = carried(weight, 0 * positions, positions - base, base[:, 1])
    ramp = to_linear(srgb_rows(*fruit.colours))
    ripeness = (0.7 * chance[:, 2:3] + 0.15 * (1 + ball[:, 1])).ravel()
    tints = np.column_stack([np.interp(ripeness, np.linspace(0, 1, len(ramp)), c) for c in ramp.T])
    normals = np.tile(unit(ball / (1, fruit.length, 1)), (shown, 1))
    return Mesh(positions, repeat_triangles(corners, len(ball), shown), normals, None, sway, tints)
