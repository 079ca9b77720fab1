"""How detail falls with size on screen, and how a trail is laid. Every target follows this.

The functions are the reference for the engines' ports, and effects/field/maths.glsl repeats them
for each copy of a field.
"""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from assetgen.asset.asset import Part
from assetgen.asset.bounds import rest_bounds
from assetgen.core.arrays import Array
from assetgen.effects import ENGINE_LOOP_SECONDS
from assetgen.effects.push.effect import MAX_INTERACTORS, Footprint


@dataclass(frozen=True)
class Policy:
    """The numbers that engines receive. Pixels are rows of the picture."""

    detail_share: float = 0.3
    detail_pixels: float = 200.0
    """A thing keeps its finest level while it spans that share of the rows, or this many."""
    single_rank: float = 0.5
    """The rank of a model that is not a copy in a field."""
    fade: float = 0.125
    """The share of a level for which a plant that has an impostor still shows the one before."""
    fine_share: float = 1 / 216
    fine_pixels_least: float = 1.5
    fine_pixels_most: float = 5.0
    """Blades thin out once they are narrower than that share of the rows, within these limits."""
    fewest_kept: float = 1 / 16
    all_kept: float = 4 / 3
    """The range of `field_kept`. The last quarter narrows, so 1 would not keep all whole."""
    shadow_distance: float = 30.0
    """Where a field's shadows end, in metres, or in sizes for copies larger than a metre."""
    grass_shadow_distance: float = 15.0
    """The same for a field of blades, whose shadows soon merge into an even shade."""
    shadow_detail: float = 0.5
    """A field's shadows take their LODs from this share of its detail distance."""
    end_ratio: float = 128.0
    """The last LOD ends at this many detail distances, where it spans about a pixel."""
    trail_stride: float = 0.1
    """An interactor leaves a new footprint after it has moved this share of its radius."""
    max_interactors: int = MAX_INTERACTORS
    max_footprints: int = 128
    list_stride: float = 0.25
    """The limit and the stride where vertices read a list of footprints, and not a trail map."""
    weather_ease: float = 0.5
    """Seconds in which the weather goes most of the way to a new value: all but 1/e."""
    loop_seconds: float = ENGINE_LOOP_SECONDS


POLICY = Policy()

WANING = (24.0, 64.0)
"""In the preview, the copies of a small and sparse plant end between so many detail distances,
where they span from eight pixels to three. The last rank goes first, and each shrinks away."""


@dataclass(frozen=True)
class Detail:
    """Where a field gets simpler, in metres from the eye, and the limits on the share kept.

    Each is a number, or an array with one for each chunk or copy.
    """

    detail_distance: Any
    fine_distance: Any
    shadow_distance: Any
    least_kept: Any = POLICY.fewest_kept
    most_kept: Any = POLICY.all_kept
    pace: Any = 1
    """The levels that it goes down each time that the distance doubles."""
    fade: Any = 0.0
    """The share of a level for which the one before it still shows."""
    wane_distance: Any = 1e30
    """Where the last copy has gone, for a plant that wanes."""


def detail_distance(size: float, lens: float, rows: int) -> float:
    """Where a thing starts to lose detail. `lens` is the picture's height a metre from the eye."""
    return size * rows / (min(POLICY.detail_share * rows, POLICY.detail_pixels) * lens)


def fine_distance(width: float, lens: float, rows: int) -> float:
    """Where blades of this width start to thin out."""
    pixels = min(max(POLICY.fine_share * rows, POLICY.fine_pixels_least), POLICY.fine_pixels_most)
    return width * rows / (pixels * lens)


def shadow_distance(size: float, least: float = POLICY.shadow_distance) -> float:
    return least * max(1.0, size)


def least_shadow_distance(blades: bool) -> float:
    """Where the shadows of a field end, for copies of up to a metre."""
    return POLICY.grass_shadow_distance if blades else POLICY.shadow_distance


