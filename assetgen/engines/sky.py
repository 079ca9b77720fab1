"""The shared sky's GLSL, for shaders that also hold a user's code."""

import re

from assetgen.effects.shader import common


def prefixed(glsl: str) -> str:
    """With `assetgen` before each of the sky's names, so that none is also a user's."""
    return re.sub(r"\bsky_", "assetgen_sky_", re.sub(r"\bSky\b", "AssetgenSky", glsl))


def sky_functions() -> str:
    return prefixed(common("sky").text)
