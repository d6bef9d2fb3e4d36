extends "recorder.gd"

const STEP := 1.0 / 60

var heard := []


func bolt(properties := {}, parent: Node = stage) -> MoteFX2D:
	var fx := MoteFX2D.new()
	fx.effect = load("res://bolt.mfx")
	return add(fx, {"seed": 3, "speed_scale": 0}.merged(properties, true), parent)


func tiles(tile_size := Vector2i(32, 32), has_physics := false) -> TileMapLayer:
	var source := TileSetAtlasSource.new()
	source.texture = ImageTexture.create_from_image(Image.create(64, 64, false, Image.FORMAT_RGB8))
	source.create_tile(Vector2i(0, 0))
	source.create_tile(Vector2i(1, 0))
	var tile_set := TileSet.new()
	tile_set.tile_size = tile_size
	tile_set.add_source(source, 0)
	if has_physics:
		tile_set.add_physics_layer()
		source.get_tile_data(Vector2i(0, 0), 0).add_collision_polygon(0)
	return add(TileMapLayer.new(), {"tile_set": tile_set})


func lay_floor(layer: TileMapLayer, row: int, tile := Vector2i(0, 0)) -> void:
	for column in range(-30, 30):
		layer.set_cell(Vector2i(column, row), 0, tile)


# Where the first shard strikes, and the surface's normal.
func first_strike(fx: MoteFX2D) -> Array:
	var strikes := []
	var note := func(_name, at, _velocity, normal, _emitter): strikes.append([at.y, normal.y])
	fx.reported.connect(note)
	fx.clear()
	fx.trigger("hit")
	fx.skip(0.9)
	fx.reported.disconnect(note)
	return strikes.front() if strikes else []


func try_script() -> Array:
	var parent: Node2D = add(Node2D.new(), {"position": Vector2(100, 0)})
	var fx := bolt({"parameters/power": 1, "quality": 0.5}, parent)
	fx.position = Vector2(0, 40)
	fx.skip(0.25)
	var seen := []
	var steps: Array[Callable] = [
		func(): parent.position.x = 160,
		func(): fx.teleport(Vector2(20, 30)),
		func(): fx.set("parameters/power", 0.25),
		func(): fx.scale = Vector2(-2, 2),
		func(): fx.scale = Vector2(1, -1),
		func(): fx.transform = Transform2D(PI / 4, fx.position),
		func(): fx.set_velocity(Vector2(300, 0)),
		func(): fx.set_target_position(Vector2(300, 300)),
		func(): fx.target = parent,
		func(): fx.burst(7, "trail", Vector2(5, 6)),
		func(): fx.paused = true,
		func(): fx.paused = false,
		func(): fx.clear(),
		func(): fx.stop(),
	]
	for step in steps:
		step.call()
		fx.skip(0.1)
		seen.append(numbers(fx.get_positions("trail")))
	return seen


func try_lifetime() -> Array:
	var fx := bolt({"autoplay": false, "free_when_finished": true})
	fx.marker_reached.connect(func(marker): heard.append(marker))
	fx.finished.connect(func(): heard.append("finished"))
	fx.skip(0.5)
	heard.append([fx.get_count(), fx.is_emitting(), fx.is_finished()])
	fx.play()
	fx.skip(0.5)
	var first := fx.get_positions("trail")
	heard.append([fx.get_count() > 0, fx.is_emitting(), fx.get_bounds().has_point(first[0])])
	fx.restart()
	fx.skip(0.5)
	heard.append(fx.get_positions("trail") == first)
	fx.stop()
	fx.skip(2)
	await frames(2)
	return heard + [is_instance_valid(fx)]


func try_clock() -> Array:
	var nodes := [bolt({"speed_scale": 1}), bolt({"speed_scale": 0.5}), bolt({"speed_scale": 1})]
	nodes[2].process_mode = Node.PROCESS_MODE_ALWAYS
	await frames(12)
	paused = true
	await frames(12)
	paused = false
	return nodes.map(func(fx): return fx.get_count())


