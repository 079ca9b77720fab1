"""Low-poly trees: any species' own wood, under a solid crown of its form."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from assetgen.asset import Asset, Material, Mesh, Part, Texture
from assetgen.authoring.species import Species
from assetgen.authoring.species_files import load_species
from assetgen.authoring.style import Season
from assetgen.core.arrays import Array, mix, smoothstep
from assetgen.core.colours import hex_of_linear, linear, to_linear
from assetgen.effects import Wind
from assetgen.images.filters.mean_colour import mean_colour
from assetgen.images.painting.skin import colour_ramp
from assetgen.meshes.edit import merge
from assetgen.meshes.sweep import sweep
from assetgen.nature.lowpoly import crowns
from assetgen.nature.lowpoly.facets import COVERS, faceted
from assetgen.nature.lowpoly.style import styled
from assetgen.nature.plants.branches import Branches
from assetgen.nature.plants.budget import within
from assetgen.nature.plants.trees.life import withered
from assetgen.nature.plants.trees.tree import FEWEST, Tree

# More would smooth away the facets that make the style.
_MOST, _MOST_FOR_SHRUBS, _SHRUB_METRES = 450, 220, 3
_DETAILS = 1.2 * 0.91 ** np.arange(30)
# The tint under the crown, which stands in for the shade of its leaves.
_UNDERSIDE = (0.62, 0.72, 0.78)
# Leaves this narrow, on several stems, are a grass's.
_BLADE_WIDTH = 0.3
# For a tree that is all but dead: the share of its crown that is left, and its bare limbs.
_LEAST_VIGOUR, _MOST_DEAD_LIMBS = 0.3, 14


def low_poly_tree(
    tree: Tree,
    season: Season = "summer",
    *,
    triangles: int = _MOST,
    leaf_colour: str | None = None,
    bark_colour: str | None = None,
    leaf_image: Texture | None = None,
    bark_image: Texture | None = None,
) -> Asset:
    """A tree in the low-poly style, with LODs and a collider. It has 450 triangles at most.

    A picture of a leaf or of bark gives its mean colour, unless a colour is given.
    """
    leaf_colour, bark_colour = leaf_colour or _hex(leaf_image), bark_colour or _hex(bark_image)
    species = withered(load_species(tree.species), tree.health)
    bare = season == "winter" and not species.seasons.evergreen
    # Bare twigs are stouter, or they would be lines and not solids.
    habit = tree.habit._replace(girth=tree.habit.girth * (1.3 if bare else 1))
    grown = tree.replace(leafiness=0 if bare else 1, habit=habit)
    carver = _Carver(grown, species, season, leaf_colour, bark_colour or species.bark.colour)
    most = _MOST if species.plant.height > _SHRUB_METRES else _MOST_FOR_SHRUBS
    levels = within(min(triangles, most), carver.ladder(most), "This species' trunks")
    finest, *lods = (Part(mesh, Material(wind=Wind())) for (mesh,) in levels)
    return styled(Asset(finest, lods=lods, collider=tree.collider()), "lowpoly")


def _hex(picture: Texture | None) -> str | None:
    return None if picture is None else hex_of_linear(mean_colour(picture))


@dataclass(frozen=True)
class _Carver:
    """Makes a tree's meshes at any `detail`, which is about 1 at 450 triangles."""

    tree: Tree
    species: Species
    season: Season
    leaf_colour: str | None
    bark_colour: str

    def ladder(self, most: int) -> Iterator[list[Mesh]]:
        snow = "snow" if self.season == "winter" else "none"
        for detail in (_DETAILS * most / _MOST).tolist():
            wood, foliage, fruit = self._shapes(detail)
            bark = np.minimum(1.45 * linear(self.bark_colour)[:3], 0.9)
            meshes = [faceted(self.tree.rng, wood.replace(tints=None), bark, snow, 0.7)]
            meshes += [self._coloured(mesh, number) for number, mesh in enumerate(foliage)]
            if fruit:
                meshes.append(faceted(self.tree.rng, fruit, self.species.fruit.colours[0]))
            whole = merge(*meshes)
            yield [whole.replace(triangles=whole.triangles[~whole.slivers()])]

    @cached_property
    def _cloud(self) -> Array | None:
        """Points in the leaves of the painted tree, so that both styles have one outline."""
        leaves = self.tree.meshes(3000).leaves
        if leaves is None or self.species.foliage.form == "rosettes":
            return None
        middles = leaves.positions[leaves.triangles].mean(axis=1).astype(float)
        if self.species.foliage.form == "curtains":
            return (leaves.positions - leaves.attributes["stem"])[::5].astype(float)
        return middles

    @cached_property
    def _height(self) -> float:
        tops = [order.paths[..., 1].max() for order in self.tree.frame().orders]
        return float(max(tops))

    def _shapes(self, detail: float) -> tuple[Mesh, list[Mesh], Mesh | None]:
        """The wood, the pieces of foliage, and any fruit."""
        species, rng, cloud = self.species, self.tree.rng, self._cloud
        if cloud is None:
            return self.tree.meshes(max(round(_MOST * detail), FEWEST)).wood, [], None

        def steps(at_full: float, least: int, power: float = 0.5) -> int:
            return max(round(at_full * detail**power), least)

        form, length = species.foliage.form, species.foliage.length * self._height
        vigour = mix(_LEAST_VIGOUR, 1, self.tree.health)
        canes = species.trunk.stems > 1 and species.leaf.width < _BLADE_WIDTH
        joints = steps(8 if form == "fronds" else 4.4 if species.trunk.stems < 3 else 2.6, 1)
        trunks, *orders = self.tree.frame((joints, steps(2.6, 1))).orders
        wood = self._trunks(trunks, steps(6.4 if len(trunks) < 3 else 3, 3, 0.35))
        if form == "fronds":
            leaves = crowns.fronds(rng, trunks, 1.15 * length, steps(15, 6, 0.35), steps(9, 2, 0.8))
            if orders and detail > 0.6:
                wood = merge(wood, _tubes(self.tree.frame((joints, 3)).orders[1], 4, slice(3)))
            return wood, [leaves], None
        if canes:
            size = 0.21 * self._height / detail**0.4
            return wood, [crowns.blades(rng, trunks, size, steps(110, 6, 1))], None
        if form == "boughs" or (species.wood.form == "conifer" and species.wood.roundness < 0.5):
            spokes = 12 if detail > 0.75 else 10 if detail > 0.4 else steps(9, 5, 0.3)
            skirts = crowns.tiers(rng, cloud, trunks, steps(6.4, 2, 0.4), spokes)
            # Steps of the golden ratio spread the gaps along the trunk.
            lots = (0.3 + 0.618 * np.arange(len(skirts))) % 1
            skirts = [
                each
                for each, lot in zip(skirts, lots, strict=True)
                if lot <= max(vigour, lots.min())
            ]
            return merge(wood, *self._dead_limbs(orders, skirts, detail)), skirts, None

        hanging = form == "curtains"
        count = steps(6 if hanging else 7.4, 1, 0.55)
        foliage = crowns.masses(cloud, count, 0.06 if hanging else 0.03)
        # A solid crown cannot thin out as leaves do, so it shrinks.
        foliage = foliage._replace(axes=foliage.axes * vigour**0.5)
        bases = foliage.centres * (0, 0.6, 0)
        if orders and len(orders[0]):
            limbs = _limbs_to(orders[0], foliage.centres, trunks)
            bases = limbs.paths[:, 0]
            wood = merge(wood, _tubes(limbs, 4 if detail > 0.7 else 3))
        crown = crowns.lumps(rng, foliage, bases, steps(15 if hanging else 21, 7))
        if hanging:
            hem, count = 0.05 * self._height, steps(28, 8, 0.3)
            crown.append(crowns.curtains(rng, foliage, bases, hem, count, detail > 0.6))
        wood = merge(wood, *self._dead_limbs(orders, crown, detail))
        ripe = getattr(species.fruit, self.season, 0) and detail > 0.6 and species.fruit.length < 2
        radius = 2.2 * species.fruit.radius * self._height
        return wood, crown, crowns.studs(rng, crown, radius, steps(12, 1)) if ripe else None

    def _dead_limbs(self, orders: list[Branches], crown: list[Mesh], detail: float) -> list[Mesh]:
        """The limbs of an ailing tree that end furthest from its crown, if it has any."""
        count = round(_MOST_DEAD_LIMBS * (1 - self.tree.health) * detail**0.7)
        if not (count and orders and len(limbs := orders[0])):
            return []
        middles = np.array([each.positions.mean(axis=0) for each in crown])
        away = np.linalg.norm(limbs.paths[:, -1, None] - middles, axis=2).min(axis=1)
        # Stout enough to be solids, and pointed.
        girth = np.maximum(limbs.radii[:, :1], 0.012 * self._height)
        stout = limbs.replace(radii=girth * np.linspace(1, 0, limbs.radii.shape[1]) ** 0.7)
        return [_tubes(stout, 3, np.argsort(-away, kind="stable")[:count])]

    def _trunks(self, trunks: Branches, sides: int) -> Mesh:
        """Stouter than the painted ones, flared at the foot, and sunk a little into the ground."""
        paths, radii = trunks.paths.copy(), trunks.radii * 1.15
        radii = np.maximum(radii, 0.011 * self._height * (radii > 0))
        radii[:, 0] *= 1 + 0.35 * min(self.species.trunk.flare, 1.5)
        paths[:, 0, 1] = np.minimum(paths[:, 0, 1], -0.01 * self._height)
        return sweep(paths, radii, sides, weights=trunks.weights, caps=False)

    def _coloured(self, foliage: Mesh, number: int) -> Mesh:
        year, rng = self.species.seasons, self.tree.rng
        colours = getattr(year, self.season)
        # Steps of the golden ratio give neighbours different shades.
        lot = (0.5 + number * 0.618) % 1
        in_flower = self.season == "spring" and year.blossom
        if in_flower and number % 3 != 2 - 3 * (year.spring_leaves < 0.7):
            colours = year.petals
        elif self.leaf_colour:
            colours = (self.leaf_colour,)
        colour = to_linear(colour_ramp(mix(0.3, 0.85, lot), *colours)) * mix(1.05, 1.3, lot)
        assert self._cloud is not None
        low, high = self._cloud[:, 1].min(), self._cloud[:, 1].max() + 1e-3
        light = smoothstep(low, high, foliage.positions[:, 1:2])
        under = (
            colour / colour.max() * 0.3 + 0.55 if colour[0] > colour[1] else np.array(_UNDERSIDE)
        )
        shaded = foliage.replace(tints=mix(under, 1, light))
        flat = faceted(rng.child(number), shaded, colour)
        return _snowy(flat) if self.season == "winter" and year.snow else flat


