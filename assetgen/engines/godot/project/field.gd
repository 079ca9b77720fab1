@tool
extends Node3D
## Many copies of one plant: what the camera sees, their shadows, and their colliders.

const Bands = preload("bands.gd")
const Copies = preload("copies.gd")
const Hidden = preload("hidden.gd")
const Policy = preload("policy.gd")
const Rules = preload("rules.gd")
const Solids = preload("solids.gd")
const Views = preload("views.gd")

## Cells are looked at again when a camera has moved about this many sizes of a copy.
const STRIDE = 0.25

var _field: Dictionary
var _seen: Bands
## Null unless the last level is an impostor. The shader then chooses between it and a mesh.
var _impostors: Bands
var _shadows: Bands
var _impostor: Material
var _followed := []
# Blades widen and trees fade by their level and their field, so each level wears copies of the bundle's
# materials. By an original: its copies, and the values that were last taken from it.
var _worn := {}
var _taken := {}
var _leaf_area := -1.0


func plant(field: Dictionary, solid_within: float, solid_layers: int) -> void:
	_field = field
	var copies := Copies.new(field["copies"])
	var meshes: Array[Mesh] = []
	var casters: Array[Mesh] = []
	var last: int = field["levels"].size() - 1
	var fades: bool = field.get("fades", false)
	for level in field["levels"]:
		# A compact bundle's meshes hold none.
		var materials: Array = level.get("materials", [])
		for surface in materials.size():
			level["mesh"].surface_set_material(surface, materials[surface])
		meshes.append(_own_copy(level) if fades or field["blade_width"] > 0.0 else level["mesh"])
		casters.append(level["mesh"] if fades else meshes[-1])
	_seen = Bands.new(field, copies, meshes, Vector2i(0, last - int(fades)))
	_shadows = Bands.new(field, copies, casters, Vector2i(0, last), true)
	if fades:
		_impostors = Bands.new(field, copies, meshes, Vector2i(last, last))
		_impostor = meshes[last].surface_get_material(0)
		add_child(_impostors)
	add_child(_seen)
	add_child(_shadows)
	if field["shape"] and not Engine.is_editor_hint():
		for chunk in copies.counts.size():
			add_child(Solids.new(copies, chunk, field["shape"], solid_within, solid_layers))


func fit(sight: Vector2, lod_scale: float, shadow_scale: float, node_scale: float) -> void:
	var detail := Rules.detail_distance(_field["size"], sight) * lod_scale
	var fine := Rules.fine_distance(_field["blade_width"], sight) * lod_scale
	var end := Rules.lod_end(detail)
	var shadow_end := minf(_field["shadow_distance"] * shadow_scale, end)
	var last: int = _field["levels"].size() - 1
	if _impostors:
		_seen.fit(detail, fine, detail * 2.0 ** (1.0 + Policy.FADE / last), node_scale)
		_impostors.fit(detail, fine, end, node_scale)
	else:
		_seen.fit(detail, fine, end, node_scale)
	_shadows.fit(detail * Policy.SHADOW_DETAIL, fine, shadow_end, node_scale)
	for material in _all_worn():
		if _impostors:
			var fade := Vector3(detail * node_scale, last, float(material == _impostor))
			material.set_shader_parameter(&"u_fade", fade)
		material.set_shader_parameter(&"u_fine_distance", fine * node_scale)
		material.set_shader_parameter(&"u_shadow_distance", maxf(shadow_end * node_scale, 0.001))
	_followed = []
	if is_inside_tree():
		_follow_cameras()


func _init() -> void:
	# After the game has moved its cameras, and while it is paused too.
	process_priority = 1000
	process_mode = Node.PROCESS_MODE_ALWAYS


func _process(_delta: float) -> void:
	_follow_cameras()
	if _worn:
		_follow_materials()


func _follow_cameras() -> void:
	var eyes: PackedVector3Array = global_transform.affine_inverse() * Hidden.node(Views).eyes(self)
	var places := Array(eyes).map(func(eye): return (eye / (STRIDE * _field["size"])).floor())
	if places != _followed:
		_followed = places
		_seen.follow(eyes)
		_shadows.follow(eyes)
		if _impostors:
			_impostors.follow(eyes)


# Godot has no signal for a uniform that changes. Asking is slow, so the materials take turns.
func _follow_materials() -> void:
	var is_shaded: bool = Hidden.node(Views).has_sun_shadows(get_world_3d())
	var leaf_area: float = _field["leaf_area"] if is_shaded and _field["shadow_distance"] else 0.0
	if leaf_area != _leaf_area:
		_leaf_area = leaf_area
		for material in _all_worn():
			material.set_shader_parameter(&"u_leaf_area", leaf_area)
	var original: ShaderMaterial = _worn.keys()[Engine.get_process_frames() % _worn.size()]
	var taken: Dictionary = _taken[original]
	for uniform in taken:
		var value: Variant = original.get_shader_parameter(uniform)
		if not is_same(value, taken[uniform]):
			taken[uniform] = value
			for material in _worn[original]:
				material.set_shader_parameter(uniform, value)


func _all_worn() -> Array:
	return _worn.values().reduce(func(all, copies): return all + copies, [])


func _own_copy(level: Dictionary) -> Mesh:
	var mesh: ArrayMesh = level["mesh"].duplicate()
	for surface in mesh.get_surface_count():
		var original: ShaderMaterial = mesh.surface_get_material(surface)
		var material: ShaderMaterial = original.duplicate()
		_worn.get_or_add(original, []).append(material)
		_taken[original] = {}
		for uniform in original.shader.get_shader_uniform_list():
			_taken[original][uniform["name"]] = original.get_shader_parameter(uniform["name"])
		material.set_shader_parameter(&"u_fullness", level["fullness"])
		material.set_shader_parameter(&"u_least_kept", Policy.FEWEST_KEPT)
		material.set_shader_parameter(&"u_plant_height", _field["height"])
		mesh.surface_set_material(surface, material)
	return mesh
