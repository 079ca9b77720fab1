"""How densely one layer grows at any point of a level."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import TypeAlias

import numpy as np

from assetgen.asset import Material, Random, Texture
from assetgen.core import colours
from assetgen.core.arrays import Array, bands, smoothstep
from assetgen.core.errors import AssetgenError
from assetgen.images.noise.swell import Plan
from assetgen.nature.planting.footing import bed_of
from assetgen.nature.planting.layer import USUAL_SLOPE, Layer
from assetgen.nature.planting.plan_grid import PlanGrid, widened
from assetgen.nature.planting.site import Site
from assetgen.nature.planting.soil import Barren, Rule

WATER = "water"
_Distance: TypeAlias = Callable[[Array], Array]
_SHALLOWEST_AFLOAT = 0.05
_NO_MASK = "none"
# Degrees between which a bank that has no grass turns from sand or gravel to bare rock.
_BARE_BANK = 32, 40


@dataclass(frozen=True, eq=False)
class LayerMaps:
    """A layer seen from above, with a value for each cell of `grid`."""

    grid: PlanGrid
    height: Array
    """Of the highest ground, or NaN where there is none."""
    density: Array
    """The share of the layer's density there, from 0 to 1."""
    faces: Array
    """Which of the level's faces that ground is, where there is any."""
    stacked: Array
    """Whether more of the layer's ground lies below, which the other maps cannot show."""


