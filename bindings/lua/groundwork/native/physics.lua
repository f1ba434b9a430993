-- The physics description and the library's mechanisms, for an engine other than love.physics; and
-- a scene in love.physics whose ground can be destroyed.
local here = (...):match("^(.*%.)")
local calls = require(here .. "call")
local handle = require(here .. "handle")
local note_edit = require(here .. "terrain").note_edit
local call, attempt, or_null = calls.call, calls.attempt, calls.or_null

---@class groundwork.Level
local Level = handle.class("gw_level")

---@class groundwork.Physics: gw_physics, groundwork.Handle
---@field terrain? groundwork.Terrain the options'
local Physics = handle.class("gw_physics")

---@class groundwork.NativeMechanisms: groundwork.Handle
local Mechanisms = handle.class("gw_mechanisms")

---@param options? gw_physics_options
---@return groundwork.Physics
function Level:describe_physics(options)
    local physics = call("gw_describe_physics", self, options)
    physics.terrain = options and options.terrain
    return handle.depend(physics, physics.terrain)
end

---Like `groundwork.place`, but the scene also can be carved, filled and blasted.
---@param world love.World
---@param host? groundwork.Host where the pictures come from
---@return groundwork.LiveScene
function Level:place(world, host)
    return require(here .. "live_scene").new(self, world, host)
end

---@param report groundwork.Report
---@return groundwork.Physics
function Physics:describe_edit(report)
    return handle.depend(call("gw_describe_edit", self, report), self)
end

---@param index integer
---@param pose? gw_pose in the world; nil takes the body out of it
function Physics:track_body(index, pose)
    call("gw_track_body", self, index, or_null(pose))
end

---@param points number[] in the world
---@param radius? number
---@return groundwork.Report
function Physics:blast(points, radius)
    return note_edit(self.terrain, call("gw_blast_world", self, { points = points, radius = radius }))
end

---@return boolean fits, groundwork.Error? why_not
function Physics:fits_floats()
    return attempt("gw_fits_floats", self)
end

---@param x number
---@param y number
---@return number, number
function Physics:level_to_world(x, y)
    local point = call("gw_level_to_world", self, { x, y })
    return point.x, point.y
end

---@param x number
---@param y number
---@return number, number
function Physics:world_to_level(x, y)
    local point = call("gw_world_to_level", self, { x, y })
    return point.x, point.y
end

---@return groundwork.NativeMechanisms
function Physics:make_mechanisms()
    return handle.depend(call("gw_make_mechanisms", self), self)
end

---@param report groundwork.Report
---@return groundwork.Physics
function Mechanisms:follow_edit(report)
    return handle.depend(call("gw_follow_edit", self, report), self)
end

---@param body integer
function Mechanisms:touch_sensor(body)
    call("gw_touch_sensor", self, body)
end

---@param joint integer
---@param force number
function Mechanisms:load_joint(joint, force)
    call("gw_load_joint", self, joint, force)
end

---@param joint integer
---@param speed number
function Mechanisms:set_motor(joint, speed)
    call("gw_set_motor", self, joint, speed)
end

---@param seconds number
---@return gw_mechanism_event[]
function Mechanisms:step(seconds)
    return call("gw_step_mechanisms", self, seconds)
end

---@param earlier groundwork.NativeMechanisms
---@return gw_mechanism_event[]
function Mechanisms:resume(earlier)
    return call("gw_resume_mechanisms", self, earlier)
end
