-- Times fountains in LÖVE: a turn of frames for each line of input. They are ParticleSystems, or
-- motefx's if PACKAGE names the folder that holds it and a pack of them. With DRAW, a frame is
-- drawn too, and the clock is the CPU's. Without, LÖVE builds no quads.
local function setting(name) return tonumber(os.getenv(name)) end

local function fountain(texture, count, variant)
  local system = love.graphics.newParticleSystem(texture, count * 1.5)
  system:setEmissionRate(count / 2)
  system:setParticleLifetime(1, 3)
  system:setSpeed(100 + variant, 200 + variant)
  system:setDirection(-math.pi / 2)
  system:setSpread(math.pi / 3) -- the full cone
  system:setLinearAcceleration(0, 200 + variant)
  system:setSpin(-1, 1)
  system:setSizes(1, 0)
  system:setColors(1, 1, variant / 255, 1, 1, 0, 0, 0)
  return system
end

-- Each of these gives a list of things that have `update` and `getCount`, and how to draw one.

local function particleSystems()
  local texture, systems = love.graphics.newImage(love.image.newImageData(16, 16)), {}
  for index = 1, setting("SYSTEMS") do
    systems[index] = fountain(texture, setting("COUNT"), (index - 1) % setting("VARIANTS"))
  end
  return systems, love.graphics.draw
end

local function motefxWorld(folder)
  package.path = ("%s/?.lua;%s/?/init.lua"):format(folder, folder)
  local motefx, file = require("motefx"), assert(io.open(folder .. "/fountains.mfx", "rb"))
  local world, pack = motefx.newWorld(), motefx.load(love.data.newByteData(file:read("*a")))
  for index, name in ipairs(pack:getNames()) do
    world:play(pack:getEffect(name), { seed = index })
    world:update(1 / 60) -- so that they are not all born on the same steps
  end
  return { world }, world.draw
end

local function medianMilliseconds(systems, frames, draw)
  local times, clock = {}, draw and os.clock or love.timer.getTime
  for frame = 1, frames do
    local start = clock()
    for _, system in ipairs(systems) do
      system:update(1 / 60)
      if draw then draw(system) end
    end
    if draw then love.graphics.flushBatch() end
    times[frame] = clock() - start
    if draw then love.graphics.present() end
  end
  table.sort(times)
  return times[math.ceil(frames / 2)] * 1000
end

function love.load()
  local folder = os.getenv("PACKAGE")
  local systems, draw = (folder and motefxWorld or particleSystems)(folder)
  love.graphics.translate(400, 150)
  love.graphics.setBlendMode("add")
  medianMilliseconds(systems, setting("WARM_UP"))
  local figure = setting("DRAW") and "frame" or "update"
  for _ in io.lines() do
    local time, live = medianMilliseconds(systems, setting("FRAMES"), setting("DRAW") and draw), 0
    for _, system in ipairs(systems) do
      live = live + system:getCount()
    end
    print(string.format('{"%s": %.6f, "live": %d}', figure, time, live))
    io.flush()
  end
  love.event.quit()
end

function love.errorhandler(message)
  io.stderr:write(message, "\n")
  os.exit(1)
end
