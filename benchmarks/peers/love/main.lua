-- The fountain in LÖVE's ParticleSystem. It builds its quads in draw, which only DRIVER asks for.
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

local function soft_circle(x, y)
  return 1, 1, 1, math.max(1 - math.sqrt((x - 7.5) ^ 2 + (y - 7.5) ^ 2) / 8, 0)
end

local function draw(systems, canvas)
  love.graphics.setCanvas(canvas)
  love.graphics.clear()
  love.graphics.setBlendMode("add")
  for index, system in ipairs(systems) do love.graphics.draw(system, 637 + index * 3, 110) end
  love.graphics.setCanvas()
  canvas:newImageData(1, 1, 0, 0, 1, 1):release()
end

function love.load()
  local driver, device = os.getenv("DRIVER"), select(4, love.graphics.getRendererInfo())
  assert(driver == "" or driver:find(device, 1, true), "LÖVE draws with another driver: " .. device)
  local canvas = driver ~= "" and love.graphics.newCanvas(1280, 720)
  local pixels = love.image.newImageData(16, 16)
  pixels:mapPixel(soft_circle)
  local texture = love.graphics.newImage(pixels)
  local systems, times, live = {}, {}, 0
  for index = 1, setting("SYSTEMS") do
    systems[index] = fountain(texture, setting("COUNT"), setting("VARIED") * (index - 1))
  end
  for frame = 1 - setting("WARM_UP"), setting("FRAMES") do
    local start = love.timer.getTime()
    for _, system in ipairs(systems) do system:update(1 / 60) end
    if canvas and frame > 0 then draw(systems, canvas) end
    if frame > 0 then times[frame] = love.timer.getTime() - start end
  end
  for _, system in ipairs(systems) do live = live + system:getCount() end
  table.sort(times)
  print(times[math.ceil(#times / 2)] * 1000, live)
  love.event.quit()
end

function love.errorhandler(message)
  io.stderr:write(message, "\n")
  os.exit(1)
end
