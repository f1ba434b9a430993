function love.conf(settings)
    settings.window.title = "Groundwork"
    settings.window.width, settings.window.height = 1280, 720
    settings.window.resizable = true
    settings.window.msaa = 4 -- art is triangles, whose edges this smooths
    settings.modules.audio, settings.modules.sound = false, false
end
