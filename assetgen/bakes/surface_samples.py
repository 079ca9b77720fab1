"""Points spread evenly over a part, each with the look that the shaders would give it from afar."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np

from assetgen.asset import Part, Texture
from assetgen.bakes.cover_pattern import depth, patches
from assetgen.bakes.coverage_shading import Shading, normalised
from assetgen.bakes.raster import signed_areas
from assetgen.bakes.sampler import Sampler
from assetgen.core import colours
from assetgen.core.arrays import Array, mix, smoothstep
from assetgen.core.errors import AssetgenError
from assetgen.effects import Coverage, Foliage, Plain, Snow
from assetgen.images.filters.alpha_gain import alpha_gain

# Samples in a texel's area. Solids have more, since their shares of a texel are added up.
_ON_SOLIDS, _FEWEST_ON_CUT_OUTS, _MOST_ON_CUT_OUTS = 3.5, 0.7, 2.5
# Between those limits, cut-outs share this many for each texel of a picture's height, squared.
# In a full crown, the cards behind fill each other's gaps.
_CUT_OUT_BUDGET = 6
_MOST_SAMPLES = 2_000_000
_FAINTEST = 0.08
# Most cards are seen at a slant, and so read a smaller mip.
_SLANT, _FAR_SLANT = 1.4, 2.8
_THIN_SNOW = np.array([[0.84], [0.9], [0.98]], np.float32)
_GOLDEN = 0.618034


@dataclass(frozen=True, eq=False)
class Samples:
    """Vectors are columns, (3, n)."""

    part: Part
    positions: Array
    normals: Array
    colours: Array
    """(3, n, 2) linear: seen from in front, and at a slant, where a smaller mip is read."""
    alpha: Array
    """On a cut-out, the share of a texel that it covers. On a solid, its width in texels, to 1."""
    counts: Array
    """How many lie on each triangle, in order."""
    faces: Array
    """(3, triangles) unit normals."""
    area: float
    """That each stands for, in texels."""

    def __len__(self) -> int:
        return len(self.alpha)


def samples_of(parts: Sequence[Part], texel: float, rows: int) -> list[Samples]:
    """For pictures that are `rows` texels high, each `texel` metres wide."""
    areas = np.array([part.mesh.areas().sum() / texel**2 for part in parts])
    is_cut = np.array([part.material.shader.cut_out for part in parts])
    shared = _CUT_OUT_BUDGET * rows**2 / max(areas @ is_cut, 1)
    densities = np.where(
        is_cut, np.clip(shared, _FEWEST_ON_CUT_OUTS, _MOST_ON_CUT_OUTS), _ON_SOLIDS
    )
    densities *= _MOST_SAMPLES / max(densities @ areas, _MOST_SAMPLES)
    return [_spread(part, texel, float(n)) for part, n in zip(parts, densities, strict=True)]


def _spread(part: Part, texel: float, density: float) -> Samples:
    mesh, material, surface = part.mesh, part.material, part.material.surface
    if surface.own_sources is None and not isinstance(surface, Foliage | Plain | Coverage):
        raise AssetgenError(
            f"An impostor can show foliage, plain and coverage surfaces, not {surface.group}."
        )
    corners = mesh.positions[mesh.triangles]
    opposite = np.roll(corners, 1, axis=1) - np.roll(corners, -1, axis=1)
    lengths, faces = np.linalg.norm(opposite, axis=2), np.cross(opposite[:, 0], opposite[:, 1])
    areas = np.linalg.norm(faces, axis=1).astype(float) / (2 * texel**2)
    sharpest_first = (lengths.argmin(axis=1)[:, None] + np.arange(3)) % 3
    triangles = np.take_along_axis(mesh.triangles, sharpest_first, axis=1)
    counts = np.diff((areas.cumsum() * density).astype(np.intp), prepend=0)
    weights = _lattice(counts)

    def read(values: Array) -> Array:
        first, second, third = values[triangles].transpose(1, 2, 0)
        result = first.repeat(counts, axis=1)
        result += (second - first).repeat(counts, axis=1) * weights[0]
        result += (third - first).repeat(counts, axis=1) * weights[1]
        return result

    uv, mapped = read(mesh.uvs), np.abs(signed_areas(mesh.uvs[triangles])).sum()
    footprint = float(np.sqrt(mapped / max(areas.sum(), 1e-30)))
    if material.shader.cut_out:
        alpha = _covered(material.texture, material.alpha_clip, uv, _SLANT * footprint)
        kept = np.flatnonzero(alpha > _FAINTEST)
        alpha, uv, weights = alpha.take(kept), uv.take(kept, 1), weights.take(kept, 1)
        counts = np.diff(kept.searchsorted(counts.cumsum()), prepend=0)
    else:
        # A branch is about half as wide again as its triangles.
        widths = 3 * areas * texel / np.maximum(lengths.max(axis=1), 1e-30)
        alpha = np.minimum(widths, 1).repeat(counts)
    positions, normals = read(mesh.positions), normalised(read(mesh.normals))
    colour = slanted = _colour(part, read, (positions, normals, uv), texel, footprint)
    if material.shader.cut_out:
        slanted = _colour(part, read, (positions, normals, uv), texel, _FAR_SLANT * footprint)
    colour = np.stack([colour, slanted], axis=-1)
    positions += np.array(part.at, np.float32)[:, None]
    faces, alpha = normalised(faces.T.copy()), alpha.astype(np.float32)
    return Samples(part, positions, normals, colour, alpha, counts, faces, 1 / density)


def _lattice(counts: Array) -> Array:
    """(2, n) the shares of the second and third corners, for so many points in each triangle.

    Steps of the golden ratio leave no gaps or clumps, however long and thin the triangle is.
    """
    number = np.arange(counts.sum())
    along = number - (counts.cumsum() - counts).repeat(counts) + 0.5
    outward = np.sqrt(along / counts.repeat(counts), dtype=np.float32)
    across = number * _GOLDEN
    across = (across - np.floor(across)).astype(np.float32)
    return outward * np.array([across, 1 - across])


def _covered(texture: Texture | None, clip: float, uv: Array, footprint: float) -> Array:
    """`foliage_coverage`, on the mip level that this distance between pixels, in UV, reads."""
    if texture is None or texture.alpha is None:
        return np.ones(uv.shape[1], np.float32)
    alone = Texture(texture.alpha, "mask", tiles=texture.tiles)
    alpha = Sampler(alone, footprint, channels=1)(uv)[0]
    level = 8 + np.log2(max(footprint, 1e-6))
    gain = float(np.interp(level, (0, 2, 3, 4, 5), (1, *alpha_gain(texture, clip))))
    edge = (alpha - clip / gain + 0.5).clip(0, 1) * (alpha > 1e-3)
    return mix(edge, alpha, float(smoothstep(1.05, 1.35, np.array(gain))))


def _colour(
    part: Part,
    read: Callable[[Array], Array],
    at: tuple[Array, Array, Array],
    texel: float,
    footprint: float,
) -> Array:
    mesh, material, surface = part.mesh, part.material, part.material.surface
    positions, normals, uv = at
    if isinstance(surface, Coverage):
        if surface.triplanar or not np.ptp(mesh.uvs, axis=0).any():
            colour = Shading(material, surface, texel).projected(normals, positions)[0]
        else:
            # The normal maps lie flat, as they seem to from far away.
            colour = Shading(material, surface, footprint).mapped(uv, normals)
    elif material.texture:
        colour = Sampler(material.texture, footprint)(uv)
    else:
        colour = np.ones_like(positions)
    if mesh.tints is not None:
        colour *= read(mesh.tints)
    if isinstance(surface, Foliage | Plain):
        colour *= colours.linear(surface.tint)[:3, None]
    if isinstance(surface, Foliage) and mesh.sway and surface.root_blend:
        grown = smoothstep(0, surface.root_blend, read(mesh.sway.weight[:, None]))
        colour = mix(colours.linear(surface.root_colour)[:3, None], colour, grown)
    for snow in material.layers:
        if isinstance(snow, Snow) and not snow.cap:
            edge = depth(snow, normals, patches(positions / snow.size + 31, texel / snow.size))
            edge /= snow.softness
            white = colours.linear(snow.colour)[:3, None] * mix(
                _THIN_SNOW, 1, smoothstep(0, 3, edge)
            )
            colour = mix(
                colour * (1 - 0.2 * smoothstep(-1.2, 0.2, edge)), white, smoothstep(0, 1, edge)
            )
    return colour
