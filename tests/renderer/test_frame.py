"""What a frame draws and uploads, and what the renderer asks of pyrender."""

import ast
from dataclasses import replace

import numpy as np
import pytest

import assetgen as ag
from assetgen.preview.layouts import layout_for
from assetgen.renderer import framing
from assetgen.renderer.view import Camera, View
from tests.renderer.test_field import meadow, renderer
from tests.tools import ROOT

pytestmark = pytest.mark.usefixtures("gl")


def sheets():
    """A metre wide, with 32, 8 and 2 triangles."""
    finest, *lods = (ag.Part(ag.geometry.heightfield(np.zeros((n, n)), 1, 1)) for n in (5, 3, 2))
    finest, *lods = (each.replace(material=ag.Material(ag.Foliage())) for each in (finest, *lods))
    return ag.Asset(finest, lods=lods)


def test_an_assets_lod_follows_its_size_on_screen():
    from assetgen.renderer.scene import Scene

    layout = layout_for(sheets(), -1)
    scene = Scene(layout, View((40, 40), supersample=False))
    lens, backward = 2 * np.tan(np.radians(layout.field_of_view) / 2), framing.direction(0, 45)
    # The levels change at 0.3 of the picture's height over the root of 2, and then at half that.
    for share, triangles in ((0.9, 32), (0.22, 32), (0.2, 8), (0.11, 8), (0.1, 2), (0.5, 32)):
        scene.pose = framing.looking(backward, backward / (share * lens))
        renderer().draw(scene)
        assert renderer().triangles_drawn == triangles


@pytest.mark.parametrize(("lod", "zoom", "triangles"), [(-1, 1, 32), (-1, 0.02, 2), (0, 0.02, 32)])
def test_a_still_chooses_its_lod_unless_told(lod, zoom, triangles):
    from assetgen.preview.pictures import picture_file

    picture_file(sheets(), View((40, 40), camera=Camera(lod=lod, zoom=zoom)), ".png")
    assert renderer().triangles_drawn == triangles


def test_only_the_frames_block_is_uploaded_when_time_passes(monkeypatch):
    from OpenGL import GL

    from assetgen.renderer.scene import Scene

    scene = Scene(layout_for(meadow(600, 5)), View((32, 32), supersample=False))
    renderer().draw(scene)
    uploads = []
    monkeypatch.setattr(GL, "glBufferData", lambda target, *_: uploads.append(target))
    renderer().draw(scene)
    assert not uploads
    scene.view = replace(scene.view, time=1.234)
    renderer().draw(scene)
    assert uploads == [GL.GL_UNIFORM_BUFFER]


def test_only_the_adapter_uses_pyrenders_private_names():
    from assetgen.renderer import adapter

    def private(files, kinds):
        nodes = (node for file in files for node in ast.walk(ast.parse(file.read_text("utf-8"))))
        names = (getattr(n, "attr", None) or n.name for n in nodes if isinstance(n, kinds))
        return {name for name in names if name.startswith("_") and not name.endswith("__")}

    kinds = (ast.Attribute, ast.FunctionDef, ast.ClassDef)
    folder = ROOT.joinpath(adapter.pyrender.__file__).parent
    for theirs, ours in {
        "primitive": ["renderer/primitive", "renderer/field_primitive", "renderer/capsules"],
        "renderer": ["renderer/renderer", "viewer/canvas"],
        "offscreen": ["renderer/context"],
        "viewer": ["viewer/window"],
    }.items():
        used = private((ROOT / f"assetgen/{name}.py" for name in ours), kinds)
        assert not used & private([folder / f"{theirs}.py"], kinds), theirs
    own = {"_put_off", "_import_lightly"}
    used = private([ROOT / "assetgen/renderer/adapter.py"], kinds) - own
    assert used <= private(folder.glob("*.py"), kinds)
