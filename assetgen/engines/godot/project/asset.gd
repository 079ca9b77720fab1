@tool
extends Node3D
## The root of a bundle's scene. Fits its LODs to the camera, and plants its fields.
## No script here has a class_name, since a project may hold many copies of this folder.

const Field = preload("field.gd")
const Hidden = preload("hidden.gd")
const Rules = preload("rules.gd")
const Views = preload("views.gd")

## Above 1, detail stays for longer.
@export_range(0.1, 10.0) var lod_scale := 1.0:
	set(value):
		lod_scale = value
		_fit_again()
## Above 1, the shadows of fields reach further.
@export_range(0.0, 10.0) var shadow_scale := 1.0:
	set(value):
		shadow_scale = value
		_fit_again()
## Scattered trees and rocks are solid within this distance of a moving body. Read as it loads.
@export_range(0.0, 1000.0, 0.1, "or_greater", "suffix:m") var solid_within := 8.0
## The physics layers of scattered trees and rocks. Read as it loads.
@export_flags_3d_physics var solid_layers := 1
## By name. A change to one shows at once, on every copy of this scene.
@export var materials := {}
## The scene-wide values that the bundle was tuned with.
@export_storage var wind := {}
@export_storage var fields := []
## For a user's rigged model, which Godot imports: its materials, and how far it can lean.
@export_storage var by_name := {}
@export_storage var sway := 0.0

var _sight := Vector2.ZERO
var _planted: Array[Field] = []


func _notification(what: int) -> void:
	if what == NOTIFICATION_SCENE_INSTANTIATED:
		_tuck_lods_away()


# Also when it is moved to another viewport.
func _enter_tree() -> void:
	if is_node_ready():
		Hidden.node(Views).follow(self)


func _ready() -> void:
	if wind:
		add_to_group(&"assetgen_plants")
	if by_name:
		for node in get_node("Model").find_children("*", "MeshInstance3D", true, false):
			_dress_by_name(node)
	for field in fields:
		var planted := Field.new()
		planted.plant(field, solid_within, solid_layers)
		_planted.append(planted)
		add_child(planted, false, Node.INTERNAL_MODE_BACK)
	Hidden.node(Views).follow(self)


## Sets every range for a camera's `sight`, which rules.gd describes.
func fit(sight: Vector2) -> void:
	_sight = sight
	var scaled := global_basis.get_scale().abs() if is_inside_tree() else Vector3.ONE
	var node_scale := scaled[scaled.max_axis_index()]
	for node in _lods():
		var lod: Dictionary = node.get_meta(&"_detail")
		var detail := Rules.detail_distance(lod["size"], sight) * lod_scale * node_scale
		var next := Rules.lod_start(lod["level"] + 1, detail)
		node.visibility_range_begin = Rules.lod_start(lod["level"], detail)
		node.visibility_range_end = Rules.lod_end(detail) if lod["is_last"] else next
	for planted in _planted:
		planted.fit(sight, lod_scale, shadow_scale, node_scale)


func _fit_again() -> void:
	if _sight:
		fit(_sight)


func _lods() -> Array[Node]:
	return get_children(true).filter(func(node): return node.has_meta(&"_detail"))


# ProtonScatter merges all that `get_children` lists, so it would draw every LOD at once.
# Terrain3D uses `find_children`, which finds internal nodes too.
func _tuck_lods_away() -> void:
	for node in _lods():
		if node.get_meta(&"_detail")["level"] > 0:
			node.owner = null
			remove_child(node)
			add_child(node, false, Node.INTERNAL_MODE_BACK)
			node.owner = self


func _dress_by_name(node: MeshInstance3D) -> void:
	# It has no ranges, so only the finest LOD shows.
	if RegEx.create_from_string(r"(?i)lod[ _]?0*[1-9]").search(str(get_path_to(node))):
		node.hide()
	node.extra_cull_margin = sway
	for surface in node.mesh.get_surface_count():
		var imported := node.mesh.surface_get_material(surface)
		if imported and by_name.has(imported.resource_name):
			node.set_surface_override_material(surface, by_name[imported.resource_name])
