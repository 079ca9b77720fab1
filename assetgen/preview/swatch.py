"""A texture shown flat: repeated if it tiles, and over a chequerboard where it is transparent."""

import numpy as np
from PIL import Image

from assetgen.asset import Texture
from assetgen.core.arrays import Array, mix


def swatch(texture: Texture, width: int, height: int) -> Array:
    """(height, width, 4) uint8. A tiling texture is two tiles wide, so that seams would show."""
    source_height, source_width, channels = texture.pixels.shape
    scale = min(width / source_width, height / source_height) / (2 if texture.tiles else 1)
    size = max(1, round(source_width * scale)), max(1, round(source_height * scale))
    planes = (texture.pixels[..., channel].astype(np.float32) for channel in range(channels))
    resized = [Image.fromarray(plane).resize(size, Image.Resampling.BILINEAR) for plane in planes]
    tile = np.stack([np.asarray(plane) for plane in resized], axis=-1) / texture.peak

    y, x = np.arange(height) - (height - size[1]) // 2, np.arange(width)
    shown = tile[y[:, None] % size[1], x % size[0]]
    alpha = shown[..., -1:] if texture.alpha is not None else np.ones(1)
    if not texture.tiles:
        alpha = alpha * ((y >= 0) & (y < size[1]))[:, None, None] * (x < size[0])[:, None]
    chequer = 0.22 + 0.06 * ((y[:, None] // 16 + x // 16) % 2)[..., None]
    pixels = np.full((height, width, 4), 255, np.uint8)
    pixels[..., :3] = mix(chequer, shown[..., : 3 if channels > 2 else 1], alpha) * 255 + 0.5
    return pixels
