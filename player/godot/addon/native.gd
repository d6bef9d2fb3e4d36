@tool
extends RefCounted
## Makes the objects of the C library. No script names their classes, so that all still compile
## in a project whose extensions Godot has not yet listed.


static func make(native_class: StringName) -> RefCounted:
	if not ClassDB.class_exists(native_class):
		var folder: String = new().get_script().resource_path.get_base_dir()
		GDExtensionManager.load_extension(folder.path_join("motefx.gdextension"))
	return ClassDB.instantiate(native_class)
