"""Any supported model file as a glTF document with one buffer."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

import msgspec

from assetgen.core.errors import AssetgenError
from assetgen.formats.gltf.extensions import unlist
from assetgen.formats.gltf.glb import GlbReader, GlbWriter
from assetgen.formats.models.beside import Beside
from assetgen.formats.models.compression import (
    DRACO,
    MESHOPT,
    from_meshopt,
    meshopt_entry,
    unpack_draco,
)
from assetgen.formats.models.converted import converted, mime_type

FORMATS = ("glb", "gltf", "fbx", "obj", "ply", "stl")
# A quarter turn about X, which takes +Z to +Y.
_Z_UP = [-(0.5**0.5), 0.0, 0.0, 0.5**0.5]


@dataclass(frozen=True)
class Opened:
    glb: GlbReader
    files: list[Path]
    """The model, and every file that it names."""
    notes: list[str]


def open_model(
    path: Path, *, up: str | None = None, scale: float = 1.0, materials: bool = True
) -> Opened:
    """Without `materials`, no image or MTL file is read."""
    require_model_file(path)
    kind = path.suffix.lower().removeprefix(".")
    if kind not in FORMATS:
        raise AssetgenError(f"{path} is not a GLB, glTF, FBX, OBJ, PLY or STL file. Export a GLB.")
    if not (data := path.read_bytes()):
        raise AssetgenError(f"{path} is empty. Export it again.")
    if data.startswith((b"\x1f\x8b\x08", b"PK\x03\x04")):
        raise AssetgenError(f"{path} is a compressed archive. Unpack it first.")
    beside, z_up = Beside(path), up == "z" or (kind == "stl" and up is None)
    if z_up and up is None:
        beside.notes.append("An STL file is taken to be Z-up. If it lies on its side, use --up y.")
    try:
        if kind in ("glb", "gltf"):
            writer = _gathered(data, kind, beside, materials)
            _under_parent(writer, z_up, scale)
        else:
            writer = converted(data, kind, beside, z_up if up or z_up else None, scale, materials)
        return Opened(writer.reader(), beside.read, beside.notes)
    except (AssetgenError, MemoryError):
        raise
    except UnicodeDecodeError as error:
        raise AssetgenError(f"{path} or its MTL file is not UTF-8. Save it as UTF-8.") from error
    except Exception as error:
        # trimesh's readers fail in every way on a damaged file.
        raise AssetgenError(
            f"{path} cannot be read as {kind.upper()}: it is damaged or truncated ({error})."
        ) from error


def require_model_file(path: Path) -> None:
    if path.is_dir():
        raise AssetgenError(f"{path} is a folder. Name a model file in it.")
    if not path.is_file():
        raise AssetgenError(f"There is no model file {path}.")


def _gathered(data: bytes, kind: str, beside: Beside, images: bool) -> GlbWriter:
    """Moves every buffer and image into one buffer. Every other index keeps its meaning."""
    if kind == "glb":
        source = GlbReader.decode(data)
    else:
        text = data.decode("utf-8-sig")
        source = GlbReader(msgspec.json.decode(text, type=dict[str, Any]), memoryview(b""))
    document = source.document
    if not (version := document["asset"]["version"]).startswith("2."):
        raise AssetgenError(f"{beside.model} is glTF {version}. Export it as glTF 2.0.")
    writer, contents, starts = GlbWriter(), [], []
    writer.document = document
    for buffer in document.get("buffers", ()):
        # A stand-in for the unpacked data, which no file holds.
        if (meshopt_entry(buffer) or {}).get("fallback"):
            buffer.pop("uri", None)
            content, buffer["byteLength"] = memoryview(b""), 0
        else:
            content = (
                memoryview(beside.uri(buffer.pop("uri"))) if "uri" in buffer else source.buffer
            )
        if len(content) < buffer["byteLength"]:
            raise ValueError(f"a buffer has {len(content):,} of its {buffer['byteLength']:,} bytes")
        contents.append(content)
        starts.append(writer.append(content, len(content)))
    for view in document.get("bufferViews", ()):
        packed = meshopt_entry(view)
        stored = packed or view
        content, offset = contents[stored["buffer"]], stored.get("byteOffset", 0)
        if not 0 <= offset <= len(content) - stored["byteLength"]:
            raise ValueError("a view reaches past its buffer")
        if packed:
            plain = from_meshopt(content[offset:][: packed["byteLength"]], packed)
            view.update(buffer=0, byteOffset=writer.append(plain, len(plain)))
        else:
            view.update(buffer=0, byteOffset=starts[view["buffer"]] + offset)
    if DRACO in document.get("extensionsUsed", ()):
        unpack_draco(writer)
    unlist(document, DRACO, *MESHOPT)
    if images and any(_only_basis(each) for each in document.get("textures", ())):
        beside.notes.append(
            "Its Basis (KTX2) textures stay in the GLB, but our shaders cannot draw them. "
            "Export it with PNG, JPEG or WebP textures."
        )
    for image in document.get("images", ()) if images else ():
        if uri := image.pop("uri", None):
            data = beside.uri(uri)
            if not (mime := mime_type(data)):
                raise AssetgenError(
                    f"{beside.model}: {uri[:60]!r} is not a PNG, JPEG or WebP image."
                )
            image.update(bufferView=writer.view(data), mimeType=mime)
    if not document.get("scenes"):
        nodes = document.get("nodes", [])
        children = {child for node in nodes for child in node.get("children", ())}
        document.update(scene=0, scenes=[{"nodes": sorted({*range(len(nodes))} - children)}])
    return writer


def _only_basis(texture: dict[str, Any]) -> bool:
    return "source" not in texture and "KHR_texture_basisu" in texture.get("extensions", {})


def _under_parent(writer: GlbWriter, z_up: bool, scale: float) -> None:
    """Gives each root a turned or scaled parent, so that animations and skins hold as they are."""
    change: dict[str, Any] = {"name": "Scaled", "scale": [scale] * 3} if scale != 1 else {}
    change |= {"name": "Z up", "rotation": _Z_UP} if z_up else {}
    parents: dict[int, int] = {}
    for scene in writer.document["scenes"] if change else ():
        for place, root in enumerate(scene.get("nodes", ())):
            node = writer.document["nodes"][root]
            # A skinned mesh follows its joints, and should stay a root.
            if "skin" in node and "children" not in node:
                continue
            if root not in parents:
                parents[root] = writer.add("nodes", change | {"children": [root]})
            scene["nodes"][place] = parents[root]
