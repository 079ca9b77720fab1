"""The gust map of an asset that has none of its own."""

from functools import cache

from assetgen.asset import Texture
from assetgen.effects.wind.effect import DEFAULT_MAP
from assetgen.formats.png import decode_png


@cache
def default_wind_map() -> Texture:
    return Texture(decode_png(DEFAULT_MAP.read_bytes(), DEFAULT_MAP.name), "wind", tiles=True)
