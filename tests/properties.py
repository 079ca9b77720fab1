"""What the property tests of species files and rules files share."""

import os
import re

from msgspec import inspect

from assetgen import AssetgenError
from tests.recipes import drawing

DRAWS = int(os.environ.get("DRAWS", "10"))


def any_value(rng, kind, *cap):
    if isinstance(kind, inspect.VarTupleType):
        count = rng.choice([kind.min_length, kind.max_length])
        return tuple(any_value(rng, kind.item_type) for _ in range(count))
    return drawing.any_value(rng, kind, *cap)


def require_clear(refusal, keys):
    """It is no crash in disguise, and names one of the keys, as `slope` does `min_slope`."""
    assert isinstance(refusal.__cause__, AssetgenError | None), refusal
    assert "faulty asset" not in str(refusal), refusal
    subjects = {re.split("[._]", key)[-1] for key in keys}
    assert subjects & set(re.findall("[a-z]+", str(refusal))), refusal
