"""Godot reads a terrain's height files with the calls that Terrain3D's importer makes."""

import numpy as np

from assetgen import build, load_bundle
from tests.engines.godot.marks import IN_GODOT
from tests.engines.godot.project import Project

pytestmark = IN_GODOT

READING = """
    func run(given):
        var image = Image.load_from_file(given["exr"])
        var raw = FileAccess.open(given["r16"], FileAccess.READ)
        var read = {"exr": [], "r16": []}
        for row in image.get_height():
            for column in image.get_width():
                read["exr"].append(image.get_pixel(column, row).r)
                read["r16"].append(raw.get_16() / 65535.0)
        return read
"""


def test_both_files_give_the_heights_of_the_mesh(tmp_path):
    files = {}
    for kind in ("exr", "r16"):
        settings = {"size": 33, "segments": 32, "height_file": kind}
        build("terrain", out=tmp_path / kind, settings=settings, preview=False)
        files[kind] = str(tmp_path / kind / f"terrain/textures/terrain_height.{kind}")
    with Project(tmp_path) as project:
        read = project.ask(READING, **files)
    y = load_bundle(tmp_path / "exr/terrain").parts[0].mesh.positions[:, 1]
    assert np.ptp(y) > 10
    np.testing.assert_allclose(read["exr"], y, atol=1e-3)
    np.testing.assert_allclose((np.array(read["r16"]) - 0.12) * 13, y, atol=1e-3)
