"""Paints a rock's atlas from its shape: stone all over, pale worn edges and dark crevices."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from assetgen.asset import Random, Texture
from assetgen.bakes.raster import joined
from assetgen.core.arrays import (
    Array,
    bands,
    batches,
    first_at,
    interleaved,
    runs,
    smoothstep,
    taken_in_runs,
    unit,
    wrapped,
)
from assetgen.core.copying import Replaceable
from assetgen.core.errors import AssetgenError
from assetgen.core.limits import require_side
from assetgen.images.noise.fractal import noise
from assetgen.images.packed import eight_bit, pack, unpack
from assetgen.meshes.box_uvs import TRIPLANAR_AXES
from assetgen.nature.rocks.atlas import Charts, chart_of
from assetgen.nature.rocks.shape import Rock
from assetgen.nature.rocks.solid import Solid

_SHADE = np.array([0.42, 0.44, 0.52], np.float32)[:, None]
_HIGHLIGHT = np.array([0.4, 0.385, 0.33], np.float32)[:, None]
_SHIFTS = np.array([[0], [8], [16], [24]], np.uint32)
_LOW_BITS = np.uint64(0x0101010101010101)
# Past its bevels, a block is painted this far into a neighbour, as a share of the rock's width.
_SHOWN_DEPTH = 0.015
_LAYERS = np.arange(6)[:, None]
_SAMPLE_STRIDE = 29


@dataclass(frozen=True)
class RockMaps(Replaceable):
    colour: Texture
    normal: Texture | None
    cover_mask: Texture
    """Patchy, and higher near the top and in crevices, as moss and drifts lie."""


def paint_rock(
    rng: Random,
    rock: Rock,
    colour: Texture,
    normal: Texture | None = None,
    size: int = 1024,
    *,
    tiling: float = 1.0,
    weathering: float = 1.0,
) -> RockMaps:
    """Paints a rock by projecting tileable maps from three sides, `tiling` times across it."""
    require_side(size)
    if not tiling > 0:
        raise AssetgenError(f"A rock's tiling must be above 0, not {tiling}.")
    stone = _layers(rng, colour, normal, min(size / (rock.atlas_span * tiling), size))
    slide = rng.stream("slide").random((3, 1), np.float32)
    summit = max(float(block.corners[:, 1].max()) for block, _ in rock.blocks)
    # A texel is two words of four bytes: RGB and the cover's mask, and the normal.
    atlas = np.empty((2, size * size), "<u4")
    average = stone.view(np.uint8).reshape(-1, 8)[::61, :3].mean(axis=0)
    atlas[:] = pack(np.array([(*average, 128), (128, 128, 255, 0)]))[:, None]
    buried = _colours(np.array([*average, 0])[:, None], 0, 0.9 * weathering)

    def stony() -> Iterator[list[Array]]:
        for faces, pixel, found in _texels(rock, size):
            # Much of a block lies deep inside its neighbours, where nothing can be seen.
            if (shown := found[-1] > -_SHOWN_DEPTH - 1.5 * rock.bevel).mean() < 0.9:
                atlas[0][pixel[~shown]], kept = buried, np.flatnonzero(shown)
                pixel, *found = (each.take(kept, -1, mode="wrap") for each in (pixel, *found))
            points, weights, edge, gap = found
            places = (points * tiling + slide) * len(stone)
            yield [pixel, points[1], edge, gap, _projected(stone, places, weights, faces.turns)]

    for pixel, height, edge, gap, layers in joined(stony()):
        texel, tilt = layers[:4], layers[4:]
        worn, shade = _weather(height, edge, gap, texel[3], rock.bevel, summit)
        lying = 0.55 / summit * height + 0.3 * shade - 0.1 * worn - 0.85
        texel[3] = 2 * texel[3] + 255 * lying
        atlas[0][pixel] = _colours(texel, worn * weathering, shade * weathering)
        atlas[1][pixel] = _normals(tilt * (1 - 0.6 * worn))
    colours, normals = np.moveaxis(unpack(atlas).reshape(2, size, size, 4), 3, 1)
    return RockMaps(
        Texture(interleaved(colours[:3])),
        normal and Texture(interleaved(normals[:3]), "normal", name="normal"),
        Texture(colours[3].copy(), "mask", name="cover_mask"),
    )


def _texels(rock: Rock, size: int) -> Iterator[tuple["_Faces", Array, list[Array]]]:
    """Batches of a chart's texels, with what is under them."""
    for block, charts in rock.blocks:
        others = [_measures(other.planes) for other, _ in rock.blocks if other is not block]
        owners = chart_of(charts.planes, block.planes)
        for chart in range(len(charts.planes)):
            rows, first, counts = charts.spans(chart, size)
            if counts.any():
                faces = _Faces(block, charts, chart, owners == chart, size)
                for some in batches(counts):
                    columns, row = runs(first[some], counts[some]), rows[some].repeat(counts[some])
                    yield faces, row * size + columns, faces.under(columns, row, others)


