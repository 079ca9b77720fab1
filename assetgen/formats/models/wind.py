"""Wind for a user's model: the attributes of each primitive, and each material's response."""

from collections.abc import Container, Sequence
from dataclasses import dataclass, replace
from typing import Literal

import numpy as np

from assetgen.asset import Sway
from assetgen.asset.attributes import Attributes, checked, completed, shared_names
from assetgen.asset.mesh import sway_attributes
from assetgen.core.arrays import Array
from assetgen.core.errors import AssetgenError
from assetgen.core.parameters import Parameter
from assetgen.effects import Wind
from assetgen.formats.damage import reading
from assetgen.formats.models.anatomy.clues import clues_of, sounds_growing, sounds_rigid
from assetgen.formats.models.anatomy.groups import joined
from assetgen.formats.models.anatomy.sway import Anatomy, Found, Primitive
from assetgen.formats.models.data_sets import earlier_attributes, earlier_wind, painted_weights
from assetgen.formats.models.model import UserModel
from assetgen.formats.models.scene import Placed
from assetgen.formats.models.seating import is_seated, new_transforms, seat
from assetgen.formats.models.softness import bearable, tree_wind

MODE = Parameter("mode", Literal["surface", "height", "hanging", "keep"], "surface")
# No plant is outside these heights, in metres. Layered wind would smear a taller one.
_SHORTEST, _TALLEST = 0.02, 120.0


@dataclass(frozen=True)
class ModelWind:
    model: UserModel
    """With the nodes that its wind needs."""
    attributes: dict[Placed, Attributes]
    """In world space, for every primitive of every scene."""
    winds: list[Wind]
    """For each of the document's materials."""
    earlier: list[Placed]
    """The primitives that assetgen had given wind before."""
    notes: list[str]


def wind_for(
    model: UserModel,
    mode: str = "surface",
    hanging: Sequence[str] = (),
    still: Sequence[str] = (),
    nodes_stay: bool = True,
) -> ModelWind:
    """`nodes_stay` says that the document will be drawn, and not only its meshes in world space."""
    with reading(str(model.path), passing=True):
        meshes, entries = model.meshes, model.glb.document["materials"]
        stored = earlier_attributes(model.glb, meshes)
        earlier = [placed for placed, each in stored.items() if "stem" in each]
        kept = set(earlier if mode == "keep" and not hanging and not still else ())
        hangs = set(meshes) if mode == "hanging" and not hanging else model.named(hanging)
        painted = _painted(model) if mode == "keep" else {}
        anatomies, found = _studied(model, mode, hangs, model.named(still))
        heights = [each.plants.height.max() for each in anatomies if each.plants]
        tallest = float(max(heights, default=0))

        vines = bool(hangs and heights)
        woody = mode == "surface" and tallest <= _TALLEST
        layered = set(meshes) if vines else _with_trees(anatomies, found) if woody else set()
        notes = [] if kept else _findings(anatomies[0], bool(hangs), bool(layered))
        origins = _origins(model, found, layered, vines) if nodes_stay and not kept else {}
        if origins and not new_transforms(model.glb.document, origins):
            origins = {}
            if vines:
                notes.append("Nodes differ in origin, so vines may part from their branches.")
            else:
                layered = set()
                notes[0] = _findings(anatomies[0], False, False)[0]
        sways = {at: each.layers if at in layered else each.strand for at, each in found.items()}
        sways |= {at: replace(sways[at], weight=weights) for at, weights in painted.items()}
        attributes = _attributes(sways, stored, kept)

        winds = [Wind()] * len(entries)
        for group, usual in ((layered, tree_wind(tallest or 1)), (meshes.keys() - layered, Wind())):
            moving = [at for at in meshes if at in group and attributes[at]["weight"].any()]
            finest = [meshes[at].with_attributes(**attributes[at]) for at in moving if not at.lod]
            wind = bearable(finest, usual) if finest and not kept else usual
            for index in {at.primitive["material"] for at in group}:
                winds[index] = (earlier_wind(entries[index]) if kept else None) or wind
        if earlier and not kept:
            notes.append("The model's wind data is replaced. --mode keep alone keeps it whole.")
        if origins:
            seated = seat(model.glb, meshes, origins)
            scenes = [
                {seated.get(at, at): mesh for at, mesh in each.items()} for each in model.scenes
            ]
            model, earlier = replace(model, scenes=scenes), [seated.get(at, at) for at in earlier]
            attributes = {seated.get(at, at): each for at, each in attributes.items()}
    return ModelWind(model, attributes, winds, earlier, notes)


def _studied(
    model: UserModel, mode: str, hangs: set[Placed], still: set[Placed]
) -> tuple[list[Anatomy], dict[Placed, Found]]:
    """Each scene's anatomy, and what it found for each primitive."""
    found: dict[Placed, Found] = {}
    anatomies, infers = [], mode in ("surface", "hanging")
    for scene in filter(None, model.scenes):
        primitives = {}
        for at, mesh in scene.items():
            name = model.material_name(at)
            clues = clues_of(mesh, model.materials[at.primitive["material"]], name)
            rigid = at in still or (infers and at not in hangs and _sounds_rigid(model, at))
            primitives[at] = Primitive(mesh, clues, at.lod, at in hangs, rigid)
        anatomy = Anatomy([*primitives.values()], mode == "height", not infers)
        # A bush with no colour looks like a rock.
        if infers and not anatomy.plants and not hangs and sounds_growing(model.path.stem):
            anatomy = Anatomy([*primitives.values()], False, True)
        anatomies.append(anatomy)
        found |= {at: anatomy.found[each] for at, each in primitives.items()}
    return anatomies, found


