"""Solid leaves and fronds, cut from the folded ribbons of `sprays`."""

import numpy as np
from numpy.typing import ArrayLike

from assetgen.asset import Mesh
from assetgen.meshes.grid import grid_triangles, repeat_triangles


def outlined(ribbons: Mesh, widths: ArrayLike, toothed: bool = False) -> Mesh:
    """Folded ribbons, narrowed to a share of their width at each of their points.

    With teeth, each segment is a pair of leaflets. Widths of 0, 1 and 0 make two triangles.
    """
    shares = np.asarray(widths, np.float32)
    rows = ribbons.positions.reshape(-1, len(shares), 3, 3)
    shift = ((rows - rows[:, :, 1:2]) * (shares[:, None, None] - 1)).reshape(-1, 3)
    if toothed:
        # Leaflets sweep forward, and each starts a segment back, so that they overlap at the rib.
        ahead = np.gradient(rows[:, :, 1:2], axis=1) * np.array([[0.5], [0], [0.5]])
        shift += ahead.reshape(-1, 3)
        rib = 3 * np.arange(1, len(shares)) + 1
        back = np.maximum(rib - 6, 1)
        faces = np.stack([back, rib, rib - 1, back, rib + 1, rib], axis=1).reshape(-1, 3)
    elif len(shares) == 3 and not shares[::2].any():
        faces = np.array([[1, 7, 3], [1, 5, 7]])
    else:
        faces = grid_triangles(len(shares) - 1, 2)
    triangles = repeat_triangles(faces, 3 * len(shares), len(rows))
    cut = ribbons.replace(positions=ribbons.positions + shift, triangles=triangles)
    cut = cut.with_attributes(stem=ribbons.attributes["stem"] + shift)
    return cut.replace(triangles=triangles[~cut.slivers()])


def frond(ribbons: Mesh, segments: int) -> Mesh:
    """Ribbons as pointed fronds, which have leaflets if there are enough segments."""
    t = np.linspace(0, 1, segments + 1)
    if segments < 4:
        return outlined(ribbons, 0.7 * np.sin(np.pi * t).round(6))
    return outlined(ribbons, 0.85 * np.sin(np.pi * (0.95 * t) ** 0.8), toothed=True)
