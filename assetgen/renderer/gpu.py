"""Textures and framebuffers. pyrender's own are fixed at 8 bits and know nothing of sRGB."""

from contextlib import suppress
from typing import Self

import numpy as np
from OpenGL import GL

from assetgen.asset import Texture
from assetgen.core.arrays import Array
from assetgen.core.errors import AssetgenError
from assetgen.renderer import unchecked

SAMPLES = 4
# The size limit of a buffer texture in Mesa's software renderer.
USUAL_BUFFER_TEXELS = 2**27
FLOAT_DEPTH = GL.GL_DEPTH_COMPONENT32F


class GpuTexture:
    def __init__(
        self, filter: int = GL.GL_LINEAR, wrap: int = GL.GL_CLAMP_TO_EDGE, samples: int = 0
    ) -> None:
        self.id = int(GL.glGenTextures(1))
        self.kind = GL.GL_TEXTURE_2D_MULTISAMPLE if samples else GL.GL_TEXTURE_2D
        self.bind(0)
        if samples:
            return
        self.set(GL.GL_TEXTURE_MIN_FILTER, filter)
        self.set(GL.GL_TEXTURE_WRAP_S, wrap)
        self.set(GL.GL_TEXTURE_WRAP_T, wrap)

    @classmethod
    def of(cls, texture: Texture) -> Self:
        """Uploads a texture with mipmaps. Its top row is at V = 0, as in glTF."""
        pixels = texture.pixels
        if texture.colour_space == "srgb" and pixels.itemsize == 2:
            pixels = (pixels >> 8).astype(np.uint8)
        if texture.green == "down":
            pixels = pixels.copy()
            pixels[..., 1] ^= texture.peak
        if pixels.shape[2] < 3:
            pixels = pixels[..., [0, 0, 0, 1][: pixels.shape[2] + 2]]
        stored, kind = GL.GL_RGBA8, GL.GL_UNSIGNED_BYTE
        if texture.colour_space == "srgb":
            stored = GL.GL_SRGB8_ALPHA8
        elif pixels.itemsize == 2:
            stored, kind = GL.GL_RGBA16, GL.GL_UNSIGNED_SHORT
        made = cls(
            GL.GL_LINEAR_MIPMAP_LINEAR, GL.GL_REPEAT if texture.tiles else GL.GL_CLAMP_TO_EDGE
        )
        height, width, channels = pixels.shape
        layout = GL.GL_RGBA if channels == 4 else GL.GL_RGB
        GL.glPixelStorei(GL.GL_UNPACK_ALIGNMENT, 1)
        data = np.ascontiguousarray(pixels)
        GL.glTexImage2D(GL.GL_TEXTURE_2D, 0, stored, width, height, 0, layout, kind, data)
        GL.glGenerateMipmap(GL.GL_TEXTURE_2D)
        return made

    def set(self, parameter: int, value: int) -> None:
        GL.glTexParameteri(GL.GL_TEXTURE_2D, parameter, value)

    def bind(self, unit: int) -> None:
        unchecked.active_texture(GL.GL_TEXTURE0 + unit)
        unchecked.bind_texture(self.kind, self.id)

    def delete(self) -> None:
        GL.glDeleteTextures([self.id])


def pairs_words(records: Array) -> bool:
    """Whether a texel holds two words. One is quicker to read, but too few for the most copies."""
    return records.nbytes > 4 * USUAL_BUFFER_TEXELS


class GpuRecords(GpuTexture):
    """A field's records, byte for byte, for shaders to fetch as 32-bit words."""

    def __init__(self, records: Array) -> None:
        paired = pairs_words(records)
        texel_bytes = 8 if paired else 4
        texels = int(GL.glGetIntegerv(GL.GL_MAX_TEXTURE_BUFFER_SIZE))
        most = texels * texel_bytes // records.itemsize
        if len(records) > most:
            raise AssetgenError(
                f"The GL device can draw {most:,} copies of one prototype, not {len(records):,}. "
                "Lower the count, or build with --no-preview."
            )
        self.id, self._buffer = int(GL.glGenTextures(1)), GL.glGenBuffers(1)
        self.kind = GL.GL_TEXTURE_BUFFER
        GL.glBindBuffer(self.kind, self._buffer)
        whole_texels = records.nbytes + records.nbytes % texel_bytes
        GL.glBufferData(self.kind, whole_texels, None, GL.GL_STATIC_DRAW)
        GL.glBufferSubData(self.kind, 0, records.nbytes, records.view(np.uint32))
        self.bind(0)
        GL.glTexBuffer(self.kind, GL.GL_RG32UI if paired else GL.GL_R32UI, self._buffer)

    def delete(self) -> None:
        super().delete()
        GL.glDeleteBuffers(1, [self._buffer])


