"""An image and how it is meant to be sampled."""

from dataclasses import dataclass
from typing import Any, Literal, Self, TypeAlias, get_args

import msgspec
import numpy as np

from assetgen.core.arrays import Array, bands
from assetgen.core.copying import Replaceable
from assetgen.core.errors import AssetgenError, unknown
from assetgen.core.limits import require_name, require_side

Use: TypeAlias = Literal[
    "colour", "mask", "height", "normal", "wind", "water_normal", "foam", "caustics", "coverage"
]
NORMAL_USES = ("normal", "water_normal")


class HeightCopy(msgspec.Struct, frozen=True):
    """Asks for a height map to be saved again beside its PNG, for an engine's own terrain."""

    format: Literal["r16", "exr"]
    metres: tuple[float, float]
    """The Y of the map's 0 and of its 1."""


@dataclass(eq=False, init=False)
class Texture(Replaceable):
    pixels: Array
    """(height, width, channels) of uint8 or uint16, top row first."""
    use: Use
    """Decides the colour space, and how a texture recipe's preview shows it in use."""
    tiles: bool
    """Repeats if true, clamps if not."""
    green: Literal["up", "down"]
    """Which way a normal map's green points in the image: up for OpenGL, down for Unreal."""
    name: str
    """The file's stem. An asset's first unnamed texture takes the recipe's name."""
    imported: bool
    """Made from a user's image, so that `check` reports its flaws without failing."""
    copy: HeightCopy | None

    def __init__(
        self,
        pixels: Array,
        use: Use = "colour",
        *,
        tiles: bool = False,
        name: str = "",
        bits: Literal[8, 16] = 8,
        green: Literal["up", "down"] = "up",
        imported: bool = False,
        copy: HeightCopy | None = None,
    ) -> None:
        """Floats in 0..1 and booleans are stored with `bits` bits; integers are kept."""
        pixels = np.asarray(pixels)
        pixels = pixels[..., None] if pixels.ndim == 2 else pixels
        if pixels.ndim != 3 or not 1 <= pixels.shape[2] <= 4:
            raise AssetgenError(
                f"A texture needs shape (height, width) or (height, width, 1 to 4), "
                f"not {pixels.shape}."
            )
        for side in pixels.shape[:2]:
            require_side(side)
        if use not in get_args(Use):
            raise unknown("texture use", use, get_args(Use))
        if name:
            require_name("texture", name)
        self.pixels = _quantised(pixels, bits)
        self.use, self.tiles, self.name, self.green = use, tiles, name, green
        self.imported, self.copy = imported, copy
        if green not in ("up", "down"):
            raise unknown("direction of green", green, ("up", "down"))
        if self.is_normal_map and pixels.shape[2] < 3:
            raise AssetgenError("A normal map needs red, green and blue channels.")

    def _from_fields(self, fields: dict[str, Any]) -> Self:
        # New pixels given as floats keep this texture's depth.
        return type(self)(**fields, bits=16 if self.pixels.itemsize == 2 else 8)

    @property
    def is_normal_map(self) -> bool:
        return self.use in NORMAL_USES

    @property
    def colour_space(self) -> Literal["srgb", "linear"]:
        return "srgb" if self.use == "colour" else "linear"

    @property
    def peak(self) -> int:
        """The stored value that stands for 1."""
        return 256**self.pixels.itemsize - 1

    @property
    def alpha(self) -> Array | None:
        return self.pixels[..., -1] if self.pixels.shape[2] in (2, 4) else None


def _quantised(pixels: Array, bits: int) -> Array:
    if pixels.dtype in (np.uint8, np.uint16):
        return pixels
    if pixels.dtype.kind not in "fb":
        raise AssetgenError(f"A texture needs floats in 0..1, uint8 or uint16, not {pixels.dtype}.")
    if bits not in (8, 16):
        raise AssetgenError(f"A texture has 8 or 16 bits, not {bits}.")
    stored = np.empty(pixels.shape, f"uint{bits}")
    for rows in bands(*pixels.shape[:2]):
        band = pixels[rows]
        if not np.isfinite(band).all():
            raise AssetgenError("A texture holds NaN or infinite values.")
        stored[rows] = np.clip(band, 0, 1).astype(np.float32, copy=False) * (2**bits - 1) + 0.5
    return stored
