extends WorldEnvironment
## A bundle's light. Nothing else in a bundle needs it.

## Shades creases and corners, in Forward+.
@export var contact_shading := true
## Keeps the fog's density at the mean of haze and mist between the camera and the low ground.
## Turn it off to set the density yourself.
@export var fog_follows_camera := true


func _ready() -> void:
	if contact_shading and RenderingServer.get_current_rendering_method() == "forward_plus":
		environment.ssao_enabled = true


func _process(_delta: float) -> void:
	var camera := get_viewport().get_camera_3d()
	if not (fog_follows_camera and camera and environment and environment.sky):
		return
	var sky := environment.sky.sky_material as ShaderMaterial
	if sky == null or sky.get_shader_parameter(&"u_light_fog_level") == null:
		return
	var above: float = camera.global_position.y - sky.get_shader_parameter(&"u_light_fog_level")
	var density := 0.0
	for layer in ["u_light_haze", "u_light_mist"]:
		var rise := maxf(above / sky.get_shader_parameter(layer + "_height"), 0.001)
		density += sky.get_shader_parameter(layer + "_density") * (1.0 - exp(-rise)) / rise
	environment.fog_density = density
