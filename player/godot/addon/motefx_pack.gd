@tool
@icon("icon.svg")
class_name MoteFXPack
extends Resource
## One or more effects and their pictures, from a [code].mfx[/code] file, for [MoteFX2D] to play.

const Native := preload("native.gd")
const EffectInfo := preload("effect_info.gd")
const Atlas := preload("atlas.gd")
const WATCH_MSEC := 500

## The bytes of the file. When they change, every node goes on with the new effects.
@export_storage var data: PackedByteArray:
	get:
		return _data
	set(value):
		if value:
			load_buffer(value, resource_path)

## For [MoteFX2D]: the pack in the C library, its effects' names, and its pictures.
var native: RefCounted
var effects: Array[EffectInfo] = []
var atlas: Atlas

var _data: PackedByteArray
var _plays := {}
var _next_look := 0
var _settled_time := 0
var _refused: PackedByteArray


## Returns the names of the effects, for [member MoteFX2D.effect_name].
func get_effect_names() -> PackedStringArray:
	return effects.map(func(effect: EffectInfo) -> String: return effect.name)


## Takes the bytes of a pack. If they are bad, it keeps what it had, and reports an error that
## names [param source].
func load_buffer(bytes: PackedByteArray, source := "the data") -> Error:
	if native and bytes == _data:
		return OK
	var loaded := Native.make(&"MoteFXNativePack")
	if not loaded:
		return ERR_UNAVAILABLE
	var problem: Variant = loaded.load(bytes)
	if problem:
		push_error("motefx: cannot load %s: %s" % [source, problem])
		return ERR_FILE_CORRUPT
	_data = bytes.duplicate()
	native = loaded
	effects.assign(loaded.get_effects().map(EffectInfo.new))
	atlas = Atlas.new(loaded.get_images())
	emit_changed()
	return OK


## Reads the file again. The editor and debug builds do this whenever it changes.
func reload() -> Error:
	return load_buffer(FileAccess.get_file_as_bytes(resource_path), resource_path)


## For [MoteFX2D]: returns -1, the effect's own seed, for its first play, and then other seeds.
func next_seed(index: int) -> int:
	_plays[index] = _plays.get(index, -1) + 1
	return hash(_plays[index]) if _plays[index] else -1


## For [MoteFX2D]: reloads the file from now on, whenever it changes.
func watch(tree: SceneTree) -> void:
	if resource_path.get_extension() == "mfx" and not tree.process_frame.is_connected(_look):
		tree.process_frame.connect(_look)


func _look() -> void:
	if Time.get_ticks_msec() < _next_look or not FileAccess.file_exists(resource_path):
		return
	_next_look = Time.get_ticks_msec() + WATCH_MSEC
	var time := FileAccess.get_modified_time(resource_path)
	if time == _settled_time:
		return
	# Times are in whole seconds, so a fresh file may change again and keep its time.
	if absf(Time.get_unix_time_from_system() - time) > 2.0:
		_settled_time = time
	var bytes := FileAccess.get_file_as_bytes(resource_path)
	if bytes != _refused and load_buffer(bytes, resource_path):
		_refused = bytes
