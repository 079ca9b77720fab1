"""A heightfield that takes paths and a river, and becomes a model with its ground and water."""

from typing import Literal

import numpy as np
from numpy.typing import ArrayLike

from assetgen.asset import Asset, Material, Part, Random, Texture
from assetgen.asset.texture import HeightCopy
from assetgen.authoring.style import Season
from assetgen.core.arrays import Array
from assetgen.core.colours import hex_of_srgb
from assetgen.core.errors import AssetgenError
from assetgen.effects import Ground, Plain
from assetgen.images.filters.resample import resample
from assetgen.meshes.colliders import collider_of
from assetgen.meshes.heightfield import heightfield, skirt
from assetgen.nature.land.drainage import grid_of, sampled
from assetgen.nature.land.horizon import horizon as hills_round, thinned_at_rim
from assetgen.nature.land.lakes import lakes
from assetgen.nature.land.layers import GroundLayer, ground_layer, ground_material
from assetgen.nature.land.paint import landscape, paleness
from assetgen.nature.land.paths import Footpath
from assetgen.nature.land.tiles import ground_tiles
from assetgen.nature.water.boulders import Boulders, boulders_in
from assetgen.nature.water.flow_map import flow_round
from assetgen.nature.water.river import River
from assetgen.nature.water.spray import spray_of

_USUAL_COLOURS = {"rock": "#857d72", "sand": "#dcc896", "soil": "#8f7858"}
_HORIZON_ROCK_SLOPE = 54.0
_TURF = {"spring": "#558c34", "summer": "#558434", "autumn": "#7c7836"}


