"""How `apply` puts an effect on a material, and what it adds to a model for snow."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, partial
from pathlib import Path
from typing import Annotated, Any

import numpy as np

from assetgen.asset import Material, Mesh, Part, Random, Texture
from assetgen.authoring.discovery import load_recipe
from assetgen.authoring.project import RECIPES
from assetgen.authoring.settings import Settings, configured
from assetgen.bakes.shelter import Roofs
from assetgen.core.parameters import ImageFile, Parameter, param
from assetgen.effects import Effect, Ground, Impostor, Moss, Sand, Snow
from assetgen.effects.meadow.effect import Meadow
from assetgen.effects.pbr.effect import Pbr
from assetgen.effects.snow.effect import is_cap
from assetgen.formats.images import load_image
from assetgen.meshes.caps import cap
from assetgen.meshes.edit import merge

# The covers' default lengths suit a model this large or larger, in metres.
_USUAL_SPAN = 5.0
# The Y of the normal where a cap ends, well inside the layer's own edge.
_STEEPEST = 0.55


def slot_settings(kind: type[Effect]) -> dict[str, Parameter]:
    """By slot, the settings that name its image."""
    image = Annotated[ImageFile, param("Your own tileable image")]
    return {slot: Parameter(f"{kind.group}.{slot}", image, "") for slot in kind.slots}


@dataclass(frozen=True, eq=False)
class Wearing:
    effect: Effect
    maps: Mapping[str, Texture]
    normal_map: Texture | None
    span: float
    """The model's longest side."""
    roofs: Roofs | None = None
    """For what falls, on a model that shelters some of itself."""

    @classmethod
    def of(cls, kind: type[Effect], settings: Settings, meshes: Iterable[Mesh]) -> "Wearing":
        """Slots are filled by the settings, or else as the recipe of the effect's name does."""
        meshes = [*meshes]
        span = float(np.ptp(np.concatenate([mesh.positions for mesh in meshes]), axis=0).max())
        if kind is Ground:
            material = _ground(settings, meshes)
            return cls(material.surface, material.maps, None, span)
        sample = _sample(kind) if kind.slots else None
        offered = sample.maps if sample else {}
        maps = {slot: each for slot, each in offered.items() if slot in kind.slots}
        for slot, setting in slot_settings(kind).items():
            if path := settings.get(setting.name):
                use: Any = "colour" if kind.slots[slot].colour else "mask"
                maps[slot] = load_image(Path(path), use, tiles=True, name=f"{kind.group}_{slot}")
        effect = configured(_fitted(kind(), span), settings)
        return cls(effect, maps, sample.normal_map if sample else None, span)

    def under(self, levels: Sequence[Sequence[Part]]) -> "Wearing":
        """With the roofs of the model whose LODs these are, if the effect falls from above."""
        if not (isinstance(self.effect, Snow | Sand) and _upness(self.effect) > 0.5):
            return self
        built = [[part for part in level if not is_cap(part.material.surface)] for level in levels]
        return replace(self, roofs=Roofs.over(built)) if built[0] else self

    def sheltered(self, material: Material) -> Material:
        """With the roofs as its lowest layer. Its meshes then need `sited`."""
        if not self.roofs or Roofs.of(material) or is_cap(material.surface):
            return material
        maps = {**material.maps, "roofs": self.roofs.map}
        return material.replace(layers=(self.roofs.effect, *material.layers), maps=maps)

    def on(self, material: Material, sways: bool) -> Material:
        """An effect that is lit as solids are becomes the top layer, and any other the surface."""
        effect, maps = self.effect, {**material.maps, **self.maps}
        if any(each.group == effect.group for each in material.effects):
            # The settings reach it as they reach any effect that a model has.
            return material.replace(maps=maps)
        # A meadow passes on its colour where such a cover would put the model's scale.
        is_meadow = isinstance(material.surface, Meadow)
        if sways and isinstance(effect, Moss | Snow | Sand) and not is_meadow:
            effect = effect.replace(space="object")
        if material.shader.cut_out and isinstance(effect, Snow):
            # Each card stands for many leaves at all angles, so it is never wholly white or bare.
            effect = effect.replace(patchiness=2.5, size=min(max(self.span / 25, 0.01), 100))
        if effect.traits.lighting == "solid":
            return material.replace(layers=(*material.layers, effect), maps=maps)
        if isinstance(material.surface, Impostor | Meadow):
            # These make their own shapes, which another surface would lose.
            return material
        # The old surface's metal and glow go with it.
        layers = [each for each in material.layers if not isinstance(each, Pbr)]
        slots = {slot for each in (effect, *layers) for slot in each.slots}
        maps = {slot: each for slot, each in maps.items() if slot in slots}
        normal_map = self.normal_map or material.normal_map
        return material.replace(surface=effect, layers=layers, normal_map=normal_map, maps=maps)

    def cap_on(self, parts: Iterable[Part]) -> Part | None:
        """The snow that heaps up on the parts, which are as they were before it fell."""
        snow = self.effect
        if not isinstance(snow, Snow) or not snow.thickness or _upness(snow) <= 0.8:
            return None
        firm = [
            part.mesh.replace(positions=part.mesh.positions + part.at, attributes={})
            for part in parts
            if not (sways(part) or part.material.shader.cut_out or part.material.shader.blend)
            and part.material.shader.lighting != "water"
            and not any(isinstance(each, Snow) for each in part.material.effects)
        ]
        thin = partial(self.roofs.thinned, thickness=snow.thickness) if self.roofs else None
        mesh = cap(merge(*firm), snow.thickness, _STEEPEST, thin) if firm else None
        return Part(mesh, self.cap_material) if mesh else None

    @cached_property
    def cap_material(self) -> Material:
        return Material(self.effect.replace(cap=True), name="snow")


