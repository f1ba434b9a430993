-- Walking and swimming in a volume, and its triangles for a physics engine.
local here = (...):match("^(.*%.)")
local call = require(here .. "call").call
local ffi = require("ffi")
local handle = require(here .. "handle")
local reading = require(here .. "reading")
local writing = require(here .. "writing")

---@class groundwork.Volume
local Volume = handle.class("gw_volume")

---Moves a character by its velocity, and changes its table. Gravity is the game's to add.
---@param character gw_character|{ position: groundwork.Point3 } at first, it needs only a position
---@param seconds number
---@param options? gw_character_options
function Volume:move_character(character, seconds, options)
    local raw = writing.struct("gw_character", character, {})
    if not call("gw_move_character", self, raw, seconds, options) then
        error("a number of the character, an option, or the time is out of range", 2)
    end
    reading.update("gw_character", raw, character)
end

---@param id integer
---@return gw_chunk_collider
function Volume:chunk_collider(id)
    return call("gw_make_chunk_collider", self, id)
end

---The chunks whose colliders are out of date: at first all that may have a surface.
---@return integer[] ids
function Volume:take_changed_chunks()
    return call("gw_take_changed_chunks", self)
end

---@return gw_water[]
function Volume:waters()
    local waters = {}
    for index = 1, call("gw_water_count", self) do
        waters[index] = call("gw_get_water", self, index)
    end
    return waters
end

---@param point groundwork.Point3
---@return number metres 0 in the air, and in the ground
function Volume:water_depth_at(point)
    return call("gw_water_depth_at", self, point)
end

---The water that a point is in, or else the first straight below it.
---@param point groundwork.Point3
---@return gw_water_column?
function Volume:find_water(point)
    local column = ffi.new("gw_water_column")
    return call("gw_find_water", self, point, column) and reading.struct("gw_water_column", column) or nil
end
