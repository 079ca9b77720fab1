"""Height maps and elevation files, read and written."""

import io
import math
import struct
import warnings
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Literal, TypeAlias

import numpy as np

from assetgen.asset import Texture
from assetgen.core.arrays import Array
from assetgen.core.copying import Replaceable
from assetgen.core.errors import AssetgenError
from assetgen.core.limits import require_side
from assetgen.formats.images import load_image
from assetgen.formats.pillow_limit import our_limit

HeightUnits: TypeAlias = Literal["auto", "shares", "metres", "terrain_rgb", "terrarium"]

_HIGHEST, _DEEPEST = 8850, -11_000
_METRES_A_DEGREE = 111_195
# TIFF's tags, and then GeoTIFF's keys.
_PIXEL_SCALE, _TIE_POINT, _TRANSFORM, _KEYS, _NO_DATA = 33550, 33922, 34264, 34735, 42113
_MODEL, _PROJECTION, _LINEAR_UNIT, _VERTICAL_UNIT = 1024, 3072, 3076, 4099
_GEOGRAPHIC, _WEB_MERCATOR = 2, 3857
_FEET = {9002: 0.3048, 9003: 1200 / 3937}
_EQUATOR = 360 * _METRES_A_DEGREE
_DAMAGE = (OSError, SyntaxError, ValueError, RuntimeError, EOFError, struct.error)
# A tag may hold any type and number of values.
_BAD_TAGS = (TypeError, LookupError, OverflowError)


@dataclass(frozen=True, eq=False)
class Elevation(Replaceable):
    """What a height file holds."""

    heights: Array
    """Rows from north to south, in metres or else in 0..1."""
    in_metres: bool = False
    extent: tuple[float, float] | None = None
    """Metres from the first column to the last and the first row to the last, if the file says."""
    terraced: bool = False
    """It had only 8 bits."""


def load_heights(path: Path | str, units: HeightUnits = "auto") -> Elevation:
    """A height map from an image, TIFF, EXR, R16, RAW or R32 file, with any holes filled.

    `auto` tells the units from the file, and raises where it could be read in two ways.
    """
    path = Path(path)
    if not path.is_file():
        raise AssetgenError(f"There is no height file {path}.")
    suffix, extent = path.suffix.lower(), None
    try:
        if suffix in (".tif", ".tiff"):
            with np.errstate(invalid="ignore", over="ignore"):
                values, extent = _tiff(path.read_bytes())
        elif suffix == ".exr":
            values = _exr(path.read_bytes())
        elif suffix in (".r16", ".raw", ".r32"):
            values = _raw(path)
        else:
            values = load_image(path).pixels[..., :3]
    except (*_DAMAGE, *_BAD_TAGS) as error:
        raise AssetgenError(
            f"Cannot read heights from {path}: {str(error).rstrip('.')}."
        ) from error
    if min(values.shape[:2]) < 2:
        raise AssetgenError("A height image needs 2 x 2 pixels or more.")
    units = _encoding(values) if units == "auto" else units
    if units in ("terrain_rgb", "terrarium"):
        if values.ndim < 3 or values.dtype != np.uint8:
            raise AssetgenError(f"{path} cannot be {units}, which is 8-bit red, green and blue.")
        code = values @ np.array([65536.0, 256, 1])
        heights = code / 10 - 10_000 if units == "terrain_rgb" else code / 256 - 32768
        return Elevation(heights.astype(np.float32), True, extent)
    if values.ndim == 3:
        values = np.rint(values @ np.array([0.2126, 0.7152, 0.0722], "f4")).astype(values.dtype)
    heights = _filled(values.astype(np.float32), path)
    if units == "auto":
        units = "metres" if extent else _units(values.dtype, heights, path)
    if units == "metres":
        return Elevation(heights, True, extent)
    heights /= np.iinfo(values.dtype).max if values.dtype.kind == "u" else 1
    return Elevation(heights.clip(0, 1), False, extent, values.dtype == np.uint8)


def encode_heights(texture: Texture) -> bytes:
    """The file that a height texture's `copy` asks for."""
    assert texture.copy
    shares = texture.pixels[..., 0] / texture.peak
    if texture.copy.format == "r16":
        return np.rint(shares * 65535).astype("<u2").tobytes()
    import OpenEXR

    low, high = texture.copy.metres
    metres = (low + shares * (high - low)).astype(np.float32)
    header = {"compression": OpenEXR.ZIP_COMPRESSION, "type": OpenEXR.scanlineimage}
    file = io.BytesIO()
    # Terrain3D asks for RGB, and not grey.
    OpenEXR.File(header, {"RGB": np.dstack([metres] * 3)}).write(file)
    return file.getvalue()


def _encoding(values: Array) -> HeightUnits:
    """Both encodings count in base 256, so red barely moves while blue runs round and round."""
    if values.ndim < 3 or values.dtype != np.uint8:
        return "auto"
    red, green, blue = np.moveaxis(values, -1, 0)
    coloured = bool(np.abs(green.astype(np.int16) - red).max() > 24)
    if coloured and red.max() <= 2:
        return "terrain_rgb"
    wraps = any(np.abs(np.diff(each.astype(np.int16))).max() > 200 for each in (green, blue))
    return "terrarium" if coloured and wraps and 84 <= red.min() <= red.max() <= 163 else "auto"


