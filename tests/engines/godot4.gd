# Draws shots.json in Godot 4, and prints the results.
extends Node3D

var _view
var _shots = load("res://godot_shots.gd").new()


func _set_up(shot, result):
	_shots.load_blocks(shot, result)
	var start = Time.get_ticks_usec()
	var blocks = _grid_map(shot, result) if shot.drawn_as == "gridmap" else _shots.node_of(shot, result)
	_view.add_child(blocks)
	result.build_ms = (Time.get_ticks_usec() - start) / 1000.0
	_shots.change(blocks, shot, result)
	var camera = Camera3D.new()
	_shots.add_camera_and_sun(_view, camera, DirectionalLight3D.new(), shot)
	camera.environment.ambient_light_source = Environment.AMBIENT_SOURCE_COLOR


func _grid_map(shot, result):
	var library = load("res://%s/block_library.tres" % shot.folder)
	result.items = Array(library.get_item_list()).map(func(id): return [id, library.get_item_name(id)])
	var map = GridMap.new()
	map.mesh_library = library
	map.cell_size = Vector3.ONE
	map.position = Vector3.ONE * -0.5
	for one in shot.instances:
		map.set_cell_item(_shots.vector(one), one[3])
	return map


func _ready():
	var request = JSON.parse_string(FileAccess.get_file_as_string("res://shots.json"))
	var results = []
	for shot in request.shots if request.shots else [null]:
		var result = {}
		_view = SubViewport.new()
		_view.size = Vector2(request.width, request.size)
		_view.own_world_3d = true
		_view.msaa_3d = Viewport.MSAA_4X if request.multisample else Viewport.MSAA_DISABLED
		_view.render_target_update_mode = SubViewport.UPDATE_ALWAYS
		add_child(_view)
		if shot:
			_set_up(shot, result)
		else:
			_view.add_child(load("res://blocks/blocks.tscn").instantiate())
		for _frame in 2:
			await RenderingServer.frame_post_draw
		result.png = Marshalls.raw_to_base64(_view.get_texture().get_image().save_png_to_buffer())
		var start = Time.get_ticks_usec()
		for _frame in shot.frames if shot else 0:
			await RenderingServer.frame_post_draw
			_view.get_texture().get_image()
		result.frames_ms = (Time.get_ticks_usec() - start) / 1000.0
		results.append(result)
		_view.free()
	print("RESULT ", JSON.stringify(results))
