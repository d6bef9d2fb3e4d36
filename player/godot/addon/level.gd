@tool
extends RefCounted
## Keeps the solids of a [TileMapLayer], for all the effects that meet it.

## The solids have been made again.
signal changed

const Native := preload("native.gd")
## A layer gives no signal when a cell is set, so it is compared: this many cells a frame.
const CELLS_A_FRAME := 2000
const BYTES_A_CELL := 12
const LONGEST_SIDE := 4096
const SQUARE: PackedVector2Array = [
	Vector2(-0.5, -0.5), Vector2(0.5, -0.5), Vector2(0.5, 0.5), Vector2(-0.5, 0.5)
]
const DIAMOND: PackedVector2Array = [
	Vector2(0, -0.5), Vector2(0.5, 0), Vector2(0, 0.5), Vector2(-0.5, 0)
]

static var _levels := {}

var native := Native.make(&"MoteFXNativeLevel")

var _layer: TileMapLayer
var _cells: PackedByteArray
var _transform: Transform2D
var _passable: PackedInt64Array
var _is_stale := true
var _last_frame := -1
var _due_frame := 0


## Returns the layer's one level.
static func of(layer: TileMapLayer) -> RefCounted:
	var id := layer.get_instance_id()
	if id not in _levels:
		for known: int in _levels.keys():
			if not is_instance_id_valid(known):
				_levels.erase(known)
		_levels[id] = new()
		_levels[id]._layer = layer
		layer.changed.connect(_levels[id].set.bind(&"_is_stale", true))
	return _levels[id]


## Makes the solids again if the layer has changed. Only a frame's first call looks.
func follow() -> void:
	var frame := Engine.get_process_frames()
	if frame == _last_frame:
		return
	_last_frame = frame
	if frame < _due_frame and not _is_stale and not _has_moved():
		return
	var cells := _layer.tile_map_data
	_due_frame = frame + ceili(float(cells.size()) / BYTES_A_CELL / CELLS_A_FRAME)
	if cells == _cells and not _is_stale and not _has_moved():
		return
	if _is_stale:
		_find_passable_tiles()
	_is_stale = false
	_cells = cells
	_transform = _layer.global_transform
	var problem: Variant = _build_grid() if _is_grid() else _build_polygons()
	if problem:
		push_error("motefx: %s cannot be a level: %s" % [_layer.name, problem])
	changed.emit()


func _has_moved() -> bool:
	return _layer.global_transform != _transform


static func _key(source: int, coordinates: Vector2i, alternative: int) -> int:
	return (alternative & 0xFFF) << 48 | source << 32 | coordinates.y << 16 | coordinates.x


# In a tile set with physics layers, tiles that have no collision polygon are not solid.
func _find_passable_tiles() -> void:
	_passable.clear()
	var tiles := _layer.tile_set
	if not tiles or not tiles.get_physics_layers_count():
		return
	var layers := range(tiles.get_physics_layers_count())
	for source_index in tiles.get_source_count():
		var id := tiles.get_source_id(source_index)
		var source := tiles.get_source(id) as TileSetAtlasSource
		for tile in source.get_tiles_count() if source else 0:
			var coordinates := source.get_tile_id(tile)
			for index in source.get_alternative_tiles_count(coordinates):
				var alternative := source.get_alternative_tile_id(coordinates, index)
				var data := source.get_tile_data(coordinates, alternative)
				if not layers.any(data.get_collision_polygons_count):
					_passable.append(_key(id, coordinates, alternative))
	_passable.sort()


func _is_grid() -> bool:
	var tiles := _layer.tile_set
	if not tiles or tiles.tile_shape != TileSet.TILE_SHAPE_SQUARE:
		return false
	var across := _transform.x * tiles.tile_size.x
	var down := _transform.y * tiles.tile_size.y
	var is_upright := across.x > 0.0 and is_zero_approx(across.y) and is_zero_approx(down.x)
	var used := _layer.get_used_rect().size
	return is_upright and is_equal_approx(across.x, down.y) and maxi(used.x, used.y) <= LONGEST_SIDE


func _build_grid() -> Variant:
	var used := _layer.get_used_rect()
	var corner := _transform * Vector2(used.position * _layer.tile_set.tile_size)
	var size := _transform.x.x * _layer.tile_set.tile_size.x
	var box := PackedInt32Array([used.position.x, used.position.y, used.size.x, used.size.y])
	return native.set_tiles(_cells, _passable, box, size, corner.x, corner.y)


func _build_polygons() -> Variant:
	var points := PackedFloat64Array()
	var corners := PackedInt32Array()
	var tiles := _layer.tile_set
	for cell: Vector2i in _layer.get_used_cells() if tiles else []:
		var alternative := _layer.get_cell_alternative_tile(cell)
		var key := _key(
			_layer.get_cell_source_id(cell), _layer.get_cell_atlas_coords(cell), alternative
		)
		if key in _passable:
			continue
		corners.append(4)
		for corner in DIAMOND if tiles.tile_shape == TileSet.TILE_SHAPE_ISOMETRIC else SQUARE:
			var point := (
				_transform * (_layer.map_to_local(cell) + corner * Vector2(tiles.tile_size))
			)
			points.append_array([point.x, point.y])
	return native.set_polygons(points, corners)
