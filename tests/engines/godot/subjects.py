"""What a test may ask for by name. Each writes a bundle into a folder, and returns its asset."""

import tempfile
from contextlib import chdir
from dataclasses import replace
from functools import partial
from pathlib import Path

import numpy as np
from PIL import Image

import assetgen
from assetgen import Asset, Coverage, Material, Part, Push, engines, geometry, make, textures
from assetgen.bundle.load import load_bundle
from assetgen.bundle.storage.store import store
from assetgen.formats.contents import joined
from assetgen.formats.gltf.glb import GlbReader, GlbWriter
from tests.bundle.samples import STOCK_RECIPES, bumps, packed, small
from tests.engines.covered import covered, sheltered
from tests.engines.impostors import copse, twins
from tests.engines.lit import yard
from tests.engines.three.scenes import pond, whirlpool
from tests.engines.three.test_matches_preview import GALE, plant
from tests.engines.waterside import matte_pond, mirror, misty
from tests.nature.meadows import strip

# Whatever the subject, its paths have a space, an accent and a dot.
NAME = "pré vert.2"
_SETTINGS = {
    "pond": {"blades": 2000},
    "grass_field": {"count": 2000},
    # The preview's unlit mode mirrors nothing, and the photographer's world has no haze.
    "valley": {"water.reflection": 0},
    "terrain": {"light.fog": 0},
}
# Any other recipe, a new one too, has to draw.
_TEXTURES = ("caustics", "coverage_mask", "foam_mask", "packed_masks", "surface")
_TEXTURES += ("water_normal", "wind_noise")
_STORM = GALE | {"wind.lean": 0.7, "wind.trunk_sway": 1, "size": 256}


def stock(recipe, out, **options):
    settings = small(recipe) | _SETTINGS.get(recipe, {})
    options = {"engines": "godot", "preview": False} | options
    return load_bundle(
        assetgen.build(recipe, settings=settings, name=NAME, out=out, **options).folder
    )


def made(source, windmap_set=1):
    """`source` returns any asset."""

    def write(out):
        asset = source()
        files = packed(asset, NAME, windmap_set)
        engines.equip(files, ("godot",))
        store(out / NAME, files, False)
        # Compression adds about 1 of 255, which would blur the comparison of shaders.
        for file in out.rglob("*.png.import"):
            file.write_text(file.read_text().replace("compress/mode = 2", "compress/mode = 0"))
        return asset

    return write


def users_model(out):
    """Three upright blades in two colours, from an OBJ file with a texture."""
    rows = np.linspace(0, 1, 9)
    lines = ["mtllib blades.mtl", "usemtl leaf"]
    for blade, x in enumerate((-0.4, 0, 0.3)):
        for up in rows:
            for side in (0, 1):
                lines += [f"v {x + 0.12 * side} {up * (1 + x)} {x * side / 4}", f"vt {side} {up}"]
        for first in 1 + 2 * (blade * len(rows) + np.arange(len(rows) - 1)):
            lines.append("f " + " ".join(f"{each}/{each}" for each in np.add(first, (0, 1, 3, 2))))
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        (folder / "blades.obj").write_text("\n".join(lines))
        (folder / "blades.mtl").write_text("newmtl leaf\nKd 1 1 1\nmap_Kd leaf.png\n")
        colours = np.uint8([[[200, 60, 30]], [[40, 140, 60]]]).repeat(16, 0).repeat(32, 1)
        Image.fromarray(colours).save(folder / "leaf.png")
        settings = GALE | {"wind.max_bend": 1}
        options = {"name": NAME, "out": out, "engines": "godot", "preview": False}
        bundle = assetgen.windmap(folder / "blades.obj", settings=settings, **options)
    return load_bundle(bundle.folder)


def users_levels(out, animated=False):
    """A post with two LODs, and a wider box that is named as its collider."""
    import trimesh

    sizes = {"Post_LOD0": (0.2, 3, 0.2), "Post_LOD1": (0.25, 3, 0.25), "Trunk-colonly": (1, 2, 1)}
    scene = trimesh.Scene()
    for name, size in sizes.items():
        mesh = trimesh.creation.box(size).apply_translation((0, size[1] / 2, 0))
        scene.add_geometry(mesh.subdivide() if "0" in name else mesh, name, name)
    with tempfile.TemporaryDirectory() as scratch:
        glb = GlbWriter.extending(GlbReader.decode(scene.export(file_type="glb")))
        if animated:
            times = glb.accessor(np.float32([[0], [1]]), min=[0], max=[1])
            moves = glb.accessor(np.float32([[0, 0, 0], [0, 1, 0]]))
            post = [each["name"] for each in glb.document["nodes"]].index("Post_LOD0")
            channel = {"sampler": 0, "target": {"node": post, "path": "translation"}}
            samplers = [{"input": times, "output": moves}]
            glb.add("animations", {"channels": [channel], "samplers": samplers})
        (model := Path(scratch, "post.glb")).write_bytes(joined(glb.encode()))
        bundle = assetgen.windmap(model, name=NAME, out=out, engines="godot", preview=False)
    return load_bundle(bundle.folder)


