@tool
class_name MoteFXLoader
extends ResourceFormatLoader
## Loads [code].mfx[/code] files as [MoteFXPack] resources. Godot registers it by its class name.

const Pack := preload("motefx_pack.gd")


func _init() -> void:
	if Engine.is_editor_hint() and DisplayServer.get_name() == "headless":
		_wait_for_help.call_deferred()


## Adds the loader to a project that the editor has not yet seen, which has no class names.
static func register() -> void:
	if "mfx" not in ResourceLoader.get_recognized_extensions_for_type("MoteFXPack"):
		ResourceLoader.add_resource_format_loader(new())


# `godot --headless --import` crashes if it quits while it indexes a newly found extension's help
# (Godot's issue 111048). Opening a page waits for the index.
static func _wait_for_help() -> void:
	Engine.get_singleton(&"EditorInterface").get_script_editor().goto_help("class_name:Node2D")


func _get_recognized_extensions() -> PackedStringArray:
	return ["mfx"]


func _handles_type(type: StringName) -> bool:
	return type == &"Resource" or type == &"MoteFXPack"


func _get_resource_type(path: String) -> String:
	return "Resource" if path.get_extension().to_lower() == "mfx" else ""


func _get_resource_script_class(path: String) -> String:
	return "MoteFXPack" if _get_resource_type(path) else ""


func _load(path: String, _original_path: String, _use_sub_threads: bool, _cache: int) -> Variant:
	if not FileAccess.file_exists(path):
		return ERR_FILE_NOT_FOUND
	var pack := Pack.new()
	var error := pack.load_buffer(FileAccess.get_file_as_bytes(path), path)
	if error:
		return error
	return pack
