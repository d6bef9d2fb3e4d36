extends Node2D
## Throw spells at the blocks, and collect the coins that they hide.

const EFFECTS := preload("effects.mfx")
const HAND := Vector2(200, 380)
const SPEED := 700.0
const FLOOR_ROW := 15

var _charging: MoteFX2D
var _flying: Array[MoteFX2D] = []
var _coins := 0

@onready var _tiles: TileMapLayer = $Tiles
@onready var _score: Label = $Score


func _ready() -> void:
	for column in 30:
		var height := 4 + column % 3 * 2 if column in range(17, 24) else 0
		for row in range(FLOOR_ROW - height, FLOOR_ROW + 2):
			_tiles.set_cell(Vector2i(column, row), 0, Vector2i.ZERO)


func _unhandled_input(event: InputEvent) -> void:
	if event is not InputEventMouseButton or event.button_index != MOUSE_BUTTON_LEFT:
		return
	if event.pressed and not _charging:
		_charging = _play("spell", HAND)
		_charging.set_parameter("power", 0.0)
		_charging.create_tween().tween_property(_charging, "parameters/power", 1.0, 1.0)
	elif _charging:
		_charging.look_at(event.position)
		_charging.trigger("launch")
		_flying.append(_charging)
		_charging = null


func _process(delta: float) -> void:
	for spell: MoteFX2D in _flying.duplicate():
		var ahead := spell.position + spell.transform.x * SPEED * delta
		var cell := _tiles.local_to_map(ahead)
		if _tiles.get_cell_source_id(cell) < 0 and get_viewport_rect().has_point(ahead):
			spell.position = ahead
			continue
		_flying.erase(spell)
		spell.trigger("hit")
		if cell.y < FLOOR_ROW and _tiles.get_cell_source_id(cell) >= 0:
			_break(cell)


func _break(cell: Vector2i) -> void:
	_tiles.erase_cell(cell)
	_play("debris", _tiles.map_to_local(cell))
	var coins := _play("coins_to_hud", _tiles.map_to_local(cell))
	coins.set_target_position(_score.position + Vector2(-40, 12))
	coins.reported.connect(_count_coin.unbind(5))


func _count_coin() -> void:
	_coins += 1
	_score.text = "%d coins" % _coins


func _play(effect_name: String, at: Vector2) -> MoteFX2D:
	var fx := MoteFX2D.new()
	fx.effect = EFFECTS
	fx.effect_name = effect_name
	fx.position = at
	fx.level = _tiles
	fx.free_when_finished = true
	add_child(fx)
	return fx
