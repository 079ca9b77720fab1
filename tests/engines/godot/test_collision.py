"""What a character can stand on and walk into."""

import numpy as np
import pytest

from tests.engines.godot.marks import IN_GODOT, subjects

pytestmark = IN_GODOT

# A capsule 0.6 m wide falls onto the scene, and then heads for each point for so many ticks.
WALK = """
    func run(given):
        var scene: Node = load(given["scene"]).instantiate()
        root.add_child(scene)
        var player := CharacterBody3D.new()
        var shape := CollisionShape3D.new()
        shape.shape = CapsuleShape3D.new()
        shape.shape.radius = 0.3
        shape.position.y = 1.0
        player.add_child(shape)
        player.position = Vector3(given["start"][0], given["start"][1], given["start"][2])
        root.add_child(player)
        var stops := []
        for leg in given["legs"]:
            var met := {}
            for tick in leg[2]:
                await physics_frame
                var left := Vector3(leg[0] - player.position.x, 0.0, leg[1] - player.position.z)
                player.velocity = (left * 60.0).limit_length(8.0) + Vector3.DOWN * 8.0
                player.move_and_slide()
                for hit in player.get_slide_collision_count():
                    met[player.get_slide_collision(hit).get_collider().name == "Body"] = true
            var bodies := scene.find_children("*", "StaticBody3D", true, false)
            stops.append({
                "at": [player.position.x, player.position.y, player.position.z],
                "stands": player.is_on_floor(),
                "met_copy": met.has(false),
                "solid": bodies.reduce(func(n, body): return n + body.get_shape_owners().size(), 0),
                "shown": scene.find_children("*", "MeshInstance3D").filter(
                    func(node): return node.visible and not node.visibility_range_begin).size(),
            })
        scene.free()
        return stops
"""


def walk(both, start, *legs):
    return both.project.ask(WALK, scene=both.scene, start=start, legs=legs)


@subjects("stock_pond")
def test_a_character_walks_across_the_pond_and_into_a_tree(both):
    scatters = {each.name: each for each in both.asset.scatters}
    x, _, z = scatters["willow"].instances.records["position"][0].tolist()
    legs = [(0, 30, 60), (0, 0, 280), (x, z, 200), (0, 0, 100), (0, -15, 140)]
    meadow, bed, tree, _, beyond = stops = walk(both, (0, 5, 30), *legs)
    assert all(each["stands"] for each in stops)
    assert bed["at"][1] < 0 < min(meadow["at"][1], beyond["at"][1])
    # Up the far bank, where a bush may stop it.
    assert beyond["at"][2] < -9
    assert tree["met_copy"]
    assert 0.3 < np.hypot(tree["at"][0] - x, tree["at"][2] - z) < 2
    # Only those near it.
    everything = sum(len(each.instances) for each in scatters.values() if each.collider)
    assert 1 < tree["solid"] < everything / 4
    assert meadow["solid"] < tree["solid"]


@subjects("stock_terrain", "stock_grass_field", "grid")
def test_a_character_lands_on_the_ground(both):
    part = both.asset.parts[0]
    x, _, z = (part.mesh.positions.mean(axis=0) + part.at).tolist()
    (_, low, _), (_, high, _) = both.bounds
    (stop,) = walk(both, (x, high + 1, z), (x, z, int(10 * (high - low) + 30)))
    assert stop["stands"]
    assert low - 0.05 < stop["at"][1] < high + 0.05


@subjects("users_levels", "users_animated")
def test_a_users_model_shows_one_lod_and_its_colonly_node_is_only_solid(both):
    (stop,) = walk(both, (0.3, 4, 0.3), (0.3, 0.3, 40))
    assert stop["at"][1] == pytest.approx(2, abs=0.02)
    assert stop["shown"] == 1
