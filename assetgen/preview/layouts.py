"""Lays out an asset for a picture: its own parts, or for a texture a scene that uses it."""

from dataclasses import replace

import numpy as np

from assetgen import geometry, textures
from assetgen.asset import Asset, Material, Part, Random, Scatter, Shot, Texture, prototype
from assetgen.asset.bounds import box, chunk_rest_bounds
from assetgen.asset.detail import LodGroup, lod_groups
from assetgen.asset.sky import low_ground_of
from assetgen.core.arrays import Array
from assetgen.effects import Plain, Water
from assetgen.effects.floating.effect import Floating
from assetgen.formats.gust_map import default_wind_map
from assetgen.preview import edges, scenery, shore
from assetgen.renderer.framing import corners
from assetgen.renderer.layout import Layout, Placement

_CALM_RISE = 0.2
_HORIZON = 2500.0
# A level field wider than this many of its plants' heights is seen from within.
_FIELD_WINDOW = 22
_UNDER_GROUND = 0.5
# Half the side of a shot's subject, over its distance.
_SHOT_SUBJECT = 0.15


def layout_for(asset: Asset, lod: int = 0) -> Layout:
    """`lod` is one of the asset's own LODs, or -1 for all. Its fields follow the view's camera."""
    levels = (asset.parts, *asset.lods)
    parts = levels[min(max(lod, 0), len(levels) - 1)]
    if asset.shot and asset.all_parts:
        layout = _shot_layout(parts, asset.scatters, asset.shot)
    elif asset.scatters:
        layout = _field_layout(parts, asset.scatters)
    elif not parts:
        layout = replace(_in_use(asset), swatch=asset.textures[0])
    elif all(isinstance(part.material.surface, Water) for part in parts):
        layout = _shore_layout(*parts)
    elif all(_floats(part) for part in parts):
        layout = _afloat_layout(*parts)
    else:
        layout = _model_layout(*parts)
    if lod < 0 and asset.lods:
        layout = replace(layout, placements=_with_lods(layout.placements, lod_groups(levels)))
    wind_map = asset.wind_map or default_wind_map()
    return replace(
        layout,
        wind=asset.wind,
        push=asset.push,
        weather=asset.weather,
        wind_map=wind_map,
        light=asset.lit_by,
        low_ground=low_ground_of(asset),
    )


def _placed(part: Part) -> Placement:
    return Placement(part, geometry.poses(at=part.at))


def _above_ground(part: Part) -> Array:
    """Its points, with a tree's roots raised to its origin, since they belong underground."""
    points = part.mesh.positions
    # A vine hangs below its origin, and is not buried.
    rooted = part.mesh.layered and points[:, 1].max() > -2 * points[:, 1].min()
    return (np.maximum(points, (-np.inf, 0, -np.inf)) if rooted else points) + part.at


def _with_lods(placements: list[Placement], groups: list[LodGroup]) -> list[Placement]:
    """The placements of the finest level, each in its group, and then the coarser levels."""
    group_of = {part: group for group in groups for part in group.levels[0]}
    finest = [replace(each, group=group_of.get(each.part)) for each in placements]
    casting = {each.group for each in finest if each.casts_shadows}
    grounds = {each.group for each in finest if each.is_ground}
    return finest + [
        replace(
            _placed(part),
            casts_shadows=group in casting,
            is_ground=group in grounds,
            group=group,
            level=level,
        )
        for group in groups
        for level, parts in enumerate(group.levels[1:], 1)
        for part in parts
    ]


def _shot_layout(parts: tuple[Part, ...], scatters: tuple[Scatter, ...], shot: Shot) -> Layout:
    """A scene with its own camera gets no scenery."""
    placements = [replace(_placed(part), is_ground=part.name == "ground") for part in parts]
    x, y, z = np.subtract(shot.eye, shot.target)
    azimuth, elevation = np.degrees([np.arctan2(x, z), np.arctan2(y, np.hypot(x, z))])
    subject = _around((-1, -1, -1), (1, 1, 1)) * _SHOT_SUBJECT * shot.distance + shot.target
    floor = min([0.0, *(float(_above_ground(part)[:, 1].min()) for part in parts)])
    if any(part.name == "ground" for part in parts):
        # Or the endless ground would show through a level one, towards the horizon.
        floor -= _UNDER_GROUND
    lens = shot.field_of_view
    return Layout(
        placements, subject, azimuth, elevation, lens, floor, scatters=scatters, shot=shot
    )


