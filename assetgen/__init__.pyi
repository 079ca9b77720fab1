from . import geometry as geometry, manifest as manifest, textures as textures
from .asset import (
    Asset as Asset,
    Instances as Instances,
    Light as Light,
    Material as Material,
    Mesh as Mesh,
    Part as Part,
    Random as Random,
    Scatter as Scatter,
    Shot as Shot,
    Strands as Strands,
    Sway as Sway,
    Texture as Texture,
    Use as Use,
)
from .asset.instances import Spread as Spread
from .asset.light import Preset as Preset
from .asset.texture import HeightCopy as HeightCopy
from .authoring.discovery import RecipeLike as RecipeLike, load_recipe as load_recipe
from .authoring.effects import load_effect as load_effect
from .authoring.mixes import (
    Ingredient as Ingredient,
    ingredient as ingredient,
    maker as maker,
    mix_of as mix_of,
)
from .authoring.recipe import Recipe as Recipe, recipe as recipe
from .authoring.settings import Settings as Settings
from .authoring.species import Species as Species
from .authoring.species_files import SpeciesLike as SpeciesLike, load_species as load_species
from .authoring.style import Style as Style
from .authoring.variants import variant_of as variant_of
from .bakes.impostor import impostor as impostor
from .bakes.look import Look as Look
from .bundle.checks.finding import Finding as Finding
from .bundle.checks.report import Report as Report
from .bundle.load import load_bundle as load_bundle
from .bundle.manifest import Manifest as Manifest
from .commands.apply import apply as apply
from .commands.build import Bundle as Bundle, build as build
from .commands.doctor import doctor as doctor
from .commands.dress import dress as dress
from .commands.make import make as make
from .commands.new import new as new
from .commands.recipes import recipes as recipes, settings_of as settings_of
from .commands.render import render as render
from .commands.windmap import windmap as windmap
from .core.arrays import Array as Array, smoothstep as smoothstep
from .core.errors import AssetgenError as AssetgenError
from .core.parameters import (
    Bits as Bits,
    Colour as Colour,
    Controls as Controls,
    ImageFile as ImageFile,
    MeshFile as MeshFile,
    Parameter as Parameter,
    Recipes as Recipes,
    Size as Size,
    TextureSeed as TextureSeed,
    param as param,
)
from .effects import (
    Coverage as Coverage,
    Effect as Effect,
    Foliage as Foliage,
    Grid as Grid,
    Ground as Ground,
    Moss as Moss,
    Plain as Plain,
    Push as Push,
    Sand as Sand,
    SceneWind as SceneWind,
    Slot as Slot,
    Snow as Snow,
    Spray as Spray,
    Traits as Traits,
    Water as Water,
    Weather as Weather,
    Wind as Wind,
)
from .effects.effect import Lighting as Lighting, Source as Source, Switch as Switch
from .effects.facets.effect import Facets as Facets
from .effects.floating.effect import Floating as Floating
from .effects.shader import Shader as Shader, Stage as Stage
from .effects.uniforms import Sampler as Sampler, Uniform as Uniform
from .formats.heights import (
    Elevation as Elevation,
    HeightUnits as HeightUnits,
    load_heights as load_heights,
)
from .formats.images import load_image as load_image
from .formats.models.loading import load_mesh as load_mesh, load_model as load_model
from .library.build import build_library as build_library
from .library.checks import check as check
from .library.conversion import Conversion as Conversion
from .library.demo import demo as demo
from .library.job import (
    Failure as Failure,
    Job as Job,
    LibraryResult as LibraryResult,
    Preview as Preview,
)
from .library.plan.document import LibraryLike as LibraryLike
from .nature.lowpoly.style import styled as styled
from .nature.lowpoly.trees import low_poly_tree as low_poly_tree
from .nature.planting.rules import Rules as Rules, RulesLike as RulesLike, load_rules as load_rules
from .nature.plants.trees.assembly import tree_asset as tree_asset
from .renderer.backend import Device as Device
from .version import __version__ as __version__
from .viewer.launch import view as view
