from dataclasses import replace
from typing import Annotated, Literal

import assetgen as ag
from assetgen import geometry, param, textures

# For each cover: the softness of its edge, and how ragged that is.
_EDGES = {"moss": (0.2, 0.8), "snow": (0.08, 0.55), "sand": (0.5, 0.7)}
_STONE = "#a39f9b"


@ag.recipe
def rock(
    rng: ag.Random,
    kind: Annotated[geometry.RockKind, param("Shape of the rock")] = "boulder",
    width: Annotated[float, param("Size along X; 0 suits the kind", 0, 100, "m")] = 0,
    tallness: Annotated[float, param("Multiplies the kind's usual height", 0.4, 3)] = 1.0,
    depth: Annotated[float, param("Size along Z, over the width", 0.4, 1)] = 0.8,
    blocks: Annotated[int, param("Interlocking blocks; 0 leaves it to the seed", 0, 6)] = 0,
    chips: Annotated[float, param("How many corners and edges are broken off", 0, 1)] = 0.5,
    wear: Annotated[float, param("How far edges are worn off", 0.25, 2)] = 1.0,
    weathering: Annotated[float, param("Strength of pale edges and dark crevices", 0, 1.5)] = 1.0,
    tint: Annotated[ag.Colour, param("Multiplies the stone's colour", palette="stone")] = "#ffffff",
    tiling: Annotated[float, param("Repeats of the stone across the rock", 0.1, 8)] = 0.7,
    cover: Annotated[Literal["none", "moss", "snow", "sand"], param("What lies on top")] = "moss",
    size: Annotated[int, param("Side of the atlas", 256, 4096, "px")] = 1024,
    image: Annotated[ag.ImageFile, param("Your own tileable stone")] = "",
    normal_image: Annotated[ag.ImageFile, param("Its normal map, green up")] = "",
    cover_image: Annotated[ag.ImageFile, param("Your own tileable cover")] = "",
    cover_normal_image: Annotated[ag.ImageFile, param("Its normal map, green up")] = "",
    texture_seed: ag.TextureSeed = None,
    style: ag.Style = "stylised",
    season: Annotated[textures.Season, param("In winter, moss lies under snow")] = "summer",
) -> ag.Asset:
    """A boulder, slab or pebble with LODs and a collider, bare or under moss, snow or sand."""
    if (season, cover) == ("winter", "moss"):
        cover = "snow"
    if cover == "none" and (cover_image or cover_normal_image):
        raise ag.AssetgenError("cover=none would hide your cover's image. Choose another cover.")
    width = width or {"boulder": 1.6, "slab": 2.0, "pebble": 0.2}[kind]
    shape = geometry.carve_rock(
        rng,
        kind,
        width=width,
        tallness=tallness,
        depth=depth,
        blocks=blocks,
        chips=chips,
        wear=wear,
    )

    if style == "lowpoly":
        stone_colour = textures.mean_colour(ag.load_image(image)) if image else _STONE
        top = textures.mean_colour(ag.load_image(cover_image)) if cover_image else cover
        material = ag.Material()
        if cover == "snow" and not cover_image:
            top, material = "none", ag.Material(layers=[ag.Snow()])
        finest, *lods = (
            ag.Part(geometry.faceted(rng, mesh, stone_colour, top, tint=tint), material)
            for mesh in shape.meshes[1:]
        )
        return ag.styled(ag.Asset(finest, lods=lods, collider=shape.collider), style)
    brush = rng.textures(texture_seed)

    def maps(
        ground: textures.SurfaceKind, name: str, own: str, own_normal: str, strength: float
    ) -> tuple[ag.Texture, ag.Texture | None]:
        normal = None
        if own:
            colour = ag.load_image(own, "colour", tiles=True, name=name)
        else:
            colour, normal = textures.surface(
                brush, ground, size // 2, contrast=strength, bumpiness=strength, name=name
            )
        if own_normal:
            normal = ag.load_image(own_normal, "normal", tiles=True, name=f"{name}_normal")
        return colour, normal

    stone = maps("rock", "stone", image, normal_image, 0.3 if kind == "pebble" else 0.62)
    painted = geometry.paint_rock(rng, shape, *stone, size, tiling=tiling, weathering=weathering)
    material = ag.Material(ag.Plain(tint=tint), painted.colour, normal_map=painted.normal)
    if cover != "none":
        # Bold ripples would show where the atlas is cut.
        strength = 0.3 if cover == "sand" else 0.75
        overlay, bumps = maps(cover, "cover", cover_image, cover_normal_image, strength)
        softness, break_up = _EDGES[cover]
        repeats = round(shape.atlas_span * 1.3, 2)
        coverage = ag.Coverage(
            direction=(0, 1.4, 0),
            intensity=0.1,
            softness=softness,
            break_up=break_up,
            seasonal=cover == "snow",
            main_tint=tint,
            overlay_tiling=(repeats, repeats),
            bake_size=size,
        )
        layers = {"overlay": overlay, "mask": painted.cover_mask}
        layers |= {"overlay_normal": bumps} if bumps else {}
        material = replace(material, surface=coverage, maps=layers)
    finest, *lods = (ag.Part(mesh, material) for mesh in shape.meshes)
    return ag.Asset(finest, lods=lods, collider=shape.collider)
