@tool
extends EditorPlugin


func _enter_tree() -> void:
	# Godot can crash if a scene is opened while it first indexes the scripts' help.
	await get_tree().create_timer(0.5).timeout
	var ready_at := Time.get_ticks_msec() + 4000
	while Time.get_ticks_msec() < ready_at:
		await get_tree().process_frame
	EditorInterface.open_scene_from_path("res://fire.tscn")
	EditorInterface.set_main_screen_editor("2D")
	var fire: Node2D = EditorInterface.get_edited_scene_root()
	EditorInterface.edit_node(fire)
	fire.speed_scale = 1
	fire.autoplay = false
	await get_tree().create_timer(0.3).timeout
	var rows := EditorInterface.get_inspector().find_children("", "EditorProperty", true, false)
	var kept := {"rows": rows.map(func(row): return row.get_edited_property())}
	kept.count = fire.get_count()
	var folder := OS.get_environment("RESULTS")
	await RenderingServer.frame_post_draw
	get_viewport().get_texture().get_image().save_png(folder + "/editor.png")
	EditorInterface.get_editor_viewport_2d().get_texture().get_image().save_png(folder + "/2d.png")
	FileAccess.open(folder + "/kept.json", FileAccess.WRITE).store_string(JSON.stringify(kept))
	get_tree().quit()
