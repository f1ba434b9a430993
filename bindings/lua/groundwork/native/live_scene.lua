-- A scene whose ground is a terrain. After each edit it replaces the fixtures and the art of the
-- chunks and the bodies that changed.
local root = (...):match("^(.*%.)native%.")
local Scene = require(root .. "scene")
local bodies = require(root .. "bodies")
local breakage = require(root .. "native.breakage")

---@class groundwork.LiveScene: groundwork.Scene
---@field terrain groundwork.Terrain for queries. Give the report of any edit of it to `apply`
---@field physics groundwork.Physics
---@field chunk_fixtures table<integer, love.Fixture[]>
---@field chunk_art table<integer, groundwork.ArtItem[]>
---@field body_art table<integer, groundwork.ArtItem[]> of the bodies that have broken
local LiveScene = setmetatable({}, { __index = Scene })
LiveScene.__index = LiveScene

local function without_terrain(art)
    local rest = {}
    for _, item in ipairs(art) do
        rest[#rest + 1] = item.body ~= "terrain" and item or nil
    end
    return rest
end

-- Chunks are fixtures of the terrain's one body, so that its joints speak for all of them.
---@param self groundwork.LiveScene
---@param chunks gw_physics_body[]
local function set_chunks(self, chunks)
    for _, chunk in ipairs(chunks) do
        for _, fixture in ipairs(self.chunk_fixtures[chunk.chunk] or {}) do
            fixture:destroy()
        end
        self.chunk_fixtures[chunk.chunk] = not chunk.too_far and bodies.add_fixtures(self, self.bodies[1], chunk) or nil
    end
end

---@param self groundwork.LiveScene
local function set_art_chunk(self, id)
    local chunk = self.terrain:art_chunk(id)
    self.art:remove(self.chunk_art[id] or {})
    self.chunk_art[id] = chunk and self.art:add_meshes(chunk.meshes, chunk.bounds)
end

---@param level groundwork.Level
---@param world love.World
---@param host? groundwork.Host
---@return groundwork.LiveScene
function LiveScene.new(level, world, host)
    local data = level:data(host)
    local is_pixel_art = #data.art_meshes == 0
    data.bodies[1].shapes = {}
    data.art_meshes, data.images = without_terrain(data.art_meshes), without_terrain(data.images)
    local self = setmetatable(Scene.new(data, world), LiveScene) --[[@as groundwork.LiveScene]]
    self.art.gallery.is_pixel_art = is_pixel_art
    self.terrain, self.chunk_fixtures, self.chunk_art, self.body_art = level:make_terrain(), {}, {}, {}
    local options = { y_down = true, units_per_meter = data.pixels_per_meter, terrain = self.terrain }
    self.physics = level:describe_physics(options)
    set_chunks(self, self.physics.chunks)
    self.physics.chunks = nil -- the copy is not needed again
    for id = 1, self.terrain:art_chunk_count() do
        set_art_chunk(self, id)
    end
    return self
end

---Brings the world and the art up to date. Give it each report before the next edit.
---@param report groundwork.Report
---@return love.Body? body the ground that was taken, which now falls
function LiveScene:apply(report)
    for index = #self.materials + 1, self.terrain:material_count() do
        self.materials[index] = self.terrain:material(index)
    end
    local change = self.physics:describe_edit(report)
    local chunks, changed_bodies, changed_joints = change.chunks, change.bodies, change.joints
    change:release()
    set_chunks(self, chunks)
    for _, id in ipairs(report.art_changes) do
        set_art_chunk(self, id)
    end
    for _, tile in ipairs(report.restored_tiles) do
        self.art:set_broken(tile, false)
    end
    for _, tile in ipairs(report.broken_tiles) do
        self.art:set_broken(tile, true)
    end
    local taken = changed_bodies[1]
    if not taken or taken.index then
        breakage.apply(self, changed_bodies, changed_joints)
    elseif not taken.too_far then
        local body = bodies.new(self, taken)
        self.taken[#self.taken + 1] = body
        self.art:add_carried(report.body_art, body, taken.origin)
        return body
    end
end

---@return gw_loose_ground[] loose, love.Body? taken
local function apply_and_release(self, report)
    local taken, loose = self:apply(report), report.loose
    report:release()
    return loose, taken
end

---@param points number[] x and y of a circle's centre, a capsule's two ends, or a polygon
---@param radius? number
---@return gw_loose_ground[] loose what was cut off, which stays in place until it is taken
function LiveScene:carve(points, radius)
    return (apply_and_release(self, self.terrain:carve(points, radius)))
end

---@param points number[]
---@param radius? number
---@param material integer|string
function LiveScene:fill(points, radius, material)
    apply_and_release(self, self.terrain:fill(points, radius, material))
end

---Makes a dynamic body of all the ground that is connected to a point.
---@param x number
---@param y number
---@return love.Body?
function LiveScene:take_ground(x, y)
    return (select(2, apply_and_release(self, self.terrain:take_ground(x, y))))
end

---Tells the terrain where the bodies now are. Call it before a query or an edit of them.
function LiveScene:track_bodies()
    for index = 2, #self.bodies do
        local body = self:body(index)
        local pose = body and { position = { x = body:getX(), y = body:getY() }, angle = body:getAngle() }
        self.physics:track_body(index, pose)
    end
end

---Carves the ground and every body under the brush. Ground that comes loose falls.
---@param points number[]
---@param radius? number
function LiveScene:blast(points, radius)
    self:track_bodies()
    apply_and_release(self, self.terrain:blast(points, radius))
end

---Cuts every body that the segment passes right through.
---@param x1 number
---@param y1 number
---@param x2 number
---@param y2 number
function LiveScene:slice(x1, y1, x2, y2)
    self:track_bodies()
    apply_and_release(self, self.terrain:slice_body(nil, x1, y1, x2, y2))
end

---Breaks a body into about `count` shards, which are smallest near a point.
---@param body love.Body
---@param x number
---@param y number
---@param count integer
---@param seed? integer
function LiveScene:shatter(body, x, y, count, seed)
    for index = 2, #self.bodies do
        if self.bodies[index] == body then
            self:track_bodies()
            apply_and_release(self, self.terrain:shatter_body(index, x, y, count, seed))
            return
        end
    end
    error("only a body of the level, or a part of one, can shatter", 2)
end

function LiveScene:remove()
    Scene.remove(self)
    self.terrain:release()
end

return LiveScene
