@tool
@icon("icon.svg")
class_name MoteFX2D
extends Node2D
## Plays a particle effect from the motefx editor.
##
## Give it a [code].mfx[/code] file as its [member effect]. Each of the effect's parameters is then
## a property, such as [code]parameters/power[/code]. All places are global.

## It has no particles, is not emitting, and waits for no trigger.
signal finished
## The effect's cycle has reached a marker.
signal marker_reached(marker: StringName)
## A particle with a report behavior was born, died or collided. For a collision, [param velocity]
## is from just before it, and [param normal] points out of the surface.
signal reported(
	report: StringName, at: Vector2, velocity: Vector2, normal: Vector2, emitter: String
)

enum EventKind { MARKER, REPORT, FINISHED }

const Native := preload("native.gd")
const Pack := preload("motefx_pack.gd")
const Loader := preload("motefx_loader.gd")
const EffectInfo := preload("effect_info.gd")
const Canvas := preload("canvas.gd")
const Level := preload("level.gd")
const Parameters := preload("parameters.gd")
const Placement := preload("placement.gd")
const LONGEST_FRAME := 0.25
const LONGEST_SKIP := 600.0

## The pack that has the effect.
@export var effect: Pack:
	set = set_effect
## Which of the pack's effects to play. Empty means the first.
@export var effect_name := "":
	set(value):
		if value != effect_name:
			effect_name = value
			_choose_effect()
## Whether it plays when it enters the tree. The editor's preview always does.
@export var autoplay := true
## Whether the node frees itself once it has finished.
@export var free_when_finished := false
## The same seed gives the same particles. With -1, each play differs. It counts from the next
## [method restart].
@export_range(-1, 9999, 1, "or_greater") var seed := -1:
	set(value):
		seed = maxi(value, -1)
		if Engine.is_editor_hint():
			_choose_effect()
## How fast its time runs. [method skip] ignores it.
@export_range(0, 8, 0.01, "or_greater") var speed_scale := 1.0
## While it is on, its time stands still, even for [method skip].
@export var paused := false:
	set(value):
		paused = value
		_send_settings()
## The share of their particles that crowded emitters make.
@export_range(0, 1, 0.01) var quality := 1.0:
	set(value):
		quality = clampf(value, 0.0, 1.0)
		_send_settings()
## Whether it ignores 2D lights and [CanvasModulate], so that a fire is bright in the dark.
@export var unshaded := false:
	set(value):
		unshaded = value
		queue_redraw()
## What particles seek and aim at, and beams reach to. See also [method set_target_position].
@export var target: Node2D:
	set(value):
		target = value
		_target_position = null
		_send_settings()
## The tiles that the effect's level zones stand for.
@export var level: TileMapLayer:
	set = set_level

var _copy: RefCounted
var _native_pack: RefCounted
var _info := EffectInfo.new()
var _canvas: Canvas
var _placement: Placement
var _level: Level
var _parameters := Parameters.new()
var _target_position: Variant
var _velocity: Variant
# Playing waits until it must begin, so that a node may be placed just after it is added.
var _is_due := false


static func _static_init() -> void:
	Loader.register()


func _notification(what: int) -> void:
	match what:
		NOTIFICATION_INTERNAL_PROCESS:
			if _prepare():
				var seconds := minf(get_process_delta_time(), LONGEST_FRAME) * speed_scale
				_advance(clampf(seconds, 0.0, LONGEST_SKIP))
				if _canvas and is_visible_in_tree():
					_canvas.draw(unshaded, false)
		NOTIFICATION_DRAW:
			if _prepare():
				_canvas.draw(unshaded, true)
		NOTIFICATION_ENTER_TREE:
			set_process_internal(true)
			if not _copy or _copy.is_finished():
				_choose_effect()


func _get_property_list() -> Array[Dictionary]:
	return _info.get_properties(_parameters.get_changed(_info))


func _validate_property(property: Dictionary) -> void:
	if property.name == "effect_name" and effect:
		property.hint = PROPERTY_HINT_ENUM_SUGGESTION
		property.hint_string = ",".join(effect.get_effect_names())


