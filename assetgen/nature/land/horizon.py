"""Coarse hills round a heightfield, which join its rim and hide where it ends."""

import numpy as np

from assetgen.asset import Mesh, Random, Texture
from assetgen.core.arrays import Array, mix, smoothstep
from assetgen.images.noise.swell import swell
from assetgen.meshes.grid import grid_triangles
from assetgen.nature.land.drainage import sampled, softened
from assetgen.nature.land.paths import plan_of
from assetgen.nature.land.relief import hills

# The hills reach this many times as far from the middle as the rim does.
_REACH = 6
_MOST_A_SIDE = 96
_MAP_SIDE = 257


def horizon(rng: Random, ground: Array, normals: Array, height: float) -> Mesh:
    """Hills up to `height` metres round a grid of points, with its `normals` where they meet."""
    from scipy.ndimage import gaussian_filter1d

    sides, rim_normals = _sides(ground), np.concatenate(_sides(normals))
    rim = np.concatenate(sides)
    starts = np.cumsum([0, *map(len, sides[:-1])])
    kept = np.concatenate(
        [
            start + np.arange(0, len(side), -(-len(side) // _MOST_A_SIDE))
            for start, side in zip(starts, sides, strict=True)
        ]
    )
    around = len(kept)
    scales = np.geomspace(1, _REACH, max(around // 6, 8) + 1)[1:, None]
    x, edge, z = rim[kept].T
    x, z = x * scales, z * scales
    # What the rim shows of ridges and gullies fades out, or it would run on in straight lines.
    blurs = 0.3 + (scales[:, 0] - 1) * around / 14
    onward = np.stack([gaussian_filter1d(edge, blur, mode="wrap") for blur in blurs])
    relief = hills(rng.child("horizon"), frequency=12, erosion=0.8, size=_MAP_SIDE)
    row, column = ((each / np.abs(each).max() + 1) * (_MAP_SIDE - 1) / 2 for each in (z, x))
    # Those hills lean towards the front, and these must stand all round.
    far = sampled(relief - 0.85 * softened(relief, 5), row, column)
    far = (far - far.min()) / np.ptp(far)
    y = mix(onward, edge.min().clip(0) + height * far, smoothstep(1, 2.2, scales))

    # The last column of the grid is its first again.
    rings = len(rim) + np.arange(y.size).reshape(y.shape)
    outer = np.c_[rings, rings[:, 0]].ravel()[grid_triangles(len(rings) - 1, around)]
    fine = np.arange(len(rim))
    fans = np.c_[fine, np.roll(fine, -1), rings[0, np.searchsorted(kept, fine, "right") - 1]]
    between = np.c_[kept, rings[0], np.roll(rings[0], 1)]
    triangles = np.concatenate([fans, between, outer])[:, ::-1]
    mesh = Mesh(np.concatenate([rim, np.dstack([x, y, z]).reshape(-1, 3)]), triangles)
    return mesh.replace(normals=np.concatenate([rim_normals, mesh.normals[len(rim) :]]))


def thinned_at_rim(rng: Random, growth: Texture, width: float) -> Texture:
    """The map with a ragged fringe, since plants that ended in a line would show the join."""
    pixels, fringe = growth.pixels.copy(), 0.4 * width**0.5
    x, z = (each.ravel() for each in plan_of(pixels.shape[:2], width))
    fringe = min(fringe, 0.2 * x.max(), 0.2 * z.max())
    inside_x, inside_z = ((each.max() - np.abs(each)) / fringe for each in (x, z))
    rows, columns = np.nonzero((inside_z < 1)[:, None] | (inside_x < 1))
    bays = 0.25 + 0.25 * swell(rng.child("fringe"), fringe)(x[columns], z[rows]).clip(-1, 1)
    left = smoothstep(0, 0.5, np.minimum(inside_x[columns], inside_z[rows]) - bays)
    pixels[rows, columns] = pixels[rows, columns] * left[:, None]
    return growth.replace(pixels=pixels)


def _sides(grid: Array) -> list[Array]:
    """The four sides of the rim in turn, each without its last corner."""
    return [grid[-1, :-1], grid[:0:-1, -1], grid[0, :0:-1], grid[:-1, 0]]
