"""A stage as a pyrender scene, with its camera and sun."""

from typing import Any

import numpy as np
import pyrender

from assetgen.asset.bounds import box, swaying_bounds
from assetgen.core.arrays import Array
from assetgen.effects.uniforms import uniforms_of
from assetgen.renderer import framing
from assetgen.renderer.field import Field, Sight
from assetgen.renderer.primitive import Primitive
from assetgen.renderer.stage import Prop, Stage
from assetgen.renderer.view import MODES, View

_TO_SUN = framing.direction(azimuth=-38, elevation=42)
_SHADOW_TEXEL = 0.004
_SHOT_SHADOWS = 1.3


class Scene(pyrender.Scene):
    def __init__(self, stage: Stage, view: View, repeats: bool = False) -> None:
        """`repeats` says that it will be drawn at several times."""
        super().__init__()
        self.stage, self.view, self.repeats = stage, view, repeats
        self.primitives = [Primitive(prop) for prop in stage.props]
        self.fields = [Field(scatter) for scatter in stage.scatters]
        self.primitives += [each for field in self.fields for each in field.primitives]
        self.add(pyrender.Mesh(self.primitives))
        self.sun = pyrender.DirectionalLight(color=(1.0, 0.94, 0.82), intensity=1.15)
        self._to_sun = framing.direction(*stage.shot.sun) if stage.shot else _TO_SUN
        self._sun_node = self.add(self.sun, pose=framing.looking(self._to_sun, np.zeros(3)))
        self._span = float(np.linalg.norm(np.ptp(stage.subject, axis=0)))
        self._centre = box(stage.subject).mean(axis=0)
        lowest = min(0.0, float(stage.subject[:, 1].min()))
        self._floor = lowest if stage.floor is None else stage.floor
        # Low and ahead of the usual view, across from the sun, where water mirrors it.
        self.glint = pyrender.DirectionalLight(color=(1.0, 0.96, 0.86), intensity=1.0)
        to_glint = framing.direction(stage.azimuth + 163, elevation=16)
        self._glint_node = self.add(self.glint, pose=framing.looking(to_glint, np.zeros(3)))
        self._add_camera()
        self._find_casters()

    def retune(self, stage: Stage) -> None:
        """Takes the effect controls of a stage that is otherwise the same. Uploads no mesh."""
        self.stage = stage
        for primitive, prop in zip(self.primitives, self.stage.props, strict=False):
            primitive.retune(prop)
        for field, scatter in zip(self.fields, self.stage.scatters, strict=True):
            field.retune(scatter)
        self._find_casters()

    def plan_fields(self, rows: int) -> None:
        """Culls and simplifies them for a picture so many pixels high, and fits the shadow map."""
        if not self.fields:
            return
        pose, projection = self._pose_and_projection()
        lens, view_projection = 2 / projection[1, 1], projection @ np.linalg.inv(pose)
        sight = Sight(pose[:3, 3], view_projection, lens, rows, self._to_sun, self.view.camera)
        casters = [field.casters(sight) for field in self.fields]
        near = [field.chunks.bounds[each] for field, each in zip(self.fields, casters, strict=True)]
        self._fit_shadows([*self._prop_reach, *(each.reshape(-1, 3) for each in near if len(each))])
        for field, chosen in zip(self.fields, casters, strict=True):
            field.plan(sight, chosen, self._shadow[1][0] / self.shadow_side)

    def _find_casters(self) -> None:
        self.casters = [each for each in self.primitives if each.casts_shadows]
        props = self.primitives[: len(self.stage.props)]
        self._prop_reach = [_bounds(each.prop) for each in props if each.casts_shadows]
        self._fit_shadows(self._prop_reach)

    def _fit_shadows(self, reach: list[Array]) -> None:
        bounds = box(np.concatenate(reach or [self.stage.subject]))
        if shot := self.stage.shot:
            # Shadows on far hills would blur the near ones.
            limits = self._centre + _SHOT_SHADOWS * shot.distance * np.array([[-1], [1]])
            bounds = np.clip(bounds, *limits)
        self._shadow = framing.shadow_matrix(bounds, self._sun_node.matrix)

    def _pose_and_projection(self) -> tuple[Array, Array]:
        node = self.main_camera_node
        return self.get_pose(node), node.camera.get_projection_matrix(*self.view.size)

    @property
    def defines(self) -> list[str]:
        return ["NO_SHADOWS"] * (not self.casters) + ["AMONG_PLANTS"] * bool(self.fields)

    @property
    def hides_backdrop(self) -> bool:
        """A field on its own ground is wholly in front of it, and no water needs its depth."""
        props = self.stage.props
        # A shot's water lies on the scene's own bed.
        needed = not self.stage.shot and any(prop.is_water for prop in props)
        return bool(self.fields and props) and not needed

    @property
    def is_lean(self) -> bool:
        """A field's quick frames go at the pace of memory, so they get fewer bytes to a sample."""
        return self.hides_backdrop and not self.view.supersample

    @property
    def shadows_move(self) -> bool:
        return any(each.prop.part.material.wind for each in self.casters)

    @property
    def shadow_side(self) -> int:
        """Larger scenes get more texels, unless a quick loop has to draw them for every frame."""
        most = 1024 if self.shadows_move and not self.view.supersample else 4096
        return int(np.clip(2 ** np.ceil(np.log2(self._shadow[1][0] / _SHADOW_TEXEL)), 1024, most))

    def _add_camera(self) -> None:
        stage, orbit = self.stage, self.view.camera
        usual, zoom = stage.elevation, orbit.zoom
        if self.view.mode == "wind_map":
            # The ground is the subject.
            usual, zoom = max(usual, 24), zoom * 0.35
        elevation = np.clip(usual + orbit.elevation, min(usual, 0), 89.9)
        backward = framing.direction(stage.azimuth + orbit.azimuth, elevation)
        width, height = self.view.size
        lens = np.radians(stage.field_of_view)
        pose = framing.framed(stage.subject, backward, width / height, zoom, lens)
        if stage.shot:
            pose[:3, 3] = self._centre + backward * stage.shot.distance / zoom
        elif self.fields and zoom > 1:
            # The middle of the picture is underground, so close in on the plants' tops instead.
            boxes = np.concatenate([field.chunks.bounds for field in self.fields])
            middle = np.linalg.norm((boxes.mean(axis=1) - self._centre)[:, ::2], axis=1).argmin()
            aim = np.array([self._centre[0], boxes[middle, 1, 1], self._centre[2]])
            whole = framing.framed(stage.subject, backward, width / height, 1, lens)[:3, 3]
            pose[:3, 3] = aim + (whole - aim) / zoom
        distance = float(np.linalg.norm(pose[:3, 3] - self._centre))
        camera = pyrender.PerspectiveCamera(lens, distance / 50, distance * 400)
        self.add(camera, pose=pose)

    def uniforms(self) -> dict[str, Any]:
        """What every shader may read, for the current view."""
        camera = self.main_camera_node
        pose, projection = self._pose_and_projection()
        view_projection = projection @ np.linalg.inv(pose)
        return uniforms_of(self.stage.wind) | {
            "u_time": self.view.time,
            "u_period": self.view.period,
            "u_mode": MODES.index(self.view.mode),
            "u_view_projection": view_projection,
            "u_camera_pose": pose,
            "u_lens": 1 / projection.diagonal()[:2],
            "u_to_sun": self.get_pose(self._sun_node)[:3, 2],
            "u_sunlight": self.sun.color * self.sun.intensity,
            "u_to_glint": self.get_pose(self._glint_node)[:3, 2],
            "u_glint_light": self.glint.color * self.glint.intensity,
            "u_clip": (camera.camera.znear, camera.camera.zfar),
            "u_shadow_matrix": self._shadow[0],
            "u_shadow_size": self._shadow[1],
            "u_span": self._span,
            "u_centre": self._centre,
            # A shot shows far more sky than the strip above a single asset.
            "u_cloud_tiling": 0.27 if self.stage.shot else 0.085,
            "u_floor": self._floor,
        }


def _bounds(prop: Prop) -> Array:
    """Round every copy of the prop, in any wind."""
    corners = framing.corners(swaying_bounds([prop.part]) - prop.part.at)
    placed = corners @ prop.poses[:, :3, :3].transpose(0, 2, 1) + prop.poses[:, None, :3, 3]
    return box(placed.reshape(-1, 3))