def lod_end(detail: float) -> float:
    """The distance beyond which nothing is drawn."""
    return detail * POLICY.end_ratio


def lod_level(away: float, detail: float, levels: int, rank: float = POLICY.single_rank) -> int:
    """The level at a distance. It goes up by one each time that the distance doubles."""
    return min(math.floor(math.log2(max(away / detail, 1)) + rank), levels - 1)


def lod_start(level: int, detail: float, pace: int = 1) -> float:
    """The distance from which a single model, or half of a field's copies, shows this level."""
    return detail * 2 ** ((level - POLICY.single_rank) / pace) if level else 0.0


def field_position(away: Array, detail: Detail) -> Array:
    """Add a copy's rank to this and round down, and that is its level, up to the last."""
    return np.asarray(detail.pace * np.log2(np.maximum(away / detail.detail_distance, 1)))


def unwaned(away: Array, detail: Detail) -> Array:
    """The rank at which copies have shrunk to nothing. It is over 1 where all still show."""
    first, last = WANING
    return np.asarray((1 - away / detail.wane_distance) * (last / (last - first)))


def chunk_spans(
    nearest: Array,
    furthest: Array,
    counts: Array,
    detail: Detail,
    levels: int | Array,
    shadows: bool,
) -> Array:
    """(levels, chunks, 2): the first and the end of each chunk's copies that may show a level.

    The distances are to the nearest and furthest root that a chunk could hold. None is (0, 0).
    """
    kept = np.maximum(detail.fine_distance / nearest, detail.least_kept)
    kept = np.minimum(kept, np.minimum(detail.most_kept, 1))
    kept = np.minimum(kept, unwaned(nearest, detail))
    if shadows:
        kept *= np.clip(3 - 3 * nearest / detail.shadow_distance, 0, 1)
    finest, coarsest = field_position(np.array([nearest, furthest]), detail)
    level = np.arange(np.max(levels, initial=1))[:, None]
    first, end = np.maximum(level - coarsest, 0), np.minimum(level + 1 + detail.fade - finest, kept)
    end = np.where(level < levels - 1, end, kept * (level < levels))
    spans = np.stack([np.floor(first * counts), np.ceil(end * counts)], axis=-1)
    return np.where((end > first)[..., None], spans, 0).astype(np.int32)


def tread(
    trail: Sequence[Footprint], now: Footprint, recovery: float, stride: float = POLICY.trail_stride
) -> list[Footprint]:
    """One interactor's footprints after a step, oldest first.

    Within a stride of its newest footprint, it renews that one where it lies.
    """
    kept = [each for each in trail if 0 <= now.time - each.time < recovery]
    walker = now.interactor
    if kept:
        last = kept[-1].interactor.position
        if math.dist(last, walker.position) < stride * walker.radius:
            kept.pop()
            now = replace(now, interactor=replace(walker, position=last))
    return [*kept, now] if recovery > 0 else []


@dataclass(frozen=True, eq=False)
class LodGroup:
    """Parts that change level together."""

    levels: tuple[tuple[Part, ...], ...]
    centre: Array
    """What the eye's distance is measured to."""
    size: float


def lod_groups(levels: Iterable[Sequence[Part]]) -> list[LodGroup]:
    """One group for each node if every level has the same nodes, and otherwise one for all."""
    nodes: list[dict[object, list[Part]]] = []
    for level in filter(None, levels):
        nodes.append({})
        for part in level:
            nodes[-1].setdefault((part.name, part.at), []).append(part)
    if not nodes:
        return []
    if all(each.keys() == nodes[0].keys() for each in nodes):
        return [_group([each[node] for each in nodes]) for node in nodes[0]]
    return [_group([[part for parts in each.values() for part in parts] for each in nodes])]


def _group(levels: list[list[Part]]) -> LodGroup:
    low, high = rest_bounds(levels[0]).astype(float)
    size = max(float((high - low).max()), 1e-3)
    return LodGroup(tuple(map(tuple, levels)), (low + high) / 2, size)
