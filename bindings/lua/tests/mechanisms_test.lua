-- The mechanisms in Lua give the library's events, for the same random touches, loads and motors.
local Mechanisms = require("groundwork.mechanisms")
local native = require("groundwork.native")
local support = require("support")

local function compare(path)
    local level, random = native.load(path), love.math.newRandomGenerator(7)
    local data, physics = level:data(), level:describe_physics({ y_down = true, units_per_meter = 32 })
    local ours, theirs, count = Mechanisms.new(data), physics:make_mechanisms(), 0
    local function both(method, ...)
        return ours[method](ours, ...), theirs[method](theirs, ...)
    end
    for step = 1, 400 do
        if step == 200 then
            local earlier_ours, earlier_theirs = ours, theirs
            ours, theirs = Mechanisms.new(data), physics:make_mechanisms()
            ours:resume(earlier_ours)
            theirs:resume(earlier_theirs)
        end
        both("touch_sensor", random:random(#data.bodies))
        if #data.joints > 0 and step % 10 == 0 then
            local joint = random:random(#data.joints)
            both("load_joint", joint, data.joints[joint].break_force * 1.2 * random:random())
            both("set_motor", random:random(#data.joints), random:random(-3, 3))
        end
        local events, expected = both("step", random:random() / 2)
        support.equal(#events, #expected, "the number of events")
        for i, event in ipairs(expected) do
            support.equal(
                { events[i].type, events[i].index, events[i].speed or 0 },
                { event.type, event.index, event.speed }
            )
            local position = events[i].position or { x = 0, y = 0 }
            support.near(math.abs(position.x - event.position.x) + math.abs(position.y - event.position.y), 0, 1e-9)
        end
        count = count + #events
    end
    assert(count > 0)
end

local tests = {}

for _, name in ipairs({ "breaking", "circuit", "door", "lift", "slider", "switched-motor", "../levels/canyon" }) do
    tests[name] = function()
        compare("scenes/" .. name .. ".svg")
    end
end

return tests
