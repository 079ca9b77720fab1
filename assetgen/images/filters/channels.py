"""Several masks in the channels of one image, which a shader reads in one sample."""

import numpy as np

from assetgen.asset import Texture
from assetgen.asset.texture import Use
from assetgen.core.arrays import Array, bands
from assetgen.core.errors import AssetgenError
from assetgen.core.limits import require_side


def pack_channels(
    red: Texture | None = None,
    green: Texture | None = None,
    blue: Texture | None = None,
    alpha: Texture | None = None,
    *,
    size: int | None = None,
    use: Use = "mask",
    name: str = "",
) -> Texture:
    """RGB, or RGBA if `alpha` is given, from one-channel masks. An empty channel is black.

    Masks are resampled to a square of `size`, or else to the largest of them. The result has 16
    bits if any mask has, and tiles if all do.
    """
    channels = [red, green, blue, *([alpha] if alpha else [])]
    masks = [mask for mask in channels if mask is not None]
    if not masks:
        raise AssetgenError("There is nothing to pack. Give at least one channel a mask.")
    for mask in masks:
        if not isinstance(mask, Texture) or mask.pixels.shape[2] != 1:
            raise AssetgenError("Each mask to pack must be a Texture with one channel.")
    if size is None:
        height, width = np.max([mask.pixels.shape[:2] for mask in masks], axis=0).tolist()
    else:
        require_side(size)
        height = width = size
    peak = max(mask.peak for mask in masks)
    pixels = np.zeros((height, width, len(channels)), np.min_scalar_type(peak))
    for index, each in enumerate(channels):
        if each is not None:
            plane, gain = _resampled(each, height, width), np.float32(peak // each.peak)
            for rows in bands(height, width):
                pixels[rows, :, index] = plane[rows] * gain + 0.5
    tiles, imported = all(mask.tiles for mask in masks), any(mask.imported for mask in masks)
    return Texture(pixels, use, tiles=tiles, name=name, imported=imported)


def _resampled(mask: Texture, height: int, width: int) -> Array:
    plane = mask.pixels[..., 0]
    rows, columns = plane.shape
    if (rows, columns) == (height, width):
        return plane
    from PIL import Image

    # The filter reads past the edge, where a tile has its other side.
    top, left = rows // height + 2, columns // width + 2
    padded = np.pad(plane, ((top, top), (left, left)), "wrap" if mask.tiles else "edge")
    image = Image.fromarray(padded.astype(np.float32))
    box = (left, top, left + columns, top + rows)
    return np.asarray(image.resize((width, height), Image.Resampling.BILINEAR, box))
