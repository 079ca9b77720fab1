@tool
extends ShaderMaterial
## Joins the scene's wind and interactors by itself, so that it works on any mesh, under any node.

const Hidden = preload("hidden.gd")
const Views = preload("views.gd")
const Weather = preload("weather.gd")

## The scene-wide values that it was tuned with, if it sways.
@export_storage var wind := {}
## For each texture that it was built with: the uniform, the texture, and a hash of its image.
@export_storage var digests := []


func _init() -> void:
	# It has no values yet, and may be loading on another thread.
	_join.call_deferred()


func _join() -> void:
	if Engine.get_main_loop() is SceneTree:
		Hidden.node(Weather).watch(self)
		Hidden.node(Views).watch(self)
	# The editor could save one bundle's texture in another's material.
	if not Engine.is_editor_hint():
		_share_textures()


# Takes the equal texture of a bundle that loaded earlier, and lets its own go.
func _share_textures() -> void:
	var loaded: Dictionary = Engine.get_meta(&"assetgen_textures", {})
	Engine.set_meta(&"assetgen_textures", loaded)
	for each in digests:
		if get_shader_parameter(each[0]) != each[1]:
			continue
		if is_instance_id_valid(loaded.get(each[2], 0)):
			set_shader_parameter(each[0], instance_from_id(loaded[each[2]]))
		else:
			loaded[each[2]] = each[1].get_instance_id()
	digests = []
