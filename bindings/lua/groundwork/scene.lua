-- A level that has been placed in a world.
local here = (...):match("^(.*%.)")
local Art = require(here .. "art")
local Joint = require(here .. "joint")
local Mechanisms = require(here .. "mechanisms")
local bodies = require(here .. "bodies")
local one_way = require(here .. "one_way")

---An entity of the level, which the game may move, turn and hide. Its art follows.
---@class groundwork.Entity: gw_entity
---@field hidden? boolean

---@class groundwork.Scene
---@field level groundwork.LevelData
---@field world love.World
---@field materials gw_material[]
---@field bodies love.Body[] in the level's order, so the terrain is the first
---@field taken love.Body[] ground that the library has cut loose
---@field followers table<integer, integer> for each part cut off a body on a path, that body
---@field entities groundwork.Entity[]
---@field joints groundwork.Joint[]
---@field mechanisms groundwork.Mechanisms
---@field art groundwork.Art
---@field contacts table<love.Contact, true> those with one-way bodies, in this step
---@field earlier_contacts table<love.Contact, true> and in the one before
---@field last_step number
local Scene = {}
Scene.__index = Scene

local function check_level(level)
    if level.place then
        error("this level is the library's; call level:place(world)", 3)
    elseif love.physics.getMeter() ~= math.floor(level.pixels_per_meter) then
        local advice = "the level has %g pixels a metre, and LÖVE %g; call love.physics.setMeter first"
        error(advice:format(level.pixels_per_meter, love.physics.getMeter()), 3)
    end
    for _, body in ipairs(level.bodies) do
        if body.too_far then
            error(
                "the level reaches over 8 km from the origin, where 32-bit floats blur its colliders; "
                    .. "build it with more pixels a metre, or split it",
                3
            )
        end
    end
end

---Adds a level's bodies, fixtures and joints to a world, where they lie as they were drawn.
---@param level groundwork.LevelData
---@param world love.World
---@return groundwork.Scene
function Scene.new(level, world)
    check_level(level)
    local self = setmetatable({ level = level, world = world, materials = level.materials }, Scene)
    self.bodies, self.joints, self.entities, self.taken, self.followers = {}, {}, {}, {}, {}
    self.contacts, self.earlier_contacts, self.last_step = {}, {}, 0
    self.mechanisms, self.art = Mechanisms.new(level), Art.new(level)
    for i, source in ipairs(level.bodies) do
        self.bodies[i] = bodies.new(self, source)
        self.art:follow_body(source.id, self.bodies[i], source.position)
        if source.one_way then
            one_way.install(world)
        end
    end
    for i, source in ipairs(level.joints) do
        self.joints[i] = Joint.new(source, self.bodies[source.base], self.bodies[source.mover])
    end
    for i, source in ipairs(level.entities) do
        local position = { x = source.position.x, y = source.position.y }
        self.entities[i] = setmetatable({ position = position }, { __index = source }) --[[@as groundwork.Entity]]
        self.art:follow_entity(self.entities[i], source)
    end
    return self
end

-- By its index; or else its id, its name, or its name in another letter case.
---@param key string|integer
---@return integer?
local function index_in(list, key)
    if type(key) == "number" then
        return list[key] and key
    end
    local lower, by_name, by_any_case = key:lower(), nil, nil
    for i, item in ipairs(list) do
        if item.id == key then
            return i
        end
        by_name = by_name or item.name == key and i or nil
        by_any_case = by_any_case or item.name:lower() == lower and i or nil
    end
    return by_name or by_any_case
end

---@param key string|integer a name, an id or an index
---@return love.Body? body unless there is none, or it has been destroyed
function Scene:body(key)
    local body = self.bodies[type(key) == "number" and key or index_in(self.level.bodies, key)]
    return body and not body:isDestroyed() and body or nil
end

---@param key string|integer a name, an id or an index
---@return love.Joint? joint unless there is none, or it has broken
function Scene:joint(key)
    local joint = self.joints[index_in(self.level.joints, key)]
    return joint and joint:exists() and joint.main or nil
end

---@param kind string
---@return groundwork.Entity? entity the first of that kind
function Scene:entity(kind)
    for _, entity in ipairs(self.entities) do
        if entity.kind == kind then
            return entity
        end
    end
end

local function must_find(list, key, noun)
    return index_in(list, key) or error(("the level has no %s '%s'"):format(noun, tostring(key)), 3)
end

