// atlas.gd puts this after the render mode and pixel.gdshaderinc, which has `motefx_pixel`.

// Where a picture's quad goes: its corner and size. Zeros for anything else.
uniform vec4 picture;
uniform bool is_linear;

varying vec3 vertex_uv;
varying vec4 vertex_color;
varying vec4 vertex_shading;
varying flat vec4 modulation;

void vertex() {
	VERTEX = picture.z > 0.0 ? picture.xy + picture.zw * step(0.5, CUSTOM0.xy) : UV;
	vec2 high = floor(CUSTOM0.zw / 256.0);
	vec2 low = CUSTOM0.zw - 256.0 * high;
	vertex_uv = vec3(CUSTOM0.xy, abs(CUSTOM0.y));
	vertex_color = vec4(low.x, high.x, low.y, high.y) / 255.0;
	vertex_shading = CUSTOM1;
	modulation = vec4(COLOR.rgb * COLOR.a, COLOR.a);
}

void fragment() {
	vec4 pixel = motefx_pixel(vertex_uv, vertex_color, vertex_shading);
#ifdef INVERTED
	pixel.rgb = 1.0 - pixel.rgb;
#endif
	if (is_linear) {
		float cover = max(max(pixel.r, pixel.g), max(pixel.b, max(pixel.a, 1e-5)));
		pixel.rgb = pow(max(pixel.rgb / cover, 0.0), vec3(2.2)) * cover;
	}
	pixel *= modulation;
#if defined(MULTIPLY)
	COLOR = vec4(pixel.rgb + 1.0 - pixel.a, 1.0);
#elif defined(DARKEN)
	COLOR = vec4(max(1.0 - pixel.rgb, 0.0), 1.0);
#elif defined(LIGHTEN)
	COLOR = vec4(pixel.rgb, 0.0);
#else
	COLOR = pixel;
#endif
}
