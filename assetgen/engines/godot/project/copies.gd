extends RefCounted
## A field's copies, chunk by chunk. Any first few of a chunk cover it evenly.

## In a MultiMesh's buffer: three rows of a transform, then a tint and the rank in the chunk.
const FLOATS = 16
## As stored: all but the position, in half precision.
const HALVES = 13

var counts := PackedInt32Array()
## Round each chunk's roots, and round its copies as they sway.
var roots: Array[AABB]
var bounds: Array[AABB]
## The longest side of the whole field.
var width: float

var _starts: PackedInt32Array
var _positions: PackedByteArray
var _halves: PackedByteArray


func _init(stored: Resource) -> void:
	_starts = stored.get_meta(&"starts")
	_positions = stored.get_meta(&"positions")
	_halves = stored.get_meta(&"halves")
	roots = _boxes(stored.get_meta(&"roots"))
	bounds = _boxes(stored.get_meta(&"bounds"))
	for chunk in roots.size():
		counts.append(_starts[chunk + 1] - _starts[chunk])
	width = around(roots, range(roots.size())).get_longest_axis_size()


## The first `share` of each of these chunks, as a MultiMesh's buffer. It is put together as an
## image with a row for each copy, so that the engine does the looping.
func unpacked(chunks: Array, share := 1.0) -> PackedFloat32Array:
	var floats := PackedByteArray()
	var halves := PackedByteArray()
	var count := 0
	for chunk in chunks:
		var first := _starts[chunk]
		var end := first + ceili(counts[chunk] * share)
		floats.append_array(_positions.slice(first * 12, end * 12))
		halves.append_array(_halves.slice(first * HALVES * 2, end * HALVES * 2))
		count += end - first
	var positions := Image.create_from_data(3, count, false, Image.FORMAT_RF, floats)
	var rest := Image.create_from_data(HALVES, count, false, Image.FORMAT_RH, halves)
	rest.convert(Image.FORMAT_RF)
	var whole := Image.create_empty(FLOATS, count, false, Image.FORMAT_RF)
	for row in 3:
		whole.blit_rect(rest, Rect2i(3 * row, 0, 3, count), Vector2i(4 * row, 0))
		whole.blit_rect(positions, Rect2i(row, 0, 1, count), Vector2i(4 * row + 3, 0))
	whole.blit_rect(rest, Rect2i(9, 0, 4, count), Vector2i(12, 0))
	return whole.get_data().to_float32_array()


static func around(boxes: Array[AABB], chunks: Array) -> AABB:
	var whole := boxes[chunks[0]]
	for chunk in chunks:
		whole = whole.merge(boxes[chunk])
	return whole


static func transform_in(buffer: PackedFloat32Array, copy: int) -> Transform3D:
	var columns: Array[Vector3] = []
	for at in range(copy * FLOATS, copy * FLOATS + 4):
		columns.append(Vector3(buffer[at], buffer[at + 4], buffer[at + 8]))
	return Transform3D(columns[0], columns[1], columns[2], columns[3])


static func _boxes(corners: PackedVector3Array) -> Array[AABB]:
	var boxes: Array[AABB] = []
	for at in range(0, corners.size(), 2):
		boxes.append(AABB(corners[at], corners[at + 1] - corners[at]))
	return boxes
