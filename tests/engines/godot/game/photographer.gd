extends Node
## Each line of input names a JSON list of shots, which session.py describes. Answers on one line.

const ROLLOVER = 3600.0
## Seconds. The frames that a new scene takes to settle move nothing that can be seen.
const INSTANT = 1e-6

## The shaders' TIME. At one fixed frame a second, a frame lasts `Engine.time_scale`.
var _time := 0.0


func _ready() -> void:
	Engine.time_scale = INSTANT
	await RenderingServer.frame_post_draw
	_answer(RenderingServer.get_current_rendering_method())
	while true:
		var file := OS.read_string_from_stdin(4096).strip_edges()
		if file.is_empty():
			break
		var results := []
		for shot in JSON.parse_string(FileAccess.get_file_as_string(file)):
			results.append(await _take(shot))
		_answer(results)
	get_tree().quit()


func _process(delta: float) -> void:
	_time += delta


func _answer(value: Variant) -> void:
	print("ANSWER ", JSON.stringify(value))


func _take(shot: Dictionary) -> Dictionary:
	var view := SubViewport.new()
	view.size = Vector2i(shot["size"][0], shot["size"][1]) * int(shot["supersample"])
	view.own_world_3d = true
	view.transparent_bg = true
	view.msaa_3d = Viewport.MSAA_4X
	view.positional_shadow_atlas_size = 0
	view.render_target_update_mode = SubViewport.UPDATE_DISABLED
	add_child(view)
	_add_camera(view, shot)
	_add_sun(view, shot)
	var result := {"value": await _stage(view, shot)}
	# A script may have ended partway through a frame.
	await _frame()
	# Mobile draws no shadows in a viewport's first picture.
	if RenderingServer.get_current_rendering_method() == "mobile":
		view.render_target_update_mode = SubViewport.UPDATE_ONCE
		await _frame()

	await _frame(shot["time"])
	view.render_target_update_mode = SubViewport.UPDATE_ONCE
	await _frame()
	view.get_texture().get_image().save_png(shot["file"])
	result["triangles"] = view.get_render_info(
		Viewport.RENDER_INFO_TYPE_VISIBLE, Viewport.RENDER_INFO_PRIMITIVES_IN_FRAME
	)
	view.queue_free()
	# Long enough for any trail to go.
	Engine.time_scale = ROLLOVER
	await _frame()
	return result


## Kept apart, since an error ends only the function that it is in.
func _stage(view: SubViewport, shot: Dictionary) -> Variant:
	var bundle: Node = load(shot["scene"]).instantiate() if shot["scene"] else Node3D.new()
	for property in shot["properties"]:
		bundle.set(property, shot["properties"][property])
	view.add_child(bundle)
	for footprint in shot["trail"]:
		await _frame(footprint["time"])
		var walker := _stand(view, shot, footprint["interactor"])
		await _frame()
		walker.free()
	for interactor in shot["interactors"]:
		_stand(view, shot, interactor).leaves_trail = false
	if not shot["script"]:
		return null
	var script := GDScript.new()
	script.source_code = "extends Node\nfunc run(bundle, view):\n" + shot["script"].indent("\t")
	script.reload()
	var runner: Node = script.new()
	view.add_child(runner)
	return await runner.run(bundle, view)


## Passes one frame. TIME only runs forward, so it reaches an earlier time by rolling over.
func _frame(ending_at: Variant = null) -> void:
	if ending_at != null:
		Engine.time_scale = maxf(fposmod(ending_at - _time, ROLLOVER), INSTANT)
	await RenderingServer.frame_post_draw
	Engine.time_scale = INSTANT
	if ending_at != null and absf(wrapf(_time - ending_at, -ROLLOVER / 2, ROLLOVER / 2)) > 0.001:
		push_error("TIME is %f, not %f" % [fposmod(_time, ROLLOVER), ending_at])


func _stand(view: SubViewport, shot: Dictionary, interactor: Dictionary) -> Node3D:
	var node: Node3D = load(shot["interactor_scene"]).instantiate()
	node.position = _vector(interactor["position"])
	node.is_player = false
	node.radius = interactor["radius"]
	node.power = interactor["power"]
	view.add_child(node)
	return node


func _add_camera(view: SubViewport, shot: Dictionary) -> void:
	var camera := Camera3D.new()
	var columns: Array = shot["pose"].map(_vector)
	camera.transform = Transform3D(columns[0], columns[1], columns[2], columns[3])
	camera.set_perspective(shot["fov"], shot["clip"][0], shot["clip"][1])
	camera.environment = Environment.new()
	camera.environment.ambient_light_source = Environment.AMBIENT_SOURCE_COLOR
	camera.environment.ambient_light_color = _colour(shot["ambient"])
	camera.environment.reflected_light_source = Environment.REFLECTION_SOURCE_DISABLED
	view.add_child(camera)


func _add_sun(view: SubViewport, shot: Dictionary) -> void:
	if not shot["sun"]:
		return
	var sun := DirectionalLight3D.new()
	sun.basis = Basis.looking_at(-_vector(shot["sun"]["towards"]))
	sun.light_color = _colour(shot["sun"]["colour"])
	sun.light_energy = shot["sun"]["energy"]
	sun.shadow_enabled = shot["sun"]["shadow_distance"] > 0.0
	sun.directional_shadow_mode = DirectionalLight3D.SHADOW_ORTHOGONAL
	sun.directional_shadow_max_distance = shot["sun"]["shadow_distance"]
	view.add_child(sun)


func _vector(xyz: Array) -> Vector3:
	return Vector3(xyz[0], xyz[1], xyz[2])


func _colour(linear: Array) -> Color:
	return Color(linear[0], linear[1], linear[2]).linear_to_srgb()
