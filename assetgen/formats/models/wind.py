"""Wind for a user's model: the attributes of each primitive, and each material's response."""

from collections.abc import Container, Sequence
from dataclasses import dataclass, replace
from typing import Literal

import numpy as np

from assetgen.asset import Sway
from assetgen.asset.attributes import Attributes, checked, completed, shared_names
from assetgen.asset.mesh import sway_attributes
from assetgen.core.arrays import unit
from assetgen.core.errors import AssetgenError
from assetgen.core.parameters import Parameter
from assetgen.effects import Wind
from assetgen.formats.damage import reading
from assetgen.formats.models.data_sets import earlier_attributes, earlier_wind, painted_weights
from assetgen.formats.models.model import UserModel
from assetgen.formats.models.scene import Placed
from assetgen.meshes.wind_weights import Limb, weigh

MODE = Parameter("mode", Literal["surface", "height", "hanging", "keep"], "surface")
# The defaults suit grass, and would fold a tree.
_STIFF = Wind(bend_strength=0.09, lean=0.03, flutter=0.06, max_bend=0.3)
_UP = (0, 1, 0)


@dataclass(frozen=True)
class ModelWind:
    attributes: dict[Placed, Attributes]
    """In world space, for every primitive of every scene."""
    winds: list[Wind]
    """For each of the document's materials."""
    earlier: list[Placed]
    """The primitives that assetgen had given wind before."""
    notes: list[str]


def wind_for(
    model: UserModel, mode: str = "surface", hanging: Sequence[str] = (), still: Sequence[str] = ()
) -> ModelWind:
    with reading(str(model.path), passing=True):
        sways = _swaying(model, mode, hanging, still)
        stored = earlier_attributes(model.glb, sways)
        earlier = [placed for placed, each in stored.items() if "stem" in each]
        kept = set(earlier if mode == "keep" and not hanging and not still else ())
        attributes = _attributes(sways, stored, kept)
        notes = []
        if earlier and not kept:
            notes.append("The model's wind data is replaced. --mode keep alone keeps it whole.")
        layered = any("limb" in each for each in attributes.values())
        if layered and len({tuple(each.matrix[::2, 3].round(2)) for each in model.shown}) > 1:
            notes.append("Nodes differ in origin, so vines may part from their branches in gusts.")
        usual = Wind() if layered else _STIFF
        entries = model.glb.document["materials"]
        winds = [(earlier_wind(each) if kept else None) or usual for each in entries]
    return ModelWind(attributes, winds, earlier, notes)


def _swaying(
    model: UserModel, mode: str, hanging: Sequence[str], still: Sequence[str]
) -> dict[Placed, Sway]:
    meshes, rigid = model.meshes, model.named(still)
    hangs = set(meshes) if mode == "hanging" and not hanging else model.named(hanging)
    limbs = {each: Limb(mesh, each.lod, each in hangs) for each, mesh in meshes.items()}
    if mode == "keep":
        painted = {placed: painted_weights(model.glb, placed.primitive) for placed in limbs}
        if not any(weights is not None and weights.any() for weights in painted.values()):
            raise AssetgenError(
                "There is no windmap to keep in the second UV set. Choose another --mode."
            )
        for placed, weights in painted.items():
            none = np.zeros(len(meshes[placed].positions))
            limbs[placed] = replace(limbs[placed], painted=none if weights is None else weights)
    sways: dict[Placed, Sway] = {}
    for scene in filter(None, model.scenes):
        found = weigh([limbs[placed] for placed in scene], mode in ("surface", "hanging"))
        sways |= zip(scene, found, strict=True)
    sways |= {each: Sway.unpacked(0 * sways[each].packed()) for each in rigid}
    if not all(np.allclose(unit(placed.matrix[:3, 1]), _UP, atol=1e-4) for placed in sways):
        return {placed: _as_branch(sway) for placed, sway in sways.items()}
    return sways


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


def _as_branch(sway: Sway) -> Sway:
    """A trunk runs along its node's Y. A limb can run any way, so it serves for turned nodes."""
    if sway.rise is None:
        return sway
    return replace(sway, limb=sway.rise[:, None] * _UP, rise=0 * sway.rise)
