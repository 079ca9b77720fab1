"""Grows layers of plants on a level, one after another."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial
from typing import Any, NamedTuple

import numpy as np

from assetgen.asset import Asset, Instances, Random, Scatter
from assetgen.authoring.mixes import Ingredient, mix_of
from assetgen.authoring.settings import Settings
from assetgen.core.arrays import Array
from assetgen.core.errors import AssetgenError
from assetgen.core.limits import require_instances
from assetgen.nature.planting.footing import Footprints, sunk
from assetgen.nature.planting.habitat import Habitat
from assetgen.nature.planting.layer import Layer, require_distinct
from assetgen.nature.planting.level import Level
from assetgen.nature.planting.meadow import meadow, meadow_maps, under_the_top
from assetgen.nature.planting.roots import Roots, chances, local_roots
from assetgen.nature.planting.scatter import MOST_KINDS, PER_CHUNK, counted_roots, instances_at
from assetgen.nature.planting.site import Site
from assetgen.nature.planting.soil import Barren

# A wood in one chunk would be sent whole at every LOD, in view or not.
_FEWEST_CHUNKS = 16
_KIND_CHANCE = 8


class _Kind(NamedTuple):
    """One model of a layer."""

    name: str
    source: Ingredient | Asset
    weight: float = 1.0
    variant: int = 0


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
    _sites: dict[bytes, Site] = field(default_factory=dict)
    _footprints: Footprints = field(default_factory=Footprints)

    def grow_all(self, layers: Sequence[Layer]) -> list[Scatter]:
        """A layer with a local density may find no place, so long as another does."""
        require_distinct(layers)
        scatters, barren = [], []
        for layer in layers:
            try:
                scatters += self.grow(layer)
            except AssetgenError as error:
                if not (isinstance(error, Barren) and layer.is_local):
                    prefix = f"Layer {layer.name}: " if len(layers) > 1 else ""
                    raise AssetgenError(f"{prefix}{error}") from error
                self._grown[layer.name] = np.empty((0, 3))
                barren.append(f"No {layer.name}. {error}")
        if not scatters:
            raise AssetgenError(" ".join(["Nothing can grow.", *barren]))
        self.notes += barren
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
        return Habitat(self.rng.child(layer.name), site, layer, dict(self._grown), headroom)

    def grow(self, layer: Layer) -> list[Scatter]:
        rng, habitat = self.rng.child(layer.name), self.habitat(layer)
        plants = _plants_of(layer)
        if not layer.stored:
            return self._meadow(habitat, plants)
        weights = [each.weight for each in plants]
        if layer.is_local:
            roots, density = self._local_roots(rng, habitat)
            shares = np.cumsum(weights) / np.sum(weights)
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

    def _meadow(self, habitat: Habitat, plants: list[_Kind]) -> list[Scatter]:
        if len(plants) > 1:
            raise AssetgenError("stored = false takes one plant. Give each a layer of its own.")
        layer, maps = habitat.layer, meadow_maps(habitat)
        below: list[Scatter] = []
        if maps.stacked.any():
            with suppress(Barren):
                lower = under_the_top(layer, maps, habitat.headroom)
                below = self.grow(lower.replace(name=f"{layer.name}_below"))
        try:
            return [meadow(layer, maps, self._model(habitat, plants[0])), *below]
        except Barren:
            if below:
                return below
            raise

    def _local_roots(self, rng: Random, habitat: Habitat) -> tuple[Roots, float]:
        layer, density = habitat.layer, habitat.layer.density or 0
        if layer.footprint and not layer.rows:
            # Any more would only be weeded out again.
            density = min(density, 1 / layer.footprint**2)
        room = density * habitat.site.area * (layer.patch_cover if layer.patches else 1)
        if layer.most and room > layer.most:
            density /= 2 ** np.ceil(np.log2(room / layer.most))
            self.notes.append(
                f"{layer.name} is thinned to {density:.2g} a square metre, to stay within "
                f"{layer.most:,}. --set {layer.name}.most=N changes that."
            )
        roots = local_roots(rng, habitat.soil, density, layer.rows, layer.row_angle)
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
            if habitat.layer.variants > 1:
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
        return Scatter.of(model, instances, kind.name)


def _plants_of(layer: Layer) -> list[_Kind]:
    if isinstance(layer.plants, Asset):
        return [_Kind(layer.name, layer.plants)]
    mix = mix_of(layer.plants)
    if len(mix) * layer.variants > MOST_KINDS:
        raise AssetgenError(f"A layer may have up to {MOST_KINDS} plants and variants in all.")
    return [
        _Kind(
            layer.name
            + (f"_{each.name}" if len(mix) > 1 else "")
            + (f"_{chr(ord('a') + variant)}" if layer.variants > 1 else ""),
            each,
            each.weight,
            variant,
        )
        for each in mix
        for variant in range(layer.variants)
    ]
