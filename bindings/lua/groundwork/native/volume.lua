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

local hit = ffi.new("gw_volume_hit")

---@return gw_volume_hit?
local function hit_if(found)
    return found and reading.struct("gw_volume_hit", hit) or nil
end

---@param from groundwork.Point3
---@param to groundwork.Point3
function Volume:cast_ray(from, to)
    return hit_if(call("gw_cast_volume_ray", self, from, to, hit))
end

---@param center groundwork.Point3
---@param radius number
function Volume:overlap_sphere(center, radius)
    return hit_if(call("gw_overlap_sphere", self, center, radius, hit))
end

---@param from groundwork.Point3
---@param to groundwork.Point3
---@param radius number
function Volume:sweep_sphere(from, to, radius)
    return hit_if(call("gw_sweep_sphere", self, from, to, radius, hit))
end

---A sphere, or with `to` a capsule.
---@alias groundwork.Capsule { from: groundwork.Point3, to?: groundwork.Point3, radius: number }

local function capsule(brush)
    return { from = brush.from, to = brush.to or brush.from, radius = brush.radius }
end

---@param shape groundwork.Capsule
function Volume:overlap_capsule(shape)
    return hit_if(call("gw_overlap_capsule", self, capsule(shape), hit))
end

---@param shape groundwork.Capsule
---@param translation groundwork.Point3
function Volume:sweep_capsule(shape, translation)
    return hit_if(call("gw_sweep_capsule", self, capsule(shape), translation, hit))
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

---Removes all that is connected to the voxel at a point, and reports it as `island`.
---@param point groundwork.Point3
---@return gw_volume_report
function Volume:take_island(point)
    return call("gw_take_island", self, point)
end

---@param voxels string an island's
---@param position groundwork.Point3 of its centre of mass
---@param rotation? gw_quat|number[]
---@return gw_volume_report
function Volume:stamp(voxels, position, rotation)
    return call("gw_stamp_volume", self, voxels, position, rotation or { 0, 0, 0, 1 })
end

---@param line gw_edit
---@return gw_volume_report
function Volume:replay(line)
    return call("gw_replay_volume_edit", self, line)
end

---A chunk's vertices, indices and occlusion are strings of C's bytes, to upload as they are.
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

---Gives each chunk its level of detail, from the next remesh on.
---@param eye groundwork.Point3
---@param distance number within which there is full detail
function Volume:set_viewer(eye, distance)
    call("gw_set_volume_viewer", self, eye, distance)
end

---@param id integer
---@param lod integer from 0, which is full detail, to 4
function Volume:set_chunk_lod(id, lod)
    call("gw_set_volume_chunk_lod", self, id, lod)
end

---@return string content of a .gwv file
function Volume:write()
    return call("gw_write_volume", self)
end
