--- Packs, which are the files from `motefx pack`, and the effects in them.
local prefix = (...):match("^(.*[./])")

local core = require(prefix .. "core")
local ffi = require("ffi")

local C = core.C

local Pack, Effect = core.class(), core.class()
local pack = {}

--- What one reading of a file gave, by the C pack's address. Reloading makes new contents, and the
-- copies that play an effect keep its contents alive.
pack.contents = setmetatable({}, { __mode = "v" })
--- Every world, as a key, so that reloading reaches them all.
pack.worlds = setmetatable({}, { __mode = "k" })

local function strings(texts, count)
  local list = {}
  for k = 1, count do
    list[k] = ffi.string(texts[k - 1])
  end
  return list
end

local function describe(contents, index, info)
  local parameters, isColor = {}, {}
  for k = 0, info.parameter_count - 1 do
    parameters[k + 1], isColor[k] = ffi.string(info.parameters[k].name), info.parameters[k].is_color
  end
  return {
    contents = contents,
    index = index,
    address = core.address(info),
    name = ffi.string(info.name),
    parameters = parameters,
    isColor = isColor,
    triggers = strings(info.triggers, info.trigger_count),
    emitters = strings(info.emitters, info.emitter_count),
  }
end

local function newImage(image)
  local file = love.filesystem.newFileData(ffi.string(image.png, image.png_size), "atlas.png")
  -- `linear` keeps a gamma-correct game from converting the bytes.
  local result = love.graphics.newImage(file, { mipmaps = image.smooth, linear = true })
  result:setFilter(image.smooth and "linear" or "nearest")
  if image.smooth then result:setMipmapFilter("linear") end
  return result
end

--- The atlases as Images, numbered from 0.
function pack.images(contents)
  if contents.images then return contents.images end
  local pointer, images, index = core.pointer(contents.box, "pack"), {}, 0
  while C.mfx_pack_image(pointer, index) ~= nil do
    images[index] = newImage(C.mfx_pack_image(pointer, index))
    index = index + 1
  end
  contents.images = images
  return images
end

local function parse(bytes, label)
  local box = core.own(ffi.new("mfx_pack *[1]"), C.mfx_pack_free)
  core.check(C.mfx_pack_load(core.host, bytes, #bytes, box), label)
  local contents = { box = box, bytes = bytes, names = {}, effects = {} }
  while C.mfx_pack_effect(box[0], #contents.names) ~= nil do
    local effect = describe(contents, #contents.names, C.mfx_pack_effect(box[0], #contents.names))
    table.insert(contents.effects, effect)
    table.insert(contents.names, effect.name)
  end
  -- Now, if there is a window, so that an effect's first frame does not stall.
  if love.graphics and love.graphics.isActive() then pack.images(contents) end
  pack.contents[core.address(box[0])] = contents
  return contents
end

--- Gives the bytes, and what to call them in an error.
local function read(source)
  if type(source) == "userdata" and source:typeOf("Data") then
    return source:getString(), source:typeOf("FileData") and source:getFilename() or "the pack"
  end
  if type(source) ~= "string" then
    core.fail("give a file's name or a Data, not %s", type(source))
  end
  local bytes, problem = love.filesystem.read(source)
  if not bytes then core.fail("%s", problem) end
  return bytes, source
end

--- Loads a pack from a file's name or a Data.
function pack.load(source)
  local bytes, label = read(source)
  return setmetatable({ _source = source, _label = label, _contents = parse(bytes, label) }, Pack)
end

--- The description of the effect that an Effect, or a Pack with just one, now stands for.
function pack.resolve(playable)
  local class = getmetatable(playable)
  if class ~= Pack and class ~= Effect then
    core.fail("play what motefx.load or getEffect gives, not %s", type(playable))
  end
  local owner = class == Pack and playable or playable._pack
  local contents = owner._contents
  if class == Effect then
    return contents.effects[core.find(contents.names, playable._name, "effect", owner._label) + 1]
  elseif #contents.names ~= 1 then
    local names = table.concat(contents.names, ", ")
    core.fail("%s has several effects, so choose one with getEffect: %s", owner._label, names)
  end
  return contents.effects[1]
end

function Pack:getNames() return { unpack(self._contents.names) } end

function Pack:getEffect(name)
  core.find(self._contents.names, name, "effect", self._label)
  return setmetatable({ _pack = self, _name = name }, Effect)
end

--- Reads the file again, or another source, and says whether it has changed. Copies that are
-- playing go on as the new effects. After an error, everything is as it was.
function Pack:reload(source)
  source = source or self._source
  local bytes, label = read(source)
  local old = self._contents
  local new = bytes == old.bytes and old or parse(bytes, label)
  self._source, self._label, self._contents = source, label, new
  if new == old then return false end
  for world in pairs(pack.worlds) do
    world:_replace(old, new)
  end
  return true
end

return pack
