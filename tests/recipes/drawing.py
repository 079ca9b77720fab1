"""Settings drawn from what parameters declare."""

import math
import os
import re

from msgspec import inspect

from assetgen import AssetgenError

DRAWS = int(os.environ.get("DRAWS", "10"))
# Only the top of what drives the cost is cut off.
CAPS = {
    "size": 96,
    "segments": 64,
    "count": 400,
    "woods": 0,
    "blades": 400,
    "coverage.bake_size": 128,
    "triangles": 12_000,
}


def any_value(rng, kind, cap=math.inf):
    match kind:
        case inspect.Metadata():
            return any_value(rng, kind.type, cap)
        case inspect.BoolType():
            return rng.random() < 0.5
        case inspect.LiteralType():
            return rng.choice(kind.values)
        case inspect.TupleType():
            return tuple(any_value(rng, item) for item in kind.item_types)
        case inspect.VarTupleType():
            count = rng.choice([kind.min_length, kind.max_length])
            return tuple(any_value(rng, kind.item_type) for _ in range(count))
        case inspect.StrType():
            return rng.choice(["#000000", "#ffffff", f"#{rng.randbytes(3).hex()}"])
    low, high = kind.ge, max(kind.ge, min(kind.le, cap))
    # Wide ranges are mostly large numbers, so some draws keep close to the bottom, or to 0.
    small, tiny = 10 ** rng.uniform(-7, 0), 10 ** -rng.choice([12, 20, 30, 42, 200, 320])
    share = rng.choice([0, 0, 1, 1, rng.random(), rng.random(), rng.random(), small, small, tiny])
    start = rng.choice([low, max(low, min(0, high))])
    value = min(start + (high - start) * share, high)
    return round(value) if isinstance(kind, inspect.IntType) else value


def any_settings(rng, parameters, caps=CAPS):
    """Some draws set everything. Others set a few, and so get past refusals of unsuited pairs."""
    chance, drawn = rng.choice([0.2, 0.6, 1]), {}
    for name, each in parameters.items():
        cap = caps.get(name, math.inf)
        if isinstance(each.kind, inspect.StrType) and not each.is_colour:
            continue
        if rng.random() < chance:
            unset = each.is_optional and rng.random() < 0.2
            drawn[name] = None if unset else any_value(rng, each.kind, cap)
        elif name in caps and each.default > cap:
            drawn[name] = max(each.kind.ge, cap)
    if drawn.get("density"):
        width = drawn.get("width", parameters["width"].default)
        most = max(caps["count"] / width**2, parameters["density"].kind.ge)
        drawn["density"] = min(drawn["density"], most)
    return drawn


def require_clear(refusal, keys):
    """It is no crash in disguise, and names one of the keys, as `slope` does `min_slope`."""
    assert isinstance(refusal.__cause__, AssetgenError | None), refusal
    assert "faulty asset" not in str(refusal), refusal
    subjects = {re.split("[._]", key)[-1] for key in keys}
    assert subjects & set(re.findall("[a-z]+", str(refusal))), refusal
