"""One layer of planting: which plants, how many, and where."""

from collections.abc import Sequence
from dataclasses import fields
from typing import Annotated, Any, Literal, TypeAlias

import msgspec

from assetgen.asset import Asset
from assetgen.core.errors import AssetgenError
from assetgen.core.limits import MAX_INSTANCES, require_name
from assetgen.core.parameters import Colour, Controls, Parameter, param, parameters_of
from assetgen.nature.planting.variety import Variety

Names: TypeAlias = Annotated[tuple[str, ...], msgspec.Meta(min_length=1, max_length=1000)]
Span: TypeAlias = tuple[float, float]
Degrees: TypeAlias = Annotated[float, msgspec.Meta(ge=0, le=180)]

_NEEDS = {"distance": "near", "row_angle": "rows", "patch_cover": "patches"}
_NEEDS |= {"clearance": "clear_of", "colour_tolerance": "colour", "most": "density"}
_ONLY_STORED = ("count", "local", "variants", "rows", "footprint", "floats", "align")


class Layer(Controls, frozen=True, kw_only=True):
    """A rule for planting, with the keys of a rules file's `[[layer]]`.

    In Python, `plants` may also be a model. `where(x, y, z)` is a further density from 0 to 1, and
    `masks` are textures that are read as `mask` is. Only `dress` opens a `mask` that is a file.
    """

    group = "layer"

    name: Annotated[str, param("Names its scatters, and lets later layers refer to it")] = ""
    plants: str | Asset = ""
    variants: Annotated[int, param("Different models of each plant", 1, 16)] = 1
    density: Annotated[float | None, param("Seen from above", 1e-6, 100_000, "per m2")] = None
    count: Annotated[int | None, param("Exactly this many, instead", 1, MAX_INSTANCES)] = None
    most: Annotated[
        int | None, param("Halves `density` until the ground holds no more", 1, MAX_INSTANCES)
    ] = None
    local: Annotated[
        bool, param("If false, `density` is of the sloping surface and gives an exact count")
    ] = True
    stored: Annotated[bool, param("If false, the shader places blades round the camera")] = True
    on: Annotated[Names | None, param("Surfaces to plant, in place of the ground")] = None
    avoid: Annotated[Names | None, param("Surfaces that are not ground")] = None
    slope: Annotated[tuple[Degrees, Degrees], param("Least and greatest, in degrees")] = (0, 50)
    min_height: Annotated[float | None, param("Nothing grows lower", -1e5, 1e5, "m")] = None
    max_height: Annotated[float | None, param("Nothing grows higher", -1e5, 1e5, "m")] = None
    mask: Annotated[str, param("Density from above: an image, or a map of the level")] = ""
    painted: Annotated[
        Literal["red", "green", "blue"] | None, param("Density from this vertex colour")
    ] = None
    colour: Annotated[Colour | None, param("Only where the surface has this colour")] = None
    colour_tolerance: Annotated[float, param("How far it may differ, in sRGB", 0.01, 2)] = 0.2
    near: Annotated[Names | None, param("`water`, earlier layers or surfaces to grow by")] = None
    distance: Annotated[Span, param("Least and greatest metres from `near`")] = (0, 3)
    clear_of: Annotated[Names | None, param("Likewise, to keep away from")] = None
    clearance: Annotated[float, param("How far from `clear_of`", 0, 1e4, "m")] = 1
    margin: Annotated[float, param("From obstacles, cliffs and the ground's edge", 0, 1e4, "m")] = 0
    footprint: Annotated[float, param("Radius that no other footprint enters", 0, 1e3, "m")] = 0
    patches: Annotated[float | None, param("Grows in patches this wide", 0.1, 1e4, "m")] = None
    patch_cover: Annotated[float, param("Share of the ground in patches", 0.01, 1)] = 0.4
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

    def __post_init__(self) -> None:
        for key, parameter in LAYER_KEYS.items():
            value = getattr(self, key)
            if not (key == "plants" and isinstance(value, Asset)):
                msgspec.structs.force_setattr(self, key, parameter.parse(value))
        if not self.name or not self.plants:
            raise AssetgenError('A layer needs a name and plants, as in plants = "fern".')
        require_name("layer", self.name)
        if (self.count is None) == (self.density is None):
            raise AssetgenError("A layer needs either a density or a count.")
        for key, needed in _NEEDS.items():
            if getattr(self, key) != LAYER_KEYS[key].default and getattr(self, needed) is None:
                raise AssetgenError(f"{key} would do nothing without {needed}.")
        for key in () if self.stored else _ONLY_STORED:
            if getattr(self, key) != LAYER_KEYS[key].default:
                raise AssetgenError(f"{key} is only for stored plants, not with stored = false.")
        if self.distance[0] >= self.distance[1]:
            raise AssetgenError(f"distance must rise, as in [0, 3], not {list(self.distance)}.")
        if not self.is_local and (self.rows or self.footprint or self.most):
            raise AssetgenError("rows, footprint and most need a local density, and no count.")

    @property
    def is_local(self) -> bool:
        """Whether each plant depends only on what is near it, which an exact count rules out."""
        return self.local and self.count is None

    @property
    def variety(self) -> Variety:
        return Variety(**{each.name: getattr(self, each.name) for each in fields(Variety)})


def require_distinct(layers: Sequence[Layer]) -> None:
    names = [layer.name.casefold() for layer in layers]
    for layer, name in zip(layers, names, strict=True):
        if names.count(name) > 1:
            raise AssetgenError(f"Two layers are called {layer.name}. Rename one.")


LAYER_KEYS = {
    key: Parameter(key, each.annotation, each.default)
    for key, each in parameters_of(Layer).items()
    if key not in ("where", "masks")
}
"""What a rules file can set."""
LAYER_KEYS["plants"] = Parameter(
    "plants", Annotated[str, param("Recipes and weights, as in `fern:3, flower`")], ""
)
