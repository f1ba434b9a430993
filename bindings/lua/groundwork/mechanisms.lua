-- The logic of paths, sensors, motors and joints that break, for games that have no native library.
-- It follows src/physics/mechanisms.c, and a test holds the two to the same events.

---@class groundwork.Event
---@field type "body_moves"|"motor_changes"|"joint_breaks"|"sensor_pressed"|"sensor_released"
---@field index integer of the body or the joint
---@field speed? number
---@field position? gw_vec2

---@class groundwork.Mechanisms
---@field level groundwork.LevelData
---@field sensors table<integer, { touched: boolean, was_touched: boolean, ever_touched: boolean }>
---@field joints table[]
---@field paths table[]
local Mechanisms = {}
Mechanisms.__index = Mechanisms

-- A path's whole state is the time for which it has run, so no error builds up.
---@param path gw_physics_path
local function begin_path(path)
    local points, distances = path.points, { 0 }
    for i = 3, #points, 2 do
        local dx, dy = points[i] - points[i - 2], points[i + 1] - points[i - 1]
        distances[#distances + 1] = distances[#distances] + math.sqrt(dx * dx + dy * dy)
    end
    local waited = path.start == #distances and path.wait or 0
    return { distances = distances, seconds = distances[path.start] / path.speed + waited }
end

---@param trigger gw_physics_trigger
function Mechanisms:target_of(trigger)
    return trigger.path and self.paths[trigger.path] or self.joints[trigger.joint]
end

---@param level groundwork.LevelData
---@return groundwork.Mechanisms
function Mechanisms.new(level)
    local self = setmetatable({ level = level, sensors = {}, joints = {}, paths = {} }, Mechanisms)
    for i, joint in ipairs(level.joints) do
        self.joints[i] = { wanted = joint.motor_speed, speed = joint.motor_speed, force = 0 }
    end
    for i, path in ipairs(level.paths) do
        self.paths[i] = begin_path(path)
    end
    for _, trigger in ipairs(level.triggers) do
        self.sensors[trigger.sensor] = { touched = false, was_touched = false, ever_touched = false }
        local target = self:target_of(trigger)
        target.waits, target.wanted = true, trigger.motor_speed
    end
    return self
end

---Says that something touches a sensor, for the next step alone.
---@param body integer
function Mechanisms:touch_sensor(body)
    if self.sensors[body] then
        self.sensors[body].touched = true
    end
end

---@param joint integer
---@param force number that it bore in the last step
function Mechanisms:load_joint(joint, force)
    self.joints[joint].force = force
end

---@param joint integer
---@param speed number in the units and sense of the tag `motor`
function Mechanisms:set_motor(joint, speed)
    local source = self.level.joints[joint]
    if source.has_motor and math.abs(speed) < math.huge then
        self.joints[joint].wanted = speed * source.motor_unit
    end
end

-- Whether a path or a motor runs in this step. It must be triggered anew for the next.
local function runs(target)
    local triggered = target.triggered
    target.triggered = false
    return triggered or not target.waits
end

-- A sensor's triggers stand together.
local function step_triggers(self, events)
    local triggers = self.level.triggers
    for i, trigger in ipairs(triggers) do
        local sensor, target = self.sensors[trigger.sensor], self:target_of(trigger)
        sensor.ever_touched = sensor.ever_touched or sensor.touched
        target.triggered = target.triggered or sensor.touched or trigger.latch and sensor.ever_touched
        if i == #triggers or triggers[i + 1].sensor ~= trigger.sensor then
            if sensor.touched ~= sensor.was_touched then
                local change = sensor.touched and "sensor_pressed" or "sensor_released"
                events[#events + 1] = { type = change, index = trigger.sensor }
            end
            sensor.was_touched, sensor.touched = sensor.touched, false
        end
    end
end

local function step_joint(joint, index, limit, events)
    local speed = runs(joint) and joint.wanted or 0
    if joint.broken then
        return
    elseif limit > 0 and joint.force > limit then
        joint.broken = true
        events[#events + 1] = { type = "joint_breaks", index = index }
    elseif speed ~= joint.speed then
        joint.speed = speed
        events[#events + 1] = { type = "motor_changes", index = index, speed = speed }
    end
    joint.force = 0
end

local function point_along(points, distances, distance)
    local low, high = 1, #distances
    while high - low > 1 do
        local middle = math.floor((low + high) / 2)
        if distances[middle] <= distance then
            low = middle
        else
            high = middle
        end
    end
    local link = distances[high] - distances[low]
    local part = distance >= distances[high] and 1 or (distance - distances[low]) / link
    local x, y = points[2 * low - 1], points[2 * low]
    return { x = x + (points[2 * high - 1] - x) * part, y = y + (points[2 * high] - y) * part }
end

-- A leg is the way from one end to the other, or a lap, and the wait after it.
local function step_path(path, run, seconds)
    local length = run.distances[#run.distances]
    local leg = length / path.speed + path.wait
    if runs(run) and leg > 0 then
        run.seconds = math.fmod(run.seconds + seconds, path.closed and leg or 2 * leg)
    end
    local returns = run.seconds >= leg
    local gone = math.min((returns and run.seconds - leg or run.seconds) * path.speed, length)
    local position = point_along(path.points, run.distances, returns and length - gone or gone)
    return { type = "body_moves", index = path.body, position = position }
end

---@param seconds number
---@return groundwork.Event[]
function Mechanisms:step(seconds)
    local events = {}
    if seconds > 0 and seconds < math.huge then
        step_triggers(self, events)
        for i, joint in ipairs(self.joints) do
            step_joint(joint, i, self.level.joints[i].break_force, events)
        end
        for i, run in ipairs(self.paths) do
            events[#events + 1] = step_path(self.level.paths[i], run, seconds)
        end
    end
    return events
end

-- For each of a list's items that was not redrawn, its index in the earlier list.
local function match_by_hash(list, earlier)
    local by_hash, matches = {}, {}
    for i, item in ipairs(earlier) do
        by_hash[item.hash] = i
    end
    for i, item in ipairs(list) do
        matches[i] = by_hash[item.hash]
    end
    return matches
end

---Carries on where an earlier version of the level left off.
---@param earlier groundwork.Mechanisms
---@return table<integer, integer> bodies the earlier index of each that was not redrawn
function Mechanisms:resume(earlier)
    for i, was in pairs(match_by_hash(self.level.joints, earlier.level.joints)) do
        self.joints[i].broken = earlier.joints[was].broken
    end
    local bodies = match_by_hash(self.level.bodies, earlier.level.bodies)
    for i, sensor in pairs(self.sensors) do
        local was = earlier.sensors[bodies[i]]
        sensor.ever_touched = was ~= nil and was.ever_touched
    end
    local seconds_of_body = {}
    for i, path in ipairs(earlier.level.paths) do
        seconds_of_body[path.body] = earlier.paths[i].seconds
    end
    for i, path in ipairs(self.level.paths) do
        self.paths[i].seconds = seconds_of_body[bodies[path.body]] or self.paths[i].seconds
    end
    return bodies
end

return Mechanisms
