"""The commands in docs/blender.md, run as they are written there."""

import json
import re
import subprocess
from collections import defaultdict
from pathlib import Path

import numpy as np
import pytest
from scipy.spatial import KDTree
from scipy.spatial.transform import Rotation

from assetgen import build, geometry
from tests.bundle import samples
from tests.tools import ROOT, node_package, program

pytestmark = pytest.mark.slow

PAGE = (ROOT / "docs/blender.md").read_text("utf-8")
SAFE = {
    tool: re.search(rf"^npx \S+ (?={start})(.*)", PAGE.replace("\\\n", ""), re.MULTILINE)[1]
    for tool, start in {"gltfpack": "-i", "gltf-transform": "optimize"}.items()
}
DEFAULT = {"gltfpack": "-i in.glb -o out.glb", "gltf-transform": "optimize in.glb out.glb"}


def drawn(file):
    command = [program("node"), Path(__file__).with_name("drawn.mjs"), file]
    return json.loads(subprocess.run(command, capture_output=True, check=True).stdout)


def before_and_after(tool, arguments, file):
    node_package("gltfpack")
    Path("in.glb").write_bytes(file.read_bytes())
    script = node_package("@gltf-transform/cli").parents[1] / ".bin" / tool
    subprocess.run([program("node"), script, *arguments.split()], capture_output=True, check=True)
    return drawn("in.glb"), drawn("out.glb")


def field():
    return samples.save(Path("field"), samples.field(), windmap_set=2) / "plant.glb"


def merged():
    return samples.save(Path("merged"), geometry.merge_scatters(samples.field())) / "plant.glb"


def card():
    return build("grass_card", settings={"size": 64}, preview=False).folder / "grass_card.glb"


def placements(primitive):
    """A 3 by 4 matrix for each copy."""
    node = np.reshape(primitive["matrix"], (4, 4)).T
    if not (copies := primitive["instances"]):
        return node[None, :3]
    axes = Rotation.from_quat(copies["ROTATION"]).as_matrix() * np.array(copies["SCALE"])[:, None]
    own = np.dstack([axes, copies["TRANSLATION"]])
    return node[:3, :3] @ own + np.c_[np.zeros((3, 3)), node[:3, 3]]


def corners(model):
    """By material and instancing: each drawn corner's placement, and its own values."""
    groups = defaultdict(list)
    for each in model["primitives"]:
        columns = each["attributes"]
        keys = ["POSITION", "NORMAL", *sorted(key for key in columns if "TEXCOORD" in key)]
        values = np.hstack([columns[key] for key in keys])[each["indices"]]
        for matrix in placements(each):
            rows = np.c_[np.tile(matrix.ravel(), (len(values), 1)), values]
            groups[each["material"], bool(each["instances"]), *keys].append(rows)
    return {key: np.vstack(rows) for key, rows in groups.items()}


def extras(model):
    materials = {each["material"]: each["extras"] for each in model["primitives"]}
    return materials, sorted(model["parts"]), model["scene"]


def tints(model):
    rows = (each["instances"].get("_COLOR_0", []) for each in model["primitives"])
    return np.unique([tint[:3] for each in rows for tint in each], axis=0)


def attributes(model):
    return {key for each in model["primitives"] for key in each["attributes"]}


@pytest.mark.parametrize("model", [card, field, merged])
@pytest.mark.parametrize("tool", SAFE)
def test_the_safe_flags_keep_wind_extras_and_instances(tool, model):
    before, after = before_and_after(tool, SAFE[tool], model())
    assert "TEXCOORD_4" in attributes(before)
    assert extras(after) == extras(before)
    wanted, found = corners(before), corners(after)
    assert found.keys() == wanted.keys()
    for key, rows in wanted.items():
        assert len(found[key]) == len(rows)
        # Vertices are reordered, and rotations are made unit again.
        for one, other in ((rows, found[key]), (found[key], rows)):
            assert KDTree(one).query(other)[0].max() < 5e-4
        assert np.array_equal(*(np.unique(each[:, 18:], axis=0) for each in (rows, found[key])))


def test_gltf_transform_keeps_tints():
    tool = "gltf-transform"
    assert np.array_equal(*map(tints, before_and_after(tool, SAFE[tool], field())))
    assert "_TINT" in attributes(before_and_after(tool, SAFE[tool], merged())[1])


def test_gltfpack_cuts_tints_off_and_joins_chunks():
    before, after = before_and_after("gltfpack", SAFE["gltfpack"], field())
    assert tints(before).max() > tints(after).max() == 1
    assert len(after["primitives"]) < len(before["primitives"])
    assert "_TINT" not in attributes(before_and_after("gltfpack", SAFE["gltfpack"], merged())[1])


@pytest.mark.parametrize("tool", DEFAULT)
def test_the_defaults_lose_the_wind_and_rescale_instances(tool):
    before, after = before_and_after(tool, DEFAULT[tool], field())
    assert [key for key in attributes(after) if "TEXCOORD" in key] == ["TEXCOORD_0"]
    scales = [
        min(np.min(each["instances"].get("SCALE", np.inf)) for each in model["primitives"])
        for model in (before, after)
    ]
    assert scales[1] < 0.9 * scales[0]
    assert (extras(after) == extras(before)) == (tool == "gltf-transform")


def test_keeping_attributes_alone_spoils_the_weights():
    weights = [
        [u for each in model["primitives"] for u, _ in each["attributes"]["TEXCOORD_1"]]
        for model in before_and_after("gltfpack", DEFAULT["gltfpack"] + " -kv", card())
    ]
    assert np.abs(np.subtract.outer(*weights)).min(axis=1).max() > 0.01
