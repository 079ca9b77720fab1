import pytest

import assetgen as ag
from assetgen.viewer.session import Session


@pytest.mark.parametrize("key", ["wind.trunk_sway", "wind.branch_sway", "wind.leaf_flutter"])
def test_the_controls_of_layers_need_a_layered_mesh(key):
    with pytest.raises(ag.AssetgenError, match=f"{key} would do nothing"):
        ag.make("grass_strand", settings={key: 1})
    assert key not in [each.name for each in ag.settings_of("grass_strand")]
    assert key not in [each.name for each in Session("grass_strand", 0, {}).groups["wind"]]
    bush = ag.make("bush", settings={key: 1, "size": 128})
    assert getattr(bush.materials[0].wind, key.removeprefix("wind.")) == 1
