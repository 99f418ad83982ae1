# Draws shots.json from the export in res://blocks.
extends SceneTree


func _vector(numbers):
	return Vector3(numbers[0], numbers[1], numbers[2])


func _scene_of(shot, view, blocks_read):
	var blocks = load("res://blocks/blocks.gd").new()
	view.add_child(blocks)
	for instance in shot.instances:
		blocks.add_instance(_vector(instance), int(instance[3]), 0, int((instance + [0])[4]))
	blocks.refresh()
	for change in shot.changes:
		blocks.set_block(int(change[0]), int(change[1]), change[2])
	blocks_read.append([blocks.get_block(0), blocks.get_block(shot.instances.size())])
	var camera = Camera.new()
	camera.environment = Environment.new()
	camera.environment.background_mode = Environment.BG_COLOR
	camera.environment.ambient_light_color = Color.black if shot.lit else Color.white
	view.add_child(camera)
	camera.set_orthogonal(shot.height, 0.1, 500)
	camera.look_at_from_position(_vector(shot.eye), _vector(shot.target), _vector(shot.up))
	if shot.lit:
		var sun = DirectionalLight.new()
		view.add_child(sun)
		sun.look_at_from_position(Vector3(0, 1, 1), Vector3.ZERO, Vector3.UP)


func _initialize():
	yield(self, "idle_frame")
	var file = File.new()
	file.open("res://shots.json", File.READ)
	var request = parse_json(file.get_as_text())
	var blocks_read = []
	for number in max(request.shots.size(), 1):
		var view = Viewport.new()
		view.size = Vector2(request.size * (1.0 if request.shots else 4.0 / 3), request.size)
		view.own_world = true
		view.msaa = Viewport.MSAA_4X if request.multisample else Viewport.MSAA_DISABLED
		view.render_target_v_flip = true
		view.render_target_update_mode = Viewport.UPDATE_ALWAYS
		root.add_child(view)
		if request.shots:
			_scene_of(request.shots[number], view, blocks_read)
		else:
			view.add_child(load("res://blocks/blocks.tscn").instance())
		for _frame in 2:
			yield(self, "idle_frame")
		var image = view.get_texture().get_data()
		image.convert(Image.FORMAT_RGB8)
		image.save_png("res://%d.png" % number)
		view.free()
	file.open("res://blocks_read.json", File.WRITE)
	file.store_string(to_json(blocks_read))
	file.close()
	quit()
