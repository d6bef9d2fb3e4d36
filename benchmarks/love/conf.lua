function love.conf(settings)
  settings.modules.audio = false
  settings.modules.sound = false
  settings.modules.joystick = false
end
