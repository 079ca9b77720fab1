"""With no window: rules.gd gives the reference's answers, and every shared file compiles."""

import json
from textwrap import dedent

import pytest

from assetgen.effects.uniforms import SCENE_UNIFORMS, Uniform
from assetgen.engines import godot
from assetgen.engines.godot.scripts import wind_script
from tests.engines.godot.marks import IN_GODOT
from tests.engines.godot.project import Project
from tests.engines.vectors import vectors

pytestmark = IN_GODOT

NEW_CONTROLS = (
    Uniform("u_rain_speed", "rain", "float", 9.0, "How fast it falls", 0, 20, scene_wide=True),
    Uniform("u_rain_tint", "rain", "vec4", (1, 0, 0, 1), "", is_colour=True, scene_wide=True),
)
ANSWERS = """
    extends SceneTree
    const Rules = preload("godot/rules.gd")

    func _init():
        var given = JSON.parse_string(FileAccess.get_file_as_string("res://given.json"))
        var wind = load("res://rainy.gd").new()
        var answers = {
            "lod": given["lod"].map(lod),
            "kept": given["spans"].map(kept),
            "trails": given["trails"].map(trail),
            "compiled": given["files"].filter(compiles),
            "wind": wind.values(),
        }
        wind.free()
        print(JSON.stringify(answers))
        quit()

    func lod(case):
        var sight = Vector2(case["lens"], case["rows"])
        var detail = Rules.detail_distance(case["size"], sight)
        var begun = range(case["levels"]).filter(
            func(level): return Rules.lod_start(level, detail) <= case["away"])
        var paced = Rules.lod_start(case["levels"] - 1, detail, 3)
        return [detail, Rules.fine_distance(case["width"], sight), begun[-1], paced]

    func kept(case):
        var share = Rules.share_kept(case["nearest"], case["fine_distance"], case["least_kept"])
        return ceili(case["count"] * share)

    func trail(case):
        var footprints = []
        var last = {}
        var after = []
        for step in case["steps"]:
            var at = Vector3(step["position"][0], step["position"][1], step["position"][2])
            var now = {"at": at, "time": step["time"], "radius": case["radius"]}
            last = Rules.tread(footprints, last, now, case["stride"])
            footprints = Rules.recent(footprints, step["time"], case["recovery"])
            after.append(footprints.map(func(f): return [f.at.x, f.at.y, f.at.z, f.time]))
        return after

    func compiles(path):
        var resource = load("res://godot/" + path)
        if resource is Shader:
            return resource.get_shader_uniform_list().size() > 0
        return resource.can_instantiate() if resource is Script else resource != null
"""


@pytest.fixture(scope="module")
def given():
    return vectors() | {"files": sorted(godot.shared_files())}


@pytest.fixture(scope="module")
def answers(given, tmp_path_factory):
    with Project(tmp_path_factory.mktemp("rules")) as project:
        files = {f"godot/{name}": data for name, data in godot.shared_files().items()}
        files["given.json"] = json.dumps(given).encode()
        files["answers.gd"] = dedent(ANSWERS).encode()
        files["rainy.gd"] = wind_script(SCENE_UNIFORMS + NEW_CONTROLS).encode()
        for name, data in files.items():
            (project.folder / name).parent.mkdir(parents=True, exist_ok=True)
            (project.folder / name).write_bytes(data)
        log = project.edit("--script", "answers.gd", "--quit")
    assert len(log) == 1, "\n".join(log)
    return json.loads(log[0])


def test_distances_and_levels(given, answers):
    for case, found in zip(given["lod"], answers["lod"], strict=True):
        expected = [
            case["detail_distance"],
            case["fine_distance"],
            case["level"],
            case["paced_start"],
        ]
        assert found == pytest.approx(expected, rel=1e-5)


def test_a_chunk_keeps_as_many_copies_as_its_spans_reach(given, answers):
    cases = zip(given["spans"], answers["kept"], strict=True)
    seen = [(case, kept) for case, kept in cases if not case["shadows"]]
    assert any(kept < case["count"] for case, kept in seen)
    for case, kept in seen:
        assert kept == max(end for _, end in case["spans"])


def test_footprints(given, answers):
    for case, found in zip(given["trails"], answers["trails"], strict=True):
        for step, footprints in zip(case["steps"], found, strict=True):
            assert footprints == [pytest.approx(each, abs=1e-5) for each in step["footprints"]]


def test_every_script_shader_and_scene_compiles(given, answers):
    assert answers["compiled"] == given["files"]


def test_a_new_scene_wide_control_reaches_the_wind_node(answers):
    wind = answers["wind"]
    assert (wind["u_wind_speed"], wind["u_rain_speed"]) == (3, 9)
    assert wind["u_rain_tint"] == "(1.0, 0.0, 0.0, 1.0)"
    assert "u_push_radius" not in wind
