"""A user's picture and mask as one texture for a card."""

import math

import numpy as np

from assetgen.asset import Texture
from assetgen.core import colours
from assetgen.core.arrays import Array, mix
from assetgen.images.filters.bleed import bled

# JPEG leaves specks up to about this bright in a mask's black, which would defeat trimming.
_SPECKS = 0.1


def cut_out(colour: Texture, mask: Texture | None = None) -> Texture:
    """RGBA with colour bled under the clear pixels. `mask` takes the place of the alpha.

    It has the size of the larger image and the depth of the deeper one.
    """
    images = [colour, mask] if mask else [colour]
    height, width = max((image.pixels.shape[:2] for image in images), key=math.prod)
    dtype = np.result_type(*(image.pixels for image in images))
    peak = np.iinfo(dtype).max

    def plane(image: Texture, channel: int) -> Array:
        return _resized(image.pixels[..., channel], width, height).astype(dtype) * (
            peak // image.peak
        )

    rgba = np.full((height, width, 4), peak, dtype)
    for channel in range(3):
        rgba[..., channel] = plane(colour, channel if colour.pixels.shape[2] > 2 else 0)
    if mask:
        alpha = plane(mask, 0)
        rgba[..., 3] = alpha * (alpha > _SPECKS * peak)
    elif colour.alpha is not None:
        rgba[..., 3] = plane(colour, -1)
    imported = any(image.imported for image in images)
    return Texture(bled(rgba), name=colour.name, imported=imported)


def gradient(bottom: str, top: str) -> Texture:
    """A vertical gradient as a texture of two pixels, which `cut_out` stretches."""
    return Texture(mix(colours.srgb(top), colours.srgb(bottom), np.linspace([[0]], [[1]], 2)))


def _resized(plane: Array, width: int, height: int) -> Array:
    if plane.shape == (height, width):
        return plane
    from PIL import Image

    image = Image.fromarray(plane.astype(np.float32))
    return np.asarray(image.resize((width, height), Image.Resampling.BILINEAR)) + 0.5
