-- A level's bodies and shapes, as those of love.physics.
local bodies = {}

---The user data of each fixture that a scene makes.
---@class groundwork.Source
---@field scene groundwork.Scene
---@field body gw_physics_body|groundwork.BodyData
---@field shape gw_physics_shape
---@field material gw_material

local FILTER_RANGE = 2 ^ 16 -- love.physics has 16 categories

---@param shape gw_physics_shape
---@return love.Shape
local function new_shape(shape)
    if shape.type == "circle" then
        return love.physics.newCircleShape(shape.points[1], shape.points[2], shape.radius)
    elseif shape.type == "polygon" then
        return love.physics.newPolygonShape(shape.points)
    end
    local chain = love.physics.newChainShape(false, shape.points)
    if shape.has_before then
        chain:setPreviousVertex(shape.before.x, shape.before.y)
    end
    if shape.has_after then
        chain:setNextVertex(shape.after.x, shape.after.y)
    end
    return chain
end

---@param scene groundwork.Scene
---@param body love.Body
---@param source gw_physics_body
---@return love.Fixture[]
function bodies.add_fixtures(scene, body, source)
    local category = tonumber(source.category % FILTER_RANGE) --[[@as integer]]
    local mask = tonumber(source.mask % FILTER_RANGE) --[[@as integer]]
    local group = math.max(-FILTER_RANGE / 2, math.min(source.group, FILTER_RANGE / 2 - 1))
    local fixtures = {}
    for i, shape in ipairs(source.shapes) do
        local material = scene.materials[shape.material]
        local template = new_shape(shape)
        -- With a density, Box2D would weigh the whole body again for each fixture.
        local fixture = love.physics.newFixture(body, template, 0)
        template:release()
        fixture:setDensity(material.density)
        fixture:setFriction(material.friction)
        fixture:setRestitution(material.restitution)
        fixture:setSensor(source.sensor or false)
        fixture:setFilterData(category, mask, group)
        fixture:setUserData({ scene = scene, body = source, shape = shape, material = material })
        fixtures[i] = fixture
    end
    return fixtures
end

---Gives a body the source's shapes and mass, in place of those that the scene gave it before.
---@param scene groundwork.Scene
---@param body love.Body
---@param source gw_physics_body
function bodies.reshape(scene, body, source)
    for _, fixture in ipairs(body:getFixtures()) do
        local earlier = fixture:getUserData()
        if type(earlier) == "table" and earlier.scene == scene then
            fixture:destroy()
        end
    end
    body:setType(source.type)
    bodies.add_fixtures(scene, body, source)
    local x, y, mass = source.center.x, source.center.y, source.mass
    body:setMassData(x, y, mass, source.inertia + mass * (x * x + y * y))
    body:setAwake(true)
end

---@param scene groundwork.Scene
---@param source gw_physics_body
---@return love.Body
function bodies.new(scene, source)
    local body = love.physics.newBody(scene.world, source.position.x, source.position.y, source.type)
    body:setAngle(source.angle or 0)
    body:setBullet(source.bullet or false)
    body:setFixedRotation(source.fixed_rotation or false)
    bodies.reshape(scene, body, source)
    return body
end

---Whether a dynamic body that is no sensor overlaps the sensor.
---@param sensor love.Body
---@return boolean
function bodies.is_touched(sensor)
    for _, contact in ipairs(sensor:getContacts()) do
        local a, b = contact:getFixtures()
        local other = a:getBody() == sensor and b or a
        if contact:isTouching() and not other:isSensor() and other:getBody():getType() == "dynamic" then
            return true
        end
    end
    return false
end

---@param body love.Body
function bodies.draw_outlines(body)
    love.graphics.push()
    love.graphics.translate(body:getPosition())
    love.graphics.rotate(body:getAngle())
    for _, fixture in ipairs(body:getFixtures()) do
        local source = fixture:getUserData()
        local shape = type(source) == "table" and source.shape or {}
        if shape.type == "circle" then
            love.graphics.circle("line", shape.points[1], shape.points[2], shape.radius)
        elseif shape.type == "polygon" then
            love.graphics.polygon("line", shape.points)
        elseif shape.type == "chain" then
            love.graphics.line(shape.points)
        end
    end
    love.graphics.pop()
end

return bodies
