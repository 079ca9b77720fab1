"""Normal maps from heights."""

from typing import Literal

import numpy as np

from assetgen.asset import Texture
from assetgen.core.arrays import Array, bands
from assetgen.core.errors import AssetgenError


def normal_map(
    height: Array,
    *,
    metres: float | tuple[float, float] = 1.0,
    tiles: bool = True,
    bits: Literal[8, 16] = 8,
    green: Literal["up", "down"] = "up",
    use: Literal["normal", "water_normal"] = "normal",
    name: str = "",
) -> Texture:
    """The normals of `height`, in metres, on ground that is `metres` across (and down).

    Slopes wrap round the edges if the map `tiles`. Red points right, and green up the image
    unless `green` is "down", as Unreal expects.
    """
    height = np.asarray(height)
    if height.ndim != 2 or not height.size:
        raise AssetgenError(f"A normal map needs heights in rows and columns, not {height.shape}.")
    wide, deep = np.broadcast_to(metres, 2)
    if not (wide > 0 and deep > 0):
        raise AssetgenError(f"A normal map must cover more than 0 metres, not {metres}.")
    if bits not in (8, 16) or green not in ("up", "down"):
        raise AssetgenError(
            f"A normal map has 8 or 16 bits and green up or down, not {bits} and {green!r}."
        )
    rows, columns = height.shape
    left, right, across = _neighbours(columns, wide, tiles)
    above, below, down = _neighbours(rows, deep if green == "up" else -deep, tiles)
    half = np.float32((2**bits - 1) / 2)
    pixels = np.empty((rows, columns, 3), f"uint{bits}")
    for band in bands(rows, 2 * columns):
        middle = height[band]
        x = np.empty(middle.shape, np.float32)
        exact = np.result_type(height, np.float32)
        np.subtract(middle[:, :-2], middle[:, 2:], out=x[:, 1:-1], dtype=exact)
        for edge in (0, -1):
            x[:, edge] = np.subtract(middle[:, left[edge]], middle[:, right[edge]], dtype=exact)
        x *= across
        if 0 < band.start < band.stop < rows:
            lower, upper = height[1:][band], height[band.start - 1 : band.stop - 1]
        else:
            lower, upper = height[below[band]], height[above[band]]
        y = np.subtract(lower, upper, dtype=exact)
        y = y.astype(np.float32, copy=False)
        y *= down[band, None]
        z = x * x
        z += y * y
        z += 1
        if not np.isfinite(z.max()):
            raise AssetgenError("A normal map's heights hold NaN or infinite values.")
        np.divide(half, np.sqrt(z, out=z), out=z)
        x *= z
        y *= z
        for channel, component in enumerate((x, y, z)):
            component += half + np.float32(0.5)
            pixels[band, :, channel] = component
    return Texture(pixels, use, tiles=tiles, name=name, green=green)


def _neighbours(count: int, metres: float, tiles: bool) -> tuple[Array, Array, Array]:
    """The pixels before and after each along one axis, and 1 over the metres between them."""
    before, after = np.arange(count) - 1, np.arange(count) + 1
    if not tiles:
        before, after = before.clip(0), after.clip(None, count - 1)
    per_metre = count / metres / np.maximum(after - before, 1)
    return before % count, after % count, per_metre.astype(np.float32)
