"""Copies of plants, evenly spread over a mesh and sorted into chunks."""

from collections.abc import Sequence
from itertools import pairwise
from typing import Any

import numpy as np

from assetgen.asset import Mesh, Random, Texture
from assetgen.asset.instances import RECORD, Instances
from assetgen.core.arrays import Array, bands
from assetgen.core.errors import AssetgenError
from assetgen.core.limits import require_instances
from assetgen.nature.planting.roots import Roots, even_roots
from assetgen.nature.planting.soil import Barren, Soil, Where
from assetgen.nature.planting.variety import Varier, Variety

PER_CHUNK = 4096
_MOST_CHUNKS_ACROSS = 1024
MOST_KINDS = 256
# Past this many readings of the rules that plant nothing, bare regions are first left out.
_MOST_READINGS = 2_000_000
_CURVE_SIDE = 1 << 16
_RANK_BITS, _INDEX_BITS = 10, 25


def scatter(rng: Random, ground: Mesh, **options: Any) -> Instances:
    """Spreads copies of one plant evenly over a mesh. The options are those of `scatter_mix`."""
    return scatter_mix(rng, ground, [1], **options)[0]


def scatter_mix(
    rng: Random,
    ground: Mesh,
    weights: Sequence[float],
    *,
    count: int | None = None,
    density: float | None = None,
    masks: Sequence[Texture] = (),
    where: Where | None = None,
    slopes: tuple[float, float] = (0.0, 50.0),
    heights: tuple[float | None, float | None] = (None, None),
    variety: Variety | None = None,
    per_chunk: int = PER_CHUNK,
) -> list[Instances]:
    """Spreads several kinds evenly over a mesh: instances for each weight, at least one of each.

    Give an exact `count`, or a `density` for each square metre of surface where the masks are
    white. Masks are seen from above and stretched over the ground, with their top row at -Z.
    `where(x, y, z)` is a further mask, from 0 to 1, which is read at each plant.
    Nothing grows outside `slopes`, in degrees from level, or `heights`, in metres.
    Copies are culled and given LODs in square chunks of up to about `per_chunk`.
    """
    if (count is None) == (density is None) or not 0 < (count or density or 0) < np.inf:
        raise AssetgenError("Scattering needs either a count or a density, above 0.")
    if not 0 < len(weights) <= MOST_KINDS or not all(0 < each < np.inf for each in weights):
        raise AssetgenError(f"A mix needs 1 to {MOST_KINDS} weights, each above 0.")
    soil = Soil(ground, masks, slopes, heights, where)
    roots, kinds, peak = counted_roots(rng, soil, weights, count, density)
    side = (max(per_chunk, 1) / peak) ** 0.5
    placed = instances_at(rng, soil.normals, roots, kinds, side, variety or Variety())
    return [instances for instances, _ in placed.values()]


def counted_roots(
    rng: Random, soil: Soil, weights: Sequence[float], count: int | None, density: float | None
) -> tuple[Roots, Array, float]:
    """An exact number of roots, the kind of each, and the most of them on a square metre."""
    require_instances(count or 0)
    area, peak = soil.survey(rng)
    wanted = area * density if density else count or 0
    if not area or wanted / area * peak * soil.laid_area > _MOST_READINGS + 8 * wanted:
        soil.narrow(rng)
        area, peak = soil.survey(rng)
    if not area:
        raise Barren(
            "Nothing can grow: the mask is black, or the rules allow nothing, on all or nearly all "
            "the ground that is within the slope and height limits."
        )
    count = round(area * density) if density else int(count or 0)
    require_instances(count)
    if count < len(weights):
        raise AssetgenError(
            f"That makes {count} plants, too few for one of each kind. Raise the count or density."
        )
    roots = even_roots(rng, soil, count, area, peak)
    return roots, _assign_kinds(rng, roots, _shares(count, weights)), count * peak / area


def instances_at(
    rng: Random, normals: Array, roots: Roots, kinds: Array, side: float, variety: Variety
) -> dict[int, tuple[Instances, Array]]:
    """Each kind's copies, in chunks about `side` metres wide, and the face that each stands on."""
    order, starts = _chunked(roots, kinds, side)
    varier, records, faces = Varier(rng, variety), np.empty(len(order), RECORD), roots.faces[order]
    for some in bands(len(order), 8):
        chosen = order[some]
        records[some] = varier.records(
            roots.points.take(chosen, axis=1),
            normals.take(faces[some], axis=0),
            None if roots.keys is None else roots.keys[chosen],
        )
    ends = np.cumsum(np.bincount(kinds)).tolist()
    return {
        kind: (
            Instances(records[start:end], starts[(starts >= start) & (starts <= end)] - start),
            faces[start:end],
        )
        for kind, (start, end) in enumerate(pairwise([0, *ends]))
        if end > start
    }


def _shares(count: int, weights: Sequence[float]) -> Array:
    """Splits `count` by the weights into whole numbers above 0."""
    running = np.cumsum([0, *np.divide(weights, max(weights))])
    shares = np.diff(np.rint(running / running[-1] * count)).astype(np.int64)
    for empty in np.flatnonzero(shares == 0):
        shares[shares.argmax()] -= 1
        shares[empty] = 1
    return shares


def _assign_kinds(rng: Random, roots: Roots, shares: Array) -> Array:
    """Each root's kind. Kinds take turns along a Z-order curve, so that rare ones do not bunch."""
    kinds = np.arange(len(shares), dtype=np.uint8).repeat(shares)
    if len(shares) == 1:
        return kinds
    stream = rng.stream("kinds")
    turns = np.concatenate([(np.arange(n) + stream.random(n)) / n for n in shares])
    spaced = sum((np.arange(_CURVE_SIDE) >> bit & 1) << 2 * bit for bit in range(16))
    plan = roots.points[::2] - roots.points[::2].min(axis=1, keepdims=True)
    x, z = (plan * ((_CURVE_SIDE - 1) / max(plan.max(), 1e-9))).astype(np.uint16)
    kinds[np.argsort(np.take(spaced, x) * 2 + np.take(spaced, z))] = kinds[np.argsort(turns)]
    return kinds


def _chunked(roots: Roots, kinds: Array, side: float) -> tuple[Array, Array]:
    """The order by kind, then square of about `side` metres, then rank; and where chunks start."""
    keys = kinds.astype(np.int64)
    for values in roots.points[::-2]:
        low, extent = values.min(), max(float(np.ptp(values)), 1e-9)
        across = int(np.clip(round(extent / side), 1, _MOST_CHUNKS_ACROSS))
        keys *= across
        keys += np.minimum(((values - low) * (across / extent)).astype(np.int16), across - 1)
    keys <<= _RANK_BITS
    keys += (roots.ranks * (2**_RANK_BITS - 1)).astype(np.int16)
    # Sorting the index along in the low bits is several times faster than argsort.
    keys <<= _INDEX_BITS
    keys += np.arange(len(keys), dtype=np.int32)
    keys.sort()
    order = keys.astype(np.int32) & (2**_INDEX_BITS - 1)
    keys >>= _RANK_BITS + _INDEX_BITS
    return order, np.flatnonzero(np.r_[True, keys[1:] != keys[:-1], True])
