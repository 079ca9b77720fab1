"""Grass that is not stored: the maps, patch and copies that effects/meadow turns into blades."""

import math

import numpy as np

from assetgen.asset import Asset, Instances, Material, Mesh, Part, Scatter, Texture
from assetgen.asset.instances import RECORD, ROTATION_ONE, TINT_ONE
from assetgen.core import colours
from assetgen.core.arrays import Array
from assetgen.core.errors import AssetgenError
from assetgen.effects import Foliage
from assetgen.effects.meadow.effect import FIRST_TINT, LATTICES, PATCH_CELLS, WINDOW_PATCHES, Meadow
from assetgen.meshes.grid import repeat_triangles
from assetgen.nature.planting.habitat import Habitat, LayerMaps
from assetgen.nature.planting.layer import Layer
from assetgen.nature.planting.plan_grid import PlanGrid
from assetgen.nature.planting.soil import Barren

_MOST_TEXELS, _FINEST_TEXEL = 1024, 1 / 8
_MOST_VERTICES = 7
_STEEPEST = 70


def meadow_maps(habitat: Habitat) -> LayerMaps:
    site = habitat.site
    return habitat.maps(PlanGrid.over(site.low, site.high, _MOST_TEXELS, _FINEST_TEXEL))


def meadow_scatters(habitat: Habitat, maps: LayerMaps, model: Asset) -> list[Scatter]:
    return [meadow(habitat.layer, maps, model)]


def meadow(layer: Layer, maps: LayerMaps, model: Asset) -> Scatter:
    """The layer's blades on the highest ground."""
    blade, grid = _blade_of(model), maps.grid
    density = np.rint(255 * maps.density.clip(0, 1) * ~_steps(maps, layer)).astype(np.uint8)
    rows, columns = np.nonzero(density)
    if not len(rows):
        raise Barren("No place on the level meets the layer's rules.")
    # With the bare rim that the grid has to spare, which the shader reads beyond the maps.
    top, left = rows.min() - 1, columns.min() - 1
    crop = np.s_[top : rows.max() + 2, left : columns.max() + 2]
    heights = maps.height[rows, columns].astype(float) - layer.sink * layer.scale
    low, rise = heights.min(), float(np.ptp(heights))
    land = np.zeros((*grid.shape, 3), np.uint8)
    steps = np.rint((heights - low) / (rise or 1) * 65535).astype(np.uint16)
    land[rows, columns] = np.stack([steps >> 8, steps & 255, density[rows, columns]], axis=1)

    depth, width = np.multiply(density[crop].shape, grid.cell).tolist()
    x, z = float(grid.x + left * grid.cell), float(grid.z + top * grid.cell)
    middle = np.array([x + width / 2, low + rise / 2, z + depth / 2])
    # At rest the patch's blades stand here and there on the ground, so that its size, by which
    # engines decide how far off to draw it, is the meadow's.
    some = (np.arange(PATCH_CELLS**2) * 0.6180339887 % 1 * len(rows)).astype(int)
    along_x, along_z = grid.centres(rows[some], columns[some])
    roots = np.stack([along_x, heights[some], along_z], axis=1) - middle

    worn = blade.material
    foliage = worn.surface if isinstance(worn.surface, Foliage) else Foliage()
    shared = ("scale", "scale_variation", "tilt", "tint_variation", "clumping", "clump_size")
    surface = Meadow(
        **{key: getattr(layer, key) for key in ("density", *shared)},
        tint=foliage.tint,
        translucency=foliage.translucency,
        box=(x, z, width, depth),
        rise=rise,
    )
    baked = {
        "land": Texture(land[crop], "mask", name=f"{layer.name}_land"),
        "soil": Texture(_soil(maps.tint[crop], density[crop] > 0), name=f"{layer.name}_soil"),
    }
    material = Material(surface, worn.texture, worn.wind, maps=baked, name=worn.name)
    return Scatter(((Part(_patch(blade.mesh, roots), material),),), _copies(middle), layer.name)