def _snowy(flat: Mesh) -> Mesh:
    """White on the upper faces above the rim, or on every other one if all reach the rim."""
    heights, upward = flat.positions[:, 1].reshape(-1, 3), flat.normals[::3, 1] > 0.1
    lying = upward & (heights.min(axis=1) > heights.min() + 0.2 * np.ptp(heights))
    lying = lying if lying.any() else upward & (np.arange(len(upward)) % 2 == 0)
    assert flat.tints is not None
    white = linear(COVERS["snow"])[:3]
    return flat.replace(tints=np.where(lying.repeat(3)[:, None], white, flat.tints))


def _limbs_to(limbs: Branches, targets: Array, trunks: Branches) -> Branches:
    """For each target, the limb that ends nearest to it, bent to end there."""
    nearest = np.linalg.norm(limbs.paths[:, -1] - targets[:, None], axis=2).argmin(axis=1)
    paths, t = limbs.paths[nearest], np.linspace(0, 1, limbs.paths.shape[1])
    paths = paths + (targets - paths[:, -1])[:, None] * t[:, None] ** 1.5
    # No thicker than the trunk's flat sides can hide, or its open foot would show.
    room = np.interp(paths[:, 0, 1], trunks.paths[0, :, 1], trunks.radii[0])
    feet = np.clip(0.9 * room, 0.5 * limbs.radii[nearest, 0], 1.1 * limbs.radii[nearest, 0])
    radii = np.outer(feet, (1 - 0.45 * t) * (t < 1))
    return Branches(paths, radii, limbs.weights[nearest], paths[:, 0])


def _tubes(branches: Branches, sides: int, rows: slice | Array = slice(None)) -> Mesh:
    bases = None if branches.bases is None else branches.bases[rows]
    paths, radii, weights = branches.paths[rows], branches.radii[rows], branches.weights[rows]
    return sweep(paths, radii, sides, weights=weights, bases=bases, caps=False)
