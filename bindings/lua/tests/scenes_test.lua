-- The scenes that every engine passes, from a built file and from the library.
local groundwork = require("groundwork")
local native = require("groundwork.native")
local support = require("support")

local function measure(body, step)
    local x, y = body:getPosition()
    local vx, vy = body:getLinearVelocity()
    local turn = (body:getAngle() - step.value + math.pi) % (2 * math.pi) - math.pi
    return assert(({
        x = x,
        y = y,
        vx = vx,
        vy = vy,
        distance = math.sqrt((x - (step.x or 0)) ^ 2 + (y - (step.y or 0)) ^ 2),
        angle = step.value + turn,
        spin = body:getAngularVelocity(),
        mass = body:getMass(),
    })[step.what])
end

local function play(scene, steps)
    local broken, actions = {}, {}
    function actions.run(step)
        for _, event in ipairs(support.run(scene, step.seconds)) do
            if event.type == "joint_breaks" then
                broken[scene.level.joints[event.index].name] = true
            end
        end
    end
    function actions.set_velocity(step)
        scene:body(step.body):setLinearVelocity(step.x, step.y)
    end
    function actions.set_motor(step)
        scene:set_motor(step.joint, step.value)
    end
    function actions.carve(step)
        scene:carve({ step.x, step.y }, step.value)
    end
    function actions.expect(step)
        support.near(measure(scene:body(step.body), step), step.value, step.within, step.body .. "'s " .. step.what)
    end
    function actions.expect_broken(step)
        assert(broken[step.joint] and not scene:joint(step.joint), step.joint .. " is whole")
    end
    function actions.expect_whole(step)
        assert(not broken[step.joint] and scene:joint(step.joint), step.joint .. " is broken")
    end
    for _, step in ipairs(steps) do
        assert(actions[step["do"]], step["do"])(step)
    end
    scene:remove()
    support.equal(scene.world:getBodyCount(), 0)
end

local tests = {}

for _, shared in ipairs(support.shared_scenes()) do
    local path = "scenes/" .. shared.level
    tests[shared.name .. " with the library"] = function()
        local level = native.load(path)
        play(level:place(groundwork.new_world(level, shared.gravity / 32)), shared.steps)
    end
    if shared.needs == nil or shared.needs == "continuous" then -- only the library can carve
        tests[shared.name .. " in pure Lua"] = function()
            local level = support.built(path)
            play(groundwork.place(level, groundwork.new_world(level, shared.gravity / 32)), shared.steps)
        end
    end
end

return tests
