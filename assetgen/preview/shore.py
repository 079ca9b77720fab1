"""A sandy cove with half-sunk rocks, on which water is shown. The water's level is 0."""

from functools import cache

import numpy as np

from assetgen import geometry, textures
from assetgen.asset import Material, Mesh, Part, Random, Texture
from assetgen.core import colours
from assetgen.core.arrays import Array, mix, smoothstep
from assetgen.effects import Foliage, Plain

FLOOR = -5.0
_REACH = 45.0
_PAINT_SIDE, _MESH_SIDE = 1024, 129

# X, Z, width, how far the foot is below the water, turn, and which of the shapes.
_ROCKS = np.array(
    [
        (-2.5, -3.6, 2.7, 0.55, 20, 0),
        (-0.8, -3.0, 1.3, 0.5, 130, 1),
        (-4.1, -2.7, 1.4, 0.2, 250, 2),
        (2.7, -0.4, 1.8, 0.85, 200, 1),
        (3.7, 0.5, 0.95, 0.72, 60, 0),
        (-0.9, 1.2, 0.85, 0.3, 300, 2),
        (-3.9, 1.2, 0.5, 0.0, 90, 1),
        (-3.5, 1.6, 0.22, -0.03, 10, 0),
        (1.2, 2.7, 0.45, 0.52, 170, 0),
        (0.7, -0.6, 0.7, 0.72, 40, 2),
        (1.7, 2.2, 0.25, 0.6, 270, 1),
        (-9.0, -12.0, 4.6, 0.6, 100, 1),
        (-5.4, -12.5, 2.2, 0.6, 310, 2),
        (-3.0, -14.0, 1.5, 0.9, 200, 0),
    ]
)


@cache
def shore() -> tuple[Part, list[tuple[Part, Array]]]:
    """The ground, and each shape of rock with its poses."""
    rng = Random().child("shore")
    x, z, width, sunk, turn, shape = _ROCKS.T
    poses = geometry.poses(at=np.c_[x, -sunk, z], turn=turn, scale=width)
    stone = textures.surface(rng, "rock", 256, contrast=0.6, bumpiness=0.6)
    rocks = [(_rock(rng.child(index), *stone), poses[shape == index]) for index in range(3)]
    return _ground(rng), [*rocks, _dune_grass(rng)]


def _rock(rng: Random, colour: Texture, normals: Texture) -> Part:
    shape = geometry.carve_rock(rng, tallness=1.4)
    maps = geometry.paint_rock(rng, shape, colour, normals, 384, tiling=0.7, weathering=1.3)
    return Part(
        shape.meshes[0], Material(Plain(tint="#e4d8cc"), maps.colour, normal_map=maps.normal)
    )


def _dune_grass(rng: Random) -> tuple[Part, Array]:
    draw = rng.stream("grass").uniform
    count = 40
    strands = geometry.strands(
        height=draw(0.25, 0.6, count),
        width=draw(0.02, 0.035, count),
        bend=draw(15, 75, count),
        heading=draw(0, 360, count),
        root=draw(-0.13, 0.13, (count, 3)) * (1, 0, 1),
        segments=4,
    )
    surface = Foliage(flip_back_faces=False)
    texture = textures.blade_texture(rng, textures.BladeColours("#4a7a2a", "#b8d060"))
    tuft = Part(geometry.normals_up(geometry.blades(strands)), Material(surface, texture))
    x, z = draw((-13, -11), (-4.5, 1), (110, 2)).T
    places = np.c_[x, _height(x, z) - 0.02, z]
    places = places[places[:, 1] > draw(0.22, 0.5, len(places))]
    return tuft, geometry.poses(
        at=places, turn=places[:, 0] * 999, scale=draw(0.6, 1.3, len(places))
    )


def _ground(rng: Random) -> Part:
    x, z = _plan(_MESH_SIDE)
    sheet = geometry.heightfield(np.zeros_like(x), 1, 1)
    points = np.stack([x, _height(x, z), z], axis=-1).reshape(-1, 3)
    mesh = Mesh(points, sheet.triangles, uvs=sheet.uvs)
    return Part(mesh, Material(Plain(roughness=1), _sand(rng)))


def _plan(side: int) -> tuple[Array, Array]:
    """X and Z of a grid that is finest in the middle, where the camera looks."""
    even = np.linspace(-1, 1, side, dtype=np.float32)
    spaced = _REACH * (0.2 * even + 0.8 * even**5)
    return spaced + np.zeros((side, 1), np.float32), spaced[:, None] + np.zeros(side, np.float32)


def _height(x: Array, z: Array) -> Array:
    coast = -3.1 + 0.24 * z + 0.04 * np.clip(z + 1, 0, 6) ** 2 + 0.3 * np.sin(0.9 * z + 2.2)
    out = x - coast + 0.12 * np.sin(1.7 * x + 2.3 * z)
    sea = np.maximum(out, 0)
    height = 0.9 * np.tanh(np.maximum(-out, 0) / 5.5) - 0.135 * sea - 0.002 * sea * sea
    return mix(np.maximum(height, FLOOR), FLOOR, smoothstep(16, _REACH, np.hypot(x, z)))


def _sand(rng: Random) -> Texture:
    """The sand's colour: pale where dry, dark where the waves reach, and greener further down."""
    x, z = _plan(_PAINT_SIDE)
    mottle = textures.noise(rng, _PAINT_SIDE, frequency=12, octaves=5, roughness=0.6) - 0.5
    level = _height(x, z) + 0.07 * mottle
    wet = smoothstep(0.125, 0.075, level) * mix(0.35, 1, smoothstep(-0.2, 0, level))
    ribs = np.sin(19 * x - 7 * z + 14 * mottle) * smoothstep(0.06, 0.25, np.abs(level - 0.06))
    grain = rng.stream("grain").random(x.shape, np.float32) - 0.5
    dry, damp, silt = (colours.srgb(colour)[:3] for colour in ("#ebdab4", "#c9b088", "#6c9484"))
    shade = 1 + 0.07 * mottle + 0.014 * ribs + 0.05 * grain
    sand = mix(mix(dry, damp, wet[..., None]), silt, smoothstep(0.2, -1.3, level)[..., None] ** 1.3)
    return Texture(sand * shade[..., None])
