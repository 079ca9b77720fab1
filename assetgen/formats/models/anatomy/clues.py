"""What a primitive's colours and names say about it."""

import re
from dataclasses import dataclass

import numpy as np

from assetgen.asset import Material, Mesh
from assetgen.core.arrays import Array
from assetgen.core.colours import to_srgb

_WORD = re.compile(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])")
_RIGID = {"pot", "planter", "vase", "soil", "ground", "terrain", "rock", "stone", "boulder"}
_RIGID |= {"cliff", "tile", "slab", "wall", "fence", "flowerpot"}
_LEAFY = {"leaf", "leave", "foliage", "bush", "shrub", "hedge", "plant", "petal", "crown"}
_GROWING = _LEAFY | {"tree", "trunk", "bark", "branch", "grass", "flower", "pine", "fern", "cover"}


@dataclass(frozen=True)
class Clues:
    """For each triangle."""

    green: Array
    lush: Array
    """Green, or as bright as autumn leaves and flowers are."""
    cut_out: Array
    leafy: Array
    """Its material is named as foliage is."""


def clues_of(mesh: Mesh, material: Material, name: str) -> Clues:
    count, cut_out = len(mesh.triangles), False
    tint = bytes.fromhex(getattr(material.surface, "tint", "#ffffff")[1:])
    colours = np.frombuffer(tint, np.uint8)[None] / 255
    if texture := material.texture:
        height, width = texture.pixels.shape[:2]
        u, v = (mesh.uvs[mesh.triangles].mean(axis=1) % 1 * (width - 1e-2, height - 1e-2)).T
        seen = texture.pixels[v.astype(int) % height, u.astype(int) % width] / texture.peak
        colours = colours * seen[:, :3]
        if (alpha := texture.alpha) is not None:
            # An atlas may have clear parts that this mesh does not use.
            u, v = (mesh.uvs[:: 1 + len(mesh.uvs) // 1000].clip(0.01, 0.99) * (width, height)).T
            cut_out = np.mean(alpha[v.astype(int), u.astype(int)] < texture.peak // 2) > 0.2
    if mesh.tints is not None:
        colours = colours * to_srgb(mesh.tints.clip(0, 1))[mesh.triangles[:, 0]]
    red, green, blue = colours.T
    is_green = (green > 0.97 * red) & (green > blue) & (green > 1.2 * np.minimum(red, blue))
    peak = colours.max(axis=1)
    vivid = (peak > 0.75) & (colours.min(axis=1) < 0.4 * peak)
    leafy = bool(_words(name) & _LEAFY)
    found = is_green, is_green | vivid, cut_out, leafy
    return Clues(*(np.broadcast_to(each, count) for each in found))


def sounds_rigid(*names: str) -> bool:
    """Whether a primitive's material and node name a pot, a rock or the like, and no plant."""
    words = _words(" ".join(names))
    return bool(words & _RIGID) and not words & _GROWING


def sounds_growing(name: str) -> bool:
    return bool(_words(name) & _GROWING)


def _words(name: str) -> set[str]:
    words = {word.lower() for word in _WORD.findall(name)}
    return words | {word.removesuffix("s") for word in words}
