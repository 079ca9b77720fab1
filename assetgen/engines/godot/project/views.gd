@tool
extends Node
## One hidden node watches how the game is drawn: its cameras, MSAA, and its light.

const Lights = preload("lights.gd")
const OwnLight = preload("own_light.gd")

## Without a perspective camera, as in the editor: Godot's default lens, at 1,080 rows.
const USUAL_SIGHT = Vector2(1.5347, 1080.0)
## The share by which a lens or a window has to change for ranges to be set again.
const NOTICED = 0.02

# By a viewport's id: the sight that its bundles were last fitted to.
var _sights := {}
# Sets of ids, so that nothing is kept alive.
var _cameras := {}
var _suns := {}
var _materials := {}
var _readers := {}
var _smoothing := false
var _has_own_light := false
# By their code: the shaders that have SMOOTH_EDGES or OWN_LIGHT defined.
var _variants := {}


func _ready() -> void:
	get_tree().node_added.connect(_notice)
	for node in get_tree().root.find_children("*", "Node3D", true, false):
		_notice(node)


## Fits a bundle to its viewport's camera, now and whenever that changes.
func follow(bundle: Node3D) -> void:
	var view := bundle.get_viewport()
	bundle.add_to_group(&"assetgen_bundles")
	bundle.call(&"fit", _sights.get_or_add(view.get_instance_id(), _sight_of(view)))


## Smooths the edges of a cut-out material for as long as MSAA is on, and no water is loaded.
## Gives any material our own haze for as long as the level has our environment.
func watch(material: ShaderMaterial) -> void:
	if material.shader and material.shader.code.contains("#define READS_SCENE"):
		_readers[material.get_instance_id()] = true
	_materials[material.get_instance_id()] = true
	if _smoothing or _has_own_light:
		_choose_shader(material)


## Where each camera is that draws this node's world.
func eyes(node: Node3D) -> PackedVector3Array:
	# This node may not have been told of it yet.
	_notice(node.get_viewport().get_camera_3d())
	var found := PackedVector3Array()
	for camera in _living(_cameras):
		if camera.is_inside_tree() and camera.get_viewport().get_camera_3d() == camera:
			if camera.get_world_3d() == node.get_world_3d():
				found.append(camera.get_camera_transform().origin)
	return found


## That of the bundle which loaded last, or else the game's window.
func latest_viewport() -> Viewport:
	var views := _living(_sights).filter(func(view): return view.is_inside_tree())
	return views[-1] if views else Engine.get_main_loop().root


func has_sun_shadows(world: World3D) -> bool:
	return shadowing_sun(world) != null


## The first sun in that world that casts shadows, or null.
func shadowing_sun(world: World3D) -> DirectionalLight3D:
	for sun in _living(_suns):
		if sun.shadow_enabled and sun.is_visible_in_tree() and sun.is_inside_tree():
			if sun.get_world_3d() == world:
				return sun
	return null


func _process(_delta: float) -> void:
	var smoothing := get_tree().root.msaa_3d != Viewport.MSAA_DISABLED
	for view in _living(_sights):
		smoothing = smoothing or view.msaa_3d != Viewport.MSAA_DISABLED
		var sight := _sight_of(view)
		if (sight / _sights[view.get_instance_id()]).distance_to(Vector2.ONE) > NOTICED:
			_sights[view.get_instance_id()] = sight
			for bundle in get_tree().get_nodes_in_group(&"assetgen_bundles"):
				if bundle.get_viewport() == view:
					bundle.call(&"fit", sight)
	# Water cannot see the transparent pass, and so would mirror bare trunks.
	smoothing = smoothing and _living(_readers).is_empty()
	# Compatibility has no alpha to coverage.
	smoothing = smoothing and RenderingServer.get_rendering_device() != null
	var has_own_light := OwnLight.sky_of(Lights.environment_of(latest_viewport())) != null
	if smoothing != _smoothing or has_own_light != _has_own_light:
		_smoothing = smoothing
		_has_own_light = has_own_light
		for material in _living(_materials):
			_choose_shader(material)


func _notice(node: Node) -> void:
	if node is DirectionalLight3D:
		_suns[node.get_instance_id()] = true
	elif node is Camera3D:
		_cameras[node.get_instance_id()] = true


# Alpha to coverage moves a material into the slower transparent pass, so it is used only where it
# helps. Straight to the renderer, so that the editor saves none of it.
func _choose_shader(material: ShaderMaterial) -> void:
	var shader := material.shader
	if shader == null:
		return
	var defines := "#define OWN_LIGHT\n" if _has_own_light else ""
	if _smoothing and shader.code.contains("#ifdef SMOOTH_EDGES"):
		defines += "#define SMOOTH_EDGES\n"
	if defines:
		var folder := shader.resource_path.get_base_dir()
		var code := defines + shader.code.replace('#include "..', '#include "%s/..' % folder)
		if not _variants.has(code):
			_variants[code] = Shader.new()
			_variants[code].code = code
		shader = _variants[code]
	RenderingServer.material_set_shader(material.get_rid(), shader.get_rid())


## The objects whose ids are the keys. Forgets those that are gone.
static func _living(by_id: Dictionary) -> Array:
	for id in by_id.keys():
		if not is_instance_id_valid(id):
			by_id.erase(id)
	return by_id.keys().map(instance_from_id)


static func _sight_of(view: Viewport) -> Vector2:
	var camera: Camera3D = null if Engine.is_editor_hint() else view.get_camera_3d()
	var size: Vector2i = view.get(&"size")
	if camera == null or camera.projection == Camera3D.PROJECTION_ORTHOGONAL or size.y < 1:
		return USUAL_SIGHT
	return Vector2(2.0 / camera.get_camera_projection().y.y, size.y)
