-- Runs the manual's page from top to bottom, and then plays the example with keys and clicks.
local support = require("support")

local CALLBACKS = { "load", "update", "draw", "mousepressed", "keypressed" }

-- Runs a game's code with callbacks of its own, and returns those.
local function start(code, arguments, held_key)
    ---@type table<string, any>
    local game = { keyboard = {} }
    function game.keyboard.isDown(key)
        return key == held_key
    end
    for _, name in ipairs(CALLBACKS) do
        game[name] = function() end
    end
    local globals = setmetatable({ love = setmetatable(game, { __index = love }) }, { __index = _G })
    setfenv(assert(loadstring(code)), globals)()
    game.load(arguments)
    return game
end

local function play(game, frames)
    for _ = 1, frames do
        game.update(1 / 60)
    end
    local canvas = love.graphics.newCanvas(love.graphics.getDimensions())
    love.graphics.push("all")
    love.graphics.setCanvas(canvas)
    game.draw()
    love.graphics.pop()
    return canvas:newImageData():getString()
end

local tests = {}

function tests.the_page_runs()
    local count = 0
    for language, code in love.filesystem.read("love.md"):gmatch("```(%w+)\n(.-)```") do
        if language == "lua" then
            local game = start(code, {})
            local first = play(game, 2)
            game.mousepressed(160, 200)
            assert(play(game, 60) ~= first, "nothing moved")
            count = count + 1
        end
    end
    support.equal(count, 3)
end

function tests.the_example_drives_and_blasts()
    local code = love.filesystem.read("example/main.lua")
    support.built("levels/canyon.svg", "--art")
    assert(play(start(code, { "built.lua" }, "right"), 60) ~= play(start(code, { "built.lua" }), 60))
    local game = start(code, { "levels/meadow.svg" })
    local whole = play(game, 0)
    game.mousepressed(100, 220)
    local blasted = play(game, 0)
    game.keypressed("tab")
    assert(blasted ~= whole and play(game, 0) ~= blasted)
end

return tests
