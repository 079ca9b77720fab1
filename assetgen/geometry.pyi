from .authoring.species import (
    Cards as Cards,
    Fruit as Fruit,
    Plant as Plant,
    Trunk as Trunk,
    Wood as Wood,
)
from .images.noise.swell import Plan as Plan, swell as swell
from .meshes.box_uvs import box_uvs as box_uvs
from .meshes.cards import card_levels as card_levels, crossed_cards as crossed_cards
from .meshes.colliders import collider_of as collider_of, hull as hull
from .meshes.edit import (
    hang as hang,
    merge as merge,
    normals_up as normals_up,
    sway_by_height as sway_by_height,
    transform as transform,
)
from .meshes.heightfield import heightfield as heightfield, skirt as skirt
from .meshes.lathe import aimed as aimed, lathe as lathe
from .meshes.placement import poses as poses
from .meshes.solids import (
    box as box,
    cylinder as cylinder,
    ramp as ramp,
    slab as slab,
    stairs as stairs,
)
from .meshes.sweep import sweep as sweep
from .nature.land.drainage import Drainage as Drainage, drainage as drainage
from .nature.land.erosion import erode as erode
from .nature.land.lakes import lakes as lakes
from .nature.land.land import Land as Land
from .nature.land.layers import bedded as bedded
from .nature.land.paths import Footpath as Footpath
from .nature.land.terrain import Terrain as Terrain
from .nature.land.tiles import ground_tiles as ground_tiles
from .nature.lowpoly.facets import faceted as faceted
from .nature.lowpoly.grass import solid_tuft as solid_tuft
from .nature.planting.blockout import blocked_out as blocked_out
from .nature.planting.layer import Layer as Layer
from .nature.planting.merged import merge_scatters as merge_scatters
from .nature.planting.plant import plant as plant
from .nature.planting.scatter import scatter as scatter, scatter_mix as scatter_mix
from .nature.planting.soil import Where as Where
from .nature.planting.variety import Variety as Variety
from .nature.plants.branches import (
    Branches as Branches,
    Sites as Sites,
    arcs as arcs,
    bearings as bearings,
    branch as branch,
)
from .nature.plants.budget import thinned as thinned, within as within
from .nature.plants.ferns import fronds as fronds
from .nature.plants.flowers.clump import flowers as flowers
from .nature.plants.grass.blades import blades as blades, blades_like as blades_like
from .nature.plants.grass.strands import strands as strands, tuft as tuft
from .nature.plants.leaf_cards import sprays as sprays
from .nature.plants.reeds import reeds as reeds
from .nature.plants.stalks import Stalks as Stalks, clump as clump
from .nature.plants.trees.tree import Frame as Frame, Tree as Tree, TreeMeshes as TreeMeshes
from .nature.plants.trees.wood import Habit as Habit
from .nature.plants.vines import vines as vines
from .nature.rocks.atlas import Charts as Charts
from .nature.rocks.cliff import CliffPiece as CliffPiece, cliff as cliff
from .nature.rocks.paint import RockMaps as RockMaps, paint_rock as paint_rock
from .nature.rocks.shape import (
    Rock as Rock,
    RockKind as RockKind,
    carve_rock as carve_rock,
    rock as rock,
)
from .nature.rocks.solid import Solid as Solid
from .nature.water.flow_map import flow_round as flow_round
from .nature.water.river import River as River
