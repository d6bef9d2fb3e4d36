"""GLSL for the OpenGL renderer. Colors leave the fragment shader premultiplied.

Batches with no material are drawn without `MATERIAL` defined, so that they pay nothing for it.
"""

_SHADE_UNIFORMS = """
uniform vec4 material[5];  // see Material.uniforms
uniform sampler2D color_map;  // 256 by 1, with straight alpha
uniform sampler2D pattern;  // 128 by 128, in the red channel
uniform bool antialiases;  // false for pixel art
uniform vec2 cells;  // a pixel-art texture's size, since its noise is blocky too; else zeros
const int map_row = 0;
"""

SHADE_STEPS = """
// How much a value changes over a pixel.
float blur(float value) { return antialiases ? fwidth(value) : 0.0; }

// 0 up to a value of 0, and 1 from `width` on.
float ramp(float value, float width) { return clamp(value / max(width, 1e-5), 0.0, 1.0); }

float noise_texel(ivec2 at) { return texelFetch(pattern, at & ivec2(127), 0).r; }

float noise_at(vec2 at) {
    ivec2 i = ivec2(floor(at));
    vec2 f = fract(at);
    return mix(mix(noise_texel(i), noise_texel(i + ivec2(1, 0)), f.x),
               mix(noise_texel(i + ivec2(0, 1)), noise_texel(i + 1), f.x), f.y);
}

// How much of the pixel has a field above `level`. `peak` is the most that the field is nearby, so
// that a sprite's own rim does not thin out what is solid.
float above(float level, float softness, float field, float peak) {
    float width = max(softness, min(blur(field), peak - level));
    return smoothstep(0.0, 1.0, ramp(field - level - 1e-4, width));
}

vec4 mapped(float at) {
    return texelFetch(color_map, ivec2(int(clamp(at, 0.0, 1.0) * 255.0 + 0.5), map_row), 0);
}

// `texel` and `tint` are premultiplied. `opacity` is the tint's alpha before any glow. `place` runs
// from 0 to 1 over the sprite, and `shading` is its row of the batch's.
vec4 shade(vec4 texel, vec2 place, vec4 shading, vec4 tint, float opacity) {
    vec4 ring = material[0], erosion = material[1], noise = material[2];
    vec4 edge = material[3], map = material[4];
    vec3 color = texel.rgb / max(texel.a, 1e-5);
    float alpha = texel.a, cover = 1.0, amount = shading.x;

    if (ring.x > 0.0) {
        vec2 at = 2.0 * place - 1.0;
        float radius = length(at), cosine = at.x / max(radius, 1e-5);
        float inner = 1.0 - shading.z * (1.0 - ring.z * (1.0 - cosine));
        float pixel = antialiases ? length(vec2(dFdx(radius), dFdy(radius))) : 0.0;
        cover = max(ramp(1.0 - radius, pixel) - ramp(inner - radius, pixel), 0.0);
        cover *= ramp(cosine - ring.y + 0.5 * blur(cosine), blur(cosine));
    }

    float peak = 1.0;
    if (noise.x > 0.0) {
        if (cells.x > 0.0) place = (floor(place * cells) + 0.5) / cells;
        peak = mix(1.0, noise_at(place * noise.y + shading.y * vec2(128.0, 7808.0)), noise.x);
    }
    float field = alpha * peak;
    peak += blur(peak);

    if (map.xyz != vec3(0.0)) {
        float at = dot(map.xyz, vec3(dot(color, vec3(0.299, 0.587, 0.114)), alpha, field - amount));
        float gap = min(blur(at), 0.25) / 8.0;
        vec4 found = (mapped(at - 3.0 * gap) + mapped(at - gap) + mapped(at + gap) +
                      mapped(at + 3.0 * gap)) / 4.0;
        color = map.w > 0.0 ? color * found.rgb : found.rgb;
        cover *= found.a;
    }

    color *= tint.rgb;
    if (erosion.x > 0.0) {
        alpha = above(amount, erosion.y, field, peak) * (erosion.w > 0.0 ? alpha : sign(alpha));
        float inside = above(amount + erosion.z, 0.0, field, peak);
        color = mix(color, edge.rgb * opacity, edge.a * (1.0 - inside));
    }
    return vec4(color, tint.a) * (alpha * cover);
}
"""
"""The steps of a `Material`, which are also valid GLSL ES 3.00. It reads no sprite's texture, so a
host may keep those as it likes."""
SHADE = _SHADE_UNIFORMS + SHADE_STEPS

