"""A plant's last LOD: crossed cards that carry pictures of it."""

from collections.abc import Iterable
from dataclasses import replace
from functools import partial

import msgspec
import numpy as np

from assetgen.asset import Material, Mesh, Part, Sway, Texture
from assetgen.asset.asset import Painting
from assetgen.bakes.side_view import SideView, Subject
from assetgen.core.arrays import Array, mix, smoothstep, unit
from assetgen.core.colours import to_srgb
from assetgen.core.errors import AssetgenError
from assetgen.effects import Foliage
from assetgen.images.filters.bleed import bleed
from assetgen.images.painting.shapes import blurred
from assetgen.meshes.cards import crossed_cards
from assetgen.meshes.edit import merge, sway_by_height
from assetgen.meshes.placement import poses

MIN_SIDE, MAX_SIDE, MAX_PLANES = 64, 2048, 4
# Share of a cell kept clear at its top and sides.
_MARGIN = 0.02
_ROWS, _CANOPY_SIDE = 5, 64
# The light on top of the crown and deep under it, which stands for the shadows it casts on itself.
_LIT, _SHADED = 0.85, 0.65
# A card shows what lies this many cells from it, and more further from the spine.
_CORE = 0.05


def impostor(
    parts: Part | Iterable[Part], *, size: int = 512, planes: int = 3, name: str = "impostor"
) -> Part:
    """Crossed cards, trimmed to pictures of an upright plant, which bend in its wind.

    The pictures share one texture of `size` pixels, called `name`.
    """
    parts = list(parts) if isinstance(parts, Iterable) else [parts]
    if not parts or not all(isinstance(part, Part) for part in parts):
        raise AssetgenError("An impostor needs one or more Parts to paint.")
    if not (MIN_SIDE <= size <= MAX_SIDE and 2 <= planes <= MAX_PLANES):
        raise AssetgenError(
            f"An impostor needs a size of {MIN_SIDE} to {MAX_SIDE} and 2 to {MAX_PLANES} planes, "
            f"not {size} and {planes}."
        )
    points = np.concatenate([part.mesh.positions + part.at for part in parts])
    if not np.isfinite(points).all() or not np.ptp(points[:, 1]):
        raise AssetgenError("An impostor needs parts with finite positions and some height.")
    side = size // 2
    span = float(np.ptp(points, axis=0).max())
    subjects = [Subject(part, span / side) for part in parts]
    spine, canopy = _spine(subjects), _Canopy(subjects, points, span)

    atlas, cards = np.zeros((size, size, 4), np.uint8), []
    for plane in range(planes):
        # Every other picture is taken from behind, so that they go all round the plant.
        projection = _projection(points, 180 * (plane / planes + plane % 2))
        picture = _picture(SideView(subjects, projection, side), projection, spine, canopy, planes)
        if not picture[..., 3].any():
            continue
        top, left = (each * side for each in divmod(plane, 2))
        atlas[top : top + side, left : left + side] = picture
        card = _card(Texture(picture), projection, spine)
        cards.append(replace(card, uvs=(card.uvs * side + (left, top)) / size))
    if not cards:
        raise AssetgenError(
            "The parts cover no pixel of the impostor. Are they wholly transparent?"
        )
    painting = Painting(tuple(parts), partial(impostor, size=size, planes=planes, name=name))
    return replace(
        _part(merge(*cards), Texture(bleed(atlas), name=name), parts), _painting=painting
    )


def _spine(subjects: list[Subject]) -> Array:
    """(n, 3) the middle of the wood, or else of the leaves, at each of some heights."""
    corners = np.concatenate([subject.corners for subject in subjects])
    bottom, top = corners[..., 1].min(axis=1), corners[..., 1].max(axis=1)
    heights = np.linspace(bottom.min(), top.max(), _ROWS + 1)
    reach = (heights[1] - heights[0]) / 20
    near = (bottom <= heights[:, None] + reach) & (top >= heights[:, None] - reach)
    wood = near & np.concatenate([np.full(len(each.corners), each.is_wood) for each in subjects])
    near = np.where(wood.any(axis=1, keepdims=True), wood, near)
    found = near.any(axis=1)
    middles = near[found] @ corners.mean(axis=1) / near[found].sum(axis=1, keepdims=True)
    middles[:, 1] = heights[found]
    return middles


def _on_spine(spine: Array, heights: Array) -> Array:
    return np.stack([np.interp(heights, spine[:, 1], axis) for axis in spine.T], axis=-1)


