"""Paints a rock's atlas from its shape: stone all over, pale worn edges and dark crevices."""

from dataclasses import dataclass

import numpy as np

from assetgen.arrays import Array, bands, smoothstep, unit
from assetgen.asset import Random, Texture
from assetgen.errors import AssetgenError
from assetgen.geometry.rocks import Rock
from assetgen.geometry.rocks_atlas import Charts
from assetgen.geometry.rocks_solid import Solid, beyond
from assetgen.limits import require_side
from assetgen.textures import noise

# Right and up of the images projected along X, Y and Z.
_PROJECTIONS = np.array(
    [((0, 0, -1), (0, 1, 0)), ((1, 0, 0), (0, 0, -1)), ((1, 0, 0), (0, 1, 0))], np.float32
)
_SHADE = np.array([0.42, 0.44, 0.52], np.float32)[:, None]
_HIGHLIGHT = np.array([0.4, 0.385, 0.33], np.float32)[:, None]


@dataclass(frozen=True)
class RockMaps:
    colour: Texture
    normal: Texture | None
    cover_mask: Texture
    """High in crevices and low on worn edges, as moss and drifts lie."""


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
    """Projects tileable maps from three sides, `tiling` times across the rock's width."""
    require_side(size)
    if not tiling > 0:
        raise AssetgenError(f"A rock's tiling must be above 0, not {tiling}.")
    side = int(np.clip(1.5 * size / (rock.atlas_span * tiling), 4, 2 * size))
    stone = _layers(rng, colour, normal, side)
    slide = rng.stream("slide").random(3, np.float32)
    atlas = np.empty((size, size, 7), np.uint8)
    atlas[:] = (*stone.mean(axis=0)[:3], 128, 128, 255, 128)
    for block, charts in rock.blocks:
        others = [other for other, _ in rock.blocks if other is not block]
        for chart, box in enumerate(np.rint(charts.boxes * size).astype(int)):
            (left, top), (right, bottom) = box
            window = atlas[top:bottom, left:right]
            u, v = ((np.arange(*ends, dtype=np.float32) + 0.5) / size for ends in box.T)
            for rows in bands(len(v), len(u) * 8) if window.size else ():
                points, facing, edge = _surface(block, charts, chart, u, v[rows])
                texel, bump = _projected(stone, side, points * tiling + slide, facing)
                worn, shade = _weather(points, edge, texel[5], others, rock.bevel)
                rgb = texel[:3] * (1 + _HIGHLIGHT * worn * weathering)
                rgb *= 1 + (_SHADE - 1) * shade * weathering
                tilt = unit(charts.axes[chart]).astype(np.float32) @ bump * (1 - 0.6 * worn)
                tilted = unit(np.stack([tilt[0], -tilt[1], np.ones_like(worn)], axis=1)).T
                mask = texel[5] + 0.3 * shade - 0.14 * np.maximum(worn, 0)
                layers = np.vstack([rgb, tilted * 0.5 + 0.5, mask]).clip(0, 1) * 255 + 0.5
                window[rows] = layers.T.reshape(-1, len(u), 7)
    return RockMaps(
        Texture(atlas[..., :3].copy()),
        normal and Texture(atlas[..., 3:6].copy(), "normal", name="normal"),
        Texture(atlas[..., 6].copy(), "mask", name="cover_mask"),
    )


def _layers(rng: Random, colour: Texture, normal: Texture | None, side: int) -> Array:
    """(side * side, 6) in 0..255: RGB, the normal's right and up, and noise."""
    from PIL import Image

    def resized(texture: Texture, channel: int) -> Array:
        channel = channel if texture.pixels.shape[2] > 2 else 0
        image = Image.fromarray(texture.pixels[..., channel] * np.float32(255 / texture.peak))
        return np.asarray(image.resize((side, side), Image.Resampling.BILINEAR))

    flat = np.full((side, side), 127.5, np.float32)
    right, up = (resized(normal, axis) if normal else flat for axis in (0, 1))
    if normal and normal.green == "down":
        up = 255 - up
    mottle = noise(rng.child("mottle"), side, frequency=4, octaves=6, roughness=0.6) * 255
    layers = [*(resized(colour, channel) for channel in range(3)), right, up, mottle]
    return np.stack(layers, axis=-1).reshape(-1, 6)


def _surface(
    block: Solid, charts: Charts, chart: int, u: Array, v: Array
) -> tuple[Array, Array, Array]:
    """Under each texel: the point, its face's normal, and the distance to that face's edge."""
    planes, plane = block.planes.astype(np.float32), charts.planes[chart].astype(np.float32)
    across, down = np.linalg.pinv(charts.axes[chart]).T.astype(np.float32)
    u, v = u - float(charts.origins[chart, 0]), v - float(charts.origins[chart, 1])
    points = (u[:, None] * across + v[:, None, None] * down + plane[:3] * plane[3]).reshape(-1, 3)
    cosines = planes[:, :3] @ plane[:3]
    front = cosines > 0.05
    planes, cosines = planes[front], cosines[front, None]
    drops = beyond(planes, points) / cosines
    face = drops.argmax(axis=0)
    points -= np.minimum(drops.max(axis=0), 0.2)[:, None] * plane[:3]

    every = block.planes.astype(np.float32)
    bends = every[:, :3] @ planes[:, :3].T
    sines = np.sqrt(np.maximum(1 - bends**2, 1e-6))
    # A face has no edge with itself, and a shallow one wears less.
    gaps = np.abs(beyond(every, points)) / sines.take(face, axis=1)
    gaps += (0.03 * smoothstep(0.9, 1, bends) ** 6 + (bends > 0.9999)).take(face, axis=1)
    return points, planes[face, :3], gaps.min(axis=0)


def _projected(stone: Array, side: int, points: Array, facing: Array) -> tuple[Array, Array]:
    """The (6, n) layers in 0..1, and the (3, n) direction in which they tip the normal."""
    weights = np.square(facing.T)
    weights = np.maximum(weights - 0.7 * weights.max(axis=0), 0)
    weights /= weights.sum(axis=0)
    texel, bump = np.zeros((6, len(points)), np.float32), np.zeros((3, len(points)), np.float32)
    for weight, axes in zip(weights, _PROJECTIONS, strict=True):
        if weight.any():
            x, y = np.floor(axes @ points.T * side).astype(np.int32)
            found = stone.take(~y % side * side + x % side, axis=0).T * (weight / 255)
            texel += found
            bump += axes.T @ (found[3:5] * 2 - weight)
    return texel, bump


def _weather(
    points: Array, edge: Array, mottle: Array, others: list[Solid], bevel: float
) -> tuple[Array, Array]:
    """How worn and how shaded each point is, each up to 1."""
    ragged = smoothstep(0.25, 0.75, mottle)
    worn = smoothstep(1, 0.35, edge / (bevel * (1.5 - ragged)))
    worn = worn * (0.8 - 0.45 * ragged) + 0.25 * smoothstep(0.07, 0, edge)
    light = 1 - 0.5 * smoothstep(0.55, 0, points[:, 1] / 0.3) ** 2
    for other in others:
        gap = np.maximum(beyond(other.planes.astype(np.float32), points).max(axis=0), 0)
        light *= 1 - 0.5 * np.exp(gap / -0.05) - 0.4 * np.exp(gap / -0.008)
    return worn * light**2, 1 - light
