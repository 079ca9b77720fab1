"""A level as planting sees it: named faces, their colours, and which of them are ground."""

import re
from collections.abc import Callable, Collection, Mapping, Sequence
from functools import cached_property

import numpy as np

from assetgen.asset import Asset, Mesh, Part, Texture
from assetgen.bakes.look import Look
from assetgen.bakes.looks import look_of
from assetgen.core import colours
from assetgen.core.arrays import Array, bands, cross
from assetgen.core.errors import AssetgenError, unknown
from assetgen.core.wildcards import is_named
from assetgen.effects.snow.effect import is_cap
from assetgen.meshes.edit import merge, transform
from assetgen.nature.planting.overhead import Columns
from assetgen.nature.planting.stand_in import TURF, as_shown, holds_masks, is_blank

EVERYTHING = "*"
_GROUND = {"ground", "terrain", "grass", "land", "landscape", "lawn", "meadow", "soil", "turf"}
_BUILT = {
    *("road", "path", "street", "sidewalk", "pavement", "asphalt", "cement", "concrete"),
    *("roof", "house", "building", "wall", "bridge", "fence", "stair", "skirt"),
}
_WATER = {"water", "sea", "ocean", "lake", "river", "pond"}
# Of a scattered tree, only what is lower than this counts as standing on the ground.
_TRUNK_HEIGHT = 1.5
# Metres a second.
_RAPID = 0.4
# Square metres.
_LEAST_BACKDROP = 500_000
_MOST_SCATTERED_TRIANGLES = 2_000_000


