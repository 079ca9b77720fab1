"""A cover for plain viewers: a see-through skin over the part, which leaves its textures alone."""

from collections.abc import Callable
from typing import TypeAlias

import numpy as np

from assetgen.asset import Mesh, Part, Texture
from assetgen.bakes.coverage_shading import normalised
from assetgen.bakes.look import Look
from assetgen.core.arrays import Array, runs, unit
from assetgen.core.colours import to_srgb

Painter: TypeAlias = Callable[[Array, Array, Array, float], tuple[Array, Array]]
"""Linear colour and opacity, from positions, normals and UVs in columns and their spacing."""

_MARGIN = 2
_FINEST_TEXEL = 0.004
# With fewer texels than this for each triangle, vertex colours show as much.
_LEAST_TEXELS = 100
_MOST_OF_A_PLANT = 1000
_BATCH = 1 << 16


def with_skin(look: Look, part: Part, paint: Painter, reached: Array, roughness: float = 1) -> Look:
    """The look with a painted skin on the triangles that have a vertex among `reached`."""
    mesh, side = part.mesh, look.skin_size
    triangles = mesh.triangles[reached[mesh.triangles].any(axis=1)]
    if not side or not len(triangles):
        return look
    used, triangles = np.unique(triangles, return_inverse=True)
    mesh = Mesh(mesh.positions[used], triangles.reshape(-1, 3), mesh.normals[used], mesh.uvs[used])
    outline = look.texture if look.alpha != "OPAQUE" else None
    at = np.array(part.at, np.float32)[:, None]

    def placed(position: Array, normal: Array, uv: Array, spacing: float) -> Array:
        colour, opacity = paint(position + at, normalised(normal), uv, spacing)
        return np.vstack([np.broadcast_to(colour, position.shape), opacity]).T.clip(0, 1)

    most = min(side * side // _LEAST_TEXELS, _MOST_OF_A_PLANT if part.material.wind else side**2)
    if outline or len(mesh.triangles) > most:
        spacing = float(np.sqrt(2 * mesh.areas().mean()))
        rgba = placed(mesh.positions.T, mesh.normals.T, mesh.uvs.T, spacing)
        skin = Look(mesh=mesh, vertex_colours=rgba, alpha="BLEND")
        if outline and outline.alpha is not None:
            # Cut like the leaves under it, as thousands of blended cards would not sort.
            white = np.full((*outline.pixels.shape[:2], 4), outline.peak, outline.pixels.dtype)
            white[..., 3] = outline.pixels[..., -1]
            texture = Texture(white, tiles=outline.tiles, name="outline")
            skin = skin.replace(texture=texture, alpha="MASK", alpha_clip=look.alpha_clip)
    else:
        skin = _in_texels(mesh, placed, side)
    if skin.texture or (skin.vertex_colours is not None and skin.vertex_colours[:, 3].any()):
        return look.replace(skins=(*look.skins, skin.replace(roughness=roughness)))
    return look


def _in_texels(mesh: Mesh, paint: Callable[[Array, Array, Array, float], Array], side: int) -> Look:
    """Each triangle gets a box of the image, painted past its edges so that no seam shows."""
    corners = mesh.positions[mesh.triangles]
    longest = np.linalg.norm(np.roll(corners, -1, axis=1) - corners, axis=2).argmax(axis=1)
    rows = np.take_along_axis(mesh.triangles, (longest[:, None] + np.arange(3)) % 3, axis=1)
    first, second, third = mesh.positions[rows].transpose(1, 0, 2)
    base = np.maximum(np.linalg.norm(second - first, axis=1), 1e-9)
    apex = np.einsum("ij,ij->i", third - first, unit(second - first)) / base
    height = np.linalg.norm(third - first - apex[:, None] * (second - first), axis=1)
    metres = np.stack([base, height], axis=1)
    texel = max(float(np.sqrt(metres.prod(axis=1).sum())) / side, base.max() / side, _FINEST_TEXEL)
    while True:
        inner = np.maximum(np.ceil(metres / texel), 1).astype(np.intp)
        boxes = inner + 2 * _MARGIN
        origins = _shelved(boxes, side)
        if (origins + boxes).max() <= side:
            break
        texel *= 1.08
    size = (origins + boxes).max(axis=0)

    table = np.hstack([mesh.positions, mesh.normals, mesh.uvs])[rows]
    owner = np.arange(len(rows)).repeat(counts := boxes.prod(axis=1))
    within = runs(np.zeros_like(counts), counts)
    image = np.zeros((size[1], size[0], 4), np.uint8)
    for start in range(0, len(owner), _BATCH):
        box = owner[start : start + _BATCH]
        y, x = np.divmod(within[start : start + _BATCH], boxes[box, 0])
        up = ((y + 0.5 - _MARGIN) / inner[box, 1]).astype(np.float32)
        along = ((x + 0.5 - _MARGIN) / inner[box, 0] - up * apex[box]).astype(np.float32)
        a, b, c = table[box].transpose(1, 2, 0)
        surface = a + (b - a) * along + (c - a) * up
        rgba = paint(surface[:3], surface[3:6], surface[6:], texel)
        rgba[:, :3] = to_srgb(rgba[:, :3])
        image[origins[box, 1] + y, origins[box, 0] + x] = np.rint(rgba * 255)
    if not image[..., 3].any():
        return Look()

    shares = np.zeros((len(rows), 3, 2))
    shares[:, 1, 0], shares[:, 2, 0], shares[:, 2, 1] = 1, apex, 1
    uvs = ((origins[:, None] + _MARGIN + shares * inner[:, None]) / size).reshape(-1, 2)
    apart = mesh.with_vertices(rows.ravel(), np.arange(rows.size).reshape(-1, 3))
    return Look(texture=Texture(image, name="cover"), alpha="BLEND", mesh=apart.replace(uvs=uvs))


def _shelved(boxes: Array, width: int) -> Array:
    """The corner of each box, in rows from the tallest down."""
    order = np.argsort(-boxes[:, 1], kind="stable")
    ends = np.concatenate([[0], np.cumsum(boxes[order, 0])])
    origins, start, top = np.zeros_like(boxes), 0, 0
    while start < len(order):
        stop = max(int(np.searchsorted(ends, ends[start] + width, side="right")) - 1, start + 1)
        origins[order[start:stop], 0] = ends[start:stop] - ends[start]
        origins[order[start:stop], 1] = top
        start, top = stop, top + boxes[order[start], 1]
    return origins
