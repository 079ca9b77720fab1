# Godot 3: draws probe.shader as job.json says, and saves the picture.
extends SceneTree

var viewport = Viewport.new()
var frames = 0


func read(path):
	var file = File.new()
	file.open(path, File.READ)
	return file.get_buffer(file.get_len())


func _initialize():
	var job = parse_json(read("res://job.json").get_string_from_utf8())
	var material = ShaderMaterial.new()
	material.shader = Shader.new()
	material.shader.code = job.shader
	for name in job.values:
		material.set_shader_param(name, job.values[name])
	for name in job.images:
		var size = job.images[name]
		var image = Image.new()
		image.create_from_data(size[1], size[0], false, Image.FORMAT_RGBAF, read("res://" + name))
		var texture = ImageTexture.new()
		texture.create_from_image(image, Texture.FLAG_FILTER | Texture.FLAG_REPEAT)
		material.set_shader_param(name, texture)
	var panel = ColorRect.new()
	panel.material = material
	panel.rect_size = Vector2(job.images.columns[1], 6)
	viewport.size = panel.rect_size
	viewport.usage = Viewport.USAGE_2D
	viewport.hdr = false
	viewport.render_target_v_flip = true
	viewport.render_target_update_mode = Viewport.UPDATE_ALWAYS
	viewport.add_child(panel)
	root.add_child(viewport)


func _idle(_delta):
	frames += 1
	if frames == 3:
		viewport.get_texture().get_data().save_png("res://result.png")
		quit()
