-- Click to throw a bolt. Hit the slime, and its coins fly to the counter.
local motefx = require("motefx")

local TILE, BOLT_SPEED = 30, 600
local MAP = {
  [8] = "........######..................",
  [12] = "..................######........",
  [16] = "###.........................####",
  [17] = "################################",
  [18] = "################################",
}
local WIZARD, COUNTER = { x = 140, y = 450 }, { x = 36, y = 32 }
local PERCHES = { { x = 565, y = 330 }, { x = 265, y = 210 }, { x = 720, y = 480 } }
local BEHIND, IN_FRONT = 0, 1

local pack, world
local bolts, perch, coins = {}, 1, 0

local function isWall(x, y)
  local column = math.floor(x / TILE) + 1
  return (MAP[math.floor(y / TILE) + 1] or ""):sub(column, column) == "#"
end

local function play(name, options) return world:play(pack:getEffect(name), options) end

function love.load()
  pack, world = motefx.load("effects.mfx"), motefx.newWorld()
  local rows = {}
  for row = 1, 18 do
    rows[row] = MAP[row] or ""
  end
  world:setLevel(motefx.newTiles(rows, TILE))
  play("rain", { x = 480, y = 290, layer = BEHIND, parameters = { intensity = 0.3 } })
  play("campfire", { x = 260, y = 435, scale = 0.7, layer = BEHIND })
end

function love.mousepressed(x, y)
  local angle = math.atan2(y - WIZARD.y, x - WIZARD.x)
  local options = { x = WIZARD.x, y = WIZARD.y, rotation = angle, layer = IN_FRONT }
  bolts[play("magic_projectile", options)] = angle
end

-- Export the pack again while the game runs, and come back to its window.
function love.focus(hasFocus)
  if hasFocus then pack:reload() end
end

local function defeatSlime()
  local options = { x = PERCHES[perch].x, y = PERCHES[perch].y - 20, scale = 0.6, layer = IN_FRONT }
  play("slime_splat", options)
  play("coins_to_hud", options):setTarget(COUNTER.x, COUNTER.y)
  perch = perch % #PERCHES + 1
end

local function moveBolt(bolt, angle, dt)
  local x, y = bolt:getPosition()
  x, y = x + math.cos(angle) * BOLT_SPEED * dt, y + math.sin(angle) * BOLT_SPEED * dt
  local slime = PERCHES[perch]
  local hitsSlime = (x - slime.x) ^ 2 + (y - slime.y + 20) ^ 2 < 30 ^ 2
  if hitsSlime then defeatSlime() end
  if hitsSlime or isWall(x, y) or x < 0 or x > 960 or y < 0 then
    bolt:trigger("hit")
    bolts[bolt] = nil
  else
    bolt:moveTo(x, y)
  end
end

function love.update(dt)
  dt = math.min(dt, 1 / 30)
  for bolt, angle in pairs(bolts) do
    moveBolt(bolt, angle, dt)
  end
  world:update(dt)
  for _, event in ipairs(world:getEvents()) do
    if event.name == "coin" then coins = coins + 1 end
  end
end

local function drawScene()
  love.graphics.setColor(0.22, 0.25, 0.33)
  for row, text in pairs(MAP) do
    for column in text:gmatch("()#") do
      love.graphics.rectangle("fill", (column - 1) * TILE, (row - 1) * TILE, TILE, TILE)
    end
  end
  local x, y = WIZARD.x, WIZARD.y
  love.graphics.setColor(0.45, 0.4, 0.9)
  love.graphics.polygon("fill", x - 18, y + 30, x + 18, y + 30, x, y - 34)
  love.graphics.setColor(0.4, 0.85, 0.3)
  love.graphics.arc("fill", PERCHES[perch].x, PERCHES[perch].y, 26, math.pi, 2 * math.pi)
  love.graphics.setColor(1, 0.8, 0.2)
  love.graphics.circle("fill", COUNTER.x, COUNTER.y, 10)
  love.graphics.setColor(1, 1, 1)
  love.graphics.print(coins .. "    Click to throw a bolt", COUNTER.x + 18, COUNTER.y - 7)
end

function love.draw()
  love.graphics.clear(0.06, 0.07, 0.11)
  world:draw(BEHIND)
  drawScene()
  world:draw(IN_FRONT)
end
