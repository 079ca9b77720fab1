from typing import Annotated, Literal

import assetgen as ag
from assetgen import geometry, param, textures


@ag.recipe
def cliff(
    rng: ag.Random,
    piece: Annotated[geometry.CliffPiece, param("Corners turn a quarter circle")] = "straight",
    length: Annotated[float, param("Along X, and a corner's radius", 2, 100, "m")] = 8,
    height: Annotated[float, param("To the level top", 1, 100, "m")] = 6,
    depth: Annotated[float, param("From the foot to the back", 1, 50, "m")] = 4,
    beds: Annotated[int, param("Layers of rock", 1, 24)] = 9,
    ledges: Annotated[float, param("How far the beds step back", 0, 1)] = 0.6,
    strata: Annotated[int, param("Seeds the beds; pieces that share it join", 0, 9999)] = 0,
    colour: Annotated[ag.Colour, param("Of the palest bed", palette="cliff")] = "#bcb09e",
    cover: Annotated[Literal["none", "moss", "snow", "sand"], param("What lies on top")] = "moss",
    size: Annotated[int, param("Side of the textures", 64, 4096, "px")] = 512,
    style: ag.Style = "stylised",
    triangles: Annotated[int, param("Most triangles in the GLB", 50, 100_000)] = 20_000,
) -> ag.Asset:
    """A length or a corner of cliff, with strata and ledges, that joins others."""
    brush = ag.Random(strata)
    levels = geometry.cliff(
        rng, brush, piece, length=length, height=height, depth=depth, beds=beds, ledges=ledges
    )
    # Fewer beds would save more, but the piece would no longer join the others.
    if triangles < (fewest := len(levels[-1].triangles)):
        raise ag.AssetgenError(
            f"This piece needs at least {fewest} triangles, not {triangles}. "
            "Raise triangles, or lower beds for every piece."
        )
    levels = [each for each in levels if len(each.triangles) <= triangles]
    if style == "lowpoly":
        material = ag.Material(layers=[ag.Snow()] if cover == "snow" else [])
        painted = "none" if material.layers else cover
        levels = [geometry.faceted(rng, each, colour, painted, 0.88) for each in levels]
    else:
        # Whole repeats, so that the stone runs on into the next piece.
        repeats = max(round(length / 4.5), 1) / length
        levels = [each.replace(uvs=each.uvs * repeats) for each in levels]
        stone, bumps = textures.surface(brush, "rock", size, contrast=0.6, name="stone")
        grey = stone.pixels / stone.pixels.mean(axis=(0, 1)) * 0.88
        material = ag.Material(
            ag.Plain(tint=colour), stone.replace(pixels=grey), normal_map=bumps, name="stone"
        )
        if cover != "none":
            lying = {"moss": ag.Moss, "snow": ag.Snow, "sand": ag.Sand}[cover]
            material = material.replace(layers=[lying()])
    finest, *lods = (ag.Part(mesh, material) for mesh in levels)
    solid = geometry.collider_of([finest, *lods][-1])
    return ag.styled(ag.Asset(finest, lods=lods, collider=solid), style)
