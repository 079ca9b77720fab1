"""The flow map, which bends running water round rocks and leaves foam behind them.

Only the ground near a rock gets a page of it, so it is as fine on a kilometre of river as on ten
metres. effects/water/current.glsl reads it.
"""

import numpy as np
from numpy.typing import ArrayLike

from assetgen.asset import Mesh, Part, Texture
from assetgen.core.arrays import Array, smoothstep
from assetgen.core.errors import AssetgenError
from assetgen.effects import Water

MOST_ROCKS = 2000
_PAGE, _MOST_BLOCKS, _MOST_PAGES_ACROSS = 32, 2048, 128
# In a rock's radii.
_TEXEL, _REACH, _WAKE = 0.25, 3.5, 8.0


def flow_round(water: Part, centres: ArrayLike, radii: ArrayLike) -> Part:
    """Running water with a flow map that parts it round upright obstacles at XZ `centres`.

    It stalls before each, hurries past its sides, and trails foam behind. The mesh needs `flow`,
    and UVs that lie flat on it from above, within 0 to 1, as those of `lakes` do.
    """
    from scipy.spatial import KDTree

    mesh, places, sizes = water.mesh, np.asarray(centres, float), np.asarray(radii, float)
    if "flow" not in mesh.attributes or not isinstance(water.material.surface, Water):
        raise AssetgenError("flow_round needs a part that wears water, and whose mesh has flow.")
    if sizes.ndim != 1 or places.shape != (len(sizes), 2) or not np.isfinite(places).all():
        raise AssetgenError("flow_round needs an X and a Z for each radius.")
    if len(sizes) > MOST_ROCKS or not (np.isfinite(sizes) & (sizes > 0)).all():
        raise AssetgenError(f"flow_round takes up to {MOST_ROCKS} radii, each above 0.")
    # XZ is a complex number throughout.
    corner, sides = _plan_of_uvs(mesh)
    flows = mesh.attributes["flow"][KDTree(mesh.positions[:, ::2]).query(places)[1]] @ (1, 1j)
    running = np.abs(flows) > 0.02
    if not running.any():
        return water
    rocks = [*zip(places[running] @ (1, 1j), sizes[running], flows[running], strict=True)]
    block = (_PAGE - 1) * _TEXEL * np.median(sizes[running])
    counts = np.ceil(np.abs(sides) / block).clip(1, _MOST_BLOCKS).astype(int)
    steps = sides / counts
    to_blocks = np.linalg.inv([steps.real, steps.imag])
    down, across = np.mgrid[0 : 1 : _PAGE * 1j, 0 : 1 : _PAGE * 1j]
    pages: dict[tuple[int, int], Array] = {}
    for centre, radius, flow in rocks:
        onward = radius * flow / abs(flow)
        ends = (
            centre - corner + onward * np.add.outer((-_REACH, _WAKE), (-1j * _REACH, 1j * _REACH))
        )
        spans = to_blocks @ [ends.real.ravel(), ends.imag.ravel()]
        low, high = spans.min(axis=1).clip(0).astype(int), np.minimum(spans.max(axis=1) + 1, counts)
        for column in range(low[0], int(high[0])):
            for row in range(low[1], int(high[1])):
                texels = corner + (column + across) * steps[0] + (row + down) * steps[1]
                change = _disturbance((texels - centre) / onward, abs(flow))
                if np.abs(change).max() > 1 / 255:
                    page = pages.setdefault((row, column), np.zeros_like(change))
                    page[..., :2] += change[..., :2]
                    page[..., 2] = np.maximum(page[..., 2], change[..., 2])
        if len(pages) > _MOST_PAGES_ACROSS**2:
            raise AssetgenError("These rocks differ too much in size. Leave out the smallest.")
    maps = {**water.material.maps, **_paged(pages, counts)} if pages else water.material.maps
    return water.replace(material=water.material.replace(maps=maps))


def _plan_of_uvs(mesh: Mesh) -> tuple[complex, Array]:
    """Where the UV 0, 0 lies, and the sides along U and V."""
    known, places = np.c_[mesh.uvs, np.ones(len(mesh.uvs))], mesh.positions[:, ::2] @ (1, 1j)
    fit, _, rank, _ = np.linalg.lstsq(known, places)
    flat = rank == 3 and np.abs(known @ fit - places).max() < 1e-3 * np.abs(fit[:2]).max()
    if not flat or np.abs(mesh.uvs - 0.5).max() > 0.5001:
        raise AssetgenError("flow_round needs UVs that lie flat on the water, within 0 to 1.")
    return complex(fit[2]), fit[:2]


def _disturbance(offset: Array, speed: float) -> Array:
    """What a rock adds along the flow and across it, as shares of it, and the foam that it makes.

    `offset` is in its radii, with the flow along the real axis.
    """
    away, behind, aside = np.abs(offset), offset.real, np.abs(offset.imag)
    # Potential flow round a cylinder.
    added = -(offset**2) / np.maximum(away, 1) ** 4 * smoothstep(_REACH, 1.5, away)
    trailing = smoothstep(-0.6, 0.8, behind) * smoothstep(_WAKE, 0, behind)
    lee = trailing * smoothstep(1.1, 0.3, aside) * smoothstep(1, 2, away)
    # Foam piles up in front, and is shed from both sides.
    pillow = smoothstep(1.6, 0.9, away) * smoothstep(1.2, -0.5, behind)
    shed = trailing * smoothstep(0.85, 0, np.abs(aside - 0.75 - 0.04 * behind))
    foam = np.maximum(0.9 * pillow, shed) * 0.7 * np.tanh(1.4 * speed)
    return np.dstack([added.real - 0.45 * lee, added.imag, foam])


def _paged(pages: dict[tuple[int, int], Array], counts: Array) -> dict[str, Texture]:
    side = int(np.ceil(np.sqrt(len(pages))))
    index = np.zeros((counts[1], counts[0], 3), np.uint8)
    changes = np.zeros((side, _PAGE, side, _PAGE, 3), np.float32)
    for number, (block, change) in enumerate(pages.items()):
        row, column = divmod(number, side)
        index[block], changes[row, :, column] = (column, row, 255), change
    stored = np.rint(changes.clip(-1, 1) * (127, 127, 255) + (128, 128, 0)).astype(np.uint8)
    return {
        "flow_index": Texture(index, "mask", name="flow_index"),
        "flow_map": Texture(stored.reshape(side * _PAGE, -1, 3), "mask", name="flow_map"),
    }
