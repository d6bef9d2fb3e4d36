@tool
extends RefCounted
## A viewport that particles are drawn into before they reach the screen: for merging, for the
## pixel grid, and for the screen blend.

const LARGEST_SIDE := 4096
## Sides are multiples of this, so that the viewport is seldom resized.
const SIDE_STEP := 64

## The parent of what is drawn into it.
var item := RenderingServer.canvas_item_create()
## What it covers of the world.
var area: Rect2
## Whether it starts white, to be darkened, in place of clear.
var is_inverted := false
var has_grid := false

var _viewport := RenderingServer.viewport_create()
var _canvas := RenderingServer.canvas_create()
var _size: Vector2i
var _parent: RID


func _init() -> void:
	RenderingServer.viewport_set_disable_3d(_viewport, true)
	RenderingServer.viewport_set_transparent_background(_viewport, true)
	RenderingServer.viewport_attach_canvas(_viewport, _canvas)
	RenderingServer.canvas_item_set_parent(item, _canvas)


func _notification(what: int) -> void:
	if what == NOTIFICATION_PREDELETE:
		RenderingServer.free_rid(item)
		RenderingServer.free_rid(_viewport)
		RenderingServer.free_rid(_canvas)


func get_texture() -> RID:
	return RenderingServer.viewport_get_texture(_viewport)


## Has it drawn once more, covering [param box]. With a [param grid], each pixel is that large.
func open(node: CanvasItem, box: Rect2, grid: float, inverted: bool) -> void:
	var cell := _choose_area(node, box, grid)
	var parent := node.get_viewport().get_viewport_rid()
	if parent != _parent:  # Godot draws a viewport before its parent.
		_parent = parent
		RenderingServer.viewport_set_parent_viewport(_viewport, parent)
		RenderingServer.viewport_set_active(_viewport, true)
	var to_pixels := Transform2D(0.0, Vector2.ONE / cell, 0.0, -area.position / cell)
	RenderingServer.viewport_set_canvas_transform(_viewport, _canvas, to_pixels)
	RenderingServer.viewport_set_update_mode(_viewport, RenderingServer.VIEWPORT_UPDATE_ONCE)
	is_inverted = inverted
	has_grid = grid > 0.0
	RenderingServer.canvas_item_clear(item)
	if inverted:
		RenderingServer.canvas_item_add_rect(item, area.grow(cell), Color.WHITE)


# Returns the size of a pixel in the world.
func _choose_area(node: CanvasItem, box: Rect2, grid: float) -> float:
	var to_screen := node.get_viewport_transform()
	var zoom := maxf(maxf(to_screen.x.length(), to_screen.y.length()), 1e-3)
	var cell := grid if grid else 1.0 / zoom
	if maxf(box.size.x, box.size.y) > LARGEST_SIDE * cell / 2.0:
		var screen := Rect2(Vector2.ZERO, node.get_viewport().get("size"))
		box = box.intersection((to_screen.affine_inverse() * screen).grow(SIDE_STEP * cell))
	cell = maxf(cell, maxf(box.size.x, box.size.y) / (LARGEST_SIDE - SIDE_STEP))
	# Even corners keep the pairs of pixels that antialiasing compares from flickering.
	var corner := (box.position / cell / 2.0).floor() * 2.0 * cell
	var needed := (
		Vector2i(((box.end - corner) / cell / SIDE_STEP).floor() + Vector2.ONE) * SIDE_STEP
	)
	if needed.max(_size) != _size or 4 * needed.x * needed.y < _size.x * _size.y:
		_size = needed
		RenderingServer.viewport_set_size(_viewport, _size.x, _size.y)
	area = Rect2(corner, _size * cell)
	return cell
