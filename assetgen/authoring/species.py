"""The tables and keys of a species. The defaults make a plain broadleaf tree.

Lengths of wood and foliage are shares of the tree's height, so a species suits any size.
"""

from collections.abc import Mapping
from operator import attrgetter
from typing import Annotated, Any, Literal, Self, TypeAlias

import msgspec

from assetgen.core.copying import Replaceable
from assetgen.core.errors import AssetgenError, unknown
from assetgen.core.parameters import Colour, Controls, Parameter, only, param, parameters_of

Colours: TypeAlias = Annotated[tuple[Colour, ...], msgspec.Meta(min_length=1, max_length=8)]
Widths: TypeAlias = Annotated[
    tuple[Annotated[float, msgspec.Meta(ge=0.01, le=1)], ...],
    msgspec.Meta(min_length=2, max_length=32),
]
_BROADLEAF, _CONIFER, _PALM = only("broadleaf"), only("conifer"), only("palm")
_LIMBED = only("broadleaf", "conifer", "arms")
_OUTLINED = only("alternate", "palmate", "needles", "pinnate", "strands")


class Plant(Controls, frozen=True, kw_only=True):
    """The whole plant."""

    group = "plant"
    height: Annotated[float, param("Usual height", 0.1, 100, "m")] = 8.0
    wood_share: Annotated[float, param("Share of the triangles for wood", 0.1, 0.9)] = 0.33
    sway: Annotated[float, param("Multiplies how far the wind bends it", 0, 2)] = 1.0


class Trunk(Controls, frozen=True, kw_only=True):
    """The main stem. Lengths are shares of the plant's height."""

    group = "trunk"
    height: Annotated[float, param("Length of the trunk", 0.1, 1)] = 0.62
    radius: Annotated[float, param("Radius above the roots", 0.004, 0.15)] = 0.052
    taper: Annotated[float, param("Share of the radius lost by the top", 0, 0.95)] = 0.68
    belly: Annotated[float, param("Swells its middle, like a bottle's", 0, 1)] = 0.0
    gnarl: Annotated[float, param("Depth of the folds that twist up it", 0, 0.5)] = 0.0
    wander: Annotated[float, param("How far it winds from side to side", 0, 0.1)] = 0.022
    lean: Annotated[float, param("How far its top stands off centre", 0, 0.5)] = 0.05
    upright: Annotated[float, param("Share of it over which the lean sets in", 0.05, 1)] = 0.45
    flare: Annotated[float, param("How much the roots widen its foot", 0, 3)] = 1.0
    buttresses: Annotated[int, param("Roots that show; 0 for a round foot", 0, 8)] = 5
    stems: Annotated[int, param("Trunks that rise from one foot", 1, 24)] = 1
    spacing: Annotated[float, param("Radius of the ground that they share", 0, 0.3)] = 0.03
    sides: Annotated[int, param("Faces round it, at the usual detail", 4, 32)] = 15
    segments: Annotated[int, param("Faces along it, at the usual detail", 4, 32)] = 11


class Wood(Controls, frozen=True, kw_only=True):
    """What grows from the trunk. Lengths are shares of the plant's height."""

    group = "wood"
    form: Annotated[
        Literal["broadleaf", "conifer", "palm", "arms"],
        param("Forks that fill an egg, whorls that make a cone, a bare trunk, or a cactus's arms"),
    ] = "broadleaf"
    fork: Annotated[float, param("Share of the trunk with no limbs", 0.05, 0.8), _LIMBED] = 0.36
    crown_radius: Annotated[float, param("Half the crown's width", 0.04, 1), _LIMBED] = 0.38
    crown_rise: Annotated[float, param("From its centre to its top", 0.05, 0.7), _BROADLEAF] = 0.32
    crown_centre: Annotated[float, param("Height of its centre", 0.1, 0.9), _BROADLEAF] = 0.52
    crown_base: Annotated[
        float, param("-1 fills the whole egg, and 0 its upper half", -1, 0.8), _BROADLEAF
    ] = -0.15
    narrowing: Annotated[float, param("Narrows the crown's top", 0, 0.9), _BROADLEAF] = 0.0
    clump: Annotated[float, param("Radius of a branch's foliage", 0.02, 0.3), _BROADLEAF] = 0.11
    flatness: Annotated[float, param("Presses each clump into a layer", 0, 1), _BROADLEAF] = 0.25
    lift: Annotated[float, param("Turns the twigs up, or down", -2, 2), _BROADLEAF] = 0.15
    crook: Annotated[float, param("How far limbs and branches zigzag", 0, 3), _BROADLEAF] = 1.0
    arch: Annotated[
        float, param("Limbs go out and then up at 0, up and then out at 1", 0, 1), _BROADLEAF
    ] = 0.3
    limbs: Annotated[int, param("Limbs on the trunk", 3, 40), _BROADLEAF] = 16
    branches: Annotated[int, param("Branches on each limb", 1, 8), _BROADLEAF] = 4
    twigs: Annotated[int, param("Twigs on each branch", 1, 8), _BROADLEAF] = 4
    twiglets: Annotated[int, param("Finer forks on each twig", 0, 4), _BROADLEAF] = 0
    whorls: Annotated[int, param("Rings of limbs up the trunk", 2, 30), _CONIFER] = 11
    whorl_limbs: Annotated[int, param("Limbs in each ring", 2, 12), _CONIFER] = 7
    sag: Annotated[float, param("Droop of the lowest limbs", -60, 60, "degrees"), _CONIFER] = 20.0
    top_sag: Annotated[float, param("Droop of the highest", -60, 60, "degrees"), _CONIFER] = 25.0
    upturn: Annotated[float, param("Curves their tips up", -40, 40, "degrees"), _CONIFER] = -8.0
    roundness: Annotated[float, param("A cone at 0, and a dome at 1", 0, 1), _CONIFER] = 0.0
    raggedness: Annotated[float, param("How far limbs differ", 0, 4), _CONIFER] = 1.0
    side_shoots: Annotated[int, param("Forks on each limb", 0, 8), _CONIFER] = 0
    arms: Annotated[int, param("Arms on the trunk", 0, 12), only("arms")] = 4
    fruits: Annotated[int, param("Fruits under the fronds", 1, 20), _PALM] = 5
    fruit_size: Annotated[float, param("Multiplies a coconut's size", 0.1, 2), _PALM] = 1.0
    limb_thickness: Annotated[
        float, param("A limb's radius over the trunk's", 0.1, 0.95), _LIMBED
    ] = 0.62
    sides: Annotated[int, param("Faces round a limb or fruit, at the usual detail", 3, 12)] = 6
    segments: Annotated[int, param("Faces along one, at the usual detail", 2, 12)] = 6
    branch_segments: Annotated[int, param("Faces along a branch", 1, 6), _BROADLEAF] = 2


