"""The one colour that a texture shows from afar."""

import numpy as np

from assetgen.asset import Texture
from assetgen.core.arrays import Array
from assetgen.core.colours import to_linear, to_srgb


def mean_colour(texture: Texture) -> Array:
    """The linear RGB that a colour texture shows from afar. Clear texels do not count."""
    pixels = texture.pixels.reshape(-1, texture.pixels.shape[2]) / np.float32(texture.peak)
    colour = pixels[:, :3] if pixels.shape[1] > 2 else pixels[:, [0, 0, 0]]
    weights = None if texture.alpha is None else pixels[:, -1] + 1e-6
    return np.average(to_linear(colour), axis=0, weights=weights)


def plain(texture: Texture) -> Texture:
    """One opaque texel of the texture's mean colour, for a solid shape in place of a cut-out."""
    return Texture(to_srgb(mean_colour(texture))[None, None])