class _Canopy:
    """The plant's top surface. What lies well below it is in shade, wherever the sun stands."""

    def __init__(self, subjects: list[Subject], points: Array, span: float) -> None:
        self._corner, self._span = points.min(axis=0)[::2], span
        axes = np.array([[1 / span, 0, 0], [0, 0, -1], [0, 1 / span, 0]])
        projection = np.vstack([axes, (*-self._corner / span, 0)])
        self._tops = -SideView(subjects, projection, _CANOPY_SIDE).depth

    def light(self, at: Array) -> Array:
        cell = (at[:, ::2] - self._corner) / self._span * _CANOPY_SIDE
        column, row = cell.astype(np.intp).clip(0, _CANOPY_SIDE - 1).T
        below = (self._tops[row, column] - at[:, 1]) / self._span
        return mix(_LIT, _SHADED, smoothstep(0.02, 0.14, below))


def _projection(points: Array, turn: float) -> Array:
    """Fits the points to a cell, standing on its bottom edge. Depth is in metres."""
    right, _, towards = poses(turn=turn)[0, :3, :3].T
    across, up = points @ right, points[:, 1]
    # Texels stay square, since mipmapping would blur stretched ones.
    scale = (1 - 2 * _MARGIN) / max(np.ptp(across), np.ptp(up))
    axes = np.stack([right * scale, (0, -scale, 0), -towards], axis=1)
    return np.vstack(
        [axes, (0.5 - (across.min() + across.max()) / 2 * scale, 1 + up.min() * scale, 0)]
    )


def _unprojected(seen: Array, projection: Array) -> Array:
    return (seen - projection[3]) @ np.linalg.inv(projection[:3])


def _picture(
    view: SideView, projection: Array, spine: Array, canopy: _Canopy, planes: int
) -> Array:
    """8-bit RGBA."""
    side, scale = len(view.depth), -projection[1, 1]
    centres = (np.arange(side) + 0.5) / side
    axis = _on_spine(spine, (projection[3, 1] - centres) / scale) @ projection[:3] + projection[3]
    # What sticks far out of this card is left to the others, or a thin crown would show on all.
    reach = _CORE + 1.8 / planes * np.abs(centres - axis[:, :1])
    near = view.distance_from(axis[:, 2:]) * scale < reach
    covered = np.isfinite(view.depth)
    dense = blurred(covered.astype(np.float32), 0.015) > 0.8
    row, column = np.nonzero(near | covered & dense)
    seen = np.stack([centres[column], centres[row], view.depth[row, column]], axis=1)
    colour = view.colour()[row, column] * canopy.light(_unprojected(seen, projection))[:, None]
    picture = np.zeros((side, side, 4), np.uint8)
    picture[row, column, :3] = to_srgb(colour.clip(0, 1)) * 255 + 0.5
    picture[row, column, 3] = 255
    return picture


def _card(picture: Texture, projection: Array, spine: Array) -> Mesh:
    """It passes through the spine, so that a leaning trunk is in one place on all the cards."""
    # Two metres make two columns of quads, whose normals can then fan out from the middle.
    flat = crossed_cards(width=2, planes=1, segments=_ROWS, trim_to=picture)
    positions = _unprojected(np.pad(flat.uvs, ((0, 0), (0, 1))), projection)
    away = projection[:3, 2]
    positions += np.outer(_on_spine(spine, positions[:, 1]) @ away, away)
    outward = unit(projection[:3, 0]) * np.tile([-1, 0, 1], _ROWS + 1)[:, None]
    outward[:, 1] = 0.5
    return Mesh(positions, flat.triangles, unit(outward), flat.uvs)


def _part(mesh: Mesh, texture: Texture, parts: list[Part]) -> Part:
    """Lit like the plant's leaves, and bent like its trunk."""
    surfaces = [part.material.surface for part in parts]
    leaves = next((each for each in surfaces if isinstance(each, Foliage)), Foliage())
    surface = Foliage(flip_back_faces=False, root_blend=0, translucency=leaves.translucency)
    swaying = next((part for part in parts if part.material.wind), None)
    if swaying is None or swaying.material.wind is None:
        return Part(mesh, Material(surface, texture))
    mesh = sway_by_height(mesh)
    if mesh.sway and swaying.mesh.sway and swaying.mesh.sway.layered:
        own, still = mesh.sway, 0 * mesh.positions
        mesh.sway = Sway(own.weight, still, own.curl, own.hanging, still, own.stem[:, 1])
    # Cards that felt different gusts would come apart.
    wind = msgspec.structs.replace(swaying.material.wind, unison=1.0)
    return Part(mesh, Material(surface, texture, wind))
