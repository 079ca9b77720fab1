"""A user's image file as a texture."""

import io
import struct
from pathlib import Path
from typing import TYPE_CHECKING, Literal

import numpy as np

from assetgen.asset import Texture, Use
from assetgen.asset.texture import NORMAL_USES
from assetgen.core.arrays import Array, bands
from assetgen.core.errors import AssetgenError
from assetgen.core.limits import require_side
from assetgen.formats.pillow_limit import our_limit
from assetgen.formats.png import decode_png

if TYPE_CHECKING:
    from PIL.ImageFile import ImageFile

_ORIENTATION = 0x0112
# For each EXIF orientation: whether rows and columns swap, then the step down and across.
_TURNS = {
    2: (False, 1, -1),
    3: (False, -1, -1),
    4: (False, -1, 1),
    5: (True, 1, 1),
    6: (True, 1, -1),
    7: (True, -1, -1),
    8: (True, -1, 1),
}
_LUMA = np.array([0.2126, 0.7152, 0.0722], np.float32)
# Below this share of clear pixels, alpha is an editor's leftover and not the shape.
_LEAST_CLEAR = 0.01


def load_image(
    path: Path | str,
    use: Use = "colour",
    *,
    tiles: bool = False,
    name: str = "",
    green: Literal["up", "down"] = "up",
    data: bytes | None = None,
) -> Texture:
    """A PNG, JPEG, TGA or WebP file, upright and at its own size and depth.

    Colour is RGB or RGBA, and a normal map RGB. Any other use has one channel: the brightness,
    or for a mask with a transparent background, the alpha. Given `data`, `path` only names it.
    """
    pixels = _read(Path(path), data)
    colour = pixels[..., : 3 if pixels.shape[2] > 2 else 1]
    if use == "colour":
        pixels = pixels if pixels.shape[2] > 2 else np.dstack([colour, colour, pixels])
    elif use in NORMAL_USES:
        if colour.shape[2] == 1:
            raise AssetgenError(f"{path} is grey, but a normal map needs red, green and blue.")
        pixels = colour
    elif use not in ("height", "wind") and _is_cut_out(Texture(pixels)):
        pixels = pixels[..., -1]
    else:
        pixels = _brightness(colour)
    pixels = np.ascontiguousarray(pixels)
    return Texture(pixels, use, tiles=tiles, name=name, green=green, imported=True)


def _read(path: Path, data: bytes | None) -> Array:
    from PIL import Image

    if data is None and not path.is_file():
        raise AssetgenError(f"There is no image file {path}.")
    try:
        data = path.read_bytes() if data is None else data
        with io.BytesIO(data) as file:
            image = _opened(file, path)
            for side in image.size:
                require_side(side)
            # The PNG plugin's own method would decode the whole image to look for it.
            orientation = Image.Image.getexif(image).get(_ORIENTATION, 1)
            pixels = _png(image, data, path) if image.format == "PNG" else _eight_bit(image)
    except (AssetgenError, OSError, SyntaxError, ValueError, EOFError, struct.error) as error:
        cause = str(error.__cause__ or error).rstrip(".")
        raise AssetgenError(f"Cannot read the image {path}: {cause}.") from error
    # A TGA file that declares no alpha bits may pad its pixels with zeros.
    if image.format == "TGA" and not data[17] & 15 and not pixels[..., 3:].any():
        pixels = pixels[..., :3]
    swap, down, across = _TURNS.get(orientation, (False, 1, 1))
    return (pixels.swapaxes(0, 1) if swap else pixels)[::down, ::across]


def _opened(file: io.BytesIO, path: Path) -> "ImageFile":
    """Opens an image without `Image.open`, whose pixel limit is below ours."""
    from PIL import JpegImagePlugin, PngImagePlugin, TgaImagePlugin, WebPImagePlugin

    head = file.getvalue()[:12]
    if head.startswith(b"\x89PNG"):
        return PngImagePlugin.PngImageFile(file)
    if head.startswith(b"\xff\xd8"):
        return JpegImagePlugin.JpegImageFile(file)
    if head[8:12] == b"WEBP":
        with our_limit():
            return WebPImagePlugin.WebPImageFile(file)
    # TGA has no signature.
    if path.suffix.lower() == ".tga":
        return TgaImagePlugin.TgaImageFile(file)
    raise ValueError("it is not PNG, JPEG, TGA or WebP. Save it as one of those")


def _png(image: "ImageFile", data: bytes, path: Path) -> Array:
    pixels = decode_png(data, str(path))
    key = image.info.get("transparency")
    if key is None or image.mode in ("1", "P"):
        return pixels
    # One colour stands for clear. It is given at the file's depth, which IHDR has at byte 24.
    peak = np.iinfo(pixels.dtype).max
    shown = (pixels != np.multiply(key, peak // (2 ** data[24] - 1))).any(axis=2)
    return np.dstack([pixels, shown * pixels.dtype.type(peak)])


def _eight_bit(image: "ImageFile") -> Array:
    if image.mode in ("L", "LA", "RGB", "RGBA"):
        return np.atleast_3d(np.asarray(image))
    return np.asarray(image.convert("RGBA" if image.has_transparency_data else "RGB"))


def _is_cut_out(image: Texture) -> bool:
    return image.alpha is not None and float(np.mean(image.alpha < image.peak // 2)) >= _LEAST_CLEAR


def _brightness(colour: Array) -> Array:
    if colour.shape[2] == 1:
        return colour
    grey = np.empty(colour.shape[:2], colour.dtype)
    for rows in bands(*colour.shape[:2]):
        grey[rows] = colour[rows] @ _LUMA + 0.5
    return grey
