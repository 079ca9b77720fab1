"""An asset: meshes with their materials, loose textures, and the wind they were tuned in."""

from collections.abc import Callable, Iterable, Sequence
from copy import copy
from dataclasses import dataclass, field, replace
from typing import Any, Self

import numpy as np

from assetgen.asset.attributes import completed, kept
from assetgen.asset.instances import Instances
from assetgen.asset.light import Light
from assetgen.asset.material import Material
from assetgen.asset.mesh import Mesh, sways
from assetgen.asset.shot import Shot
from assetgen.asset.texture import Texture
from assetgen.core.copying import Replaceable
from assetgen.core.errors import AssetgenError, require_type
from assetgen.core.limits import require_instances, require_vertices
from assetgen.core.parameters import Controls
from assetgen.effects import Effect, Foliage, Push, SceneWind, Weather
from assetgen.effects.attributes import ATTRIBUTES

_CONTENTS = "a Scatter, a Part or a Texture"
_ORIGIN = (0.0, 0.0, 0.0)


@dataclass(frozen=True, eq=False)
class Part(Replaceable):
    mesh: Mesh
    material: Material = field(default_factory=Material)
    name: str = ""
    """Named parts, such as the pieces of a kit, become nodes of their own."""
    at: tuple[float, float, float] = _ORIGIN
    """Where a named part's node stands. Its mesh keeps its own origin."""
    _painting: "Painting | None" = field(default=None, repr=False)

    def __post_init__(self) -> None:
        require_type("A part's mesh", self.mesh, Mesh, "a Mesh")
        require_type("A part's material", self.material, Material, "a Material")
        require_type("A part's name", self.name, str, "text")
        if self.at is not _ORIGIN:
            if np.shape(self.at) != (3,) or not np.isfinite(self.at).all():
                raise AssetgenError(f"A part's `at` must be three numbers, not {self.at!r}.")
            object.__setattr__(self, "at", tuple(map(float, self.at)))
        if self.material.wind and not sways(self.mesh):
            raise AssetgenError(
                "The material has wind but the mesh has no weights. "
                "Give it some with geometry.sway_by_height(mesh)."
            )
        object.__setattr__(self, "mesh", _with_defaults(self.mesh, self.material))


@dataclass(frozen=True, eq=False)
class Painting:
    """How a part's textures were painted from other parts, as an impostor's are."""

    subjects: tuple[Part, ...]
    paint: Callable[[Sequence[Part]], Part]
    shown: tuple[Part, ...]
    """The subjects as they were when last painted."""


def _as_seen(surface: Effect) -> Effect:
    """Planting gives all foliage the ground's colour, which a tree's never shows."""
    unseen = isinstance(surface, Foliage) and not surface.root_blend
    return surface.replace(root_colour="#000000") if unseen else surface


def _wearing(part: Part, changed: Callable[[Part], Material]) -> Part:
    """The part in its new material, painted again if what it shows looks different."""
    material, painting = changed(part), part._painting
    if painting is None:
        return part.replace(material=material)
    subjects = tuple(each.replace(material=changed(each)) for each in painting.subjects)
    pairs, shown = list(zip(painting.subjects, subjects, strict=True)), painting.shown
    # A change that also reached the part's own surface, such as a tint on all, counts only there.
    if material.surface == part.material.surface and any(
        type(old.material.surface) is type(new.material.surface)
        and _as_seen(old.material.surface) != _as_seen(new.material.surface)
        for old, new in pairs
    ):
        shown = subjects
        fresh = painting.paint(shown).material
        material = material.replace(surface=fresh.surface)
    elif any(old.material.texture is not new.material.texture for old, new in pairs):
        shown = tuple(
            old.replace(material=old.material.replace(texture=new.material.texture))
            for old, new in zip(shown, subjects, strict=True)
        )
        fresh = painting.paint(shown).material
    if shown is not painting.shown:
        material = material.replace(texture=fresh.texture, maps={**material.maps, **fresh.maps})
    return replace(part, material=material, _painting=Painting(subjects, painting.paint, shown))


