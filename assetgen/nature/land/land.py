"""Ground out to the horizon, shaped and painted by functions of position, and what stands on it."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import TypeAlias

import numpy as np
from numpy.typing import ArrayLike

from assetgen.asset import Asset, Instances, Material, Mesh, Part, Random, Scatter
from assetgen.asset.instances import RECORD, ROTATION_ONE, TINT_ONE
from assetgen.core import colours
from assetgen.core.arrays import Array, mix
from assetgen.core.errors import AssetgenError
from assetgen.effects import Plain
from assetgen.images.noise.fractal import noise
from assetgen.meshes.colliders import collider_of
from assetgen.meshes.heightfield import heightfield
from assetgen.nature.planting.scatter import PER_CHUNK, scatter
from assetgen.nature.planting.soil import Where
from assetgen.nature.planting.variety import Variety

Plan: TypeAlias = Callable[[Array, Array], Array]

# The grid's step grows by e to this power from the middle to the rim.
_GRADING = 4.6
_TILE = 128
_FEWEST_CHUNKS = 16
_GENTLE = Variety(scale_variation=0.35, tilt=5, tint_variation=0.35, clumping=0.7)


def swell(rng: Random, size: float) -> Plan:
    """Smooth noise in -1..1, as a function of X and Z, with bumps about `size` metres across."""
    tile = np.tanh(noise(rng, _TILE, frequency=8, octaves=2) * 4.4 - 2.2)

    def at(x: Array, z: Array) -> Array:
        (u, column), (v, row) = (np.modf(each * (_TILE / 8 / size) % _TILE) for each in (x, z))
        corners = [
            [tile[(row.astype(int) + j) % _TILE, (column.astype(int) + i) % _TILE] for i in (0, 1)]
            for j in (0, 1)
        ]
        return mix(mix(corners[0][0], corners[0][1], u), mix(corners[1][0], corners[1][1], u), v)

    return at


class Land:
    """A square of terrain that reaches `reach` metres from the origin, finest in the middle."""

    def __init__(self, rng: Random, height: Plan, reach: float = 300, segments: int = 96) -> None:
        self._rng, self._height = rng, height
        sheet = heightfield(np.zeros((segments + 1, segments + 1)), 2, 2)
        x, _, z = (np.sinh(_GRADING * sheet.positions) * (reach / np.sinh(_GRADING))).T
        self.mesh = Mesh(np.c_[x, height(x, z), z], sheet.triangles, uvs=sheet.uvs)

    def painted(self, colour: str, *coats: tuple[str, Where]) -> Asset:
        """The ground in one colour, under coats that each cover where their function is 1."""
        tints = np.tile(colours.linear(colour)[:3], (len(self.mesh.positions), 1))
        for coat, where in coats:
            cover = np.clip(where(*self.mesh.positions.T), 0, 1)
            tints = mix(tints, colours.linear(coat)[:3], cover[:, None])
        mesh = self.mesh.replace(tints=tints)
        ground = Part(mesh, Material(Plain(roughness=1)), "ground")
        return Asset(ground, collider=collider_of(ground))

    def grow(self, name: str, model: Asset, count: int, where: Where, **variety: float) -> Scatter:
        """Scatters a model, densest where `where(x, y, z)` is 1. Takes `Variety`'s keys."""
        copies = scatter(
            self._rng.child(name),
            self.mesh,
            count=count,
            where=where,
            variety=replace(_GENTLE, **variety),
            # A wood in one chunk would be sent whole at every LOD, in view or not.
            per_chunk=min(count // _FEWEST_CHUNKS, PER_CHUNK),
        )
        return Scatter.of(model, copies, name)

    def stand(self, name: str, model: Asset, *places: Sequence[float]) -> Scatter:
        """Places a copy of a model on the ground at each (X, Z, scale, turn in degrees)."""
        if not places or any(len(place) != 4 for place in places):
            raise AssetgenError(f"Each place of {name} needs four numbers: X, Z, scale and turn.")
        x, z, scale, turn = np.array(places, float).T
        copies = _upright(np.c_[x, self._height(x, z), z], scale, np.radians(turn))
        return Scatter.of(model, copies, name)


def _upright(at: Array, scale: ArrayLike, turn: Array) -> Instances:
    records = np.zeros(len(at), RECORD)
    records["position"], records["scale"], records["tint"] = at, scale, (*[TINT_ONE] * 3, 255)
    records["rotation"][:, 1::2] = np.rint(np.c_[np.sin(turn / 2), np.cos(turn / 2)] * ROTATION_ONE)
    # A chunk each, or LODs would blend across them as across a lawn.
    return Instances(records, np.arange(len(at) + 1))
