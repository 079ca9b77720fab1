@tool
extends Node3D
## A field as a tree of MultiMeshes, either for cameras or for shadows.
## Each band of distance has cells of whole chunks, and far bands have large cells with few copies.
## A cell opens into those of the band before it when a camera comes near, and not until then.

const Copies = preload("copies.gd")
const Policy = preload("policy.gd")
const Rules = preload("rules.gd")

## A cell is at most this share of its distance wide, since its nearest root decides for all.
const WIDEST = 0.5
## A cell with so few triangles is not split, as a draw costs about as much.
const FEWEST_TRIANGLES = 1800
## Shares of copies are rounded up to this many steps a doubling, so most lenses refill nothing.
const SHARE_STEPS = 8.0
## A cell's nearest corner may be this much closer than its band starts. There the preview has
## begun to change level too, and the blades that the cell lacks have narrowed to slivers.
const SLACK = 0.29
## A cell opens at the first multiple of its distance, and closes at the second.
const OPENS = 1.15
const CLOSES = 1.5


class Cell:
	var chunks: Array
	var band: int
	var centre: Vector3
	## From the centre to the furthest root.
	var radius: float
	## None in a band beyond the end.
	var node: MultiMeshInstance3D
	var inner: Array[Cell] = []
	## Nothing in it opens or closes until the cameras have travelled this far in all.
	var due := 0.0


var _field: Dictionary
var _copies: Copies
var _meshes: Array[Mesh]
var _for_shadows: bool
## The levels for each doubling of the distance. Above 1, the last is an impostor.
var _pace: int
## The first and the last level that it draws.
var _levels: Vector2i
var _bands := []
var _top: Cell
# Distances are in the field's own space.
var _detail: float
var _end: float
var _node_scale: float
var _eyes: PackedVector3Array
var _travelled := 0.0


func _init(
	field: Dictionary, copies: Copies, meshes: Array[Mesh], levels: Vector2i, for_shadows := false
) -> void:
	_field = field
	_copies = copies
	_meshes = meshes
	_levels = levels
	_for_shadows = for_shadows
	_pace = field.get("pace", 1)


func fit(detail: float, fine: float, end: float, node_scale: float) -> void:
	_detail = detail
	_end = end
	_node_scale = node_scale
	var bands := _plan(fine)
	if bands != _bands:
		if _top:
			_close(_top)
		_bands = bands
		_top = _cell(range(_copies.counts.size()), bands.size() - 1)
	_set_ranges(_top)
	_eyes = PackedVector3Array()


## Opens and closes cells for cameras at these points.
func follow(eyes: PackedVector3Array) -> void:
	var afresh := eyes.size() != _eyes.size()
	for index in 0 if afresh else eyes.size():
		_travelled += eyes[index].distance_to(_eyes[index])
	_eyes = eyes
	if afresh or _top.due <= _travelled:
		_follow(_top, afresh)


# From near to far. Each step is a level further away than the one before it. The last bands draw
# nothing, and are there so that a large field is searched from the top down.
func _plan(fine: float) -> Array:
	var least: float = Policy.FEWEST_KEPT if fine > 0.0 else 1.0
	var bands := []
	# The finest level never casts.
	var step := int(_for_shadows)
	while _end > 0.0 and (bands.is_empty() or Rules.lod_start(step, _detail, _pace) < _end):
		var level := clampi(step, _levels.x, _levels.y)
		var kept := Rules.share_kept(Rules.lod_start(step, _detail), fine, least) if bands else 1.0
		var share := 2.0 ** (ceilf(log(kept) / log(2.0) * SHARE_STEPS - 0.001) / SHARE_STEPS)
		# Impostors get two more bands, so that their cells grow with the distance.
		var regroups := _pace > 1 and (step - level) in [1, 3 * _pace]
		if bands.is_empty() or regroups or level != bands[-1]["level"] or share != bands[-1]["share"]:
			bands.append({"step": step, "level": level, "share": share})
		step += 1
	var ends := 1.0
	while true:
		bands.append({"ends": ends})
		if _end <= 0.0 or ends * _end * WIDEST > _copies.width:
			break
		ends *= 4.0
	return bands


func _start(band: int) -> float:
	if _bands[band].has("ends"):
		return _bands[band]["ends"] * _end
	return Rules.lod_start(_bands[band]["step"], _detail, _pace) if band > 0 else 0.0


