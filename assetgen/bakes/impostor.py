"""A plant's last LOD: crossed cards that carry pictures of it."""

import math
from collections.abc import Iterable
from dataclasses import replace

import msgspec
import numpy as np

from assetgen import geometry
from assetgen.arrays import Array, unit
from assetgen.asset import Material, Mesh, Part, Sway, Texture
from assetgen.bakes.side_view import Subject, side_view
from assetgen.colours import to_srgb
from assetgen.effects import Foliage
from assetgen.errors import AssetgenError
from assetgen.textures import bleed

MIN_SIDE, MAX_SIDE, MAX_PLANES = 64, 2048, 4
# Share of a cell kept clear at its top and sides.
_MARGIN = 0.02
_ROWS = 5
_WEDGE, _CORE, _UP, _GAIN = 1.0, 0.06, 0.5, 1.0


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
    subjects = [Subject(part, np.ptp(points, axis=0).max() / side) for part in parts]
    spine = _spine(subjects)

    atlas, cards = np.zeros((size, size, 4), np.uint8), []
    for plane in range(planes):
        # Every other picture is taken from behind, so that they go all round the plant.
        projection = _projection(points, np.pi * (plane / planes + plane % 2))
        colour, gap = side_view(subjects, projection, side)
        if not np.isfinite(gap).any():
            continue
        top, left = (each * side for each in divmod(plane, 2))
        cell = atlas[top : top + side, left : left + side]
        cell[..., :3] = to_srgb((colour * _GAIN).clip(0, 1)) * 255 + 0.5
        cell[..., 3] = 255 * np.isfinite(gap)
        card = _card(Texture(cell), projection, spine)
        cards.append(replace(card, uvs=(card.uvs * side + (left, top)) / size))
    if not cards:
        raise AssetgenError(
            "The parts cover no pixel of the impostor. Are they wholly transparent?"
        )
    return _part(geometry.merge(*cards), Texture(bleed(atlas), name=name), parts)


def _spine(subjects: list[Subject]) -> Array:
    """(n, 3) the middle of the plant at each of some heights."""
    corners = np.concatenate([subject.corners for subject in subjects])
    bottom, top = corners[..., 1].min(axis=1), corners[..., 1].max(axis=1)
    heights = np.linspace(bottom.min(), top.max(), _ROWS + 1)
    reach = (heights[1] - heights[0]) / 20
    near = (bottom <= heights[:, None] + reach) & (top >= heights[:, None] - reach)
    found = near.any(axis=1)
    middles = near[found] @ corners.mean(axis=1) / near[found].sum(axis=1, keepdims=True)
    middles[:, 1] = heights[found]
    return middles


def _projection(points: Array, turn: float) -> Array:
    """Fits the points to a cell. Depth is in metres."""
    right, away = (
        np.array([[1, 0, 0], [0, 0, -1]]) @ geometry.poses(turn=math.degrees(turn))[0, :3, :3].T
    )
    across, up = points @ right, points[:, 1]
    tall = (1 - _MARGIN) / np.ptp(up)
    wide = (1 - 2 * _MARGIN) / max(np.ptp(across), 0.01 * np.ptp(up))
    axes = np.stack([right * wide, (0, -tall, 0), away], axis=1)
    return np.vstack([axes, (_MARGIN - across.min() * wide, 1 + up.min() * tall, 0)])


def _card(picture: Texture, projection: Array, spine: Array) -> Mesh:
    """It passes through the spine, so that a leaning trunk is in one place on all the cards."""
    # Two metres make two columns of quads, whose normals can then fan out from the middle.
    flat = geometry.crossed_cards(width=2, planes=1, segments=_ROWS, trim_to=picture)
    positions = (np.pad(flat.uvs, ((0, 0), (0, 1))) - projection[3]) @ np.linalg.inv(projection[:3])
    middle = np.stack([np.interp(positions[:, 1], spine[:, 1], axis) for axis in spine.T], axis=1)
    away = projection[:3, 2]
    positions += np.outer(middle @ away, away)
    outward = unit(projection[:3, 0]) * np.tile([-1, 0, 1], _ROWS + 1)[:, None]
    outward[:, 1] = _UP + 0.6 * (0.5 - flat.uvs[:, 1])
    return Mesh(positions, flat.triangles, unit(outward), flat.uvs)


def _part(mesh: Mesh, texture: Texture, parts: list[Part]) -> Part:
    """Lit like the plant's leaves, and bent like its trunk."""
    surfaces = [part.material.surface for part in parts]
    leaves = next((each for each in surfaces if isinstance(each, Foliage)), Foliage())
    surface = Foliage(flip_back_faces=False, root_blend=0, translucency=leaves.translucency)
    swaying = next((part for part in parts if part.material.wind), None)
    if swaying is None or swaying.material.wind is None:
        return Part(mesh, Material(surface, texture))
    mesh = geometry.sway_by_height(mesh)
    if mesh.sway and swaying.mesh.sway and swaying.mesh.sway.layered:
        own, still = mesh.sway, 0 * mesh.positions
        mesh.sway = Sway(own.weight, still, own.curl, own.hanging, still, own.stem[:, 1])
    # Cards that felt different gusts would come apart.
    return Part(
        mesh, Material(surface, texture, msgspec.structs.replace(swaying.material.wind, unison=1.0))
    )
