from typing import Annotated, Literal

import numpy as np

import assetgen as ag
from assetgen import Array, geometry, param, smoothstep, textures


@ag.recipe
def log(
    rng: ag.Random,
    kind: Annotated[Literal["fallen", "stump"], param("Lying along X, or rooted")] = "fallen",
    species: Annotated[ag.SpeciesLike, param("Whose bark it has")] = "oak",
    length: Annotated[float | None, param("Over the width; none suits the kind", 0.5, 20)] = None,
    width: Annotated[float, param("Across the trunk", 0.05, 5, "m")] = 0.55,
    broken: Annotated[bool, param("One end is splintered, not sawn")] = False,
    cover: Annotated[Literal["none", "moss", "snow"], param("What lies on the bark")] = "moss",
    bark_colour: Annotated[
        ag.Colour | None, param("In place of the species' own", palette="bark")
    ] = None,
    size: Annotated[int, param("Side of the textures", 64, 2048, "px")] = 512,
    style: ag.Style = "stylised",
    texture_seed: ag.TextureSeed = None,
    season: Annotated[textures.Season, param("In winter, moss lies under snow")] = "summer",
) -> ag.Asset:
    """A fallen trunk or a stump, sawn or splintered, with LODs and a collider."""
    if (season, cover) == ("winter", "moss"):
        cover = "snow"
    stump, painted, brush = kind == "stump", style == "stylised", rng.textures(texture_seed)
    # It is shaped upright, with a radius of 1.
    tall = 2 * (length or (1.0 if stump else 5.5))
    phase = rng.stream("lumps").uniform(0, 2 * np.pi, 5)
    foot = (0, 0, 0) if stump else (-tall * width / 4, 0.4 * width, 0)
    place = geometry.aimed(foot, (0, 1, 0) if stump else (1, -0.12 / tall, 0), width / 2)

    def rings(u: Array, v: Array) -> Array:
        out, turn = 2 * np.hypot(u - 0.5, v - 0.5), np.arctan2(u - 0.5, v - 0.5)
        years = np.sin(out**0.8 * 52 + 1.2 * np.sin(3 * turn) * out + np.sin(5 * turn + 1) * out)
        crack = smoothstep(0.997, 1, np.cos(3 * turn + np.sin(9 * out) * 0.1)) * (out > 0.25)
        shade = 1 - painted * (0.16 * smoothstep(0.1, 0.9, years) + 0.35 * crack)
        return textures.colour_ramp(out, "#b9844c", "#d6a968", "#e8c88c", "#dfbb80", shade=shade)

    def shape(sides: int, joints: int, stubs: int) -> tuple[ag.Mesh, ag.Mesh]:
        t = np.linspace(0, 1, joints + 1)[:, None] ** (1.8 if stump else 1)
        turn, y = np.arange(sides) * 2 * np.pi / sides, t * (tall + 0.2) - 0.2
        lumps = 1 + 0.06 * np.sin(2 * turn + phase[0] + y) + 0.05 * np.sin(3 * turn + phase[1] - y)
        lumps += 0.05 * np.sin(1.3 * y + phase[2]) + 0.16 * np.sin(0.5 * y + phase[3]) * np.cos(
            turn
        ) * (not stump)
        lumps -= 0.14 * t
        if stump:
            roots = (0.5 + 0.5 * np.cos(5 * turn)) ** 1.3 if sides % 10 == 0 else 0.4
            roots *= 0.85 + 0.3 * np.sin(2 * turn + phase[3])
            lumps += smoothstep(1.5, -0.5, y) ** 2.5 * (0.3 + 1.1 * roots)
        splinters = rng.stream("splinters").random(sides) * (np.arange(sides) % 2 + 0.3)
        top = 0.08 * np.sin(turn + phase[4])
        top = top + broken * min(tall / 3, 0.7) * (splinters + 0.4 * (1 + np.sin(turn + phase[4])))
        profile = np.hstack([1 + 0 * t, y, -y / np.pi])
        trunk = geometry.lathe(profile, sides, stretch=lumps, lift=(t == 1) * top)
        bark, cut = [trunk.replace(uvs=trunk.uvs * (2, 1))], []
        for row, lift, end, way in ((-1, top, tall, 1), (0, 0 * top, -0.2, -1))[: 2 - stump]:
            # The bark stands a little proud of the wood.
            lip = [(1, end, 0), (0.88, end + 0.03 * way, 0.05)][::way]
            face = [(0.88 if stubs else 1, end + 0.03 * way * bool(stubs), 0), (0, end, 0)][::way]
            bark += [geometry.lathe(lip, sides, stretch=lumps[row], lift=lift)] * bool(stubs)
            hollow = np.outer([1, 0][::way], lift)
            cut.append(
                geometry.lathe(face, sides, stretch=lumps[row], lift=hollow, from_above=True)
            )
        for number in range(0 if stump else min(stubs, int(tall / 3))):
            along, round_, reach = rng.stream(f"stub {number}").random(3)
            axis = geometry.bearings(90 + (55 + 40 * round_) * (-1) ** number * (number < 2), 30)
            at = (0, tall * (0.15 + 0.22 * (number + along * 0.7)), 0)
            stub, far = geometry.aimed(at, axis), 1.5 + 0.7 * reach
            tube = geometry.lathe([(0.55, 0.5, 0), (0.3, 1.2, 0.3), (0.24, far, 0.6)], sides // 2)
            lid = geometry.lathe([(0.24, far, 0), (0, far, 0)], sides // 2, from_above=True)
            bark.append(geometry.transform(tube, stub))
            cut.append(geometry.transform(lid, stub))
        wood, ends = (geometry.transform(geometry.merge(*each), place) for each in (bark, cut))
        return wood, skin.on("rings", ends)

    skin = textures.Skin(size // 2, rings=rings)
    colour, bumps = textures.bark(brush, species, size if painted else 64, bark_colour)
    details = (
        ((30 if stump else 20, 8, 3), (10, 4, 3), (7, 2, 0))
        if painted
        else ((10, 4, 3), (7, 2, 0), (5, 1, 0))
    )
    levels = [shape(*detail) for detail in details]
    material = ag.Material(ag.Plain(), colour, normal_map=bumps, name="bark")
    if not painted:
        mean, material = 1.7 * textures.mean_colour(colour), ag.Material()
        if cover == "snow":
            cover, material = "none", ag.Material(layers=[ag.Snow()])
        levels = [(geometry.faceted(rng, a, mean, cover, 0.7 + 0.2 * stump), b) for a, b in levels]
    elif cover != "none":
        moss = ag.Moss(amount=0.58, colour="#3c5a1e", tip_colour="#7fa03a")
        material = material.replace(layers=[moss if cover == "moss" else ag.Snow()])
    materials = material, ag.Material(ag.Plain(), skin.texture.replace(name="rings"), name="rings")
    finest, *lods = (list(map(ag.Part, meshes, materials)) for meshes in levels)
    collider = geometry.hull(levels[0][0].positions if stump else levels[-1][0].positions)
    return ag.styled(ag.Asset(*finest, lods=lods, collider=collider), style)
