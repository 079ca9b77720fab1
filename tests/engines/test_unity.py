"""What can be checked of Unity's files without Unity's sources."""

import json
import re
from pathlib import Path, PurePosixPath

import numpy as np
import pytest

import assetgen
from assetgen.bundle.manifest import Origin
from assetgen.bundle.pack import pack
from assetgen.effects.uniforms import SCENE_UNIFORMS, Uniform
from assetgen.engines import unity
from assetgen.engines.unity import scripts
from assetgen.formats.gltf.glb import GlbReader
from tests.test_shipped_files import c_sharp

SHARED = {PurePosixPath(path).name: data.decode() for path, data in unity.shared_files().items()}
pytestmark = pytest.mark.slow
FIELD = {"count": 300}


def built(out, recipe, name=None, **settings):
    assetgen.build(recipe, name=name, out=out, settings=settings, engines="unity", preview=False)
    folder = out / (name or recipe)
    return folder, json.loads((folder / "assetgen.unity.json").read_text("utf-8"))


def description_of(asset):
    packed = pack(asset, "sample", Origin(recipe="sample", seed=0, parameters={}, effects={}))
    bundle = json.loads(unity.asset_files(packed, "")["assetgen.unity.json"])
    require_shape(bundle, "Description")
    return bundle


def values_of(material):
    return {each["name"]: each["value"] for each in material["values"]}


def require_shape(value, kind):
    """JsonUtility drops, without a word, a key that the C# class lacks."""
    if kind.endswith("[]"):
        for each in value:
            require_shape(each, kind[:-2])
    elif simple := {"string": str, "bool": bool, "float": float}.get(kind):
        assert type(value) is simple
    else:
        body = re.search(rf"class {kind}\s*{{(.*?)}}", SHARED["Description.cs"], re.S)[1]
        lines = re.findall(r"public (\S+) (.*);", body)
        kinds = {name: each for each, names in lines for name in names.split(", ")}
        for key, each in value.items():
            require_shape(each, kinds[key])


@pytest.mark.parametrize(
    ("recipe", "settings"),
    [
        ("grass_card", {"size": 64}),
        ("grass_field", FIELD),
        ("rock", {"size": 256}),
        ("water", {}),
        ("grid", {}),
        ("bands", {}),
    ],
)
def test_the_description_fits_the_scripts_and_shaders(tmp_path, recipe, settings):
    assetgen.new("bands", effect=True)
    folder, bundle = built(tmp_path, recipe, "prés en été", **settings)
    require_shape(bundle, "Description")
    assert bundle["name"] == "prés en été"
    for material in bundle["materials"]:
        if material["shaderFile"]:
            shader = (folder / material["shaderFile"]).read_text("utf-8")
        else:
            shader = SHARED[material["shader"].removeprefix("assetgen/") + ".shader"]
            assert f'Shader "{material["shader"]}"' in shader
        assert bool(material["shaderFile"]) == (recipe == "bands")
        given = {each["name"] for each in (*material["values"], *material["textures"])}
        unread = given - set(re.findall(r'(\w+) \("', shader))
        for_cut_outs = set() if "ASSETGEN_CUT_OUT" in shader else {"_CutOut", "u_alpha_gain"}
        assert unread <= {"u_foliage_cast_shadows", "u_coverage_bake_size", *for_cut_outs}
    for each in bundle["scene"]:
        assert f'uniform == "{each["name"]}"' in SHARED["SceneControls.cs"]
    assert all((folder / each["file"]).is_file() for each in bundle["textures"])
    keys = {each["key"] for each in bundle["materials"]}
    for model in (*bundle["models"], *(one for each in bundle["fields"] for one in each["levels"])):
        document = GlbReader.decode((folder / model["file"]).read_bytes()).document
        links = {each["name"]: each["target"] for each in model["materials"]}
        assert {links[each["name"]] for each in document["materials"]} <= keys


def test_unity_sees_no_script_or_shader_in_a_bundle(tmp_path):
    folder, _ = built(tmp_path, "grass_strand")
    code = [each for each in folder.rglob("*") if each.suffix in (".cs", ".shader", ".asmdef")]
    assert code and all(each.is_relative_to(folder / "unity" / unity.PACKAGE) for each in code)
    assert unity.PACKAGE.endswith("~")


