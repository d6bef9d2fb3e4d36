extends "recorder.gd"


func play(title: String, properties := {}, parent: Node = stage) -> MoteFX2D:
	var fx := MoteFX2D.new()
	fx.effect = load("res://looks.mfx")
	fx.effect_name = title
	var usual := {"seed": 3, "speed_scale": 0, "position": Vector2(200, 200)}
	add(fx, usual.merged(properties, true), parent)
	fx.skip(0.5)
	return fx


func box(color: Color, corner: Vector2, parent: Node = stage) -> void:
	add(ColorRect.new(), {"color": color, "position": corner, "size": Vector2(20, 20)}, parent)


func try_looks() -> void:
	add(ColorRect.new(), {"color": Color("#406080"), "size": Vector2(400, 400)})
	for title: String in given:
		var fx := play(title)
		await photograph(title)
		fx.free()


func try_order() -> void:
	box(Color.RED, Vector2(180, 180))
	var fx := play("disc")
	box(Color(0, 0, 1, 0.5), Vector2(200, 180))
	box(Color.GREEN, Vector2(-20, 0), fx)
	await photograph("order")
	fx.z_index = -1
	await photograph("behind")


func try_modulation() -> void:
	var fx := play("disc", {"self_modulate": Color(1, 1, 0)})
	stage.modulate = Color(0, 1, 1, 0.5)
	await photograph("modulated")
	stage.hide()
	await photograph("hidden")
	stage.show()
	stage.modulate = Color.WHITE
	fx.self_modulate = Color.WHITE
	add(CanvasModulate.new(), {"color": Color.BLACK})
	await photograph("dark")
	fx.unshaded = true
	await photograph("unshaded")
	fx.clear()
	await photograph("cleared")


func try_camera() -> void:
	var view := {"position": Vector2(5010, 220), "zoom": Vector2(2, 2), "rotation_degrees": 30}
	add(Camera2D.new(), view.merged({"ignore_rotation": false}))
	for title: String in ["normal", "merge"]:
		var fx := play(title, {"position": Vector2(5000, 200)})
		fx.position = Vector2.ZERO
		await photograph("camera_" + title)
		fx.free()


func try_hdr() -> void:
	root.use_hdr_2d = true
	play("orange")
	await frames(2)
	await RenderingServer.frame_post_draw
	var image := root.get_texture().get_image()
	image.set_pixel(200, 200, image.get_pixel(200, 200).linear_to_srgb())
	image.save_png(folder + "/hdr.png")
	root.use_hdr_2d = false


func try_running() -> void:
	await process_frame
	var fx := play("normal", {"speed_scale": 1})
	await frames(30)
	fx.speed_scale = 0
	await photograph("running")