func _get(property: StringName) -> Variant:
	if property.begins_with(EffectInfo.TRIGGER_PREFIX):
		return trigger.bind(property.trim_prefix(EffectInfo.TRIGGER_PREFIX))
	if not property.begins_with(EffectInfo.PARAMETER_PREFIX):
		return null
	var parameter := property.trim_prefix(EffectInfo.PARAMETER_PREFIX)
	return get_parameter(parameter) if parameter in _info.defaults else null


func _set(property: StringName, value: Variant) -> bool:
	var is_parameter := property.begins_with(EffectInfo.PARAMETER_PREFIX)
	if is_parameter:
		set_parameter(property.trim_prefix(EffectInfo.PARAMETER_PREFIX), value)
	return is_parameter


func _property_can_revert(property: StringName) -> bool:
	return _property_get_revert(property) != null


func _property_get_revert(property: StringName) -> Variant:
	if not property.begins_with(EffectInfo.PARAMETER_PREFIX):
		return null
	return _info.defaults.get(property.trim_prefix(EffectInfo.PARAMETER_PREFIX))


func _get_configuration_warnings() -> PackedStringArray:
	if not effect:
		return ["Set Effect to a .mfx file, which motefx exports."]
	if _find_effect() < 0:
		return ['The pack has no effect named "%s".' % effect_name]
	return []


func set_effect(pack: Pack) -> void:
	if pack == effect:
		return
	if effect:
		effect.changed.disconnect(_on_pack_changed)
	effect = pack
	if effect:
		effect.changed.connect(_on_pack_changed)
	_choose_effect()


func set_level(layer: TileMapLayer) -> void:
	level = layer
	if _level:
		_level.changed.disconnect(_send_settings)
	_level = Level.of(layer) if layer else null
	if _level:
		_level.changed.connect(_send_settings)
	_send_settings()


## Starts emitting with a new cycle, unless it is emitting already.
func play() -> void:
	_is_due = true
	queue_redraw()


## Stops emitting, fires the trigger "stop", and lets the living particles finish.
func stop() -> void:
	if _prepare():
		_check(_copy.stop())
	_is_due = false


## Removes the particles, and plays from the start.
func restart() -> void:
	_copy = null
	_canvas = null
	play()


## Removes the particles. Emission goes on.
func clear() -> void:
	if _prepare():
		_copy.clear()
		queue_redraw()


## Plays up to 600 seconds at once.
func skip(seconds: float) -> void:
	if not (seconds >= 0.0 and seconds <= LONGEST_SKIP):
		push_error("motefx: skip takes from 0 to 600 seconds, not %s." % seconds)
	elif _prepare():
		_advance(seconds)
		queue_redraw()


## Makes [param count] particles now, in one emitter or in each, at the node or at [param at].
func burst(count: int, emitter := "", at := Vector2.INF) -> void:
	var index := EffectInfo.find("emitter", emitter, _info.emitters) if emitter else -1
	if (index >= 0 or not emitter) and _prepare():
		var place := global_position if at == Vector2.INF else at
		_check(_copy.burst(count, index, place.x, place.y))
		queue_redraw()


## Clears, stops and starts the emitters that name this trigger.
func trigger(trigger_name: String) -> void:
	var index := EffectInfo.find("trigger", trigger_name, _info.triggers)
	if index >= 0 and _prepare():
		_check(_copy.trigger(index))
		queue_redraw()


## Moves the node without leaving particles along the way.
func teleport(to: Vector2) -> void:
	global_position = to
	if _copy:
		_check(_placement.follow(global_transform, true))


## Sets what new particles inherit in the next frame, in place of what the node's moves show.
func set_velocity(velocity: Vector2) -> void:
	_velocity = velocity


## Sets a number or a [Color]. A number is kept between the parameter's min and max.
func set_parameter(parameter: String, value: Variant) -> void:
	if _parameters.put(_info, parameter, value) and _copy:
		_check(_parameters.send(_info, parameter, _copy))


func get_parameter(parameter: String) -> Variant:
	return _parameters.read(_info, parameter)


## Makes a place the target, until [member target] is set. Setting that to null clears both.
func set_target_position(at: Vector2) -> void:
	target = null
	_target_position = at
	_send_settings()


