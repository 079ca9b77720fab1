"""A plant seen from the side without perspective, drawn in NumPy with a depth test."""

from collections.abc import Callable, Sequence
from itertools import chain

import numpy as np

from assetgen.asset import Part
from assetgen.bakes.coverage_shading import Shading, normalised
from assetgen.bakes.raster import Fragments, rasterise, signed_areas
from assetgen.bakes.sampler import Sampler
from assetgen.core import colours
from assetgen.core.arrays import Array, mix, smoothstep
from assetgen.core.errors import AssetgenError
from assetgen.effects import Coverage, Foliage, Plain

# Leaves let the sun through and wood does not, so on a card that is lit as a leaf it needs dimming.
_SOLID_LIGHT = 0.8


class Subject:
    """One part, ready to be drawn from several sides at `pixel` metres to a pixel."""

    def __init__(self, part: Part, pixel: float) -> None:
        mesh, material = part.mesh, part.material
        self.corners = (mesh.positions + np.array(part.at, np.float32))[mesh.triangles]
        self._part, self._uvs = part, mesh.uvs[mesh.triangles]
        area = mesh.areas().sum()
        footprint = pixel * float(np.sqrt(np.abs(signed_areas(self._uvs)).sum() / max(area, 1e-12)))
        self._solid: Array | None = None
        self._shading: Shading | None = None
        self._sampler: Sampler | None = None
        surface, texture = material.surface, material.texture
        self.is_wood = not isinstance(surface, Foliage)
        if isinstance(surface, Coverage):
            self._projects = surface.triplanar or not np.ptp(mesh.uvs, axis=0).any()
            self._shading = Shading(material, surface, pixel if self._projects else footprint)
        elif surface.own_sources is None and not isinstance(surface, Foliage | Plain):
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
        """(3, n) linear, and darker where it faces down, as a flat card cannot."""
        mesh, surface = self._part.mesh, self._part.material.surface

        def read(values: Array) -> Array:
            return fragments.interpolated(values[mesh.triangles])

        uv = fragments.interpolated(self._uvs)
        colour = self._sampler(uv) if self._sampler else np.ones((3, len(fragments)), np.float32)
        normal = normalised(read(mesh.normals))
        if self._shading:
            if self._projects:
                colour = self._shading.projected(normal, read(mesh.positions))[0]
            else:
                # With no tangents the normal maps lie flat, as they seem to from far away.
                colour = self._shading.mapped(normal, uv, 0 * normal, 0 * normal)[0]
        colour = colour * (0.9 + 0.3 * normal[1]).clip(0, 1.1)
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


class SideView:
    """`projection`, (4, 3), takes (x, y, z, 1) to the image's u and v in 0..1, and to depth."""

    def __init__(self, subjects: Sequence[Subject], projection: Array, side: int) -> None:
        self._side = side
        self._layers: dict[Subject, list[tuple[Fragments, Array]]] = {}
        for subject in subjects:
            seen = subject.corners @ projection[:3] + projection[3]
            batches = filter(len, map(subject.uncut, rasterise(seen[..., :2], side, side)))
            self._layers[subject] = [
                (each, each.interpolated(seen[..., 2:])[0]) for each in batches
            ]
        self.depth = self._least(lambda _, depth: depth)
        """(side, side) of the nearest surface, and infinite where there is none."""

    def distance_from(self, depths: Array) -> Array:
        """How near any surface, seen or hidden, comes to the given depth at each pixel."""
        flat = np.broadcast_to(depths, self.depth.shape).astype(np.float32).ravel()
        return self._least(lambda pixel, depth: np.abs(depth - flat.take(pixel)))

    def colour(self) -> Array:
        """(side, side, 3) linear."""
        image = np.zeros((self._side**2, 3), np.float32)
        for subject, batches in self._layers.items():
            tops = [_some(f, np.flatnonzero(z == self.depth.take(f.pixel))) for f, z in batches]
            if any(tops):
                columns = zip(*((f.pixel, f.triangle, f.weights) for f in tops), strict=True)
                shown = Fragments(*(np.concatenate(column, axis=-1) for column in columns))
                image[shown.pixel] = subject.colour(shown).T
        return image.reshape(self._side, self._side, 3)

    def _least(self, measure: Callable[[Array, Array], Array]) -> Array:
        least = np.full(self._side**2, np.inf, np.float32)
        for fragments, depth in chain.from_iterable(self._layers.values()):
            np.minimum.at(least, fragments.pixel, measure(fragments.pixel, depth))
        return least.reshape(self._side, self._side)


def _some(fragments: Fragments, which: Array) -> Fragments:
    return Fragments(
        fragments.pixel.take(which),
        fragments.triangle.take(which),
        fragments.weights.take(which, 1),
    )
