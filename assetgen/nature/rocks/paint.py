"""Paints a rock's atlas from its shape: stone all over, pale worn edges and dark crevices."""

from dataclasses import dataclass

import numpy as np

from assetgen.asset import Random, Texture
from assetgen.core.arrays import Array, bands, first_at, smoothstep, unit, wrapped
from assetgen.core.copying import Replaceable
from assetgen.core.errors import AssetgenError
from assetgen.core.limits import require_side
from assetgen.images.noise.fractal import noise
from assetgen.meshes.box_uvs import TRIPLANAR_AXES
from assetgen.nature.rocks.atlas import Charts, chart_of
from assetgen.nature.rocks.shape import Rock
from assetgen.nature.rocks.solid import Solid, beyond

_SHADE = np.array([0.42, 0.44, 0.52], np.float32)[:, None]
_HIGHLIGHT = np.array([0.4, 0.385, 0.33], np.float32)[:, None]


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
    side = int(np.clip(2.5 * texels, 4, 2 * size))
    stone = _layers(rng, colour, normal, texels, side)
    slide = rng.stream("slide").random(3, np.float32)
    summit = max(float(block.corners[:, 1].max()) for block, _ in rock.blocks)
    atlas = np.empty((size, size, 7), np.uint8)
    atlas[:] = (*stone[::61, :3].mean(axis=0), 128, 128, 255, 128)
    for block, charts in rock.blocks:
        others = [other for other, _ in rock.blocks if other is not block]
        for chart, box in enumerate(np.rint(charts.boxes * size).astype(int)):
            (left, top), (right, bottom) = box
            window = atlas[top:bottom, left:right]
            u, v = ((np.arange(*ends, dtype=np.float32) + 0.5) / size for ends in box.T)
            for rows in bands(len(v), len(u) * 16) if window.size else ():
                points, facing, edge = _surface(block, charts, chart, u, v[rows])
                texel, bump = _projected(stone, side, points * tiling + slide, facing)
                worn, shade = _weather(points, edge, texel[5], others, rock.bevel, summit)
                rgb = texel[:3] * (1 + _HIGHLIGHT * worn * weathering)
                rgb *= 1 + (_SHADE - 1) * shade * weathering
                tilt = unit(charts.axes[chart]).astype(np.float32) @ bump * (1 - 0.6 * worn)
                tilted = unit(np.stack([tilt[0], -tilt[1], np.ones_like(worn)], axis=1)).T
                mask = 2 * texel[5] - 0.85 + 0.55 * points[:, 1] / summit + 0.3 * shade - 0.1 * worn
                layers = np.vstack([rgb, tilted * 0.5 + 0.5, mask]).clip(0, 1) * 255 + 0.5
                window[rows] = layers.T.reshape(-1, len(u), 7)
    return RockMaps(
        Texture(atlas[..., :3].copy()),
        normal and Texture(atlas[..., 3:6].copy(), "normal", name="normal"),
        Texture(atlas[..., 6].copy(), "mask", name="cover_mask"),
    )


