-- One-way platforms, which block only what lands on them.
local one_way = {}

local LEAST_COSINE = 0.5 -- between the contact's normal and up
local DEEPEST_LANDING = 0.1 -- metres

-- A chain blocks from both sides in LÖVE, so a platform's underside would be a floor within it.
---@param shape gw_physics_shape
---@param link integer
local function is_underside(shape, link)
    local points = shape.points
    return shape.type == "chain" and not shape.two_sided and points[2 * link + 1] <= points[2 * link - 1]
end

-- LÖVE does not give a contact's depth, but its points lie halfway through the overlap.
---@param contact love.Contact
---@param other love.Fixture
local function is_deep(contact, other, normal_x, normal_y)
    local x, y, second_x, second_y = contact:getPositions()
    x, y = (x + (second_x or x)) / 2, (y + (second_y or y)) / 2
    local half = DEEPEST_LANDING * love.physics.getMeter() / 2
    return other:testPoint(x - normal_x * half, y - normal_y * half)
end

-- What meets a platform's top from within is on its way up through it, and must not be lifted.
---@param platform love.Fixture
---@param other love.Fixture
---@param contact love.Contact
---@param side integer 1 if the platform is the contact's first fixture, and otherwise 2
local function blocks(platform, other, contact, side)
    local source = platform:getUserData()
    if type(source) ~= "table" or not source.scene or not source.shape or not source.body.one_way then
        return true
    end
    local scene, body = source.scene, platform:getBody()
    scene.contacts[contact] = true
    local normal_x, normal_y = contact:getNormal()
    if side == 2 then
        normal_x, normal_y = -normal_x, -normal_y
    end
    local up_x, up_y = body:getWorldVector(0, -1)
    ---@diagnostic disable-next-line: undefined-field -- LÖVE 11 has it, and its reference does not
    local link = select(side, contact:getChildren())
    if normal_x * up_x + normal_y * up_y < LEAST_COSINE or is_underside(source.shape, link) then
        return false
    end
    local own_x, own_y = body:getLinearVelocity()
    local other_x, other_y = other:getBody():getLinearVelocity()
    local falls = (other_x - own_x) * up_x + (other_y - own_y) * up_y < 0
    return (falls and not scene.earlier_contacts[contact]) or not is_deep(contact, other, normal_x, normal_y)
end

---A world has only one preSolve callback. A game that sets its own after placing a level calls this
---from it.
---@param a love.Fixture
---@param b love.Fixture
---@param contact love.Contact
function one_way.pre_solve(a, b, contact)
    if not (blocks(a, b, contact, 1) and blocks(b, a, contact, 2)) then
        contact:setEnabled(false)
    end
end

local installed = setmetatable({}, { __mode = "k" })

---Puts pre_solve before the callback that the world has, unless it is there already.
---@param world love.World
function one_way.install(world)
    local begin_contact, end_contact, earlier, post_solve = world:getCallbacks()
    if not installed[earlier] then
        local function pre_solve(a, b, contact)
            one_way.pre_solve(a, b, contact)
            if earlier then
                earlier(a, b, contact)
            end
        end
        installed[pre_solve] = true
        world:setCallbacks(begin_contact, end_contact, pre_solve, post_solve)
    end
end

return one_way
