import numpy as np
import pytest

from assetgen.core.arrays import first_at, smoothstep, wrapped


@pytest.mark.parametrize("count", [1, 9, 256, 300])
def test_first_at_breaks_ties_as_argmin_and_argmax_do(count):
    layers = np.random.default_rng(count).integers(0, 200, (count, 30, 20))
    np.testing.assert_array_equal(first_at(layers, layers.min(axis=0)), layers.argmin(axis=0))
    np.testing.assert_array_equal(first_at(layers, layers.max(axis=0)), layers.argmax(axis=0))


def test_wrapped_is_the_remainder_below_zero_too():
    whole = np.arange(-30, 30, dtype=np.int32)
    np.testing.assert_array_equal(wrapped(whole, 7), whole % 7)


def test_smoothstep_takes_a_number_and_leaves_an_array_alone():
    values = np.array([-1, 0.25, 2])
    np.testing.assert_allclose(smoothstep(0, 1, values), [0, 0.15625, 1])
    np.testing.assert_array_equal(values, [-1, 0.25, 2])
    assert smoothstep(0, 2, 1) == 0.5
