-- The fountain in LÖVE's ParticleSystem: a turn of updates for each line of input.
-- LÖVE builds its quads in draw, which is not timed.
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

local function median_milliseconds(systems, frames)
  local times = {}
  for frame = 1, frames do
    local start = love.timer.getTime()
    for _, system in ipairs(systems) do system:update(1 / 60) end
    times[frame] = love.timer.getTime() - start
  end
  table.sort(times)
  return times[math.ceil(frames / 2)] * 1000
end

function love.load()
  local texture, systems = love.graphics.newImage(love.image.newImageData(16, 16)), {}
  for index = 1, setting("SYSTEMS") do
    systems[index] = fountain(texture, setting("COUNT"), (index - 1) % setting("VARIANTS"))
  end
  median_milliseconds(systems, setting("WARM_UP"))
  for _ in io.lines() do
    local time, live = median_milliseconds(systems, setting("FRAMES")), 0
    for _, system in ipairs(systems) do live = live + system:getCount() end
    print(string.format('{"update": %.6f, "live": %d}', time, live))
    io.flush()
  end
  love.event.quit()
end

function love.errorhandler(message)
  io.stderr:write(message, "\n")
  os.exit(1)
end
