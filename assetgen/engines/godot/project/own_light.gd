extends RefCounted
## Recognises the Environment of environment.tscn, for as long as its fog and ambient light are ours.

const Policy = preload("policy.gd")


## The material of its sky, which holds the light's numbers; or null for any other Environment.
static func sky_of(around: Environment) -> ShaderMaterial:
	if around == null or around.sky == null or not around.has_meta(&"_as_built"):
		return null
	var built: Dictionary = around.get_meta(&"_as_built")
	for property in built:
		var now: Variant = around.get(property)
		if now is float and is_equal_approx(now, built[property]):
			continue
		if now != built[property]:
			return null
	var sky := around.sky.sky_material as ShaderMaterial
	return sky if sky and sky.get_shader_parameter(&"u_light_to_sun") != null else null


## The sky's numbers for our materials, with the sun where its node now is. `sun` may be null.
static func uniforms(around: Environment, sun: DirectionalLight3D) -> Dictionary:
	var sky := sky_of(around)
	var values := {}
	if sky == null:
		return values
	for uniform in Policy.SKY_UNIFORMS:
		values[uniform] = sky.get_shader_parameter(uniform)
	if sun:
		values["u_light_to_sun"] = sun.global_basis.z.normalized()
	return values
