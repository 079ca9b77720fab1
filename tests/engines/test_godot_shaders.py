"""Godot 4 is not to be had from Debian: its shaders are compiled as GLSL, and run in Godot 3."""

import json
import os
import re
import subprocess
from functools import cache
from pathlib import Path

import numpy as np
import pytest

import assetgen
from assetgen import SceneWind, geometry
from assetgen.effects.push import Footprint, Interactor
from assetgen.effects.uniforms import uniforms_of
from assetgen.engines import godot
from assetgen.preview.stage import default_wind_map
from tests.shader import vertices
from tests.tools import program

FILES = Path(__file__).with_name("godot_files")
SHARED = godot.shared_files()
ENTRY = re.compile(r"^void (vertex|fragment|light)\(\) \{\n(.*?)^\}", re.M | re.S)


@cache
def expanded(name):
    """With includes in place, and without comments or what only Godot's inspector reads."""
    text = re.sub(r'#include "(.*)"', lambda found: expanded(found[1]), SHARED[name].decode())
    text = re.sub(
        r"//.*|/\*.*\*/|^(shader_type|render_mode|group_uniforms).*", "", text, flags=re.M
    )
    return re.sub(r"^(uniform \w+ \w+) :[^=;]*", r"\1 ", text, flags=re.M)


@pytest.mark.parametrize("name", [name for name in SHARED if name.endswith(".gdshader")])
def test_each_entry_point_compiles_with_only_its_own_built_ins(name, tmp_path):
    # GLSL ES converts no int to a float, and nor does Godot.
    text = re.sub(r"^(uniform \w+ \w+) *=.*;", r"\1;", expanded(name), flags=re.M)
    entries = dict(ENTRY.findall(text))
    assert {"vertex", "fragment"} <= entries.keys()
    for entry, body in entries.items():
        rest = ENTRY.sub("", text).replace("varying ", "" if entry == "vertex" else "uniform ")
        (tmp_path / f"{entry}.frag").write_text(
            f"#version 300 es\nprecision highp float;\n#define IN_{entry}\n"
            f"{(FILES / 'built_ins.glsl').read_text()}{rest}\nvoid main() {{\n{body}}}\n"
        )
        command = [program("glslangValidator"), f"{entry}.frag"]
        done = subprocess.run(command, capture_output=True, text=True)
        assert done.returncode == 0, done.stdout
    # Godot refuses a local that hides a function, a uniform or a varying.
    kinds = r"(?:float|int|bool|[iu]?vec\d|mat\d|[A-Z][a-z]\w+)"
    bodies = re.sub(r"^(struct [^}]*|uniform .*|varying .*)", "", text, flags=re.M)
    outer = set(re.findall(r"^(?:uniform |varying )?\w+ (\w+)", ENTRY.sub("", text), re.M))
    assert not outer & set(re.findall(rf"[\s(]{kinds} (\w+)\s*[=;,)]", bodies))


def for_godot_3():
    """Our vertex() inside the probe. Godot 3.2 has no structs, so vectors stand in for them."""
    text = expanded("vertex.gdshaderinc")
    for whole, name, members in re.findall(r"(struct (\w+) \{([^}]*)\};)", text):
        members = re.findall(r"(\w+) (\w+);", members)
        text = text.replace(whole, "").replace(
            name, {"vec3": "mat3", "float": "vec3"}[members[0][0]]
        )
        for index, (_, member) in enumerate(members):
            text = re.sub(rf"\.{member}\b", f"[{index}]", text)
    varyings = re.compile(r"^varying (.*)", re.M)
    body = "".join(varyings.findall(text)) + ENTRY.search(text)[2]
    body = re.sub(r"\b([A-Z][A-Z_\d]{2,})\b", r"our_\1", body)
    probe = (FILES / "probe.shader").read_text().replace("// BODY", body)
    return f"shader_type canvas_item;\n{varyings.sub('', ENTRY.sub('', text))}{probe}"


def run_in_godot_3(values, images):
    from PIL import Image

    for name, image in images.items():
        Path(name).write_bytes(image.astype("<f4").tobytes())
    sizes = {name: image.shape for name, image in images.items()}
    job = {"shader": for_godot_3(), "values": values, "images": sizes}
    Path("job.json").write_text(json.dumps(job))
    Path("project.godot").write_text("config_version=4\n")
    Path("probe.gd").write_bytes((FILES / "probe.gd").read_bytes())
    command = [program("xvfb-run"), "-a", program("godot3"), "--audio-driver", "Dummy"]
    home = {f"XDG_{kind}_HOME": str(Path.cwd()) for kind in ("DATA", "CONFIG", "CACHE")}
    done = subprocess.run(
        [*command, "-s", "probe.gd"],
        capture_output=True,
        text=True,
        timeout=90,
        env=os.environ | home,
    )
    assert "SHADER ERROR" not in done.stdout + done.stderr, done.stderr
    pixels = np.asarray(Image.open("result.png"))[..., :3]
    return (pixels @ [65536, 256, 1]).T / 2**20 - 8


@pytest.mark.usefixtures("gl")
@pytest.mark.parametrize("windmap_set", [1, 2])
def test_godot_3_bends_plants_as_the_preview_does(windmap_set):
    (part,) = assetgen.make("grass_strand").parts
    mesh, wind, time = part.mesh, SceneWind(direction=40, speed=5), 7.3
    at = np.array([[0.3, 0, 0.2], [-2.6, 0.1, 0.3], [3, 1, -4]])
    poses = geometry.poses(at=at, turn=[0, 70, 200], scale=1.3)
    walker, gone = Interactor((0, 0, 0), 1.0, 1.5), Interactor((-3, 0.1, 0), 1.2, 1.0)
    scene = {"poses": poses, "wind": wind, "time": time}
    trail = (Footprint(gone, time - 1),)
    expected = np.concatenate(vertices(part, **scene, interactors=(walker,), trail=trail), axis=2)
    unpushed, _ = vertices(part, **scene)
    assert (np.abs(expected[:2, :, :3] - unpushed[:2]).max(axis=(1, 2)) > 0.03).all()

    columns = np.zeros((len(poses), len(mesh.positions), 10, 4))
    columns[..., 0, :3], columns[..., 0, 3], columns[..., 1, :3] = (
        mesh.positions,
        time,
        mesh.normals,
    )
    sets = np.hstack([mesh.uvs] * windmap_set + [mesh.sway.packed()])
    columns[..., 2:6, :] = np.pad(sets, [(0, 0), (0, 16 - sets.shape[1])]).reshape(-1, 4, 4)
    columns[..., 6:, :] = poses.transpose(0, 2, 1)[:, None]
    gusts = default_wind_map()
    pushers = [[-9, -9, -9, 1], [9, 9, 9, 2], [*walker.position, 1], [1.5, 0, 0, 0]]
    pushers += [[*gone.position, 1.2], [1.0, 1 / 5, 0, 0]]
    found = run_in_godot_3(
        uniforms_of(wind) | uniforms_of(part.material.wind) | {"u_windmap_set": windmap_set},
        {
            "columns": columns.reshape(-1, 10, 4).swapaxes(0, 1),
            "u_wind_map": np.atleast_3d(gusts.pixels / gusts.peak)[..., :1].repeat(4, axis=2),
            "u_pushers": np.array([pushers]),
        },
    )
    # Texture filters round differently, and the preview's trail is a map.
    error = np.abs(found.reshape(expected.shape) - expected)
    assert error[..., :3].max() < 0.005
    assert error[..., 3:].max() < 0.01
