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
from assetgen.images.packed import OPAQUE, RGB, pack, unpack
from assetgen.meshes.edit import sway_by_height

MIN_SIDE, MAX_SIDE = 64, 2048
# The column and row of the picture from +Z.
_FRONT = (VIEWS - 1, 0)
_CONTRAST = 1.7
# Leaf lighting keeps 85% of the light, and that of solids all of it.
_WOOD_LIGHT = 1 / 0.85
_EACH_LANE = np.uint64(0x0001_0001_0001_0001)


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
    alpha = _atlas(pictures.alpha)
    if not alpha.any():
        raise AssetgenError(
            "The parts cover no pixel of the impostor. Are they wholly transparent?"
        )
    alpha, counts = _hardened(alpha)
    leaves = [part.material.surface for part in parts if _is_leaf(part)]
    swaying = next((part for part in parts if part.material.wind), parts[0])
    # Corners that felt different gusts would stretch the picture.
    wind = swaying.material.wind and swaying.material.wind.replace(unison=1.0)
    surface = Impostor(
        trunk=swaying.mesh.layered,
        alpha_clip=_even_clip(counts),
        translucency=leaves[0].translucency if leaves and isinstance(leaves[0], Foliage) else 0,
        cast_shadows=any(part.material.casts_shadows for part in parts),
        **framing._asdict(),
    )
    colour = Texture(bleed(_colours(samples, pictures, alpha)), name=name)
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


def _hardened(alpha: Array) -> tuple[Array, Array]:
    """With more contrast and the same sum, and then how many texels have each level.

    Solid crowns hide what is behind from the depth test.
    """
    counts, levels = np.bincount(alpha[alpha > 0], minlength=256), np.arange(256)
    counts[0] = alpha.size - counts.sum()
    curves = (_CONTRAST * (levels - levels[:, None] / 2)).round().clip(0, 255)
    curve = curves[np.abs(((curves - levels) * counts).sum(axis=1)).argmin()].astype(np.uint8)
    return curve.take(alpha, mode="wrap"), np.bincount(curve, counts, 256)


def _even_clip(counts: Array) -> float:
    """The clip at which as many texels pass as the alphas add up to."""
    passing = counts[::-1].cumsum()[::-1]
    clip = np.abs(passing - counts @ np.arange(256) / 255).argmin() / 255
    return round(float(np.clip(clip, 0.1, 0.6)), 2)


def _colours(samples: Sequence[Samples], pictures: Pictures, alpha: Array) -> Array:
    """The atlas's 8-bit sRGB, which is the mean of each texel's layers, with that alpha."""
    lit = [each.colours * (1 if _is_leaf(each.part) else _WOOD_LIGHT) for each in samples]
    linear = np.hstack(lit).clip(0, 1).reshape(3, -1)
    table = np.zeros((linear.shape[1] + 1, 4), np.uint16)
    for channel, plane in enumerate([*to_srgb(linear) * 255 + 0.5, 1]):
        table[:-1, channel] = plane
    # A colour's channels, and a count, are added up at once in a 64-bit word.
    words, means = table.view("<u8").ravel(), np.empty(pictures.alpha.shape, "<u4")
    for view in np.ndindex(VIEWS, VIEWS):
        sums = words.take(pictures.nearest[view], mode="wrap").sum(axis=0)
        counts = (sums >> 48) * _EACH_LANE
        total, count = (each.view(np.uint16).astype(np.float32) for each in (sums, counts))
        means[view] = (total / count.clip(1, LAYERS)).astype(np.uint8).view("<u4")
    rgba = unpack(_atlas(means))
    rgba[..., 3] = alpha
    return rgba


def _maps(samples: Sequence[Samples], pictures: Pictures) -> dict[str, Array]:
    """What varies slowly, at half the size: each texel takes one layer from each of its four."""
    normals = np.hstack([each.normals for each in samples])
    leaf = np.concatenate([np.full(len(each), 2 * _is_leaf(each.part) - 1) for each in samples])
    signed = np.vstack([normals, leaf, pictures.sunlight], dtype=np.float32).clip(-1, 1)
    table = np.zeros((len(leaf) + 1, len(signed)), np.uint16)
    table[:-1] = signed.T * 127.5 + 128
    shape = pictures.depth[..., ::2, ::2].shape
    counts, depths = np.zeros(shape, np.uint8), np.zeros(shape, np.float32)
    means = np.empty((*shape, len(signed)), np.uint8)
    for row, (nearest, depth) in enumerate(zip(pictures.nearest, pictures.depth, strict=True)):
        sums = np.zeros(means.shape[1:], np.uint16)
        for layer, (y, x) in enumerate(np.ndindex(2, 2)):
            own, first = (nearest[:, each, y::2, x::2] >> 1 for each in (layer, 0))
            shown = own + (first - own) * (own == len(leaf))
            is_hit = shown < len(leaf)
            sums += table.take(shown, axis=0, mode="wrap")
            counts[row] += is_hit
            depths[row] += is_hit * depth[:, y::2, x::2]
        # In floats, which NumPy divides far faster.
        means[row] = sums / counts[row, ..., None].astype(np.float32).clip(1, LAYERS)
    # Bleeding the texels' numbers, as if they were colours, serves all eight channels at once.
    numbers = np.arange(counts.size, dtype="<u4").reshape(shape) | OPAQUE * (counts > 0)
    sources = pack(bleed(unpack(_atlas(numbers)))) & RGB
    # Six bits are enough for light, and compress far better.
    words = (means & 0xFC | means >> 6).view("<u4").reshape(-1, 2).T
    normals, sunlight = (unpack(each.take(sources, mode="wrap")) for each in words)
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