## How far away a cell's centre is when the cell counts as this far.
func _to_centre(cell: Cell, away: float) -> float:
	# Meshes that hand over to an impostor stay until the last of them has faded.
	var hands_over := away >= _end and _levels.y < _meshes.size() - 1
	return away + maxf(cell.radius - (0.0 if hands_over else SLACK * away), 0.0)


func _follow(cell: Cell, afresh: bool) -> void:
	cell.due = INF
	if cell.band == 0:
		return
	var away := INF
	for eye in _eyes:
		away = minf(away, eye.distance_to(cell.centre))
	var start := _to_centre(cell, _start(cell.band))
	if cell.inner.is_empty() and away < OPENS * start:
		_open(cell)
	elif cell.inner and away > CLOSES * start:
		_close(cell)
		_set_ranges(cell)
	var due := _travelled + (CLOSES * start - away if cell.inner else away - OPENS * start)
	for each in cell.inner:
		if afresh or each.due <= _travelled:
			_follow(each, afresh)
		due = minf(due, each.due)
	cell.due = due


func _open(cell: Cell) -> void:
	for chunks in _split(cell.chunks, cell.band - 1):
		var inner := _cell(chunks, cell.band - 1)
		cell.inner.append(inner)
		if cell.node:
			inner.node.visibility_parent = inner.node.get_path_to(cell.node)
	_set_ranges(cell)


func _close(cell: Cell) -> void:
	for each in cell.inner:
		_close(each)
		if each.node:
			each.node.free()
	cell.inner.clear()


# The renderer chooses between an open cell and those inside it, for each camera.
func _set_ranges(cell: Cell) -> void:
	if cell.node:
		var start := _to_centre(cell, _start(cell.band)) if cell.inner else 0.0
		cell.node.visibility_range_begin = start * _node_scale
		cell.node.visibility_range_end = _to_centre(cell, _end) * _node_scale
	for each in cell.inner:
		_set_ranges(each)


# Halves the chunks until each group is narrow or cheap enough for the band.
func _split(chunks: Array, band: int) -> Array:
	var roots := Copies.around(_copies.roots, chunks)
	if roots.get_longest_axis_size() <= WIDEST * _start(band) or _is_cheap(chunks, band):
		return [chunks]
	var axis := roots.get_longest_axis_index()
	var halves := [[], []]
	for chunk in chunks:
		halves[int(_copies.roots[chunk].get_center()[axis] > roots.get_center()[axis])].append(chunk)
	if halves[0].is_empty() or halves[1].is_empty():
		return [chunks]
	return _split(halves[0], band) + _split(halves[1], band)


func _is_cheap(chunks: Array, band: int) -> bool:
	var drawn: Dictionary = _bands[band]
	while drawn.has("ends"):
		band -= 1
		drawn = _bands[band]
	# A wide cell of impostors would turn into meshes all at once.
	if _pace > 1:
		drawn = _bands[maxi(band - 1, 0)]
	var count := 0
	for chunk in chunks:
		count += _copies.counts[chunk]
	return count * drawn["share"] * _field["levels"][drawn["level"]]["triangles"] <= FEWEST_TRIANGLES


func _cell(chunks: Array, band: int) -> Cell:
	var box := Copies.around(_copies.bounds, chunks)
	var roots := Copies.around(_copies.roots, chunks)
	var cell := Cell.new()
	cell.chunks = chunks
	cell.band = band
	# Godot measures ranges to the middle of the box.
	cell.centre = box.get_center()
	cell.radius = ((roots.get_center() - cell.centre).abs() + roots.size / 2.0).length()
	if not _bands[band].has("ends"):
		cell.node = _node(chunks, _bands[band], box)
	return cell


func _node(chunks: Array, band: Dictionary, box: AABB) -> MultiMeshInstance3D:
	var buffer := _copies.unpacked(chunks, band["share"])
	var node := MultiMeshInstance3D.new()
	node.multimesh = MultiMesh.new()
	node.multimesh.transform_format = MultiMesh.TRANSFORM_3D
	node.multimesh.use_colors = true
	node.multimesh.custom_aabb = box
	node.multimesh.mesh = _meshes[band["level"]]
	@warning_ignore("integer_division")
	node.multimesh.instance_count = buffer.size() / Copies.FLOATS
	node.multimesh.buffer = buffer
	node.custom_aabb = box
	node.cast_shadow = (
		GeometryInstance3D.SHADOW_CASTING_SETTING_SHADOWS_ONLY
		if _for_shadows
		else GeometryInstance3D.SHADOW_CASTING_SETTING_OFF
	)
	add_child(node)
	return node
