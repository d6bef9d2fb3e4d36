function love.conf(settings)
  settings.identity = "motefx-example"
  settings.window.title = "motefx in LÖVE"
  settings.window.width, settings.window.height = 960, 540
  settings.modules.audio = false
end
