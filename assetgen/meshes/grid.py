"""The triangles of a sheet of vertices."""

import numpy as np

from assetgen.core.arrays import Array


def grid_triangles(rows: int, columns: int) -> Array:
    """For `rows` x `columns` cells whose vertices run left to right, from the bottom row up."""
    corner = np.arange(rows)[:, None] * (columns + 1) + np.arange(columns)
    above = columns + 1
    return (corner.reshape(-1, 1, 1) + np.array([[0, 1, above], [1, above + 1, above]])).reshape(
        -1, 3
    )


def pointed_triangles(rows: int, columns: int) -> Array:
    """The same where the top row of vertices is one point, so that its cells are one triangle."""
    faces = grid_triangles(rows, columns)
    return np.concatenate([faces[: -2 * columns], faces[-2 * columns :: 2]])


def repeat_triangles(triangles: Array, vertices: int, copies: int) -> Array:
    """The triangles of `copies` meshes of `vertices` vertices each, stored end to end."""
    return (triangles + vertices * np.arange(copies)[:, None, None]).reshape(-1, 3)
