--- A clock, and the copies of effects that play by it.
local prefix = (...):match("^(.*[./])")

local Copy = require(prefix .. "copy")
local core = require(prefix .. "core")
local ffi = require("ffi")
local level = require(prefix .. "level")
local pack = require(prefix .. "pack")
local renderer = require(prefix .. "renderer")

local C, check, number = core.C, core.check, core.number

-- stylua: ignore
local OPTIONS = {
  "x", "y", "seed", "layer", "rotation", "scale", "flipX", "flipY", "speed", "tint", "parameters",
  "target", "start",
}
local EVENT_TYPES = { [0] = "marker", "report", "finished" }

local World = core.class()

local firstEvent = ffi.new("const mfx_event *[1]")
-- Holds the world last used, which could otherwise be collected while its memory is being read.
local inUse -- luacheck: ignore

local function newWorld()
  local box = core.own(ffi.new("mfx_world *[1]", C.mfx_world_new(core.host)), C.mfx_world_free)
  if box[0] == nil then check(C.MFX_OUT_OF_MEMORY, "newWorld") end
  local abandoned = {}
  local world = setmetatable({
    _box = box,
    -- By id. A finished copy is only in `_copies`, for as long as the game keeps it.
    _playing = {},
    _copies = setmetatable({}, { __mode = "v" }),
    -- The ids of collected copies. A finalizer only notes them, since the world may be gone too.
    _abandoned = abandoned,
    _abandon = function(id) abandoned[#abandoned + 1] = id[0] end,
    _events = {},
    _quality = 1,
  }, World)
  pack.worlds[world] = true
  return world
end

function World:_pointer()
  inUse = self
  return core.pointer(self._box, "world")
end

local function configure(copy, options)
  if options.rotation then copy:setRotation(options.rotation) end
  if options.scale then copy:setScale(options.scale) end
  if options.speed then copy:setSpeed(options.speed) end
  if options.tint then copy:setTint(options.tint) end
  copy:setFlip(options.flipX, options.flipY):setPosition(options.x or 0, options.y or 0)
  for name, value in pairs(options.parameters or {}) do
    copy:set(name, value)
  end
  if options.target then
    if type(options.target) ~= "table" then core.fail("target must be a list: { x, y }") end
    copy:setTarget(number(options.target[1], "the target's x"), options.target[2])
  end
end

--- Plays an effect, or a pack's only effect, and gives the copy.
function World:play(playable, options)
  local effect = pack.resolve(playable)
  options = options or {}
  if type(options) ~= "table" then core.fail("play's options are a table: { x = 320, y = 400 }") end
  for key in pairs(options) do
    core.find(OPTIONS, key, "option", "play")
  end
  local seed = options.seed and core.integer(options.seed, "seed", 0, 2 ^ 53) or core.ANY_SEED
  local source, layer = core.pointer(effect.contents.box, "pack"), core.layer(options.layer or 0)
  local id = C.mfx_copy_new(self:_pointer(), source, effect.index, seed, layer)
  if id == 0 then check(C.MFX_OUT_OF_MEMORY, "play") end

  local finalizer = ffi.gc(ffi.new("mfx_id[1]", id), self._abandon)
  local copy = setmetatable({ _world = self, _id = id, _effect = effect, _gc = finalizer }, Copy)
  self._copies[id] = copy
  configure(copy, options)
  if options.start ~= false then copy:start() end
  return copy
end

local function readEvent(event, copy)
  return {
    type = EVENT_TYPES[event.kind],
    name = ffi.string(event.name),
    emitter = ffi.string(event.emitter),
    copy = copy,
    time = event.time,
    x = event.x,
    y = event.y,
    velocityX = event.velocity_x,
    velocityY = event.velocity_y,
    normalX = event.normal_x,
    normalY = event.normal_y,
  }
end

local function advance(self, name, action, seconds)
  local pointer, playing, events = self:_pointer(), self._playing, {}
  while #self._abandoned > 0 do
    C.mfx_copy_release(pointer, table.remove(self._abandoned))
  end
  local status = action(pointer, seconds)
  for k = 0, C.mfx_world_events(pointer, firstEvent) - 1 do
    local event = firstEvent[0][k]
    local copy = playing[event.copy]
    if copy then events[#events + 1] = readEvent(event, copy) end
    if event.kind == C.MFX_FINISHED then playing[event.copy] = nil end
  end
  self._events = events
  check(status, name)
end

--- Plays `dt` seconds, up to 0.25, so that a stall builds no backlog.
function World:update(dt) advance(self, "update", C.mfx_world_update, number(dt, "dt")) end

--- The same for up to 600 seconds, dropping nothing.
function World:skip(seconds)
  if not (number(seconds, "seconds") >= 0 and seconds <= 600) then
    core.fail("skip takes from 0 to 600 seconds, not %s", seconds)
  end
  advance(self, "skip", C.mfx_world_skip, seconds)
end

--- Draws every copy, or those on one layer.
function World:draw(layer)
  renderer.draw(self:_pointer(), layer and core.layer(layer) or core.ALL_LAYERS)
end

--- Those of the last update or skip: markers and reports in order of time, then finished copies.
function World:getEvents() return self._events end

function World:getCount() return C.mfx_world_count(self:_pointer()) end

function World:getTime() return C.mfx_world_time(self:_pointer()) end

--- Takes what `motefx.newTiles` or `motefx.newPolygons` gives, or nil.
function World:setLevel(solids)
  C.mfx_world_set_level(self:_pointer(), solids and level.pointer(solids) or nil)
  self._level = solids
end

function World:getLevel() return self._level end

--- The share of their particles that crowded emitters make, from 0 to 1.
function World:setQuality(quality)
  check(C.mfx_world_set_quality(self:_pointer(), number(quality, "quality")), "setQuality")
  self._quality = quality
end

function World:getQuality() return self._quality end

--- Ends every copy at once, without events.
function World:clear()
  C.mfx_world_clear(self:_pointer())
  self._playing, self._events = {}, {}
end

--- Frees its memory now, not when it is collected. Using it or its copies is then an error.
function World:release()
  C.mfx_world_free(self._box[0])
  self._box[0], self._playing, self._events, pack.worlds[self] = nil, {}, {}, nil
end

function World:_replace(old, new)
  if self._box[0] == nil then return end -- collected, but not yet gone from `pack.worlds`
  local pointer = self:_pointer()
  local status = C.mfx_world_replace(pointer, old.box[0], new.box[0])
  for id, copy in pairs(self._copies) do
    local address = core.address(C.mfx_copy_effect(pointer, id))
    for _, effect in ipairs(new.effects) do
      if effect.address == address then copy._effect = effect end
    end
  end
  check(status, "reload")
end

return { new = newWorld }
