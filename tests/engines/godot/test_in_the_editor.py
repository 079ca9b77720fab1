"""Ordinary use of the editor is no edit, and a level survives its bundles being moved."""

import assetgen
from tests.engines.godot.marks import IN_GODOT
from tests.engines.godot.project import Project

pytestmark = IN_GODOT

LEVEL = """[gd_scene format=3]
[ext_resource type="PackedScene" path="res://nature/grass_field/grass_field.tscn" id="1"]
[ext_resource type="PackedScene" path="res://nature/rock/rock.tscn" id="2"]
[ext_resource type="PackedScene" path="res://nature/grass_field/godot/interactor.tscn" id="3"]
[ext_resource type="Script" path="res://saver.gd" id="4"]
[node name="Level" type="Node3D"]
script = ExtResource("4")
[node name="Field" parent="." instance=ExtResource("1")]
[node name="Rock" parent="." instance=ExtResource("2")]
[node name="Feet" parent="." instance=ExtResource("3")]
"""
SAVER = """@tool
extends Node3D
func _ready():
    if Engine.is_editor_hint():
        for frame in 30:
            await get_tree().process_frame
        $Rock.position.x = 3
        EditorInterface.save_scene_as(scene_file_path, false)
        get_tree().quit()
"""
OPEN = """
    func run(given):
        var level: Node = load("res://level.tscn").instantiate()
        var found := level.get_children().map(func(node): return node.scene_file_path)
        level.free()
        return found
"""


def test_a_level_is_saved_and_its_bundles_are_rebuilt_and_moved(tmp_path):
    def build(out, **settings):
        options = {"out": out, "engines": "godot", "preview": False}
        field = assetgen.build("grass_field", settings={"count": 200} | settings, **options)
        return field, assetgen.build("rock", settings={"size": 256}, **options)

    with Project(tmp_path) as project:
        nature, level = project.folder / "nature", project.folder / "level.tscn"
        bundles = build(nature)
        assert project.edit("--import") == []
        level.write_text(LEVEL)
        (project.folder / "saver.gd").write_text(SAVER)
        assert project.edit("--editor", "res://level.tscn", "--quit-after", "3000") == []
        assert level.read_text().count(' uid="uid://') == 5
        assert len(level.read_text()) < 2 * len(LEVEL)
        assert all(assetgen.check(each.folder).ok for each in bundles)
        build(nature, count=300)
        nature.rename(project.folder / "wilds")
        assert project.edit("--import") == []
        assert [path.split("/")[2] for path in project.ask(OPEN)] == ["wilds"] * 3
