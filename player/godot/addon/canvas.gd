@tool
extends RefCounted
## Draws a copy's commands, as canvas items under its node.
##
## Godot has no screen blend. One minus the result of screening is the product of one minus each
## color, so such particles darken a white picture, which then darkens and lightens the screen.

enum Kind { DRAW, OPEN_PICTURE, CLOSE_PICTURE }
enum Blend { PREMULTIPLIED, MULTIPLY, SCREEN }
## The numbers of one command, as the C library lists them.
enum { KIND, IMAGE, BLEND, MATERIAL, CAPACITY, GRID, LEFT, TOP, RIGHT, BOTTOM, COMMAND_SIZE }

const Atlas := preload("atlas.gd")
const Batch := preload("batch.gd")
const Picture := preload("picture.gd")
## Batches count up from here, so that the node's own children are drawn over them.
const FIRST_DRAW_INDEX := -(1 << 20)

var _node: CanvasItem
var _copy: RefCounted
var _atlas: Atlas
var _batches: Array[Batch] = []
var _pictures: Array[Picture] = []
var _shown: Array[Batch] = []
var _on_screen: Array[Batch] = []
var _picture_count := 0
var _flags := 0
var _self_modulate := Color.WHITE
var _light_mask := 1
var _transform: Transform2D


func _init(node: CanvasItem = null, copy: RefCounted = null, atlas: Atlas = null) -> void:
	_node = node
	_copy = copy
	_atlas = atlas


## Shows the particles as they are now. Unless it is [param thorough], it assumes that the node's
## settings are as they were, apart from those that change without a redraw.
func draw(unshaded: bool, thorough: bool) -> void:
	# Canvas items inherit most of their parent's settings, but not these.
	if _node.get_self_modulate() != _self_modulate or _node.get_light_mask() != _light_mask:
		_self_modulate = _node.get_self_modulate()
		_light_mask = _node.get_light_mask()
		thorough = true
		for batch in _batches:
			batch.look = -1
	var commands: Variant = _copy.lay_out(thorough or _batches.is_empty())
	if commands != null:
		_flags = Atlas.Flag.UNSHADED if unshaded else 0
		_flags |= Atlas.Flag.LINEAR if _node.get_viewport().use_hdr_2d else 0
		_lay_out(commands)
	if commands != null or _node.get_global_transform() != _transform:
		_set_rectangles()
	for batch in _shown:
		var vertices: PackedByteArray = _copy.get_vertices(batch.index)
		RenderingServer.mesh_surface_update_attribute_region(batch.mesh, 0, 0, vertices)


func _lay_out(commands: PackedFloat64Array) -> void:
	var shown_before := _shown.size()
	_shown.clear()
	_on_screen.clear()
	_picture_count = 0
	var picture: Picture
	var index := 0
	for at in range(0, commands.size(), COMMAND_SIZE):
		var kind := int(commands[at])
		var blend := int(commands[at + BLEND])
		var box := Rect2(commands[at + LEFT], commands[at + TOP], 0.0, 0.0)
		box.end = Vector2(commands[at + RIGHT], commands[at + BOTTOM])
		if kind == Kind.OPEN_PICTURE:
			var screens := int(commands[at + COMMAND_SIZE + BLEND]) == Blend.SCREEN
			picture = _open(box, commands[at + GRID], screens)
		elif kind == Kind.CLOSE_PICTURE:
			_close(
				picture, index, blend, int(commands[at + MATERIAL]), int(commands[at + CAPACITY])
			)
			picture = null
		elif blend == Blend.SCREEN and not picture:
			var own := _open(box, 0.0, true)
			_add_quads(commands, index, box, own)
			_close(own, -1, blend, 0, 1)
		else:
			_add_quads(commands, index, box, picture)
		index += 1
	for unused in range(_shown.size(), shown_before):
		_batches[unused].detach()


# Godot culls and lights an item by its rectangle, which is in the node's own space.
func _set_rectangles() -> void:
	_transform = _node.get_global_transform()
	var to_local := _transform.affine_inverse() if _transform.determinant() else Transform2D()
	for batch in _on_screen:
		RenderingServer.canvas_item_set_custom_rect(batch.item, true, to_local * batch.area)


func _next_batch(index: int, area: Rect2, picture: Picture) -> Batch:
	var number := _shown.size()
	if number == _batches.size():
		_batches.append(Batch.new())
		RenderingServer.canvas_item_set_draw_index(_batches[-1].item, FIRST_DRAW_INDEX + number)
	var batch := _batches[number]
	batch.index = index
	batch.area = area
	_shown.append(batch)
	if picture:
		RenderingServer.canvas_item_set_custom_rect(batch.item, true, area)
	else:
		_on_screen.append(batch)
	return batch


func _attach(batch: Batch, material: ShaderMaterial, picture: Picture) -> void:
	batch.attach(picture.item if picture else _node.get_canvas_item(), material, batch.material_id)
	var color := Color.WHITE if picture else _self_modulate
	RenderingServer.canvas_item_set_self_modulate(batch.item, color)
	RenderingServer.canvas_item_set_light_mask(batch.item, _light_mask)


func _add_quads(commands: PackedFloat64Array, index: int, box: Rect2, picture: Picture) -> void:
	var at := index * COMMAND_SIZE
	var image := int(commands[at + IMAGE])
	var id := int(commands[at + MATERIAL])
	# The blends are in the order of the first three modes.
	var flags := int(commands[at + BLEND]) | (Atlas.Flag.UNSHADED if picture else _flags)
	var look := flags | image << 8 | (_picture_count if picture else 0) << 32
	var batch := _next_batch(index, box, picture)
	if batch.look != look or batch.material_id != id:
		batch.look = look
		batch.material_id = id
		flags |= Atlas.Flag.HAS_MATERIAL if id else 0
		_attach(batch, _atlas.get_material(_copy, index, image, id, flags), picture)
	batch.resize(int(commands[at + CAPACITY]))


func _open(box: Rect2, grid: float, inverted: bool) -> Picture:
	if _picture_count == _pictures.size():
		_pictures.append(Picture.new())
	_picture_count += 1
	_pictures[_picture_count - 1].open(_node, box, grid, inverted)
	return _pictures[_picture_count - 1]


# Without a command, `index` is -1, and the picture is drawn as it is.
func _close(picture: Picture, index: int, blend: int, id: int, capacity: int) -> void:
	var area := picture.area
	for mode: int in [Atlas.Mode.DARKEN, Atlas.Mode.LIGHTEN] if blend == Blend.SCREEN else [blend]:
		var flags := mode | _flags | (Atlas.Flag.INVERTED if picture.is_inverted else 0)
		flags |= Atlas.Flag.HAS_MATERIAL if id else 0
		flags |= 0 if picture.has_grid else Atlas.Flag.SMOOTH
		var look := flags | _picture_count << 48
		var batch := _next_batch(index, area, null)
		if batch.look != look or batch.material_id != id:
			batch.look = look
			batch.material_id = id
			_attach(batch, _atlas.make_material(_copy, index, flags), null)
		batch.resize(capacity)
		var material := batch.material.get_rid()
		var place := Vector4(area.position.x, area.position.y, area.size.x, area.size.y)
		RenderingServer.material_set_param(material, &"picture", place)
		RenderingServer.material_set_param(material, &"image", picture.get_texture())
