"""What age, crowding and poor health do to a tree's shape."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

import numpy as np
from msgspec.inspect import IntType

from assetgen.asset import Random
from assetgen.authoring.species import KEYS, Species, values_of
from assetgen.core.arrays import Array, mix, smoothstep
from assetgen.core.colours import hex_of_srgb, srgb
from assetgen.nature.plants.trees.skeleton import Skeleton, Tier

MATURE = 0.5
_STRAW, _DRIFTWOOD = "#a8903e", "#8f867a"
# For a sapling and for a veteran: factors on a species' keys. Leaves keep their size, so they are
# larger beside a small tree. A form's own rows go over these.
_FACTORS = {
    "plant.height": (0.3, 1.2),
    "trunk.wander": (0.7, 1.6),
    "trunk.flare": (0.15, 1.2),
    "trunk.belly": (0, 1.2),
    "trunk.gnarl": (0, 1.2),
    "trunk.stems": (0.4, 1.4),
    "foliage.length": (1.25, 0.92),
    "foliage.headroom": (1.4, 0.92),
    "foliage.cards": (0.2, 1.3),
    "foliage.fronds": (0.4, 1),
    "foliage.shade": (0.35, 1),
    "fruit.summer": (-0.6, 1),
    "fruit.autumn": (-0.6, 1),
}
# These grow longer and hardly thicker, so the young are stout for their height.
_COLUMN = {"trunk.radius": (2, 0.95), "trunk.lean": (0.2, 1.3), "trunk.height": (0.7, 1.1)}
_FORM_FACTORS: dict[str, Mapping[str, tuple[float, float]]] = {
    # A young tree has a leader and a narrow, rising crown. An old one is squat and wide.
    "broadleaf": {
        "trunk.height": (1.45, 0.9),
        "trunk.radius": (0.3, 1.4),
        "wood.fork": (0.75, 0.85),
        "wood.crown_radius": (0.42, 1.15),
        "wood.crown_rise": (1.05, 1),
        "wood.crown_centre": (1.1, 0.95),
        "wood.crook": (0.4, 1.6),
        "wood.flatness": (0, 1.1),
        "wood.clump": (1.25, 1),
        "wood.branches": (0.6, 1.25),
        "wood.twigs": (0.6, 1),
    },
    # It sheds its lower limbs, and its top flattens.
    "conifer": {
        "trunk.radius": (0.7, 1.45),
        "wood.fork": (0.4, 1.3),
        "wood.whorls": (0.9, 0.9),
        "foliage.cards": (0.5, 1.1),
        "wood.roundness": (0, 1.3),
        "wood.raggedness": (0.7, 1.8),
    },
    "palm": _COLUMN
    | {"wood.fruit_size": (0, 0.9), "foliage.length": (1.6, 0.85), "foliage.headroom": (1.8, 0.85)},
    "arms": _COLUMN | {"wood.arms": (-0.4, 1.8)},
}
# The same for amounts that are added.
_SHIFTS = {
    "trunk.taper": (0.25, 0),
    "trunk.gnarl": (0, 0.12),
    "wood.narrowing": (0.3, -0.15),
    "wood.crown_base": (-0.4, 0),
    "wood.lift": (0.5, -0.2),
    "wood.sag": (-25, 8),
    "wood.roundness": (0, 0.25),
}
# In the thick of a wood: a factor on each key, and an amount that is then added.
_CROWDED = {
    "broadleaf": {
        "trunk.height": (0.6, 0.42),
        "trunk.radius": (0.5, 0),
        "wood.fork": (0.5, 0.36),
        "wood.crown_radius": (0.68, 0),
        "wood.crown_rise": (0.68, 0),
        "wood.crown_centre": (0.6, 0.38),
        "wood.crook": (0.6, 0),
        "wood.clump": (0.8, 0),
        "foliage.length": (0.76, 0),
    },
    "conifer": {"trunk.radius": (0.8, 0), "wood.fork": (0.6, 0.26), "wood.crown_radius": (0.8, 0)},
}


def at_age(species: Species, age: float) -> Species:
    """The species as a sapling at 0, as its file describes it at 0.5, and as a veteran at 1."""
    if age == MATURE:
        return species
    factors = _FACTORS | dict(_FORM_FACTORS[species.wood.form])
    shifts = _SHIFTS if species.wood.form in ("broadleaf", "conifer") else {}
    end, way = int(age > MATURE), abs(age - MATURE) / MATURE
    extremes = {
        key: value * factors.get(key, (1, 1))[end] + shifts.get(key, (0, 0))[end]
        for key, value in values_of(species).items()
        if key in factors or key in shifts
    }
    return _towards(species, extremes, way)


def crowded(species: Species, crowding: float) -> Species:
    """The species as it grows among others: a long, bare trunk under a small, high crown."""
    if not crowding or species.wood.form not in _CROWDED:
        return species
    values = values_of(species)
    extremes = {
        key: values[key] * factor + shift
        for key, (factor, shift) in _CROWDED[species.wood.form].items()
    }
    return _towards(species, extremes, crowding)


def _towards(species: Species, extremes: Mapping[str, float], way: float) -> Species:
    values, changes = values_of(species), {}
    for key, extreme in extremes.items():
        allowed: Any = KEYS[key].kind
        value = float(np.clip(mix(values[key], extreme, way), allowed.ge, allowed.le))
        changes[key] = round(value) if isinstance(allowed, IntType) else value
    return species.tuned(changes)


def withered(species: Species, health: float) -> Species:
    """The species with the yellowed leaves and weathered bark of a tree in poor health."""
    if health == 1:
        return species

    def faded(colour: str, goal: Array, amount: float) -> str:
        return hex_of_srgb(mix(srgb(colour)[:3], goal, amount))

    year, bark, decay = species.seasons, species.bark, 1 - health
    straw, grey = srgb(_STRAW)[:3], srgb(_DRIFTWOOD)[:3]
    leaves = {
        season: tuple(faded(each, straw, 0.7 * decay**1.5) for each in getattr(year, season))
        for season in ("spring", "summer")
    }
    tones = {"shade": 0.4, "colour": 1, "highlight": 1.35, "accent": 0.9}
    wood = {
        key: faded(getattr(bark, key), grey * tone, 0.7 * decay**2) for key, tone in tones.items()
    }
    return species.replace(seasons=year.replace(**leaves), bark=bark.replace(**wood))


def ailing(skeleton: Skeleton, rng: Random, health: float) -> Skeleton:
    """The skeleton as it dies back: branches lose their leaves, then twigs fall and limbs snap."""
    if health == 1:
        return skeleton
    decay, tiers = 1 - health, list[Tier]()
    numbers = np.zeros(0, np.intp)
    for level, tier in enumerate(skeleton.tiers):
        count, draw = len(tier), rng.child("health").stream(level)
        # Ranks, so that the share that dies does not depend on luck.
        vigour, strength = ((draw.permutation(count) + 0.5) / count for _ in range(2))
        stump = draw.uniform(*((0.8, 0.92) if level == 0 else (0.45, 0.8)), count)
        alive = vigour > (decay**6, decay**1.7, 0.6 * decay, 0, 0)[level]
        snaps = (float(smoothstep(0.7, 1, decay)), 0.4 * decay**3, 0.3 * decay**2, 0, 0)[level]
        stays = np.ones(count, bool)
        if tiers:
            before, parent = tiers[-1], numbers[tier.parent]
            assert before.alive is not None and before.reach is not None
            stays = (parent >= 0) & (tier.share < before.reach[parent] - 0.02)
            alive &= before.alive[parent]
            stays &= alive | (strength > (0, 0.1, 0.05, 0.4, 0.7)[level] * decay**2)
            tier = replace(tier, parent=parent)
        reach = np.where(~alive & (1 - strength < snaps), stump, 1)
        if not stays.any():
            break
        numbers = np.where(stays, stays.cumsum() - 1, -1)
        tiers.append(replace(tier, alive=alive, reach=reach)[stays])
    return Skeleton(tiers, skeleton.centre)