func is_emitting() -> bool:
	return _prepare() and _copy.is_emitting()


func is_finished() -> bool:
	return not _prepare() or _copy.is_finished()


## Returns the number of living particles.
func get_count() -> int:
	return _copy.get_count() if _prepare() else 0


## Returns what it covers as it is drawn, which is empty if it has no particles.
func get_bounds() -> Rect2:
	return _copy.get_bounds() if _prepare() else Rect2()


## Returns the places of an emitter's particles, oldest first.
func get_positions(emitter: String) -> PackedVector2Array:
	var index := EffectInfo.find("emitter", emitter, _info.emitters)
	return _copy.get_positions(index) if index >= 0 and _prepare() else PackedVector2Array()


func _check(problem: Variant) -> void:
	if problem:
		push_error("motefx: %s: %s" % [name, problem])


func _find_effect() -> int:
	if not effect or effect.effects.is_empty():
		return -1
	return effect.get_effect_names().find(effect_name) if effect_name else 0


func _read_effect() -> void:
	var index := _find_effect()
	_info = effect.effects[index] if index >= 0 else EffectInfo.new()
	notify_property_list_changed()
	update_configuration_warnings()


func _choose_effect() -> void:
	_is_due = _is_due or is_inside_tree() and (autoplay or Engine.is_editor_hint())
	_copy = null
	_canvas = null
	_read_effect()
	queue_redraw()


func _on_pack_changed() -> void:
	var old := _info
	_read_effect()
	if not _copy or _info.name != old.name:
		_choose_effect()
		return
	_check(_copy.replace(_native_pack, effect.native))
	_take_pack()


# Brings the copy up to date with the node, and returns whether there is one.
func _prepare() -> bool:
	if not _copy and not _create_copy():
		return false
	if level:
		_level.follow()
	elif _level:  # The layer has been freed.
		level = null
	if global_transform != _placement.transform:
		_check(_placement.follow(global_transform, false))
	if target:
		_check(_copy.set_target(target.global_position.x, target.global_position.y))
	if _is_due:
		_is_due = false
		_check(_copy.emit())
	return true


func _create_copy() -> bool:
	var index := _find_effect()
	if index < 0:
		if _is_due and effect and effect_name:
			_is_due = false
			EffectInfo.find("effect", effect_name, effect.get_effect_names())
		return false
	_copy = Native.make(&"MoteFXNativeCopy")
	_check(_copy.create(effect.native, index, seed if seed >= 0 else effect.next_seed(index)))
	_placement = Placement.new(_copy)
	_take_pack()
	_send_settings()
	if OS.is_debug_build() and Engine.get_main_loop() is SceneTree:
		effect.watch(Engine.get_main_loop())
	return true


func _take_pack() -> void:
	_native_pack = effect.native
	_canvas = Canvas.new(self, _copy, effect.atlas)
	for parameter in _info.parameters:
		_check(_parameters.send(_info, parameter, _copy))
	queue_redraw()


func _send_settings() -> void:
	if not _copy:
		return
	_copy.set_paused(paused)
	_check(_copy.set_quality(quality))
	_copy.set_level(_level.native if _level else null)
	if _target_position == null:
		_copy.clear_target()
	else:
		_check(_copy.set_target(_target_position.x, _target_position.y))


func _advance(seconds: float) -> void:
	if _velocity != null:
		_check(_copy.set_velocity(_velocity.x, _velocity.y))
		_velocity = null
		_placement.transform = Placement.NOWHERE  # The next move ends this velocity.
	if not _copy.advance(seconds):
		return
	for event: Array in _copy.get_events():
		if Engine.is_editor_hint():
			_is_due = _is_due or event[0] == EventKind.FINISHED
		elif event[0] == EventKind.MARKER:
			marker_reached.emit(event[1])
		elif event[0] == EventKind.REPORT:
			var velocity := Vector2(event[5], event[6])
			var normal := Vector2(event[7], event[8])
			reported.emit(event[1], Vector2(event[3], event[4]), velocity, normal, event[2])
		else:
			finished.emit()
			if free_when_finished and is_finished():
				queue_free()
