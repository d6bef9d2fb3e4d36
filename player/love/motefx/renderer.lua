--- Carries out a world's draw list with love.graphics.
local prefix = (...):match("^(.*[./])")

local buffers = require(prefix .. "buffers")
local core = require(prefix .. "core")
local ffi = require("ffi")
local pack = require(prefix .. "pack")

local C, graphics = core.C, love.graphics

local BLENDS = { [0] = "alpha", "multiply", "screen" }
local MATERIAL_BYTES = 128
local FRAME_SIZE = 22 -- where a material has the width of its image's frame, and then the height
local LARGEST_PICTURE = 4096

local list, view = ffi.new("mfx_draw_list"), ffi.new("mfx_rectangle")
local whole = { 1, 1 }
local shader, material
local picture -- the Canvas for merged layers and pixel-art ribbons. Each uses its top left
local pictureShare = { 1, 1 }

--- Sets `view` to the box around all that the current transform shows of the canvas or window.
-- Says whether it shows anything, which one with a scale of 0 does not.
local function findView(target)
  local x, y, width, height = graphics.getScissor()
  if not x then
    x, y = 0, 0
    if target then
      width, height = target:getDimensions()
    else
      width, height = graphics.getDimensions()
    end
  end
  local x1, y1 = graphics.inverseTransformPoint(x, y)
  local x2, y2 = graphics.inverseTransformPoint(x + width, y)
  local x3, y3 = graphics.inverseTransformPoint(x, y + height)
  local x4, y4 = graphics.inverseTransformPoint(x + width, y + height)
  view.left, view.right = math.min(x1, x2, x3, x4), math.max(x1, x2, x3, x4)
  view.top, view.bottom = math.min(y1, y2, y3, y4), math.max(y1, y2, y3, y4)
  return view.left < view.right and view.top < view.bottom
end

--- The first Canvas that is being drawn to, if any.
local function currentCanvas()
  local target = graphics.getCanvas()
  while type(target) == "table" do
    target = target[1]
  end
  return target
end

--- How many of the target's pixels a unit of the world spans.
local function pixelsPerUnit(target)
  local x, y = graphics.transformPoint(0, 0)
  local acrossX, acrossY = graphics.transformPoint(1024, 0)
  local downX, downY = graphics.transformPoint(0, 1024)
  local across, down = (acrossX - x) ^ 2 + (acrossY - y) ^ 2, (downX - x) ^ 2 + (downY - y) ^ 2
  local density = target and target:getDPIScale() or graphics.getDPIScale()
  return density * math.sqrt(math.max(across, down)) / 1024
end

local function growPicture(width, height)
  if picture then
    if width <= picture:getWidth() and height <= picture:getHeight() then return end
    width, height = math.max(width, picture:getWidth()), math.max(height, picture:getHeight())
    picture:release()
  end
  width, height = 256 * math.ceil(width / 256), 256 * math.ceil(height / 256)
  picture = graphics.newCanvas(width, height, { format = "rgba8", dpiscale = 1 })
end

--- Sends what follows into a clear picture, until the next `love.graphics.pop`.
local function openPicture(command, target)
  local bounds, hasGrid = command.bounds, command.grid > 0
  local width, height = bounds.right - bounds.left, bounds.bottom - bounds.top
  local scale = hasGrid and 1 / command.grid or pixelsPerUnit(target)
  scale = math.min(scale, LARGEST_PICTURE / math.max(width, height))
  local columns, rows = math.max(width * scale, 1), math.max(height * scale, 1)
  growPicture(math.floor(columns + 0.5), math.floor(rows + 0.5))
  picture:setFilter(hasGrid and "nearest" or "linear")
  pictureShare[1], pictureShare[2] = columns / picture:getWidth(), rows / picture:getHeight()

  graphics.push("all")
  graphics.setCanvas(picture)
  graphics.setStencilTest()
  graphics.setDepthMode()
  graphics.setColorMask()
  graphics.setScissor(0, 0, columns + 2, rows + 2) -- filtering reads a little past the edge
  graphics.clear(0, 0, 0, 0)
  graphics.origin()
  graphics.scale(columns / width, rows / height)
  graphics.translate(-bounds.left, -bounds.top)
end

--- Draws a command's quads, whose uv runs over `share` of the image's width and height.
local function drawQuads(mesh, command, image, share)
  local hasMaterial = command.material ~= nil
  shader:send("has_material", hasMaterial)
  shader:send("used", hasMaterial and whole or share)
  if hasMaterial then
    local numbers = ffi.cast("float *", material:getPointer())
    ffi.copy(numbers, command.material, MATERIAL_BYTES)
    numbers[FRAME_SIZE] = numbers[FRAME_SIZE] * share[1]
    numbers[FRAME_SIZE + 1] = numbers[FRAME_SIZE + 1] * share[2]
    shader:send("material", material)
  end
  shader:send("blend", command.blend)
  graphics.setBlendMode(BLENDS[command.blend], "premultiplied")
  mesh:setTexture(image)
  mesh:setDrawRange(6 * command.first_quad + 1, 6 * command.quad_count)
  graphics.draw(mesh)
end

local function drawCommand(mesh, command, target)
  if command.kind == C.MFX_OPEN_PICTURE then
    openPicture(command, target)
    shader:send("is_offscreen", true)
    return
  end
  local images = pack.images(pack.contents[core.address(command.pack)])
  if command.material ~= nil then shader:send("lookups", images[0]) end
  if command.kind == C.MFX_CLOSE_PICTURE then
    graphics.pop()
    shader:send("is_offscreen", false)
    drawQuads(mesh, command, picture, pictureShare)
  else
    drawQuads(mesh, command, images[command.image], whole)
  end
end

local function draw(world, layer)
  if not shader then
    shader, material = require(prefix .. "shader").new(), love.data.newByteData(MATERIAL_BYTES)
  end
  local target = currentCanvas()
  if not findView(target) then return end
  core.check(C.mfx_world_draw(world, layer, view, list), "draw")
  if list.quad_count == 0 then return end

  local mesh = buffers.upload(list)
  graphics.push("all")
  graphics.setShader(shader)
  graphics.setMeshCullMode("none")
  for k = 0, list.command_count - 1 do
    drawCommand(mesh, list.commands[k], target)
  end
  graphics.pop()
end

return { draw = draw }
