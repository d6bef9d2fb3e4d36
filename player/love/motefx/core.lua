--- The C interface, and the checks that stand between it and a game's Lua.
local prefix = (...):match("^(.*[./])")

local ffi = require("ffi")

-- A type cannot be declared twice, and a game may require this folder by two names.
if not pcall(ffi.typeof, "mfx_host") then
  ffi.cdef(require(prefix .. "header"))
  ffi.cdef([[
    void *motefx_malloc(size_t) __asm__("malloc");
    void motefx_free(void *) __asm__("free");
  ]])
end

local C = require(prefix .. "library")

local core = {
  C = C,
  host = ffi.new("mfx_host", ffi.C.motefx_malloc, ffi.C.motefx_free),
  ANY_SEED = -1,
  ALL_LAYERS = -2 ^ 31,
  MOST_INT = 2 ^ 31 - 1,
}

function core.fail(message, ...) error("motefx: " .. message:format(...), 0) end

--- Raises an error about `subject`, unless the status is MFX_OK.
function core.check(status, subject)
  if status ~= C.MFX_OK then core.fail("%s: %s", subject, ffi.string(C.mfx_status_text(status))) end
end

function core.number(value, name)
  if type(value) ~= "number" then core.fail("%s must be a number, not %s", name, type(value)) end
  return value
end

function core.integer(value, name, least, most)
  if not (type(value) == "number" and value % 1 == 0 and value >= least and value <= most) then
    local message = "%s must be a whole number from %.0f to %.0f, not %s"
    core.fail(message, name, least, most, tostring(value))
  end
  return value
end

function core.layer(value) return core.integer(value, "layer", -core.MOST_INT, core.MOST_INT) end

--- The place of a name in a list, from 0 as in C. An unknown name is an error that lists them all.
function core.find(names, name, kind, owner)
  for place, known in ipairs(names) do
    if known == name then return place - 1 end
  end
  local choices = #names == 0 and "none" or table.concat(names, ", ")
  core.fail("%s has no %s '%s'. It has: %s", owner, kind, tostring(name), choices)
end

--- A pointer as a number, which can be a table's key.
function core.address(pointer) return tonumber(ffi.cast("uintptr_t", pointer)) end

--- A metatable for objects, whose methods are its own fields.
function core.class()
  local class = {}
  class.__index = class
  return class
end

--- Takes a pointer in a one-element array, and frees it when the array is collected. The element is
-- then NULL, so an object that a finalizer has kept alive cannot reach freed memory.
function core.own(box, free)
  return ffi.gc(box, function(collected)
    free(collected[0])
    collected[0] = nil
  end)
end

function core.pointer(box, kind)
  local pointer = box[0]
  if pointer == nil then core.fail("this %s has been released", kind) end
  return pointer
end

return core
