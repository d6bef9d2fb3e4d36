--- Wraps motefx's own pixel shader as LÖVE asks.
local prefix = (...):match("^(.*[./])")

local SHARED = [[
#pragma language glsl3
#ifdef GL_ES
precision highp float;
#endif
varying vec3 quad_uv;
varying vec4 quad_color, quad_shading, quad_tint;
]]

local VERTEX = [[
attribute vec4 VertexShading;
uniform vec2 used;  // the share of a plain image's width and height that a quad's uv runs over

vec4 position(mat4 transform, vec4 place) {
  quad_uv = vec3(VertexTexCoord.xy * used, abs(VertexTexCoord.y));
  quad_color = VertexColor;
  quad_shading = VertexShading;
  quad_tint = vec4(ConstantColor.rgb, 1.0) * ConstantColor.a;
  return transform * place;
}
]]

local PIXEL = [[
uniform bool is_offscreen;
uniform int blend;  // an mfx_blend

void effect() {
  vec4 pixel = motefx_pixel(quad_uv, quad_color, quad_shading);
  if (!is_offscreen) {
#ifdef LOVE_GAMMA_CORRECT
    float cover = max(pixel.a, 1e-4);  // what is brighter than its alpha is light
    cover = max(cover, max(pixel.r, max(pixel.g, pixel.b)));
    pixel.rgb = gammaToLinear(pixel.rgb / cover) * cover;
#endif
    pixel *= quad_tint;
  }
  // LÖVE's multiply is a plain product, so what is clear must be white. Neither blend adds alpha.
  if (blend == 1) pixel = vec4(pixel.rgb + (1.0 - pixel.a), 1.0);
  if (blend == 2) pixel.a = 0.0;
  love_PixelColor = pixel;
}
]]

local function new()
  local pixel = SHARED .. "#define image MainTex\n" .. require(prefix .. "pixel") .. PIXEL
  return love.graphics.newShader(pixel, SHARED .. VERTEX)
end

return { new = new }
