extends RefCounted
## Reads what our shaders need to know of a level's light, and cannot read themselves.

## A sky's own brightness cannot be read. This is about that of Godot's default sky.
const USUAL_SKY = 0.25


## Values for lights.gdshaderinc, in linear light. `sun` is the one that casts shadows, or null.
static func uniforms(view: Viewport, sun: DirectionalLight3D) -> Dictionary:
	var around := environment_of(view)
	# Under any sky, leaves count as out of doors.
	var values := {"u_ambient_light": ambient_light(around, 1.0)}
	values["u_to_sun"] = sun.global_basis.z.normalized() if sun else Vector3.ZERO
	if RenderingServer.get_current_rendering_method() != "gl_compatibility":
		return values
	values["u_light_before_sun"] = ambient_light(around, USUAL_SKY)
	values["u_added_sun"] = Vector4.ZERO
	values["u_fog"] = Vector4.ZERO
	if sun:
		var towards := sun.global_basis.z.normalized()
		var dimmed: float = sun.get(&"dimmed_to") if &"dimmed_to" in sun else 1.0
		values["u_added_sun"] = Vector4(towards.x, towards.y, towards.z, 1.0 / maxf(dimmed, 0.01))
	if around and around.fog_enabled and around.fog_mode == Environment.FOG_MODE_EXPONENTIAL:
		var fog := around.fog_light_color.srgb_to_linear() * around.fog_light_energy
		values["u_fog"] = Vector4(fog.r, fog.g, fog.b, around.fog_density)
	return values


static func environment_of(view: Viewport) -> Environment:
	var camera := view.get_camera_3d()
	var world := view.find_world_3d()
	if camera and camera.environment:
		return camera.environment
	if world == null:
		return null
	return world.environment if world.environment else world.fallback_environment


static func ambient_light(around: Environment, sky_brightness: float) -> Vector3:
	var colour := RenderingServer.get_default_clear_color().srgb_to_linear()
	if around:
		var own := around.ambient_light_color.srgb_to_linear() * around.ambient_light_energy
		var source := around.ambient_light_source
		if source == Environment.AMBIENT_SOURCE_DISABLED:
			colour = Color.BLACK
		elif source == Environment.AMBIENT_SOURCE_COLOR:
			colour = own
		elif source == Environment.AMBIENT_SOURCE_SKY or around.background_mode == Environment.BG_SKY:
			var sky := Color.WHITE * around.background_energy_multiplier * sky_brightness
			colour = own.lerp(sky if around.sky else Color.BLACK, around.ambient_light_sky_contribution)
		else:
			if around.background_mode == Environment.BG_COLOR:
				colour = around.background_color.srgb_to_linear()
			colour *= around.background_energy_multiplier
	return Vector3(colour.r, colour.g, colour.b)
