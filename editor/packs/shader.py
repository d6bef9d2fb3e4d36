"""The one shader with which every other engine draws the player's commands.

It is GLSL ES 3.00 and GLSL 3.30, without a `#version` line or a `main`, so that each host can wrap
it as its engine asks.
"""

from ...engine.render.shaders import SHADE_STEPS

_UNIFORMS = """\
uniform sampler2D image;  // the command's, or the picture that it closes
uniform sampler2D lookups;  // the pack's image 0
uniform bool has_material;
// The command's. Rows 0 to 4 are read by `shade`. Row 5 is the first frame's corner and size in the
// image; 6 the distances between frames, their columns and their count; and 7 is named below.
uniform vec4 material[8];
#define cells material[7].xy
#define antialiases (material[7].z > 0.0)
#define map_row int(material[7].w)
#define color_map lookups
#define pattern lookups
"""

_PIXEL = """
// Mipmaps follow the more shrunken side, which would smear a squashed sprite.
float mipmap_level(vec2 texel, bool is_strip) {
    vec2 across = dFdx(texel), down = dFdy(texel);
    float shrink = max(length(across), length(down));
    vec2 sides = max(sqrt(across * across + down * down), 1e-6);
    float sharpen = is_strip ? 0.0 : min(abs(log2(sides.x / sides.y)), 1.0);
    return log2(max(shrink, 1e-6)) - sharpen;
}

vec4 frame_at(vec2 place, float frame, float level) {
    float row = floor((frame + 0.5) / material[6].z);
    vec2 corner = material[5].xy + material[6].xy * vec2(frame - row * material[6].z, row);
    vec2 at = corner + clamp(place, 0.0, 1.0) * material[5].zw;
    // A picture's level is 0 give or take rounding, which must not send neighbors different ways.
    if (level > 0.01 || !antialiases) return textureLod(image, at, max(level, 0.0));
    // Some drivers round what they filter to 8 bits, which would fray a magnified contour.
    ivec2 size = textureSize(image, 0);
    at = clamp(at * vec2(size) - 0.5, vec2(0.0), vec2(size - 1));
    ivec2 i = ivec2(at), j = min(i + 1, size - 1);
    vec2 f = fract(at);
    return mix(mix(texelFetch(image, i, 0), texelFetch(image, ivec2(j.x, i.y), 0), f.x),
               mix(texelFetch(image, ivec2(i.x, j.y), 0), texelFetch(image, j, 0), f.x), f.y);
}

// A premultiplied pixel. `uv` is vec3(u, v, abs(v)) of each vertex, `color` is its own from 0 to 1,
// and `shading` its `mfx_vertex_shading`. All three are interpolated.
vec4 motefx_pixel(vec3 uv, vec4 color, vec4 shading) {
    vec2 size = vec2(textureSize(image, 0));
    if (!has_material) {
        bool is_strip = fwidth(uv.x) * size.x < 1e-3;  // which has one u all over
        return textureLod(image, uv.xy, mipmap_level(uv.xy * size, is_strip)) * color;
    }

    vec2 place = vec2(uv.x, 0.5 + 0.5 * uv.y / uv.z);
    float level = mipmap_level(place * material[5].zw * size, abs(uv.z - 1.0) > 1e-4);
    vec2 at = vec2(material[2].w > 0.0 ? fract(place.x) : place.x, place.y);
    float frame = material[0].x > 0.0 ? 0.0 : floor(shading.z + 1e-4);
    vec4 texel = frame_at(at, frame, level);
    if (material[2].z > 0.0) {
        float next = frame + 1.5 > material[6].w ? 0.0 : frame + 1.0;
        texel = mix(texel, frame_at(at, next, level), shading.z - frame);
    }
    vec4 tint = vec4(color.rgb, 1.0 - shading.w) * color.a;
    return shade(texel, place, shading, tint, color.a);
}
"""

HOST_SHADER = _UNIFORMS + SHADE_STEPS + _PIXEL