class Cards(Controls, frozen=True, kw_only=True):
    """The cards that carry the leaves. Lengths are shares of the plant's height."""

    group = "foliage"
    form: Annotated[
        Literal["tufts", "boughs", "fronds", "curtains", "rosettes"],
        param("Cards round twigs, flat on limbs, arching from the top, hanging, or on each tip"),
    ] = "tufts"
    length: Annotated[float, param("Length of a card", 0.02, 0.8)] = 0.116
    width: Annotated[float, param("Width of a card", 0.02, 0.4), only("curtains")] = 0.115
    cards: Annotated[
        int, param("Cards of that length that fill the crown", 50, 5000), only("tufts")
    ] = 1300
    droop: Annotated[
        float, param("Turns the cards down, or up", -2, 2), only("tufts", "boughs")
    ] = 0.0
    fronds: Annotated[int, param("Number of fronds", 3, 80), only("fronds")] = 26
    headroom: Annotated[float, param("How far the leaves stand above the wood", 0, 0.5)] = 0.07
    shade: Annotated[float, param("Leaf area that darkens the crown's inside", 0, 30)] = 5.5


class Leaf(Controls, frozen=True, kw_only=True):
    """The spray of leaves that is painted on a card."""

    group = "leaf"
    form: Annotated[
        Literal["alternate", "palmate", "needles", "pinnate", "bipinnate", "strands"],
        param("Simple leaves, five-lobed ones, needles, a feather, a fern's frond, or long shoots"),
    ] = "alternate"
    shoots: Annotated[
        int,
        param("Side shoots, strands, or pairs of a frond's ribs", 1, 24),
        only("alternate", "palmate", "needles", "bipinnate", "strands"),
    ] = 9
    count: Annotated[int, param("Leaves on each shoot, or pairs of leaflets", 2, 100)] = 8
    length: Annotated[float, param("A leaf's length over the spray's", 0.03, 0.5)] = 0.19
    width: Annotated[float, param("A leaf's width over its length", 0.03, 1.5)] = 0.68
    outline: Annotated[Widths, param("Widths of a leaf, from stalk to tip"), _OUTLINED] = (
        0.05, 0.3, 0.56, 0.8, 1.0, 0.98, 0.72, 0.42,
    )  # fmt: skip
    points: Annotated[int, param("Points along a leaf; lobes and teeth need many", 5, 64)] = 33
    lobes: Annotated[float, param("Lobes along each edge", 0, 12), _OUTLINED] = 0.0
    lobe_depth: Annotated[float, param("Depth of the bays between them", 0, 0.9), _OUTLINED] = 0.5
    teeth: Annotated[float, param("Depth of the teeth on the edge", 0, 0.4), _OUTLINED] = 0.0
    veins: Annotated[int, param("Pairs of side veins", 0, 12)] = 0
    twig_colour: Annotated[Colour | None, param("None takes the leaves' last colour")] = None