def oaks(out):
    """Two that share their textures. The second is a folder further down."""
    settings = {"size": 256, "triangles": 1500, "texture_seed": 3}
    options = {"settings": settings, "engines": "godot", "preview": False}
    assetgen.build("tree", seed=2, name="other", out=out / "more", **options)
    return load_bundle(assetgen.build("tree", seed=1, name=NAME, out=out, **options).folder)


def library(out):
    """With its shared files outside the bundles, its gallery, and the loop of a texture."""
    rock = {"recipe": "rock", "name": NAME, "set": small("rock")}
    gusts = {"recipe": "wind_noise", "set": small("wind_noise")}
    result = assetgen.build_library(
        {"engines": ["godot"], "assets": [rock, gusts]}, out, loops=True
    )
    assert result.ok
    return load_bundle(*out.glob(f"{NAME}*"))


def compact_library(out):
    card = {"recipe": "grass_card", "name": NAME, "set": GALE | {"size": 256}}
    assert assetgen.build_library({"engines": ["godot"], "assets": [card]}, out, compact=True).ok
    return load_bundle(*out.glob(f"{NAME}*"))


def compact_field(out):
    """It has only Godot's own meshes, so it cannot be loaded."""
    field = plant("field")

    @assetgen.recipe
    def blades() -> Asset:
        return field

    assetgen.build(blades, name=NAME, out=out, engines="godot", compact=True)
    return field


def ledges(green):
    """Moss that only the normal map places."""
    normals = textures.normal_map(3 * bumps(), green=green)
    cover = Coverage(direction=(0, 0.5, 1), break_up=1, overlay_tint="#206010", bake_size=16)
    sheet = geometry.heightfield(np.zeros((2, 2)), 1, 1)
    return Asset(Part(sheet, Material(cover, normal_map=normals)))


def banded(layered=False):
    """The effect that `new` writes: on its own ball, or over a windy card."""
    with tempfile.TemporaryDirectory() as scratch, chdir(scratch):
        assetgen.new("bands", effect=True)
        declaration = Path("effects/bands/effect.py")
        declaration.write_text(declaration.read_text().replace("Colour of", "Ends */\\n#error"))
        # Dim, since the preview and Godot differ in what they do with light beyond white.
        ball = make("bands", settings={"bands.swell": 0.15, "bands.colour": "#a04810"})
    if not layered:
        return ball
    card, bands = plant("card"), ball.materials[0].surface
    bands = bands.replace(swell=0.03, spacing=0.2)
    parts = [replace(each, material=replace(each.material, layers=[bands])) for each in card.parts]
    return Asset(*parts, wind=card.wind)


STOCK = {f"stock_{recipe}": partial(stock, recipe) for recipe in STOCK_RECIPES}
MODELS = [name for name in STOCK if name.removeprefix("stock_") not in _TEXTURES]
SUBJECTS = STOCK | {
    "every_file": partial(stock, "grass_strand", engines=engines.names(), preview=True),
    "library": library,
    "compact_card": compact_library,
    "compact_field": compact_field,
    "card": made(lambda: plant("card")),
    "card_set_2": made(lambda: plant("card"), windmap_set=2),
    "field": made(lambda: plant("field", Push(recovery=4))),
    "field_set_2": made(lambda: plant("field"), windmap_set=2),
    "tree": made(lambda: make("tree", settings=_STORM)),
    "twins": made(twins),
    "copse": made(copse),
    "willow_set_2": made(lambda: make("willow", settings=_STORM), windmap_set=2),
    "rock": made(lambda: make("rock", settings={"size": 256})),
    "green_down": made(lambda: ledges("down")),
    "water": made(pond),
    "matte_water": made(matte_pond),
    "mirror": made(mirror),
    "misty": made(misty),
    "whirlpool": made(whirlpool),
    "noon": made(partial(yard, "noon")),
    "dusk": made(partial(yard, "dusk", exposure=0.3)),
    "grid": made(lambda: make("grid")),
    "bands": made(banded),
    "bands_on_card": made(partial(banded, layered=True)),
    "users_model": users_model,
    "users_levels": users_levels,
    "users_animated": partial(users_levels, animated=True),
    "oaks": oaks,
    "unstored_grass": made(strip),
    "meadow": made(lambda: make("grass_field", settings={"count": 250_000, "width": 40})),
    "sheltered": lambda out: load_bundle(sheltered(out, NAME, "godot")),
    "covered": lambda out: load_bundle(covered(out, NAME, "godot")),
}
