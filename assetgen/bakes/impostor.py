"""A plant's last LOD: one quad, and an atlas of pictures of the plant from all sides and above."""

from collections.abc import Iterable, Sequence
from functools import partial

import numpy as np

from assetgen.asset import Material, Mesh, Part, Texture
from assetgen.asset.asset import Painting
from assetgen.bakes.splatting import LAYERS, Pictures, splatted
from assetgen.bakes.surface_samples import Samples, samples_of
from assetgen.bakes.views import Framing, card, framed
from assetgen.core.arrays import Array
from assetgen.core.colours import to_srgb
from assetgen.core.errors import AssetgenError
from assetgen.effects import Foliage, Impostor, Snow
from assetgen.effects.impostor.effect import LIMB, VIEWS
from assetgen.images.filters.bleed import bleed
from assetgen.meshes.edit import sway_by_height

MIN_SIDE, MAX_SIDE = 64, 2048
# The column and row of the picture from +Z.
_FRONT = (VIEWS - 1, 0)
_CONTRAST = 1.7
# Leaf lighting keeps 85% of the light, and that of solids all of it.
_WOOD_LIGHT = 1 / 0.85


def impostor(parts: Part | Iterable[Part], *, size: int = 1024, name: str = "impostor") -> Part:
    """One quad that looks like an upright plant from any side or above, and bends in its wind.

    Its pictures share a texture of at most `size` pixels, called `name`. Plain viewers show two
    crossed cards.
    """
    parts = list(parts) if isinstance(parts, Iterable) else [parts]
    if not parts or not all(isinstance(part, Part) for part in parts):
        raise AssetgenError("An impostor needs one or more Parts to paint.")
    if not MIN_SIDE <= size <= MAX_SIDE:
        raise AssetgenError(f"An impostor needs a size of {MIN_SIDE} to {MAX_SIDE}, not {size}.")
    points = np.concatenate([part.mesh.positions + part.at for part in parts])
    if not np.isfinite(points).all() or not np.ptp(points[:, 1]):
        raise AssetgenError("An impostor needs parts with finite positions and some height.")
    # Sides that halve evenly keep the pictures apart in the mips.
    step = 16 if size >= 256 else 4
    framing, width, height = framed(points, size // (VIEWS + 1) // step * step, step)
    # Snow on the leaves stays a layer, which the weather can change. On wood alone it is painted.
    layers = (layer for part in parts if _is_leaf(part) for layer in part.material.layers)
    snow = [layer.replace(faceted=False) for layer in layers if isinstance(layer, Snow)][:1]
    bare = [part.replace(material=_without_snow(part.material)) for part in parts]
    samples = samples_of(bare if snow else parts, framing.cell[1] / height, height)
    pictures = splatted(samples, framing, width, height)
    alpha = _atlas((pictures.alpha * 255 + 0.5).astype(np.uint8))
    if not alpha.any():
        raise AssetgenError(
            "The parts cover no pixel of the impostor. Are they wholly transparent?"
        )
    alpha = _hardened(alpha)
    leaves = [part.material.surface for part in parts if _is_leaf(part)]
    swaying = next((part for part in parts if part.material.wind), parts[0])
    # Corners that felt different gusts would stretch the picture.
    wind = swaying.material.wind and swaying.material.wind.replace(unison=1.0)
    surface = Impostor(
        trunk=swaying.mesh.layered,
        alpha_clip=_even_clip(alpha),
        translucency=leaves[0].translucency if leaves and isinstance(leaves[0], Foliage) else 0,
        cast_shadows=any(part.material.casts_shadows for part in parts),
        **framing._asdict(),
    )
    colour = Texture(bleed(np.dstack([_colours(samples, pictures), alpha])), name=name)
    maps = {
        slot: Texture(pixels, "mask", name=f"{name}_{slot}")
        for slot, pixels in _maps(samples, pictures).items()
    }
    mesh = _quad(framing, wind is not None)
    painting = Painting(tuple(parts), partial(impostor, size=size, name=name), tuple(parts))
    return Part(mesh, Material(surface, colour, wind, maps=maps, layers=snow), _painting=painting)


def _is_leaf(part: Part) -> bool:
    return isinstance(part.material.surface, Foliage)


def _without_snow(material: Material) -> Material:
    return material.replace(layers=[each for each in material.layers if not isinstance(each, Snow)])


def _atlas(pictures: Array) -> Array:
    """The pictures side by side."""
    height, width, *channels = pictures.shape[2:]
    return pictures.swapaxes(1, 2).reshape(VIEWS * height, VIEWS * width, *channels)


def _hardened(alpha: Array) -> Array:
    """With more contrast and the same sum. Solid crowns hide what is behind from the depth test."""
    counts, levels = np.bincount(alpha.ravel(), minlength=256), np.arange(256)
    curves = (_CONTRAST * (levels - levels[:, None] / 2)).round().clip(0, 255)
    errors = np.abs(((curves - levels) * counts).sum(axis=1))
    return curves[errors.argmin()].astype(np.uint8).take(alpha)


def _even_clip(alpha: Array) -> float:
    """The clip at which as many texels pass as the alphas add up to."""
    counts = np.bincount(alpha.ravel(), minlength=256)
    passing = counts[::-1].cumsum()[::-1]
    clip = np.abs(passing - counts @ np.arange(256) / 255).argmin() / 255
    return round(float(np.clip(clip, 0.1, 0.6)), 2)


def _colours(samples: Sequence[Samples], pictures: Pictures) -> Array:
    """The atlas's 8-bit sRGB: the mean of each texel's layers."""
    lit = [each.colours * (1 if _is_leaf(each.part) else _WOOD_LIGHT) for each in samples]
    linear = np.hstack(lit).clip(0, 1).reshape(3, -1)
    table = np.zeros((linear.shape[1] + 1, 4), np.uint16)
    table[:-1, :3], table[:-1, 3] = to_srgb(linear).T * 255 + 0.5, 1
    # A colour's channels, and a count, are added up at once in a 64-bit word.
    words = table.view(np.uint64).ravel()
    sums = words.take(pictures.nearest[:, :, 0])
    for layer in range(1, LAYERS):
        sums += words.take(pictures.nearest[:, :, layer])
    lanes = _atlas(sums)[..., None].view(np.uint16)
    return _means(lanes[..., :3], lanes[..., 3])


def _means(sums: Array, counts: Array) -> Array:
    """8-bit `sums // counts`, channel by channel and in floats, which NumPy divides far faster."""
    means, counts = np.empty(sums.shape, np.uint8), counts.astype(np.float32).clip(1, np.inf)
    for channel in range(sums.shape[-1]):
        means[..., channel] = sums[..., channel] / counts
    return means


def _maps(samples: Sequence[Samples], pictures: Pictures) -> dict[str, Array]:
    """What varies slowly, at half the size: each texel takes one layer from each of its four."""
    normals = np.hstack([each.normals for each in samples])
    leaf = np.concatenate([np.full(len(each), 2 * _is_leaf(each.part) - 1) for each in samples])
    signed = np.vstack([normals, leaf, pictures.sunlight], dtype=np.float32).clip(-1, 1)
    table = np.zeros((len(leaf) + 1, len(signed)), np.uint16)
    table[:-1] = signed.T * 127.5 + 128
    shape = pictures.depth[..., ::2, ::2].shape
    counts, depths = np.zeros(shape, np.uint16), np.zeros(shape, np.float32)
    sums = np.zeros((*shape, len(signed)), np.uint16)
    for layer, (y, x) in enumerate(np.ndindex(2, 2)):
        layers = pictures.nearest[..., y::2, x::2] >> 1
        shown = np.where(layers[:, :, layer] < len(leaf), layers[:, :, layer], layers[:, :, 0])
        is_hit = shown < len(leaf)
        sums += table.take(shown, axis=0)
        counts += is_hit
        depths += is_hit * pictures.depth[..., y::2, x::2]
    means = _atlas(_means(sums, counts))
    # Six bits are enough for light, and compress far better.
    means = means & 0xFC | means >> 6
    seen = _atlas(counts > 0) * np.uint8(255)
    # `bleed` fills three channels at a time.
    for first in (0, 3, 5):
        three = means[..., first : first + 3]
        three[...] = bleed(np.dstack([three, seen]))[..., :3]
    normals, sunlight = map(np.ascontiguousarray, np.dsplit(means, 2))
    return {"normals": normals, "sunlight": sunlight, "depth": _atlas(_smoothed(depths, counts))}


def _smoothed(sums: Array, counts: Array) -> Array:
    """The mean depth round each texel, at half the size again. Far from the plant it is a half."""

    def blur(side: int) -> Array:
        apart = 2 * np.arange(side // 2)[:, None] + 0.5 - np.arange(side)
        close, wide = (np.exp(-0.5 * (apart / spread) ** 2, dtype="f4") for spread in (1.5, 5))
        return close + 0.01 * wide

    down, across = map(blur, sums.shape[2:])
    total, weight = (down @ each.astype(np.float32) @ across.T for each in (sums, counts))
    return (total + 0.5e-4) / (weight + 1e-4)


def _quad(framing: Framing, sways: bool) -> Mesh:
    mesh = card(framing, _FRONT)
    limb = np.tile((LIMB * framing.extent[0], 0, 0), (4, 1))
    if sways:
        mesh = sway_by_height(mesh).with_attributes(stem=0 * limb)
    return mesh.with_attributes(limb=limb, rise=mesh.positions[:, 1].clip(0))