def _colours(texel: Array, worn: Array | float, shade: Array | float) -> Array:
    """Words of (4, n) stone and mask, with the stone paler where it is worn and darker in shade."""
    texel[:3] *= _HIGHLIGHT * worn + 1
    texel[:3] *= (_SHADE - 1) * shade + 1
    texel += 0.5
    return _words(texel.clip(0, 255, out=texel))


def _normals(tilt: Array) -> Array:
    """Words of the normals that (2, n) slopes give."""
    normals = np.empty((3, len(tilt.T)), np.float32)
    np.divide(127.5, np.sqrt(tilt[0] * tilt[0] + tilt[1] * tilt[1] + 1), out=normals[2])
    np.multiply(tilt, normals[2], out=normals[:2])
    normals += 128
    return _words(normals)


def _words(channels: Array) -> Array:
    """(up to 4, n) values in 0..255, a byte for each."""
    whole = channels.astype(np.int32).view(np.uint32)
    whole <<= _SHIFTS[: len(whole)]
    return np.bitwise_or.reduce(whole)


def _layers(rng: Random, colour: Texture, normal: Texture | None, texels: float) -> Array:
    """The stone's maps as a square of eight-byte words: RGB and noise, and the normal.

    They are filtered to about the `texels` that the atlas has for them, and then doubled, so that
    the nearest sample will do.
    """
    from PIL import Image

    own = len(colour.pixels)
    side = own if 0.7 < own / texels < 1.05 else max(round(0.85 * texels), 2)

    def resized(image: Image.Image) -> Image.Image:
        return image.resize((side, side), Image.Resampling.BILINEAR)

    def words(texture: Texture) -> Array:
        pixels = eight_bit(texture.pixels)
        image = Image.fromarray(pixels[..., :3] if pixels.shape[2] > 2 else pixels[..., 0])
        return np.frombuffer(resized(image.convert("RGB")).tobytes("raw", "RGBX"), "<u4")

    layers = np.empty((side * side, 2), "<u4")
    layers[:, 0] = words(colour)
    layers[:, 1] = words(normal) if normal else 0x8080
    if normal and normal.green == "down":
        layers[:, 1] ^= 0xFF00
    mottle = noise(rng.child("mottle"), 256, frequency=4, octaves=6, roughness=0.6)
    mottled = np.asarray(resized(Image.fromarray((mottle * 255).astype(np.uint8))))
    layers.view(np.uint8)[:, 3] = mottled.ravel()
    return _doubled(layers.view("<u8").reshape(side, side))


def _doubled(words: Array) -> Array:
    """A tile with the mean of each two neighbours put between them, byte by byte."""

    def mean(a: Array, b: Array) -> Array:
        # Shared bits and half of the others. An odd sum rounds up as often as down.
        differing = a ^ b
        return (a & b) + ((differing & ~_LOW_BITS) >> 1) + (differing & a & _LOW_BITS)

    side = len(words)
    result = np.empty((side, 2, side, 2), words.dtype)
    for rows in bands(side, 8 * side):
        own = words.take(range(rows.start, rows.stop + 1), axis=0, mode="wrap")
        for column, each in enumerate((own, mean(own, np.roll(own, -1, axis=1)))):
            result[rows, 0, :, column] = each[:-1]
            result[rows, 1, :, column] = mean(each[:-1], each[1:])
    return result.reshape(2 * side, 2 * side)


def _measures(planes: Array) -> Array:
    """The matrix that takes points (x, y, z, 1) to how far they lie outside each plane."""
    return (planes * (1, 1, 1, -1)).astype(np.float32)


