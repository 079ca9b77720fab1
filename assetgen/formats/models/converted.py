"""An FBX, OBJ, PLY or STL file as a new glTF document."""

import io
import re
from dataclasses import replace
from functools import cache
from typing import Any

import numpy as np

from assetgen.asset import Mesh
from assetgen.core.arrays import Array
from assetgen.core.colours import to_linear
from assetgen.core.errors import AssetgenError
from assetgen.formats.gltf.glb import GlbWriter
from assetgen.formats.gltf.writing import new_writer, primitive_entry
from assetgen.formats.images import load_image
from assetgen.formats.models.beside import Beside
from assetgen.formats.models.fbx import parse_fbx
from assetgen.formats.models.obj import Shape, parse_mtl, parse_obj
from assetgen.formats.models.scene import mended, require_finite
from assetgen.formats.png import encode_png
from assetgen.images.filters.bleed import bled
from assetgen.meshes.tangents import tangents

_SIGNATURES = {b"\x89PNG": "png", b"\xff\xd8": "jpeg", b"RIFF": "webp", b"\xabKTX": "ktx2"}
_Z_UP = np.array([[1, 0, 0], [0, 0, -1], [0, 1, 0]])


def mime_type(image: bytes) -> str | None:
    return next((f"image/{k}" for head, k in _SIGNATURES.items() if image.startswith(head)), None)


def converted(
    data: bytes, kind: str, beside: Beside, z_up: bool | None, scale: float, materials: bool
) -> GlbWriter:
    described: dict[str, dict[str, str]] = {}
    turn = _Z_UP if z_up else np.eye(3)
    nodes: list[tuple[str, int | None, Array]] = []
    if kind == "fbx":
        fbx = parse_fbx(data, z_up)
        shapes, nodes, turn, beside.embedded = fbx.shapes, fbx.nodes, np.eye(3), fbx.images
        if materials:
            described = {name: _at_hand(each, beside) for name, each in fbx.materials.items()}
    elif kind == "obj":
        obj = parse_obj(data)
        shapes = obj.shapes
        for library in obj.libraries if materials else ():
            # Maps are named from the MTL file's own folder.
            folder = re.sub(r"[^/\\]*$", "", library)
            for name, statements in parse_mtl(beside.file(library)).items():
                described[name] = statements | {"folder": folder}
        if materials and obj.libraries and not described and any(each.material for each in shapes):
            raise AssetgenError(f"{obj.libraries[0]} describes no materials. Export it again.")
        for name in sorted({each.material for each in shapes} - {"", *described}):
            if materials:
                beside.notes.append(f"No MTL file describes the material {name!r}, so it is white.")
    else:
        shapes = _through_trimesh(data, kind)
        header = data.partition(b"end_header")[0]
        if materials and kind == "ply" and (named := re.search(rb"TextureFile (.+)", header)):
            described[""] = {"map_kd": named[1].decode().strip()}

    glb = new_writer()

    @cache
    def material(name: str) -> int:
        entry = _material(glb, described.get(name, {}), beside)
        return glb.add("materials", {"name": name or beside.model.stem} | entry)

    if not nodes:
        titles = {name: n for n, name in enumerate(dict.fromkeys(each.name for each in shapes))}
        nodes = [(title or beside.model.stem, None, np.zeros(3)) for title in titles]
        shapes = [replace(each, node=titles[each.name]) for each in shapes]
    objects: dict[int, list[dict[str, Any]]] = {}
    for shape in shapes:
        require_finite(str(beside.model), shape.positions, shape.uvs, shape.colours)
        normals = None if shape.normals is None else np.nan_to_num(shape.normals) @ turn
        uvs = None if shape.uvs is None else shape.uvs * (1, -1) + (0, 1)
        assert shape.node is not None
        positions = (shape.positions @ turn - nodes[shape.node][2]) * scale
        if not (mesh := mended(Mesh(positions, shape.triangles, normals, uvs))):
            continue
        columns = {"POSITION": mesh.positions, "NORMAL": mesh.normals, "TEXCOORD_0": mesh.uvs}
        if shape.colours is not None:
            columns["COLOR_0"] = to_linear(shape.colours.clip(0, 1)).astype(np.float32)
        index = material(shape.material)
        if "normalTexture" in glb.document["materials"][index]:
            columns["TANGENT"] = tangents(mesh, mesh.uvs)
        primitive = primitive_entry(glb, columns, mesh.triangles) | {"material": index}
        objects.setdefault(shape.node, []).append(primitive)
    roots: list[int] = []
    for number, (name, parent, origin) in enumerate(nodes):
        node: dict[str, Any] = {"name": name}
        if number in objects:
            node["mesh"] = glb.add("meshes", {"name": name, "primitives": objects[number]})
        if (offset := origin if parent is None else origin - nodes[parent][2]).any():
            node["translation"] = (offset * scale).tolist()
        above = None if parent is None else glb.document["nodes"][parent]
        (roots if above is None else above.setdefault("children", [])).append(number)
        glb.add("nodes", node)
    glb.add("scenes", {"nodes": roots})
    return glb


