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


def test_a_recipes_settings_include_its_light():
    @ag.recipe
    def misty() -> ag.Asset:
        """A blade in mist."""
        return ag.make("grass_strand").replace(light=ag.Light.preset("dusk", mist=0.7))

    own = {each.name: each.default for each in ag.settings_of(misty)}
    plain = {each.name: each.default for each in ag.settings_of("grass_strand")}
    assert (own["light.mist"], own["light.preset"]) == (0.7, "")
    assert (plain["light.mist"], plain["light.preset"]) == (0, "noon")