class _Faces:
    """The faces of a block that one chart shows."""

    def __init__(self, block: Solid, charts: Charts, chart: int, own: Array, size: int) -> None:
        """`own` says which of the block's planes belong to the chart, in an atlas of `size`."""
        plane, axes = charts.planes[chart], charts.axes[chart]
        across, down = axes / np.square(axes).sum(axis=1, keepdims=True)
        corner = plane[:3] * plane[3] + (0.5 / size - charts.origins[chart]) @ (across, down)
        columns = [(*across / size, 0), (*down / size, 0), (*corner, 1), (*-plane[:3], 0)]
        # From a texel's column, its row, 1 and its depth under the chart's plane, to its point.
        self._to_point = np.array(columns, np.float32).T
        self.turns = (unit(axes) * [[1], [-1]] @ TRIPLANAR_AXES.swapaxes(1, 2)).astype(np.float32)
        """For each projection, what takes its normal map's red and green to the chart's."""
        # Only the chart's own faces and those that touch them matter.
        own[(block.planes[:, :3] @ plane[:3]).argmax()] = True
        own[block.meeting[own[block.meeting].any(axis=1)]] = True
        near = block.planes[own]
        front = near[near[:, :3] @ plane[:3] > 0.05]
        self._near = _measures(near)
        self._drops = _measures(front / (front[:, :3] @ plane[:3])[:, None]) @ self._to_point[:, :3]
        bends = near[:, :3] @ front[:, :3].T
        steepness = np.maximum(1 - bends**2, 1e-6) ** -0.5
        # A face has no edge with itself, and a shallow edge wears less.
        relief = 0.016 * smoothstep(0.8, 1, bends) ** 2 + (bends > 0.9999)
        weights = np.square(front[:, :3].T)
        weights = np.maximum(weights - 0.7 * weights.max(axis=0), 0)
        rows = [weights / weights.sum(axis=0), steepness, relief]
        self._by_face = np.vstack(rows, dtype=np.float32)

    def under(self, columns: Array, rows: Array, others: list[Array]) -> list[Array]:
        """Under each texel: the point, triplanar weights, and the ways to an edge and a neighbour.

        `others` are the measures of the other blocks.
        """
        texels = np.empty((4, len(rows)), np.float32)
        texels[0], texels[1], texels[2] = columns, rows, 1
        drops = self._drops @ texels[:3]
        drop = drops.max(axis=0)
        found = taken_in_runs(self._by_face, first_at(drops, drop))
        drop.clip(-np.inf, 0.2, out=texels[3])
        points = self._to_point @ texels
        gaps = self._near @ points
        np.abs(gaps, out=gaps)
        gaps *= found[3 : 3 + len(gaps)]
        gaps += found[3 + len(gaps) :]
        gap, sample = np.ones_like(drop), points[:, ::_SAMPLE_STRIDE].T.copy()
        for planes in others:
            # Few of a block's planes face these points.
            facing = np.bincount((sample @ planes.T).argmax(axis=1), minlength=len(planes)) > 0
            np.minimum(gap, (planes[facing] @ points).max(axis=0), out=gap)
        return [points[:3], found[:3], gaps.min(axis=0), gap]


def _projected(stone: Array, places: Array, weights: Array, turns: Array) -> Array:
    """(6, n): RGB and noise in 0..255, and how the normal tips along the chart's two axes."""
    side, total = len(stone), np.zeros((6, len(places.T)), np.float32)
    for weight, axes, turn in zip(weights, TRIPLANAR_AXES, turns, strict=True):
        if not (count := np.count_nonzero(seen := weight > 0)):
            continue
        # Most of a chart is one face, and only the chips round it need other projections.
        few = np.flatnonzero(seen) if count < 0.4 * len(seen) else None
        at = places if few is None else places.take(few, axis=1, mode="wrap")
        x, y = np.floor(axes @ at).astype(np.int32)
        words = stone.take(wrapped(~y, side) * side + wrapped(x, side), mode="wrap")
        found = words.view(np.uint8).reshape(-1, 8).T[:6].astype(np.float32, order="C")
        found[4:] = turn / 127.5 @ (found[4:] - 127.5)
        if few is None:
            found *= weight
            total += found
        else:
            found *= weight.take(few)
            np.add.at(total.ravel(), (few + len(seen) * _LAYERS).ravel(), found.ravel())
    return total


def _weather(
    height: Array, edge: Array, gap: Array, mottle: Array, bevel: float, summit: float
) -> tuple[Array, Array]:
    """How worn and how shaded each point is, each up to 1."""
    ragged = smoothstep(64, 191, mottle)
    worn = smoothstep(1, 0.35, edge / (bevel * (1.5 - ragged)))
    worn = worn * (0.9 - 0.7 * ragged) + 0.25 * smoothstep(0.07, 0, edge)
    gap = gap.clip(0, 1)
    light = 1 - 0.5 * np.exp(gap / (-0.08 * summit)) - 0.4 * np.exp(gap / -0.008)
    light *= 1 - 0.5 * smoothstep(0.3 * summit, 0, height) ** 2
    return worn * light**2, 1 - light
