"""GLSL 3.30 for the OpenGL renderer. Colors leave the fragment shader premultiplied."""

VERTEX = """
#version 330 core
uniform usamplerBuffer sprites;  // a FlatList's block
uniform int count;  // of its sprites
uniform ivec2 ribbon;  // the batch's first sprite, and the points to a ribbon; or zeros for quads
uniform vec4 view;  // the camera's x and y, then clip units to a world unit
uniform vec2 turn;  // the cosine and sine of the camera's rotation
uniform sampler2DArray frames;
out vec3 texel;
out vec4 tint;
flat out float sharpen;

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
        texel = vec3(corner, frame);
        // Mipmaps follow the more shrunken side, which would smear a squashed sprite.
        vec2 shrink = vec2(textureSize(frames, 0)) / max(abs(size), 1e-6);
        sharpen = min(abs(log2(shrink.x / shrink.y)), 1.0);
    }
    vec2 seen = mat2(turn.x, -turn.y, turn.y, turn.x) * (center + offset - view.xy);
    gl_Position = vec4(seen * view.zw - sign(view.zw), 0.0, 1.0);
}
"""

FRAGMENT = """
#version 330 core
uniform sampler2DArray frames;
in vec3 texel;
in vec4 tint;
flat in float sharpen;
out vec4 result;

void main() {
    result = texture(frames, texel, -sharpen) * tint;
}
"""
