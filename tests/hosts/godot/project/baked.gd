extends "recorder.gd"
## Plays a baked SpriteFrames, as the manual says to.


func try_animations() -> Dictionary:
	var sheet: SpriteFrames = load(given.file)
	var found := {}
	for title in sheet.get_animation_names():
		var count := sheet.get_frame_count(title)
		found[title] = [count, sheet.get_animation_speed(title), sheet.get_animation_loop(title)]
	return found


func try_playing() -> Array:
	var sheet: SpriteFrames = load(given.file)
	var place := {position = Vector2(200, 200), offset = sheet.get_meta("offset")}
	var sprite: AnimatedSprite2D = add(AnimatedSprite2D.new(), place)
	sprite.sprite_frames = sheet
	var steps := []
	for title in given.played:
		sprite.play(title)
		var began := Engine.get_process_frames()
		await (
			sprite.animation_looped
			if sheet.get_animation_loop(title)
			else sprite.animation_finished
		)
		steps.append(Engine.get_process_frames() - began)
		sprite.pause()
		sprite.frame = 1
		await photograph(title)
	return steps
