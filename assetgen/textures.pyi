from .authoring.species import Bark as Bark, Leaf as Leaf, Seasons as Seasons
from .authoring.style import Season as Season
from .images.filters.bleed import bleed as bleed
from .images.filters.channels import pack_channels as pack_channels
from .images.filters.cut_out import cut_out as cut_out, gradient as gradient
from .images.filters.mean_colour import mean_colour as mean_colour, plain as plain
from .images.filters.normals import normal_map as normal_map
from .images.filters.resample import resample as resample
from .images.noise.fractal import Basis as Basis, noise as noise
from .images.noise.masks import patches as patches, with_coverage as with_coverage
from .images.painting.skin import Skin as Skin, colour_ramp as colour_ramp
from .nature.land.layers import (
    GroundLayer as GroundLayer,
    ground_layer as ground_layer,
    ground_material as ground_material,
)
from .nature.land.paint import Landscape as Landscape, landscape as landscape
from .nature.land.relief import heights_of as heights_of, hills as hills
from .nature.land.surfaces import SurfaceKind as SurfaceKind, surface as surface
from .nature.plants.flowers.petals import (
    FlowerKind as FlowerKind,
    cattail as cattail,
    petals as petals,
)
from .nature.plants.grass.blade_colours import (
    BladeColours as BladeColours,
    blade_texture as blade_texture,
)
from .nature.plants.grass.paint import paint as paint
from .nature.plants.leaves.atlas import (
    LeafSpecies as LeafSpecies,
    leaves as leaves,
)
from .nature.plants.trees.bark import BarkSpecies as BarkSpecies, bark as bark
from .nature.water.caustics import caustics as caustics
from .nature.water.foam import foam as foam
from .nature.water.waves import WaterPreset as WaterPreset, water_maps as water_maps