class Level:
    """The solid and water triangles of an asset, in world space, without foliage or snow caps."""

    def __init__(
        self,
        asset: Asset,
        find: Callable[[str], Collection[Part]] | None = None,
        material_names: Mapping[Part, str] | None = None,
    ) -> None:
        """For a model file, `find` gives the parts of a name, since its nodes hold other nodes.

        `material_names` are then the file's, which its parts' materials do not carry.
        """
        self._find = find
        self._looks: dict[int, Look] = {}
        bare = [part for part in asset.parts if not is_cap(part.material.surface)]
        own = [part for part in bare if not is_foliage(part)] or bare
        if not own:
            raise AssetgenError("The level has no meshes to plant on.")
        self.parts = [*own, *_scattered_solids(asset)]
        self._own = len(own)
        worn = material_names or {}
        self._names = [(worn.get(part, part.material.name), part.name) for part in self.parts]
        placed = [p.mesh.replace(positions=p.mesh.positions + p.at) for p in self.parts]
        self.mesh = merge(*(Mesh(m.positions, m.triangles, m.normals, m.uvs) for m in placed))
        if not np.isfinite(self.mesh.positions).all():
            raise AssetgenError("The ground has NaN or infinite positions.")
        self.part_of = np.arange(len(placed)).repeat([len(m.triangles) for m in placed])
        self.corners = self.mesh.positions.take(self.mesh.triangles, axis=0)
        self.plan_areas = self.mesh.face_vectors()[:, 1] / 2
        """Each face's area seen from above, negative if it faces down."""
        self.maps = {texture.name: texture for texture in asset.loose_textures}
        self.water = np.array([*map(is_water, self.parts, self._names)])[self.part_of]

    @cached_property
    def rapids(self) -> Array:
        """Whether each face is of water that would sweep a floating plant away."""
        found = np.zeros(len(self.part_of), bool)
        for index in np.unique(self.part_of[self.water]):
            mesh = self.parts[index].mesh
            if "flow" in mesh.attributes:
                speeds = np.linalg.norm(mesh.attributes["flow"], axis=1)
                found[self.part_of == index] = speeds[mesh.triangles].max(axis=1) > _RAPID
        return found

    def named(self, names: Sequence[str]) -> Array:
        """Whether each face is of a material, or failing that a part, with one of these names."""
        chosen = np.zeros(len(self.parts), bool)
        for name in names:
            found = self._matches(name)
            if not found.any() and not self._find:
                known = {each for pair in self._names for each in pair if each}
                raise unknown("surface", name, known | {EVERYTHING})
            chosen |= found
        return chosen[self.part_of]

    def _matches(self, name: str) -> Array:
        if name == EVERYTHING:
            return np.arange(len(self.parts)) < self._own
        if self._find:
            found = self._find(name)
            return np.array([part in found for part in self.parts])
        material, part = np.array(
            [[is_named(each.casefold(), name.casefold()) for each in pair] for pair in self._names]
        ).T
        return material if material.any() else part

    def names_of(self, faces: Array) -> list[str]:
        """What to call the surfaces that hold these faces."""
        pairs = (self._names[index] for index in np.unique(self.part_of[faces]))
        return list(dict.fromkeys(filter(None, (part or material for material, part in pairs))))

    @cached_property
    def ground(self) -> Array:
        """Whether each face is ground, for when the user does not say."""
        dry = ~self.water & (self.part_of < self._own)
        kinds = np.array([*map(_kind, self._names)])[self.part_of]
        named = dry & (kinds == "ground")
        if (self.plan_areas[named] > 0).any():
            named &= ~self._backdrop(named)
            return named | self._akin(named, dry & (kinds == ""), dry)
        for chosen in (dry & (kinds != "built"), dry):
            if (self.plan_areas[chosen] > 0).any():
                return chosen & ~self._standing(dry, chosen)
        return dry

    def _akin(self, ground: Array, unnamed: Array, dry: Array) -> Array:
        """Whether each face is of a large part that wears the ground's material, beside it."""
        worn = {self.parts[index].material for index in np.unique(self.part_of[ground])}
        areas = np.bincount(self.part_of, self.plan_areas.clip(0))
        share = areas / self.plan_areas[ground].clip(0).sum()
        alike = np.array([part.material in worn for part in self.parts])
        # Parts that were given no material have nothing in common, and a far larger is a horizon.
        alike &= np.array(
            [bool(part.material.textures or holds_masks(part)) for part in self.parts]
        )
        akin = unnamed & (alike & (share > 0.25) & (share < 100))[self.part_of]
        return akin & ~self._standing(dry, ground | akin) if akin.any() else akin

    def _backdrop(self, ground: Array) -> Array:
        """Whether each face is of a vast, coarse plain that only gives the level a horizon."""
        areas = np.bincount(self.part_of[ground], self.plan_areas[ground].clip(0))
        plain = self.part_of == areas.argmax()
        vast = areas.max() > max(_LEAST_BACKDROP, 100 * (areas.sum() - areas.max()))
        return plain & (vast and plain.sum() < (ground & ~plain).sum())

    def _standing(self, among: Array, chosen: Array) -> Array:
        """Whether each face is of a connected piece that lies mostly over a far larger one."""
        from scipy.sparse import coo_array
        from scipy.sparse.csgraph import connected_components

        keys = np.c_[self.mesh.positions + 0.0, np.zeros(len(self.mesh.positions))].astype("f4")
        keys[self.mesh.triangles, 3] = self.part_of[:, None]
        welded = np.unique(keys.view("V16").ravel(), return_inverse=True)[1][self.mesh.triangles]
        edges = welded[:, :2].ravel(), welded[:, 1:].ravel()
        graph = coo_array((np.ones(len(edges[0]), bool), edges), (len(keys), len(keys)))
        pieces = connected_components(graph, directed=False)[1][welded[:, 0]]
        tops = np.flatnonzero(among & (self.plan_areas > 0))
        areas = np.bincount(pieces[tops], self.plan_areas[tops], pieces.max() + 1)
        asked = tops[areas[pieces[tops]] < areas.max() / 2]
        raised = np.zeros(len(asked), bool)
        if len(asked):
            points = self.corners[asked].mean(axis=1)
            columns = Columns(self.corners[tops], points.min(axis=0), points.max(axis=0))
            for which, faces, gaps, _ in columns.crossings(points.T):
                larger = areas[pieces[tops[faces]]] > 2 * areas[pieces[asked[which]]]
                raised[which[larger & (gaps < 1e-3)]] = True
        over = np.bincount(pieces[asked], self.plan_areas[asked] * raised, len(areas))
        # A piece with no top, such as a wall, is no ground either.
        standing = ((over > areas / 2) | (areas == 0))[pieces]
        return standing if (chosen & ~standing).any() else np.zeros_like(standing)

    def vertex_colours(self, points: Array, faces: Array) -> Array:
        """(n, 3) linear, at (3, n) points on these faces. They are white where there are none."""
        return self._blended(self._tints, self._shares(points, faces), faces)

    def colours(self, points: Array, faces: Array, as_filed: bool = False) -> Array:
        """(n, 3) the surface's linear colour: its tint, vertex colours and texture together.

        Unless `as_filed`, turf stands in for masks and for a blank material.
        """
        shares, owners = self._shares(points, faces), self.part_of[faces]
        found = self._blended(self._tints if as_filed else self._shown_tints, shares, faces)
        for index in np.unique(owners):
            part, own = self.parts[index], owners == index
            if is_blank(part) and not as_filed:
                found[own] = TURF
                continue
            if index not in self._looks:
                self._looks[index] = _look(part)
            look = self._looks[index]
            found[own] *= look.colour[:3]
            if look.vertex_colours is not None:
                triangles = part.mesh.triangles[faces[own] - self.part_of.searchsorted(index)]
                found[own] = np.einsum("nc,nck->nk", shares[own], look.vertex_colours[triangles])
            if look.texture is not None:
                uvs = self._blended(self.mesh.uvs, shares[own], faces[own])
                found[own] *= _texels(look.texture, uvs * look.uv_scale + look.uv_offset)
        return found

    @cached_property
    def _tints(self) -> Array:
        return _tints_of(self.parts)

    @cached_property
    def _shown_tints(self) -> Array:
        return _tints_of([*map(as_shown, self.parts)])

    def _shares(self, points: Array, faces: Array) -> Array:
        """(n, 3) barycentric weights."""
        shares = np.empty((len(faces), 3), np.result_type(self.corners, points))
        for some in bands(len(faces), 9):
            corners = self.corners.take(faces[some], axis=0).transpose(1, 2, 0)
            a, b, c = (np.subtract(each, points[:, some], order="C").T for each in corners)
            sides = (cross(*pair).T for pair in ((b, c), (c, a), (a, b)))
            areas = np.array([np.sqrt(x * x + y * y + z * z) for x, y, z in sides])
            shares[some] = (areas / np.maximum(areas.sum(axis=0), 1e-30)).T
        return shares

    def _blended(self, values: Array, shares: Array, faces: Array) -> Array:
        corners = values.take(self.mesh.triangles.take(faces, axis=0), axis=0)
        return np.einsum("nc,nck->nk", shares, corners)


