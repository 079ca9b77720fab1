extends WorldEnvironment
## A bundle's light. Nothing else in a bundle needs it.

const OwnLight = preload("own_light.gd")

## Shades creases and corners, in Forward+.
@export var contact_shading := true


func _ready() -> void:
	if contact_shading and RenderingServer.get_current_rendering_method() == "forward_plus":
		environment.ssao_enabled = true


# Godot's fog has one density. It is kept at the mean of ours between the camera and the low ground.
func _process(_delta: float) -> void:
	var camera := get_viewport().get_camera_3d()
	var sky := OwnLight.sky_of(environment)
	if camera == null or sky == null:
		return
	var above: float = camera.global_position.y - sky.get_shader_parameter(&"u_light_fog_level")
	var density := 0.0
	for layer in ["u_light_haze", "u_light_mist"]:
		var rise := maxf(above / sky.get_shader_parameter(layer + "_height"), 0.001)
		density += sky.get_shader_parameter(layer + "_density") * (1.0 - exp(-rise)) / rise
	environment.fog_density = density
	environment.get_meta(&"_as_built")["fog_density"] = environment.fog_density
