"""Models as packs ship them: FBX, compressed glTF, and OBJ files from other people's machines."""

import base64
import struct
import subprocess
from pathlib import Path

import numpy as np
import pytest
import trimesh
from scipy.spatial import KDTree

import assetgen as ag
from assetgen.formats.png import encode_png
from tests.bundle.supplied.models import PNG, built, glb_of, model, ribbon, rich, saved
from tests.bundle.supplied.test_documents import assert_valid
from tests.caps import capped
from tests.tools import node_package, program

GREEN = [40, 160, 60]


def fbx_records(unit, up, image, content):
    """A triangle 2 units tall under a moved parent. Each record is a name, values and children."""

    def setting(name, *values):
        kind = {"int": "int", "float": "double"}[type(values[0]).__name__]
        return "P", [name, kind, "", "", *values], []

    axes = {"UpAxis": up, "FrontAxis": 3 - up, "FrontAxisSign": 1 if up == 1 else -1}
    settings = [setting(*each) for each in (axes | {"UnitScaleFactor": unit}).items()]
    corners = np.array([[0.0, 0, 0], [1, 0, 0], 2 * np.eye(3)[up]]).ravel()
    uvs = [
        ("MappingInformationType", ["ByPolygonVertex"], []),
        ("ReferenceInformationType", ["Direct"], []),
        ("UV", [np.array([0.0, 0, 1, 0, 0, 1])], []),
    ]
    worn = [
        ("MappingInformationType", ["AllSame"], []),
        ("ReferenceInformationType", ["IndexToDirect"], []),
        ("Materials", [np.int32([0])], []),
    ]
    elements = [
        ("LayerElement", [], [("Type", [f"LayerElement{kind}"], []), ("TypedIndex", [0], [])])
        for kind in ("UV", "Material")
    ]
    geometry = [
        ("Vertices", [corners], []),
        ("PolygonVertexIndex", [np.int32([0, 1, -3])], []),
        ("LayerElementUV", [0], uvs),
        ("LayerElementMaterial", [0], worn),
        ("Layer", [0], elements),
    ]
    moved = [("Properties70", [], [("P", ["Lcl Translation"] * 2 + ["", "A", 3.0, 0.0, 0.0], [])])]
    version, named = [("Version", [232], [])], [("RelativeFilename", [image], [])]
    video = [("Type", ["Clip"], []), *named, *[("Content", [content], [])] * bool(content)]
    objects = [
        ("Geometry", [np.int64(1), "Geometry::", "Mesh"], geometry),
        ("Model", [np.int64(2), "Model::Leaf", "Mesh"], version),
        ("Model", [np.int64(3), "Model::Bed", "Null"], version + moved),
        ("Material", [np.int64(4), "Material::Green", ""], version),
        ("Texture", [np.int64(5), "Texture::Map", ""], named),
        ("Video", [np.int64(6), "Video::Map", "Clip"], video),
    ]
    links = [["OO", *np.int64(pair)] for pair in ((3, 0), (2, 3), (1, 2), (4, 2), (6, 5))]
    links.append(["OP", *np.int64([5, 4]), "DiffuseColor"])
    return [
        ("FBXHeaderExtension", [], [("FBXVersion", [7400], [])]),
        ("GlobalSettings", [], [("Properties70", [], settings)]),
        ("Objects", [], objects),
        ("Connections", [], [("C", link, []) for link in links]),
    ]


def as_text(records):
    def word(value):
        if isinstance(value, np.ndarray):
            return f"*{len(value)} {{\na: {','.join(map(str, value.tolist()))}\n}}"
        if isinstance(value, bytes):
            return f',\n"{base64.b64encode(value).decode()}"'
        return f'"{value}"' if isinstance(value, str) else str(value)

    return "".join(
        f"{name}: {', '.join(map(word, values))}"
        + (f" {{\n{as_text(inner)}}}\n" if inner else "\n")
        for name, values, inner in records
    )


