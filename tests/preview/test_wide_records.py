"""Fields with more copies than a buffer texture has room for at one word a texel."""

import numpy as np
import pytest

import assetgen
from assetgen.asset.instances import RECORD
from assetgen.core.limits import MAX_INSTANCES

pytestmark = [pytest.mark.usefixtures("gl"), pytest.mark.slow]


def test_paired_words_draw_the_same_picture(monkeypatch):
    from assetgen.renderer import gpu

    def drawn(name):
        # An odd count ends in half a texel.
        return assetgen.render("grass_field", name, size="96x54", settings={"count": 301})

    single = drawn("single.png").read_bytes()
    monkeypatch.setattr(gpu, "USUAL_BUFFER_TEXELS", 0)
    assert drawn("paired.png").read_bytes() == single


def test_the_device_takes_the_stated_limit():
    from OpenGL import GL

    from assetgen.renderer import gpu
    from assetgen.renderer.context import context

    context().current_renderer()
    records = gpu.GpuRecords(np.zeros(MAX_INSTANCES, RECORD))
    size = GL.glGetBufferParameteriv(GL.GL_TEXTURE_BUFFER, GL.GL_BUFFER_SIZE)
    records.delete()
    assert size == MAX_INSTANCES * RECORD.itemsize
