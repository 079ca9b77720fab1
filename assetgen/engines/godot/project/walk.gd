extends Node3D
## The root of a walk scene. Lays level earth under everything, and puts the walker on the ground.

const Walker = preload("walker.gd")

const HELP = "WASD to walk, mouse to look, Shift to run, Space to jump, Esc to free the mouse"
const HELP_SECONDS = 12.0
const EARTH = Color(0.68, 0.61, 0.5)

## Round all that there is to see.
@export_storage var bounds: AABB
## For a scene that has no collider of its own.
@export_storage var ground: Shape3D
@export_storage var water: Shape3D


func _ready() -> void:
	var walker: Walker = $Walker
	var width := bounds.get_longest_axis_size()
	walker.camera.far = maxf(walker.camera.far, 2.0 * width)
	_add_earth(minf(bounds.position.y, 0.0) - 0.001 * width, 2.0 * walker.camera.far)
	if ground:
		_add_body(ground, 1)
	if water:
		_add_body(water, walker.water_layers)
	var help := Label.new()
	help.text = HELP
	help.position = Vector2(12.0, 8.0)
	help.add_theme_constant_override(&"outline_size", 5)
	add_child(help)
	create_tween().tween_property(help, ^"modulate:a", 0.0, 1.0).set_delay(HELP_SECONDS)
	# MSAA would leave leaves jagged wherever there is water.
	if RenderingServer.get_current_rendering_method() != "gl_compatibility":
		get_viewport().screen_space_aa = Viewport.SCREEN_SPACE_AA_FXAA
	walker.land(bounds.end.y + 1.0)


func _add_earth(height: float, width: float) -> void:
	var earth := MeshInstance3D.new()
	earth.mesh = PlaneMesh.new()
	earth.mesh.size = Vector2(width, width)
	earth.material_override = StandardMaterial3D.new()
	earth.material_override.albedo_color = EARTH
	earth.cast_shadow = GeometryInstance3D.SHADOW_CASTING_SETTING_OFF
	earth.position = Vector3(bounds.get_center().x, height, bounds.get_center().z)
	add_child(earth)
	_add_body(WorldBoundaryShape3D.new(), 1).position = earth.position


func _add_body(shape: Shape3D, layers: int) -> StaticBody3D:
	var body := StaticBody3D.new()
	body.collision_layer = layers
	body.shape_owner_add_shape(body.create_shape_owner(body), shape)
	add_child(body)
	return body
