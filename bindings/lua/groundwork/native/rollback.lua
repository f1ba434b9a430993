-- Snapshots, checksums and deltas of terrains and volumes.
local here = (...):match("^(.*%.)")
local call = require(here .. "call").call
local edit = require(here .. "terrain").edit
local handle = require(here .. "handle")

---@class groundwork.Snapshot: groundwork.Handle

---@class groundwork.Terrain
local Terrain = handle.class("gw_terrain")

---@class groundwork.Volume
local Volume = handle.class("gw_volume")

---@return groundwork.Snapshot
function Terrain:snapshot()
    return call("gw_snapshot_terrain", self)
end

---@param snapshot groundwork.Snapshot
function Terrain:restore(snapshot)
    return edit("gw_restore_terrain", self, snapshot)
end

---@return ffi.cdata* checksum 64 bits, which == compares
function Terrain:checksum()
    return call("gw_terrain_checksum", self)
end

---@param from groundwork.Snapshot
---@param to groundwork.Snapshot
---@return string
function Terrain:write_delta(from, to)
    return call("gw_write_terrain_delta", self, from, to)
end

---@param delta string
function Terrain:apply_delta(delta)
    return edit("gw_apply_terrain_delta", self, delta)
end

---@return groundwork.Snapshot
function Volume:snapshot()
    return call("gw_snapshot_volume", self)
end

---@param snapshot groundwork.Snapshot
---@return gw_volume_report
function Volume:restore(snapshot)
    return call("gw_restore_volume", self, snapshot)
end

---@param from groundwork.Snapshot
---@param to groundwork.Snapshot
---@return string
function Volume:write_delta(from, to)
    return call("gw_write_volume_delta", self, from, to)
end

---@param delta string
---@return gw_volume_report
function Volume:apply_delta(delta)
    return call("gw_apply_volume_delta", self, delta)
end
