--- Plays particle effects from the motefx editor in LÖVE 11.
--
--     local world = motefx.newWorld()
--     local fire = world:play(motefx.load("fire.mfx"), { x = 320, y = 400 })
--     world:update(dt)
--     world:draw()
local prefix = (...):gsub("[./]init$", "") .. "."

local level = require(prefix .. "level")

return {
  load = require(prefix .. "pack").load,
  newWorld = require(prefix .. "world").new,
  newTiles = level.newTiles,
  newPolygons = level.newPolygons,
}