class Terrain:
    """Ground `width` metres along X, from a grid of heights in metres above the water.

    Its maps have `size` pixels along the longer side, and its mesh has `segments` quads, in
    `tiles` tiles with LODs. `depth` is its length along Z, if the grid's cells are not square.
    `span` is the Y of the height map's 0 and 1, between which the ground stays.
    """

    def __init__(
        self,
        rng: Random,
        heights: ArrayLike,
        width: float,
        depth: float | None = None,
        *,
        size: int = 1024,
        segments: int = 128,
        tiles: int = 1,
        span: tuple[float, float] | None = None,
    ) -> None:
        given = grid_of(heights, width)
        if min(size - 1, segments, tiles) < 1:
            raise AssetgenError("A terrain needs 2 pixels, 1 segment and 1 tile, or more.")
        self.width = width
        self.depth = depth or width * (len(given) - 1) / (given.shape[1] - 1)
        self.paths: list[Footpath] = []
        self.river: River | None = None
        self._boulders: list[Boulders] = []
        self._spray: Part | None = None
        self._rng, self._size, self._tiles = rng, size, tiles
        self._quads = -(-segments // tiles)
        self._span = span or (float(given.min()), float(max(given.max(), given.min() + 0.01)))
        down, across = (each / max(width, self.depth) for each in (self.depth, width))
        self._mapped, self._meshed = (
            resample(given, (max(round(n * down), 1) + 1, max(round(n * across), 1) + 1)).clip(
                *self._span
            )
            for n in (size - 1, self._quads * tiles)
        )

    def height(self, x: ArrayLike, z: ArrayLike) -> Array:
        """The Y of the ground at each X and Z."""
        rows, columns = self._meshed.shape
        row, column = np.divide(z, self.depth) + 0.5, np.divide(x, self.width) + 0.5
        return sampled(self._meshed, row * (rows - 1), column * (columns - 1))

    def add_path(self, path: Footpath) -> None:
        """Wears the path in. It is painted too, and keeps plants off."""
        self._mapped, self._meshed = (
            path.levelled(each, self.width).clip(self._span[0])
            for each in (self._mapped, self._meshed)
        )
        self.paths.append(path)

    def add_river(
        self,
        points: ArrayLike = (),
        breadth: float = 3.0,
        speed: float = 0.8,
        fall: float | None = None,
    ) -> River:
        """Carves a `River` through these points, or along the drainage if there are under two."""
        if self.river:
            raise AssetgenError("A terrain has one river, and this one has it already.")
        self.river = River(
            self._rng.child("river"),
            self._meshed,
            self.width,
            points,
            breadth=breadth,
            speed=speed,
            fall=fall,
            lowest=self._span[0],
        )
        self._mapped, self._meshed = (
            self.river.carved(each, self.width) for each in (self._mapped, self._meshed)
        )
        return self.river

    def add_boulders(self, model: Asset, count: int) -> None:
        """Stands up to `count` copies in the river, whose water parts and foams round them."""
        if not self.river:
            raise AssetgenError("Boulders need a river. Call add_river first.")
        number = len(self._boulders)
        rng = self._rng.child(f"boulders {number}")
        corner = np.array([self.width, self.depth]) / 2
        added = boulders_in(rng, self.river, model, count, self.height, corner)
        name = f"boulders_{number + 1}" if number else "boulders"
        self._boulders.append(added._replace(copies=added.copies.replace(name=name)))

    def add_spray(self, lowest: float = 2.0) -> None:
        """Raises mist from the foot of each of the river's falls of `lowest` metres or more."""
        if not self.river:
            raise AssetgenError("Spray needs a river. Call add_river first.")
        if not lowest >= 0:
            raise AssetgenError(f"The lowest fall with spray must be 0 m or more, not {lowest}.")
        self._spray = spray_of(self._rng.child("spray"), self.river, lowest)

    def model(
        self,
        *,
        season: Season = "summer",
        turf: str | None = None,
        cover: GroundLayer = "grass",
        rock: GroundLayer = "rock",
        sand: GroundLayer = "sand",
        earth: GroundLayer = "soil",
        rock_slope: float = 38.0,
        beach: float = 0.4,
        water: Material | None = None,
        basins: bool = False,
        walls: bool = True,
        horizon: float | None = None,
        height_file: Literal["r16", "exr"] | None = None,
    ) -> Asset:
        """The ground with its collider, and maps of height, slope, shore, grass, flow and paths.

        `cover` lies on gentle slopes, `rock` from `rock_slope` degrees, `sand` up to `beach`
        metres, and `earth` on paths. Grass has the colour `turf`, or the season's, and is snow in
        winter. `water` fills the river and whatever is below Y = 0, and with `basins` every
        hollow. `walls` closes the sides, unless a `horizon` of hills so many metres high does.
        """
        rng, (low, high), extent = self._rng, self._span, (self.width, self.depth)
        if cover == "grass":
            cover, turf = ("snow", turf) if season == "winter" else (cover, turf or _TURF[season])
        base, cliff = self._layer(cover, 1024, turf), self._layer(rock, 1024)
        shore, bare = self._layer(sand, 512), self._layer(earth, 512)
        maps = landscape(
            rng,
            self._mapped,
            self._meshed,
            width=self.width,
            beach=beach,
            rock_slope=rock_slope,
            grass=_average(base),
            rock=_average(cliff),
            sand=_average(shore),
            soil=_average(bare),
            paths=self.paths,
            river=self.river,
        )
        growth = maps.grass if horizon is None else thinned_at_rim(rng, maps.grass, self.width)
        effect = Ground(cliff_slope=rock_slope, cliff_size=2.6 * max(max(extent) / 60, 1) ** 0.25)
        effect = effect.replace(variation=round(1 - 0.8 * paleness(_average(base)), 2))
        if beach:
            effect = effect.replace(shore_height=beach, shore_fade=max(0.6 * beach, 0.001))
        material = ground_material(
            rng,
            effect,
            base=base,
            cliff=cliff,
            shore=shore,
            red=bare,
            green=ground_layer(rng, "gravel", min(self._size, 512), _average(cliff, 1.14)),
            splat=maps.splat,
            size=min(self._size, 512),
        ).replace(texture=maps.colour, normal_map=maps.normal_map)

        grid = self._meshed
        whole = Part(heightfield(grid, *extent), material, "ground")
        tiled = self._tiles > 1
        levels = ground_tiles(grid, *extent, material, self._quads) if tiled else [[whole]]
        sides, pools = [], []
        if horizon is not None:
            points, normals = (
                each.reshape(*grid.shape, 3) for each in (whole.mesh.positions, whole.mesh.normals)
            )
            hills = hills_round(rng, points, normals, horizon)
            sides.append(Part(hills, _unpainted(material), "horizon"))
        elif walls:
            sheer = skirt(grid, *extent, bottom=grid.min() - 0.01 * (max(extent) + high - low))
            sides.append(Part(sheer, Material(Plain(tint="#7a6046", roughness=1)), "skirt"))
        if water and (surface := lakes(grid, *extent, basins, self.river)):
            pools.append(Part(surface, water, "water"))
            if self._boulders:
                _, centres, radii = zip(*self._boulders, strict=True)
                pools = [flow_round(pools[0], np.concatenate(centres), np.concatenate(radii))]
            pools += [self._spray] if self._spray else []
        copy = HeightCopy(height_file, (low, high)) if height_file else None
        shares = (self._mapped - low) / (high - low)
        height_map = Texture(shares, "height", name="height", bits=16, copy=copy)
        rocks = (each.copies for each in self._boulders)
        finest, *coarser = ([*level, *sides, *pools] for level in levels)
        masks = maps.slope, maps.shore, growth, maps.flow, maps.sediment, maps.path
        return Asset(
            *finest,
            *rocks,
            height_map,
            *masks,
            lods=coarser,
            collider=collider_of(whole, *sides),
        )

    def _layer(self, source: GroundLayer, most: int, colour: str | None = None) -> Texture:
        usual = None if isinstance(source, Texture) else _USUAL_COLOURS.get(source)
        return ground_layer(self._rng, source, min(self._size, most), colour or usual)


def _unpainted(ground: Material) -> Material:
    """The same layers, with none of the maps that belong to one patch but its mean moisture."""
    splat = ground.maps["splat"]
    even = np.zeros((4, 4, 4), np.uint8)
    even[..., 3] = splat.pixels[::8, ::8, 3].mean()
    maps = {**ground.maps, "splat": splat.replace(pixels=even, name="horizon_splat")}
    assert isinstance(ground.surface, Ground)
    # Bare rock on so coarse a mesh is a grey smear, so turf climbs as high as trees do.
    steepest = max(ground.surface.cliff_slope, _HORIZON_ROCK_SLOPE)
    return Material(ground.surface.replace(cliff_slope=steepest), maps=maps, name="horizon")


def _average(layer: Texture, gain: float = 1) -> str:
    return hex_of_srgb(layer.pixels[::3, ::3, :3].mean(axis=(0, 1)) * (gain / layer.peak))