def _model_layout(*parts: Part) -> Layout:
    placements = [_placed(part) for part in parts]
    subject = np.concatenate([_above_ground(part) for part in parts])
    bounds = box(subject)
    width, height, depth = np.ptp(bounds, axis=0)
    if any(part.material.wind and part.mesh.sway and not part.mesh.sway.layered for part in parts):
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
                placements.append(Placement(Part(mesh, earth), geometry.poses(at=part.at)))
                subject = np.concatenate([subject, mesh.positions + part.at])
    # Plants stand against the sky. Solids show their tops, and flat things more so.
    lowest = 7 if any(map(_is_leafy, parts)) else 20
    tallness = height / max(min(width, depth), 1e-9)
    return Layout(
        placements, subject, elevation=float(np.interp(tallness, (0.25, 0.9), (28, lowest)))
    )


def _field_layout(parts: tuple[Part, ...], scatters: tuple[Scatter, ...]) -> Layout:
    boxes = np.concatenate([chunk_rest_bounds(scatter) for scatter in scatters])
    roots = box(np.concatenate([each.instances.spread.boxes for each in scatters]).reshape(-1, 3))
    ground = _model_layout(*parts) if parts else Layout([], roots)
    tallest = max(prototype.height(s.levels[0]) * s.instances.spread.scales.max() for s in scatters)
    floor = min(0.0, float(ground.subject[:, 1].min()))
    layout = replace(ground, scatters=scatters, floor=floor, elevation=33, field_of_view=40)
    size, window = np.ptp(roots, axis=0), _FIELD_WINDOW * tallest
    if size[::2].min() > window and size[1] < 2 * tallest:
        if all(np.ptp(part.mesh.positions[:, 1]) == 0 for part in parts):
            # Level ground shades nothing, which leaves the shadow map to the plants nearby.
            layout = replace(
                layout, placements=[replace(p, casts_shadows=False) for p in layout.placements]
            )
        half = np.array([0.2 * window, tallest, 0.2 * window])
        middle = roots.mean(axis=0)
        subject = corners(np.array([middle - half * (1, 0, 1), middle + half]))
        return replace(layout, subject=subject, elevation=15)
    tops = boxes.mean(axis=1)
    tops[:, 1] = boxes[:, 1, 1]
    # Plants at the far edge stand highest in the picture.
    tops = np.concatenate([tops, np.clip(boxes[:, 0], *roots) * (1, 0, 1) + tops * (0, 1, 0)])
    return replace(layout, subject=np.concatenate([ground.subject, corners(roots), tops]))


def _is_leafy(part: Part) -> bool:
    """Low-poly rock and ground share the plants' lighting, but nothing of them sways."""
    rigid = part.mesh.sway is not None and not part.mesh.sway.weight.any()
    return part.material.shader.lighting == "leaf" and not rigid


def _floats(part: Part) -> Floating | None:
    return next((each for each in part.material.layers if isinstance(each, Floating)), None)


def _afloat_layout(*parts: Part) -> Layout:
    """On open water that has its waves."""
    layout, floating = _model_layout(*parts), _floats(parts[0])
    assert floating
    water = floating.matched(Water(deep_colour="#14587cff", smoothness=0.6, foam_amount=0))
    ripples, _ = textures.water_maps(Random(), 128, "calm")
    side = 12 * float(np.ptp(layout.subject, axis=0).max())
    tile = geometry.heightfield(np.zeros((97, 97)), side, side)
    sheets = filter(None, (tile, edges.surround(tile, _HORIZON)))
    pool = [_placed(Part(mesh, Material(water, normal_map=ripples))) for mesh in sheets]
    floor = -4 - water.reach()[1]
    return replace(layout, placements=layout.placements + pool, elevation=34, floor=floor)