func try_seeds() -> bool:
	var pair := [bolt({"seed": -1}), bolt({"seed": -1})]
	pair.map(func(fx): fx.skip(0.5))
	return pair[0].get_positions("trail") != pair[1].get_positions("trail")


func try_level() -> Array:
	var layer := tiles()
	lay_floor(layer, 3)
	var fx := bolt({"level": layer})
	var strikes := [first_strike(fx)]
	lay_floor(layer, 2)
	await frames(2)
	strikes.append(first_strike(fx))
	layer.position.y = -14
	await frames(2)
	strikes.append(first_strike(fx))
	layer.clear()
	await frames(2)
	strikes.append(first_strike(fx))
	lay_floor(layer, 2)
	await frames(2)
	fx.skip(0)
	layer.free()
	return strikes + [first_strike(fx)]


func try_other_levels() -> Array:
	var strikes := []
	for size: Vector2i in [Vector2i(32, 32), Vector2i(32, 20)]:
		var layer := tiles(size, true)
		lay_floor(layer, 1, Vector2i(1, 0))
		lay_floor(layer, 3)
		strikes.append(first_strike(bolt({"level": layer})))
	return strikes


func try_scene_and_animation() -> Array:
	var scene := PackedScene.new()
	scene.pack(bolt({"parameters/flame": Color.RED}))
	ResourceSaver.save(scene, folder + "/bolt.tscn")
	var fx: MoteFX2D = add(load(folder + "/bolt.tscn").instantiate())
	var library := AnimationLibrary.new()
	var animation := Animation.new()
	animation.track_set_path(animation.add_track(Animation.TYPE_VALUE), ".:parameters/power")
	animation.track_insert_key(0, 0.0, 0.0)
	animation.track_insert_key(0, 1.0, 1.0)
	library.add_animation("grow", animation)
	var player: AnimationPlayer = add(AnimationPlayer.new(), {}, fx)
	player.add_animation_library("", library)
	player.play("grow")
	player.seek(0.75, true)
	var has_default := "power" in FileAccess.get_file_as_string(folder + "/bolt.tscn")
	return [fx.get_parameter("flame").to_html(), fx.get_parameter("power"), has_default]


func try_pooling() -> bool:
	var fx := bolt()
	fx.stop()
	fx.skip(2)
	stage.remove_child(fx)
	stage.add_child(fx)
	return fx.is_emitting()


func try_mistakes() -> int:
	var fx := bolt()
	fx.set_parameter("powr", 1)
	fx.set_parameter("flame", 1)
	fx.trigger("hitt")
	fx.burst(3, "tail")
	fx.skip(-1)
	bolt({"effect_name": "nothing"}).skip(1)
	fx.skip(0.5)
	return fx.get_count()


func try_bad_packs() -> Array:
	return given.map(func(title): return load("res://%s.mfx" % title) != null)


func try_changing_everything_in_a_signal() -> bool:
	var fx := bolt({"speed_scale": 1})
	fx.marker_reached.connect(func(_marker): fx.effect = null)
	await frames(12)
	return fx.is_finished()


func try_reloading() -> Array:
	var fx := bolt()
	fx.set_parameter("power", 1)
	fx.skip(0.5)
	var before := fx.get_positions("trail")
	DirAccess.copy_absolute("res://bolt_edited.mfx", "res://bolt.mfx")
	var deadline := Time.get_ticks_msec() + 20000
	while fx.get("parameters/added") == null and Time.get_ticks_msec() < deadline:
		await process_frame
	var is_kept := fx.get_positions("trail") == before
	DirAccess.copy_absolute("res://truncated.mfx", "res://bolt.mfx")
	var error := fx.effect.reload()
	return [is_kept, fx.get_parameter("power"), fx.get("parameters/added"), error]