def under_the_top(layer: Layer, maps: LayerMaps, headroom: float) -> Layer:
    """The layer as stored copies, on the ground that the maps cannot show."""
    from scipy.ndimage import minimum_filter

    # The lowest top nearby, or a steep top would count as lying under itself.
    tops = minimum_filter(np.nan_to_num(maps.height, nan=np.inf, posinf=np.inf), 3)
    ceiling = np.where(_steps(maps, layer), np.nan_to_num(maps.height, nan=-np.inf), tops)
    ceiling = np.where(maps.stacked, ceiling - headroom, -np.inf)

    def where(x: Array, y: Array, z: Array) -> Array:
        below = y < ceiling[maps.grid.cells(x, z)]
        return np.asarray(below * layer.where(x, y, z) if layer.where else below)

    return layer.replace(stored=True, where=where)


def _blade_of(model: Asset) -> Part:
    """Its finest LOD that is light enough."""
    for first, *others in (model.parts, *model.lods):
        mesh, material = first.mesh, first.material
        is_blade = "across" in mesh.attributes and mesh.sway is not None and mesh.tints is None
        is_plain = not (others or material.layers or material.shader.cut_out)
        if is_blade and is_plain and len(mesh.positions) <= _MOST_VERTICES:
            return first
    raise AssetgenError(
        f"stored = false needs one textured blade with a LOD of up to {_MOST_VERTICES} vertices, "
        "such as grass_strand in its usual style."
    )


def _steps(maps: LayerMaps, layer: Layer) -> Array:
    """Cells at the top of a step, across which blended heights would leave blades in the air."""
    most = 1.5 * maps.grid.cell * math.tan(math.radians(min(layer.slope[1], _STEEPEST))) + 0.02
    down, right = (np.diff(maps.height, axis=axis) for axis in (0, 1))
    found = np.zeros(maps.grid.shape, bool)
    found[1:] |= down > most
    found[:-1] |= down < -most
    found[:, 1:] |= right > most
    found[:, :-1] |= right < -most
    return found


def _soil(tint: Array, grows: Array) -> Array:
    """The ground's sRGB at half size, from where grass grows, so that no path's colour leaks in."""
    rows, columns = grows.shape
    picked = np.ix_(*(np.linspace(0, n - 1, n // 2 + 1).round().astype(int) for n in grows.shape))
    usual = np.median(tint[grows][:: 1 + rows * columns // 4096], axis=0)
    return colours.to_srgb(np.where(grows[picked][..., None], tint[picked], usual).clip(0, 1))


def _patch(blade: Mesh, roots: Array) -> Mesh:
    count, each = len(roots), len(blade.positions)

    def repeated(values: Array) -> Array:
        return np.concatenate([values] * count)

    # Without `across`, as a field would thin out whole patches.
    kept = {name: repeated(values) for name, values in blade.attributes.items() if name != "across"}
    cells = np.stack(np.divmod(np.arange(count), PATCH_CELLS), axis=1).repeat(each, axis=0)
    return Mesh(
        repeated(blade.positions) + roots.repeat(each, axis=0),
        repeat_triangles(blade.triangles, each, count),
        repeated(blade.normals),
        repeated(blade.uvs),
        attributes=kept | {"custom": cells.astype(np.float32)},
    )


def _copies(middle: Array) -> Instances:
    """One for each patch of each lattice's round window, the nearest to the camera first."""
    slots = np.indices((WINDOW_PATCHES, WINDOW_PATCHES, LATTICES)).reshape(3, -1).T
    gaps = np.hypot(*(np.abs(slots[:, :2] + 0.5 - WINDOW_PATCHES / 2) - 0.5).T)
    order = np.argsort(gaps * 2.0 ** slots[:, 2], kind="stable")
    slots = slots[order[gaps[order] < WINDOW_PATCHES / 2]]
    records = np.zeros(len(slots), RECORD)
    records["position"], records["rotation"], records["scale"] = middle, (0, 0, 0, ROTATION_ONE), 1
    records["tint"] = np.c_[FIRST_TINT + slots, np.full(len(slots), TINT_ONE)]
    return Instances(records, np.array([0, len(records)]))