def sways(part: Part) -> bool:
    return bool(part.material.wind and part.mesh.attributes["weight"].any())


def sited(part: Part, material: Material) -> Part:
    """The part in its new material, and with its place under the roofs if they are new to it."""
    roofs = None if Roofs.of(part.material) else Roofs.of(material)
    mesh = part.mesh.with_attributes(site=roofs.sites(part)) if roofs else part.mesh
    return part.replace(mesh=mesh, material=material)


def has_room_for_sites(part: Part) -> bool:
    """Blades, and meshes with a user's own attribute, use the same channels.

    An impostor passes on numbers of its own where the shelter would put a place.
    """
    if isinstance(part.material.surface, Impostor):
        return False
    return not {"across", "custom"} & part.mesh.attributes.keys()


def _upness(cover: Snow | Sand) -> float:
    return cover.direction[1] / max(float(np.linalg.norm(cover.direction)), 1e-6)


def _fitted(effect: Effect, span: float) -> Effect:
    """A cover whose lengths suit a small model, as those of many packs are."""
    if not isinstance(effect, Moss | Snow | Sand):
        return effect
    share = min(max(span / _USUAL_SPAN, 0.02), 1) ** 0.8
    lengths = ["size"] + ["thickness"] * isinstance(effect, Snow)
    return effect.replace(
        **{name: max(round(getattr(effect, name) * share, 4), 0.01) for name in lengths}
    )


def _ground(settings: Settings, meshes: Iterable[Mesh]) -> Material:
    """Stock layers or the user's images, with a splat map laid over the whole model from above."""
    from assetgen.nature.land.layers import ground_material

    plan = np.concatenate([mesh.positions[:, ::2] for mesh in meshes])
    box = *plan.min(axis=0).tolist(), *np.maximum(np.ptp(plan, axis=0), 1e-3).tolist()
    images: dict[str, Any] = {
        slot: load_image(Path(path), tiles=slot != "splat")
        for slot, setting in slot_settings(Ground).items()
        if (path := settings.get(setting.name))
    }
    if splat := images.get("splat"):
        # Clear pixels are unpainted, where the effect would read them as dry.
        shown = 1 if splat.alpha is None else splat.alpha[..., None] / splat.peak
        images["splat"] = splat.replace(pixels=splat.pixels[..., :3] / splat.peak * shown)
    return ground_material(Random(), configured(Ground(splat_box=box), settings), **images)


def _sample(kind: type[Effect]) -> Material | None:
    if not RECIPES.find(kind.group):
        return None
    materials = load_recipe(kind.group)(Random()).materials
    return next((m for m in materials if kind.group in (e.group for e in m.effects)), None)
