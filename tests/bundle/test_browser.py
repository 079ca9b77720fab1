"""The plain GLB in stock three.js, with none of our shaders."""

import base64
import json
import os
import queue
import shutil
import subprocess
from http.server import SimpleHTTPRequestHandler
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

from assetgen import Asset, Material, Mesh, Part, Scatter, build, geometry, textures
from tests.bundle.samples import bumps, copies, save
from tests.tools import node_package, program, serving

pytestmark = pytest.mark.slow

MODELS = {
    "card": {},
    "uncut": {"trim": False},
    # Up normals on a double-sided material: what the copied back faces avoid.
    "flipped": {"foliage.flip_back_faces": True, "planes": 1},
}
FLAGS = [
    "--headless",
    "--use-angle=swiftshader",
    "--enable-unsafe-swiftshader",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--no-proxy-server",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
    *(["--no-sandbox"] if hasattr(os, "geteuid") and os.geteuid() == 0 else []),
]


def reliefs():
    """The same bumps as vertex normals and as normal maps, on a flat sheet, facing the camera."""

    def upright(heights, flip_u=False):
        sheet = geometry.heightfield(heights, 1, 1)
        # Turned about X to face +Z, then about Z, so that light from above tests red and green.
        turn = np.array([[1, 0, 0], [0, 0, 1], [0, -1, 0]]) @ [
            [0.8, 0.6, 0],
            [-0.6, 0.8, 0],
            [0, 0, 1],
        ]
        # Leaning back, so that the light reaches most of it.
        turn = turn @ [[1, 0, 0], [0, 0.8, -0.6], [0, 0.6, 0.8]]
        uvs = np.abs(sheet.uvs - (flip_u, 0))
        return Mesh(sheet.positions @ turn, sheet.triangles, sheet.normals @ turn, uvs)

    def mapped(normal_map, flip_u=False):
        return Part(upright(np.zeros((2, 2)), flip_u), Material(normal_map=normal_map))

    solid = upright(bumps())
    flat = upright(0 * bumps())
    mislabelled = textures.normal_map(bumps(), green="down")
    mislabelled.green = "up"
    return {
        "solid": Part(Mesh(flat.positions, flat.triangles, solid.normals)),
        "green_up": mapped(textures.normal_map(bumps())),
        "green_down": mapped(textures.normal_map(bumps(), green="down")),
        "mirrored": mapped(textures.normal_map(bumps()[:, ::-1]), flip_u=True),
        "mislabelled": mapped(mislabelled),
    }


def fields():
    cube = Part(geometry.box(1, 1, 1))
    placed = copies((0, 12, 20))
    # Near enough for the test's camera, and with no tint that merging would clip.
    dim = copies((0, 12, 20))
    dim.records["position"] *= (0.2, 1, 1)
    dim.records["tint"] //= 2
    instanced = Asset(Scatter([cube], dim))
    return {
        "placed": Asset(Scatter([cube], placed)),
        "instanced": instanced,
        "merged": geometry.merge_scatters(instanced),
    }


class Site(SimpleHTTPRequestHandler):
    def do_POST(self):
        self.server.reports.put(json.loads(self.rfile.read(int(self.headers["Content-Length"]))))
        self.send_response(204)
        self.end_headers()


@pytest.fixture(scope="module")
def seen(tmp_path_factory):
    chromium, three = program("chromium"), node_package("three")
    site, profile = tmp_path_factory.mktemp("site"), tmp_path_factory.mktemp("profile")
    for folder in ("build", "examples/jsm/loaders", "examples/jsm/utils"):
        shutil.copytree(three / folder, site / "three" / folder)
    shutil.copy(Path(__file__).with_name("viewer.html"), site)
    for name, settings in MODELS.items():
        build("grass_card", settings={"size": 256} | settings, name=name, out=site, preview=False)
    for name, part in reliefs().items():
        save(site / name, Asset(part), name=name)
    for name, asset in fields().items():
        save(site / name, asset, name=name)

    with serving(site, Site) as (server, address):
        server.reports = queue.Queue()
        query = "&".join(f"model={name}" for name in [*MODELS, *reliefs(), *fields()])
        url = f"{address}/viewer.html?{query}"
        with subprocess.Popen([chromium, *FLAGS, f"--user-data-dir={profile}", url]) as browser:
            try:
                report = server.reports.get(timeout=120)
            finally:
                browser.terminate()

    assert "error" not in report, report["error"]
    for name, model in report.items():
        for side in ("front", "behind"):
            screenshot = site / f"{name}_{side}.png"
            screenshot.write_bytes(base64.b64decode(model[side]))
            model[side] = np.asarray(Image.open(screenshot).convert("RGBA"))
    return report


def covered(picture):
    return picture[..., 3] > 127


def colour(picture):
    return picture[covered(picture)][:, :3].mean(axis=0)


def test_card_shows_in_green(seen):
    picture = seen["card"]["front"]
    red, green, blue = colour(picture)
    assert covered(picture).mean() > 0.05
    assert green > max(red, blue, 60)


def test_alpha_cuts_out_the_blades(seen):
    mask = covered(seen["uncut"]["front"])
    rows, columns = np.nonzero(mask)
    assert mask[rows.min() : rows.max(), columns.min() : columns.max()].mean() < 0.8
    assert np.count_nonzero(np.diff(mask, axis=1), axis=1).max() > 10


def test_card_is_as_bright_from_behind(seen):
    front, behind = seen["card"]["front"], seen["card"]["behind"]
    assert covered(behind).sum() == pytest.approx(covered(front).sum(), rel=0.02)
    assert colour(behind) == pytest.approx(colour(front), rel=0.05)


def test_a_double_sided_card_would_be_dark_from_one_side(seen):
    dark, lit = sorted(colour(seen["flipped"][side])[1] for side in ("front", "behind"))
    assert dark < 0.2 * lit


def lighting_error(seen, name):
    solid, other = seen["solid"]["front"], seen[name]["front"]
    assert solid[covered(solid), 1].std() > 20
    return np.abs(solid[..., 1].astype(int) - other[..., 1])[covered(solid)].mean()


@pytest.mark.parametrize("name", ["green_up", "green_down", "mirrored"])
def test_a_normal_map_is_lit_like_the_surface_it_stands_for(seen, name):
    assert seen[name]["tangents"]
    assert lighting_error(seen, name) < 3


def test_the_wrong_green_would_show(seen):
    assert lighting_error(seen, "mislabelled") > 20


def test_instances_land_where_they_were_put(seen):
    instances = fields()["placed"].scatters[0].instances
    found = np.array(seen["placed"]["copies"])
    matrices = found[:, :16].reshape(-1, 4, 4).swapaxes(1, 2)
    assert matrices == pytest.approx(instances.matrices(), abs=5e-4)
    assert found[:, 16:] == pytest.approx(instances.tints())


def test_merged_chunks_look_like_the_instances(seen):
    instanced, merged = seen["instanced"]["front"], seen["merged"]["front"]
    assert seen["instanced"]["copies"]
    assert not seen["merged"]["copies"]
    assert covered(merged).mean() > 0.1
    assert np.mean(np.abs(instanced.astype(int) - merged).max(axis=2) > 4) < 0.01


def test_uv1_is_the_windmap(seen):
    height = np.reshape(seen["uncut"]["position"], (-1, 3))[:, 1]
    u, v = np.reshape(seen["uncut"]["uv1"], (-1, 2)).T
    assert u + v == pytest.approx(1, abs=1e-6)
    assert u[height.argmin()] == 0
    assert 0.8 < u[height.argmax()] <= 1
    assert np.corrcoef(height, u)[0, 1] > 0.9