def _sounds_rigid(model: UserModel, placed: Placed) -> bool:
    """A node's name speaks only for a node of one material, in a model of several nodes."""
    siblings = model.glb.document["meshes"][model.glb.document["nodes"][placed.node]["mesh"]]
    alone = len(siblings["primitives"]) == 1 and len(model.glb.document["meshes"]) > 1
    return sounds_rigid(model.material_name(placed), placed.names[0] * alone)


def _painted(model: UserModel) -> dict[Placed, Array]:
    painted = {placed: painted_weights(model.glb, placed.primitive) for placed in model.meshes}
    if not any(weights is not None and weights.any() for weights in painted.values()):
        raise AssetgenError(
            "There is no windmap to keep in the second UV set. Choose another --mode."
        )
    return {
        at: np.zeros(len(mesh.positions)) if (weights := painted[at]) is None else weights
        for at, mesh in model.meshes.items()
    }


def _sharing(found: dict[Placed, Found], keys: list[int]) -> Array:
    """A group for each primitive, the same for those that share a plant or a key."""
    plants = [np.unique(each.plant[each.plant >= 0]) for each in found.values()]
    own, first_plant = np.arange(len(found)), len(found) + max(keys) + 1
    a = np.concatenate([own, own.repeat([*map(len, plants)])])
    b = np.concatenate([np.add(keys, len(found)), np.concatenate(plants) + first_plant])
    return joined(a, b, b.max() + 1)[own]


def _with_trees(anatomies: list[Anatomy], found: dict[Placed, Found]) -> set[Placed]:
    """A material is layered or not as a whole, and so is a plant."""
    woody = {
        id(each)
        for anatomy in anatomies
        for each in anatomy.found.values()
        if anatomy.plants and anatomy.plants.woody[each.plant[each.plant >= 0]].any()
    }
    groups = dict(
        zip(found, _sharing(found, [at.primitive["material"] for at in found]), strict=True)
    )
    chosen = {groups[at] for at, each in found.items() if id(each) in woody}
    return {at for at in found if groups[at] in chosen}


def _origins(
    model: UserModel, found: dict[Placed, Found], layered: set[Placed], as_one: bool
) -> dict[int, Array]:
    """A new origin, at its plants' feet, for each node that cannot carry layered wind as it is."""
    groups: dict[tuple[int, int], list[Placed]] = {}
    origins: dict[int, Array] = {}
    meshes = model.meshes
    numbers = _sharing(found, [0 if as_one else at.node for at in found])
    for at, number in zip(found, numbers, strict=True):
        if at in layered and found[at].layers.weight.any():
            groups.setdefault((number, at.lod), []).append(at)
    for group in groups.values():
        if not is_seated(at.matrix for at in group):
            feet = [
                (meshes[at].positions - found[at].strand.stem)[found[at].plant >= 0] for at in group
            ]
            origin = group[0].matrix[:3, 3]
            if len(spots := np.concatenate(feet)):
                middle = (spots.min(axis=0) + spots.max(axis=0)) / 2
                origin = origin if np.linalg.norm(middle - origin) < 1 else middle.round(4)
            origins |= dict.fromkeys((at.node for at in group), origin)
    return origins


def _findings(anatomy: Anatomy, hangs: bool, layered: bool) -> list[str]:
    def some(count: int, one: str, several: str = "") -> list[str]:
        return [f"{count:,} {one if count == 1 else several or one + 's'}"] if count else []

    rigid = some(anatomy.rigid_count, "rigid part")
    if not (plants := anatomy.plants):
        if hangs:
            return [f"Found {' and '.join(['parts that hang', *rigid])}."]
        return ["Found no plant, so nothing moves. To sway all of it, use --mode height."]
    trees, tallest = int(plants.woody.sum()), float(plants.height.max())
    kinds = [*some(trees, "woody plant"), *some(len(plants.woody) - trees, "soft plant")]
    line = f"{' and '.join(kinds)}, {'up to ' * (len(plants.woody) > 1)}{_metres(tallest)} tall"
    layers = [*some(anatomy.limb_count, "limb"), *some(anatomy.leaf_count, "leaf", "leaves")]
    line += f", with {' and '.join(layers)}" if layers and layered else ""
    notes = [f"Found {'; '.join([line, *['parts that hang'] * hangs, *rigid])}."]
    if not _SHORTEST <= tallest <= _TALLEST:
        scale = 100 if tallest < 1 else 0.01
        notes.append(
            f"No plant is {_metres(tallest)} tall. Give the metres in one of the file's units, "
            f"such as --scale {scale}."
        )
    return notes


def _metres(value: float) -> str:
    return f"{value:,.0f} m" if value >= 10 else f"{value:.2g} m"


def _attributes(
    sways: dict[Placed, Sway], earlier: dict[Placed, Attributes], keep: Container[Placed]
) -> dict[Placed, Attributes]:
    """The earlier ones, with new wind data unless kept. All that wear a material get the same."""
    by_material: dict[int, dict[Placed, Attributes]] = {}
    for placed, sway in sways.items():
        given = {**earlier.get(placed, {}), **({} if placed in keep else sway_attributes(sway))}
        wearers = by_material.setdefault(placed.primitive["material"], {})
        wearers[placed] = checked(given, len(sway.weight))
    found: dict[Placed, Attributes] = {}
    for wearers in by_material.values():
        names = shared_names([*wearers.values()])
        found |= {at: completed(each, names, len(each["weight"])) for at, each in wearers.items()}
    return {placed: found[placed] for placed in sways}
