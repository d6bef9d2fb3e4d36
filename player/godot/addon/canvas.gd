@tool
extends RefCounted
## Draws a copy's commands, as canvas items under its node.
##
## Godot has no screen blend. One minus the result of screening is the product of one minus each
## color, so such particles darken a white picture, which then darkens and lightens the screen.

enum Kind { DRAW, OPEN_PICTURE, CLOSE_PICTURE }
enum Blend { PREMULTIPLIED, MULTIPLY, SCREEN }
## The numbers of one command, as the C library lists them.
enum { KIND, IMAGE, BLEND, MATERIAL, QUADS, GRID, X, Y, WIDTH, HEIGHT, COMMAND_SIZE }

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
var _batch_count := 0
var _picture_count := 0
var _flags := 0
var _self_modulate := Color.WHITE
var _light_mask := 1
var _to_local: Transform2D


func _init(node: CanvasItem = null, copy: RefCounted = null, atlas: Atlas = null) -> void:
	_node = node
	_copy = copy
	_atlas = atlas


func draw(unshaded: bool) -> void:
	var commands: PackedFloat64Array = _copy.list_commands()
	var shown := _batch_count
	_batch_count = 0
	_picture_count = 0
	_follow_node(unshaded)
	var picture: Picture
	var index := 0
	for at in range(0, commands.size(), COMMAND_SIZE):
		var kind := int(commands[at])
		var blend := int(commands[at + BLEND])
		var box := Rect2(
			commands[at + X], commands[at + Y], commands[at + WIDTH], commands[at + HEIGHT]
		)
		if kind == Kind.OPEN_PICTURE:
			var screens := int(commands[at + COMMAND_SIZE + BLEND]) == Blend.SCREEN
			picture = _open(box, commands[at + GRID], screens)
		elif kind == Kind.CLOSE_PICTURE:
			_close(picture, index, blend, int(commands[at + MATERIAL]))
			picture = null
		elif blend == Blend.SCREEN and not picture:
			var own := _open(box, 0.0, true)
			_add_quads(commands, index, box, own)
			_close(own, -1, blend, 0)
		else:
			_add_quads(commands, index, box, picture)
		index += 1
	for unused in range(_batch_count, shown):
		_batches[unused].detach()


# Canvas items inherit most of their parent's settings, but not these.
func _follow_node(unshaded: bool) -> void:
	var transform := _node.get_global_transform()
	_to_local = transform.affine_inverse() if transform.determinant() else Transform2D()
	_flags = Atlas.Flag.UNSHADED if unshaded else 0
	if _node.get_viewport().use_hdr_2d:
		_flags |= Atlas.Flag.LINEAR
	if _node.self_modulate != _self_modulate or _node.light_mask != _light_mask:
		_self_modulate = _node.self_modulate
		_light_mask = _node.light_mask
		for batch in _batches:
			batch.look = -1


func _next_batch() -> Batch:
	if _batch_count == _batches.size():
		_batches.append(Batch.new())
		RenderingServer.canvas_item_set_draw_index(
			_batches[-1].item, FIRST_DRAW_INDEX + _batch_count
		)
	_batch_count += 1
	return _batches[_batch_count - 1]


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
	var batch := _next_batch()
	if batch.look != look or batch.material_id != id:
		batch.look = look
		batch.material_id = id
		flags |= Atlas.Flag.HAS_MATERIAL if id else 0
		_attach(batch, _atlas.get_material(_copy, index, image, id, flags), picture)
	batch.fill(_copy, index, int(commands[at + QUADS]))
	RenderingServer.canvas_item_set_custom_rect(
		batch.item, true, box if picture else _to_local * box
	)


func _open(box: Rect2, grid: float, inverted: bool) -> Picture:
	if _picture_count == _pictures.size():
		_pictures.append(Picture.new())
	_picture_count += 1
	_pictures[_picture_count - 1].open(_node, box, grid, inverted)
	return _pictures[_picture_count - 1]


# Without a command, `index` is -1, and the picture is drawn as it is.
func _close(picture: Picture, index: int, blend: int, id: int) -> void:
	var area := picture.area
	for mode: int in [Atlas.Mode.DARKEN, Atlas.Mode.LIGHTEN] if blend == Blend.SCREEN else [blend]:
		var flags := mode | _flags | (Atlas.Flag.INVERTED if picture.is_inverted else 0)
		flags |= Atlas.Flag.HAS_MATERIAL if id else 0
		var look := flags | _picture_count << 48
		var batch := _next_batch()
		if batch.look != look or batch.material_id != id:
			batch.look = look
			batch.material_id = id
			_attach(batch, _atlas.make_material(_copy, index, flags), null)
		batch.fill(_copy, index, 1)
		var material := batch.material.get_rid()
		var place := Vector4(area.position.x, area.position.y, area.size.x, area.size.y)
		RenderingServer.material_set_param(material, &"picture", place)
		RenderingServer.material_set_param(material, &"image", picture.get_texture())
		RenderingServer.canvas_item_set_custom_rect(batch.item, true, _to_local * area)
