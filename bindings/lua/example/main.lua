-- Plays a level: `love . level.lua` needs no native library, and `love . meadow.svg` loads a source
-- with it. Both reload on save. The arrows drive or roll, and Tab shows the colliders. With the
-- library, a click blasts the ground and the bodies.
local groundwork = require("groundwork")

local STEP, GRAVITY, WHEEL_SPEED = 1 / 120, 16, 12

local world, scene, player, poll
local unspent, shows_colliders = 0, false
local camera = love.math.newTransform()

-- Each of these two returns a function that gives the level whenever there is a new one.
local function watch_built(path)
    local loaded_at
    return function()
        local file = love.filesystem.getInfo(path) or { modtime = loaded_at or 0 }
        if file.modtime ~= loaded_at then
            loaded_at = file.modtime
            return groundwork.load(path)
        end
    end
end

local function watch_source(path)
    local watcher = require("groundwork.native").watch(path, { art = true })
    return function()
        local level, failure = watcher:poll()
        if failure then
            print(failure)
        end
        return level
    end
end

local function wheels()
    local found = {}
    for i, joint in ipairs(scene.level.joints) do
        found[#found + 1] = joint.type == "wheel" and joint.has_motor and i or nil
    end
    return found
end

local function new_ball()
    local start = scene:entity("start")
    local at = start and start.position or scene.level.bounds.min
    local ball = love.physics.newBody(world, at.x, at.y, "dynamic")
    love.physics.newFixture(ball, love.physics.newCircleShape(love.physics.getMeter() / 3), 2):setFriction(1)
    ball:setAngularDamping(2)
    return ball
end

local function place(level)
    world = world or groundwork.new_world(level, GRAVITY)
    local earlier = scene
    scene = level.place and level:place(world) or groundwork.place(level, world)
    if earlier then
        scene:replace(earlier)
    end
    player = player or #wheels() == 0 and new_ball()
    for _, entity in ipairs(scene.entities) do
        entity.hidden = entity.kind == "start"
    end
end

function love.load(arguments)
    local path = arguments[1] or "level.lua"
    poll = (path:match("%.lua$") and watch_built or watch_source)(path)
    place(assert(poll(), "the level did not load"))
end

function love.update(seconds)
    local level = poll()
    if level then
        place(level)
    end
    local way = (love.keyboard.isDown("right") and 1 or 0) - (love.keyboard.isDown("left") and 1 or 0)
    for _, wheel in ipairs(wheels()) do
        scene:set_motor(wheel, way * WHEEL_SPEED)
    end
    unspent = math.min(unspent + seconds, 0.25)
    while unspent >= STEP do
        if player and way ~= 0 then
            player:setAngularVelocity(way * 2 * WHEEL_SPEED)
        end
        scene:step(STEP)
        world:update(STEP)
        unspent = unspent - STEP
    end
end

-- The level's height fills the window, and the camera follows the ball or the car.
local function aim_camera()
    local bounds, width, height = scene.level.bounds, love.graphics.getDimensions()
    local zoom = height / (bounds.max.y - bounds.min.y)
    local axle = scene.level.joints[wheels()[1]]
    local followed = player or axle and scene:body(axle.base)
    local left = (followed and followed:getX() or 0) - width / zoom / 2
    left = math.max(bounds.min.x, math.min(left, bounds.max.x - width / zoom))
    camera:setTransformation(0, 0, 0, zoom, zoom, left, bounds.min.y)
end

function love.draw()
    love.graphics.clear(groundwork.color(scene.level.background))
    aim_camera()
    love.graphics.applyTransform(camera)
    scene:draw()
    if shows_colliders then
        scene:draw_colliders()
    end
    if player then
        love.graphics.circle("fill", player:getX(), player:getY(), love.physics.getMeter() / 3)
    end
end

function love.mousepressed(x, y)
    if scene.terrain then
        scene:blast({ camera:inverseTransformPoint(x, y) }, love.physics.getMeter())
    end
end

function love.keypressed(key)
    shows_colliders = shows_colliders ~= (key == "tab")
    if key == "escape" then
        love.event.quit()
    end
end
