-- Brings a scene's bodies and joints up to date after an edit has broken some.
local root = (...):match("^(.*%.)native%.")
local Joint = require(root .. "joint")
local bodies = require(root .. "bodies")

local breakage = {}

---@param scene groundwork.LiveScene
---@param source gw_physics_body
local function set_body(scene, source)
    local index = source.index
    local body, parent = scene.bodies[index], scene:body(source.parent or 0)
    local drawn = scene.level.bodies[source.source]
    setmetatable(source, { __index = drawn }) -- for its name and properties
    scene.followers[index] = source.type == "kinematic" and source.source ~= index and source.source or nil
    if parent and parent == body and not source.gone and not source.too_far then
        bodies.reshape(scene, body, source)
        return
    end
    local made = bodies.new(scene, source.too_far and setmetatable({ shapes = {} }, { __index = source }) or source)
    if parent then
        made:setLinearVelocity(parent:getLinearVelocityFromWorldPoint(made:getWorldCenter()))
        made:setAngularVelocity(parent:getAngularVelocity())
    end
    if body and not body:isDestroyed() then
        body:destroy()
    end
    if source.gone or source.too_far then
        made:destroy() -- it stays in the list, which has no gaps
    end
    scene.bodies[index] = made
    if drawn and drawn.id and index == source.source then
        scene.art:follow_body(drawn.id, made, source.origin)
    end
end

---@param scene groundwork.LiveScene
---@param source gw_physics_joint
local function set_joint(scene, source)
    local base, mover = scene:body(source.base), scene:body(source.mover)
    local state = scene.mechanisms.joints[source.index]
    if base and mover and not source.gone and not state.broken then
        source.motor_speed = state.speed
        scene.joints[source.index] = Joint.new(source, base, mover)
    end
end

---@param scene groundwork.LiveScene
---@param source gw_physics_body
local function set_art(scene, source)
    local index, drawn = source.index, scene.level.bodies[source.index]
    scene.art:remove(scene.body_art[index] or drawn and scene.art:items_of_body(drawn.id) or {})
    local live = scene.terrain:body(index)
    scene.body_art[index] = scene.art:add_carried(live and live.art or {}, scene.bodies[index], source.origin)
end

---@param scene groundwork.LiveScene
---@param changed_bodies gw_physics_body[] each part before its parent
---@param changed_joints gw_physics_joint[]
function breakage.apply(scene, changed_bodies, changed_joints)
    for _, source in ipairs(changed_joints) do
        scene.joints[source.index]:destroy()
    end
    for _, source in ipairs(changed_bodies) do
        set_body(scene, source)
        set_art(scene, source)
    end
    for _, source in ipairs(changed_joints) do
        set_joint(scene, source)
    end
end

return breakage
