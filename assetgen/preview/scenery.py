"""Things that show a texture in use. They are never exported."""

import numpy as np

from assetgen import geometry, textures
from assetgen.arrays import Array
from assetgen.asset import Material, Mesh, Part, Random, Texture
from assetgen.effects import Foliage, Plain, Wind

_CLUMPS, _BLADES_PER_CLUMP = 420, 26


def meadow(side: float) -> list[tuple[Part, Array]]:
    """A round patch of blades, `side` metres across, as parts with their poses."""
    rng = Random().child("meadow")
    draw = rng.stream("blades").uniform
    count = _BLADES_PER_CLUMP
    strands = geometry.strands(
        height=draw(0.45, 0.75, count),
        width=draw(0.045, 0.07, count),
        bend=draw(5, 35, count),
        heading=draw(0, 360, count),
        root=_disc(count) * 0.36,
        segments=3,
    )
    clump = geometry.normals_up(geometry.blades(strands))
    texture = textures.blade_texture(rng, textures.BladeColours(root="#2f5d22", tip="#c0dc68"))
    surface = Foliage(flip_back_faces=False, translucency=0.3, cast_shadows=False)
    part = Part(clump, Material(surface, texture, Wind(bend_strength=0.7, lean=0.25)))
    places = _disc(_CLUMPS)
    # Shorter towards the rim, so that the patch ends softly.
    stature = draw(0.85, 1.1, _CLUMPS) * (1 - 0.45 * np.linalg.norm(places, axis=1) ** 8)
    turns = draw(0, 360, _CLUMPS)
    clumps = geometry.poses(at=places * side * 0.4, turn=turns, scale=stature * side / 12)
    return [(part, clumps), (_turf(), geometry.poses(at=(0, side / 2000, 0), scale=side * 0.405))]


def _turf(corners: int = 48) -> Part:
    """A dark unit disc, so that gaps between blades read as shade."""
    angle = np.linspace(0, 2 * np.pi, corners, endpoint=False)
    fan = np.arange(1, corners - 1)[:, None] * (0, 1, 1) + (0, 0, 1)
    rim = np.stack([np.sin(angle), 0 * angle, np.cos(angle)], axis=1)
    return Part(Mesh(rim, fan), Material(Plain(tint="#2c451b", roughness=1)))


def _disc(count: int) -> Array:
    """Evenly spread points in the unit disc of the XZ plane, on a sunflower's spiral."""
    index = np.arange(count) + 0.5
    radius, angle = np.sqrt(index / count), index * np.pi * (3 - np.sqrt(5))
    return np.stack([radius * np.cos(angle), 0 * radius, radius * np.sin(angle)], axis=1)


def block(texture: Texture) -> Part:
    """A one-metre cube wearing the texture on its sides and top, twice over if it tiles."""
    corners = np.array([[0, 0], [1, 0], [0, 1], [1, 1]])
    face = Mesh(
        np.c_[corners - (0.5, 0), [0.5] * 4],
        [[0, 1, 2], [1, 3, 2]],
        uvs=(corners * (1, -1) + (0, 1)) * (2 if texture.tiles else 1),
    )
    lid = [[1, 0, 0, 0], [0, 0, 1, 0.5], [0, -1, 0, 0.5], [0, 0, 0, 1]]
    cube = geometry.transform(face, [*geometry.poses(turn=[0, 90, 180, 270]), np.array(lid)])
    surface = Plain() if texture.alpha is None else Foliage(root_blend=0)
    return Part(cube, Material(surface, texture))
