extends Area3D
## Makes the copies in one chunk of a field solid, while a moving body is near it.

const Copies = preload("copies.gd")

var _copies: Copies
var _chunk: int
var _shape: Shape3D
var _layers: int
var _near := {}
var _body: StaticBody3D


func _init(copies: Copies, chunk: int, shape: Shape3D, within: float, layers: int) -> void:
	_copies = copies
	_chunk = chunk
	_shape = shape
	_layers = layers
	# It notices bodies on any layer, and nothing notices it.
	collision_layer = 0
	collision_mask = 0xFFFFFFFF
	monitorable = false
	input_ray_pickable = false
	var reach := BoxShape3D.new()
	reach.size = copies.bounds[chunk].grow(within).size
	position = copies.bounds[chunk].get_center()
	shape_owner_add_shape(create_shape_owner(self), reach)
	body_entered.connect(_notice.bind(true))
	body_exited.connect(_notice.bind(false))


func _notice(body: Node3D, is_near: bool) -> void:
	if not is_near:
		_near.erase(body.get_instance_id())
	elif body is AnimatableBody3D or (body is PhysicsBody3D and body is not StaticBody3D):
		_near[body.get_instance_id()] = true
	# Bodies cannot be added while physics is reporting.
	_update.call_deferred()


func _update() -> void:
	if _near and not _body:
		_body = StaticBody3D.new()
		_body.collision_layer = _layers
		_body.position = -position
		var buffer := _copies.unpacked([_chunk])
		for copy in _copies.counts[_chunk]:
			var holder := _body.create_shape_owner(_body)
			var place := Copies.transform_in(buffer, copy)
			# Half precision leaves the axes a little unequal, which physics does not allow.
			place.basis = place.basis.orthonormalized() * place.basis.x.length()
			_body.shape_owner_set_transform(holder, place)
			_body.shape_owner_add_shape(holder, _shape)
		add_child(_body)
	elif _body and not _near:
		_body.queue_free()
		_body = null