@dataclass(frozen=True, eq=False)
class Scatter(Replaceable):
    """A prototype and where its copies stand."""

    levels: tuple[tuple[Part, ...], ...]
    """The prototype's parts at LOD 0, 1 and so on."""
    instances: Instances
    name: str = ""
    collider: Mesh | None = None
    """The prototype's, which each copy has."""

    @classmethod
    def of(cls, model: "Asset", instances: Instances, name: str = "") -> Self:
        """Copies of a model, with its LODs and its collider."""
        return cls((model.parts, *model.lods), instances, name, model.collider)

    def __post_init__(self) -> None:
        require_type("A scatter's collider", self.collider, Mesh | None, "a Mesh")
        require_type(
            "A scatter's levels", self.levels, Iterable, "a list with the parts of each LOD"
        )
        require_type("A scatter's instances", self.instances, Instances, "Instances")
        require_type("A scatter's name", self.name, str, "text")
        levels = _levels(self.levels)
        if not levels or not all(levels):
            raise AssetgenError("A Scatter needs a Part at every level.")
        object.__setattr__(self, "levels", tuple(tuple(map(_at_origin, each)) for each in levels))

    @property
    def all_parts(self) -> list[Part]:
        return [part for level in self.levels for part in level]


@dataclass(eq=False, init=False)
class Asset(Replaceable):
    """`Asset(part)` is a model; `Asset(texture)` is a texture recipe's result."""

    parts: tuple[Part, ...]
    loose_textures: tuple[Texture, ...]
    """Written beside the model without being used by it."""
    wind: SceneWind
    push: Push
    weather: Weather
    lods: tuple[tuple[Part, ...], ...]
    """Ever simpler stand-ins for `parts`, from LOD 1 on."""
    collider: Mesh | None
    scatters: tuple[Scatter, ...]
    shot: Shot | None
    light: Light | None

    def __init__(
        self,
        *contents: Part | Scatter | Texture,
        wind: SceneWind | None = None,
        push: Push | None = None,
        lods: Iterable[Part | Iterable[Part]] = (),
        collider: Mesh | None = None,
        shot: Shot | None = None,
        weather: Weather | None = None,
        light: Light | None = None,
    ) -> None:
        if not contents:
            raise AssetgenError("An Asset needs at least one Part or Texture.")
        for item in contents:
            require_type("Each thing in an Asset", item, Part | Scatter | Texture, _CONTENTS)
        require_type("An asset's wind", wind, SceneWind | None, "SceneWind()")
        require_type("An asset's push", push, Push | None, "Push()")
        require_type("An asset's weather", weather, Weather | None, "Weather()")
        require_type("An asset's collider", collider, Mesh | None, "a Mesh")
        require_type("An asset's shot", shot, Shot | None, "a Shot")
        require_type("An asset's light", light, Light | None, 'Light() or Light.preset("dusk")')
        self.light = light
        self.parts = tuple(item for item in contents if isinstance(item, Part))
        self.loose_textures = tuple(item for item in contents if isinstance(item, Texture))
        self.wind, self.collider = wind or SceneWind(), collider
        self.push, self.weather, self.shot = push or Push(), weather or Weather(), shot
        self.scatters = tuple(item for item in contents if isinstance(item, Scatter))
        self.lods = _levels(lods)
        if (
            not all(self.lods)
            or (self.lods and not self.parts)
            or (collider and not self.all_parts)
        ):
            raise AssetgenError("An Asset with LODs or a collider needs a Part at every level.")
        require_vertices(sum(len(part.mesh.positions) for part in self.all_parts))
        require_instances(sum(len(scatter.instances) for scatter in self.scatters))

    def _from_fields(self, fields: dict[str, Any]) -> Self:
        contents = []
        for name, kind in (("parts", Part), ("scatters", Scatter), ("loose_textures", Texture)):
            require_type(f"An asset's {name}", fields[name], Iterable, "a list")
            for item in fields.pop(name):
                require_type(f"Each of an asset's {name}", item, kind, f"a {kind.__name__}")
                contents.append(item)
        return type(self)(*contents, **fields)

    @property
    def all_parts(self) -> list[Part]:
        """Those of every LOD, and of every scatter's prototype."""
        own = [part for level in (self.parts, *self.lods) for part in level]
        return own + [part for scatter in self.scatters for part in scatter.all_parts]

    @property
    def level_count(self) -> int:
        """The most LODs that it or any of its scatters has, LOD 0 included."""
        return max([1 + len(self.lods), *(len(scatter.levels) for scatter in self.scatters)])

    @property
    def materials(self) -> list[Material]:
        return list(dict.fromkeys(part.material for part in self.all_parts))

    @property
    def textures(self) -> list[Texture]:
        """Every texture once, the main one first."""
        worn = (texture for material in self.materials for texture in material.textures)
        return list(dict.fromkeys([*worn, *self.loose_textures]))

    def with_materials(self, change: Callable[[Material], Material]) -> "Asset":
        """A copy in which each material, in every LOD, is replaced.

        An impostor is painted again if what it shows gets a new look, unless it was loaded.
        """
        changed = {material: change(material) for material in self.materials}
        return with_materials_by_owner(self, lambda _, material: changed.get(material, material))

    @property
    def lit_by(self) -> Light:
        """Its own light, or else noon, with the sun where its shot has it."""
        if self.light or not self.shot:
            return self.light or Light()
        azimuth, elevation = self.shot.sun
        return Light(sun_azimuth=(azimuth + 180) % 360 - 180, sun_elevation=elevation)

    @property
    def wind_map(self) -> Texture | None:
        """The asset's own gust map, which takes the place of the default one."""
        return next((texture for texture in self.loose_textures if texture.use == "wind"), None)

    @property
    def moves(self) -> bool:
        """Whether its preview has a loop. A map for water is shown on water."""
        if self.feels_wind or any(each.shader.is_animated for each in self.materials):
            return True
        return not self.all_parts and self.textures[0].use in ("water_normal", "foam", "caustics")

    @property
    def feels_wind(self) -> bool:
        return self.wind_map is not None or any(material.wind for material in self.materials)

    @property
    def effects(self) -> list[Controls]:
        effects: list[Controls] = [e for material in self.materials for e in material.effects]
        effects += [self.wind] * self.feels_wind + [self.push] * self.gives_way
        return effects + [self.weather] * self.feels_weather

    @property
    def feels_weather(self) -> bool:
        """Whether a shader of its materials reads one of the scene's `Weather` controls."""
        read = (each for material in self.materials for each in material.shader.uniforms)
        return any(each.group == Weather.group for each in read)

    @property
    def gives_way(self) -> bool:
        """Whether it has plants that can be pushed, as all that bend in the wind can."""
        return any(material.wind for material in self.materials)


