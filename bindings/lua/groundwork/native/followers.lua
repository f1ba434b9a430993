-- What is made of a terrain and follows its edits: navigation, platform graphs and occluders.
local here = (...):match("^(.*%.)")
local calls = require(here .. "call")
local handle = require(here .. "handle")

local followers = {}

---@class groundwork.Following
---@field update string the library's function
---@field behind integer how many edits it has yet to take in

---@class groundwork.Terrain
---@field package followers table<table, groundwork.Following>? it keeps none of them alive

---Has an object follow a terrain, and be released with it.
---@generic T
---@param terrain groundwork.Terrain
---@param object T
---@param update string
---@return T
function followers.add(terrain, object, update)
    terrain.followers = terrain.followers or setmetatable({}, { __mode = "k" })
    terrain.followers[object] = { update = update, behind = 0 }
    return handle.depend(object, terrain)
end

---If an update raises an error, those that missed this edit make up for it at the next.
---@param terrain groundwork.Terrain
---@param report groundwork.Report
function followers.update(terrain, report)
    local all = terrain.followers or {}
    for object, following in pairs(all) do
        following.behind = following.behind + 1
        if handle.is_released(object) then
            all[object] = nil
        end
    end
    for object, following in pairs(all) do
        calls.call(following.update, object, calls.or_null(following.behind == 1 and report))
        following.behind = 0
    end
end

---Gives an object the scratch space of its searches. A Lua state has one thread, so one is enough.
---@param object any
---@param make string the library's function
---@return any object
function followers.with_scratch(object, make)
    object.scratch = handle.depend(calls.call(make, object), object)
    return object
end

return followers
