-- A terrain's edits and queries, and the ball.
local here = (...):match("^(.*%.)")
local C = require(here .. "library")
local calls = require(here .. "call")
local ffi = require("ffi")
local followers = require(here .. "followers")
local handle = require(here .. "handle")
local reading = require(here .. "reading")
local writing = require(here .. "writing")
local call = calls.call

---@class groundwork.Level
local Level = handle.class("gw_level")

---@class groundwork.Terrain: gw_terrain, groundwork.Handle
---@field package reports table<groundwork.Report, true>? the last, unless it has been collected
local Terrain = handle.class("gw_terrain")

---Read its `changes` and `body_changes` before the next edit.
---@class groundwork.Report: gw_edit_report, groundwork.Handle

---@param options? gw_terrain_options
---@return groundwork.Terrain
function Level:make_terrain(options)
    return call("gw_make_terrain", self, options)
end

---The level with a terrain's ground and art in place of its own.
---@param terrain groundwork.Terrain
---@return groundwork.Level
function Level:with_terrain(terrain)
    return handle.depend(call("gw_level_of_terrain", self, terrain), self, terrain)
end

local FREED_BY_NEXT_EDIT = { changes = true, body_changes = true }

---@param terrain groundwork.Terrain
---@param report groundwork.Report of the edit that it has just taken
---@return groundwork.Report
local function note_edit(terrain, report)
    handle.depend(report, terrain)
    for earlier in pairs(terrain.reports or {}) do
        handle.expire(earlier, FREED_BY_NEXT_EDIT)
    end
    terrain.reports = setmetatable({ [report] = true }, { __mode = "k" })
    followers.update(terrain, report)
    return report
end

local function edit(name, terrain, ...)
    return note_edit(terrain, call(name, terrain, ...))
end

---@param points number[] x and y of a circle's centre, a capsule's two ends, or a polygon
---@param radius? number
function Terrain:carve(points, radius)
    return edit("gw_carve", self, { points = points, radius = radius })
end

---@param points number[]
---@param radius? number
---@param material integer|string
function Terrain:fill(points, radius, material)
    local index = type(material) == "string" and self:use_material(material) or material
    return edit("gw_fill", self, { points = points, radius = radius }, index)
end

---@param x number
---@param y number
function Terrain:take_ground(x, y)
    return edit("gw_take_ground", self, { x, y })
end

---@param line gw_edit
function Terrain:replay(line)
    return edit("gw_replay_edit", self, line)
end

---@return integer
function Terrain:chunk_count()
    return call("gw_terrain_chunk_count", self)
end

---@param id integer
---@return gw_terrain_chunk?
function Terrain:chunk(id)
    return call("gw_get_terrain_chunk", self, id)
end

---@return integer
function Terrain:art_chunk_count()
    return call("gw_terrain_art_chunk_count", self)
end

---@param id integer
---@return gw_art_chunk?
function Terrain:art_chunk(id)
    return call("gw_get_terrain_art_chunk", self, id)
end

---@param id integer
---@return gw_art_mesh[]
function Terrain:generate_chunk_art(id)
    return call("gw_generate_chunk_art", self, id)
end

---@param body gw_body|integer the ground that a report took, or the index of one of the terrain's bodies
---@return gw_art_mesh[]
function Terrain:generate_body_art(body)
    if type(body) == "number" then
        local live = C.gw_get_terrain_body(handle.pointer(self), body - 1)
        return live ~= nil and call("gw_generate_body_art", self, live.body) or {}
    end
    return call("gw_generate_body_art", self, body)
end

---@return integer
function Terrain:material_count()
    return call("gw_terrain_material_count", self)
end

---@param index integer
---@return gw_material?
function Terrain:material(index)
    return call("gw_get_terrain_material", self, index)
end

---@param name string
---@return integer
function Terrain:use_material(name)
    return call("gw_use_terrain_material", self, name)
end

---A copy of the map, in which each byte is a material's index, or 0.
---@return gw_material_map
function Terrain:material_map()
    return call("gw_get_material_map", self)
end

---@return gw_crop
function Terrain:take_dirty_pixels()
    return call("gw_take_dirty_pixels", self)
end

---@param pixels gw_crop
---@param picture love.ImageData of the map's size, in the format rgba8
function Terrain:mask_art(pixels, picture)
    local map = C.gw_get_material_map(handle.pointer(self), nil)
    local width, height = picture:getDimensions()
    if map == nil or map.width ~= width or map.height ~= height or picture:getFormat() ~= "rgba8" then
        error("the picture must be rgba8, and have the size of the terrain's material map", 2)
    end
    call("gw_mask_art", self, pixels, ffi.cast("uint8_t *", picture:getPointer()), 4 * width)
end

-- A game asks many questions in a frame, so these go straight to C.
local point, hit = ffi.typeof("gw_vec2"), ffi.new("gw_hit")

---@return gw_hit?
local function hit_if(found)
    return found and reading.struct("gw_hit", hit) or nil
end

---@param x number
---@param y number
---@return integer?
function Terrain:material_at(x, y)
    local material = C.gw_material_at(handle.pointer(self), point(x, y))
    return material >= 0 and material + 1 or nil
end

---@param x number
---@param y number
---@param reach number
function Terrain:surface_near(x, y, reach)
    return hit_if(C.gw_surface_near(handle.pointer(self), point(x, y), reach, hit))
end

---@param x number
---@param y number
---@param radius number
function Terrain:overlap_circle(x, y, radius)
    return hit_if(C.gw_overlap_circle(handle.pointer(self), point(x, y), radius, hit))
end

---@param x1 number
---@param y1 number
---@param x2 number
---@param y2 number
---@param radius number
function Terrain:sweep_circle(x1, y1, x2, y2, radius)
    return hit_if(C.gw_sweep_circle(handle.pointer(self), point(x1, y1), point(x2, y2), radius, hit))
end

---@param x1 number
---@param y1 number
---@param x2 number
---@param y2 number
function Terrain:cast_ray(x1, y1, x2, y2)
    return hit_if(C.gw_cast_ray(handle.pointer(self), point(x1, y1), point(x2, y2), hit))
end

local function default_ball(x, y, radius)
    local ball = ffi.new("gw_ball")
    C.gw_init_ball(ball, ffi.sizeof("gw_ball"), point(x, y), radius)
    return ball
end

---Moves the ball on, and changes its table.
---@param ball gw_ball
---@param seconds number
function Terrain:step_ball(ball, seconds)
    local raw = writing.struct("gw_ball", ball, {}, default_ball(0, 0, 1))
    if not call("gw_step_ball", self, raw, seconds) then
        error("a number of the ball, or the time, is out of range", 2)
    end
    reading.update("gw_ball", raw, ball)
end

return {
    edit = edit,
    note_edit = note_edit,
    ---@param x number
    ---@param y number
    ---@param radius number
    ---@return gw_ball
    new_ball = function(x, y, radius)
        return reading.struct("gw_ball", default_ball(x, y, radius))
    end,
}