def test_scripts_set_only_what_the_shaders_declare():
    scripts = "".join(text for name, text in SHARED.items() if name.endswith(".cs"))
    shaders = "".join(text for name, text in SHARED.items() if not name.endswith(".cs"))
    names = set(re.findall(r'\.Set(?!Shader|Control)\w+\("(\w+)"', scripts))
    scene = set(re.findall(r"\b(?:_Field|_Assetgen)\w+", shaders))
    assert scene | set(re.findall(r" (u_\w+);", SHARED["Scene.hlsl"])) <= names
    assert names <= set(re.findall(r"\w+", shaders))


def test_wind_data_is_found_and_its_sway_is_padded(tmp_path):
    _, bundle = built(tmp_path, "grass_card", size=64, windmap_set=2)
    values = values_of(bundle["materials"][0])
    assert [values[name] for name in ("_Sways", "_WindmapSet", "_Layered")] == [[1], [2], [0]]
    assert values["_Cull"] == [2], "copied back faces need culling"
    assert bundle["models"][0]["padding"] > 0.05


def test_a_field_comes_as_bare_ground_and_prototypes(tmp_path):
    folder, bundle = built(tmp_path, "grass_field", **FIELD)

    def positions(file):
        glb = GlbReader.decode((folder / file).read_bytes())
        return glb, glb.accessor(
            glb.document["meshes"][0]["primitives"][0]["attributes"]["POSITION"]
        )

    glb, ground = positions(bundle["models"][0]["file"])
    assert not any("extensions" in node for node in glb.document["nodes"])
    assert np.array_equal(ground, positions("grass_field.glb")[1])
    field, (blade, *_) = bundle["fields"][0], bundle["fields"][0]["levels"][0]["materials"]
    assert field["thins"] and 0 < field["width"] < field["size"]
    worn = values_of(next(each for each in bundle["materials"] if each["key"] == blade["target"]))
    assert worn["_Blades"] == [1]


def test_each_piece_of_a_kit_changes_level_by_itself():
    mesh = assetgen.make("grass_strand").parts[0].mesh
    places = [("stone", 0), ("stone", 5), ("slab", 9)]
    near, far = ([assetgen.Part(mesh, name=name, at=(x, 0, 0)) for name, x in places] for _ in "01")
    groups = description_of(assetgen.Asset(*near, lods=[far]))["groups"]
    assert [[level["nodes"] for level in each["levels"]] for each in groups] == [
        [[name]] * 2 for name in ("stone", "stone_0", "slab")
    ]
    assert [round(each["centre"][0]) for each in groups] == [0, 5, 9]
    assert groups[0]["size"] == pytest.approx(np.ptp(mesh.positions, axis=0).max())

    (whole,) = description_of(assetgen.Asset(near[0], lods=[far[0]]))["groups"]
    assert [level["nodes"] for level in whole["levels"]] == [[], []]
    assert len({level["file"] for level in whole["levels"]}) == 2


def test_an_effect_gets_its_empty_slots_and_the_scenes_controls():
    assetgen.new("bands", effect=True)
    with Path("effects/bands/effect.py").open("a") as file:
        file.write('    slots = {"mask": ag.Slot((0.0, 0.5, 1.0))}\n')
    with Path("effects/bands/bands.glsl").open("a") as file:
        file.write("vec4 more(vec2 uv) { return texture(u_bands_mask, uv) / u_wind_scale; }")
    bundle = description_of(assetgen.make("bands"))
    assert bundle["materials"][0]["blanks"] == [{"name": "u_bands_mask", "value": [0, 0.5, 1]}]
    assert {"name": "u_wind_scale", "value": [12]} in bundle["scene"]


def test_a_new_scene_wide_control_becomes_a_field(monkeypatch):
    added = (
        Uniform("u_rain_speed", "rain", "int", 2, 'Say "when"\n', 1, 9),
        Uniform("u_rain_on", "rain", "bool", True, ""),
        Uniform("u_rain_tint", "rain", "vec4", (1.0, 0.0, 0.0, 1.0), "", is_colour=True),
    )
    monkeypatch.setattr(scripts, "SCENE_UNIFORMS", (*SCENE_UNIFORMS, *added))
    text = scripts.generated_scripts()["Runtime/SceneControls.cs"]
    assert c_sharp(text) == ""
    fields = re.findall(r"public (\w+ \w+) =", text)
    assert {"float speed", "float recovery", "int rain_speed", "Color rain_tint"} <= set(fields)
    assert 'SetGlobalFloat("u_rain_on", rain_on ? 1 : 0)' in text
