"""Names an asset's materials, so that `--set NAME.EFFECT.CONTROL=VALUE` can reach some of them."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from assetgen.asset import Asset, Material, Part
from assetgen.core.limits import name_from
from assetgen.effects import Impostor


class Worn(NamedTuple):
    """One material of one part or scatter, in all of its LODs."""

    owner: str
    """The part's or scatter's name as a setting spells it, which may be empty."""
    label: str
    """The material's name or else its surface's, with a number if the owner has several such."""
    material: Material

    @property
    def name(self) -> str:
        return f"{self.owner}_{self.label}" if self.owner else self.label


def spelt(name: str) -> str:
    """A name as a setting spells it.

    >>> spelt("Old oak.001")
    'Old_oak_001'
    """
    return name_from(name, "_", "-")


def owned_parts(asset: Asset) -> Iterator[tuple[str, Part]]:
    """Each of `all_parts`, after the name of its scatter or else its own."""
    for level in (asset.parts, *asset.lods):
        yield from ((spelt(part.name), part) for part in level)
    for scatter in asset.scatters:
        owner = spelt(scatter.name)
        yield from ((owner, part) for part in scatter.all_parts)


def worn_in(asset: Asset) -> list[Worn]:
    """Impostors are left out, since they are painted from the others."""
    alike: dict[tuple[str, str], dict[Material, None]] = {}
    for owner, part in owned_parts(asset):
        if not isinstance((material := part.material).surface, Impostor):
            label = spelt(material.name) or material.surface.group
            alike.setdefault((owner, label), {})[material] = None
    return [
        Worn(owner, f"{label}_{number}" if len(materials) > 1 else label, material)
        for (owner, label), materials in alike.items()
        for number, material in enumerate(materials, 1)
    ]


def reached_by(name: str, worn: Sequence[Worn]) -> list[Worn]:
    """The material with this whole name, or else all whose own name or first words it is."""
    return [each for each in worn if each.name == name] or [
        each
        for each in worn
        if each.name.startswith(f"{name}_") or (each.material.name and each.label == name)
    ]
