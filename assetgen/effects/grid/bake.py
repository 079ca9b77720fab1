"""One period of the grid as a repeating texture, and UVs that project it as the shader does."""

from functools import lru_cache

import numpy as np

from assetgen.asset import Part, Texture
from assetgen.bakes.look import Look
from assetgen.core import colours
from assetgen.core.arrays import Array, mix, unit
from assetgen.effects import Grid
from assetgen.meshes.box_uvs import box_uvs

_SIDE = 512


def bake(part: Part, grid: Grid, look: Look) -> Look:
    period = np.multiply(grid.cell_size, grid.major_every or 1)
    # Whole periods change nothing, and would cost the UVs their precision.
    shift = np.mod(part.at, period) * (grid.space == "world")
    mesh = box_uvs(part.mesh, shift=shift, scale=period[0] / period)
    shades = None
    if grid.shading:
        x, y, z = unit(mesh.normals).T
        shade = 1 - grid.shading * (0.8 * x * x + (y < 0) * y * y + 0.5 * z * z)
        shades = shade.clip(0, 1)[:, None].repeat(3, axis=1)
    return Look(
        texture=_texture(grid),
        alpha="BLEND" if grid.transparent else "OPAQUE",
        double_sided=grid.transparent,
        unlit=True,
        uv_scale=(1 / float(period[0]),) * 2,
        vertex_colours=shades,
        mesh=mesh,
    )


# The pieces of a kit share one image.
@lru_cache(maxsize=8)
def _texture(grid: Grid) -> Texture:
    cells = grid.major_every or 1
    layers = [(grid.line_colour, cells, grid.thickness)]
    layers += [(grid.major_colour, 1, grid.major_thickness)] * bool(grid.major_every)
    # Clear texels have the lines' colour, or filtering would darken them.
    rgb = colours.linear(grid.line_colour if grid.transparent else grid.background_colour)[:3]
    alpha = np.full((_SIDE, _SIDE, 1), 0 if grid.transparent else 1, np.float32)
    width, _, depth = np.multiply(grid.cell_size, cells)
    for colour, count, thickness in layers:
        clear = np.outer(1 - _lines(count, thickness / depth), 1 - _lines(count, thickness / width))
        rgba = colours.linear(colour)
        share = (1 - clear[..., None]) * rgba[3]
        alpha = mix(alpha, 1, share)
        rgb = mix(rgb, rgba[:3], share / np.maximum(alpha, 1e-6))
    channels = [colours.to_srgb(rgb), *[alpha] * grid.transparent]
    return Texture(np.concatenate(channels, axis=2), tiles=True, name="baked")


def _lines(count: int, width: float) -> Array:
    """The exact share of each texel under `count` lines, each `width` of the image wide."""
    duty = min(width * count, 1)
    whole, part = np.divmod(np.linspace(0, count, _SIDE + 1) + duty / 2, 1)
    return (np.diff(whole * duty + np.minimum(part, duty)) * _SIDE / count).astype(np.float32)
