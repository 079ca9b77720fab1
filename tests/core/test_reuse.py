import numpy as np

from assetgen import Random, Texture
from assetgen.core.reuse import reusable, reusing
from assetgen.textures import bark


def test_a_result_is_made_once_in_a_scope_and_not_kept_after_it():
    made = []
    ramp = reusable(lambda count: made.append(count) or np.arange(count))
    with reusing():
        for count in (3, 4, 3, 4, 3):
            found = ramp(count)
            assert found.tolist() == [*range(count)]
            found += 1
    ramp(3)
    assert made == [3, 4, 3]


def test_an_image_that_changed_in_between_is_read_again():
    image = Texture(np.full((16, 16, 3), 40, np.uint8))
    with reusing():
        dark = bark(Random(), image=image)[0].pixels.copy()
        image.pixels[:] = 200
        assert bark(Random(), image=image)[0].pixels.mean() > dark.mean() + 100
