"""The stage for an asset: its own parts, or for a texture a scene that uses it."""

from dataclasses import replace

import numpy as np

from assetgen import geometry, textures
from assetgen.arrays import Array
from assetgen.asset import Asset, Material, Part, Random, Texture
from assetgen.asset.bounds import box, wave_rise
from assetgen.effects import Foliage, Plain, Water
from assetgen.preview import edges, scenery, shore
from assetgen.preview.framing import corners
from assetgen.preview.stage import Prop, Stage, default_wind_map

_CALM_RISE = 0.2
_HORIZON = 2500.0


def stage_for(asset: Asset) -> Stage:
    if not asset.parts:
        stage = replace(_in_use(asset), swatch=asset.textures[0])
    elif all(isinstance(part.material.surface, Water) for part in asset.parts):
        stage = _shore_stage(*asset.parts)
    else:
        stage = _model_stage(*asset.parts)
    return replace(stage, wind=asset.wind, wind_map=asset.wind_map or default_wind_map())


def _placed(part: Part) -> Prop:
    return Prop(part, geometry.poses(at=part.at))


def _model_stage(*parts: Part) -> Stage:
    props = [_placed(part) for part in parts]
    subject = np.concatenate([part.mesh.positions + part.at for part in parts])
    bounds = box(subject)
    width, height, depth = np.ptp(bounds, axis=0)
    if any(part.material.wind for part in parts):
        # Room for an ordinary gust. The full bounds, for a storm, would leave the asset tiny.
        room = 0.2 * height * np.array([[-1, 0, -1], [1, 0, 1]])
        middle = bounds.mean(axis=0) * (0, 1, 0)
        subject = np.concatenate([subject, corners(bounds * (1, 0, 1) + middle + room)])
    if grounds := [part for part in parts if _is_bare_ground(part, bounds[0, 1])]:
        # Cut out of the earth like a model, rather than a sheet with a gap under its rim.
        floor = bounds[0, 1] - 0.025 * max(width, depth)
        earth = Material(Plain(tint="#6d5640", roughness=1))
        for part in grounds:
            if mesh := edges.walls(part.mesh, floor - part.at[1]):
                props.append(Prop(Part(mesh, earth), geometry.poses(at=part.at)))
                subject = np.concatenate([subject, mesh.positions + part.at])
    # Plants stand against the sky. Solids show their tops, and flat things more so.
    lowest = 7 if any(isinstance(part.material.surface, Foliage) for part in parts) else 20
    tallness = height / max(min(width, depth), 1e-9)
    return Stage(props, subject, elevation=float(np.interp(tallness, (0.25, 0.9), (28, lowest))))


def _is_bare_ground(part: Part, lowest: float) -> bool:
    """A sheet that faces up everywhere, with nothing below it, such as walls of its own."""
    solid = not isinstance(part.material.surface, Foliage | Water)
    on_nothing = (part.mesh.positions + part.at)[:, 1].min() <= lowest
    return solid and on_nothing and bool((part.mesh.face_vectors()[:, 1] > 0).all())


def _shore_stage(*parts: Part) -> Stage:
    """The shore keeps its size, as water's controls are in metres, unless waves would drown it."""
    waters = [part.material.surface for part in parts]
    size = max(1, *(wave_rise(each) / _CALM_RISE for each in waters if isinstance(each, Water)))
    widest = max(parts, key=lambda part: np.ptp(part.mesh.positions, axis=0)[::2].min())
    centre = box(widest.mesh.positions).mean(axis=0) + widest.at
    (place,) = geometry.poses(at=centre, scale=size)
    ground, rocks = shore.shore()
    props = [Prop(part, place @ poses) for part, poses in rocks]
    props += [Prop(ground, place[None], casts_shadows=False), *map(_placed, parts)]
    if sea := edges.surround(widest.mesh, _HORIZON * size):
        props.append(_placed(replace(widest, mesh=sea)))
    subject = _around((-3.2, 0, -3.4), (3.3, 1.35, 1.7)) * size + centre
    return Stage(props, subject, -4, 19, field_of_view=48, floor=centre[1] + shore.FLOOR * size)


def _around(low: tuple[float, ...], high: tuple[float, ...]) -> Array:
    return corners(np.array([low, high]))


def _in_use(asset: Asset) -> Stage:
    main = asset.textures[0]
    match main.use:
        case "wind":
            # The meadow grows with the map, so that it always shows about one tile.
            props = [Prop(*each, casts_shadows=False) for each in scenery.meadow(asset.wind.scale)]
            subject = _around((-0.17, 0, -0.1), (0.17, 0.09, 0.1)) * asset.wind.scale
            return Stage(props, subject, azimuth=4, elevation=13)
        case "water_normal" | "foam" | "caustics":
            return _water_stage(main)
        case "coverage":
            return replace(_model_stage(scenery.mossy_rock(main)), elevation=26)
        case "height":
            return _model_stage(scenery.relief(main))
        case "normal":
            return _sample_stage(Material(Plain(tint="#b9b4aa", roughness=0.55), normal_map=main))
        case "mask":
            coats = scenery.painted_through(main)
            return _sample_stage(*(Material(Plain(roughness=0.7), coat) for coat in coats))
    if normals := [each for each in asset.textures if each.use == "normal"]:
        return _sample_stage(Material(Plain(roughness=0.8), main, normal_map=normals[0]))
    block = scenery.block(main)
    return Stage([Prop(block)], block.mesh.positions, 32, 20)


def _sample_stage(*materials: Material) -> Stage:
    """A ball on a plinth for each, two to a row."""
    meshes = scenery.ball_on_plinth()
    parts = [
        Part(mesh, material, "sample", (1.75 * (index % 2), 0, -1.75 * (index // 2)))
        for index, material in enumerate(materials)
        for mesh in meshes
    ]
    return replace(_model_stage(*parts), elevation=22 if len(materials) < 3 else 36)


def _water_stage(texture: Texture) -> Stage:
    """The shore, seen from where this map shows best, with stock maps for the other two."""
    rng = Random().child("water")
    maps = {
        "water_normal": textures.water_maps(rng, 256, "stylised")[0],
        "foam": Texture(textures.foam(rng, 256), "foam", tiles=True),
        "caustics": Texture(textures.caustics(rng, 256), "caustics", tiles=True),
    } | {texture.use: texture}
    water = Water(foam_amount=1.0 if texture.use == "foam" else 0.25)
    material = Material(water, normal_map=maps.pop("water_normal"), maps=maps)
    stage = _shore_stage(Part(geometry.heightfield(np.zeros((33, 33)), 16, 16), material))
    if texture.use == "water_normal":
        return replace(stage, subject=_around((-1, 0, -3), (4.5, 0.8, 1)))
    return replace(stage, subject=_around((-1.8, 0, -1.2), (2.6, 0, 2.6)), elevation=42)
