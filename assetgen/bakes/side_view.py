"""A plant seen from the side without perspective, drawn in NumPy with a depth test."""

from collections.abc import Sequence

import numpy as np

from assetgen import colours
from assetgen.arrays import Array, mix, smoothstep
from assetgen.asset import Part
from assetgen.bakes.coverage_shading import Shading, normalised
from assetgen.bakes.raster import Fragments, rasterise, signed_areas
from assetgen.bakes.sampler import Sampler
from assetgen.effects import Coverage, Foliage, Plain
from assetgen.errors import AssetgenError

# Leaves let the sun through and wood does not, so on a card that is lit as a leaf it needs dimming.
_SOLID_LIGHT = 0.7


class Subject:
    """One part, ready to be drawn from several sides at `pixel` metres to a pixel."""

    def __init__(self, part: Part, pixel: float) -> None:
        mesh, material = part.mesh, part.material
        self.corners = (mesh.positions + np.array(part.at, np.float32))[mesh.triangles]
        self._part, self._uvs = part, mesh.uvs[mesh.triangles]
        area = np.linalg.norm(mesh.face_vectors(), axis=1).sum() / 2
        footprint = pixel * float(np.sqrt(np.abs(signed_areas(self._uvs)).sum() / max(area, 1e-12)))
        self._solid: Array | None = None
        self._shading: Shading | None = None
        self._sampler: Sampler | None = None
        surface, texture = material.surface, material.texture
        if isinstance(surface, Coverage):
            self._projects = surface.triplanar or not np.ptp(mesh.uvs, axis=0).any()
            self._shading = Shading(material, surface, pixel if self._projects else footprint)
        elif not isinstance(surface, Foliage | Plain):
            raise AssetgenError(
                f"An impostor can show foliage, plain and coverage surfaces, not {surface.group}."
            )
        elif texture:
            self._sampler = Sampler(texture, footprint)
            if isinstance(surface, Foliage) and texture.alpha is not None:
                self._solid = texture.alpha >= surface.alpha_clip * texture.peak

    def uncut(self, fragments: Fragments) -> Fragments:
        """Those that pass the alpha clip."""
        texture = self._part.material.texture
        if self._solid is None or texture is None:
            return fragments
        height, width = self._solid.shape
        uv = fragments.interpolated(self._uvs)
        uv = uv % 1 if texture.tiles else uv
        x, y = (
            (at * n).astype(np.intp).clip(0, n - 1) for at, n in ((uv[0], width), (uv[1], height))
        )
        return _some(fragments, np.flatnonzero(self._solid.take(y * width + x)))

    def colour(self, fragments: Fragments) -> Array:
        """(3, n) linear."""
        mesh, surface = self._part.mesh, self._part.material.surface

        def read(values: Array) -> Array:
            return fragments.interpolated(values[mesh.triangles])

        uv = fragments.interpolated(self._uvs)
        colour = self._sampler(uv) if self._sampler else np.ones((3, len(fragments)), np.float32)
        if self._shading:
            normal = normalised(read(mesh.normals))
            if self._projects:
                colour = self._shading.projected(normal, read(mesh.positions))[0]
            else:
                # With no tangents the normal maps lie flat, as they seem to from far away.
                colour = self._shading.mapped(normal, uv, 0 * normal, 0 * normal)[0]
        if mesh.tints is not None:
            colour = colour * read(mesh.tints)
        if isinstance(surface, Foliage | Plain):
            colour = colour * colours.linear(surface.tint)[:3, None]
        if not isinstance(surface, Foliage):
            return colour * _SOLID_LIGHT
        if mesh.sway and surface.root_blend:
            grown = smoothstep(0, surface.root_blend, read(mesh.sway.weight[:, None]))
            colour = mix(colours.linear(surface.root_colour)[:3, None], colour, grown)
        return colour


def side_view(subjects: Sequence[Subject], projection: Array, side: int) -> tuple[Array, Array]:
    """Linear colour (side, side, 3), and how near to depth 0 anything comes at each pixel.

    The (4, 3) `projection` takes (x, y, z, 1) to the image's u and v in 0..1, and to depth.
    """
    nearest, gap = np.full((2, side * side), np.inf, np.float32)
    drawn = []
    for subject in subjects:
        seen = subject.corners @ projection[:3] + projection[3]
        batches = []
        for batch in filter(len, map(subject.uncut, rasterise(seen[..., :2], side, side))):
            (depth,) = batch.interpolated(seen[..., 2:])
            np.minimum.at(nearest, batch.pixel, depth)
            np.minimum.at(gap, batch.pixel, np.abs(depth))
            batches.append((batch, depth))
        drawn.append(batches)

    image = np.zeros((side * side, 3), np.float32)
    for subject, batches in zip(subjects, drawn, strict=True):
        tops = [_some(each, np.flatnonzero(z == nearest.take(each.pixel))) for each, z in batches]
        if any(tops):
            columns = zip(*((top.pixel, top.triangle, top.weights) for top in tops), strict=True)
            shown = Fragments(*(np.concatenate(column, axis=-1) for column in columns))
            image[shown.pixel] = subject.colour(shown).T
    return image.reshape(side, side, 3), gap.reshape(side, side)


def _some(fragments: Fragments, which: Array) -> Fragments:
    return Fragments(
        fragments.pixel.take(which),
        fragments.triangle.take(which),
        fragments.weights.take(which, 1),
    )
