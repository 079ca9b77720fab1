"""A field drawn by pyrender as it comes: the peer of bench_draw.

It gets the same blades, places, ground, camera and sun, as one instanced mesh, which is its fast
way. It has no wind, push, tint or sky to draw. Its shadow map always spans the whole scene.
"""

import numpy as np
import pyrender

from assetgen.renderer.context import context

_FLAGS = pyrender.RenderFlags.OFFSCREEN | pyrender.RenderFlags.SHADOWS_DIRECTIONAL


class StockField:
    def __init__(self, ours):
        self.scene = pyrender.Scene(ambient_light=(0.3, 0.3, 0.3), bg_color=(0.6, 0.8, 0.9))
        for placement in ours.layout.placements:
            self._add(placement.part, placement.poses)
        for scatter in ours.layout.scatters:
            for part in scatter.levels[0]:
                self._add(part, scatter.instances.matrices())
        self.scene.add(ours.camera, pose=ours.pose)
        self.scene.add(pyrender.DirectionalLight(intensity=3), pose=ours.sun_pose)
        context().current_renderer()
        self.renderer = pyrender.Renderer(*ours.view.size)

    def _add(self, part, poses):
        mesh, texture = part.mesh, part.material.texture
        material = pyrender.MetallicRoughnessMaterial(
            baseColorTexture=texture and np.ascontiguousarray(texture.pixels[..., :3]),
            metallicFactor=0,
            doubleSided=True,
        )
        primitive = pyrender.Primitive(
            mesh.positions,
            mesh.normals,
            texcoord_0=mesh.uvs,
            indices=mesh.triangles,
            material=material,
            poses=poses,
        )
        self.scene.add(pyrender.Mesh([primitive]))

    def frame(self):
        return self.renderer.render(self.scene, _FLAGS)[0]
