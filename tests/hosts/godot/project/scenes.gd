extends "res://recorder.gd"
## Plays the particles of each given scene with several seeds, and saves a picture of each moment
## that has the seeds side by side.

const AT_ONCE := 16


class Images:
	extends ResourceFormatLoader
	## Loads images as the editor would import them, which is then not needed.

	func _get_recognized_extensions() -> PackedStringArray:
		return ["png", "webp"]

	func _handles_type(type: StringName) -> bool:
		return ClassDB.is_parent_class("ImageTexture", type)

	func _get_resource_type(path: String) -> String:
		return "ImageTexture" if path.get_extension() in _get_recognized_extensions() else ""

	func _load(path: String, _original: String, _threads: bool, _cache: int) -> Variant:
		var image := Image.load_from_file(ProjectSettings.globalize_path(path))
		image.fix_alpha_edges()
		return ImageTexture.create_from_image(image)


func try_scenes() -> void:
	var images := Images.new()
	ResourceLoader.add_resource_format_loader(images, true)
	ResourceLoader.set_abort_on_missing_resources(false)
	seed(1)
	var titles: Array = given.scenes.keys()
	for first in range(0, titles.size(), AT_ONCE):
		await film(titles.slice(first, first + AT_ONCE))
	ResourceLoader.remove_resource_format_loader(images)


func film(titles: Array) -> void:
	var views := {}
	for title in titles:
		views[title] = range(given.seeds).map(show_scene.bind(given.scenes[title]))
	for frame in range(1, given.last_frame + 1):
		await RenderingServer.frame_post_draw
		for title in views:
			if float(frame) in given.scenes[title].frames:
				save_strip(views[title], "%s-%d" % [title, frame])
	await process_frame
	for view in stage.get_children():
		view.free()


func show_scene(number: int, shot: Dictionary) -> SubViewport:
	var view := SubViewport.new()
	view.size = Vector2i.ONE * int(given.size)
	view.disable_3d = true
	view.render_target_update_mode = SubViewport.UPDATE_ALWAYS
	var scene: Node = load(shot.file).instantiate()
	var nodes := scene.find_children("*", "", true, false) + [scene]
	var animated := []
	for player in scene.find_children("*", "AnimationPlayer", true, false):
		animated += play_emitting_tracks(player)
	for place in nodes.size():
		prepare(nodes[place], 100_003 * number + 1009 * place + 1, nodes[place] in animated)
	if scene is Node2D:
		scene.position = Vector2.ZERO
	view.add_child(scene)
	add(view)
	var corner := Vector2(shot.x, shot.y)
	view.canvas_transform = Transform2D(0, Vector2.ONE * shot.zoom, 0, -corner * shot.zoom)
	return view


## Makes a player play only its tracks on `emitting`, and returns the nodes that they switch.
func play_emitting_tracks(player: AnimationPlayer) -> Array:
	var switched := []
	player.autoplay = ""
	for title in player.get_animation_list():
		var animation := player.get_animation(title)
		for track in animation.get_track_count():
			var path := animation.track_get_path(track)
			var is_kept := title != "RESET" and path.get_concatenated_subnames() == "emitting"
			animation.track_set_enabled(track, is_kept)
			if is_kept:
				player.autoplay = title
				switched.append(player.get_node(player.root_node).get_node(path))
	return switched


## Starts particles that no animation does, and hides and stills everything else.
func prepare(node: Node, chance: int, is_animated: bool) -> void:
	if node is CPUParticles2D or node is GPUParticles2D:
		node.use_fixed_seed = true
		node.seed = chance
		node.emitting = node.emitting or not is_animated
		if node is GPUParticles2D:
			node.visibility_rect = Rect2(-5000, -5000, 10000, 10000)
	elif node is Light2D or node is Camera2D:
		node.enabled = false
	elif node is CanvasModulate:
		node.color = Color.WHITE
	elif node is CanvasItem:
		node.self_modulate.a = 0
	elif node is Timer:
		node.autostart = false
	elif node is WorldEnvironment:
		node.environment = null


func save_strip(views: Array, title: String) -> void:
	var side := int(given.size)
	var strip := Image.create(side * views.size(), side, false, Image.FORMAT_RGB8)
	for place in views.size():
		var image: Image = views[place].get_texture().get_image()
		image.convert(Image.FORMAT_RGB8)
		strip.blit_rect(image, Rect2i(0, 0, side, side), Vector2i(side * place, 0))
	strip.save_png("%s/%s.png" % [folder, title])
