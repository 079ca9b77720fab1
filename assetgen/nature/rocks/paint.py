"""Paints a rock's atlas from its shape: stone all over, pale worn edges and dark crevices."""

from dataclasses import dataclass

import numpy as np

from assetgen.asset import Random, Texture
from assetgen.core.arrays import (
    Array,
    bands,
    first_at,
    interleaved,
    smoothstep,
    taken_in_runs,
    unit,
    wrapped,
)
from assetgen.core.copying import Replaceable
from assetgen.core.errors import AssetgenError
from assetgen.core.limits import require_side
from assetgen.images.noise.fractal import noise
from assetgen.images.packed import eight_bit
from assetgen.meshes.box_uvs import TRIPLANAR_AXES
from assetgen.nature.rocks.atlas import Charts, chart_of
from assetgen.nature.rocks.shape import Rock
from assetgen.nature.rocks.solid import Solid

_SHADE = np.array([0.42, 0.44, 0.52], np.float32)[:, None]
_HIGHLIGHT = np.array([0.4, 0.385, 0.33], np.float32)[:, None]
_SHIFTS = np.array([[0], [8], [16], [24]], np.uint32)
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
    texels = size / (rock.atlas_span * tiling)
    side = int(np.clip(1.8 * texels, 4, 2 * size))
    stone = _layers(rng, colour, normal, texels, side)
    slide = rng.stream("slide").random(3, np.float32)
    summit = max(float(block.corners[:, 1].max()) for block, _ in rock.blocks)
    atlas = np.empty((7, size, size), np.uint8)
    plain = (*stone.view(np.uint8)[::61, :3].mean(axis=0), 128, 128, 255, 128)
    atlas[:] = np.array(plain, np.uint8)[:, None, None]
    for block, charts in rock.blocks:
        others = [_measures(other.planes) for other, _ in rock.blocks if other is not block]
        for chart, box in enumerate(np.rint(charts.boxes * size).astype(int)):
            (left, top), (right, bottom) = box
            window = atlas[:, top:bottom, left:right]
            if not window.size:
                continue
            u, v = ((np.arange(*ends, dtype=np.float32) + 0.5) / size for ends in box.T)
            faces = _Faces(block, charts, chart)
            frame = (unit(charts.axes[chart]) * [[1], [-1]]).astype(np.float32)
            for rows in bands(len(v), len(u) * 8):
                points, weights, edge = faces.under(u, v[rows])
                places = (points[:3] * tiling + slide[:, None]) * side
                texel, tilt = _projected(stone, side, places, weights, frame)
                worn, shade = _weather(points, edge, texel[3], others, rock.bevel, summit)
                layers = np.empty((7, len(edge)), np.float32)
                np.multiply(texel[:3], _HIGHLIGHT * weathering * worn + 1, out=layers[:3])
                layers[:3] *= (_SHADE - 1) * weathering * shade + 1
                tilt *= 1 - 0.6 * worn
                layers[5] = 0.5 / np.sqrt(tilt[0] * tilt[0] + tilt[1] * tilt[1] + 1)
                np.multiply(tilt, layers[5], out=layers[3:5])
                layers[3:6] += 0.5
                layers[6] = (
                    2 * texel[3] - 0.85 + 0.55 / summit * points[1] + 0.3 * shade - 0.1 * worn
                )
                layers *= 255
                layers += 0.5
                window[:, rows] = layers.clip(0, 255, out=layers).reshape(7, -1, len(u))
    return RockMaps(
        Texture(interleaved(atlas[:3])),
        normal and Texture(interleaved(atlas[3:6]), "normal", name="normal"),
        Texture(atlas[6].copy(), "mask", name="cover_mask"),
    )


def _layers(
    rng: Random, colour: Texture, normal: Texture | None, texels: float, side: int
) -> Array:
    """The stone's maps as (side * side, 2) words of four bytes: RGB and noise, and the normal.

    Filtered down to what the atlas can hold and enlarged again, so that the nearest sample will do.
    """
    from PIL import Image

    def resized(image: Image.Image, length: int) -> Image.Image:
        return image.resize((length, length), Image.Resampling.BILINEAR)

    def filtered(texture: Texture) -> Image.Image:
        pixels = eight_bit(texture.pixels)
        image = Image.fromarray(pixels[..., :3] if pixels.shape[2] > 2 else pixels[..., 0])
        return resized(image.convert("RGB"), round(np.clip(0.85 * texels, 1, max(image.size))))

    def words(image: Image.Image) -> Array:
        return np.frombuffer(resized(image, side).tobytes("raw", "RGBX"), "<u4")

    layers = np.empty((side * side, 2), "<u4")
    layers[:, 0] = words(filtered(colour))
    layers[:, 1] = words(filtered(normal)) if normal else 0x8080
    if normal and normal.green == "down":
        layers[:, 1] ^= 0xFF00
    mottle = noise(rng.child("mottle"), 256, frequency=4, octaves=6, roughness=0.6)
    mottled = np.asarray(resized(Image.fromarray((mottle * 255).astype(np.uint8)), side))
    layers.view(np.uint8)[:, 3] = mottled.ravel()
    return layers


