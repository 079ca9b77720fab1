"""Ground out to the horizon, shaped and painted by functions of position, and what stands on it."""

from collections.abc import Sequence

import numpy as np

from assetgen.asset import Asset, Material, Mesh, Part, Random, Scatter
from assetgen.asset.instances import upright
from assetgen.core import colours
from assetgen.core.arrays import mix, unit
from assetgen.core.errors import AssetgenError
from assetgen.core.limits import name_from
from assetgen.effects import Plain
from assetgen.images.noise.swell import Plan
from assetgen.meshes.colliders import collider_of
from assetgen.meshes.heightfield import heightfield
from assetgen.nature.planting.footing import sunk
from assetgen.nature.planting.layer import Layer
from assetgen.nature.planting.level import Level
from assetgen.nature.planting.plant import Planting
from assetgen.nature.planting.soil import Where

# The grid's step grows by e to this power from the middle to the rim.
_GRADING = 4.6
# Metres either side at which the ground's slope is read.
_SLOPE_STEP = 0.25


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
        title = name_from(name).strip(" .-") or "plants"
        layer = Layer(name=title, plants=model, count=count, where=where).replace(**variety)
        planting = Planting(self._rng, Level(Asset(Part(self.mesh))))
        return planting.grow(layer)[0].replace(name=name)

    def stand(self, name: str, model: Asset, *places: Sequence[float]) -> Scatter:
        """Places a copy of a model on the ground at each (X, Z, scale, turn in degrees)."""
        if not places or any(len(place) != 4 for place in places):
            raise AssetgenError(f"Each place of {name} needs four numbers: X, Z, scale and turn.")
        x, z, scale, turn = np.array(places, float).T
        copies = upright(np.c_[x, self._height(x, z), z], scale, np.radians(turn))
        step, height = _SLOPE_STEP, self._height
        falls = height(x - step, z) - height(x + step, z), height(x, z - step) - height(x, z + step)
        normals = unit(np.c_[falls[0], np.full(len(x), 2 * step), falls[1]])
        return Scatter.of(model, sunk(copies, model, lambda: normals), name)
