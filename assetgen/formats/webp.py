"""WebP files, for engines that read them."""

import io

import numpy as np

from assetgen.core.arrays import Array
from assetgen.core.errors import AssetgenError
from assetgen.formats.pillow_limit import our_limit

MAX_WEBP_SIDE = 16_383


def encode_webp(pixels: Array, quality: int | None = None) -> bytes:
    """From (height, width, channels) of uint8. It is lossless unless a `quality` is given.

    Alpha, and the colour under it, are always kept.
    """
    from PIL import Image

    file = io.BytesIO()
    image = Image.fromarray(pixels[..., 0] if pixels.shape[2] == 1 else pixels)
    method = 4 if quality else 2
    image.save(file, "WEBP", lossless=not quality, quality=quality or 50, method=method, exact=True)
    return file.getvalue()


def decode_webp(data: bytes, name: str, channels: int) -> Array:
    """WebP has no grey, and drops an alpha that is all opaque, so the caller gives `channels`."""
    from PIL import Image

    try:
        with our_limit():
            image = Image.open(io.BytesIO(data), formats=["WEBP"])
        pixels = np.asarray(image.convert(("L", "LA", "RGB", "RGBA")[channels - 1]))
    except (OSError, ValueError) as error:
        raise AssetgenError(f"{name} is damaged: it is no readable WebP image.") from error
    return pixels.reshape(*pixels.shape[:2], channels)