def as_binary(records, start):
    def stored(value):
        if isinstance(value, np.ndarray):
            kind = b"d" if value.dtype.kind == "f" else b"i"
            return kind + struct.pack("<III", len(value), 0, value.nbytes) + value.tobytes()
        if isinstance(value, str):
            text = "\0\1".join(value.split("::")[::-1]).encode()
            return b"S" + struct.pack("<I", len(text)) + text
        if isinstance(value, bytes):
            return b"R" + struct.pack("<I", len(value)) + value
        kind, code = {int: (b"I", "<i"), float: (b"D", "<d"), np.int64: (b"L", "<q")}[type(value)]
        return kind + struct.pack(code, value)

    data = b""
    for name, values, inner in records:
        own = b"".join(map(stored, values))
        end = start + len(data) + 13 + len(name) + len(own)
        below = as_binary(inner, end) if inner else b""
        data += struct.pack("<IIIB", end + len(below), len(values), len(own), len(name))
        data += name.encode() + own + below
    return data + bytes(13)


def fbx(binary, unit=100.0, up=1, image=r"C:\Art\Leaf.png", content=b""):
    records, head = fbx_records(unit, up, image, content), b"Kaydara FBX Binary  \0\x1a\0"
    text = f"; FBX 7.4.0 project file\n{as_text(records)}".encode()
    path = Path("Blätter 1.FBX")
    path.write_bytes(head + struct.pack("<I", 7400) + as_binary(records, 27) if binary else text)
    return path


@pytest.mark.parametrize("binary", [False, True])
@pytest.mark.parametrize(("unit", "up"), [(100.0, 1), (2.54, 2)])
def test_an_fbx_has_its_units_axes_nodes_and_embedded_image(binary, unit, up):
    path = fbx(binary, unit, up, content=PNG)
    (leaf,) = ag.load_model(path).parts
    wanted = np.array([[3, 0, 0], [4, 0, 0], [3, 2, 0]]) * unit / 100
    np.testing.assert_allclose(leaf.mesh.positions, wanted, atol=1e-6)
    assert leaf.name == "Leaf" and leaf.material.texture.pixels[0, 0].tolist() == GREEN
    assert leaf.mesh.uvs.tolist() == [[0, 1], [1, 1], [0, 0]]
    bed, _ = glb_of(built(path)).document["nodes"]
    assert (bed["name"], bed["children"]) == ("Bed", [1])


def test_an_fbx_finds_its_texture_beside_it_and_never_outside(tmp_path, monkeypatch):
    Path("leaf.png").write_bytes(PNG)
    assert ag.load_model(fbx(True)).textures[0].pixels[0, 0].tolist() == GREEN
    (tmp_path / "inner").mkdir()
    monkeypatch.chdir("inner")
    bundle = built(fbx(True, image="../leaf.png"))
    assert "outside its own folder" in bundle.notes[0] and not bundle.manifest.textures


def test_many_lines_of_comment_do_not_hang_the_test_for_an_fbx():
    path, comments = fbx(False), b"; a comment \r\n" * 60
    path.write_bytes(comments + path.read_bytes())
    assert len(ag.load_mesh(path).triangles) == 1
    path.write_bytes(comments + b"Objects: {}")
    with pytest.raises(ag.AssetgenError, match="does not start as an FBX"), capped():
        ag.load_mesh(path)


def test_another_format_named_fbx_is_refused():
    Path("a.fbx").write_text("mtllib ../a.mtl\nv 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n")
    with pytest.raises(ag.AssetgenError, match="does not start as an FBX"):
        ag.load_mesh("a.fbx")


@pytest.mark.slow
@pytest.mark.parametrize(
    "command",
    ["gltf-transform draco in.glb out.glb", "gltfpack -cc -kn -i in.glb -o out.gltf"],
)
def test_compressed_gltf(command):
    glb = model(a=ribbon((0, 0), (0.3, 1), (1, 2)))
    before = ag.load_mesh(saved(glb, "in.glb"))
    tool, *words = command.split()
    script = node_package("@gltf-transform/cli").parents[1] / ".bin" / tool
    subprocess.run([program("node"), script, *words], capture_output=True, check=True)
    assert b"_compression" in Path(words[-1]).read_bytes()
    after = ag.load_mesh(words[-1])
    assert len(after.triangles) == len(before.triangles)
    assert KDTree(before.positions).query(after.positions)[0].max() < 1e-3
    assert_valid(built(Path(words[-1])).folder)


