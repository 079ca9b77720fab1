"""A cover for plain viewers: a see-through skin over the part, which leaves its textures alone."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple, TypeAlias

import numpy as np

from assetgen.asset import Mesh, Part, Texture
from assetgen.bakes.coverage_shading import normalised
from assetgen.bakes.look import Look
from assetgen.bakes.shelter import Roofs
from assetgen.core.arrays import Array, bands, batches, interleaved, runs, unit
from assetgen.core.colours import to_srgb
from assetgen.images.packed import pack
from assetgen.meshes.refine import refined, used_vertices


class Spots(NamedTuple):
    """Places on a surface to paint, in columns."""

    position: Array
    normal: Array
    uv: Array
    exposure: Array
    """0 under a roof."""
    spacing: float


Painter: TypeAlias = Callable[[Spots], tuple[Array, Array]]
"""Gives linear colour and opacity."""

_MARGIN = 2
_FINEST_TEXEL = 0.004
# With fewer texels than this for each triangle, vertex colours show as much.
_LEAST_TEXELS = 100
_MOST_OF_A_PLANT = 1000
# Vertex colours follow a roof's edge to this many of its texels, for a skin of that side or more.
_FINEST_EDGE, _FULL_SIDE = 4, 256


def with_skin(look: Look, part: Part, paint: Painter, reached: Array, roughness: float = 1) -> Look:
    """The look with a painted skin on the triangles that have a vertex among `reached`."""
    mesh, side = part.mesh, look.skin_size
    triangles = mesh.triangles[reached[mesh.triangles].any(axis=1)]
    if not side or not len(triangles):
        return look
    used, triangles = used_vertices(triangles, len(mesh.positions))
    roofs = Roofs.of(part.material) if "site" in mesh.attributes else None
    # The shader's own points in the map of roofs come first, since those decide where to refine.
    sites = roofs.points(mesh.attributes["site"][used]) if roofs else mesh.positions[used]
    table = np.hstack([sites, mesh.positions[used], mesh.normals[used], mesh.uvs[used]], dtype="f4")
    outline = look.texture if look.alpha != "OPAQUE" else None
    at = np.array(part.at, np.float32)[:, None]

    def placed(columns: Array, spacing: float) -> Array:
        site, position, normal, uv = np.split(columns, [3, 6, 9])
        exposure = roofs.exposure(site.T) if roofs else np.ones_like(site[0])
        colour, opacity = paint(Spots(position + at, normalised(normal), uv, exposure, spacing))
        return np.vstack([np.broadcast_to(colour, position.shape), opacity]).T.clip(0, 1)

    most = min(side * side // _LEAST_TEXELS, _MOST_OF_A_PLANT if part.material.wind else side**2)
    if outline or len(triangles) > most:
        if roofs and not outline:
            # A dense model may still have a floor of two triangles.
            finest = _FINEST_EDGE * roofs.texel * max(_FULL_SIDE / side, 1)
            wanted = partial(roofs.straddling, spacing=finest / 2)
            table, triangles = refined(table, triangles, wanted, finest)
        mesh = _mesh(table, triangles)
        spacing, rgba = float(np.sqrt(2 * mesh.areas().mean())), np.empty((len(table), 4), "f4")
        for some in bands(len(table), 4):
            rgba[some] = placed(np.ascontiguousarray(table[some].T), spacing)
        skin = Look(mesh=mesh, vertex_colours=rgba, alpha="BLEND")
        if outline and outline.alpha is not None:
            # Cut like the leaves under it, as thousands of blended cards would not sort.
            white = np.full((*outline.pixels.shape[:2], 4), outline.peak, outline.pixels.dtype)
            white[..., 3] = outline.pixels[..., -1]
            texture = Texture(white, tiles=outline.tiles, name="outline")
            skin = skin.replace(texture=texture, alpha="MASK", alpha_clip=look.alpha_clip)
    else:
        skin = _in_texels(table, triangles, placed, side)
    if skin.texture or (skin.vertex_colours is not None and skin.vertex_colours[:, 3].any()):
        return look.replace(skins=(*look.skins, skin.replace(roughness=roughness)))
    return look


def _mesh(table: Array, triangles: Array) -> Mesh:
    return Mesh(table[:, 3:6], triangles, table[:, 6:9], table[:, 9:])


def _in_texels(
    table: Array, triangles: Array, paint: Callable[[Array, float], Array], side: int
) -> Look:
    """Each triangle gets a box of the image, painted past its edges so that no seam shows."""
    mesh = _mesh(table, triangles)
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

    # The corner's values, and their change along the base and up from it, for each box.
    start, end, tip = table[rows].transpose(1, 2, 0)
    planes = np.array([start, end - start, tip - start - (end - start) * apex], np.float32)
    image = np.zeros((size[1], size[0], 4), np.uint8)
    # Batches are of rows, since one box may fill the image.
    owner = np.arange(len(rows)).repeat(boxes[:, 1])
    line = runs(np.zeros_like(boxes[:, 1]), boxes[:, 1])
    for lines in batches(boxes[owner, 0]):
        box, y = owner[lines], line[lines]
        widths, (first, along, up) = boxes[box, 0], planes.take(box, axis=2)
        step, x = along / inner[box, 0].astype("f4"), runs(np.zeros_like(widths), widths)
        first += up * ((y + 0.5 - _MARGIN) / inner[box, 1]) + step * (0.5 - _MARGIN)
        surface = step.repeat(widths, axis=1) * x.astype(np.float32)
        surface += first.repeat(widths, axis=1)
        rgba = paint(surface, texel).T
        stored = np.rint(np.array([*to_srgb(rgba[:3]), rgba[3]]) * 255).astype(np.uint8)
        pixels = ((origins[box, 1] + y) * size[0] + origins[box, 0]).repeat(widths) + x
        pack(image).ravel()[pixels] = pack(interleaved(stored))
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
