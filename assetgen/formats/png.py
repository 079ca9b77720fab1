"""PNG files. Writing is ours, since encoding dominates a build: one NumPy filter, then ISA-L."""

import io
import struct

import numpy as np
from isal import isal_zlib

from assetgen.core.arrays import Array, bands
from assetgen.core.errors import AssetgenError
from assetgen.core.limits import require_side

_SIGNATURE = b"\x89PNG\r\n\x1a\n"
_COLOUR_TYPES = {1: 0, 2: 4, 3: 2, 4: 6}
_UP_FILTER = 2
_WIDE_RAW_MODES = {"RGB;16B": "RGB;16L", "RGBA;16B": "RGBA;16L"}


def encode_png(pixels: Array) -> bytes:
    """The PNG file for `pixels`, which is (height, width, 1 to 4) of uint8 or uint16."""
    height, width, channels = pixels.shape
    header = struct.pack(">IIBB3x", width, height, 8 * pixels.itemsize, _COLOUR_TYPES[channels])
    pieces = [_SIGNATURE, *_chunk(b"IHDR", header)]
    compressor = isal_zlib.compressobj(1)
    above = np.zeros(width * channels * pixels.itemsize, np.uint8)
    for rows in bands(height, width):
        band = pixels[rows]
        if band.strides[1] > channels * band.itemsize:
            # NumPy copies some of a picture's channels far sooner one at a time.
            band = np.stack([band[..., each] for each in range(channels)], axis=2)
        band = np.ascontiguousarray(band, pixels.dtype.newbyteorder(">"))
        raw = band.view(np.uint8).reshape(len(band), -1)
        lines = np.empty((len(raw), 1 + len(above)), np.uint8)
        lines[:, 0] = _UP_FILTER
        np.subtract(raw[0], above, out=lines[0, 1:])
        np.subtract(raw[1:], raw[:-1], out=lines[1:, 1:])
        above = raw[-1]
        if compressed := compressor.compress(lines.data):
            pieces += _chunk(b"IDAT", compressed)
    return b"".join([*pieces, *_chunk(b"IDAT", compressor.flush()), *_chunk(b"IEND", b"")])


def _chunk(kind: bytes, data: bytes) -> list[bytes]:
    checksum = isal_zlib.crc32(data, isal_zlib.crc32(kind))
    return [struct.pack(">I", len(data)), kind, data, struct.pack(">I", checksum)]


def decode_png(data: bytes, name: str) -> Array:
    """A PNG's pixels as (height, width, channels) of uint8 or uint16. `name` is for errors."""
    try:
        return np.atleast_3d(_decoded(data))
    except (AssetgenError, OSError, SyntaxError, ValueError, IndexError, struct.error) as error:
        raise AssetgenError(f"{name} is not a readable PNG: {error}") from error


def _decoded(data: bytes) -> Array:
    from PIL.PngImagePlugin import PngImageFile

    # Not `Image.open`, whose pixel limit is below ours.
    image = PngImageFile(io.BytesIO(data))
    for side in image.size:
        require_side(side)

    def unpacked_as(raw_mode: str) -> Array:
        again = PngImageFile(io.BytesIO(data))
        again.tile = [tile._replace(args=raw_mode) for tile in again.tile]
        return np.asarray(again)

    # Pillow keeps only the high byte of 16-bit colour, so ask it for the other one as well.
    raw_mode = str(image.tile[0].args) if image.tile else ""
    if raw_mode in _WIDE_RAW_MODES:
        return np.asarray(image, np.uint16) << 8 | unpacked_as(_WIDE_RAW_MODES[raw_mode])
    if raw_mode == "LA;16B":
        return unpacked_as("RGBA").view(">u2").astype(np.uint16)
    if image.mode in ("1", "P"):
        return np.asarray(image.convert("RGBA" if image.has_transparency_data else "RGB"))
    return np.asarray(image)
