@tool
extends RefCounted
## A transforms file as MultiMeshes: one for each chunk and band of distance.

const HEADER_BYTES = 16
const CHUNK_BYTES = 32
const COPY_BYTES = 28
const COPY_FLOATS = 16


static func plant(field: Dictionary, weather: Node, lod_scale: float) -> Node3D:
	var meshes := []
	for level in field["levels"]:
		meshes.append(_mesh(level, field["fine_distance"] * lod_scale, weather))
	var data: PackedByteArray = field["transforms"].get_meta(&"bytes")
	var chunks := data.decode_u32(8)
	var root := Node3D.new()
	for chunk in chunks:
		var at := HEADER_BYTES + chunk * CHUNK_BYTES
		var start := HEADER_BYTES + chunks * CHUNK_BYTES + data.decode_u32(at) * COPY_BYTES
		var count := data.decode_u32(at + 4)
		var low := _point(data, at + 8)
		var box := AABB(low, _point(data, at + 20) - low)
		var copies := _copies(data, start, count)
		for band in field["bands"]:
			var begin: float = band["begin"] * lod_scale
			var share := 1.0
			if field["fine_distance"] > 0.0:
				# The most that field_kept can ask for. Ranges are measured to the box's centre.
				var nearest := maxf(begin - box.size.length() / 2.0, 0.001)
				share = clampf(field["fine_distance"] * lod_scale / nearest, 0.0625, 1.0)
			var many := MultiMesh.new()
			many.transform_format = MultiMesh.TRANSFORM_3D
			many.use_colors = true
			many.custom_aabb = box
			many.mesh = meshes[band["level"]]
			many.instance_count = ceili(share * count)
			many.buffer = copies.slice(0, many.instance_count * COPY_FLOATS)
			var node := MultiMeshInstance3D.new()
			node.multimesh = many
			node.custom_aabb = box
			node.visibility_range_begin = begin
			node.visibility_range_end = band["end"] * lod_scale
			if not field["shadows"]:
				node.cast_shadow = GeometryInstance3D.SHADOW_CASTING_SETTING_OFF
			root.add_child(node)
	return root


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


## All of a prototype's surfaces as one mesh, with materials of its own.
static func _mesh(level: Dictionary, fine_distance: float, weather: Node) -> ArrayMesh:
	var scene: Node = level["scene"].instantiate()
	var mesh := ArrayMesh.new()
	for node in scene.find_children("*", "MeshInstance3D", true, false):
		var source: ArrayMesh = node.mesh
		for surface in source.get_surface_count():
			var index := mesh.get_surface_count()
			var material: ShaderMaterial = weather.share(level["materials"][index]).duplicate()
			material.set_shader_parameter(&"u_fine_distance", fine_distance)
			material.set_shader_parameter(&"u_fullness", level["fullness"])
			weather.watch(material)
			var arrays := source.surface_get_arrays(surface)
			var flags: int = source.surface_get_format(surface)
			flags &= ((1 << 3 * Mesh.ARRAY_FORMAT_CUSTOM_BITS) - 1) << Mesh.ARRAY_FORMAT_CUSTOM_BASE
			if fine_distance > 0.0:
				arrays[Mesh.ARRAY_CUSTOM3] = _across(
					arrays[Mesh.ARRAY_VERTEX], level["blades"][index]
				)
				flags |= Mesh.ARRAY_CUSTOM_RGB_FLOAT << Mesh.ARRAY_FORMAT_CUSTOM3_SHIFT
			mesh.add_surface_from_arrays(Mesh.PRIMITIVE_TRIANGLES, arrays, [], {}, flags)
			mesh.surface_set_material(index, material)
	scene.free()
	return mesh


## From the spine to each vertex. Looked up by position, as the importer reorders vertices.
static func _across(points: PackedVector3Array, blades: Dictionary) -> PackedFloat32Array:
	var by_point := {}
	for index in blades["points"].size():
		by_point[blades["points"][index]] = blades["across"][index]
	var floats := PackedFloat32Array()
	for point in points:
		var across: Vector3 = by_point.get(point, Vector3.ZERO)
		floats.append_array(PackedFloat32Array([across.x, across.y, across.z]))
	return floats
