-- Top-down navigation. Points are those of a round agent's centre, and routes are plain tables.
local here = (...):match("^(.*%.)")
local call = require(here .. "call").call
local ffi = require("ffi")
local followers = require(here .. "followers")
local handle = require(here .. "handle")

---@class groundwork.Level
local Level = handle.class("gw_level")

---@class groundwork.Terrain
local Terrain = handle.class("gw_terrain")

---@class groundwork.Navigation: groundwork.Handle
---@field package scratch groundwork.Handle
local Navigation = handle.class("gw_navigation")

---@param radius number
---@param options? gw_navigation_options
---@return groundwork.Navigation
function Level:make_navigation(radius, options)
    return followers.with_scratch(call("gw_make_navigation", self, radius, options), "gw_make_pathfinder")
end

---It follows the terrain's edits and rollbacks.
---@param radius number
---@param options? gw_navigation_options
---@return groundwork.Navigation
function Terrain:make_navigation(radius, options)
    local navigation = call("gw_make_terrain_navigation", self, radius, options)
    return followers.with_scratch(followers.add(self, navigation, "gw_update_navigation"), "gw_make_pathfinder")
end

---Shuts or opens a door, or keeps agents off a sensor's ground or lets them on.
---@param body integer
---@param blocks boolean
function Navigation:set_obstacle(body, blocks)
    call("gw_set_obstacle", self, body, blocks)
end

---@param within? gw_bounds
---@return gw_navigation_mesh
function Navigation:mesh(within)
    return call("gw_copy_navigation_mesh", self, within)
end

---The shortest path. Its `status` says why it has no points, if so.
---@param x1 number
---@param y1 number
---@param x2 number
---@param y2 number
---@return gw_route
function Navigation:find_path(x1, y1, x2, y2)
    return call("gw_find_path", self.scratch, { x1, y1 }, { x2, y2 })
end

---For chasing: from the nearest free point, to as near the goal as can be reached.
---@param x1 number
---@param y1 number
---@param x2 number
---@param y2 number
---@return gw_route
function Navigation:find_path_towards(x1, y1, x2, y2)
    return call("gw_find_path_towards", self.scratch, { x1, y1 }, { x2, y2 })
end

---The velocity that takes an agent along that path for one step, at `speed` or less.
---@param x1 number
---@param y1 number
---@param x2 number
---@param y2 number
---@param speed number
---@param seconds number
---@return number x, number y
function Navigation:steer_towards(x1, y1, x2, y2, speed, seconds)
    local velocity = call("gw_steer_towards", self.scratch, { x1, y1 }, { x2, y2 }, speed, seconds)
    return velocity.x, velocity.y
end

---Whether there is a path. This is far quicker than finding it.
---@param x1 number
---@param y1 number
---@param x2 number
---@param y2 number
---@return boolean
function Navigation:points_connect(x1, y1, x2, y2)
    return call("gw_points_connect", self.scratch, { x1, y1 }, { x2, y2 })
end

local nearest = ffi.new("gw_vec2") --[[@as any]]

---@return number? x, number? y
local function nearest_if(found)
    if found then
        return nearest.x, nearest.y
    end
    return nil
end

---@param x number
---@param y number
---@param reach? number
function Navigation:nearest_free_point(x, y, reach)
    return nearest_if(call("gw_nearest_free_point", self, { x, y }, reach or math.huge, nearest))
end

---The point nearest to the second that connects with the first, or nil if that is not free.
---@param x1 number
---@param y1 number
---@param x2 number
---@param y2 number
function Navigation:nearest_reachable_point(x1, y1, x2, y2)
    return nearest_if(call("gw_nearest_reachable_point", self.scratch, { x1, y1 }, { x2, y2 }, nearest))
end
