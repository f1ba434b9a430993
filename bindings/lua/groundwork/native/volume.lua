-- Voxel terrain. A point is { x = , y = , z = }, or a list of those three numbers.
local here = (...):match("^(.*%.)")
local call = require(here .. "call").call
local ffi = require("ffi")
local handle = require(here .. "handle")
local reading = require(here .. "reading")

---@alias groundwork.Point3 gw_vec3|number[]

---@class groundwork.Level
local Level = handle.class("gw_level")

---@class groundwork.Volume: groundwork.Handle
local Volume = handle.class("gw_volume")

---@param options? gw_volume_options
---@return groundwork.Volume
function Level:make_volume(options)
    return call("gw_make_volume", self, options)
end

---The level with a volume's voxels in place of its own.
---@param volume groundwork.Volume
---@return groundwork.Level
function Level:with_volume(volume)
    return handle.depend(call("gw_level_of_volume", self, volume), self, volume)
end

---@return gw_vec3
function Volume:size()
    return call("gw_volume_size", self)
end

---@return ffi.cdata* checksum 64 bits, which == compares
function Volume:checksum()
    return call("gw_volume_checksum", self)
end

---@param point groundwork.Point3
---@return integer?
function Volume:material_at(point)
    return call("gw_volume_material_at", self, point)
end

---@return gw_volume_hit?
local function query(name, volume, first, second)
    local hit = ffi.new("gw_volume_hit")
    return call(name, volume, first, second, hit) and reading.struct("gw_volume_hit", hit) or nil
end

---@param from groundwork.Point3
---@param to groundwork.Point3
function Volume:cast_ray(from, to)
    return query("gw_cast_volume_ray", self, from, to)
end

---@param center groundwork.Point3
---@param radius number
function Volume:overlap_sphere(center, radius)
    return query("gw_overlap_sphere", self, center, radius)
end

---A sphere, or with `to` a capsule.
---@alias groundwork.Capsule { from: groundwork.Point3, to?: groundwork.Point3, radius: number }

local function capsule(brush)
    return { from = brush.from, to = brush.to or brush.from, radius = brush.radius }
end

---@param brush groundwork.Capsule
---@return gw_volume_report
function Volume:carve(brush)
    return call("gw_carve_volume", self, capsule(brush))
end

---@param brush groundwork.Capsule
---@param material integer
---@return gw_volume_report
function Volume:fill(brush, material)
    return call("gw_fill_volume", self, capsule(brush), material)
end

---@param brush groundwork.Capsule
---@param material integer
---@return gw_volume_report
function Volume:paint(brush, material)
    return call("gw_paint_volume", self, capsule(brush), material)
end

---@param line gw_edit
---@return gw_volume_report
function Volume:replay(line)
    return call("gw_replay_volume_edit", self, line)
end

---A chunk's vertices and indices are strings of C's bytes, to upload as they are.
---@return gw_volume_upload[]
function Volume:remesh()
    return call("gw_remesh_volume", self)
end

---@return integer
function Volume:chunk_count()
    return call("gw_volume_chunk_count", self)
end

---@param id integer
---@return gw_volume_chunk?
function Volume:chunk(id)
    return call("gw_get_volume_chunk", self, id)
end

---@return string content of a .gwv file
function Volume:write()
    return call("gw_write_volume", self)
end
