# Written by mipwright. Draws the blocks of this folder, with one MultiMesh for each shape,
# page and alpha mode.{{#third}}
tool
extends Spatial{{/third}}{{^third}}
@tool
extends Node3D{{/third}}

const FIELDS := 6
const ID := 3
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

var _table := {}
var _blocks := {}
var _textures := {}
var _batches := {}


func _ready() -> void:
	refresh()


# Returns the instance's number. It shows after the next refresh.
func add_instance(place: Vector3{{^third}}i{{/third}}, id := 0, orientation := 0) -> int:
	instances.append_array({{Ints}}([place.x, place.y, place.z, id, orientation, 0]))
	return instances.size() / FIELDS - 1


# False for an instance that does not exist. An ID that no block has shows nothing.
func set_block(instance: int, id: int, refresh_now := true) -> bool:
	if instance < 0 or instance * FIELDS >= instances.size():
		return false
	instances.set(instance * FIELDS + ID, id)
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


func refresh() -> void:
	_load_table()
	var members := {}
	for batch in _batches.values():
		members[batch] = []
	for at in range(0, instances.size(), FIELDS):
		if _blocks.has(instances[at + ID]):
			var batch := _batch_for(_blocks[instances[at + ID]])
			if not members.has(batch):
				members[batch] = []
			members[batch].append(at)
	for batch in members:
		batch.instance_count = members[batch].size()
		for slot in batch.instance_count:
			_place(batch, slot, members[batch][slot])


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


func _place(batch: MultiMesh, slot: int, at: int) -> void:
	var block: Dictionary = _blocks[instances[at + ID]]
	var turn: Array = _table.orientations[instances[at + 4]]
	var axes := []
	for first in [0, 3, 6]:
		axes.append(Vector3(turn[first], turn[first + 1], turn[first + 2]))
	var place := Vector3(instances[at], instances[at + 1], instances[at + 2])
	var index := int(block.index) + _variant_at(block, at)
	batch.set_instance_transform(slot, Transform{{3D}}(axes[0], axes[1], axes[2], place))
	batch.set_instance_custom_data(slot, Color(index & 1023, index >> 10, instances[at + 5]))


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


func _batch_for(block: Dictionary) -> MultiMesh:
	var key := "%s %d %s" % [block.shape, block.page, block.alpha_mode]
	if not _batches.has(key):
		var node := MultiMeshInstance{{3D}}.new()
		node.multimesh = MultiMesh.new()
		node.multimesh.transform_format = MultiMesh.TRANSFORM_3D
{{#third}}		node.multimesh.custom_data_format = MultiMesh.CUSTOM_DATA_FLOAT
{{/third}}{{^third}}		node.multimesh.use_custom_data = true
{{/third}}		node.multimesh.mesh = _mesh_of(_table.shapes[block.shape])
		node.material_override = _material_of(block)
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