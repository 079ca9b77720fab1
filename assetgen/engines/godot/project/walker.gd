extends CharacterBody3D
## A first-person character that parts plants. It reads the keys itself, so it needs no input map.

const Interactor = preload("interactor.gd")
const Policy = preload("policy.gd")

const SIZES = Policy.WALKER
const RADIANS_A_PIXEL = 0.0025
## How quickly it reaches the wanted speed, per second.
const GRIP = 12.0

@export_range(0.1, 50.0, 0.1, "suffix:m/s") var walk_speed: float = SIZES["walk"]
@export_range(0.1, 50.0, 0.1, "suffix:m/s") var run_speed: float = SIZES["run"]
@export_range(0.0, 10.0, 0.1, "suffix:m") var jump_height: float = SIZES["jump"]
## The X and Z that it stays within. With no size, it goes anywhere.
@export var area: Rect2
## Bodies on these layers are the surface of water. It floats where that is too deep to wade.
@export_flags_3d_physics var water_layers := 1 << 31

var camera := Camera3D.new()
var interactor := Interactor.new()

var _looks := false
var _pitch := 0.0
var _earlier: Vector3


func _ready() -> void:
	var body := CollisionShape3D.new()
	body.shape = CapsuleShape3D.new()
	body.shape.radius = SIZES["radius"]
	body.shape.height = SIZES["eye"] + 0.1
	body.position.y = body.shape.height / 2.0
	floor_max_angle = deg_to_rad(SIZES["steepest"])
	floor_snap_length = 0.5
	camera.fov = SIZES["lens"]
	camera.near = 0.1
	camera.top_level = true
	camera.physics_interpolation_mode = Node.PHYSICS_INTERPOLATION_MODE_OFF
	for child in [body, camera, interactor]:
		add_child(child)
	camera.make_current()
	_earlier = global_position
	_follow_with_camera(1.0)
	_look(true)


## Stands on what is below it, or if it is underground, on the first thing below the height `top`.
func land(top: float) -> void:
	set_physics_process(false)
	_keep_to_area()
	# Nearby rocks and trunks take this long to become solid.
	for tick in 4:
		await get_tree().physics_frame
	var over := Vector3(global_position.x, maxf(top, global_position.y), global_position.z)
	var mask := collision_mask | water_layers
	var hit := _ray_down(global_position, 1e5, mask)
	if not hit or not _is_shape_of_mesh(hit):
		hit = _ray_down(over, 1e5, mask)
	if hit:
		global_position = hit["position"] + Vector3.UP * 0.2
	_earlier = global_position
	set_physics_process(true)


func _unhandled_input(event: InputEvent) -> void:
	if event is InputEventMouseMotion and _looks:
		rotate_y(-event.screen_relative.x * RADIANS_A_PIXEL)
		_pitch = clampf(_pitch - event.screen_relative.y * RADIANS_A_PIXEL, -1.5, 1.5)
	elif event is InputEventMouseButton and event.pressed:
		_look(true)
	elif event is InputEventKey and event.physical_keycode == KEY_ESCAPE:
		_look(false)


func _process(_delta: float) -> void:
	_follow_with_camera(Engine.get_physics_interpolation_fraction())


func _physics_process(delta: float) -> void:
	_earlier = global_position
	var right := _held(KEY_D, KEY_RIGHT) - _held(KEY_A, KEY_LEFT)
	var back := _held(KEY_S, KEY_DOWN) - _held(KEY_W, KEY_UP)
	var speed := run_speed if Input.is_physical_key_pressed(KEY_SHIFT) else walk_speed
	var wanted := global_basis * Vector3(right, 0.0, back).limit_length() * speed
	wanted.y = velocity.y
	velocity = velocity.lerp(wanted, 1.0 - exp(-GRIP * delta))

	var depth := _water_depth()
	var too_deep: float = depth - SIZES["wades"]
	var floats := too_deep > -0.05 and velocity.y < 1.0 or too_deep > 0.1
	if Input.is_physical_key_pressed(KEY_SPACE) and (is_on_floor() or floats):
		velocity.y = sqrt(2.0 * SIZES["gravity"] * jump_height)
	elif floats:
		velocity.y = GRIP * too_deep
	elif not is_on_floor():
		velocity.y -= SIZES["gravity"] * delta
	move_and_slide()
	_keep_to_area()
	# Water ripples only round what is near its surface.
	interactor.position.y = maxf(depth - 0.2, 0.0)


# Between physics ticks too, or a fast display would show steps.
func _follow_with_camera(share: float) -> void:
	var eye: Vector3 = _earlier.lerp(global_position, share) + Vector3.UP * SIZES["eye"]
	camera.global_transform = Transform3D(global_basis * Basis(Vector3.RIGHT, _pitch), eye)


func _keep_to_area() -> void:
	if area.has_area():
		var inner := area.grow(-2.0 * SIZES["radius"])
		global_position.x = clampf(global_position.x, inner.position.x, inner.end.x)
		global_position.z = clampf(global_position.z, inner.position.y, inner.end.y)


## A waterfall is not water to float on.
func _water_depth() -> float:
	var reach: float = 2.0 * SIZES["eye"]
	var hit := _ray_down(global_position + Vector3.UP * reach, reach, water_layers)
	return hit["position"].y - global_position.y if hit and hit["normal"].y > 0.7 else 0.0


func _ray_down(from: Vector3, length: float, mask: int) -> Dictionary:
	var to := from + Vector3.DOWN * length
	var ray := PhysicsRayQueryParameters3D.create(from, to, mask, [get_rid()])
	return get_world_3d().direct_space_state.intersect_ray(ray)


func _look(looks: bool) -> void:
	_looks = looks
	Input.mouse_mode = Input.MOUSE_MODE_CAPTURED if looks else Input.MOUSE_MODE_VISIBLE


static func _is_shape_of_mesh(hit: Dictionary) -> bool:
	var shape := PhysicsServer3D.body_get_shape(hit["rid"], hit["shape"])
	return PhysicsServer3D.shape_get_type(shape) != PhysicsServer3D.SHAPE_WORLD_BOUNDARY


static func _held(key: Key, other: Key) -> float:
	return float(Input.is_physical_key_pressed(key) or Input.is_physical_key_pressed(other))