def with_materials_by_owner(asset: Asset, change: Callable[[str, Material], Material]) -> Asset:
    """As `with_materials`, but `change` also gets the name of the scatter, or else of the part."""

    def worn(level: tuple[Part, ...], scatter: Scatter | None = None) -> tuple[Part, ...]:
        def changed(part: Part) -> Material:
            return change((scatter or part).name, part.material)

        return tuple(_wearing(part, changed) for part in level)

    copied = copy(asset)
    copied.parts, copied.lods = worn(asset.parts), tuple(map(worn, asset.lods))
    copied.scatters = tuple(
        scatter.replace(levels=tuple(worn(level, scatter) for level in scatter.levels))
        for scatter in asset.scatters
    )
    return copied


def _levels(given: Iterable[Part | Iterable[Part]]) -> tuple[tuple[Part, ...], ...]:
    levels = tuple(tuple(level) if isinstance(level, Iterable) else (level,) for level in given)
    for level in levels:
        for part in level:
            require_type("Each thing in a LOD", part, Part, "a Part")
    return levels


def _with_defaults(mesh: Mesh, material: Material) -> Mesh:
    """The mesh with the attributes that the effects read, so that none reads another's channel."""
    read = {name for effect in material.effects for name in effect.traits.attributes}
    names = kept([*mesh.attributes, *(name for name in read if not ATTRIBUTES[name].optional)])
    if len(names) == len(mesh.attributes):
        return mesh
    return mesh.replace(attributes=completed(mesh.attributes, names, len(mesh.positions)))


def _at_origin(part: Part) -> Part:
    """The part with `at` moved into its mesh, as a copy's transform is the only one it gets."""
    if not any(part.at):
        return part
    return part.replace(
        mesh=part.mesh.replace(positions=part.mesh.positions + part.at), at=(0, 0, 0)
    )
