"""Grows layers of plants on a level, one after another."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any, NamedTuple

import numpy as np

from assetgen.asset import Asset, Instances, Random, Scatter
from assetgen.asset.instances import upright
from assetgen.authoring.mixes import Ingredient
from assetgen.authoring.settings import Settings
from assetgen.core.arrays import Array, unit
from assetgen.core.errors import AssetgenError, unknown
from assetgen.core.limits import fitted_name, require_instances
from assetgen.core.reuse import reusing
from assetgen.images.noise.swell import Plan
from assetgen.nature.planting.footing import Footprints, in_bed, sunk
from assetgen.nature.planting.habitat import Habitat
from assetgen.nature.planting.layer import Layer, require_distinct
from assetgen.nature.planting.level import Level
from assetgen.nature.planting.meadow import meadow_maps, meadow_scatters, under_the_top
from assetgen.nature.planting.patches import Patches
from assetgen.nature.planting.roots import Roots, chances, local_roots
from assetgen.nature.planting.scatter import MOST_KINDS, PER_CHUNK, counted_roots, instances_at
from assetgen.nature.planting.site import Site
from assetgen.nature.planting.soil import Barren

# A wood in one chunk would be sent whole at every LOD, in view or not.
_FEWEST_CHUNKS = 16
_KIND_CHANCE = 8
_MOST_DOUBLINGS = 3


class _Kind(NamedTuple):
    """One model of a layer."""

    name: str
    source: Ingredient | Asset
    weight: float = 1.0
    variant: int = 0
    shares_textures: bool = False


def plant(
    rng: Random,
    level: Asset,
    layers: Sequence[Layer],
    *,
    on: Sequence[str] | str = (),
    avoid: Sequence[str] | str = (),
    water_level: float | None = None,
    **shared: Any,
) -> list[Scatter]:
    """The scatters that these layers grow on a level. Nothing grows under what stands on it.

    `on` names the surfaces that are ground, and `avoid` those that are not. `shared` settings,
    such as `season`, go to every plant that takes them.
    """
    on, avoid = ([names] if isinstance(names, str) else names for names in (on, avoid))
    planting = Planting(rng, Level(level), on, avoid, water_level, shared)
    return planting.grow_all(layers)


@dataclass(eq=False)
class Planting:
    """A level, and what has been planted on it so far."""

    rng: Random
    level: Level
    on: Sequence[str] = ()
    avoid: Sequence[str] = ()
    water_level: float | None = None
    shared: Settings = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)
    """What the user should know, such as which layers found no place."""
    _grown: dict[str, Array] = field(default_factory=dict)
    _layers: dict[str, Layer] = field(default_factory=dict)
    _thinned: list[str] = field(default_factory=list)
    _sites: dict[bytes, Site] = field(default_factory=dict)
    _footprints: Footprints = field(default_factory=Footprints)

    @reusing()
    def grow_all(self, layers: Sequence[Layer]) -> list[Scatter]:
        """A layer with a local density may find no place, so long as another does."""
        require_distinct(layers)
        self._layers |= {layer.name: layer for layer in layers}
        scatters, season = [], self.shared.get("season", "summer")
        barren: dict[str, list[str]] = {}
        for layer in layers:
            if layer.seasons and season not in layer.seasons:
                self._grown[layer.name] = np.empty((0, 3))
                continue
            try:
                scatters += self.grow(layer)
            except AssetgenError as error:
                if not (isinstance(error, Barren) and layer.is_local):
                    prefix = f"Layer {layer.name}: " if len(layers) > 1 else ""
                    raise AssetgenError(f"{prefix}{error}") from error
                self._grown[layer.name] = np.empty((0, 3))
                barren.setdefault(str(error), []).append(layer.name)
        missing = [f"No {', '.join(names)}. {why}" for why, names in barren.items()]
        if not scatters:
            raise AssetgenError(" ".join(["Nothing can grow.", *(missing or [f"It is {season}."])]))
        self.notes += missing
        if self._thinned:
            self.notes.append(
                f"Thinned for so large a level, to so many a square metre: "
                f"{', '.join(self._thinned)}. --set LAYER.most=N changes that."
            )
        return scatters

    def site(self, on: Sequence[str] | None = None, avoid: Sequence[str] | None = None) -> Site:
        level, names = self.level, on or self.on
        ground = level.named(names) if names else level.ground
        ground = ground & ~level.named([*self.avoid, *(avoid or ())])
        if not ground.any():
            raise AssetgenError("No ground is left to plant. Name some with `on`, or avoid less.")
        key = np.packbits(ground).tobytes()
        if key not in self._sites:
            self._sites[key] = Site(level, ground, self.water_level)
        return self._sites[key]

    def habitat(self, layer: Layer) -> Habitat:
        """Where the layer would grow, among those grown so far."""
        site = self.site(layer.on, layer.avoid)
        headroom = max(0.5, 2 * layer.footprint, 2 * layer.margin)
        rng, thinning = self.rng.child(layer.name), self._thinning(layer)
        return Habitat(rng, site, layer, dict(self._grown), headroom, thinning)

    def _patterns(self, layer: Layer) -> list[tuple[Layer, bool]]:
        """The layers whose patches it heeds, and whether it grows in them or between."""
        found = [(layer, True)] if layer.patches else []
        patchy = {name: each for name, each in self._layers.items() if each.patches}
        for name, inside in ((layer.within, True), (layer.outside, False)):
            if name and name not in patchy:
                raise unknown("layer with patches", name, patchy)
            found += [(patchy[name], inside)] if name else []
        return found

    def _thinning(self, layer: Layer) -> Plan | None:
        patterns = [(self._patches(each), inside) for each, inside in self._patterns(layer)]

        def share(x: Array, z: Array) -> Array:
            left = np.ones(len(x), np.float32)
            for patches, inside in patterns:
                alive = np.flatnonzero(left)
                found = patches(x[alive], z[alive])
                left[alive] *= found if inside else 1 - found
            return layer.strays + (1 - layer.strays) * left

        return share if patterns else None

    def _patches(self, layer: Layer) -> Patches:
        size = layer.patches or 0
        if layer.patches_across:
            width = max(self.site(layer.on, layer.avoid).area, 1) ** 0.5
            size /= 2 ** max(np.ceil(np.log2(size * layer.patches_across / width)), 0)
        return Patches(self.rng.child(layer.name).child("patches"), size, layer.patch_cover)

    def grow(self, layer: Layer) -> list[Scatter]:
        rng, habitat = self.rng.child(layer.name), self.habitat(layer)
        plants = _plants_of(layer)
        if layer.places:
            return self._placed(habitat, plants)
        if not layer.stored:
            return self._meadow(habitat, plants)
        weights = [each.weight for each in plants]
        if layer.is_local:
            roots, density = self._local_roots(rng, habitat)
            scaled = np.divide(weights, max(weights))
            shares = scaled.cumsum() / scaled.sum()
            kinds = shares[:-1].searchsorted(chances(roots.keys, _KIND_CHANCE)).astype(np.uint8)
        else:
            roots, kinds, density = counted_roots(
                rng, habitat.soil, weights, layer.count, layer.density
            )
        if layer.floats:
            roots.points[1] += habitat.site.depths(roots.points)
        self._grown[layer.name] = roots.points.T
        chunk = layer.chunk or min(max(len(kinds) // _FEWEST_CHUNKS, 1), PER_CHUNK)
        normals = habitat.soil.normals
        if layer.floats:
            normals = np.broadcast_to(np.array([0, 1, 0], np.float32), normals.shape)
        placed = instances_at(rng, normals, roots, kinds, (chunk / density) ** 0.5, layer.variety)
        return [
            self._scatter(habitat, plants[kind], instances, partial(normals.take, faces, axis=0))
            for kind, (instances, faces) in placed.items()
        ]

    def _placed(self, habitat: Habitat, plants: list[_Kind]) -> list[Scatter]:
        """The plants take turns at the layer's places."""
        layer, site = habitat.layer, habitat.site
        x, z, scale, turn = np.array(layer.places).T
        y, faces = site.top_at(x, z)
        for at in np.flatnonzero(np.isinf(y)):
            raise AssetgenError(f"There is no ground at X = {x[at]:g}, Z = {z[at]:g}.")
        points = np.array([x, y, z])
        if layer.floats:
            points[1] += site.depths(points).clip(0)
        self._grown[layer.name] = points.T
        if layer.footprint:
            self._footprints.claim(points.T, layer.footprint)
        a, b, c = self.level.corners[faces].transpose(1, 0, 2)
        normals, scatters = unit(np.cross(b - a, c - a)), []
        for first, kind in enumerate(plants[: len(x)]):
            own = np.arange(first, len(x), len(plants))
            copies = upright(points.T[own], layer.scale * scale[own], np.radians(turn[own]))
            scatters.append(
                self._scatter(habitat, kind, copies, partial(normals.take, own, axis=0))
            )
        return scatters

    def _meadow(self, habitat: Habitat, plants: list[_Kind]) -> list[Scatter]:
        if len(plants) > 1:
            raise AssetgenError("stored = false takes one plant. Give each a layer of its own.")
        layer, model = habitat.layer, self._model(habitat, plants[0])
        maps = meadow_maps(habitat)
        below: list[Scatter] = []
        if maps.stacked.any():
            with suppress(Barren):
                lower = under_the_top(layer, maps, habitat.headroom)
                below = self.grow(lower.replace(name=fitted_name(f"{layer.name}_below")))
        try:
            return [*meadow_scatters(habitat, maps, model), *below]
        except Barren:
            if below:
                return below
            raise

    def _local_roots(self, rng: Random, habitat: Habitat) -> tuple[Roots, float]:
        layer, density = habitat.layer, habitat.layer.density or 0
        covers = [
            p.patch_cover if inside else 1 - p.patch_cover for p, inside in self._patterns(layer)
        ]
        area = habitat.site.area * (layer.strays + (1 - layer.strays) * np.prod(covers))
        if layer.least and 0 < density * area < layer.least:
            density *= 2 ** min(np.ceil(np.log2(layer.least / (density * area))), _MOST_DOUBLINGS)
        # Where a footprint spans many rows, only every so many of them is tried.
        rows = layer.rows and layer.rows * max(layer.footprint // layer.rows, 1)
        room = layer.footprint * (rows or layer.footprint)
        if density * room > 1:
            # Any more would only be weeded out again, at a cost that grows with their square.
            density = 1 / room
        if layer.most and density * area > layer.most:
            density /= 2 ** np.ceil(np.log2(density * area / layer.most))
            self._thinned.append(f"{layer.name} {density:.3g}")
        roots = local_roots(
            rng,
            habitat.soil,
            density,
            habitat.site.faces_under,
            habitat.thinning,
            rows,
            layer.row_angle,
        )
        if layer.footprint:
            roots = self._footprints.spaced(roots, layer.footprint)
        if not len(roots.faces):
            raise Barren("No place on the level meets the layer's rules.")
        require_instances(len(roots.faces) + sum(map(len, self._grown.values())))
        return roots, density

    def _model(self, habitat: Habitat, kind: _Kind) -> Asset:
        model = kind.source
        if isinstance(model, Ingredient):
            usual: dict[str, Any] = {"foliage.root_colour": habitat.ground_colour}
            if kind.shares_textures:
                usual["texture_seed"] = self.rng.seed
            rng = self.rng.child(model.name)
            rng = rng.child(kind.variant) if kind.variant else rng
            model = model.make(rng, usual | dict(self.shared))
        return model

    def _scatter(
        self,
        habitat: Habitat,
        kind: _Kind,
        instances: Instances,
        normals: "partial[Array]",
    ) -> Scatter:
        model = self._model(habitat, kind)
        if not habitat.layer.floats:
            instances = sunk(instances, model, normals, habitat.layer.sink)
            if habitat.bed:
                model = in_bed(model, habitat.bed, habitat.layer.sink)
        return Scatter.of(model, instances, kind.name)


def _plants_of(layer: Layer) -> list[_Kind]:
    mix = layer.mix
    if not 0 < len(mix) * layer.variants <= MOST_KINDS:
        raise AssetgenError(f"A layer may have 1 to {MOST_KINDS} plants and variants in all.")
    names = ["model" if isinstance(each, Asset) else each.name for each in mix]
    shares_textures = layer.variants > 1 or (layer.is_local and len(mix) > 1)
    kinds = []
    for number, (each, name) in enumerate(zip(mix, names, strict=True), 1):
        name = f"{name}_{number}" if names.count(name) > 1 else name
        title = f"{layer.name}_{name}" if len(mix) > 1 else layer.name
        if isinstance(each, Asset):
            kinds.append(_Kind(title, each, layer.variants))
            continue
        for variant in range(layer.variants):
            letter = f"_{chr(ord('a') + variant)}" if layer.variants > 1 else ""
            source = replace(each, name=name)
            kinds.append(_Kind(title + letter, source, each.weight, variant, shares_textures))
    return kinds
