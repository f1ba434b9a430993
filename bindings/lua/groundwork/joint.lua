-- One of a level's joints, as one or more of LÖVE's. LÖVE 11 has Box2D 2.3, whose distance and wheel
-- joints have no limits, and whose hinges have no spring.

---@class groundwork.Joint
---@field source gw_physics_joint
---@field base love.Body
---@field mover love.Body
---@field main love.Joint the one that has the motor
---@field parts love.Joint[] all but the strut
---@field has_minimum? boolean
---@field strut? love.DistanceJoint there while the anchors are pressed to their least distance
local Joint = {}
Joint.__index = Joint

local UNLIMITED = 1000 -- metres; the description gives a limit beyond this in place of none

---@return number, number, number, number
function Joint:anchors()
    local on_base, on_mover = self.source.on_base, self.source.on_mover
    local x, y = self.base:getWorldPoint(on_base.x, on_base.y)
    return x, y, self.mover:getWorldPoint(on_mover.x, on_mover.y)
end

local function add(self, part)
    self.parts[#self.parts + 1] = part
    return part
end

local function new_rod(self, length)
    local x1, y1, x2, y2 = self:anchors()
    local rod = love.physics.newDistanceJoint(self.base, self.mover, x1, y1, x2, y2, self.source.collide)
    rod:setLength(length)
    return rod
end

-- Its end on the base lies `shift` along the joint's axis from the anchor.
local function add_rope(self, length, shift)
    local x1, y1, x2, y2 = self:anchors()
    local source = self.source
    local axis_x, axis_y = self.base:getWorldVector(source.axis.x, source.axis.y)
    x1, y1 = x1 + shift * axis_x, y1 + shift * axis_y
    add(self, love.physics.newRopeJoint(self.base, self.mover, x1, y1, x2, y2, length, source.collide))
end

-- The last argument is the angle between the bodies as they were drawn, whatever it is now.
local function add_pivot(self, constructor)
    local x1, y1, x2, y2 = self:anchors()
    return add(self, constructor(self.base, self.mover, x1, y1, x2, y2, self.source.collide or false, 0))
end

local function add_axis(self, constructor)
    local x1, y1, x2, y2 = self:anchors()
    local axis_x, axis_y = self.base:getWorldVector(self.source.axis.x, self.source.axis.y)
    return add(
        self,
        constructor(self.base, self.mover, x1, y1, x2, y2, axis_x, axis_y, self.source.collide or false, 0)
    )
end

local function set_spring(part, source)
    part:setFrequency(source.hertz)
    part:setDampingRatio(source.damping_ratio)
end

local function set_limits(part, source)
    part:setLimits(source.min, source.max)
    part:setLimitsEnabled(source.has_limits or false)
end

local function set_motor(part, source, set_strength)
    part:setMotorEnabled(source.has_motor or false)
    part:setMotorSpeed(source.motor_speed)
    set_strength(part, source.motor_strength)
end

local makers = {}

function makers.rod(self, source)
    if source.min == source.max then
        add(self, new_rod(self, source.min))
        return
    elseif source.hertz > 0 then
        set_spring(add(self, new_rod(self, source.length)), source)
    end
    if source.has_limits then
        add_rope(self, source.max, 0)
        self.has_minimum = source.min > 0
    end
end
makers.rope, makers.spring = makers.rod, makers.rod

function makers.weld(self, source)
    set_spring(add_pivot(self, love.physics.newWeldJoint), source)
end

function makers.hinge(self, source)
    local hinge = add_pivot(self, love.physics.newRevoluteJoint)
    set_limits(hinge, source)
    set_motor(hinge, source, hinge.setMaxMotorTorque)
    if source.hertz > 0 then
        makers.weld(self, source)
    end
end

function makers.slider(self, source)
    local slider = add_axis(self, love.physics.newPrismaticJoint)
    set_limits(slider, source)
    set_motor(slider, source, slider.setMaxMotorForce)
end

-- Each limit of the travel is a rope along the axis, from beyond the other end.
function makers.wheel(self, source)
    if source.min == 0 and source.max == 0 then
        local axle = add_pivot(self, love.physics.newRevoluteJoint)
        set_motor(axle, source, axle.setMaxMotorTorque)
        return
    end
    local wheel = add_axis(self, love.physics.newWheelJoint)
    wheel:setSpringFrequency(source.hertz)
    wheel:setSpringDampingRatio(source.damping_ratio)
    set_motor(wheel, source, wheel.setMaxMotorTorque)
    local meter = love.physics.getMeter()
    for sign = -1, 1, 2 do
        local limit = sign < 0 and source.min or source.max
        if math.abs(limit) < UNLIMITED * meter then
            local reach = 2 * math.abs(limit) + 16 * meter
            add_rope(self, reach + sign * limit, -sign * reach)
        end
    end
end

---@param source gw_physics_joint
---@param base love.Body
---@param mover love.Body
---@return groundwork.Joint
function Joint.new(source, base, mover)
    local self = setmetatable({ source = source, base = base, mover = mover, parts = {} }, Joint)
    makers[source.type](self, source)
    self.main = self.parts[1]
    return self
end

---Destroying a body destroys its joints too.
---@return boolean
function Joint:exists()
    return not self.main:isDestroyed()
end

---@param last_step number in seconds
---@return number
function Joint:force(last_step)
    local x, y = 0, 0
    for i = self.strut and 0 or 1, #self.parts do
        local part_x, part_y = (self.parts[i] or self.strut):getReactionForce(1 / last_step)
        x, y = x + part_x, y + part_y
    end
    return math.sqrt(x * x + y * y)
end

---Adds the strut if the anchors would come too near in this step, and removes it once it pulls.
---@param seconds number
function Joint:keep_minimum(seconds)
    local x1, y1, x2, y2 = self:anchors()
    local dx, dy = x2 - x1, y2 - y1
    if self.strut then
        local force_x, force_y = self.strut:getReactionForce(1)
        if force_x * dx + force_y * dy < 0 then
            self.strut:destroy()
            self.strut = nil
        end
        return
    end
    local vx1, vy1 = self.base:getLinearVelocityFromWorldPoint(x1, y1)
    local vx2, vy2 = self.mover:getLinearVelocityFromWorldPoint(x2, y2)
    dx, dy = dx + (vx2 - vx1) * seconds, dy + (vy2 - vy1) * seconds
    if dx * dx + dy * dy < self.source.min ^ 2 then
        self.strut = new_rod(self, self.source.min)
    end
end

function Joint:destroy()
    self.parts[#self.parts + 1], self.strut = self.strut, nil
    for _, part in ipairs(self.parts) do
        if not part:isDestroyed() then
            part:destroy()
        end
    end
end

return Joint