def _at_hand(statements: dict[str, str], beside: Beside) -> dict[str, str]:
    """Without the maps that cannot be had. FBX files often name images that they do not need."""
    kept = dict(statements)
    for key in sorted(statements.keys() - {"kd"}):
        try:
            load_image(statements[key], data=beside.file(statements[key]))
        except AssetgenError as error:
            del kept[key]
            if (note := f"A texture is left out. {error}") not in beside.notes:
                beside.notes.append(note)
    return kept


def _through_trimesh(data: bytes, kind: str) -> list[Shape]:
    import trimesh

    header, _, body = data.partition(b"end_header")
    if kind == "ply" and b"format ascii" in header:
        promised = sum(map(int, re.findall(rb"element \w+ (\d+)", header)))
        if (found := len(body.strip().splitlines())) < promised:
            raise ValueError(f"it has {found:,} of its {promised:,} rows")
    scene = trimesh.load_scene(io.BytesIO(data), kind, process=False, skip_materials=True)
    return [
        Shape(
            "",
            "",
            np.asarray(each.vertices),
            np.asarray(each.faces),
            np.asarray(each.vertex_normals) if kind == "ply" and b" nx" in header else None,
            getattr(each.visual, "uv", None),
            each.visual.vertex_colors[:, :3] / 255
            if each.visual.kind in ("vertex", "face")
            else None,
        )
        for each in scene.geometry.values()
        if len(getattr(each, "faces", ()))
    ]


def _material(glb: GlbWriter, mtl: dict[str, str], beside: Beside) -> dict[str, Any]:
    def read(key: str) -> tuple[str, bytes]:
        name = mtl.get("folder", "") + mtl[key]
        return name, beside.file(name)

    def pixels(key: str, use: Any) -> Array:
        name, data = read(key)
        return load_image(name, use, data=data).pixels

    def embedded(key: str, changed: Array | None = None) -> dict[str, int]:
        data = read(key)[1] if changed is None else encode_png(changed)
        if mime_type(data) not in ("image/png", "image/jpeg"):
            data = encode_png(pixels(key, "colour"))
        image = glb.add("images", {"mimeType": mime_type(data), "bufferView": glb.view(data)})
        return {"index": glb.add("textures", {"source": image})}

    base: dict[str, Any] = {"metallicFactor": 0.0, "roughnessFactor": 0.9}
    entry: dict[str, Any] = {"pbrMetallicRoughness": base, "doubleSided": True}
    if "map_kd" in mtl or "map_d" in mtl:
        colour = pixels("map_kd", "colour") if "map_kd" in mtl else None
        changed = None
        if "map_d" in mtl and mtl["map_d"] != mtl.get("map_kd"):
            alpha = pixels("map_d", "mask")
            if colour is None:
                colour = np.full((*alpha.shape[:2], 3), np.iinfo(alpha.dtype).max, alpha.dtype)
            if (alpha.shape[:2], alpha.dtype) != (colour.shape[:2], colour.dtype):
                raise AssetgenError(f"Give {mtl['map_d']} the size and depth of {mtl['map_kd']}.")
            colour = changed = np.dstack([colour[..., :3], alpha])
        assert colour is not None
        if colour.shape[2] == 4 and colour[..., 3].min() < np.iinfo(colour.dtype).max // 2:
            entry["alphaMode"], changed = "MASK", bled(colour)
        base["baseColorTexture"] = embedded("map_kd", changed)
    if "kd" in mtl and "map_kd" not in mtl:
        channels = np.nan_to_num(np.resize([*map(float, mtl["kd"].split()[:3])], 3))
        base["baseColorFactor"] = [*channels.clip(0, 1).tolist(), 1.0]
    for key in ("norm", "map_bump", "bump"):
        # A grey bump map holds heights, for which glTF has no place.
        if key in mtl and np.ptp(pixels(key, "colour")[..., :3], axis=2).any():
            entry["normalTexture"] = embedded(key)
            break
    return entry
