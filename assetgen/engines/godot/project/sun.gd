@tool
extends DirectionalLight3D
## A sun that is about as bright in Compatibility as in the other renderers.
##
## There, a sun that casts shadows is added to the picture in sRGB, which washes out standard
## materials. This dims it to suit them. Our own materials read `dimmed_to`, and make up for it.

const Lights = preload("lights.gd")

## Standard materials are right where they have this albedo, and the sun falls on them at 35°.
const USUAL_ALBEDO = 0.25
const USUAL_FACING = 0.57

## Set this in place of `light_energy`.
@export_range(0, 16, 0.001, "or_greater") var energy := 1.0:
	set(value):
		energy = value
		light_energy = energy * dimmed_to

var dimmed_to := 1.0


func _ready() -> void:
	set_process(RenderingServer.get_current_rendering_method() == "gl_compatibility")


func _process(_delta: float) -> void:
	var ambient := Lights.ambient_light(Lights.environment_of(get_viewport()), Lights.USUAL_SKY)
	var shade := USUAL_ALBEDO * Color(ambient.x, ambient.y, ambient.z).get_luminance()
	var sun := USUAL_ALBEDO * USUAL_FACING * energy * light_color.srgb_to_linear().get_luminance()
	dimmed_to = 1.0
	if shadow_enabled and sun > 0.0:
		var rise := 1.055 * (pow(shade + sun, 1.0 / 2.4) - pow(shade, 1.0 / 2.4))
		dimmed_to = clampf(pow((rise + 0.055) / 1.055, 2.4) / sun, 0.01, 1.0)
	light_energy = energy * dimmed_to


func _validate_property(property: Dictionary) -> void:
	if property.name == "light_energy":
		property.usage = PROPERTY_USAGE_EDITOR | PROPERTY_USAGE_READ_ONLY
