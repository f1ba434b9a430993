-- Platformer navigation. Points are those of an agent's feet, and routes are plain tables.
local here = (...):match("^(.*%.)")
local call = require(here .. "call").call
local followers = require(here .. "followers")
local handle = require(here .. "handle")
local reading = require(here .. "reading")
local writing = require(here .. "writing")

---@class groundwork.Level
local Level = handle.class("gw_level")

---@class groundwork.Terrain
local Terrain = handle.class("gw_terrain")

---@class groundwork.PlatformGraph: groundwork.Handle
---@field package scratch groundwork.Handle
local PlatformGraph = handle.class("gw_platform_graph")

---@param agent? gw_agent_options
---@return groundwork.PlatformGraph
function Level:make_platform_graph(agent)
    return followers.with_scratch(call("gw_make_platform_graph", self, agent), "gw_make_platform_pathfinder")
end

---It follows the terrain's edits and rollbacks.
---@param agent? gw_agent_options
---@return groundwork.PlatformGraph
function Terrain:make_platform_graph(agent)
    local graph = followers.add(self, call("gw_make_terrain_platform_graph", self, agent), "gw_update_platform_graph")
    return followers.with_scratch(graph, "gw_make_platform_pathfinder")
end

---Shuts or opens a door, or keeps agents out of a sensor or lets them in.
---@param body integer
---@param blocks boolean
function PlatformGraph:set_obstacle(body, blocks)
    call("gw_set_platform_obstacle", self, body, blocks)
end

---@param within? gw_bounds
---@return gw_platform_map
function PlatformGraph:map(within)
    return call("gw_copy_platform_map", self, within)
end

---The quickest walks, drops and jumps.
---@param x1 number
---@param y1 number
---@param x2 number
---@param y2 number
---@return gw_platform_route
function PlatformGraph:find_path(x1, y1, x2, y2)
    return call("gw_find_platform_path", self.scratch, { x1, y1 }, { x2, y2 })
end

---The velocity to give an agent's body before each step of the world.
---@param steering gw_steering|{} the agent's own table, which starts empty and is changed
---@param feet gw_vec2|number[]
---@param velocity gw_vec2|number[]
---@param goal gw_vec2|number[]
---@param seconds number
---@return number x, number y
function PlatformGraph:steer(steering, feet, velocity, goal, seconds)
    local raw = writing.struct("gw_steering", steering, {})
    local steered = call("gw_steer_agent", self.scratch, raw, feet, velocity, goal, seconds)
    reading.update("gw_steering", raw, steering)
    return steered.x, steered.y
end
