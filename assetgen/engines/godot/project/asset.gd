@tool
extends Node3D
## The root of a bundle's scene. Gives the imported meshes their materials, bounds and ranges.
## No script here has a class_name, since a project may hold many copies of this folder.

const Field = preload("field.gd")
const Rules = preload("rules.gd")
const Weather = preload("weather.gd")

## Above 1, detail stays for longer.
@export_range(0.1, 10.0) var lod_scale := 1.0:
	set(value):
		lod_scale = value
		if _sight:
			fit(_sight)
## The scene-wide values that the bundle was tuned with.
@export_storage var wind := {}
## For each LOD, an entry for each of its meshes.
@export_storage var levels := []
@export_storage var fields := []
## In place of `levels`, for a user's own model: its materials, and how far it can lean.
@export_storage var by_name := {}
@export_storage var sway := 0.0

var _sight := Vector2.ZERO
var _ranged := []
var _planted: Array[Field] = []


# Also when it is moved to another viewport.
func _enter_tree() -> void:
	if is_node_ready():
		_weather().follow(self)


func _ready() -> void:
	if wind:
		add_to_group(&"assetgen_plants")
	var weather := _weather()
	for level in levels.size():
		var entries: Array = levels[level]
		var nodes := get_node("LOD%d" % level).find_children("*", "MeshInstance3D", true, false)
		for index in nodes.size():
			var node: MeshInstance3D = nodes[index]
			if index < entries.size():
				_dress(node, entries[index], weather)
				_ranged.append({"node": node, "level": level, "size": entries[index]["size"]})
			else:
				# Godot ignores glTF's instancing, and piles a field's chunks at the origin.
				node.hide()
	if by_name:
		for node in get_node("LOD0").find_children("*", "MeshInstance3D", true, false):
			_dress_by_name(node, weather)
	for field in fields:
		var planted := Field.new()
		planted.plant(field, weather)
		_planted.append(planted)
		add_child(planted, false, Node.INTERNAL_MODE_BACK)
	weather.follow(self)


## Sets every range for a camera's `sight`, which rules.gd describes.
func fit(sight: Vector2) -> void:
	_sight = sight
	var scaled := global_basis.get_scale().abs() if is_inside_tree() else Vector3.ONE
	var node_scale := scaled[scaled.max_axis_index()]
	for each in _ranged:
		var detail := Rules.detail_distance(each["size"], sight) * lod_scale * node_scale
		var next: int = each["level"] + 1
		var end := Rules.lod_start(next, detail) if next < levels.size() else 0.0
		each["node"].visibility_range_begin = Rules.lod_start(each["level"], detail)
		each["node"].visibility_range_end = end
	for planted in _planted:
		planted.fit(sight, lod_scale, node_scale)


func _weather() -> Node:
	var root := get_tree().root
	if not root.has_meta(&"assetgen_weather"):
		var weather := Weather.new()
		root.set_meta(&"assetgen_weather", weather)
		root.add_child.call_deferred(weather, false, Node.INTERNAL_MODE_BACK)
	return root.get_meta(&"assetgen_weather")


func _dress_by_name(node: MeshInstance3D, weather: Node) -> void:
	node.extra_cull_margin = sway
	for surface in node.mesh.get_surface_count():
		var imported := node.mesh.surface_get_material(surface)
		if imported and by_name.has(imported.resource_name):
			var material: Material = by_name[imported.resource_name]
			node.set_surface_override_material(surface, weather.share(material))


func _dress(node: MeshInstance3D, entry: Dictionary, weather: Node) -> void:
	node.custom_aabb = entry["box"]
	if not entry["shadows"]:
		node.cast_shadow = GeometryInstance3D.SHADOW_CASTING_SETTING_OFF
	for surface in entry["materials"].size():
		node.set_surface_override_material(surface, weather.share(entry["materials"][surface]))
