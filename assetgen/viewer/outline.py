"""An asset's parts, layers and materials as a tree, in which a row's name is what `--set` takes."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

import numpy as np

from assetgen.asset import Asset, Material, prototype
from assetgen.asset.bounds import box
from assetgen.authoring.material_names import Worn, owned_parts, reached_by, spelt, worn_in
from assetgen.core.arrays import Array


@dataclass(frozen=True, eq=False)
class Row:
    name: str
    title: str
    worn: Sequence[Worn]
    rows: Sequence["Row"] = ()
    copies: int | None = None
    """How many stand in the scene, for what is scattered and stored."""
    planted: bool = False

    @property
    def materials(self) -> frozenset[str]:
        return frozenset(each.name for each in self.worn)


class Outline:
    def __init__(self, asset: Asset, layers: Iterable[str], titles: Mapping[Material, str]) -> None:
        """Each of `layers` has a row, even if nothing of it grew."""
        self._asset, self._worn, self._titles = asset, worn_in(asset), titles
        self._owned: dict[str, list[Worn]] = {}
        for each in self._worn:
            self._owned.setdefault(each.owner, []).append(each)
        self._copies: dict[str, int] = {}
        for scatter in asset.scatters:
            owner, traits = spelt(scatter.name), scatter.all_parts[0].material.surface.trait
            stored = not (traits("places_blades") or traits("stands_in"))
            self._copies[owner] = self._copies.get(owner, 0) + len(scatter.instances) * stored
        named = [*map(spelt, layers)]
        groups: dict[str, list[str]] = {name: [] for name in named}
        for owner in self._owned:
            within = (name for name in named if f"{owner}_".startswith(f"{name}_"))
            group = max(within, key=len, default=owner.partition("_")[0])
            groups.setdefault(group, []).append(owner)
        rows = (self._group(name, owners, name in named) for name, owners in groups.items())
        self.rows = sorted((row for found in rows for row in found), key=lambda row: row.planted)
        self.by_name = {row.name: row for row in reversed([*_all_of(self.rows)])}

    def hidden_parts(self, hidden: frozenset[str]) -> frozenset[int]:
        """Places in `all_parts`, for the names of hidden materials."""
        names = {(each.owner, each.material): each.name for each in self._worn}
        # An impostor has no name, and goes with the last of its plant.
        gone = {owner for owner, own in self._owned.items() if hidden >= {e.name for e in own}}
        return frozenset(
            index
            for index, (owner, part) in enumerate(owned_parts(self._asset))
            if owner in gone or names.get((owner, part.material)) in hidden
        )

    def bounds(self, row: Row, eye: Array) -> Array | None:
        """(2, 3) round a row's parts, or else round the copy that is nearest to the eye."""
        worn = {(each.owner, each.material) for each in row.worn}
        owners = {owner for owner, _ in worn}
        parts = [part for part in self._asset.parts if (spelt(part.name), part.material) in worn]
        if parts:
            return box(np.concatenate([box(part.mesh.positions) + part.at for part in parts]))
        boxes = []
        for scatter in self._asset.scatters:
            if spelt(scatter.name) in owners and self._copies[spelt(scatter.name)]:
                records = scatter.instances.records
                nearest = records[np.square(records["position"] - eye).sum(axis=1).argmin()]
                size = prototype.height(scatter.levels[0]) * nearest["scale"]
                boxes.append(
                    np.array([[-0.5, 0, -0.5], [0.5, 1, 0.5]]) * size + nearest["position"]
                )
        return min(boxes, key=lambda each: np.linalg.norm(each[0] - eye), default=None)

    def _group(self, name: str, owners: list[str], is_layer: bool) -> list[Row]:
        rows = [row for owner in owners for row in self._owner(owner)]
        worn = [each for owner in owners for each in self._owned[owner]]
        if not name or not (is_layer or (len(owners) > 1 and self._reaches(name, worn))):
            return rows
        if len(owners) == 1 and len(rows) == 1:
            rows = [*rows[0].rows]
        else:
            rows = [replace(row, title=row.title.removeprefix(f"{name}_")) for row in rows]
        copies = sum(self._copies.get(owner, 0) for owner in owners)
        planted = is_layer or all(owner in self._copies for owner in owners)
        return [Row(name, name, worn, rows, copies or (None if owners else 0), planted)]

    def _owner(self, owner: str) -> list[Row]:
        """A row for a part or scatter, or one for each material if its name means more."""
        worn, planted = self._owned[owner], owner in self._copies
        rows = [Row(each.name, each.label, [each], planted=planted) for each in worn]
        copies = self._copies.get(owner) or None
        if owner and self._reaches(owner, worn):
            return [Row(owner, owner, worn, rows if len(rows) > 1 else (), copies, planted)]
        if owner and len(rows) == 1:
            return [replace(rows[0], title=owner, copies=copies)]
        return [replace(row, title=self._title(row.worn[0])) for row in rows]

    def _title(self, worn: Worn) -> str:
        title = self._titles.get(worn.material, worn.name)
        return f"{title} ({worn.name})" if [*self._titles.values()].count(title) > 1 else title

    def _reaches(self, name: str, worn: list[Worn]) -> bool:
        return set(reached_by(name, self._worn)) == set(worn)


def _all_of(rows: Iterable[Row]) -> Iterator[Row]:
    for row in rows:
        yield row
        yield from _all_of(row.rows)
