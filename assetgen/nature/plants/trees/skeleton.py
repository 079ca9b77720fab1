"""The centre lines of a tree's wood: grown once, then redrawn with more or fewer points."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from assetgen.core.arrays import Array, mix
from assetgen.nature.plants.branches import Branches

# The share of a broken branch's length that its splintered end takes.
_SPLINTER = 0.06


@dataclass(frozen=True, eq=False)
class Tier:
    """One order of branching. Its first few branches are spread over the whole crown."""

    branches: Branches
    parent: Array
    """(n,) the branch of the tier before that each grows from. Trunks have their own number."""
    share: Array
    """(n,) how far through that branch's points it starts."""
    clumps: Array
    """(n, 3) the middle of the foliage that each belongs to."""
    alive: Array | None = None
    """(n,) whether each has leaves, unless all do."""
    reach: Array | None = None
    """(n,) the share of each that has not broken off, unless all are whole."""

    def __len__(self) -> int:
        return len(self.branches)

    def __getitem__(self, rows: Array | slice) -> "Tier":
        lines, rest = vars(self.branches).values(), [*vars(self).values()][1:]

        def chosen(values: Array | None) -> Array:
            return values if values is None else values[rows]  # type: ignore[return-value]

        return Tier(Branches(*map(chosen, lines)), *map(chosen, rest))

    def living(self) -> "Tier":
        return self if self.alive is None else self[self.alive]


class Skeleton(NamedTuple):
    tiers: list[Tier]
    """Trunks, limbs, branches, twigs and twiglets, as far as it has them."""
    centre: Array
    """The middle of the crown."""

    def redrawn(self, segments: Sequence[int]) -> "Skeleton":
        """With this many segments in each tier. Feet follow their parents, and tips stay."""
        tiers: list[Tier] = []
        for tier, count in zip(self.tiers, segments, strict=True):
            lines = _resampled(tier, count)
            if tiers:
                before = tiers[-1]
                share = tier.share if before.reach is None else _on_stump(tier, before)
                feet = before.branches.sites(tier.parent, share)
                fading = 1 - np.arange(count + 1) / count
                paths = lines.paths + fading[:, None] * (feet.at - lines.paths[:, 0])[:, None]
                weights = lines.weights + np.outer(feet.weight - lines.weights[:, 0], fading)
                lines = Branches(paths, lines.radii, weights, feet.base)
            tiers.append(replace(tier, branches=lines))
        return Skeleton(tiers, self.centre)


@lru_cache(256)
def _blend(points: int, segments: int) -> Array:
    """(segments + 1, points) weights that pick evenly spaced places on a line of points."""
    places = np.linspace(0, points - 1, segments + 1)
    return np.maximum(1 - np.abs(places[:, None] - np.arange(points)), 0)


def _resampled(tier: Tier, segments: int) -> Branches:
    lines = tier.branches
    if tier.reach is None:
        if segments + 1 == lines.paths.shape[1]:
            return lines
        blend = _blend(lines.paths.shape[1], segments)
        return Branches(blend @ lines.paths, lines.radii @ blend.T, lines.weights @ blend.T)
    even = np.linspace(0, 1, segments + 1)
    # A stump keeps its thickness up to its last segment, which is short.
    blunt = np.append(np.linspace(0, 1 - _SPLINTER, segments), 1)
    broken = tier.reach[:, None] < 1
    shares = np.where(broken, blunt, even) * tier.reach[:, None]
    sites = lines.sites(np.arange(len(lines)).repeat(segments + 1), shares.ravel())
    paths, radii = sites.at.reshape(*shares.shape, 3), sites.radius.reshape(shares.shape)
    # The splinter stands on the rim, as where wood has torn.
    paths[:, -1, 0] += 0.8 * radii[:, -1] * broken[:, 0]
    return Branches(paths, radii * (even < 1), sites.weight.reshape(shares.shape))


def _on_stump(tier: Tier, parents: Tier) -> Array:
    """The tier's shares of its parents, once those that broke have been redrawn."""
    assert parents.reach is not None
    reach, segments = parents.reach[tier.parent], parents.branches.paths.shape[1] - 1
    along = np.minimum(tier.share / (reach * (1 - _SPLINTER)), 1)
    return mix(tier.share, along * (segments - 1) / segments, reach < 1)


def share_at(trunks: Branches, height: Array) -> Array:
    """Converts shares of a trunk's height to shares of its unevenly spaced points."""
    heights = trunks.paths[0, :, 1]
    return np.interp(height * heights[-1], heights, np.arange(len(heights)) / (len(heights) - 1))
