-- Runs a test's script, and prints what it returns as JSON.
-- luacheck: globals snap errorOf
local function json(value)
  if type(value) == "number" then return ("%.17g"):format(value) end
  if type(value) == "string" then return ("%q"):format(value):gsub("\\\n", "\\n") end
  if type(value) ~= "table" then return value == nil and "null" or tostring(value) end
  local items, isList = {}, next(value) == nil or value[1] ~= nil
  for key, item in (isList and ipairs or pairs)(value) do
    items[#items + 1] = (isList and "" or json(key) .. ":") .. json(item)
  end
  return (isList and "[%s]" or "{%s}"):format(table.concat(items, ","))
end

--- Saves what `draw` makes of a new canvas that is cleared to #202030.
function snap(name, draw, settings)
  local canvas = love.graphics.newCanvas(400, 400, settings)
  love.graphics.push("all")
  love.graphics.setCanvas({ canvas, stencil = true })
  love.graphics.clear(32 / 255, 32 / 255, 48 / 255, 1)
  draw()
  love.graphics.pop()
  canvas:newImageData():encode("png", name .. ".png")
  canvas:release()
end

function errorOf(action, ...)
  local succeeded, message = pcall(action, ...)
  return not succeeded and message
end

function love.errorhandler(message)
  print(debug.traceback(message))
  os.exit(1)
end

return function(script)
  function love.run()
    print((json(script())))
    return function() return 0 end
  end
end
