-- Light and sight: the outlines that cast shadows, and what can be seen from a point.
local here = (...):match("^(.*%.)")
local call = require(here .. "call").call
local followers = require(here .. "followers")
local handle = require(here .. "handle")

---@class groundwork.Level
local Level = handle.class("gw_level")

---@class groundwork.Terrain
local Terrain = handle.class("gw_terrain")

---@class groundwork.Occluders: groundwork.Handle
---@field package scratch groundwork.Handle
local Occluders = handle.class("gw_occluders")

---@param options? gw_occluder_options
---@return groundwork.Occluders
function Level:make_occluders(options)
    return followers.with_scratch(call("gw_make_occluders", self, options), "gw_make_viewer")
end

---They follow the terrain's edits and rollbacks.
---@param options? gw_occluder_options
---@return groundwork.Occluders
function Terrain:make_occluders(options)
    local occluders = followers.add(self, call("gw_make_terrain_occluders", self, options), "gw_update_occluders")
    return followers.with_scratch(occluders, "gw_make_viewer")
end

---Shuts or opens a door.
---@param body integer
---@param occludes boolean
function Occluders:set_occluder(body, occludes)
    call("gw_set_occluder", self, body, occludes)
end

---@param within? gw_bounds
---@return gw_polyline[]
function Occluders:outlines(within)
    return call("gw_copy_occluder_outlines", self, within)
end

---@param x1 number
---@param y1 number
---@param x2 number
---@param y2 number
---@return boolean
function Occluders:line_of_sight(x1, y1, x2, y2)
    return call("gw_line_of_sight", self, { x1, y1 }, { x2, y2 })
end

---All that can be seen within the range. Draw its `points` as a fan round its `eye`.
---@param x number
---@param y number
---@param range number
---@return gw_visibility
function Occluders:find_visibility(x, y, range)
    return call("gw_find_visibility", self.scratch, { x, y }, range)
end
