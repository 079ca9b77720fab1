from typing import Annotated, Literal

from assetgen import (
    Asset,
    AssetgenError,
    Colour,
    Foliage,
    ImageFile,
    Material,
    Part,
    Random,
    Size,
    Style,
    Texture,
    TextureSeed,
    Wind,
    geometry,
    load_image,
    param,
    recipe,
    styled,
    textures,
)


@recipe
def grass_card(
    rng: Random,
    height: Annotated[float, param("Height of the card", 0.02, 10, "m")] = 0.6,
    width: Annotated[float, param("Width of the card", 0.02, 10, "m")] = 0.8,
    planes: Annotated[int, param("Crossed planes", 1, 8)] = 2,
    segments: Annotated[int, param("Rows of quads, for bending", 1, 32)] = 5,
    normals: Annotated[Literal["up", "true"], param("Up normals light it like the ground")] = "up",
    trim: Annotated[bool, param("Cut the planes to the painted shape")] = True,
    size: Size = 1024,
    strands: Annotated[int, param("Blades painted", 1, 1000)] = 70,
    thickness: Annotated[float, param("Blade width over the card's height", 0.005, 0.15)] = 0.036,
    bend: Annotated[float, param("How far blades typically curve", 0, 90, "degrees")] = 60,
    paint: Annotated[Literal["colour", "white"], param("White is for tinting")] = "colour",
    root_colour: Annotated[Colour, param("Colour at the roots", palette="turf")] = "#3b6b26",
    tip_colour: Annotated[
        Colour, param("Colour at the tips, and white paint's tint", palette="grass")
    ] = "#b2d455",
    dryness: Annotated[float, param("Share of dry blades", 0, 1)] = 0.08,
    variation: Annotated[float, param("How far blades differ in colour", 0, 1)] = 0.6,
    texture: Annotated[ImageFile, param("Your own picture, in place of painted blades")] = "",
    mask: Annotated[ImageFile, param("Your own alpha: white is grass, black is clear")] = "",
    stretch: Annotated[bool, param("Stretch your picture to the card, not fit it inside")] = False,
    texture_seed: TextureSeed = None,
    aspect: Annotated[float | None, param("Width over height to paint for", 0.02, 50)] = None,
    style: Style = "stylised",
) -> Asset:
    """A tuft of grass painted on crossed cards."""
    if style == "lowpoly":
        if texture or mask:
            raise AssetgenError("style=lowpoly has no cut-outs, so it takes no texture or mask.")
        colours = textures.BladeColours(
            root_colour, tip_colour, dryness=dryness, variation=variation
        )
        ladder = geometry.solid_tuft(
            rng,
            max(strands // 3, 1),
            height=height,
            width=width,
            blade_width=2.6 * thickness * height,
            bend=bend,
        )
        solid = Material(Foliage(), textures.blade_texture(rng, colours), Wind())
        finest, *lods = (Part(mesh, solid) for mesh in ladder)
        return styled(Asset(finest, lods=lods), style)
    shared = texture_seed is not None
    # What is shared cannot follow one card's size, so it is made for the usual one.
    usual_width, usual_height = (0.8, 0.6) if shared else (width, height)
    usual_width = aspect * usual_height if aspect else usual_width
    surface = Foliage(flip_back_faces=normals == "true")
    if paint == "white":
        surface = Foliage(flip_back_faces=normals == "true", tint=tip_colour, root_blend=0.8)
    if texture or mask:
        ends = (root_colour, tip_colour) if paint == "colour" else ("#ffffff", "#ffffff")
        colour = load_image(texture) if texture else textures.gradient(*ends)
        image = textures.cut_out(colour, load_image(mask, "mask") if mask else None)
        if not stretch:
            shape = image.pixels.shape[1] / image.pixels.shape[0]
            width, height = min(width, height * shape), min(height, width / shape)
    else:
        brush = rng.textures(texture_seed)
        tuft = geometry.tuft(
            brush,
            strands,
            height=usual_height,
            width=usual_width,
            blade_width=thickness * usual_height,
            bend=bend,
            # A curve then strays as far from its chords, in pixels, as it does at 1024.
            segments=min(max(round(size**0.5), 12), 32),
        )
        blades = textures.BladeColours(
            root_colour, tip_colour, dryness=dryness, variation=variation
        )
        image = textures.paint(
            brush, tuft, size, blades if paint == "colour" else None, usual_width / usual_height
        )

    levels = geometry.card_levels(
        [segments, *(fewer for fewer in (2, 1) if fewer < segments)],
        width=width,
        height=height,
        planes=planes,
        trim_to=image if trim else None,
        vary=rng if shared else None,
    )
    if normals == "up":
        levels = [geometry.normals_up(cards) for cards in levels]
    alpha = Texture(image.pixels[..., 3], "mask", name="mask")
    # Different gusts on the two sides of a narrow card would kink its blades.
    wind = Wind(unison=round(max(0, 1 - (usual_width if shared else width) / 5), 2))
    material = Material(surface, image, wind)
    finest, *lods = (Part(cards, material) for cards in levels)
    return Asset(finest, alpha, lods=lods)
