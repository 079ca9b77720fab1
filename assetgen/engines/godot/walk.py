"""A scene in which to walk through a bundle, and a project that starts with it."""

import math
from typing import Any

import numpy as np

from assetgen.asset import Asset, Mesh
from assetgen.asset.bounds import box
from assetgen.bundle.manifest import is_dressing, level_bundle
from assetgen.bundle.pack import Packed
from assetgen.core.arrays import Array
from assetgen.core.errors import AssetgenError
from assetgen.engines.godot.binary import Box, encode_shape
from assetgen.engines.godot.environment import environment_scene
from assetgen.engines.godot.scripts import needed_by
from assetgen.engines.godot.text import Document, built, section
from assetgen.engines.walking import WALKER, walk_scene, within_horizon
from assetgen.meshes.colliders import collider_of
from assetgen.nature.planting.level import is_foliage, is_water

PROJECT = "project.godot"
# In metres round an object, on the level earth that it stands on.
_ROOM = 30.0


def walk_files(packed: Packed, shown: Asset, shared_path: str) -> dict[str, bytes]:
    """`shown` is the bundle's asset. A planting's includes the level, which lies beside it."""
    manifest, document, files = packed.manifest, Document("gd_scene"), {}
    if not manifest.model:
        raise AssetgenError(f"{manifest.name} is a texture, so there is nothing to walk through.")
    level = is_dressing(manifest.origin) and level_bundle(manifest.name)
    waters = [part for part in shown.parts if is_water(part)]
    solids = [part for part in shown.parts if not (part in waters or is_foliage(part))]
    ground = shown.collider or (collider_of(*solids) if solids else None)
    points = [box(part.mesh.positions) + part.at for part in shown.parts]
    bounds = box(np.vstack([np.array(manifest.model.rest_bounds), *points]))

    def shape(title: str, mesh: Mesh) -> str:
        files[path := f"colliders/walk_{title}.res"] = encode_shape([mesh], manifest.compact)
        return document.external("ConcavePolygonShape3D", path)

    def instance(name: str, path: str) -> str:
        return section(
            "node", name=name, parent=".", instance=document.external("PackedScene", path)
        )

    root: dict[str, Any] = {
        "script": document.external("Script", f"{shared_path}/walk.gd"),
        "bounds": Box(bounds),
        "ground": shape("ground", ground) if ground and not shown.collider else None,
        "water": shape("water", collider_of(*waters)) if waters else None,
    } | document.needing(shared_path, [*needed_by("walk.gd"), *needed_by("walker.gd")])
    walker = {"script": document.external("Script", f"{shared_path}/walker.gd")}
    walker |= _start(shown, ground, bounds)
    nodes = [
        section("node", root, name="Walk", type="Node3D"),
        instance("Environment", environment_scene(manifest.name)),
        instance("Bundle", f"{manifest.name}.tscn"),
        *([instance("Level", f"../{level}/{level}.tscn")] if level else []),
        section("node", walker, name="Walker", type="CharacterBody3D", parent="."),
    ]
    return files | {walk_scene(manifest.name): document.encode(*nodes)}


def _start(shown: Asset, ground: Mesh | None, bounds: Array) -> dict[str, Any]:
    """Where the walker's eye is before it finds the ground, its heading, and where it may go."""
    if (area := within_horizon(shown.parts)) is None:
        area = box(ground.positions) if ground else bounds
    is_place = np.ptp(area, axis=0)[::2].min() >= WALKER.least_ground
    target = (area if is_place else bounds).mean(axis=0)
    if shown.shot:
        eye, target = np.array(shown.shot.eye), np.array(shown.shot.target)
    elif is_place:
        eye = np.array([target[0], area[1, 1] + WALKER.eye, 0.2 * area[0, 2] + 0.8 * area[1, 2]])
    else:
        eye = np.array([target[0], bounds[1, 1], bounds[1, 2] + 2 + np.ptp(bounds[:, 1])])
    if not is_place:
        area = box(np.vstack([bounds, eye])) + np.array([[-_ROOM], [_ROOM]])
    x, _, z = eye - target
    return {
        "position": built("Vector3", eye),
        "rotation": built("Vector3", [0, math.atan2(x, z), 0]),
        "area": built("Rect2", [area[0, ::2], np.ptp(area, axis=0)[::2]]),
    }


def project_file(name: str) -> bytes:
    """For the folder that holds the bundle `name`."""
    application = {"config/name": name, "run/main_scene": f"res://{name}/{walk_scene(name)}"}
    return f"config_version=5\n\n{section('application', application)}".encode()
