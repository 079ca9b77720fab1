"""Boxes round an asset, as (2, 3) arrays of the low and high corner."""

from collections.abc import Iterable, Sequence

import numpy as np

from assetgen.asset.asset import Part, Scatter
from assetgen.asset.layer_travel import layer_travel
from assetgen.asset.mesh import Sway
from assetgen.core.arrays import Array, length
from assetgen.effects import Wind

# How far a surround reaches past what it holds, over the width of that.
_LEAST_SURROUND = 1.0


def box(points: Array) -> Array:
    if len(points) < 100:
        return np.array([np.minimum.reduce(points), np.maximum.reduce(points)])
    # NumPy reduces a long, narrow table several times as fast one column at a time.
    return np.array([[each.min() for each in points.T], [each.max() for each in points.T]])


def rest_bounds(parts: Iterable[Part]) -> Array:
    return box(np.concatenate([box(part.mesh.positions) + part.at for part in parts]))


def without_surround(parts: Sequence[Part]) -> list[Part]:
    """The parts, less any that is only a ring far round the rest, as a terrain's horizon is."""
    if len(parts) < 2:
        return [*parts]
    plans = np.array([box(part.mesh.positions) + part.at for part in parts])[..., ::2]
    widest = int(np.ptp(plans, axis=1).prod(axis=1).argmax())
    (low, high), ring = plans[widest], parts[widest]
    inner = box(np.delete(plans, widest, axis=0).reshape(-1, 2))
    margin = _LEAST_SURROUND * np.ptp(inner, axis=0)
    if (low < inner[0] - margin).all() and (high > inner[1] + margin).all():
        places = ring.mesh.positions[:, ::2] + ring.at[::2]
        beyond = (places > inner.mean(axis=0))[ring.mesh.triangles]
        spans_middle = (beyond.any(axis=1) & ~beyond.all(axis=1)).all(axis=1)
        if not spans_middle.any():
            return [part for part in parts if part is not ring]
    return [*parts]


def swaying_bounds(parts: Iterable[Part]) -> Array:
    """Holds every vertex in any wave, and in a wind of any direction and strength."""
    return box(np.concatenate([_reach(part) + _moved(part) + part.at for part in parts]))


def chunk_bounds(scatter: Scatter) -> Array:
    """(chunks, 2, 3) round every LOD of each chunk's copies, in any wind or push."""
    tilt = scatter.instances.spread.tilt
    return _placed(scatter, [_turned_reach(part, tilt) for part in scatter.all_parts]) + box(
        np.concatenate([_moved(part) for part in scatter.all_parts])
    )


def chunk_rest_bounds(scatter: Scatter) -> Array:
    """(chunks, 2, 3) round each chunk's copies in still air."""
    tilt = scatter.instances.spread.tilt
    return _placed(scatter, [_turned(part.mesh.positions, tilt) for part in scatter.all_parts])


def _placed(scatter: Scatter, corners: list[Array]) -> Array:
    # With the origin inside, the largest copy's box holds every smaller one.
    prototype = box(np.vstack([np.zeros(3), *(each.reshape(-1, 3) for each in corners)]))
    spread = scatter.instances.spread
    return spread.boxes + spread.scales[:, None, None] * prototype


def _turned(points: Array, tilt: float) -> Array:
    """(2, n, 3): the box that each point stays in at any heading and up to this tilt."""
    aside = np.hypot(points[:, 0], points[:, 2], dtype=float)
    length, polar = np.hypot(aside, points[:, 1]), np.arctan2(aside, points[:, 1])
    least, most = np.maximum(polar - tilt, 0), np.minimum(polar + tilt, np.pi)
    wide = np.sin(np.clip(np.pi / 2, least, most))
    corners = np.array([[-wide, np.cos(most), -wide], [wide, np.cos(least), wide]]) * length
    return corners.swapaxes(1, 2)


def _turned_reach(part: Part, tilt: float) -> Array:
    """The wind blows in world space, so a vertex can go anywhere within its arc of its anchor."""
    positions, sway, wind = part.mesh.positions, part.mesh.sway, part.material.wind
    rest = _turned(positions, tilt)
    if wind is None or sway is None:
        return rest
    if sway.layered:
        return _layered(rest, _turned(positions - sway.stem, tilt), sway, wind)
    hanging = sway.hanging >= 0.5
    factor = np.where(hanging, abs(wind.vertical_bend), -wind.vertical_bend)
    rise, one = np.abs(factor) + np.abs(1 - factor), np.ones(len(positions))
    # A standing vertex never dips under its anchor.
    reach = np.array([[-one, -rise * hanging, -one], [one, rise, one]]) * _arcs(sway)
    return np.concatenate([rest, _turned(positions - sway.stem, tilt) + reach.swapaxes(1, 2)])


def _layered(rest: Array, anchors: Array, sway: Sway, wind: Wind) -> Array:
    """(2, n, 3): each vertex stays near its place at rest, and within its stem of its anchor."""
    carried, swung = (each[:, None] for each in layer_travel(sway, wind))
    stem = np.linalg.norm(sway.stem, axis=1, keepdims=True)
    low = np.maximum(rest[0] - swung, anchors[0] - stem) - carried
    return np.array([low, np.minimum(rest[1] + swung, anchors[1] + stem) + carried])


def _arcs(sway: Sway) -> Array:
    """Each stem's length along its curl."""
    straight = length(sway.stem)
    if not sway.curl.any():
        return straight
    return straight / np.sinc(np.hypot(*sway.curl.T) * sway.weight / 2)


def _moved(part: Part) -> Array:
    """The box of all the moves that effects other than the wind can give a vertex."""
    reach = np.add.reduce([effect.reach() for effect in part.material.effects])
    return np.array([-reach, reach])


def _reach(part: Part) -> Array:
    positions, sway, wind = part.mesh.positions, part.mesh.sway, part.material.wind
    if wind is None or sway is None:
        return box(positions)
    if sway.layered:
        rest = np.array([positions, positions])
        return box(_layered(rest, rest - sway.stem, sway, wind).reshape(-1, 3))
    turn = sway.weight * np.pi / 2
    arc = _arcs(sway)
    # A vertex moves no further than its arc times the added angle, and stays within that arc's
    # length of its anchor.
    travel, arc = (arc * turn * wind.max_bend)[:, None], arc[:, None]
    low = np.maximum(-travel, -arc - sway.stem)
    high = np.minimum(travel, arc - sway.stem)
    standing = sway.hanging < 0.5
    factor = np.where(standing, -wind.vertical_bend, abs(wind.vertical_bend))
    one, other = low[:, 1] * factor, high[:, 1] * factor
    low[:, 1], high[:, 1] = np.minimum(one, other), np.maximum(one, other)
    np.maximum(low[:, 1], -np.maximum(sway.stem[:, 1], 0), out=low[:, 1], where=standing)
    return box(np.concatenate([positions + low, positions + high]))
