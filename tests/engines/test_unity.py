"""What can be checked of Unity's files without Unity's sources."""

import json
import re
from pathlib import PurePosixPath

import numpy as np
import pytest

import assetgen
from assetgen.asset.instances import RECORD
from assetgen.engines import unity
from assetgen.formats.gltf.glb import GlbReader
from assetgen.formats.transforms import CHUNK

SHARED = {PurePosixPath(path).name: data.decode() for path, data in unity.shared_files().items()}
FIELD = {"count": 300}


def built(out, recipe, name=None, **settings):
    assetgen.build(recipe, name=name, out=out, settings=settings, engines="unity", preview=False)
    folder = out / (name or recipe)
    return folder, json.loads((folder / "assetgen.unity.json").read_text("utf-8"))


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
    ],
)
def test_the_description_fits_the_scripts_and_shaders(tmp_path, recipe, settings):
    folder, bundle = built(tmp_path, recipe, "prés en été", **settings)
    require_shape(bundle, "Description")
    assert bundle["name"] == "prés en été"
    for material in bundle["materials"]:
        shader = SHARED[material["shader"].removeprefix("assetgen/") + ".shader"]
        assert f'Shader "{material["shader"]}"' in shader
        given = {each["name"] for each in (*material["values"], *material["textures"])}
        unread = given - set(re.findall(r'(\w+) \("', shader))
        assert unread <= {"u_foliage_cast_shadows", "u_coverage_bake_size"}
    for each in bundle["scene"]:
        assert re.search(
            rf"public float .*\b{each['name'].split('_')[2]}\b", SHARED["SceneWind.cs"]
        )
    assert all((folder / each["file"]).is_file() for each in bundle["textures"])
    keys = {each["key"] for each in bundle["materials"]}
    for model in (*bundle["levels"], *(one for each in bundle["fields"] for one in each["levels"])):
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
    names = set(re.findall(r'\.Set(?!Shader)\w+\("(\w+)"', scripts))
    scene = set(re.findall(r"\b(?:_Field|_Assetgen)\w+", shaders))
    assert scene | set(re.findall(r" (u_\w+)", SHARED["Scene.hlsl"])) <= names
    assert names <= set(re.findall(r"\w+", shaders))


def test_wind_data_is_found_and_its_sway_is_padded(tmp_path):
    _, bundle = built(tmp_path, "grass_card", size=64, windmap_set=2)
    values = values_of(bundle["materials"][0])
    assert [values[name] for name in ("_Sways", "_WindmapSet", "_Layered")] == [[1], [2], [0]]
    assert values["_Cull"] == [2], "copied back faces need culling"
    assert bundle["levels"][0]["padding"] > 0.05


def test_a_field_comes_as_bare_ground_and_prototypes(tmp_path):
    folder, bundle = built(tmp_path, "grass_field", **FIELD)

    def positions(file):
        glb = GlbReader.decode((folder / file).read_bytes())
        return glb, glb.accessor(
            glb.document["meshes"][0]["primitives"][0]["attributes"]["POSITION"]
        )

    glb, ground = positions(bundle["levels"][0]["file"])
    assert not any("extensions" in node for node in glb.document["nodes"])
    assert np.array_equal(ground, positions("grass_field.glb")[1])
    assert bundle["fields"][0]["thins"]
    for level in bundle["fields"][0]["levels"]:
        assert len(level["across"]) == positions(level["file"])[1].size


def test_the_field_script_knows_the_transforms_files_sizes():
    sizes = dict(re.findall(r"(\w+)Bytes = (\d+)", SHARED["Field.cs"]))
    assert sizes == {"Header": "16", "Chunk": str(CHUNK.itemsize), "Record": str(RECORD.itemsize)}
