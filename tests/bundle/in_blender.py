"""Run by Blender's Python: imports a GLB, saves what arrived, and may render it with Cycles."""

import sys
from pathlib import Path

import bpy
import numpy as np


def arrived(scene):
    """Values for each face corner of the first object, in Blender's axes."""
    first = scene.objects[0]
    mesh = first.data
    return {
        "objects": [each.name for each in scene.objects],
        "shown": [each.visible_get() and not each.hide_render for each in scene.objects],
        "matrices": [each.matrix_world for each in scene.objects],
        "faces": sum(len(each.data.polygons) for each in scene.objects if each.type == "MESH"),
        "positions": [mesh.vertices[loop.vertex_index].co for loop in mesh.loops],
        "normals": [normal.vector for normal in mesh.corner_normals],
        "uvs": [[uv.vector for uv in layer.uv] for layer in mesh.uv_layers],
        "maps": [layer.name for layer in mesh.uv_layers],
        "image_widths": [image.size[0] for image in bpy.data.images],
        "culled": first.active_material.use_backface_culling,
    }


def views(scene, side=96):
    """Linear RGBA of the metre square over the origin, from both sides, under a white sky."""
    scene.render.engine, scene.render.film_transparent = "CYCLES", True
    scene.cycles.device, scene.cycles.samples, scene.cycles.use_denoising = "CPU", 16, False
    scene.render.resolution_x = scene.render.resolution_y = side
    scene.render.image_settings.file_format = "OPEN_EXR"
    scene.render.filepath = str(Path("view.exr").resolve())
    scene.world = bpy.data.worlds.new("sky")
    scene.world.node_tree.nodes["Background"].inputs["Color"].default_value = (1, 1, 1, 1)
    bpy.ops.object.camera_add()
    camera = scene.camera = bpy.context.object
    camera.data.type, camera.data.ortho_scale = "ORTHO", 1
    for y, turn in ((-3, 0), (3, np.pi)):
        camera.location, camera.rotation_euler = (0, y, 0.5), (np.pi / 2, 0, turn)
        bpy.ops.render.render(write_still=True)
        image = bpy.data.images.load(scene.render.filepath)
        yield np.reshape(image.pixels[:], (side, side, 4))[::-1]


def played(scene):
    """The first object's vertices at each frame of its animation."""
    first, last = map(round, bpy.data.actions[0].frame_range)
    for frame in range(first, last + 1):
        scene.frame_set(frame)
        mesh = scene.objects[0].evaluated_get(bpy.context.evaluated_depsgraph_get()).data
        yield [tuple(vertex.co) for vertex in mesh.vertices]


if __name__ == "__main__":
    bpy.ops.wm.read_factory_settings(use_empty=True)
    bpy.ops.import_scene.gltf(filepath=sys.argv[1])
    found = arrived(bpy.context.scene)
    if "--render" in sys.argv:
        found["views"] = list(views(bpy.context.scene))
    if "--play" in sys.argv:
        found["frames"] = list(played(bpy.context.scene))
    np.savez("arrived.npz", **found)