def _units(kind: np.dtype[Any], heights: Array, path: Path) -> HeightUnits:
    low, high = float(heights.min()), float(heights.max())
    if kind.kind != "u":
        # Filters overshoot a little.
        return "shares" if low > -0.05 and high < 1.05 else "metres"
    if kind.itemsize == 2 and low < high <= _HIGHEST:
        raise AssetgenError(
            f"{path} holds only {low:.0f} to {high:.0f} of 65,535. If those are metres, set "
            "units=metres and its real width. If it is meant to be so low, set units=shares."
        )
    return "shares"


def _filled(heights: Array, path: Path) -> Array:
    """Each hole takes the nearest height that is known."""
    holes = ~np.isfinite(heights) | (heights < _DEEPEST) | (heights > 1e9)
    if holes.all():
        raise AssetgenError(f"{path} has no data in any pixel.")
    if not holes.any():
        return heights
    from scipy.ndimage import distance_transform_edt

    return heights[tuple(distance_transform_edt(holes, None, False, True))]


def _raw(path: Path) -> Array:
    kind, size = np.dtype("<f4" if path.suffix.lower() == ".r32" else "<u2"), path.stat().st_size
    side = math.isqrt(size // kind.itemsize)
    if side * side * kind.itemsize != size:
        raise ValueError(
            f"{size:,} bytes are no square of {8 * kind.itemsize}-bit values, and the file "
            "does not say its shape. Save it as a 16-bit PNG, a TIFF or an EXR"
        )
    require_side(side)
    values = np.frombuffer(path.read_bytes(), kind).reshape(side, side)
    if kind.kind == "u" and side > 1:
        # Unity and Photoshop write either byte order. The wrong one is noise.
        orders = values, values.byteswap()
        return min(orders, key=lambda each: np.abs(np.diff(each[::8].astype(np.int32))).mean())
    return values


def _exr(data: bytes) -> Array:
    import OpenEXR

    if not data.startswith(b"v/1\x01"):
        raise ValueError("it is not an EXR")
    low, high = OpenEXR.File(io.BytesIO(data), header_only=True).header()["dataWindow"]
    for first, last in zip(low, high, strict=True):
        require_side(int(last) - int(first) + 1)
    file = OpenEXR.File(io.BytesIO(data), separate_channels=True)
    if not file.parts:
        raise ValueError("it is damaged")
    channels = file.channels()
    name = next((each for each in "RYZ" if each in channels), min(channels))
    return np.array(channels[name].pixels, np.float32)


def _tiff(data: bytes) -> tuple[Array, tuple[float, float] | None]:
    from PIL.TiffImagePlugin import TiffImageFile

    with warnings.catch_warnings(action="ignore"):
        try:
            image = TiffImageFile(io.BytesIO(data))
            for side in image.size:
                require_side(side)
            with our_limit():
                image.load_prepare()
            values = np.asarray(image.convert("RGB") if image.mode in ("1", "P") else image)
        except SyntaxError as error:
            raise ValueError(f"{error}. Save it with one band of 16 or 32 bits") from error
    tags = image.tag_v2
    if values.ndim == 3:
        return values[..., :3] if values.shape[2] > 2 else values[..., 0], None
    listed = tags.get(_KEYS, ())
    keys = dict(zip(listed[4::4], listed[7::4], strict=False))
    extent = _extent(tags, keys, values.shape)
    if extent and not all(0 < side < 2 * _EQUATOR for side in extent):
        raise ValueError(f"its tags make it {extent[0]:g} by {extent[1]:g} m")
    holes = values == np.float32(tags[_NO_DATA]) if _NO_DATA in tags else None
    if extent or (holes is not None and holes.any()):
        values = values.astype(np.float32) * _FEET.get(keys.get(_VERTICAL_UNIT, 0), 1)
        if holes is not None:
            values[holes] = np.nan
    return values, extent


def _extent(tags: Any, keys: dict[int, int], shape: tuple[int, ...]) -> tuple[float, float] | None:
    if _PIXEL_SCALE in tags and _TIE_POINT in tags:
        (across, down), north = tags[_PIXEL_SCALE][:2], tags[_TIE_POINT][4]
    elif matrix := tags.get(_TRANSFORM):
        across, down = (math.hypot(matrix[axis], matrix[4 + axis]) for axis in (0, 1))
        north = matrix[7]
    else:
        return None
    if _MODEL not in keys or not (across > 0 and down > 0):
        return None
    width, depth = across * (shape[1] - 1), down * (shape[0] - 1)
    middle = north - depth / 2
    if keys[_MODEL] == _GEOGRAPHIC:
        return width * _METRES_A_DEGREE * math.cos(math.radians(middle)), depth * _METRES_A_DEGREE
    unit = _FEET.get(keys.get(_LINEAR_UNIT, 0), 1.0)
    if keys.get(_PROJECTION) == _WEB_MERCATOR:
        unit /= math.cosh(middle / 6_378_137)
    return width * unit, depth * unit
