"""What Field.cs needs beside the transforms file, and a field's ground without its plants."""

from typing import Any

from assetgen.asset import Part, prototype
from assetgen.bundle.manifest import Model, ScatterEntry
from assetgen.bundle.pack import Packed
from assetgen.engines.common import glb_of
from assetgen.engines.unpacked import scatter_of, stored_across
from assetgen.formats.contents import joined
from assetgen.formats.gltf.glb import INDICES, VERTICES, GlbWriter

# At 1080p and 60 degrees, a plant is 200 pixels tall at so many of its sizes from the camera,
# and a blade is 4 pixels wide at so many of its widths.
_DETAIL_SIZES, _FINE_WIDTHS = 4.7, 234.0


def field_entry(
    packed: Packed, entry: ScatterEntry, models: dict[str, dict[str, Any]]
) -> dict[str, Any]:
    scatter = scatter_of(packed, entry)
    measures = prototype.measures_of(scatter)
    # glTFast is sure to keep the order of vertices only in a lone primitive.
    thins = measures.thins and all(len(parts) == 1 for parts in scatter.levels)
    return {
        "name": entry.name,
        "file": entry.file,
        "thins": thins,
        "detailDistance": _DETAIL_SIZES * measures.size,
        "fineDistance": _FINE_WIDTHS * measures.width,
        "leafArea": measures.leaf_area,
        "height": measures.height,
        "levels": [
            models[model.file]
            | {"fullness": fullness, "across": _across(parts[0]) if thins else []}
            for model, parts, fullness in zip(
                entry.levels, scatter.levels, measures.fullness, strict=True
            )
        ],
    }


def _across(part: Part) -> list[float]:
    return [round(each, 6) for each in stored_across(part).ravel().tolist()]


def ground_of(packed: Packed, model: Model) -> bytes:
    """The nodes that are not instanced, if any. Materials keep only their names."""
    source = glb_of(packed, model)
    document = source.document
    nodes = [node for node in document["nodes"] if "extensions" not in node]
    if not nodes:
        return b""
    glb = GlbWriter(
        asset=document["asset"],
        scene=0,
        scenes=[{"name": "ground", "nodes": [*range(len(nodes))]}],
        materials=[{"name": each["name"]} for each in document["materials"]],
    )

    def copied(index: int, target: int = VERTICES) -> int:
        fields = {k: v for k, v in document["accessors"][index].items() if k in ("min", "max")}
        return glb.accessor(source.accessor(index), target, **fields)

    for node in nodes:
        mesh = document["meshes"][node["mesh"]]
        primitives = [
            {
                "attributes": {key: copied(index) for key, index in each["attributes"].items()},
                "indices": copied(each["indices"], INDICES),
                "material": each["material"],
            }
            for each in mesh["primitives"]
        ]
        glb.add("nodes", node | {"mesh": glb.add("meshes", mesh | {"primitives": primitives})})
    return joined(glb.encode())
