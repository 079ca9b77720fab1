"""A sandy cove with half-sunk rocks, on which water is shown. The water's level is 0."""

from functools import cache

import numpy as np

from assetgen import colours, geometry, textures
from assetgen.arrays import Array, mix, smoothstep
from assetgen.asset import Material, Mesh, Part, Random, Texture
from assetgen.effects import Plain

FLOOR = -5.0
_REACH = 45.0
_PAINT_SIDE, _MESH_SIDE = 1024, 129

# X, Z, width, how far the foot is below the water, turn, and which of the shapes.
_ROCKS = np.array(
    [
        (-2.6, -3.4, 2.9, 0.75, 20, 0),
        (-1.0, -2.6, 1.3, 0.5, 130, 1),
        (-4.3, -2.4, 1.5, 0.3, 250, 2),
        (3.1, 0.1, 1.7, 0.75, 200, 1),
        (4.1, 0.9, 0.95, 0.5, 60, 0),
        (0.2, 1.7, 0.8, 0.3, 300, 2),
        (-3.3, 2.2, 0.55, -0.05, 90, 1),
        (-2.8, 2.6, 0.25, -0.08, 10, 0),
        (1.7, 3.1, 0.5, 0.5, 170, 0),
        (1.3, -1.2, 0.9, 1.05, 40, 2),
        (2.3, 2.2, 0.3, 0.58, 270, 1),
        (-9.0, -12.0, 5.0, 1.0, 100, 1),
        (-5.9, -12.5, 2.2, 0.7, 310, 2),
    ]
)


@cache
def shore() -> tuple[Part, list[tuple[Part, Array]]]:
    """The ground, and each shape of rock with its poses."""
    rng = Random().child("shore")
    x, z, width, sunk, turn, shape = _ROCKS.T
    poses = geometry.poses(at=np.c_[x, -sunk, z], turn=turn, scale=width)
    colour, normals = textures.surface(rng, "rock", 256, contrast=0.7, bumpiness=0.6)
    stone = Material(Plain(), colour, normal_map=normals)
    meshes = (geometry.rock(rng.child(index), tallness=1.15) for index in range(3))
    rocks = [(Part(mesh, stone), poses[shape == index]) for index, mesh in enumerate(meshes)]
    return _ground(rng), rocks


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
    coast = -2.4 + 0.22 * z + 0.075 * np.clip(z + 1, 0, 6) ** 2 + 0.3 * np.sin(0.9 * z + 2.2)
    out = x - coast + 0.12 * np.sin(1.7 * x + 2.3 * z)
    sea = np.maximum(out, 0)
    height = 0.9 * np.tanh(np.maximum(-out, 0) / 5.5) - 0.13 * sea - 0.011 * sea * sea
    return mix(np.maximum(height, FLOOR), FLOOR, smoothstep(16, _REACH, np.hypot(x, z)))


def _sand(rng: Random) -> Texture:
    """Pale where dry, dark where the waves reach, and ribbed by them further down."""
    x, z = _plan(_PAINT_SIDE)
    mottle = textures.noise(rng, _PAINT_SIDE, frequency=12, octaves=5, roughness=0.6) - 0.5
    level = _height(x, z) + 0.07 * mottle
    wet = smoothstep(0.15, 0.1, level) * mix(0.35, 1, smoothstep(-0.2, 0, level))
    ribs = np.sin(19 * x - 7 * z + 14 * mottle) * smoothstep(0.06, 0.25, np.abs(level - 0.06))
    grain = rng.stream("grain").random(x.shape, np.float32) - 0.5
    dry, damp = (colours.srgb(colour)[:3] for colour in ("#e6d0a0", "#bfa070"))
    shade = 1 + 0.07 * mottle + 0.018 * ribs + 0.05 * grain
    return Texture(mix(dry, damp, wet[..., None]) * shade[..., None])