def _is_bare_ground(part: Part, lowest: float) -> bool:
    """Whether it is a sheet that faces up everywhere, with nothing below it."""
    solid = not _is_leafy(part) and part.material.shader.lighting != "water"
    on_nothing = (part.mesh.positions + part.at)[:, 1].min() <= lowest
    return solid and on_nothing and bool((part.mesh.face_vectors()[:, 1] > 0).all())


def _shore_layout(*parts: Part) -> Layout:
    """Water on a shore, which grows only if the waves would drown it."""
    waters = [part.material.surface for part in parts]
    size = max(1, *(each.reach()[1] / _CALM_RISE for each in waters))
    widest = max(parts, key=lambda part: np.ptp(part.mesh.positions, axis=0)[::2].min())
    centre = box(widest.mesh.positions).mean(axis=0) + widest.at
    (place,) = geometry.poses(at=centre, scale=size)
    ground, rocks = shore.shore()
    placements = [Placement(part, place @ poses) for part, poses in rocks]
    placements += [Placement(ground, place[None], casts_shadows=False), *map(_placed, parts)]
    if sea := edges.surround(widest.mesh, _HORIZON * size):
        placements.append(_placed(replace(widest, mesh=sea)))
    subject = _around((-3.2, 0, -3.4), (3.3, 1.35, 1.7)) * size + centre
    return Layout(
        placements, subject, -4, 19, field_of_view=48, floor=centre[1] + shore.FLOOR * size
    )


def _around(low: tuple[float, ...], high: tuple[float, ...]) -> Array:
    return corners(np.array([low, high]))


def _in_use(asset: Asset) -> Layout:
    main = asset.textures[0]
    match main.use:
        case "wind":
            # The meadow grows with the map, so that it always shows about one tile.
            placements = [
                Placement(*each, casts_shadows=False) for each in scenery.meadow(asset.wind.scale)
            ]
            subject = _around((-0.17, 0, -0.1), (0.17, 0.09, 0.1)) * asset.wind.scale
            return Layout(placements, subject, azimuth=4, elevation=13)
        case "water_normal" | "foam" | "caustics":
            return _water_layout(main)
        case "coverage":
            return replace(_model_layout(scenery.mossy_rock(main)), elevation=26)
        case "height":
            return _model_layout(scenery.relief(main))
        case "normal":
            return _sample_layout(Material(Plain(tint="#b9b4aa", roughness=0.55), normal_map=main))
        case "mask":
            coats = scenery.painted_through(main)
            return _sample_layout(*(Material(Plain(roughness=0.7), coat) for coat in coats))
    if normals := [each for each in asset.textures if each.use == "normal"]:
        return _sample_layout(Material(Plain(roughness=0.8), main, normal_map=normals[0]))
    block = scenery.block(main)
    return Layout([Placement(block)], block.mesh.positions, 32, 20)


def _sample_layout(*materials: Material) -> Layout:
    """A ball on a plinth for each, two to a row."""
    meshes = scenery.ball_on_plinth()
    parts = [
        Part(mesh, material, "sample", (1.75 * (index % 2), 0, -1.75 * (index // 2)))
        for index, material in enumerate(materials)
        for mesh in meshes
    ]
    return replace(_model_layout(*parts), elevation=22 if len(materials) < 3 else 36)


def _water_layout(texture: Texture) -> Layout:
    """The shore, seen from where this map shows best, with stock maps for the other two."""
    rng = Random().child("water")
    maps = {
        "water_normal": textures.water_maps(rng, 256, "stylised")[0],
        "foam": Texture(textures.foam(rng, 256), "foam", tiles=True),
        "caustics": Texture(textures.caustics(rng, 256), "caustics", tiles=True),
    } | {texture.use: texture}
    water = Water(foam_amount=1.0 if texture.use == "foam" else 0.25)
    material = Material(water, normal_map=maps.pop("water_normal"), maps=maps)
    layout = _shore_layout(Part(geometry.heightfield(np.zeros((33, 33)), 16, 16), material))
    if texture.use == "water_normal":
        return replace(layout, subject=_around((-1, 0, -3), (4.5, 0.8, 1)))
    return replace(layout, subject=_around((-1.8, 0, -1.2), (2.6, 0, 2.6)), elevation=42)
