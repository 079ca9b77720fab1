"""A layout as pyrender's primitives, with its camera and sun."""

import math
from itertools import compress
from typing import Any

import numpy as np

from assetgen.asset.bounds import box, swaying_bounds
from assetgen.asset.detail import LodGroup, detail_distance, lod_end, lod_level
from assetgen.asset.sky import sky_of
from assetgen.core.arrays import Array, unit
from assetgen.effects.uniforms import WIND_TRAVEL, uniforms_of
from assetgen.renderer import framing
from assetgen.renderer.adapter import BaseScene, PerspectiveCamera
from assetgen.renderer.chunks import touching
from assetgen.renderer.fields import Fields
from assetgen.renderer.footing import Footing
from assetgen.renderer.layout import Layout, Placement
from assetgen.renderer.primitive import EVERY_PASS, Primitive
from assetgen.renderer.shadows import Frustum, Shadows, fitted
from assetgen.renderer.sight import Cascade, Sight
from assetgen.renderer.view import GENERAL_MODES, View

# The endless ground's grain scales with the subject, and a shot has none.
_SHOT_SPAN = 12.0
_SHADED_SLOPES = 0.02
_LOWEST_OCCLUDER = 2.0
_EYE_HEIGHT = 1.7


class Scene(BaseScene):
    def __init__(
        self, layout: Layout, view: View, repeats: bool = False, fixed: bool = False
    ) -> None:
        """`repeats` says that it will be drawn at several times, and `fixed` that neither its
        camera nor its controls will change, so that it needs no LODs but those now in view.
        """
        self.layout, self.view, self.repeats = layout, view, repeats
        self._planned: object = None
        """The camera that LODs and fields were last planned for."""
        self._placed_reach: list[Array] = []
        self.shadows: Shadows
        self.fields = Fields(layout.scatters)
        self._span = float(np.linalg.norm(np.ptp(layout.subject, axis=0)))
        self._centre = box(layout.subject).mean(axis=0)
        lowest = min(0.0, float(layout.subject[:, 1].min()))
        self._floor = lowest if layout.floor is None else layout.floor
        self.reset_camera()
        wanted = layout.placements
        if fixed:
            wanted = list(compress(wanted, self._at_their_level(wanted)))
        self._placed = [Primitive(each) for each in wanted]
        self.primitives = self._placed + self.fields.primitives
        super().__init__(self.primitives)
        self._take_materials()

    def retune(self, layout: Layout) -> None:
        """Takes the effect controls of a layout that is otherwise the same. Uploads no mesh."""
        self.layout = layout
        for primitive, placement in zip(self._placed, layout.placements, strict=True):
            primitive.retune(placement)
        self.fields.retune(layout.scatters)
        self._take_materials()

    def plan(self, rows: int, computes: bool = False) -> None:
        """Chooses LODs, culls fields for a target so many pixels high, and fits the shadows.

        `computes` gives far leaves to compute shaders. Stills keep the rasteriser's finer samples.
        """
        far_leaves = computes and self.is_lean and self.view.mode == "shaded"
        pose, projection = self._pose_and_projection()
        planned = (rows, far_leaves, pose.tobytes(), projection.tobytes(), self.view.camera)
        if planned == self._planned:
            return
        self._planned = planned
        lens, view_projection = 2 / projection[1, 1], projection @ np.linalg.inv(pose)
        sight = Sight(
            pose[:3, 3], view_projection, lens, rows, self._to_sun, self.view.camera, self._floor
        )
        self._fit_shadows(sight)
        pairs = zip(self.shadows.matrices, self.shadows.maps, strict=True)
        cascades = [Cascade(matrix, each.texel, not each.moves) for matrix, each in pairs]
        self._cull_placed(sight, cascades)
        if self.fields:
            self.fields.plan(sight, cascades, far_leaves)

    def _cull_placed(self, sight: Sight, cascades: list[Cascade]) -> None:
        passes = np.full(len(self._placed), EVERY_PASS)
        if self._tiles:
            volumes = enumerate((sight.seen, *(each.volume for each in cascades)))
            passes[self._tiles] = sum(touching(each, self._tile_boxes) << n for n, each in volumes)
        passes *= np.array(self._at_their_level([each.placement for each in self._placed]), bool)
        for each, bits in zip(self._placed, passes.tolist(), strict=True):
            each.shown_in = bits

    def _at_their_level(self, placements: list[Placement]) -> list[bool]:
        """Whether each belongs to the LOD that its size on screen calls for."""
        pose, projection = self._pose_and_projection()
        eye, lens = pose[:3, 3].tolist(), float(2 / projection[1, 1])

        def level_of(group: LodGroup) -> int | None:
            detail = detail_distance(group.size, lens, self.view.size[1])
            away, count = math.dist(eye, group.centre.tolist()), len(group.levels)
            return lod_level(away, detail, count) if away < lod_end(detail) or count == 1 else None

        levels = {each: level_of(each) for each in {each.group for each in placements} if each}
        return [not each.group or each.level == levels[each.group] for each in placements]

    def _take_materials(self) -> None:
        self._planned = None
        self._take_light()
        self._controls = {WIND_TRAVEL.name: WIND_TRAVEL.default} | self.sky.uniforms
        for controls in (self.layout.wind, self.layout.push, self.layout.weather):
            self._controls |= uniforms_of(controls)
        self.maps = {texture for each in self.primitives for texture in each.maps.values()}
        casting = (each for each in self.primitives if each.casts_shadows)
        self.casters = [each for each in casting if self._may_shade(each.placement)]
        self.shadows_move = any(each.shadow_moves for each in self.casters)
        self._is_read = any(each.reads_scene for each in self.primitives)
        finest = (each for each in self.layout.placements if not each.level)
        solid = (p for p in finest if p.casts_shadows and p.part.material.casts_shadows)
        reaches = [_reach_of(each) for each in solid if self._may_shade(each)]
        self._placed_reach = [box(np.vstack(reaches))] if reaches else []
        # Only a shot stands among its parts, so that most of a terrain's tiles are out of sight.
        tiles = [n for n, each in enumerate(self._placed) if each.is_fixed_solid]
        self._tiles = tiles if self.layout.shot else []
        boxes = [_reach_of(self._placed[n].placement) for n in self._tiles]
        self._tile_boxes = np.reshape(boxes, (-1, 6)).T
        shown, heights = set(self.primitives), self._tile_boxes[4] - self._tile_boxes[1]
        tall = compress((self._placed[n] for n in self._tiles), heights > _LOWEST_OCCLUDER)
        self.occluders = [each for each in tall if each in shown]

    def _may_shade(self, placement: Placement) -> bool:
        normals = placement.part.mesh.normals
        return not placement.is_ground or (normals @ self._to_sun < 0).mean() > _SHADED_SLOPES

    def _take_light(self) -> None:
        light = self.layout.light
        self.sky = sky_of(light, self.layout.low_ground)
        # Straight overhead, a camera has no upright.
        self._to_sun = framing.direction(light.sun_azimuth, min(light.sun_elevation, 89.9))
        self.sun_pose = framing.looking(self._to_sun, np.zeros(3))

    def _fit_shadows(self, sight: Sight) -> None:
        casters, reach = list(self._placed_reach), 0.0
        if casters:
            reach = float(
                np.linalg.norm(framing.corners(box(np.vstack(casters))) - sight.eye, axis=1).max()
            )
        if self.fields and len(near := self.fields.caster_bounds(sight)):
            casters.append(near.reshape(-1, 3))
        bounds = box(np.concatenate(casters or [self.layout.subject]))
        # A low sun throws shadows well beyond their casters.
        thrown = (bounds[1, 1] - self._floor) * min(1 / self._to_sun[1] - 1, 8)
        reach = max(reach + thrown, self.fields.shadow_distance(sight) if self.fields else 0)
        pose, projection = self._pose_and_projection()
        frustum = Frustum(pose, 1 / projection.diagonal()[:2])
        quick = self.shadows_move and not self.view.supersample
        self.shadows = fitted(bounds, self._floor, reach, self.sun_pose.T, frustum, quick)

    def _pose_and_projection(self) -> tuple[Array, Array]:
        return self.pose, self.camera.get_projection_matrix(*self.view.size)

    @property
    def defines(self) -> list[str]:
        switches = {
            "NO_SHADOWS": not self.casters,
            "AMONG_PLANTS": self.fields,
            "CASCADES": self._is_scene or len(self.shadows.maps) > 1,
            "BROAD_DAY": not (self.sky.night or self.sky.lowness or self.sky.mist_density),
            "SHAFTS": self.shaft_strength,
        }
        return [name for name, on in switches.items() if on]

    @property
    def _is_scene(self) -> bool:
        return bool(self.fields or self.layout.shot)

    @property
    def shaft_strength(self) -> float:
        """How much darker fog is in shadow, from 0 to 1."""
        light = self.layout.light
        if not (self.casters and self.view.backdrop and self.view.mode == "shaded"):
            return 0.0
        return math.sqrt(self.sky.lowness * self.sky.clearness * min(light.sun_strength, 1))

    @property
    def has_contact_shading(self) -> bool:
        """A lone card or tuft has no creases that would be worth the passes."""
        solid = self._is_scene or any(each.shader.lighting == "solid" for each in self.primitives)
        shown = self.view.backdrop and self.view.mode == "shaded"
        return solid and shown and self.layout.light.contact > 0

    @property
    def hides_backdrop(self) -> bool:
        """Whether the backdrop can be drawn last: a field's ground hides it, and none reads it."""
        # A shot's water lies on the scene's own bed.
        needed = self._is_read and not self.layout.shot
        return bool(self.fields and self.layout.placements) and not needed

    @property
    def horizon(self) -> float:
        """Its place in the picture, from 0 at the bottom to 1 at the top."""
        pose, projection = self._pose_and_projection()
        return float(
            np.clip(0.5 + 0.5 * projection[1, 1] * pose[1, 2] / max(pose[1, 1], 1e-9), 0, 1)
        )

    @property
    def is_lean(self) -> bool:
        """Whether to use fewer bytes a sample, as memory limits a field's quick frames."""
        return self.hides_backdrop and not self.view.supersample

    def reset_camera(self) -> None:
        layout, orbit = self.layout, self.view.camera
        usual, zoom = layout.elevation, orbit.zoom
        if self.view.mode == "wind_map":
            # The ground is the subject.
            usual, zoom = max(usual, 24), zoom * 0.35
        elevation = np.clip(usual + orbit.elevation, min(usual, 0), 89.9)
        backward = framing.direction(layout.azimuth + orbit.azimuth, elevation)
        width, height = self.view.size
        lens = np.radians(layout.field_of_view)
        pose = framing.framed(layout.subject, backward, width / height, zoom, lens)
        if layout.shot:
            pose[:3, 3] = self._centre + backward * layout.shot.distance / zoom
        elif self.fields and zoom > 1:
            # The middle of the picture is underground, so close in on the plants' tops instead.
            boxes = self.fields.bounds
            middle = np.linalg.norm((boxes.mean(axis=1) - self._centre)[:, ::2], axis=1).argmin()
            aim = np.array([self._centre[0], boxes[middle, 1, 1], self._centre[2]])
            whole = framing.framed(layout.subject, backward, width / height, 1, lens)[:3, 3]
            pose[:3, 3] = aim + (whole - aim) / zoom
        distance = float(np.linalg.norm(pose[:3, 3] - self._centre))
        self.camera, self.pose = PerspectiveCamera(lens, distance / 50, distance * 400), pose
        if orbit.height or orbit.azimuth or orbit.elevation or orbit.zoom != 1:
            self._stand_on_ground(distance)

    def _stand_on_ground(self, distance: float) -> None:
        """Moves the eye to its `height`, or out of a hill, still looking at the same point."""
        eye, backward = self.pose[:3, 3].copy(), self.pose[:3, 2]
        footing = Footing(self.layout, wading=0)
        ground, height = footing.beneath(eye), self.view.camera.height
        if not height and (eye[1] >= ground or ground <= self._floor):
            return
        height = height or min(_EYE_HEIGHT, distance / 10)
        target, eye[1] = eye - backward * distance, ground + height
        # The middle of a terrain's picture is underground.
        target[1] = max(target[1], footing.beneath(target))
        self.pose = framing.looking(unit(eye - target), eye)
        self.camera.znear = min(self.camera.znear, height / 4)

    def uniforms(self) -> dict[str, Any]:
        """The values of the frame's block, for the current view."""
        pose, projection = self._pose_and_projection()
        view_projection = projection @ np.linalg.inv(pose)
        return self._controls | {
            "u_time": self.view.time,
            "u_period": self.view.period,
            "u_mode": (*GENERAL_MODES, self.view.mode).index(self.view.mode),
            "u_view_projection": view_projection,
            "u_camera_pose": pose,
            "u_lens": 1 / projection.diagonal()[:2],
            "u_to_sun": self._to_sun,
            "u_sunlight": self.sky.sunlight,
            "u_clip": (self.camera.znear, self.camera.zfar),
            "u_contact": self.layout.light.contact,
            "u_shaft_strength": self.shaft_strength,
            "u_span": _SHOT_SPAN if self.layout.shot else self._span,
            "u_centre": 0 if self.layout.shot else self._centre,
            "u_floor": self._floor,
            **self.view.steered,
        }


def _reach_of(placement: Placement) -> Array:
    """The box round every copy of the placement, in any wind."""
    corners = framing.corners(swaying_bounds([placement.part]) - placement.part.at)
    placed = (
        corners @ placement.poses[:, :3, :3].transpose(0, 2, 1) + placement.poses[:, None, :3, 3]
    )
    return box(placed.reshape(-1, 3))
