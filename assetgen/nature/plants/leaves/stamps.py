"""Sprays made from a picture of one leaf, which takes the place of each painted one."""

import math

import numpy as np

from assetgen.asset import Texture
from assetgen.authoring.species import Leaf
from assetgen.core.arrays import Array
from assetgen.core.errors import AssetgenError
from assetgen.images.packed import eight_bit

# Fainter pixels, such as a brush's specks, do not count as part of the leaf.
_FAINT = 40
_LUMA = np.array([0.3, 0.59, 0.11], np.float32)


def trimmed(picture: Texture) -> Array:
    """The leaf without its empty border, as 8-bit RGBA."""
    pixels = eight_bit(picture.pixels)
    if picture.alpha is None or pixels[..., -1].min() > _FAINT:
        raise AssetgenError(
            "A leaf's picture needs a transparent background. Cut the leaf out, and save it as PNG."
        )
    rows, columns = (np.flatnonzero(pixels[..., -1].max(axis) > _FAINT) for axis in (1, 0))
    if not len(rows):
        raise AssetgenError("The leaf's picture is wholly transparent.")
    channels = [0, 1, 2, 3] if pixels.shape[2] == 4 else [0, 0, 0, 1]
    return pixels[rows[0] : rows[-1] + 1, columns[0] : columns[-1] + 1, channels]


def leaf_for(picture: Array, own: Leaf) -> Leaf:
    """The species' spray, with the picture's proportions and room for each leaf to show."""
    width = float(np.clip(picture.shape[1] / picture.shape[0], 0.03, 1.5))
    plain = Leaf(outline=(1, 1), width=width, points=9, twig_colour=own.twig_colour)
    if own.form in ("pinnate", "bipinnate", "strands"):
        form, length = "strands" if own.form == "strands" else "pinnate", min(own.length, 0.22)
        count = int(np.clip(1.15 / (length * width), 4, 34))
        return plain.replace(form=form, shoots=min(own.shoots, 5), length=length, count=count)
    if own.form == "alternate":
        return plain.replace(shoots=own.shoots, count=own.count, length=own.length)
    return plain.replace(shoots=6, count=5, length=0.27)


def stamp(canvas: Array, picture: Array, frames: Array, colours: Array, *, recolour: bool) -> Array:
    """The RGBA canvas with a leaf in each of the (n, 3, 2) frames, first to last.

    A frame is a leaf's stalk, and its vectors to the tip and from edge to edge, in pixels.
    Its colour, in 0..1, multiplies the picture, or becomes its mean colour if `recolour`.
    """
    from PIL import Image

    sheet = Image.fromarray(canvas)
    if not len(frames):
        return canvas
    # At about the size that it is drawn, or sampling would skip its thin parts.
    tall, wide = np.ceil(np.linalg.norm(frames[:, 1:], axis=2).max(axis=0) * 1.2).astype(int)
    small = Image.fromarray(picture).resize((wide, tall), Image.Resampling.LANCZOS)
    pixels = np.pad(np.asarray(small), ((1, 1), (1, 1), (0, 0))).astype(np.float32)
    if recolour:
        light = pixels[..., :3] @ _LUMA + 16
        pixels[..., :3] = (255 * light / np.average(light, weights=pixels[..., 3] + 1e-6))[
            ..., None
        ]
    for (stalk, along, across), colour in zip(frames, colours, strict=True):
        corners = stalk + np.array([[0, -0.5], [0, 0.5], [1, -0.5], [1, 0.5]]) @ [along, across]
        left, top = (max(math.floor(each), 0) for each in corners.min(axis=0))
        size = np.maximum(np.ceil(corners.max(axis=0)).astype(int) - (left, top), 1)
        to_picture = np.linalg.inv(np.stack([across / wide, -along / tall], axis=1))
        origin = to_picture @ ((left, top) - stalk) + (wide / 2 + 1, tall + 1)
        leaf = Image.fromarray((pixels * (*colour, 1)).clip(0, 255).astype(np.uint8))
        matrix = np.column_stack([to_picture, origin]).ravel().tolist()
        placed = leaf.transform(
            size.tolist(), Image.Transform.AFFINE, matrix, Image.Resampling.BILINEAR
        )
        sheet.alpha_composite(placed, (left, top))
    return np.asarray(sheet)


def laid_over(under: Array, over: Array) -> Array:
    from PIL import Image

    return np.asarray(Image.alpha_composite(Image.fromarray(under), Image.fromarray(over)))