_VERTEX = """
uniform usamplerBuffer sprites;  // a FlatList's block
uniform int count;  // of its sprites
uniform ivec2 ribbon;  // the batch's first sprite, and the points to a ribbon; or zeros for quads
uniform vec4 view;  // the camera's x and y, then clip units to a world unit
uniform vec2 turn;  // the cosine and sine of the camera's rotation
uniform vec2 unused;  // the share of the texture's width and height that a quad leaves out
uniform sampler2DArray frames;
out vec3 texel;
out vec4 tint;
flat out float sharpen;
#ifdef MATERIAL
uniform int shading_start;  // where in the block the first sprite's shading would be
out vec4 shading;
out float opacity;
out float breadth;  // texel.y is multiplied by it, so that a tapering ribbon's picture has no kinks
#endif

float number(int at) { return uintBitsToFloat(texelFetch(sprites, at).r); }
vec2 pair(int at) { return vec2(number(at), number(at + 1)); }

void main() {
    // Each sprite has four corners: its quad, or the stretch of a ribbon up to the next point.
    int sprite = gl_VertexID >> 2;
    ivec2 corner = ivec2(gl_VertexID, gl_VertexID >> 1) & 1;
    bool is_ribbon = ribbon.y > 0;
    if (is_ribbon && (sprite + 1 - ribbon.x) % ribbon.y != 0) sprite += corner.y;

    vec2 center = pair(2 * sprite), size = pair(2 * (count + sprite));
    float rotation = number(4 * count + sprite), frame = number(5 * count + sprite);
    float glow = number(6 * count + sprite);
    vec4 color = vec4(texelFetch(sprites, 7 * count + sprite).rrrr >> uvec4(0, 8, 16, 24) & 255u);
    color /= 255.0;
    tint = vec4(color.rgb * color.a, color.a * (1.0 - glow));

    vec2 offset;
    if (is_ribbon) {
        offset = size * float(2 * corner.x - 1);
        texel = vec3(0.5, corner.x, 0.0);
        sharpen = 0.0;
    } else {
        float angle = radians(mod(rotation, 360.0)), c = cos(angle), s = sin(angle);
        offset = mat2(c, s, -s, c) * ((vec2(corner) - 0.5) * size * sign(color.a));
        texel = vec3(vec2(corner) * (1.0 - unused), frame);
        // Mipmaps follow the more shrunken side, which would smear a squashed sprite.
        vec2 shrink = vec2(textureSize(frames, 0)) / max(abs(size), 1e-6);
        sharpen = min(abs(log2(shrink.x / shrink.y)), 1.0);
    }
#ifdef MATERIAL
    shading = vec4(pair(shading_start + 4 * sprite), pair(shading_start + 4 * sprite + 2));
    opacity = color.a;
    breadth = is_ribbon ? length(size) : 1.0;
    if (is_ribbon) texel = vec3(shading.z, texel.y * breadth, shading.w);
#endif
    vec2 seen = mat2(turn.x, -turn.y, turn.y, turn.x) * (center + offset - view.xy);
    gl_Position = vec4(seen * view.zw - sign(view.zw), 0.0, 1.0);
}
"""

_PLAIN_FRAGMENT = """
uniform sampler2DArray frames;
in vec3 texel;
in vec4 tint;
flat in float sharpen;
out vec4 result;

void main() {
    result = texture(frames, texel, -sharpen) * tint;
}
"""

_MATERIAL_FRAGMENT = """
uniform sampler2DArray frames;
uniform int last_mipmap;  // 0 for a texture whose nearest texel is taken
in vec3 texel;
in vec4 tint, shading;
in float opacity, breadth;
flat in float sharpen;
out vec4 result;

vec4 bilinear(vec2 at, int frame, int level) {
    ivec2 size = max(textureSize(frames, 0).xy >> level, 1);
    at = clamp(at * vec2(size) - 0.5, vec2(0.0), vec2(size - 1));
    ivec2 i = ivec2(at), j = min(i + 1, size - 1);
    vec2 f = fract(at);
    return mix(mix(texelFetch(frames, ivec3(i, frame), level),
                   texelFetch(frames, ivec3(j.x, i.y, frame), level), f.x),
               mix(texelFetch(frames, ivec3(i.x, j.y, frame), level),
                   texelFetch(frames, ivec3(j, frame), level), f.x), f.y);
}

// Some drivers round what they filter to 8 bits, which would fray an eroded contour.
vec4 filtered(vec2 at, int frame, float level) {
    if (last_mipmap == 0) return textureLod(frames, vec3(at, frame), 0.0);
    vec4 color = bilinear(at, frame, int(level));
    if (fract(level) > 0.0) color = mix(color, bilinear(at, frame, int(level) + 1), fract(level));
    return color;
}

void main() {
    bool blends_frames = material[2].z > 0.0, tiles = material[2].w > 0.0;
    vec2 place = vec2(texel.x, texel.y / max(breadth, 1e-5));
    ivec3 size = textureSize(frames, 0);
    float shrink = max(length(dFdx(place) * vec2(size)), length(dFdy(place) * vec2(size)));
    float level = clamp(log2(max(shrink, 1e-5)) - sharpen, 0.0, float(last_mipmap));
    vec2 at = vec2(tiles ? fract(place.x) : place.x, place.y);
    int frame = clamp(int(texel.z + 0.5), 0, size.z - 1);
    vec4 color = filtered(at, frame, level);
    if (blends_frames) color = mix(color, filtered(at, (frame + 1) % size.z, level), shading.w);
    result = shade(color, place, shading, tint, opacity);
}
"""

_VERSION = "#version 330 core\n"
PLAIN = _VERSION + _VERTEX, _VERSION + _PLAIN_FRAGMENT
WITH_MATERIAL = _VERSION + "#define MATERIAL" + _VERTEX, _VERSION + SHADE + _MATERIAL_FRAGMENT