---Sets a motor's speed from the next step on. At 0 it brakes.
---@param key string|integer the joint's name, id or index
---@param speed number in the units and sense of the tag `motor`
function Scene:set_motor(key, speed)
    self.mechanisms:set_motor(must_find(self.level.joints, key, "joint"), speed)
end

---Presses a sensor for the next step, as for a character that has no dynamic body.
---@param key string|integer
function Scene:touch_sensor(key)
    self.mechanisms:touch_sensor(must_find(self.level.bodies, key, "body"))
end

---@param self groundwork.Scene
local function tell_mechanisms(self)
    for index in pairs(self.mechanisms.sensors) do
        local sensor = self:body(index)
        if sensor and bodies.is_touched(sensor) then
            self.mechanisms:touch_sensor(index)
        end
    end
    for i, joint in ipairs(self.joints) do
        if joint.source.break_force > 0 and self.last_step > 0 and joint:exists() then
            self.mechanisms:load_joint(i, joint:force(self.last_step))
        end
    end
end

local function move_towards(body, position, seconds)
    if body then
        local x, y = body:getPosition()
        body:setLinearVelocity((position.x - x) / seconds, (position.y - y) / seconds)
    end
end

---@param self groundwork.Scene
---@param event groundwork.Event
local function carry_out(self, event, seconds)
    local joint = self:joint(event.index)
    if event.type == "body_moves" then
        move_towards(self:body(event.index), event.position, seconds)
        for part, leader in pairs(self.followers) do
            move_towards(leader == event.index and self:body(part), event.position, seconds)
        end
    elseif event.type == "motor_changes" and joint then
        ---@cast joint love.RevoluteJoint
        joint:setMotorSpeed(event.speed)
    elseif event.type == "joint_breaks" then
        self.joints[event.index]:destroy()
    end
end

---Runs the paths, sensors and motors, breaks overloaded joints and animates tiles. Call it before
---each world:update, with the same time.
---@param seconds number
---@return groundwork.Event[] events which have been carried out
function Scene:step(seconds)
    if seconds <= 0 then
        return {}
    end
    tell_mechanisms(self)
    local events = self.mechanisms:step(seconds)
    for _, event in ipairs(events) do
        carry_out(self, event, seconds)
    end
    for _, joint in ipairs(self.joints) do
        if joint.has_minimum and joint:exists() then
            joint:keep_minimum(seconds)
        end
    end
    self.contacts, self.earlier_contacts, self.last_step = {}, self.contacts, seconds
    self.art.seconds = self.art.seconds + seconds
    return events
end

---Takes the place of an earlier version of the level, which is removed. All that was not redrawn
---keeps its pose and its speed, or stays broken or destroyed.
---@param earlier groundwork.Scene
function Scene:replace(earlier)
    local matches = self.mechanisms:resume(earlier.mechanisms)
    for i, state in ipairs(self.mechanisms.joints) do
        if state.broken then
            self.joints[i]:destroy()
        end
    end
    for i, body in ipairs(self.bodies) do
        local was = body:getType() ~= "static" and earlier.bodies[matches[i]]
        if was and was:isDestroyed() then
            body:destroy()
        elseif was then
            body:setPosition(was:getPosition())
            body:setAngle(was:getAngle())
            body:setLinearVelocity(was:getLinearVelocity())
            body:setAngularVelocity(was:getAngularVelocity())
        end
    end
    self.art.seconds, self.art.font_for = earlier.art.seconds, earlier.art.font_for
    earlier:remove()
end

---@param action fun(body: love.Body)
local function for_each_body(self, action)
    for _, list in ipairs({ self.bodies, self.taken }) do
        for _, body in ipairs(list) do
            if not body:isDestroyed() then
                action(body)
            end
        end
    end
end

---Destroys all that was added to the world.
function Scene:remove()
    for_each_body(self, function(body)
        body:destroy()
    end)
end

---Draws the art under the current transform, which is also taken for the camera. To put the game's
---own sprites between layers, draw the orders in two ranges.
---@param first? number the least `order` to draw
---@param last? number the greatest
function Scene:draw(first, last)
    self.art:draw(first or -math.huge, last or math.huge)
end

---Outlines the colliders in the current colour.
function Scene:draw_colliders()
    love.graphics.push("all")
    love.graphics.setLineJoin("none")
    for_each_body(self, bodies.draw_outlines)
    love.graphics.pop()
end

return Scene
