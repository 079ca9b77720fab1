import os
import subprocess
import sys

import numpy as np
import pytest
from PIL import Image

pytestmark = pytest.mark.slow
# Under Wine, Mesa reads Linux's environment, which only `.ci/windows` can set.
OLD_DRIVER = os.environ.get("MESA_GL_VERSION_OVERRIDE") == "2.1"
# Wine shows these windows black, so this reads a frame before it is shown.
THIRD_FRAME = """
import itertools, assetgen, pyglet
pyglet.options["shadow_window"] = False
from pyglet.window.win32 import Win32Window

frames = itertools.count(1)
def flip(window):
    if next(frames) == 3:
        pyglet.image.get_buffer_manager().get_color_buffer().save("frame.png")
        window.dispatch_event("on_close")
Win32Window.flip = flip
assetgen.view("grass_strand", settings={"foliage.tint": "#ff0000"})
"""


def python(*words):
    return subprocess.run([sys.executable, *words], capture_output=True, text=True, timeout=120)


def test_the_viewer_draws_its_panel_and_the_asset_and_closes():
    ran = python("-c", THIRD_FRAME)
    assert ran.returncode == 0, ran.stderr
    frame = np.asarray(Image.open("frame.png").convert("RGB"), int)
    red, green, _ = frame[:, 360:].transpose(2, 0, 1)
    assert 0.003 < (red > 2 * green + 10).mean() < 0.1
    assert 0.003 < (frame[:, :360].min(axis=-1) > 150).mean() < 0.1, "The panel has no text."


@pytest.mark.skipif(not OLD_DRIVER, reason="Needs Mesa to pose as OpenGL 2.1.")
def test_an_old_driver_gets_one_message():
    ran = python("-m", "assetgen", "view", "grass_strand")
    assert (ran.returncode, len(ran.stderr.splitlines())) == (1, 1), ran.stderr
    assert "OpenGL 4.1" in ran.stderr
