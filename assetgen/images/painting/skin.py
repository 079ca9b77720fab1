"""An atlas painted by formula, with a square cell for each part of a model."""

from collections.abc import Callable

import numpy as np
from numpy.typing import ArrayLike

from assetgen.asset import Mesh, Texture
from assetgen.core.arrays import Array, bands, mix
from assetgen.core.colours import srgb_rows
from assetgen.core.errors import AssetgenError, unknown
from assetgen.core.limits import require_side

# The share of a cell on each side that no UV reaches, so that mipmaps keep cells apart.
_MARGIN = 0.04


class Skin:
    """A texture of up to four cells, each painted by a function of U and V from 0 to 1.

    A function returns sRGB in 0..1 along a last axis, or that and an alpha.
    """

    def __init__(
        self, size: int, **cells: Callable[[Array, Array], Array | tuple[Array, Array]]
    ) -> None:
        require_side(size)
        if not 1 <= len(cells) <= 4 or size < 2:
            raise AssetgenError("A skin needs one to four cells, and a size of 2 or more.")
        self._names, self._across = list(cells), min(len(cells), 2)
        side = size // self._across
        steps = (np.arange(side, dtype=np.float32) + 0.5) / side
        steps = ((steps - _MARGIN) / (1 - 2 * _MARGIN)).clip(0, 1)
        pixels = np.full((self._across, side, self._across, side, 4), 255, np.uint8)
        painters = list(cells.values())
        for cell in range(self._across**2):
            row, column = divmod(cell, self._across)
            for rows in bands(side, side):
                painted = painters[min(cell, len(cells) - 1)](*np.meshgrid(steps, steps[rows]))
                colour, alpha = painted if isinstance(painted, tuple) else (painted, 1.0)
                pixels[row, rows, column, :, :3] = colour.clip(0, 1) * 255 + 0.5
                pixels[row, rows, column, :, 3] = np.clip(alpha, 0, 1) * 255 + 0.5
        pixels = pixels.reshape(self._across * side, -1, 4)
        self.texture = Texture(pixels if pixels[..., 3].min() < 255 else pixels[..., :3].copy())

    def on(self, cell: str, mesh: Mesh) -> Mesh:
        """The mesh with its UVs moved into a cell."""
        if cell not in self._names:
            raise unknown("cell", cell, self._names)
        corner = divmod(self._names.index(cell), self._across)[::-1]
        return mesh.replace(uvs=(mix(_MARGIN, 1 - _MARGIN, mesh.uvs) + corner) / self._across)


def colour_ramp(t: ArrayLike, *colours: str, shade: ArrayLike = 1.0) -> Array:
    """sRGB that runs evenly through the hex colours as `t` goes from 0 to 1, times `shade`."""
    stops, table = np.linspace(0, 1, len(colours)), srgb_rows(*colours)
    channels = [np.interp(np.asarray(t), stops, table[:, index]) for index in range(3)]
    return np.stack(channels, axis=-1) * np.asarray(shade)[..., None]
