"""One layer of planting: which plants, how many, and where."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import fields
from typing import Annotated, Any, Literal, TypeAlias

import msgspec
import numpy as np

from assetgen.asset import Asset
from assetgen.authoring.mixes import Ingredient, mix_of
from assetgen.authoring.style import Season
from assetgen.core.errors import AssetgenError
from assetgen.core.limits import MAX_INSTANCES, require_name
from assetgen.core.parameters import Colour, Controls, Parameter, param, parameters_of
from assetgen.nature.planting.variety import Variety

Names: TypeAlias = Annotated[tuple[str, ...], msgspec.Meta(min_length=1, max_length=1000)]
Metres: TypeAlias = Annotated[float, msgspec.Meta(ge=0, le=1e5)]
Seasons: TypeAlias = Annotated[tuple[Season, ...], msgspec.Meta(min_length=1, max_length=4)]
Degrees: TypeAlias = Annotated[float, msgspec.Meta(ge=0, le=180)]

_NEEDS = {"distance": "near", "row_angle": "rows", "patch_cover": "patches"}
_NEEDS |= {"clearance": "clear_of", "colour_tolerance": "colour", "most": "density"}
_NEEDS |= {"least": "density", "patches_across": "patches"}
_ONLY_STORED = ("count", "local", "variants", "rows", "footprint", "floats", "align")
USUAL_SLOPE = 0, 50
_ONLY_PYTHON = ("where", "masks", "places")


class Layer(Controls, frozen=True):
    """A rule for planting, with the keys of a rules file's `[[layer]]`.

    In Python, `plants` may also be an `ingredient`, a model, or a list of those. `where(x, y, z)`
    is a further density from 0 to 1, and `masks` are textures that are read as `mask` is. `places`
    takes the place of a density and of every rule: a plant stands at each (X, Z), which may go on
    with its scale and its turn in degrees. Only `dress` opens a `mask` that is a file.
    """

    group = "layer"

    name: Annotated[str, param("Names its scatters, and lets later layers refer to it")] = ""
    plants: str | Ingredient | Asset | Sequence[str | Ingredient | Asset] = ""
    variants: Annotated[int, param("Different models of each plant", 1, 16)] = 1
    density: Annotated[float | None, param("Seen from above", 1e-6, 100_000, "per m2")] = None
    count: Annotated[int | None, param("Exactly this many, instead", 1, MAX_INSTANCES)] = None
    most: Annotated[
        int | None, param("Halves `density` until the ground holds no more", 1, MAX_INSTANCES)
    ] = None
    least: Annotated[
        int | None, param("Doubles `density`, up to three times, to make room for so many", 1, 1000)
    ] = None
    seasons: Annotated[Seasons | None, param("The only seasons in which it grows")] = None
    local: Annotated[
        bool, param("If false, `density` is of the sloping surface and gives an exact count")
    ] = True
    stored: Annotated[bool, param("If false, the shader places blades round the camera")] = True
    on: Annotated[Names | None, param("Surfaces to plant, in place of the ground")] = None
    avoid: Annotated[Names | None, param("Surfaces that are not ground")] = None
    slope: Annotated[tuple[Degrees, Degrees], param("Least and greatest, in degrees")] = USUAL_SLOPE
    min_height: Annotated[float | None, param("Nothing grows lower", -1e5, 1e5, "m")] = None
    max_height: Annotated[float | None, param("Nothing grows higher", -1e5, 1e5, "m")] = None
    mask: Annotated[str, param("Density from above: an image, a map of the level, or `none`")] = ""
    painted: Annotated[
        Literal["red", "green", "blue"] | None, param("Density from this vertex colour")
    ] = None
    unpainted: Annotated[
        Literal["red", "green", "blue"] | None, param("Bare where this vertex colour is bright")
    ] = None
    colour: Annotated[Colour | None, param("Only where the surface has this colour")] = None
    colour_tolerance: Annotated[float, param("How far it may differ, in sRGB", 0.01, 2)] = 0.2
    near: Annotated[Names | None, param("`water`, earlier layers, maps or surfaces to grow by")] = (
        None
    )
    distance: Annotated[tuple[Metres, Metres], param("Least and greatest metres from `near`")] = (
        0,
        3,
    )
    clear_of: Annotated[Names | None, param("Likewise, to keep away from")] = None
    clearance: Annotated[float, param("How far from `clear_of`", 0, 1e4, "m")] = 1
    margin: Annotated[float, param("From obstacles, cliffs and the ground's edge", 0, 1e4, "m")] = 0
    wall_margin: Annotated[
        float, param("From obstacles over 2 m tall, which a crown would enter", 0, 1e4, "m")
    ] = 0
    footprint: Annotated[float, param("Radius that no other footprint enters", 0, 1e3, "m")] = 0
    patches: Annotated[float | None, param("Grows in patches this wide", 0.1, 1e4, "m")] = None
    patch_cover: Annotated[float, param("Share of the ground in patches", 0.01, 1)] = 0.4
    patches_across: Annotated[
        int | None, param("Halves `patches` until so many fit across the ground", 1, 100)
    ] = None
    within: Annotated[str, param("Grows in that layer's patches")] = ""
    outside: Annotated[str, param("Grows between that layer's patches")] = ""
    strays: Annotated[float, param("Share of the density that ignores all patches", 0, 1)] = 0
    rows: Annotated[float | None, param("Grows in rows this far apart", 0.01, 1e3, "m")] = None
    row_angle: Annotated[float, param("Turns them from along X", -360, 360, "degrees")] = 0
    depth: Annotated[
        float | None, param("Deepest water: unset, none, or any if it floats", 0, 1e4, "m")
    ] = None
    floats: Annotated[bool, param("Lies on the water")] = False
    sink: Annotated[float, param("Further into the ground, times a copy's scale", 0, 100, "m")] = 0
    scale: Annotated[float, param("Typical size, over the plant's own", 1e-6, 1e6)] = 1
    scale_variation: Annotated[float, param("How far sizes differ from that", 0, 0.999)] = 0.35
    tilt: Annotated[float, param("The furthest that a plant leans", 0, 90, "degrees")] = 5
    align: Annotated[float, param("0 grows straight up, 1 square to the ground", 0, 1)] = 0
    tint_variation: Annotated[float, param("How far plants differ in colour", 0, 1)] = 0.35
    clumping: Annotated[float, param("Size, lean and tint shared within a clump", 0, 1)] = 0.7
    clump_size: Annotated[float, param("Width of a clump", 1e-6, 1e6, "m")] = 0.7
    chunk: Annotated[int | None, param("Copies that are culled together", 1, 1_000_000)] = None
    where: Any = None
    masks: Any = ()
    places: Any = ()

    def __post_init__(self) -> None:
        for key, parameter in LAYER_KEYS.items():
            value = getattr(self, key)
            parse = _plants if key == "plants" else parameter.parse
            msgspec.structs.force_setattr(self, key, parse(value))
        msgspec.structs.force_setattr(self, "places", _places(self.places))
        if not self.name or not self.plants:
            raise AssetgenError('A layer needs a name and plants, as in plants = "fern".')
        require_name("layer", self.name)
        if self.places and (self.count or self.density or not self.stored):
            raise AssetgenError("A layer with places takes no density or count, and is stored.")
        if not self.places and (self.count is None) == (self.density is None):
            raise AssetgenError("A layer needs either a density or a count.")
        if self.strays and not (self.patches or self.within or self.outside):
            raise AssetgenError("strays would do nothing without patches, within or outside.")
        for key, needed in _NEEDS.items():
            if getattr(self, key) != LAYER_KEYS[key].default and getattr(self, needed) is None:
                raise AssetgenError(f"{key} would do nothing without {needed}.")
        for key in () if self.stored else _ONLY_STORED:
            if getattr(self, key) != LAYER_KEYS[key].default:
                raise AssetgenError(f"{key} is only for stored plants, not with stored = false.")
        if self.distance[0] >= self.distance[1]:
            raise AssetgenError(f"distance must rise, as in [0, 3], not {list(self.distance)}.")
        if not self.is_local and (self.rows or self.footprint or self.most or self.least):
            raise AssetgenError("rows, footprint, most and least need a local density, no count.")

    @property
    def is_local(self) -> bool:
        """Whether each plant depends only on what is near it, which an exact count rules out."""
        return self.local and self.count is None

    @property
    def mix(self) -> list[Ingredient | Asset]:
        """Each of its plants."""
        if isinstance(self.plants, str):
            return [*mix_of(self.plants)]
        listed = self.plants if isinstance(self.plants, Sequence) else [self.plants]
        mix = [
            one for each in listed for one in (mix_of(each) if isinstance(each, str) else [each])
        ]
        return [each for each in mix if isinstance(each, Asset) or each.weight]

    @property
    def variety(self) -> Variety:
        return Variety(**{each.name: getattr(self, each.name) for each in fields(Variety)})


def _plants(given: object) -> str | Ingredient | Asset | Sequence[str | Ingredient | Asset]:
    if isinstance(given, str | Ingredient | Asset):
        return given
    if isinstance(given, list | tuple):
        if all(isinstance(each, str) for each in given):
            return ", ".join(given)
        if all(isinstance(each, str | Ingredient | Asset) for each in given):
            return tuple(given)
    raise AssetgenError(f'plants cannot be {given!r}. Name recipes, as in ["fern:3", "flower"].')


def _places(given: Any) -> tuple[tuple[float, ...], ...]:
    """Each as X, Z, scale and turn."""
    with suppress(TypeError, ValueError):
        places = tuple((*map(float, each), *(1.0, 0.0)[len(each) - 2 :]) for each in given)
        sound = (len(each) == 4 and each[2] > 0 and np.isfinite(each).all() for each in places)
        if all(sound) and all(len(each) >= 2 for each in given):
            return places
    raise AssetgenError("Each of places is X and Z, and may go on with a scale above 0 and a turn.")


def require_distinct(layers: Sequence[Layer]) -> None:
    names = [layer.name.casefold() for layer in layers]
    for layer, name in zip(layers, names, strict=True):
        if names.count(name) > 1:
            raise AssetgenError(f"Two layers are called {layer.name}. Rename one.")


LAYER_KEYS = {
    key: Parameter(key, each.annotation, each.default)
    for key, each in parameters_of(Layer).items()
    if key not in _ONLY_PYTHON
}
"""What a rules file can set."""
LAYER_KEYS["plants"] = Parameter(
    "plants", Annotated[str, param("Recipes and weights, as in `fern:3, flower`")], ""
)