def _layers(
    rng: Random, colour: Texture, normal: Texture | None, texels: float, side: int
) -> Array:
    """The stone's maps as (side * side, 6) bytes: RGB, the normal's right and up, and noise.

    Filtered down to what the atlas can hold and enlarged again, so that the nearest sample will do.
    """
    from PIL import Image

    def resized(pixels: Array) -> Array:
        image = Image.fromarray(pixels).convert("RGB")
        for each in (round(np.clip(0.85 * texels, 1, max(image.size))), side):
            image = image.resize((each, each), Image.Resampling.BILINEAR)
        return np.asarray(image)

    def as_bytes(texture: Texture) -> Array:
        pixels = (texture.pixels // (texture.peak // 255)).astype(np.uint8)
        return pixels[..., :3] if pixels.shape[2] > 2 else pixels[..., 0]

    layers = np.full((side, side, 6), 128, np.uint8)
    layers[..., :3] = resized(as_bytes(colour))
    if normal:
        layers[..., 3:] = resized(as_bytes(normal))
        if normal.green == "down":
            layers[..., 4] ^= 255
    mottle = noise(rng.child("mottle"), 256, frequency=4, octaves=6, roughness=0.6)
    mottled = Image.fromarray((mottle * 255).astype(np.uint8))
    layers[..., 5] = np.asarray(mottled.resize((side, side), Image.Resampling.BILINEAR))
    return layers.reshape(-1, 6)


def _surface(
    block: Solid, charts: Charts, chart: int, u: Array, v: Array
) -> tuple[Array, Array, Array]:
    """Under each texel: the point, its face's normal, and the distance to that face's edge."""
    plane = charts.planes[chart].astype(np.float32)
    across, down = np.linalg.pinv(charts.axes[chart]).T.astype(np.float32)
    u, v = u - float(charts.origins[chart, 0]), v - float(charts.origins[chart, 1])
    points = (u[:, None] * across + v[:, None, None] * down + plane[:3] * plane[3]).reshape(-1, 3)

    # Only the chart's own faces and those that touch them matter.
    own = chart_of(charts.planes, block.planes) == chart
    own[(block.planes[:, :3] @ plane[:3]).argmax()] = True
    near = block.planes[np.unique(block.meeting[own[block.meeting].any(axis=1)])].astype(np.float32)
    front = near[near[:, :3] @ plane[:3] > 0.05]
    drops = beyond(front, points) / (front[:, :3] @ plane[:3])[:, None]
    drop = drops.max(axis=0)
    face = first_at(drops, drop)
    points -= np.minimum(drop, 0.2)[:, None] * plane[:3]

    bends = near[:, :3] @ front[:, :3].T
    gaps = np.abs(beyond(near, points)) / np.sqrt(np.maximum(1 - bends**2, 1e-6)).take(face, axis=1)
    # A face has no edge with itself, and a shallow edge wears less.
    gaps += (0.016 * smoothstep(0.8, 1, bends) ** 2 + (bends > 0.9999)).take(face, axis=1)
    return points, front[:, :3].take(face, axis=0), gaps.min(axis=0)


def _projected(stone: Array, side: int, points: Array, facing: Array) -> tuple[Array, Array]:
    """The (6, n) layers in 0..1, and the (3, n) direction in which they tip the normal."""
    weights = np.square(facing.T, order="C")
    weights = np.maximum(weights - 0.7 * weights.max(axis=0), 0)
    weights /= weights.sum(axis=0)
    texel, bump = np.zeros((6, len(points)), np.float32), np.zeros((3, len(points)), np.float32)
    for weight, axes in zip(weights, TRIPLANAR_AXES, strict=True):
        if weight.any():
            x, y = np.floor(axes @ points.T * side).astype(np.int32)
            found = stone.take(wrapped(~y, side) * side + wrapped(x, side), axis=0)
            found = found.T.astype(np.float32, order="C") * (weight / 255)
            texel += found
            bump += axes.T @ (found[3:5] * 2 - weight)
    return texel, bump


def _weather(
    points: Array, edge: Array, mottle: Array, others: list[Solid], bevel: float, summit: float
) -> tuple[Array, Array]:
    """How worn and how shaded each point is, each up to 1."""
    ragged = smoothstep(0.25, 0.75, mottle)
    worn = smoothstep(1, 0.35, edge / (bevel * (1.5 - ragged)))
    worn = worn * (0.9 - 0.7 * ragged) + 0.25 * smoothstep(0.07, 0, edge)
    gap = np.ones_like(edge)
    for other in others:
        gap = np.minimum(gap, beyond(other.planes.astype(np.float32), points).max(axis=0))
    gap = np.maximum(gap, 0)
    light = 1 - 0.5 * np.exp(gap / (-0.08 * summit)) - 0.4 * np.exp(gap / -0.008)
    light *= 1 - 0.5 * smoothstep(0.3 * summit, 0, points[:, 1]) ** 2
    return worn * light**2, 1 - light
