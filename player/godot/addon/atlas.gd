@tool
extends RefCounted
## A pack's textures, and the materials that draw with them.

## How a pixel meets what is behind it. Screen is [constant DARKEN] and then [constant LIGHTEN].
enum Mode { OVER, MULTIPLY, DARKEN, LIGHTEN }
## Added to a mode, these choose a shader. An inverted picture holds one minus its color.
enum Flag { HAS_MATERIAL = 4, SMOOTH = 8, INVERTED = 16, UNSHADED = 32, LINEAR = 64 }

const MODE_BITS := 3
const PIXEL := preload("pixel.gdshaderinc")
const MAIN := preload("shader.gdshaderinc")

static var _shaders := {}

var _images: Array
var _textures := {}
var _materials := {}


func _init(images: Array = []) -> void:
	_images = images


## Returns the material that all nodes share for the copy's command at [param index].
func get_material(copy: RefCounted, index: int, image: int, id: int, flags: int) -> ShaderMaterial:
	var key := [image, id, flags]
	if key not in _materials:
		var is_smooth: bool = _images[image][1]
		_materials[key] = make_material(copy, index, flags | (Flag.SMOOTH if is_smooth else 0))
		_materials[key].set_shader_parameter(&"image", _get_texture(image))
	return _materials[key]


## Returns a new material, without its image.
func make_material(copy: RefCounted, index: int, flags: int) -> ShaderMaterial:
	var material := ShaderMaterial.new()
	material.shader = _get_shader(flags & ~Flag.LINEAR)
	material.set_shader_parameter(&"is_linear", bool(flags & Flag.LINEAR))
	if flags & Flag.HAS_MATERIAL:
		material.set_shader_parameter(&"material", copy.get_material(index))
		material.set_shader_parameter(&"lookups", _get_texture(0))
	return material


func _get_texture(index: int) -> ImageTexture:
	if index not in _textures:
		var image := Image.new()
		image.load_png_from_buffer(_images[index][0])
		if _images[index][1]:
			image.generate_mipmaps()
		_textures[index] = ImageTexture.create_from_image(image)
	return _textures[index]


static func _get_shader(flags: int) -> Shader:
	if flags in _shaders:
		return _shaders[flags]
	var mode := flags & MODE_BITS
	var multiplies := mode == Mode.MULTIPLY or mode == Mode.DARKEN
	var lines := [
		"shader_type canvas_item;",
		(
			"render_mode world_vertex_coords, %s%s;"
			% [
				"blend_mul" if multiplies else "blend_premul_alpha",
				", unshaded" if multiplies or flags & Flag.UNSHADED else "",
			]
		),
		"#define %s" % Mode.find_key(mode),
		"#define INVERTED" if flags & Flag.INVERTED else "",
		"#define FILTER %s" % ("filter_linear_mipmap" if flags & Flag.SMOOTH else "filter_nearest"),
		"const bool has_material = %s;" % bool(flags & Flag.HAS_MATERIAL),
		PIXEL.code,
		MAIN.code,
	]
	_shaders[flags] = Shader.new()
	_shaders[flags].code = "\n".join(lines)
	return _shaders[flags]
