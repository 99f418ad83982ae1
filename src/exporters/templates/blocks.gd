# Written by mipwright. Draws the blocks of this folder, with one MultiMesh for each shape,
# page and alpha mode.{{#third}}
tool
extends Spatial{{/third}}{{^third}}
@tool
extends Node3D{{/third}}

const FIELDS := 6
const ID := 3
const ORIENTATION := 4
const HIDDEN := 5
# By Vulkan's numbers.
const FORMATS := {
	37: Image.FORMAT_RGBA8,
	43: Image.FORMAT_RGBA8,
	109: Image.FORMAT_RGBAF,
	133: Image.FORMAT_DXT1,
	134: Image.FORMAT_DXT1,
	137: Image.FORMAT_DXT5,
	138: Image.FORMAT_DXT5,
	139: Image.FORMAT_RGTC_R,
	141: Image.FORMAT_RGTC_RG,
	145: Image.FORMAT_BPTC_RGBA,
	146: Image.FORMAT_BPTC_RGBA
}{{#third}}
const WRAPS := {
	"clamp": 0,
	"repeat": Texture.FLAG_REPEAT,
	"mirror": Texture.FLAG_REPEAT | Texture.FLAG_MIRRORED_REPEAT
}{{/third}}

# For each: x, y, z, the block's ID, the orientation, and a bit for each hidden face.{{#third}}
export var instances := {{Ints}}() setget _set_instances{{/third}}{{^third}}
@export var instances := {{Ints}}():
	set(value):
		instances = value
		if is_node_ready():
			refresh(){{/third}}
# Each instance's state. Those past its end have the state 0.{{#third}}
export var states := {{Ints}}(){{/third}}{{^third}}
@export var states := {{Ints}}(){{/third}}

var _table := {}
var _blocks := {}
var _textures := {}
var _batches := {}
var _materials := {}
var _places := {}


func _ready() -> void:
	refresh()


# Returns the instance's number. It shows after the next refresh.
func add_instance(place: Vector3{{^third}}i{{/third}}, id := 0, orientation := 0, state := 0) -> int:
	instances.append_array({{Ints}}([place.x, place.y, place.z, id, orientation, 0]))
	_set_state(instances.size() / FIELDS - 1, state)
	return instances.size() / FIELDS - 1


# False for an instance that does not exist. An ID that no block has shows nothing.
func set_block(instance: int, id: int, refresh_now := true, state := 0) -> bool:
	if instance < 0 or instance * FIELDS >= instances.size():
		return false
	if id != get_block(instance) or state != _given_state(instance * FIELDS):
		instances.set(instance * FIELDS + HIDDEN, 0)
	instances.set(instance * FIELDS + ID, id)
	_set_state(instance, state)
	if refresh_now:
		refresh()
	return true


# -1 for an instance that does not exist.
func get_block(instance: int) -> int:
	if instance < 0 or instance * FIELDS >= instances.size():
		return -1
	return instances[instance * FIELDS + ID]


# -1 where no block has that name.
func id_of(block_name: String) -> int:
	_load_table()
	for id in _blocks:
		if _blocks[id].name == block_name:
			return id
	return -1


# The number of the first state with those values, or -1.
func state_of(id: int, values: Dictionary) -> int:
	_load_table()
	for state in _blocks.get(id, {}).get("states", []):
		var fits := true
		for key in values:
			fits = fits and state["values"].get(key, "").to_lower() == str(values[key]).to_lower()
		if fits:
			return int(state.state)
	return -1


func refresh() -> void:
	_load_table()
	_places = {}
	for at in range(0, instances.size(), FIELDS):
		_places[_position_of(at)] = instances[at + ID]
	var members := {}
	for batch in _batches.values():
		members[batch] = []
	for at in range(0, instances.size(), FIELDS):
		for piece in _pieces_of(at):
			var batch := _batch_for(_blocks[instances[at + ID]], piece.shape)
			if not members.has(batch):
				members[batch] = []
			members[batch].append([at, piece])
	for batch in members:
		batch.instance_count = members[batch].size()
		for slot in batch.instance_count:
			_place(batch, slot, members[batch][slot][0], members[batch][slot][1])


{{#third}}func _set_instances(value: {{Ints}}) -> void:
	instances = value
	if is_inside_tree():
		refresh()


{{/third}}func _path(file_name: String) -> String:{{#third}}
	return get_script().resource_path.get_base_dir().plus_file(file_name){{/third}}{{^third}}
	return get_script().resource_path.get_base_dir().path_join(file_name){{/third}}


func _load_table() -> void:
	if not _table.{{^third}}is_{{/third}}empty():
		return{{#third}}
	var file := File.new()
	if file.open(_path("blocks.json"), File.READ) == OK:
		_table = parse_json(file.get_as_text())
		for block in _table.blocks:
			_blocks[int(block.id)] = block{{/third}}{{^third}}
	_table = load(_path("blocks.json")).data
	for block in _table.blocks:
		_blocks[int(block.id)] = block{{/third}}


func _set_state(instance: int, state: int) -> void:
	while state != 0 and states.size() <= instance:
		states.append(0)
	if instance < states.size():
		states.set(instance, state)


func _given_state(at: int) -> int:
	return states[at / FIELDS] if at / FIELDS < states.size() else 0


func _position_of(at: int) -> Vector3:
	return Vector3(instances[at], instances[at + 1], instances[at + 2])


func _block_beside(at: int, step: Array) -> Dictionary:
	return _blocks.get(_places.get(_position_of(at) + Vector3(step[0], step[1], step[2]), -1), {})


func _is_joined(block: Dictionary, other: Dictionary) -> bool:
	if other.get("id", -1.0) == block.id or (block.joins.solid and other.has("solid")):
		return true
	return block.joins.has("group") and block.joins.group == other.get("joins", {}).get("group", "")


# A block that is turned keeps the state that it was given.
func _joined_state(block: Dictionary, at: int) -> Dictionary:
	var given: Dictionary = block.get("states", [block])[0]
	for state in block.get("states", []):
		if int(state.state) == _given_state(at):
			given = state
	if not block.has("joins") or instances[at + ORIENTATION] != 0:
		return given
	var mask := 0
	for bit in block.joins.steps.size():
		mask |= int(_is_joined(block, _block_beside(at, block.joins.steps[bit]))) << bit
	for state in block.states:
		if state.join[0] == given.join[0] and int(state.join[1]) == mask:
			return state
	return given


# Each has a shape, an index and hidden faces.
func _pieces_of(at: int) -> Array:
	if not _blocks.has(instances[at + ID]):
		return []
	var block: Dictionary = _blocks[instances[at + ID]]
	var look := _joined_state(block, at)
	var number := _variant_at(look, at)
	var variant: Dictionary = look.get("variants", [look])[number]
	var shape: String = variant.get("shape", look.shape)
	var hidden_faces := instances[at + HIDDEN] if int(look.get("state", 0)) == _given_state(at) else 0
	if block.has("joined_tiles") and instances[at + ORIENTATION] == 0 and shape == "cube":
		return _joined_sides(block, at, hidden_faces)
	if _table.shapes[shape].size() == 0:
		return []
	return [{"shape": shape, "index": variant.get("index", look.index + number), "hidden": hidden_faces}]


func _joined_sides(block: Dictionary, at: int, hidden_faces: int) -> Array:
	var pieces := []
	for face in 6:
		var side: Dictionary = _table.joined_sides[face]
		var mask := 0
		for bit in 8:
			mask |= int(_block_beside(at, side.steps[bit]).get("id", -1.0) == block.id) << bit
		if (hidden_faces >> face) & 1 == 0 and _block_beside(at, side.normal).get("id", -1.0) != block.id:
			var index: float = block.joined_tiles.index + block.joined_tiles.tile_for[mask]
			pieces.append({"shape": side.shape, "index": index, "hidden": 0})
	return pieces


func _place(batch: MultiMesh, slot: int, at: int, piece: Dictionary) -> void:
	var turn: Array = _table.orientations[instances[at + ORIENTATION]]
	var axes := []
	for first in [0, 3, 6]:
		axes.append(Vector3(turn[first], turn[first + 1], turn[first + 2]))
	var index := int(piece.index)
	var faces: int = piece.hidden
	batch.set_instance_transform(slot, Transform{{3D}}(axes[0], axes[1], axes[2], _position_of(at)))
	batch.set_instance_custom_data(slot, Color(index & 1023, index >> 10, faces & 1023, faces >> 10))


# The one that mipwright's editor shows there.
func _variant_at(block: Dictionary, at: int) -> int:
	if not block.has("variants"):
		return 0
	var draw := instances[at] * 0x2C1B3C6D + instances[at + 1] * 0x297A2D39
	draw = (draw + instances[at + 2] * 0x1B873593) & 0xFFFFFFFF
	for _round in 2:
		draw = ((draw ^ (draw >> 16)) * 0x045D9F3B) & 0xFFFFFFFF
	var total := 0
	for variant in block.variants:
		total += int(variant.weight)
	draw = (draw ^ (draw >> 16)) % total
	var chosen := 0
	while draw >= int(block.variants[chosen].weight):
		draw -= int(block.variants[chosen].weight)
		chosen += 1
	return chosen


func _batch_for(block: Dictionary, shape: String) -> MultiMesh:
	var material_key := "%d %s" % [block.page, block.alpha_mode]
	if not _materials.has(material_key):
		_materials[material_key] = _material_of(block)
	var key := shape + " " + material_key
	if not _batches.has(key):
		var node := MultiMeshInstance{{3D}}.new()
		node.multimesh = MultiMesh.new()
		node.multimesh.transform_format = MultiMesh.TRANSFORM_3D
{{#third}}		node.multimesh.custom_data_format = MultiMesh.CUSTOM_DATA_FLOAT
{{/third}}{{^third}}		node.multimesh.use_custom_data = true
{{/third}}		node.multimesh.mesh = _mesh_of(_table.shapes[shape])
		node.material_override = _materials[material_key]
		add_child(node)
		_batches[key] = node.multimesh
	return _batches[key]


func _mesh_of(shape: Dictionary) -> Mesh:
	var surface := SurfaceTool.new()
	surface.begin(Mesh.PRIMITIVE_TRIANGLES)
{{^third}}	surface.set_smooth_group(-1)
{{/third}}	for face in shape.values():
		# Godot's triangles run clockwise.
		for corner in range(face.indices.size() - 1, -1, -1):
			var uv: Array = face.uvs[int(face.indices[corner])]
			var at: Array = face.positions[int(face.indices[corner])]
			surface.{{set_uv}}(Vector2(uv[0], uv[1] if _table.uv_origin == "top-left" else 1 - uv[1]))
			surface.{{set_uv}}2(Vector2(face.number, 0))
			surface.add_vertex(Vector3(at[0], at[1], at[2]))
	surface.generate_normals(){{#third}}
	return surface.commit(null, 0){{/third}}{{^third}}
	return surface.commit(){{/third}}


func _material_of(block: Dictionary) -> Material:
	var page: Dictionary = _table.pages[int(block.page)]
{{#third}}	var flags: int = Texture.FLAG_MIPMAPS | WRAPS[_table.wrap]
	flags |= Texture.FLAG_FILTER if _table.sampler.shader_sampling == "linear" else 0
{{/third}}	var material := ShaderMaterial.new()
	var blends: bool = block.alpha_mode == "blend"
	material.shader = load(_path("blocks_blend.{{shader}}" if blends else "blocks.{{shader}}"))
	if block.alpha_mode in ["cutout", "coverage"]:
		material.{{set_uniform}}("alpha_cutoff", _table.alpha_cutoff)
{{#third}}	material.{{set_uniform}}("lookup_rows", _texture(_table.lookup, 0))
	material.{{set_uniform}}("colour_page", _texture(page.texture, flags))
{{/third}}{{^third}}	material.{{set_uniform}}("lookup_rows", _texture(_table.lookup, false))
	material.{{set_uniform}}("colour_page", _texture(page.texture, true))
{{/third}}	for role in page.get("maps", {}):
{{#third}}		material.{{set_uniform}}(role + "_page", _texture(page.maps[role].texture, flags))
{{/third}}{{^third}}		material.{{set_uniform}}(role + "_page", _texture(page.maps[role].texture, true))
{{/third}}	return material


# Reads the KTX2 itself, since Godot's importer would make mips of its own.
{{#third}}func _texture(file_name: String, flags: int) -> Resource:
{{/third}}{{^third}}func _texture(file_name: String, has_mips: bool) -> Texture:
{{/third}}	if _textures.has(file_name):
		return _textures[file_name]
{{#third}}	var file := File.new()
	if file.open(_path(file_name), File.READ) != OK:
{{/third}}{{^third}}	var file := FileAccess.open(_path(file_name), FileAccess.READ)
	if file == null:
{{/third}}		push_error(_path(file_name) + " cannot be read")
		return null
	file.seek(32)
	var layers := file.get_32()
{{#third}}	var first := _image(file, 0, flags != 0)
{{/third}}	if layers == 0:
{{#third}}		_textures[file_name] = ImageTexture.new()
		_textures[file_name].create_from_image(first, flags)
{{/third}}{{^third}}		_textures[file_name] = ImageTexture.create_from_image(_image(file, 0, has_mips))
{{/third}}	else:
{{#third}}		var array := TextureArray.new()
		array.create(first.get_width(), first.get_height(), layers, first.get_format(), flags)
{{/third}}{{^third}}		var images: Array[Image] = []
{{/third}}		for layer in layers:
{{#third}}			array.set_layer_data(_image(file, layer, true), layer)
		_textures[file_name] = array
{{/third}}{{^third}}			images.append(_image(file, layer, true))
		_textures[file_name] = Texture2DArray.new()
		_textures[file_name].create_from_images(images)
{{/third}}	return _textures[file_name]


func _image(file: File{{^third}}Access{{/third}}, layer: int, has_mips: bool) -> Image:
	file.seek(12)
	var header := []
	for _field in 8:
		header.append(file.get_32())
	var data := {{Bytes}}()
	for level in header[7]:
		file.seek(80 + 24 * level)
		var start := file.get_64()
		var length: int = file.get_64() / int(max(header[5], 1))
		file.seek(start + layer * length)
		data.append_array(file.get_buffer(length))
	# Godot refuses a short chain. The shader never reads what is added.
{{#third}}	var image := Image.new()
	image.create(header[2], header[3], has_mips, FORMATS[header[0]])
	data.resize(image.get_data().size())
	image.create_from_data(header[2], header[3], has_mips, FORMATS[header[0]], data)
	return image
{{/third}}{{^third}}	data.resize(Image.create(header[2], header[3], has_mips, FORMATS[header[0]]).get_data().size())
	return Image.create_from_data(header[2], header[3], has_mips, FORMATS[header[0]], data)
{{/third}}