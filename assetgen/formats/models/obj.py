"""OBJ and MTL text. trimesh keeps either objects' or materials' names, and hides missing files."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field

import numpy as np

from assetgen.core.arrays import Array

# Such as `-s 1 1 1` or `-clamp on`, before a map's file name.
_OPTIONS = re.compile(r"^(-[a-z]+(\s+(on|off|[-+.\d]+|[rgbmlz])(?=\s))+\s+)+")
_NAMING = re.compile(rb"(?i)\W*(o|g|usemtl|newmtl|mtllib|map_\w+|bump|norm)\s")


@dataclass(frozen=True)
class Shape:
    """Triangles of one object and material, with V running up the image."""

    name: str
    material: str
    positions: Array
    triangles: Array
    normals: Array | None
    uvs: Array | None
    colours: Array | None
    """sRGB in 0..1."""
    node: int | None = None
    """For a format that has nodes. Otherwise shapes of one name share a node."""


@dataclass
class Obj:
    shapes: list[Shape] = field(default_factory=list)
    libraries: list[str] = field(default_factory=list)


def _uncommented(data: bytes) -> bytes:
    """Comments may be in any encoding, or end in a backslash. A name may hold a `#`."""
    first, *rest = re.split(rb"(#[^\r\n]*)", data)
    kept = [first]
    for comment, after in zip(rest[::2], rest[1::2], strict=True):
        line = re.split(rb"[\r\n]", kept[-1][-1000:])[-1]
        kept += comment * bool(_NAMING.match(line)), after
    return b"".join(kept)


def _statements(data: bytes) -> Iterator[tuple[str, str]]:
    for line in re.sub(r"\\\r?\n", " ", _uncommented(data).decode("utf-8-sig")).splitlines():
        if words := line.split(None, 1):
            yield words[0], words[1].strip() if len(words) > 1 else ""


def parse_mtl(data: bytes) -> dict[str, dict[str, str]]:
    """Each material's statements, by their keywords in lower case."""
    materials: dict[str, dict[str, str]] = {}
    current: dict[str, str] = {}
    for key, rest in _statements(data):
        if key.lower() == "newmtl":
            current = materials[rest] = {}
        else:
            current[key.lower()] = _OPTIONS.sub("", rest).strip('"')
    return materials


def parse_obj(data: bytes) -> Obj:
    obj = Obj()
    rows: dict[str, list[str]] = {"v": [], "vt": [], "vn": []}
    names = {"o": "", "g": "", "usemtl": ""}
    corners: dict[tuple[str, ...], list[str]] = defaultdict(list)
    for key, rest in _statements(data):
        if key in rows:
            rows[key].append(rest)
        elif key == "f":
            face = rest.split()
            if len(face) < 3:
                raise ValueError("a face has fewer than three corners")
            if "-" in rest:
                face = [_absolute(corner, rows) for corner in face]
            fan = corners[tuple(names.values())]
            for second in range(1, len(face) - 1):
                fan += face[0], face[second], face[second + 1]
        elif key in names:
            names |= {"g": ""} if key == "o" else {}
            names[key] = rest
        elif key == "mtllib":
            obj.libraries += re.split(r"(?i)(?<=\.mtl)\s+", rest.strip('"'))
    if not corners:
        return obj
    coloured = all(len(row.split()) >= 6 for row in rows["v"])
    widths = (6 if coloured else 3, 2, 3)
    tables = [_table(lines, width) for lines, width in zip(rows.values(), widths, strict=True)]
    for (title, group, material), fan in corners.items():
        name = " ".join(dict.fromkeys(filter(None, (title, group))))
        obj.shapes.append(_shape(name, material, fan, tables))
    return obj


def _absolute(corner: str, rows: dict[str, list[str]]) -> str:
    """A negative index counts back from the latest row."""
    return "/".join(
        str(len(known) + 1 + int(index)) if index.startswith("-") else index
        for index, known in zip(corner.split("/"), rows.values(), strict=False)
    )


def _table(lines: list[str], width: int) -> Array:
    if not all(lines):
        raise ValueError("a vertex has no numbers")
    return np.loadtxt(lines, usecols=range(width), ndmin=2) if lines else np.zeros((0, width))


def _shape(name: str, material: str, fan: list[str], tables: list[Array]) -> Shape:
    numbers: dict[str, int] = {}
    triangles = np.array([numbers.setdefault(corner, len(numbers)) for corner in fan])
    indices = np.array(
        [[int(index or 0) for index in f"{corner}//".split("/")[:3]] for corner in numbers]
    )
    if indices.min() < 0 or not indices[:, 0].all() or any(indices.max(0) > [*map(len, tables)]):
        raise ValueError("a face names a vertex that is not there")
    # In the file's own order.
    order = np.argsort(indices[:, 0], kind="stable")
    v, vt, vn = indices[order].T - 1
    return Shape(
        name,
        material,
        tables[0][v, :3],
        np.argsort(order)[triangles].reshape(-1, 3),
        tables[2][vn] if vn.min() >= 0 else None,
        tables[1][vt] * (vt >= 0)[:, None] if vt.max() >= 0 else None,
        tables[0][v, 3:] if tables[0].shape[1] > 3 else None,
    )
