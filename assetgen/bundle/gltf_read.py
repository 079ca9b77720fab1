"""The parts in a GLB that `gltf_write` made."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

import msgspec
import numpy as np

from assetgen.arrays import Array
from assetgen.asset import Material, Mesh, Part, Sway, Texture
from assetgen.bundle.glb import GlbReader
from assetgen.bundle.gltf_write import copies_back_faces
from assetgen.effects import SURFACES, Wind
from assetgen.errors import AssetgenError


@dataclass(frozen=True)
class StoredPart:
    """A primitive exactly as the file has it, copied back faces included."""

    mesh: Mesh
    material: Material
    wind_sets: Array | None

    def part(self) -> Part:
        if not copies_back_faces(self.material):
            return Part(self.mesh, self.material)
        mesh = self.mesh
        front = slice(len(mesh.positions) // 2)
        sway = None if self.wind_sets is None else Sway.unpacked(self.wind_sets[front])
        triangles = mesh.triangles[: len(mesh.triangles) // 2]
        mesh = Mesh(mesh.positions[front], triangles, mesh.normals[front], mesh.uvs[front], sway)
        return Part(mesh, self.material)


def decode_glb(
    data: bytes, name: str, textures: Mapping[str, Texture], windmap_set: int
) -> list[StoredPart]:
    """`textures` stand in for the embedded images of the same names."""
    with _reading(name):
        glb = GlbReader.decode(data)
        materials = [_material(glb.document, each, textures) for each in glb.document["materials"]]
        return [
            _stored(glb, primitive, materials[primitive["material"]], windmap_set)
            for mesh in glb.document["meshes"]
            for primitive in mesh["primitives"]
        ]


@contextmanager
def _reading(name: str) -> Iterator[None]:
    try:
        yield
    except (LookupError, TypeError, AttributeError) as error:
        raise AssetgenError(
            f"{name} is damaged: an entry is missing or wrong ({error})."
        ) from error
    except (
        AssetgenError,
        ValueError,
        OverflowError,
        RecursionError,
        msgspec.MsgspecError,
    ) as error:
        raise AssetgenError(f"{name} is damaged: {str(error).rstrip('.')}.") from error


def _material(
    document: dict[str, Any], entry: dict[str, Any], textures: Mapping[str, Texture]
) -> Material:
    extras = entry["extras"]["assetgen"]
    surfaces = [
        msgspec.convert(extras[kind.group], kind) for kind in SURFACES if kind.group in extras
    ]
    texture = None
    if used := entry["pbrMetallicRoughness"].get("baseColorTexture"):
        image = document["images"][document["textures"][used["index"]]["source"]]
        texture = textures[image["name"]]
    return Material(surfaces[0], texture, msgspec.convert(extras.get("wind"), Wind | None))


def _stored(
    glb: GlbReader, primitive: dict[str, Any], material: Material, windmap_set: int
) -> StoredPart:
    columns = {key: glb.accessor(index) for key, index in primitive["attributes"].items()}
    sets = None
    if material.wind or f"TEXCOORD_{windmap_set}" in columns:
        sets = np.hstack([columns[f"TEXCOORD_{windmap_set + n}"] for n in range(Sway.UV_SETS)])
    mesh = Mesh(
        columns["POSITION"],
        glb.accessor(primitive["indices"]).reshape(-1, 3),
        columns["NORMAL"],
        columns["TEXCOORD_0"],
        None if sets is None else Sway.unpacked(sets),
    )
    return StoredPart(mesh, material, sets)
