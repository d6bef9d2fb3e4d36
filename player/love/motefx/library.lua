--- Finds the C library for this platform, and loads it. One that is inside a .love file or a fused
-- game is first copied to the save folder, since the system loads only real files.
local prefix = (...):match("^(.*[./])")

local ffi = require("ffi")

local FILES = { Windows = "motefx.dll", OSX = "libmotefx.dylib", Linux = "libmotefx.so" }
local COPIES = "motefx-libraries"

-- Under names of our own, so that they cannot clash with what the game declares.
ffi.cdef([[
int motefx_getpid(void) __asm__("getpid");
uint32_t motefx_GetCurrentProcessId(void) __asm__("GetCurrentProcessId");
int motefx_MultiByteToWideChar(uint32_t, uint32_t, const char *, int, uint16_t *, int)
  __asm__("MultiByteToWideChar");
void *motefx_LoadLibraryW(const uint16_t *) __asm__("LoadLibraryW");
int motefx_MoveFileExW(const uint16_t *, const uint16_t *, uint32_t) __asm__("MoveFileExW");
]])

local open, rename = ffi.load, os.rename
local processId

if ffi.os == "Windows" then
  -- LÖVE's paths are UTF-8, which Lua's own functions would misread in a user's name.
  local UTF8, REPLACE_EXISTING = 65001, 1

  local function wide(path)
    local buffer = ffi.new("uint16_t[?]", #path + 1)
    ffi.C.motefx_MultiByteToWideChar(UTF8, 0, (path:gsub("/", "\\")), -1, buffer, #path + 1)
    return buffer
  end

  function open(path)
    assert(ffi.C.motefx_LoadLibraryW(wide(path)) ~= nil, "Windows cannot load " .. path)
    return ffi.load(path:match("[^/\\]*$")) -- a bare name finds one that is loaded already
  end

  function rename(from, to) ffi.C.motefx_MoveFileExW(wide(from), wide(to), REPLACE_EXISTING) end

  processId = ffi.C.motefx_GetCurrentProcessId()
else
  processId = ffi.C.motefx_getpid()
end

--- Gives the real path of a copy in the save folder. It is named for its contents and put in place
-- whole, so that no running game, of this version or another, has its library written over.
local function copyOut(path)
  local bytes = assert(love.filesystem.read(path))
  local digest = love.data.encode("string", "hex", love.data.hash("sha1", bytes))
  local name = ("%s/%s-%s"):format(COPIES, digest:sub(1, 16), FILES[ffi.os])
  local folder = love.filesystem.getSaveDirectory() .. "/"
  if love.filesystem.read(name) == bytes then return folder .. name end

  local draft = ("%s.%d.%p"):format(name, processId, {})
  love.filesystem.createDirectory(COPIES)
  if love.filesystem.write(draft, bytes) then rename(folder .. draft, folder .. name) end
  love.filesystem.remove(draft) -- it is left if another instance won, on Windows
  if love.filesystem.read(name) ~= bytes then
    error("motefx: cannot write its library to " .. folder .. name, 0)
  end
  return folder .. name
end

local function load()
  local folder = debug.getinfo(1, "S").source:match("^@?(.-)library%.lua$")
  folder = folder or prefix:gsub("%.", "/") -- bytecode does not say where it is from
  local path = ("%slib/%s-%s/%s"):format(folder, ffi.os:lower(), ffi.arch, FILES[ffi.os] or "")
  local root = love.filesystem.getRealDirectory(path)
  -- Without a root, the folder was found through `package.path`, outside the game.
  local isLoaded, library = pcall(open, root and root .. "/" .. path or path)
  if isLoaded then return library end
  if not root then
    local message = "motefx: no library for %s on %s loads from %s (%s)"
    error(message:format(ffi.os, ffi.arch, path, library), 0)
  end
  return open(copyOut(path))
end

return load()
