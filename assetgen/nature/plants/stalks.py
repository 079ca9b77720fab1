"""Stalks that bend like grass, and carry leaves and heads with them."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from assetgen.asset import Mesh, Random, Strands, Sway
from assetgen.core.arrays import Array
from assetgen.effects.wind.effect import TIP_WEIGHT
from assetgen.meshes.sweep import sweep
from assetgen.nature.plants.branches import GOLDEN_ANGLE, Branches, Sites, bearings
from assetgen.nature.plants.leaf_cards import sprays


@dataclass(frozen=True, eq=False)
class Stalks:
    """Curves that bend like grass, and carry leaves and heads with them."""

    curves: Strands

    def sites(self, share: ArrayLike) -> Sites:
        """A place on each stalk, at `share` of its length."""
        spine = self.curves.spine
        weights = np.broadcast_to(np.linspace(0, TIP_WEIGHT, spine.shape[1]), spine.shape[:2])
        return Branches(spine, self.curves.half_width, weights).sites(np.arange(len(spine)), share)

    def paths(self, shares: ArrayLike) -> Array:
        return np.stack([self.sites(share).at for share in np.asarray(shares)], axis=1)

    def tubes(self, shares: ArrayLike, radii: ArrayLike, sides: int) -> Mesh:
        """A tube round each stalk, with a ring at each share. Any `sides` look equally wide."""
        fuller = np.pi / sides / np.sin(np.pi / sides)
        return self.carry(
            sweep(self.paths(shares), np.multiply(radii, fuller), sides, caps=False), shares
        )

    def strips(self, shares: ArrayLike, radius: float, heading: Array) -> Mesh:
        """A flat strip along each stalk, as wide on average as a tube of that radius."""
        across = bearings(heading) * radius * np.pi / 2
        strips = sprays(self.sites(0.0), self.paths(shares), across, 0)
        return self.carry(strips.replace(uvs=2 * strips.uvs), shares)

    def carry(self, mesh: Mesh, shares: ArrayLike) -> Mesh:
        """Wind data for a mesh with a piece for each stalk, and in it a row for each share.

        A piece with one share moves as one with that point of its stalk, so it cannot come loose.
        """
        count, shares = len(self.curves.spine), np.atleast_1d(shares)
        each = len(mesh.positions) // count
        weight = np.tile(shares.repeat(each // len(shares)), count) * TIP_WEIGHT
        stem = mesh.positions - self.curves.spine[:, 0].repeat(each, axis=0)
        curl = self.curves.curl.repeat(each, axis=0)
        return mesh.replace(sway=Sway(weight, stem, curl, np.zeros_like(weight)))


def clump(rng: Random, count: int, radius: float) -> tuple[Array, Array, Array]:
    """Evenly spread roots, their outward headings as in `strands`, and how far out, 0 to 1."""
    index = np.arange(count)
    heading = index * GOLDEN_ANGLE + rng.stream("turn").uniform(0, 360)
    heading = heading + rng.stream("stray").uniform(-22, 22, count)
    out = np.sqrt((index + rng.stream("out").random(count)) / count) * (count > 1)
    return bearings(heading - 90) * (radius * out[:, None]), heading, out


def painted_at(mesh: Mesh, uvs: ArrayLike) -> Mesh:
    """The mesh with these UVs repeated over its vertices."""
    return mesh.replace(uvs=np.resize(np.asarray(uvs), mesh.uvs.shape))
