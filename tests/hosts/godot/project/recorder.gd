extends SceneTree
## Runs each function whose name starts with "try_", and keeps what it returns, with the errors
## that it caused, for the Python tests to judge.

var folder := OS.get_environment("RESULTS")
var given: Variant = JSON.parse_string(FileAccess.get_file_as_string(folder + "/given.json"))
var kept := {}
var stage: Node2D


class Errors:
	extends Logger
	var messages := []

	func _log_error(_function, _file, _line, code, rationale, _notify, type, _traces) -> void:
		if type != ERROR_TYPE_WARNING:
			messages.append(code + rationale)


func _initialize() -> void:
	var errors := Errors.new()
	OS.add_logger(errors)
	await process_frame
	for method in get_script().get_script_method_list():
		if method.name.begins_with("try_"):
			stage = Node2D.new()
			root.add_child(stage)
			errors.messages = []
			var result: Variant = await call(method.name)
			stage.free()
			kept[method.name.trim_prefix("try_")] = {"result": result, "errors": errors.messages}
	OS.remove_logger(errors)
	var file := FileAccess.open(folder + "/kept.json", FileAccess.WRITE)
	file.store_string(JSON.stringify(kept, "", false, true))
	file.close()
	quit()


func add(node: Node, properties := {}, parent: Node = stage) -> Variant:
	for property in properties:
		node.set(property, properties[property])
	parent.add_child(node)
	return node


func frames(count: int) -> void:
	for frame in count:
		await process_frame


func photograph(title: String) -> void:
	await process_frame
	await RenderingServer.frame_post_draw
	root.get_texture().get_image().save_png("%s/%s.png" % [folder, title])


func numbers(points: PackedVector2Array) -> Array:
	return Array(points.to_byte_array().to_float32_array())
