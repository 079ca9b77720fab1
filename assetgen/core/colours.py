"""Converts colours between sRGB hex, as users type them, and linear light, for shading."""

import re
from functools import lru_cache

import numpy as np
from numpy.typing import ArrayLike

from assetgen.core.arrays import Array
from assetgen.core.errors import AssetgenError

HEX_PATTERN = r"^#?[0-9a-fA-F]{6}([0-9a-fA-F]{2})?\Z"


def srgb(colour: str) -> Array:
    """A hex colour as sRGB red, green, blue and alpha in 0..1."""
    if not re.match(HEX_PATTERN, colour):
        raise AssetgenError(f"{colour!r} is not a colour. Write it like #6fa83a.")
    channels = bytes.fromhex(colour.removeprefix("#").ljust(8, "f"))
    return np.frombuffer(channels, np.uint8) / np.float32(255)


def srgb_rows(*colours: str) -> Array:
    """Hex colours as (n, 3) sRGB in 0..1."""
    return np.array([srgb(colour)[:3] for colour in colours])


def linear(colour: str) -> Array:
    """RGBA in linear light. Alpha is linear already."""
    return _linear(colour).copy()


@lru_cache(256)
def _linear(colour: str) -> Array:
    rgba = srgb(colour)
    return np.append(to_linear(rgba[:3]), rgba[3])


def to_linear(values: Array) -> Array:
    return np.where(values <= 0.04045, values / 12.92, ((values + 0.055) / 1.055) ** 2.4)


def to_srgb(values: Array) -> Array:
    return np.where(values <= 0.0031308, values * 12.92, 1.055 * values ** (1 / 2.4) - 0.055)


def hex_of_srgb(channels: ArrayLike) -> str:
    """RGB or RGBA in 0..1, as a user would type it."""
    return "#" + np.rint(255 * np.clip(channels, 0, 1)).astype(np.uint8).tobytes().hex()


def hex_of_linear(rgb: ArrayLike) -> str:
    return hex_of_srgb(to_srgb(np.clip(rgb, 0, 1)))