class Bark(Controls, frozen=True, kw_only=True):
    """The tiling texture of the wood."""

    group = "bark"
    form: Annotated[
        Literal["furrowed", "papery", "plated", "ringed", "smooth", "jointed", "ribbed"],
        param("Ridges, dashes and scars, plates, rings, mottled skin, a cane, or spiny ribs"),
    ] = "furrowed"
    columns: Annotated[
        int,
        param("Ridges, plates or ribs across a tile", 2, 32),
        only("furrowed", "plated", "ribbed"),
    ] = 10
    rows: Annotated[
        int,
        param("Ridges, plates, rings or spines up a tile", 1, 24),
        only("furrowed", "plated", "ringed", "ribbed"),
    ] = 2
    wander: Annotated[
        float, param("How far the cracks wind", 0, 0.1), only("furrowed", "plated")
    ] = 0.025
    relief: Annotated[float, param("Multiplies the depth of the pattern", 0, 3)] = 1.0
    contrast: Annotated[float, param("Multiplies its light and dark", 0, 2)] = 1.0
    colour: Annotated[Colour, param("The main colour")] = "#755a42"
    shade: Annotated[Colour, param("Colour of the cracks")] = "#362a25"
    highlight: Annotated[Colour, param("Colour of the crests")] = "#ab8d68"
    accent: Annotated[Colour, param("Colour of moss, peeled patches or spines")] = "#68693f"


class Seasons(Controls, frozen=True, kw_only=True):
    """How the leaves change through the year."""

    group = "seasons"
    spring: Annotated[Colours, param("Leaf colours in spring")] = ("#6fae3a", "#92c545", "#b7d65c")
    summer: Annotated[Colours, param("Leaf colours in summer")] = ("#437f31", "#5c9a38", "#83b243")
    autumn: Annotated[Colours, param("Leaf colours in autumn")] = (
        "#a8401f", "#d06a22", "#e2932c", "#d9b23c",
    )  # fmt: skip
    winter: Annotated[Colours, param("Leaf colours in winter")] = ("#66584a", "#85735d")
    evergreen: Annotated[bool, param("Keeps all its leaves all year")] = False
    spring_cards: Annotated[float, param("Share of cards in spring, unless evergreen", 0, 1)] = 0.85
    autumn_cards: Annotated[float, param("Share of cards in autumn, unless evergreen", 0, 1)] = 0.7
    dry_leaves: Annotated[float, param("Share of leaves left on bare twigs", 0, 1)] = 0.012
    blossom: Annotated[int, param("Flowers on each spray in spring", 0, 200)] = 0
    flower_size: Annotated[float, param("Multiplies a flower's size", 0.3, 5)] = 1.0
    spring_leaves: Annotated[float, param("Share of leaves that are out in blossom", 0, 1)] = 1.0
    petals: Annotated[Colours, param("Colours of the petals")] = ("#f78fb8", "#ffe2ea")
    stamens: Annotated[Colour, param("Colour of a flower's centre")] = "#f2c23e"
    snow: Annotated[int, param("Lumps of snow on each twig in winter", 0, 40)] = 0


class Fruit(Controls, frozen=True, kw_only=True):
    """Solid fruit or cones on the outer twigs."""

    group = "fruit"
    summer: Annotated[int, param("Number in summer", 0, 300)] = 0
    autumn: Annotated[int, param("Number in autumn", 0, 300)] = 0
    radius: Annotated[float, param("As a share of the plant's height", 0.001, 0.05)] = 0.012
    length: Annotated[float, param("Its length over its width", 0.5, 6)] = 1.0
    colours: Annotated[Colours, param("Each has one between these")] = ("#c92a22", "#e8642c")


TABLES = (Plant, Trunk, Wood, Cards, Leaf, Bark, Seasons, Fruit)
KEYS = {each.name: each for table in TABLES for each in parameters_of(table).values()}


class Species(Replaceable, msgspec.Struct, frozen=True):
    """A kind of plant: its wood, foliage, leaf, bark and seasons. `load_species` reads one.

    >>> Species("elm").tuned({"trunk.lean": 0.2}).trunk.lean
    0.2
    """

    name: str
    """It seeds the painting, so that two species never share a texture's random choices."""
    plant: Plant = Plant()
    trunk: Trunk = Trunk()
    wood: Wood = Wood()
    foliage: Cards = Cards()
    leaf: Leaf = Leaf()
    bark: Bark = Bark()
    seasons: Seasons = Seasons()
    fruit: Fruit = Fruit()

    def tuned(self, changes: Mapping[str, Any]) -> Self:
        """A copy with new values for keys such as `trunk.lean`."""
        tables: dict[str, dict[str, Any]] = {}
        for key, value in changes.items():
            if key not in KEYS:
                raise unknown("key", key, KEYS)
            table, _, field = key.partition(".")
            tables.setdefault(table, {})[field] = KEYS[key].parse(value)
        result = self.replace(**{n: getattr(self, n).replace(**new) for n, new in tables.items()})
        if idle := [key for key in changes if not _acts(KEYS[key], result)]:
            table = idle[0].partition(".")[0]
            keys = ", ".join(key for key in idle if key.startswith(f"{table}."))
            form = getattr(result, table).form
            raise AssetgenError(f"{keys} would do nothing, since {table}.form is {form}.")
        return result


def values_of(species: Species) -> dict[str, Any]:
    """The value of each key that acts on the species' forms."""
    return {key: attrgetter(key)(species) for key, each in KEYS.items() if _acts(each, species)}


def _acts(key: Parameter, species: Species) -> bool:
    return not key.forms or getattr(species, key.name.partition(".")[0]).form in key.forms
