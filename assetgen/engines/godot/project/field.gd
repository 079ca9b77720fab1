@tool
extends Node3D
## A transforms file as MultiMeshes: one for each chunk and band of distance.

const Policy = preload("policy.gd")
const Rules = preload("rules.gd")

const HEADER_BYTES = 16
const CHUNK_BYTES = 32
const COPY_BYTES = 28
const COPY_FLOATS = 16

var _field: Dictionary
var _meshes: Array[ArrayMesh] = []
var _chunks := []


func plant(field: Dictionary, weather: Node) -> void:
	_field = field
	for level in field["levels"]:
		_meshes.append(_mesh(level, weather))
	var data: PackedByteArray = field["transforms"].get_meta(&"bytes")
	var chunks := data.decode_u32(8)
	for chunk in chunks:
		var at := HEADER_BYTES + chunk * CHUNK_BYTES
		var start := HEADER_BYTES + chunks * CHUNK_BYTES + data.decode_u32(at) * COPY_BYTES
		var low := _point(data, at + 8)
		var box := AABB(low, _point(data, at + 20) - low)
		var copies := _copies(data, start, data.decode_u32(at + 4))
		_chunks.append({"box": box, "copies": copies, "bands": []})


## Sets the bands for a camera. Each reaches twice as far as the one before it.
func fit(sight: Vector2, lod_scale: float, node_scale: float) -> void:
	var factor := lod_scale * node_scale
	var detail := Rules.detail_distance(_field["size"], sight) * factor
	var fine := Rules.fine_distance(_field["blade_width"], sight) * factor
	var least: float = Policy.FEWEST_KEPT if fine > 0.0 else Policy.ALL_KEPT
	for mesh in _meshes:
		for surface in mesh.get_surface_count():
			mesh.surface_get_material(surface).set_shader_parameter(&"u_fine_distance", fine)
	var last := _meshes.size() - 1
	while Rules.lod_start(last, detail) * least < fine:
		last += 1
	for chunk in _chunks:
		# Ranges are measured to the box's centre, and the nearest copy decides.
		var radius: float = chunk["box"].size.length() / 2.0 * node_scale
		var count: int = chunk["copies"].size() / COPY_FLOATS
		var bands: Array = chunk["bands"]
		while bands.size() <= last:
			bands.append(_band(chunk["box"], mini(bands.size(), _meshes.size() - 1)))
		for step in bands.size():
			var node: MultiMeshInstance3D = bands[step]
			var nearest := Rules.lod_start(step, detail)
			var furthest := Rules.lod_start(step + 1, detail)
			node.visible = step <= last
			node.visibility_range_begin = nearest + radius if step > 0 else 0.0
			node.visibility_range_end = furthest + radius if step < last else 0.0
			var kept := Rules.copies_kept(count, nearest, fine, least)
			if kept > node.multimesh.instance_count:
				node.multimesh.instance_count = kept
				node.multimesh.buffer = chunk["copies"].slice(0, kept * COPY_FLOATS)
			node.multimesh.visible_instance_count = kept


func _band(box: AABB, level: int) -> MultiMeshInstance3D:
	var node := MultiMeshInstance3D.new()
	node.multimesh = MultiMesh.new()
	node.multimesh.transform_format = MultiMesh.TRANSFORM_3D
	node.multimesh.use_colors = true
	node.multimesh.custom_aabb = box
	node.multimesh.mesh = _meshes[level]
	node.custom_aabb = box
	if not _field["levels"][level]["shadows"]:
		node.cast_shadow = GeometryInstance3D.SHADOW_CASTING_SETTING_OFF
	add_child(node)
	return node


static func _point(data: PackedByteArray, at: int) -> Vector3:
	return Vector3(data.decode_float(at), data.decode_float(at + 4), data.decode_float(at + 8))


## Each is three rows of its transform, then its tint and its rank in the chunk.
static func _copies(data: PackedByteArray, start: int, count: int) -> PackedFloat32Array:
	var floats := PackedFloat32Array()
	floats.resize(count * COPY_FLOATS)
	for copy in count:
		var at := start + copy * COPY_BYTES
		var turn := Quaternion(
			data.decode_s16(at + 12),
			data.decode_s16(at + 14),
			data.decode_s16(at + 16),
			data.decode_s16(at + 18)
		)
		var axes := Basis(turn.normalized())
		var size := data.decode_float(at + 20)
		var to := copy * COPY_FLOATS
		for row in 3:
			floats[to + 4 * row] = axes.x[row] * size
			floats[to + 4 * row + 1] = axes.y[row] * size
			floats[to + 4 * row + 2] = axes.z[row] * size
			floats[to + 4 * row + 3] = data.decode_float(at + 4 * row)
			floats[to + 12 + row] = data[at + 24 + row] / 128.0
		floats[to + 15] = (copy + 0.5) / count
	return floats


## A prototype's mesh, with materials of its own.
static func _mesh(level: Dictionary, weather: Node) -> ArrayMesh:
	var scene: Node = level["scene"].instantiate()
	var source: ArrayMesh = scene.find_children("*", "MeshInstance3D", true, false)[0].mesh
	scene.free()
	var mesh := ArrayMesh.new()
	for surface in source.get_surface_count():
		var material: ShaderMaterial = weather.share(level["materials"][surface]).duplicate()
		var arrays := source.surface_get_arrays(surface)
		# Godot multiplies a copy's tint into the vertex colours, so a bake has to go.
		if not material.get_shader_parameter(&"u_tinted"):
			arrays[Mesh.ARRAY_COLOR] = null
		material.set_shader_parameter(&"u_tinted", true)
		material.set_shader_parameter(&"u_fullness", level["fullness"])
		material.set_shader_parameter(&"u_least_kept", Policy.FEWEST_KEPT)
		weather.watch(material)
		var flags: int = source.surface_get_format(surface)
		flags &= ((1 << 3 * Mesh.ARRAY_FORMAT_CUSTOM_BITS) - 1) << Mesh.ARRAY_FORMAT_CUSTOM_BASE
		mesh.add_surface_from_arrays(Mesh.PRIMITIVE_TRIANGLES, arrays, [], {}, flags)
		mesh.surface_set_material(surface, material)
	return mesh
