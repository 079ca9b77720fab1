"""What an effect declares: its controls, its traits, its texture slots and its GLSL."""

import sys
from functools import cache
from pathlib import Path
from types import ModuleType
from typing import Any, ClassVar, Literal, NamedTuple, TypeAlias

import msgspec

from assetgen.core.errors import AssetgenError
from assetgen.core.parameters import Controls

STOCK_FOLDER = Path(__file__).parent
EFFECT_FILE, MATHS_FILE, BAKE_FILE = "effect.py", "maths.glsl", "bake.py"

Lighting: TypeAlias = Literal["solid", "leaf", "unlit", "water"]
Switch: TypeAlias = bool | str


class Source(NamedTuple):
    """One file of GLSL."""

    name: str
    """Its path in a bundle's `shaders` folder."""
    text: str
    path: str = ""
    """Where it was read from, for error messages. Empty for generated code."""


class Slot(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """A texture that an effect reads, besides the material's own texture and normal map."""

    empty: tuple[float, float, float] = (1.0, 1.0, 1.0)
    """The linear RGB that it reads when a material gives it no texture."""
    colour: bool = False
    """True for sRGB colour, false for data."""


class Traits(msgspec.Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """How an effect is drawn. A switch may be the name of a control, with or without `not`."""

    lighting: Lighting = "solid"
    """A material takes this from its surface, and not from its layers."""
    blend: Switch = False
    """The surface's alpha blends it over what is behind."""
    cut_out: Switch = False
    """Pixels whose alpha is below the surface's `alpha_clip` are not drawn."""
    texture_cuts_out: bool = False
    """The same, but only where the material's texture has an alpha channel."""
    two_sided: Switch = False
    flips_back_normals: Switch = True
    """False where normals point up or outward on both sides."""
    casts_shadows: Switch = True
    reads_scene: bool = False
    """It is drawn after the opaque scene, and may call `look_behind`."""
    standard: bool = False
    """An engine's own glTF material draws it just as well."""
    before_wind: bool = False
    """Its vertex stage runs first, so the wind bends the shape that it makes."""
    places_blades: bool = False
    """Each copy in a field is a patch of thin blades, which its vertex stage moves anywhere."""
    stands_in: Switch = False
    """A scatter with this surface is for plain viewers, and our own renderers leave it out."""
    reach: float | str = 0.0
    """The furthest that it moves a vertex, in metres, or the control that holds that."""
    attributes: tuple[str, ...] = ()
    """The vertex attributes that it reads."""
    modes: tuple[str, ...] = ()
    """The preview's modes that show each component of the surface's `probe`."""


class Effect(Controls, frozen=True, kw_only=True):
    """The base of an effect's controls. Subclass it in `effects/NAME/effect.py`.

    The GLSL beside that file defines `NAME_vertex`, `NAME_surface` or both, and reads each control
    as `u_NAME_CONTROL`.
    """

    group: ClassVar[str] = ""
    """The name of its folder."""
    traits: ClassVar[Traits] = Traits()
    slots: ClassVar[dict[str, Slot]] = {}
    own_sources: ClassVar[tuple[Source, ...] | None] = None
    """A user's GLSL, as it was when loaded. None for a stock effect."""
    own_bake: ClassVar[ModuleType | None] = None

    def __init_subclass__(cls, **options: Any) -> None:
        file = Path(getattr(sys.modules.get(cls.__module__), "__file__", None) or "")
        if file.name == EFFECT_FILE:
            cls.group = file.parent.name

    def __post_init__(self) -> None:
        if not self.group:
            name = type(self).__name__
            raise AssetgenError(f"Declare {name} in effects/NAME/{EFFECT_FILE}, beside its GLSL.")
        super().__post_init__()

    @classmethod
    def sources(cls) -> tuple[Source, ...]:
        return stock_sources(cls.group) if cls.own_sources is None else cls.own_sources

    def trait(self, name: str) -> Any:
        """A trait's value, with the name of a control replaced by the control's value."""
        value = getattr(self.traits, name)
        if not isinstance(value, str) or name == "lighting":
            return value
        control = getattr(self, value.removeprefix("not "))
        return not control if value.startswith("not ") else control

    def reach(self) -> tuple[float, float, float]:
        """The furthest that it moves a vertex along X, Y and Z, in metres."""
        metres = abs(float(self.trait("reach")))
        return metres, metres, metres


def read_source(name: str, file: Path) -> Source:
    try:
        return Source(name, file.read_text("utf-8-sig"), str(file))
    except UnicodeDecodeError as error:
        raise AssetgenError(f"{file} is not UTF-8. Save it as that.") from error


def glsl_files(folder: Path) -> list[Path]:
    """The pure maths first, and then the stages in the order of their names."""
    files = (file for file in folder.iterdir() if file.suffix.lower() == ".glsl")
    visible = (file for file in files if not file.name.startswith("."))
    return sorted(visible, key=lambda file: (file.name != MATHS_FILE, file.name))


@cache
def stock_sources(folder: str) -> tuple[Source, ...]:
    return tuple(
        read_source(f"{folder}.glsl" if file.name == MATHS_FILE else f"stages/{file.name}", file)
        for file in glsl_files(STOCK_FOLDER / folder)
    )
