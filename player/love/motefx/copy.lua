--- One playing copy of an effect. Its controls return the copy, so that calls can be chained.
local prefix = (...):match("^(.*[./])")

local core = require(prefix .. "core")
local ffi = require("ffi")

local C, check, number = core.C, core.check, core.number

local Copy = core.class()

local rectangle, floats = ffi.new("mfx_rectangle"), ffi.new("const float *[1]")

--- Calls one of the C functions that take a world and an id.
local function call(self, action, ...) return action(self._world:_pointer(), self._id, ...) end

local function control(self, name, action, ...)
  check(call(self, action, ...), name)
  return self
end

--- The same, for a control that can bring a finished copy back.
local function revive(self, name, action, ...)
  local status = call(self, action, ...)
  if not self:isFinished() then self._world._playing[self._id] = self end
  check(status, name)
  return self
end

local function find(self, kind, name)
  return core.find(self._effect[kind .. "s"], name, kind, self._effect.name)
end

--- Takes a color as `love.graphics.setColor` does: three or four numbers, or a list of them.
local function channels(name, red, green, blue, alpha)
  if type(red) == "table" then
    red, green, blue, alpha = unpack(red, 1, 4)
  end
  if type(red) ~= "number" or type(green) ~= "number" or type(blue) ~= "number" then
    core.fail("%s takes a color: red, green, blue and perhaps alpha, from 0 to 1", name)
  end
  return red, green, blue, number(alpha or 1, "alpha")
end

--- Starts emission with a new cycle, unless it is running already.
function Copy:start() return revive(self, "start", C.mfx_copy_emit) end

--- Ends emission, fires the trigger "stop", and lets the living particles finish.
function Copy:stop() return control(self, "stop", C.mfx_copy_stop) end

--- Plays again from the start, with the same seed.
function Copy:restart() return revive(self, "restart", C.mfx_copy_restart) end

function Copy:pause()
  call(self, C.mfx_copy_set_paused, true)
  return self
end

function Copy:resume()
  call(self, C.mfx_copy_set_paused, false)
  return self
end

--- Removes the particles. Emission goes on.
function Copy:clear()
  call(self, C.mfx_copy_clear)
  return self
end

--- Ends it at once, without events.
function Copy:finish()
  call(self, C.mfx_copy_end)
  self._world._playing[self._id] = nil
  return self
end

--- Makes particles now: in one emitter or in each, at (x, y) or where the copy is.
function Copy:burst(count, emitter, x, y)
  core.integer(count, "count", 0, core.MOST_INT)
  local place = emitter and find(self, "emitter", emitter) or -1
  x, y = number(x or self._x, "x"), number(y or self._y, "y")
  return revive(self, "burst", C.mfx_copy_burst, count, place, x, y)
end

function Copy:trigger(name)
  return revive(self, "trigger", C.mfx_copy_trigger, find(self, "trigger", name))
end

--- Sets a parameter to a number or a color.
function Copy:set(name, value, ...)
  local place = find(self, "parameter", name)
  if self._effect.isColor[place] then
    return control(self, name, C.mfx_copy_set_color, place, channels(name, value, ...))
  end
  return control(self, name, C.mfx_copy_set_number, place, number(value, name))
end

local function move(self, name, x, y, isTeleport)
  control(self, name, C.mfx_copy_move_to, number(x, "x"), number(y, "y"), isTeleport)
  self._x, self._y = x, y
  return self
end

--- Over the next update, particles are born all along the way.
function Copy:moveTo(x, y) return move(self, "moveTo", x, y, false) end

--- Jumps there, and leaves no particles on the way.
function Copy:setPosition(x, y) return move(self, "setPosition", x, y, true) end

function Copy:getPosition() return self._x, self._y end

--- Until the next move, particles inherit this in place of what the moves show.
function Copy:setVelocity(x, y)
  return control(self, "setVelocity", C.mfx_copy_set_velocity, number(x, "x"), number(y, "y"))
end

function Copy:setRotation(radians)
  local degrees = math.deg(number(radians, "rotation"))
  return control(self, "setRotation", C.mfx_copy_set_rotation, degrees)
end

function Copy:setScale(scale)
  return control(self, "setScale", C.mfx_copy_set_scale, number(scale, "scale"))
end

function Copy:setFlip(x, y)
  return control(self, "setFlip", C.mfx_copy_set_flip, not not x, not not y)
end

--- How fast the copy's time runs, from 0 to 100.
function Copy:setSpeed(speed)
  return control(self, "setSpeed", C.mfx_copy_set_speed, number(speed, "speed"))
end

function Copy:setTint(...)
  return control(self, "setTint", C.mfx_copy_set_tint, channels("tint", ...))
end

--- The place that particles seek, and beams reach to. With none, it is the effect's own again.
function Copy:setTarget(x, y)
  if x == nil and y == nil then
    call(self, C.mfx_copy_clear_target)
    return self
  end
  return control(self, "setTarget", C.mfx_copy_set_target, number(x, "x"), number(y, "y"))
end

function Copy:isEmitting() return call(self, C.mfx_copy_is_emitting) end

--- Whether it is empty, is not emitting, and waits for no trigger.
function Copy:isFinished() return call(self, C.mfx_copy_is_finished) end

function Copy:getCount() return call(self, C.mfx_copy_count) end

--- The x, y, width and height that it covers, or nil if it has no particles.
function Copy:getBounds()
  if not call(self, C.mfx_copy_bounds, rectangle) then return nil end
  local left, top = rectangle.left, rectangle.top
  return left, top, rectangle.right - left, rectangle.bottom - top
end

--- A list of x1, y1, x2, y2... for an emitter's particles, oldest first.
function Copy:getPositions(emitter)
  local count = call(self, C.mfx_copy_positions, find(self, "emitter", emitter), floats)
  if count < 0 then check(C.MFX_OUT_OF_MEMORY, "getPositions") end
  local positions, numbers = {}, floats[0]
  for k = 1, 2 * count do
    positions[k] = numbers[k - 1]
  end
  return positions
end

return Copy