class Target:
    """A framebuffer whose attachments shaders can read."""

    def __init__(
        self, size: tuple[int, int], colour: int | None, depth: int | None, samples: int = 0
    ) -> None:
        """`colour` and `depth` are GL's internal formats."""
        self.size, self.layout = size, (size, colour, depth, samples)
        self.id = GL.glGenFramebuffers(1)
        self._textures: dict[int, GpuTexture] = {}
        GL.glBindFramebuffer(GL.GL_FRAMEBUFFER, self.id)
        # A size that the driver refuses leaves the framebuffer incomplete, which is reported below.
        with suppress(GL.GLError):
            if colour is None:
                GL.glDrawBuffer(GL.GL_NONE)
                GL.glReadBuffer(GL.GL_NONE)
            else:
                self._attach(GL.GL_COLOR_ATTACHMENT0, colour, GL.GL_RGBA, samples)
            if depth:
                self._attach(GL.GL_DEPTH_ATTACHMENT, depth, GL.GL_DEPTH_COMPONENT, samples)
        if GL.glCheckFramebufferStatus(GL.GL_FRAMEBUFFER) != GL.GL_FRAMEBUFFER_COMPLETE:
            self.delete()
            raise AssetgenError("The GL device cannot draw so large a picture. Lower the size.")

    def _attach(self, point: int, stored: int, layout: int, samples: int) -> None:
        self._textures[point] = texture = GpuTexture(samples=samples)
        if samples:
            GL.glTexImage2DMultisample(texture.kind, samples, stored, *self.size, True)
        else:
            GL.glTexImage2D(texture.kind, 0, stored, *self.size, 0, layout, GL.GL_FLOAT, None)
        GL.glFramebufferTexture2D(GL.GL_FRAMEBUFFER, point, texture.kind, texture.id, 0)

    @property
    def colour(self) -> GpuTexture:
        return self._textures[GL.GL_COLOR_ATTACHMENT0]

    @property
    def depth(self) -> GpuTexture:
        return self._textures[GL.GL_DEPTH_ATTACHMENT]

    def bind(self) -> None:
        GL.glBindFramebuffer(GL.GL_FRAMEBUFFER, self.id)
        GL.glViewport(0, 0, *self.size)

    def clear(self, colour: bool = True) -> None:
        self.bind()
        GL.glClearColor(0, 0, 0, 0)
        GL.glClear(GL.GL_COLOR_BUFFER_BIT * colour | GL.GL_DEPTH_BUFFER_BIT)

    def resolve_into(self, other: "Target", bits: int = GL.GL_COLOR_BUFFER_BIT) -> None:
        GL.glBindFramebuffer(GL.GL_READ_FRAMEBUFFER, self.id)
        GL.glBindFramebuffer(GL.GL_DRAW_FRAMEBUFFER, other.id)
        GL.glBlitFramebuffer(0, 0, *self.size, 0, 0, *self.size, bits, GL.GL_NEAREST)

    def read(self) -> Array:
        """(height, width, 4) uint8, top row first."""
        pixels = np.empty((self.size[1], self.size[0], 4), np.uint8)
        self.bind()
        GL.glReadPixels(0, 0, *self.size, GL.GL_RGBA, GL.GL_UNSIGNED_BYTE, pixels)
        return pixels[::-1]

    def delete(self) -> None:
        for texture in self._textures.values():
            texture.delete()
        GL.glDeleteFramebuffers(1, [self.id])
