local groundwork = require("groundwork")
local native = require("groundwork.native")
local support = require("support")
local equal, fails, near = support.equal, support.fails, support.near

local FLOOR = '<rect y="288" width="320" height="32"/>'

local function crate(name, x, y)
    return ('<rect data-name="%s dynamic" x="%d" y="%d" width="32" height="32"/>'):format(name, x, y)
end

local function place(shapes, world)
    local level = support.level(shapes):data()
    return groundwork.place(level, world or groundwork.new_world(level))
end

local tests = {}

function tests.a_reload_keeps_what_was_not_redrawn()
    local first = place(FLOOR .. crate("kept", 0, 0) .. crate("moved", 100, 0) .. crate("eaten", 200, 0))
    support.run(first, 0.5)
    local fallen = first:body("kept"):getY()
    first:body("eaten"):destroy()
    local second = place(FLOOR .. crate("kept", 0, 0) .. crate("moved", 140, 0) .. crate("eaten", 200, 0), first.world)
    second:replace(first)
    assert(fallen > 50)
    near(second:body("KEPT"):getY(), fallen, 1e-3)
    near(second:body("moved"):getY(), 16, 1e-3)
    equal({ second:body("eaten") == nil, second.world:getBodyCount() }, { true, 3 })
end

function tests.a_jump_that_ends_within_a_platform_falls_back()
    local scene = place(FLOOR .. '<rect data-name="oneway" y="100" width="320" height="100"/>' .. crate("box", 50, 256))
    scene:body("box"):setLinearVelocity(0, -290)
    support.run(scene, 3)
    near(scene:body("box"):getY(), 272, 1)
end

function tests.the_games_own_callback_and_fixtures_are_kept()
    local world, calls = groundwork.new_world({ pixels_per_meter = 32 }), 0
    local function ignore() end
    world:setCallbacks(ignore, ignore, function()
        calls = calls + 1
    end)
    local scene = place('<rect data-name="oneway" y="100" width="320" height="8"/>', world)
    local player = love.physics.newBody(world, 50, 150, "dynamic")
    love.physics.newFixture(player, love.physics.newCircleShape(10)):setUserData({ body = "mine" })
    player:setLinearVelocity(0, -250)
    support.run(scene, 2)
    near(player:getY(), 90, 1)
    assert(calls > 0)
end

function tests.a_rod_leaves_its_least_length_again()
    local scene = place(crate("bob", 84, 84) .. '<path data-name="joint=rod min=60 max=120" d="M100 200V100"/>')
    support.run(scene, 1)
    near(scene:body("bob"):getY(), 140, 1)
    scene.world:setGravity(0, -320)
    scene:body("bob"):setAwake(true)
    support.run(scene, 1)
    near(scene:body("bob"):getY(), 80, 1)
end

function tests.ground_that_is_cut_off_falls_and_a_fill_holds_it()
    local level = support.level(FLOOR .. '<path d="M0 0H20V100H200V120H0Z"/>', { art = true })
    local scene = level:place(groundwork.new_world(level))
    level:release()
    local loose = scene:carve({ 60, 90, 60, 130 }, 10)
    equal(#loose, 1)
    local body = assert(scene:take_ground(loose[1].inside.x, loose[1].inside.y))
    scene:fill({ 0, 200, 320, 200, 320, 220, 0, 220 }, 0, "new")
    support.run(scene, 2)
    near(body:getY(), 190, 1)
    equal(scene.materials[scene.terrain:material_at(100, 210)].name, "new")
    scene:remove()
    equal(scene.world:getBodyCount(), 0)
end

function tests.a_part_carries_on_with_its_parents_motion_and_joint()
    local level = support.level(
        '<rect data-name="bar dynamic" x="100" y="90" width="128" height="16"/>'
            .. '<path data-name="pin joint=hinge motor=1 max=2" d="M110 98V60"/>'
    )
    local scene = level:place(groundwork.new_world(level, 0))
    support.run(scene, 1)
    local bar = assert(scene:body("bar"))
    local x1, y1 = bar:getWorldPoint(-32, -20)
    scene:slice(x1, y1, bar:getWorldPoint(-32, 20))
    local stub = assert(scene:body(3))
    near(bar:getMass() / stub:getMass(), 3, 1e-3)
    near(bar:getAngularVelocity(), 1, 0.01)
    equal({ #bar:getJoints(), stub:getFixtures()[1]:getUserData().body.name }, { 0, "bar" })
    support.run(scene, 2)
    near(stub:getAngle(), 2, 0.05)
    scene:shatter(bar, bar:getX(), bar:getY(), 6)
    assert(scene.world:getBodyCount() > 5)
    scene:blast({ stub:getWorldCenter() }, 30)
    equal({ scene:body(3), scene:joint("pin") }, {})
    scene:remove()
    equal(scene.world:getBodyCount(), 0)
end

function tests.both_halves_of_a_lift_follow_its_path()
    local level = native.load("scenes/lift.svg")
    local scene, count = level:place(groundwork.new_world(level)), #level.bodies
    local lift = assert(scene:body("lift"))
    scene:slice(lift:getX(), lift:getY() - 7, lift:getX(), lift:getY() + 7)
    support.run(scene, 1)
    near(lift:getY(), 224, 0.2)
    near(assert(scene:body(count + 1)):getY(), 224, 0.2)
end

function tests.both_routes_describe_an_entity_alike()
    local level = native.load("levels/mine.ldtk")
    assert(#level.entities > 0)
    for i, entity in ipairs(support.built("levels/mine.ldtk").entities) do
        for key, value in pairs(entity) do
            equal(value, level.entities[i][key], key)
        end
    end
end

function tests.mistakes_are_named()
    local level = support.level(FLOOR):data()
    love.physics.setMeter(30)
    fails("call love.physics.setMeter", groundwork.place, level, love.physics.newWorld())
    fails("over 8 km", place, '<rect x="300000" width="32" height="32"/>')
    fails("has no joint 'axle'", function()
        place(FLOOR):set_motor("axle", 1)
    end)
    fails("missing.lua", groundwork.load, "missing.lua")
    fails("is not a level", groundwork.load, support.write("other.lua", "return {}"))
    fails("is not a level", groundwork.load, "levels/meadow.svg")
    fails("call level:place", groundwork.place, support.level(FLOOR), love.physics.newWorld())
    fails("is newer", groundwork.load, support.write("other.lua", 'return {format="groundwork-lua", version=2}'))
end

function tests.a_file_of_version_1_still_plays()
    local level = groundwork.load("version-1/level.lua")
    local scene = groundwork.place(level, groundwork.new_world(level))
    support.run(scene, 2)
    scene:draw()
    near(assert(scene:body("door")):getY(), 46.2, 2)
end

return tests
