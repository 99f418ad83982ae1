# Draws shots.json in Godot 3, and writes results.json.
extends SceneTree

var _view
var _shots = load("res://godot_shots.gd").new()


func _set_up(shot, result):
	_shots.load_blocks(shot, result)
	var start = OS.get_ticks_usec()
	var blocks = _shots.node_of(shot, result)
	_view.add_child(blocks)
	result.build_ms = (OS.get_ticks_usec() - start) / 1000.0
	_shots.change(blocks, shot, result)
	_shots.add_camera_and_sun(_view, Camera.new(), DirectionalLight.new(), shot)


func _initialize():
	yield(self, "idle_frame")
	var file = File.new()
	file.open("res://shots.json", File.READ)
	var request = parse_json(file.get_as_text())
	var results = []
	for shot in request.shots if request.shots else [null]:
		var result = {}
		_view = Viewport.new()
		_view.size = Vector2(request.width, request.size)
		_view.own_world = true
		_view.msaa = Viewport.MSAA_4X if request.multisample else Viewport.MSAA_DISABLED
		_view.render_target_v_flip = true
		_view.render_target_update_mode = Viewport.UPDATE_ALWAYS
		root.add_child(_view)
		if shot:
			_set_up(shot, result)
		else:
			_view.add_child(load("res://blocks/blocks.tscn").instance())
		for _frame in 2:
			yield(self, "idle_frame")
		var image = _view.get_texture().get_data()
		image.convert(Image.FORMAT_RGB8)
		image.save_png("res://%d.png" % results.size())
		var start = OS.get_ticks_usec()
		for _frame in int(shot.frames if shot else 0):
			yield(self, "idle_frame")
			_view.get_texture().get_data()
		result.frames_ms = (OS.get_ticks_usec() - start) / 1000.0
		results.append(result)
		_view.free()
	file.open("res://results.json", File.WRITE)
	file.store_string(to_json(results))
	file.close()
	quit()
