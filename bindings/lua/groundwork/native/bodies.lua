-- The bodies that a terrain keeps, and the edits that break them.
local here = (...):match("^(.*%.)")
local calls = require(here .. "call")
local edit = require(here .. "terrain").edit
local ffi = require("ffi")
local handle = require(here .. "handle")
local reading = require(here .. "reading")
local call, or_null = calls.call, calls.or_null

local NO_BODY, EVERY_BODY = 0, -1 -- C's, counted from 1

---@class groundwork.Terrain
local Terrain = handle.class("gw_terrain")

---@return integer
function Terrain:body_count()
    return call("gw_terrain_body_count", self)
end

---@param index integer
---@return gw_terrain_body?
function Terrain:body(index)
    return call("gw_get_terrain_body", self, index)
end

---@param joint integer
---@return integer? a, integer? b the bodies that now hold its ends
function Terrain:joint_bodies(joint)
    return call("gw_joint_body", self, joint, 0), call("gw_joint_body", self, joint, 1)
end

---@param index integer
---@param pose? gw_pose nil takes the body out of the world
function Terrain:set_body_pose(index, pose)
    call("gw_set_body_pose", self, index, or_null(pose))
end

---@param index integer
---@return gw_pose?
function Terrain:body_pose(index)
    local pose = ffi.new("gw_pose")
    return call("gw_get_body_pose", self, index, pose) and reading.struct("gw_pose", pose) or nil
end

---@param points number[]
---@param radius? number
function Terrain:blast(points, radius)
    return edit("gw_blast", self, { points = points, radius = radius })
end

---@param index? integer nil for every body
---@param points number[]
---@param radius? number
function Terrain:carve_body(index, points, radius)
    return edit("gw_carve_body", self, index or EVERY_BODY, { points = points, radius = radius })
end

---@param index? integer nil for every body
---@param x1 number
---@param y1 number
---@param x2 number
---@param y2 number
function Terrain:slice_body(index, x1, y1, x2, y2)
    return edit("gw_slice_body", self, index or EVERY_BODY, { x1, y1 }, { x2, y2 })
end

---@param index integer
---@param x number
---@param y number
---@param count integer
---@param seed? integer
function Terrain:shatter_body(index, x, y, count, seed)
    return edit("gw_shatter_body", self, index, { x, y }, count, seed or 0)
end

---@param x1 number
---@param y1 number
---@param x2 number
---@param y2 number
---@param radius number
---@param ignored? integer
---@return gw_hit? hit, integer? body
function Terrain:sweep_with_bodies(x1, y1, x2, y2, radius, ignored)
    local hit = ffi.new("gw_hit")
    local body = call("gw_sweep_with_bodies", self, { x1, y1 }, { x2, y2 }, radius, ignored or NO_BODY, hit)
    return body and reading.struct("gw_hit", hit), body
end
