"""Things that show a texture in use. They are never exported."""

import numpy as np

from assetgen import geometry, textures
from assetgen.asset import Material, Mesh, Part, Random, Texture
from assetgen.core import colours
from assetgen.core.arrays import Array, mix
from assetgen.effects import Coverage, Foliage, Plain, Wind

_CLUMPS, _BLADES_PER_CLUMP = 300, 18


def meadow(side: float) -> list[tuple[Part, Array]]:
    """A round patch of blades, `side` metres across, as parts with their poses."""
    rng = Random().child("meadow")
    draw = rng.stream("blades").uniform
    count = _BLADES_PER_CLUMP
    strands = geometry.strands(
        height=draw(0.45, 0.75, count),
        width=draw(0.065, 0.095, count),
        bend=draw(5, 35, count),
        heading=draw(0, 360, count),
        root=_disc(count) * 0.36,
        segments=2,
    )
    clump = geometry.normals_up(geometry.blades(strands))
    texture = textures.blade_texture(rng, textures.BladeColours(root="#2f5d22", tip="#c0dc68"))
    surface = Foliage(flip_back_faces=False, translucency=0.3, cast_shadows=False)
    part = Part(clump, Material(surface, texture, Wind(bend_strength=0.7, lean=0.25)))
    # Nearest first, so that hidden blades fail the depth test before they are shaded.
    places = _disc(_CLUMPS)
    places = places[np.argsort(-places[:, 2])]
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
    surface = Plain() if texture.alpha is None else Foliage(root_blend=0)
    return Part(_cube(2 if texture.tiles else 1), Material(surface, texture))


def _cube(repeats: float) -> Mesh:
    corners = np.array([[0, 0], [1, 0], [0, 1], [1, 1]])
    face = Mesh(
        np.c_[corners - (0.5, 0), [0.5] * 4],
        [[0, 1, 2], [1, 3, 2]],
        uvs=(corners * (1, -1) + (0, 1)) * repeats,
    )
    lid = [[1, 0, 0, 0], [0, 0, 1, 0.5], [0, -1, 0, 0.5], [0, 0, 0, 1]]
    return geometry.transform(face, [*geometry.poses(turn=[0, 90, 180, 270]), np.array(lid)])


def ball_on_plinth() -> tuple[Mesh, Mesh]:
    """A ball one metre across and the slab under it, both with about one tile to the metre."""
    sheet = geometry.heightfield(np.zeros((33, 65)), 1, 1)
    turn, drop = (sheet.uvs * (2 * np.pi, np.pi)).T
    outward = np.stack(
        [-np.sin(turn) * np.sin(drop), np.cos(drop), -np.cos(turn) * np.sin(drop)], 1
    )
    ball = Mesh(outward / 2 + (0, 0.6, 0), sheet.triangles, outward, sheet.uvs * (3, 1.5))
    return ball, geometry.box_uvs(geometry.transform(_cube(1), np.diag([1.6, 0.1, 1.6, 1])))


def mossy_rock(mask: Texture) -> Part:
    rng = Random().child("mossy rock")
    (stone, bumps), (moss, tufts) = (textures.surface(rng, kind, 512) for kind in ("rock", "moss"))
    surface = Coverage(intensity=0.45, break_up=1, softness=0.05, triplanar=True)
    maps = {"overlay": moss, "overlay_normal": tufts, "mask": mask}
    return Part(geometry.rock(rng), Material(surface, stone, normal_map=bumps, maps=maps))


def relief(heights: Texture) -> Part:
    """A clay model of the heights, one metre across."""
    field = np.pad(_thinned(heights, 256)[..., 0], (0, 1), "wrap" if heights.tiles else "edge")
    mesh = geometry.heightfield(0.14 * field, 1, heights.pixels.shape[0] / heights.pixels.shape[1])
    return Part(mesh, Material(Plain(tint="#c9b79a")))


def painted_through(mask: Texture) -> list[Texture]:
    """For each of the mask's channels, slate with a coat of paint wherever that is white."""
    coats = np.moveaxis(_thinned(mask, 1024), 2, 0)[..., None]
    paints = ["#f0e4c8"] if len(coats) == 1 else ["#f0684a", "#86d058", "#58a0f0", "#f0e4c8"]
    slate = colours.srgb("#3d4654")[:3]
    return [
        Texture(mix(slate, colours.srgb(paint)[:3], coat), tiles=mask.tiles)
        for coat, paint in zip(coats, paints, strict=False)
    ]


def _thinned(texture: Texture, side: int) -> Array:
    """Floats in 0..1, at most `side` pixels each way."""
    step = -(-max(texture.pixels.shape[:2]) // side)
    return texture.pixels[::step, ::step] / np.float32(texture.peak)
