extends SceneTree
## Plays fountains, motefx's or CPUParticles2D: a turn of frames for each line of input.

const MoteFX := preload("res://addons/motefx/motefx_2d.gd")

var count := int(OS.get_environment("COUNT"))


func _initialize() -> void:
	RenderingServer.render_loop_enabled = false
	var has_pack := FileAccess.file_exists("res://fountains.mfx")
	for variant in int(OS.get_environment("VARIANTS")):
		var node: Node2D = ours(variant) if has_pack else theirs(variant)
		node.position = Vector2(400, 150)
		root.add_child(node)
		await process_frame  # so that they are not all born on the same steps
	await play(int(OS.get_environment("WARM_UP")))
	while true:
		var live := 0
		for node in root.get_children():
			live += node.get_count() if has_pack else node.amount
		print("turn %d %d" % [OS.get_process_id(), live])
		var frames := int(OS.read_string_from_stdin(80))
		if not frames:
			break
		await play(frames, true)
	quit()


func play(frames: int, draws := false) -> void:
	for frame in frames:
		await process_frame
		if draws:
			RenderingServer.force_draw(false)


func ours(variant: int) -> Node2D:
	var node := MoteFX.new()
	node.effect = load("res://fountains.mfx")
	node.effect_name = str(variant)
	return node


# All of its particles live for the mean of our lifetimes, so that none of its slots is idle.
func theirs(variant: int) -> Node2D:
	var node := CPUParticles2D.new()
	node.amount = count
	node.lifetime = 2
	node.texture = ImageTexture.create_from_image(Image.create(16, 16, false, Image.FORMAT_RGBA8))
	node.material = CanvasItemMaterial.new()
	node.material.blend_mode = CanvasItemMaterial.BLEND_MODE_ADD
	node.direction = Vector2.UP
	node.spread = 30
	node.initial_velocity_min = 100 + variant
	node.initial_velocity_max = 200 + variant
	node.gravity = Vector2(0, 200 + variant)
	node.angular_velocity_min = -57
	node.angular_velocity_max = 57
	node.scale_amount_curve = Curve.new()
	node.scale_amount_curve.add_point(Vector2(0, 1))
	node.scale_amount_curve.add_point(Vector2(1, 0))
	node.color_ramp = Gradient.new()
	node.color_ramp.colors = [Color(1, 1, variant / 255.0), Color(1, 0, 0, 0)]
	return node