def _measures(planes: Array) -> Array:
    """The matrix that takes points (x, y, z, 1) to how far they lie outside each plane."""
    return (planes * (1, 1, 1, -1)).astype(np.float32)


class _Faces:
    """The faces of a block that one chart shows."""

    def __init__(self, block: Solid, charts: Charts, chart: int) -> None:
        plane = charts.planes[chart]
        across, down = charts.axes[chart] / np.square(charts.axes[chart]).sum(axis=1, keepdims=True)
        corner = plane[:3] * plane[3] - charts.origins[chart] @ (across, down)
        columns = [(*across, 0), (*down, 0), (*corner, 1), (*plane[:3], 0)]
        self._across, self._down, self._corner, self._out = np.array(columns, np.float32)[..., None]
        # Only the chart's own faces and those that touch them matter.
        own = chart_of(charts.planes, block.planes) == chart
        own[(block.planes[:, :3] @ plane[:3]).argmax()] = True
        near = block.planes[np.unique(block.meeting[own[block.meeting].any(axis=1)])]
        front = near[near[:, :3] @ plane[:3] > 0.05]
        self._near = _measures(near)
        self._drops = _measures(front / (front[:, :3] @ plane[:3])[:, None])
        bends = near[:, :3] @ front[:, :3].T
        steepness = np.maximum(1 - bends**2, 1e-6) ** -0.5
        # A face has no edge with itself, and a shallow edge wears less.
        relief = 0.016 * smoothstep(0.8, 1, bends) ** 2 + (bends > 0.9999)
        weights = np.square(front[:, :3].T)
        weights = np.maximum(weights - 0.7 * weights.max(axis=0), 0)
        rows = [weights / weights.sum(axis=0), steepness, relief]
        self._by_face = np.vstack(rows, dtype=np.float32)

    def under(self, u: Array, v: Array) -> tuple[Array, Array, Array]:
        """Under each texel: the point (x, y, z, 1), triplanar weights, and the way to an edge."""
        rows, columns = self._down * v + self._corner, self._across * u
        points = (rows[:, :, None] + columns[:, None]).reshape(4, -1)
        drops = self._drops @ points
        drop = drops.max(axis=0)
        found = taken_in_runs(self._by_face, first_at(drops, drop))
        points -= drop.clip(-np.inf, 0.2) * self._out
        gaps = self._near @ points
        np.abs(gaps, out=gaps)
        gaps *= found[3 : 3 + len(gaps)]
        gaps += found[3 + len(gaps) :]
        return points, found[:3], gaps.min(axis=0)


def _projected(
    stone: Array, side: int, places: Array, weights: Array, frame: Array
) -> tuple[Array, Array]:
    """The (4, n) RGB and noise in 0..1, and (2, n) how the normal tips along the frame's axes."""
    texel, tilt = np.zeros((4, len(places.T)), np.float32), np.zeros((2, len(places.T)), np.float32)
    for weight, axes in zip(weights, TRIPLANAR_AXES, strict=True):
        if not (seen := np.flatnonzero(weight > 0)).size:
            continue
        some = slice(seen[0], seen[-1] + 1)
        x, y = np.floor(axes @ places[:, some]).astype(np.int32)
        words = stone.take(wrapped(~y, side) * side + wrapped(x, side), axis=0)
        found = np.empty((6, len(x)), np.float32)
        for word, rows in zip(words.T, (found[:4], found[4:]), strict=True):
            rows[:] = (word.copy() >> _SHIFTS[: len(rows)] & 255).view(np.int32)
        found[4:] -= 127.5
        found *= weight[some] / 255
        texel[:, some] += found[:4]
        tilt[:, some] += 2 * frame @ axes.T @ found[4:]
    return texel, tilt


def _weather(
    points: Array, edge: Array, mottle: Array, others: list[Array], bevel: float, summit: float
) -> tuple[Array, Array]:
    """How worn and how shaded each point is, each up to 1."""
    ragged = smoothstep(0.25, 0.75, mottle)
    worn = smoothstep(1, 0.35, edge / (bevel * (1.5 - ragged)))
    worn = worn * (0.9 - 0.7 * ragged) + 0.25 * smoothstep(0.07, 0, edge)
    gap = np.ones_like(edge)
    sample = points[:, ::_SAMPLE_STRIDE]
    for planes in others:
        # Few of a block's planes face these points.
        facing = np.unique((planes @ sample).argmax(axis=0))
        np.minimum(gap, (planes[facing] @ points).max(axis=0), out=gap)
    gap = gap.clip(0, 1)
    light = 1 - 0.5 * np.exp(gap / (-0.08 * summit)) - 0.4 * np.exp(gap / -0.008)
    light *= 1 - 0.5 * smoothstep(0.3 * summit, 0, points[1]) ** 2
    return worn * light**2, 1 - light
