@tool
extends RefCounted
## A canvas item that draws one command's quads, from a mesh that is refilled in each frame.

const EVERY_LAYER := 0xFFFFFFFF
const CORNERS: PackedInt32Array = [0, 1, 2, 1, 3, 2]
const PLAIN_FORMAT := Mesh.ARRAY_CUSTOM_RGBA_FLOAT << Mesh.ARRAY_FORMAT_CUSTOM0_SHIFT
const SHADING_FORMAT := Mesh.ARRAY_CUSTOM_RGBA_FLOAT << Mesh.ARRAY_FORMAT_CUSTOM1_SHIFT

static var _indices: PackedInt32Array

var item := RenderingServer.canvas_item_create()
## What [method attach] was last called for: the image, the material, and the shader's flags.
var look := -1
var material_id := -1
var material: ShaderMaterial
var mesh := RenderingServer.mesh_create()
## The command that it draws, or -1 for a whole picture.
var index := -1
## What it covers of the world.
var area: Rect2

var _capacity := 0
var _has_shading := false


func _init() -> void:
	RenderingServer.canvas_item_set_visibility_layer(item, EVERY_LAYER)  # The node's own decides.


func _notification(what: int) -> void:
	if what == NOTIFICATION_PREDELETE:
		RenderingServer.free_rid(item)
		RenderingServer.free_rid(mesh)


## Shows it within [param parent], with this material.
func attach(parent: RID, new_material: ShaderMaterial, has_shading: bool) -> void:
	material = new_material
	RenderingServer.canvas_item_set_parent(item, parent)
	RenderingServer.canvas_item_set_material(item, material.get_rid())
	if has_shading != _has_shading:
		_has_shading = has_shading
		_capacity = 0


## Hides it.
func detach() -> void:
	look = -1
	RenderingServer.canvas_item_set_parent(item, RID())


## Makes the mesh hold this many quads.
func resize(quads: int) -> void:
	if quads == _capacity:
		return
	_capacity = quads
	for first in range(_indices.size() * 2 / 3, 4 * quads, 4):
		for corner in CORNERS:
			_indices.append(first + corner)
	# Places are in the UVs, so that a frame needs one upload. The shader moves each vertex there.
	var points := PackedVector2Array()
	points.resize(4 * quads)
	var numbers := PackedFloat32Array()
	numbers.resize(16 * quads)
	var arrays := []
	arrays.resize(Mesh.ARRAY_MAX)
	arrays[Mesh.ARRAY_VERTEX] = points
	arrays[Mesh.ARRAY_TEX_UV] = points
	arrays[Mesh.ARRAY_CUSTOM0] = numbers
	arrays[Mesh.ARRAY_INDEX] = _indices.slice(0, 6 * quads)
	var format := PLAIN_FORMAT | Mesh.ARRAY_FLAG_USE_DYNAMIC_UPDATE
	if _has_shading:
		arrays[Mesh.ARRAY_CUSTOM1] = numbers
		format |= SHADING_FORMAT
	RenderingServer.mesh_clear(mesh)
	RenderingServer.mesh_add_surface_from_arrays(
		mesh, RenderingServer.PRIMITIVE_TRIANGLES, arrays, [], {}, format
	)
	RenderingServer.canvas_item_clear(item)
	RenderingServer.canvas_item_add_mesh(item, mesh)
