# Sets up a shot, in the GDScript that Godot 3 and Godot 4 both read.

# Kept, so that shots of one export share its compiled shaders.
var _sets = {}


func vector(numbers):
	return Vector3(numbers[0], numbers[1], numbers[2])


func load_blocks(shot, result):
	var block_set = load("res://%s/block_set.tres" % shot.folder)
	_sets[shot.folder] = block_set
	var icon = block_set.icon_of(2)
	if icon:
		result.icon = [icon.region.position.x, icon.region.position.y, icon.region.size.x, icon.region.size.y]
	for block in block_set.blocks.values():
		var shader = block_set.material_of(block).shader
		if "TIME" in shader.code:
			shader.code = shader.code.replace("TIME", "%f" % shot.seconds)


func node_of(shot, result):
	var block_set = _sets[shot.folder]
	var blocks
	if shot.box:
		blocks = block_set.mesh_of_box(shot.box.ids, vector(shot.box.size), vector(shot.box.origin), shot.box.margin,
				shot.box.states)
		result.vertices = 0
		for surface in blocks.mesh.get_surface_count():
			result.vertices += blocks.mesh.surface_get_array_len(surface)
	else:
		blocks = load("res://%s/blocks.gd" % shot.folder).new()
		for one in shot.instances:
			blocks.add_instance(vector(one), int(one[3]), int(one[5]), int(one[4]))
		result.is_shared = blocks.block_set == block_set
	return blocks


func change(blocks, shot, result):
	for one in shot.changes:
		blocks.set_block(int(one[0]), int(one[1]), one[2])
	if shot.drawn_as == "instances":
		result.blocks = [blocks.get_block(0), blocks.get_block(shot.instances.size())]


func add_camera_and_sun(view, camera, sun, shot):
	camera.environment = Environment.new()
	camera.environment.background_mode = Environment.BG_COLOR
	camera.environment.background_color = Color8(shot.background[0], shot.background[1], shot.background[2])
	camera.environment.ambient_light_color = Color(0, 0, 0) if shot.lit else Color(1, 1, 1)
	view.add_child(camera)
	if shot.fov:
		camera.set_perspective(shot.fov, 0.5, 500)
	else:
		camera.set_orthogonal(shot.height, 0.1, 500)
	camera.look_at_from_position(vector(shot.eye), vector(shot.target), vector(shot.up))
	sun.visible = shot.lit
	view.add_child(sun)
	sun.look_at_from_position(Vector3(0, 1, 1), Vector3.ZERO, Vector3.UP)