class Habitat:
    """A layer's rules on a site. `grown` has the (n, 3) roots of the earlier layers, by name.

    `thinning` is the share of the density that patches leave at each X and Z.
    """

    def __init__(
        self,
        rng: Random,
        site: Site,
        layer: Layer,
        grown: Mapping[str, Array],
        headroom: float = 0.5,
        thinning: Plan | None = None,
    ) -> None:
        self.site, self.layer, self._rng, self._grown = site, layer, rng, grown
        self.headroom, self.thinning = headroom, thinning
        if not site.has_water and (layer.floats or layer.near == (WATER,)):
            raise Barren("The level has no water.")
        rules, heights = self._chosen_rules(), (layer.min_height, layer.max_height)
        self.soil = site.soil(layer.slope, heights, self._masks(), layer.where, rules)

    def maps(self, grid: PlanGrid) -> LayerMaps:
        """Reads the rules at the centre of each cell."""
        level, listed = self.site.level, self.soil.faces
        height, top = grid.highest(level.corners[listed])
        stacked = np.zeros(grid.size, bool)
        for cells, _, heights in grid.drawn(level.corners[listed]):
            stacked[cells[heights < height.ravel()[cells] - self.headroom]] = True
        density = np.zeros(grid.shape, np.float32)
        for band in bands(*grid.shape):
            rows, columns = np.nonzero(top[band] >= 0)
            at = rows + band.start, columns
            x, z = grid.centres(*at)
            points = np.array([x, height[at], z])
            density[at] = self.soil.growth(points, top[at])
        height[top < 0] = np.nan
        return LayerMaps(grid, height, density, listed[top], widened(stacked.reshape(grid.shape)))

    @cached_property
    def ground_colour(self) -> str:
        """The usual colour of its ground, for roots to blend into."""
        return colours.hex_of_linear(np.median(self.site.level.colours(*self._samples), axis=0))

    @cached_property
    def bed(self) -> Material | None:
        """The ground effect for rocks and trunks to blend into, if most of its ground wears it."""
        level, (points, faces) = self.site.level, self._samples
        materials = Counter(level.parts[index].material for index in level.part_of[faces])
        tint = np.median(level.vertex_colours(points, faces), axis=0)
        return bed_of(materials.most_common(1)[0][0], tint)

    @cached_property
    def _samples(self) -> tuple[Array, Array]:
        """(3, n) points spread over its ground, and their faces."""
        level, total = self.site.level, np.cumsum(self.soil.areas)
        faces = self.soil.faces[total.searchsorted((np.arange(512) + 0.5) / 512 * total[-1])]
        shares = self._rng.stream("colour").dirichlet(np.ones(3), 512)
        return np.einsum("nc,nck->kn", shares, level.corners[faces]), faces

    def _masks(self) -> list[Texture]:
        layer, maps = self.layer, self.site.level.maps
        if layer.mask in maps.keys() - {""}:
            return [*layer.masks, maps[layer.mask]]
        if layer.mask == _NO_MASK:
            return [*layer.masks]
        if layer.mask:
            known = ", ".join(filter(None, maps)) or "none"
            raise AssetgenError(f"The level has no map called {layer.mask!r}. It has: {known}.")
        if "grass" not in maps or layer.floats or layer.depth is not None:
            return [*layer.masks]
        if WATER in (layer.near or ()):
            return [*layer.masks, _banks(maps, any_slope=layer.slope != USUAL_SLOPE)]
        # A terrain says where it is green, which leaves out its rock, sand and paths.
        return [*layer.masks, maps["grass"]]

    def _chosen_rules(self) -> list[Rule]:
        """The cheapest come first, as each is read only where those before it let plants grow."""
        layer, site = self.layer, self.site
        rules: list[Rule] = []
        if thinning := self.thinning:
            rules.append(lambda at, _: thinning(at[0], at[2]))
        if site.has_water:
            least = _SHALLOWEST_AFLOAT if layer.floats else -np.inf
            deepest = (np.inf if layer.floats else 0) if layer.depth is None else layer.depth
            rules.append(
                lambda at, _: ((deep := site.depths(at)) >= least) & (deep <= deepest + 1e-3)
            )
        if layer.floats and site.level.rapids.any():
            rules.append(lambda at, _: ~site.in_rapids(at))
        if layer.margin:
            reach = layer.margin + site.grid.cell / 2
            rules.append(lambda at, _: site.grid.sample(site.margins, at[0], at[2]) >= reach)
        if room := layer.wall_margin:
            rules.append(lambda at, _: site.grid.sample(site.wall_distances, at[0], at[2]) >= room)
        if layer.near:
            near, (first, last) = self._distance_to(layer.near), layer.distance
            inner = last - max(0.3 * (last - first), 1e-6)
            # From 0, what lies in or on the thing itself is near it too.
            first = first or -np.inf
            rules.append(lambda at, _: ((far := near(at)) >= first) * smoothstep(last, inner, far))
        if layer.clear_of:
            away, clear = self._distance_to(layer.clear_of), layer.clearance
            rules.append(lambda at, _: smoothstep(clear, 1.3 * clear + 1e-6, away(at)))
        if layer.painted:
            rules.append(self._paint(layer.painted))
        if layer.unpainted:
            paint = self._paint(layer.unpainted)
            rules.append(lambda at, faces: smoothstep(0.5, 0.1, paint(at, faces)))
        if layer.colour:
            rules.append(self._likeness)
        rules.append(lambda at, faces: ~site.covered(at, faces, self.headroom))
        return rules

    def _paint(self, colour: str) -> Rule:
        level, channel = self.site.level, ("red", "green", "blue").index(colour)
        if all(part.mesh.tints is None for part in level.parts):
            raise AssetgenError(
                "`painted` and `unpainted` need vertex colours. The level has none."
            )
        return lambda at, faces: level.vertex_colours(at, faces)[:, channel]

    def _likeness(self, points: Array, faces: Array) -> Array:
        seen = colours.to_srgb(self.site.level.colours(points, faces, as_filed=True))
        apart = np.linalg.norm(seen - colours.srgb(self.layer.colour or "")[:3], axis=1)
        return smoothstep(self.layer.colour_tolerance, 0.7 * self.layer.colour_tolerance, apart)

    def _distance_to(self, names: Sequence[str]) -> _Distance:
        each = [self._distance_to_one(name) for name in names]
        return lambda points: np.min([distance(points) for distance in each], axis=0)

    def _distance_to_one(self, name: str) -> _Distance:
        site = self.site
        if name in self._grown:
            from scipy.spatial import KDTree

            tree = KDTree(self._grown[name], balanced_tree=False)
            reach = max(abs(self.layer.distance[1]), 1.3 * self.layer.clearance) + 1
            return lambda at: tree.query(at.T, distance_upper_bound=reach)[0].clip(max=reach)
        if name == WATER:
            metres = site.shore_distances
        elif name in site.level.maps:
            metres = site.distances_to_map(name)
        else:
            try:
                metres = site.distances_to(site.level.named([name]))
            except AssetgenError as error:
                earlier = ", ".join([WATER, *self._grown, *filter(None, site.level.maps)])
                raise AssetgenError(f"{error} Or name one of: {earlier}.") from error
        return lambda at: site.grid.sample(metres, at[0], at[2])


def _banks(maps: Mapping[str, Texture], any_slope: bool) -> Texture:
    """A terrain's `grass` map with its sand and gravel added, but not its paths or its rock."""
    size = maps["grass"].pixels.shape[:2]

    def shares(name: str) -> Array:
        found = maps.get(name)
        if found is None or found.pixels.shape[:2] != size:
            return np.zeros(1, np.float32)
        return found.pixels[..., 0] / np.float32(found.peak)

    rocky = 0 if any_slope else smoothstep(*_BARE_BANK, 90 * shares("slope"))
    loose = (1 - rocky) * smoothstep(0.5, 0.2, shares("path"))
    return Texture(np.maximum(shares("grass"), loose), "mask")
