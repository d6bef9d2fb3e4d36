extends "recorder.gd"


func click(is_pressed: bool) -> void:
	var event := InputEventMouseButton.new()
	event.button_index = MOUSE_BUTTON_LEFT
	event.position = Vector2(560, 300)
	event.pressed = is_pressed
	root.push_input(event, true)


func try_example() -> String:
	var game: Node = add(load("res://game.tscn").instantiate())
	for frames_after: int in [45, 20]:
		click(true)
		await frames(20)
		click(false)
		await frames(frames_after)
	await photograph("example")
	await frames(60)
	return game.get_node("Score").text
