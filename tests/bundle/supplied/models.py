"""Small models as other tools write them."""

import json
from pathlib import Path

import numpy as np

from assetgen import Mesh, load_bundle, windmap
from assetgen.formats.gltf.glb import GlbReader, GlbWriter
from assetgen.formats.gltf.writing import primitive_entry
from assetgen.formats.png import encode_png

PNG = encode_png(np.full((4, 4, 3), (40, 160, 60), np.uint8))
HALF = 0.5**0.5


def ribbon(*corners, steps=8):
    """A strip 4 cm wide along a path in XY."""
    at = np.linspace(0, len(corners) - 1, steps * (len(corners) - 1) + 1)
    x, y = (np.interp(at, range(len(corners)), axis) for axis in np.transpose(corners))
    positions = np.stack([x.repeat(2), y.repeat(2), np.tile([-0.02, 0.02], len(x))], axis=1)
    quads = 2 * np.arange(len(x) - 1)[:, None, None] + [[0, 1, 2], [2, 1, 3]]
    return Mesh(positions, quads.reshape(-1, 3), uvs=positions[:, :2] / 4)


def model(**meshes):
    """A node and a material for each."""
    glb = GlbWriter(asset={"version": "2.0"}, scene=0, scenes=[{"nodes": [*range(len(meshes))]}])
    for name, mesh in meshes.items():
        columns = {"POSITION": mesh.positions, "NORMAL": mesh.normals, "TEXCOORD_0": mesh.uvs}
        primitive = primitive_entry(glb, columns, mesh.triangles)
        primitive["material"] = glb.add("materials", {"name": f"{name}_paint"})
        glb.add("nodes", {"name": name, "mesh": glb.add("meshes", {"primitives": [primitive]})})
    return glb


def attributes(glb, mesh=0):
    return glb.document["meshes"][mesh]["primitives"][0]["attributes"]


def saved(glb, name="plant.glb"):
    path = Path(name)
    path.parent.mkdir(exist_ok=True)
    if path.suffix == ".glb":
        path.write_bytes(glb.encode())
    else:
        data = glb.reader().buffer
        path.with_name("my data.bin").write_bytes(data)
        buffers = [{"uri": "my%20data.bin", "byteLength": len(data)}]
        path.write_text(json.dumps({"buffers": buffers} | glb.document), "utf-8-sig")
    return path


def built(source, **options):
    path = saved(source) if isinstance(source, GlbWriter) else source
    return windmap(path, **{"preview": False} | options)


def meshes_of(source, **options):
    return [part.mesh for part in load_bundle(built(source, **options).folder).all_parts]


def glb_of(bundle):
    return GlbReader.decode((bundle.folder / bundle.manifest.model.file).read_bytes())


def rich():
    """Textured, skinned, morphed and animated, with interleaved, quantised and sparse data."""
    mesh = ribbon((0, 0), (0, 2))
    glb = model(trunk=mesh, twig=ribbon((0, 0), (1, 1)))
    document, count, own = glb.document, len(mesh.positions), attributes(glb)

    def plain(values, **fields):
        values = np.ascontiguousarray(values, np.float32)
        entry = {"componentType": 5126, "count": len(values), **fields}
        return glb.add("accessors", entry | {"bufferView": glb.view(values.tobytes())})

    rows = np.zeros((count, 6), np.int16)
    rows[:, :3], rows[:, 4:] = mesh.positions * 1000, mesh.uvs * 32767
    view = glb.view(rows.tobytes(), byteStride=12, target=34962)
    entry = {"bufferView": view, "componentType": 5122, "count": count}
    own["TEXCOORD_0"] = glb.add(
        "accessors", entry | {"type": "VEC2", "byteOffset": 8, "normalized": True}
    )
    entry |= {"type": "VEC3", "min": [0, 0, -20], "max": [0, 3000, 20]}
    entry["sparse"] = {
        "count": 1,
        "indices": {"bufferView": glb.view(bytes([count - 1])), "componentType": 5121},
        "values": {"bufferView": glb.view(np.int16([0, 3000, 20]).tobytes())},
    }
    own["POSITION"] = glb.add("accessors", entry)
    document["nodes"][0] |= {"scale": [0.001] * 3, "extras": {"age": 80}}

    twig = document["meshes"][1]["primitives"][0]
    twig["targets"] = [{"POSITION": twig["attributes"]["POSITION"]}]
    twig["attributes"]["JOINTS_0"] = glb.accessor(np.zeros((count, 4), np.uint8))
    twig["attributes"]["WEIGHTS_0"] = glb.accessor(np.tile(np.float32([1, 0, 0, 0]), (count, 1)))
    joint = glb.add("nodes", {"name": "bone", "translation": [0, 1, 0]})
    document["scenes"][0]["nodes"].append(joint)
    skin = {"joints": [joint], "inverseBindMatrices": plain(np.eye(4)[None], type="MAT4")}
    document["nodes"][1]["skin"] = glb.add("skins", skin)
    sampler = {
        "input": plain([0, 1], type="SCALAR", min=[0], max=[1]),
        "output": plain(np.eye(3)[:2], type="VEC3"),
    }
    channel = {"sampler": 0, "target": {"node": joint, "path": "translation"}}
    glb.add("animations", {"samplers": [sampler], "channels": [channel]})

    image = glb.add("images", {"bufferView": glb.view(PNG), "mimeType": "image/png"})
    document["materials"][0] |= {
        "pbrMetallicRoughness": {
            "baseColorTexture": {"index": glb.add("textures", {"source": image})}
        },
        "extensions": {"KHR_materials_unlit": {}},
        "extras": {"artist": "yes"},
    }
    document["extensionsUsed"] = ["KHR_materials_unlit", "KHR_mesh_quantization"]
    document["extensionsRequired"] = ["KHR_mesh_quantization"]
    document["extras"] = {"note": "é"}
    return glb
