"""Copies of plants, evenly spread over a mesh and sorted into chunks."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from assetgen.asset import Mesh, Random, Texture
from assetgen.asset.instances import RECORD, Instances
from assetgen.core.arrays import Array, bands
from assetgen.core.errors import AssetgenError
from assetgen.core.limits import require_instances
from assetgen.nature.planting.roots import Roots, even_roots
from assetgen.nature.planting.soil import Soil, Where
from assetgen.nature.planting.variety import Varier, Variety

PER_CHUNK = 4096
_MOST_CHUNKS_ACROSS = 1024
_MOST_KINDS = 256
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
    `where(x, y, z)` is a further mask, from 0 to 1; faces with 0 at every corner stay bare.
    Nothing grows outside `slopes`, in degrees from level, or `heights`, in metres.
    Copies are culled and given LODs in square chunks of up to about `per_chunk`.
    """
    if (count is None) == (density is None) or not 0 < (count or density or 0) < np.inf:
        raise AssetgenError("Scattering needs either a count or a density, above 0.")
    if not 0 < len(weights) <= _MOST_KINDS or not all(0 < each < np.inf for each in weights):
        raise AssetgenError(f"A mix needs 1 to {_MOST_KINDS} weights, each above 0.")
    require_instances(count or 0)
    soil = Soil(ground, masks, slopes, heights, where)
    area, peak = soil.survey(rng)
    count = round(area * density) if density else int(count or 0)
    require_instances(count)
    if count < len(weights):
        raise AssetgenError(
            f"That makes {count} plants, too few for one of each kind. Raise the count or density."
        )
    roots = even_roots(rng, soil, count, area, peak)
    shares = _shares(count, weights)
    kinds = _assign_kinds(rng, roots, shares)
    order, starts = _chunked(roots, kinds, (max(per_chunk, 1) * area / count / peak) ** 0.5)

    varier, records = Varier(rng, variety or Variety()), np.empty(count, RECORD)
    for some in bands(count, 8):
        chosen = order[some]
        normals = soil.normals.take(roots.faces[chosen], axis=0)
        records[some] = varier.records(roots.points.take(chosen, axis=1), normals)
    ends = np.cumsum(shares)
    return [
        Instances(records[start:end], starts[(starts >= start) & (starts <= end)] - start)
        for start, end in zip(ends - shares, ends, strict=True)
    ]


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
