-- Groundwork for LÖVE, in pure Lua: loads what `groundwork build -o level.lua` writes, puts it into
-- love.physics, runs its mechanisms and draws its art.
local here = (...):gsub("%.init$", "")
local Scene = require(here .. ".scene")
local one_way = require(here .. ".one_way")
local pictures = require(here .. ".pictures")

local FORMAT, VERSION = "groundwork-lua", 1

local groundwork = {}

groundwork.place = Scene.new
groundwork.pre_solve = one_way.pre_solve
groundwork.color = pictures.color

---Reads a level from the game's folder. Each call reads the file anew.
---@param path string
---@return groundwork.LevelData
function groundwork.load(path)
    local text, problem = love.filesystem.read(path)
    if not text then
        error(problem, 2)
    end
    local chunk, syntax_error = loadstring(text, "@" .. path)
    local level = chunk and setfenv(chunk, { pairs = pairs, type = type })()
    if type(level) ~= "table" or level.format ~= FORMAT then
        local advice = path .. " is not a level; write one with `groundwork build -o FILE.lua`"
        error(syntax_error and advice .. "\n" .. syntax_error or advice, 2)
    elseif level.version > VERSION then
        error(path .. " is newer than this module; copy the module of the same release", 2)
    end
    level.folder = path:match("^(.*/)")
    return level
end

---Sets LÖVE's metre to the level's, and makes a world.
---@param level { pixels_per_meter: number }
---@param gravity? number downwards, in metres a second squared; 10
---@return love.World
function groundwork.new_world(level, gravity)
    love.physics.setMeter(level.pixels_per_meter)
    return love.physics.newWorld(0, (gravity or 10) * level.pixels_per_meter)
end

return groundwork