def leaf_obj(statement, first_line=b"", name="m"):
    stripes = np.zeros((16, 16, 4), np.uint8)
    stripes[:, 8:] = *GREEN, 255
    Path("leaf.png").write_bytes(encode_png(stripes))
    Path("alpha.png").write_bytes(encode_png(stripes[..., 3:]))
    Path("a.mtl").write_text(f"newmtl m\nKd 0 1 0\n{statement}\nnewmtl Leaf #2\n{statement}\n")
    text = f"mtllib a.mtl\nusemtl {name}\nv 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0 0\nf 1/1 2/1 3/1 # one\n"
    Path("a.obj").write_bytes(first_line + text.encode())
    return Path("a.obj")


@pytest.mark.parametrize(
    "arguments",
    [
        (r"map_Kd C:\art\leaf.png",),
        ("map_Kd Leaf.PNG",),
        ("map_Kd leaf.png", b"# cr\xe9\xe9\n"),
        ("map_Kd leaf.png", b"\xef\xbb\xbf# from C:\\art\\\r\n"),
        ("map_Kd leaf.png", b"", "Leaf #2"),
    ],
)
def test_an_objs_cut_out_is_found_and_has_colour_under_its_clear_pixels(arguments):
    (texture,) = ag.load_model(leaf_obj(*arguments)).textures
    assert (texture.pixels[..., :3] == GREEN).all() and texture.alpha.mean() == 127.5


def test_a_mask_alone_cuts_the_plain_colour_out():
    (material,) = ag.load_model(leaf_obj("map_d alpha.png")).materials
    assert material.surface.tint == "#00ff00" and material.texture.alpha.mean() == 127.5


def test_a_material_that_is_not_described_is_named():
    assert "'gone'" in built(leaf_obj("", name="gone")).notes[0]


def test_specular_glossiness_keeps_its_texture():
    glb = rich()
    entry = glb.document["materials"][0]
    diffuse = {"diffuseTexture": entry.pop("pbrMetallicRoughness")["baseColorTexture"]}
    entry["extensions"] = {"KHR_materials_pbrSpecularGlossiness": diffuse}
    assert ag.load_model(saved(glb)).textures[0].pixels[0, 0].tolist() == GREEN


def test_a_basis_texture_is_named(caplog):
    glb = rich()
    glb.document["textures"] = [{"extensions": {"KHR_texture_basisu": {"source": 0}}}]
    assert "Basis" in built(glb).notes[0]
    ag.load_model("plant.glb")
    assert "Basis" in caplog.text


def test_an_stl_is_z_up_unless_told():
    trimesh.creation.cone(0.5, 3).export("cone.stl")
    assert "Z-up" in built(Path("cone.stl")).notes[0]
    heights = [
        ag.load_model("cone.stl", up=up).parts[0].mesh.positions.max(0) for up in (None, "y")
    ]
    np.testing.assert_allclose(heights, [[0.5, 3, 0.5], [0.5, 0.5, 3]], atol=1e-6)


@pytest.mark.parametrize(("alpha_bits", "channels"), [(0, 3), (8, 4)])
def test_a_tga_without_alpha_bits_is_opaque(alpha_bits, channels):
    head = struct.pack("<BBBHHBHHHHBB", 0, 0, 2, 0, 0, 0, 0, 0, 4, 4, 32, 0x20 | alpha_bits)
    Path("a.tga").write_bytes(head + bytes([60, 160, 40, 0]) * 16)
    assert ag.load_image("a.tga").pixels[0, 0].tolist() == [*GREEN, 0][:channels]