def _tints_of(parts: Sequence[Part]) -> Array:
    meshes = [part.mesh for part in parts]
    return np.concatenate(
        [np.ones_like(m.positions) if m.tints is None else m.tints[:, :3] for m in meshes]
    )


def _look(part: Part) -> Look:
    """An effect with no texture of its own has its colour in its still look."""
    material = part.material
    if material.texture is None and (look := look_of(part)).mesh is None:
        return look
    return Look(texture=material.texture).tinted(getattr(material.surface, "tint", "#ffffff"))


def _texels(texture: Texture, uvs: Array) -> Array:
    last = np.subtract(texture.pixels.shape[:2], 1)
    at = (uvs % 1 if texture.tiles else uvs)[:, ::-1] * (last + 1)
    rows, columns = at.clip(0, last).astype(np.intp).T
    channels = 3 if texture.pixels.shape[2] >= 3 else 1
    return colours.to_linear(texture.pixels[rows, columns, :channels] / np.float32(texture.peak))


def _words(name: str) -> set[str]:
    """`SM_DirtRoads.001` holds `sm`, `dirt`, `roads` and `road`."""
    words = [each.lower() for each in re.findall(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])", name)]
    return {*words, *(each.removesuffix("s") for each in words)}


def _kind(names: tuple[str, str]) -> str:
    """What a part's names call it. Its material's comes first, as one node may wear several."""
    for words in map(_words, names):
        for kind, telling in (("built", _BUILT), ("ground", _GROUND), ("water", _WATER)):
            if words & telling:
                # A river bed or a sea floor is under the water.
                under = kind == "water" and words & {"bed", "floor", "bank", "bottom", "shore"}
                return "" if under else kind
    return ""


def _sways(part: Part) -> bool:
    return part.mesh.sway is not None and bool(part.mesh.sway.weight.any())


def is_foliage(part: Part) -> bool:
    """Low-poly rock and ground are lit as leaves are, but neither sway nor have holes."""
    texture = part.material.texture
    cut_out = texture is not None and texture.alpha is not None
    return part.material.shader.lighting == "leaf" and (cut_out or _sways(part))


def is_water(part: Part, names: tuple[str, str] | None = None) -> bool:
    if part.material.shader.lighting == "water":
        return True
    # A water tower is not water: water is a sheet, or a shallow box.
    width, height, depth = np.ptp(part.mesh.positions, axis=0)
    kind = _kind(names or (part.material.name, part.name))
    return kind == "water" and height <= 0.5 * max(width, depth)


def _scattered_solids(asset: Asset) -> list[Part]:
    """The rocks and trunks that a level has already, as plain parts."""
    parts, room = [], _MOST_SCATTERED_TRIANGLES
    for scatter in asset.scatters:
        for part in scatter.levels[0]:
            mesh = part.mesh
            low = mesh.positions[mesh.triangles, 1].min(axis=1) < _TRUNK_HEIGHT
            triangles = mesh.triangles[low] if _sways(part) else mesh.triangles
            needed = len(triangles) * len(scatter.instances)
            if not is_foliage(part) and 0 < needed <= room:
                room -= needed
                used, renumbered = np.unique(triangles, return_inverse=True)
                bare = Mesh(mesh.positions[used], renumbered.reshape(-1, 3))
                parts.append(Part(transform(bare, scatter.instances.matrices()), name=scatter.name))
    return parts
