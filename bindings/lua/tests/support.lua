local groundwork = require("groundwork")
local native = require("groundwork.native")

local support = {}

function support.near(value, expected, within, what)
    local is_near = math.abs(value - expected) <= within
    if not is_near then
        error(("%s is %.6g, and not %.6g give or take %g"):format(what or "it", value, expected, within), 2)
    end
end

---Tables are compared by their content.
function support.equal(value, expected, what)
    what = what or "value"
    if type(value) == "table" and type(expected) == "table" then
        for key in pairs(value) do
            assert(expected[key] ~= nil, ("%s has the key %s"):format(what, key))
        end
        for key, item in pairs(expected) do
            support.equal(value[key], item, what .. "." .. key)
        end
    elseif value ~= expected then
        error(("%s is %s, and not %s"):format(what, tostring(value), tostring(expected)), 2)
    end
end

---@return any raised
function support.fails(words, action, ...)
    local done, raised = pcall(action, ...)
    assert(not done, "there was no error about: " .. words)
    assert(tostring(raised):find(words, 1, true), tostring(raised))
    return raised
end

function support.write(path, content)
    native.save_bytes(content, path)
    return path
end

---A drawing 320 pixels square.
function support.svg(shapes)
    return '<svg xmlns="http://www.w3.org/2000/svg" width="320" height="320">' .. shapes .. "</svg>"
end

---@return groundwork.Level
function support.level(shapes, options)
    return native.load_from_memory(support.svg(shapes), "test.svg", options)
end

---What the command makes of a source, as a game with no library gets it.
---@return groundwork.LevelData
function support.built(path, flags)
    assert(os.execute(("groundwork build %s %s -o built.lua 2>/dev/null"):format(path, flags or "")) == 0, path)
    return groundwork.load("built.lua")
end

---@param scene groundwork.Scene
---@return groundwork.Event[]
function support.run(scene, seconds)
    local events = {}
    for _ = 1, math.floor(seconds * 60 + 0.5) do
        for _, event in ipairs(scene:step(1 / 60)) do
            events[#events + 1] = event.type ~= "body_moves" and event or nil
        end
        scene.world:update(1 / 60)
    end
    return events
end

local function plain(members, is_list)
    local values = {}
    for i, member in ipairs(members) do
        local is_table = member.type == "list" or member.type == "record"
        values[is_list and i or member.key] = is_table and plain(member.members, member.type == "list")
            or member[member.type]
    end
    return values
end

---@return table[]
function support.shared_scenes()
    return plain(native.recipe.read_tree('{"all": ' .. love.filesystem.read("scenes/scenes.json") .. "}")).all
end

return support
