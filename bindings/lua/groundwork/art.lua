-- A level's art from back to front, with its parallax, each piece where its owner now is. Nothing is
-- sent to the graphics card until it is first drawn, so a server with no window can place a level.
local here = (...):match("^(.*%.)")
local painters = require(here .. "painters")
local pictures = require(here .. "pictures")
local tiles = require(here .. "tiles")

---@class groundwork.ArtItem
---@field place { order: integer, parallax: gw_vec2, owner?: string }
---@field subject table
---@field make fun(art: groundwork.Art, subject: table): groundwork.Painter
---@field paint? groundwork.Painter
---@field follow? fun(): boolean in place of its owner
---@field bounds? gw_bounds
---@field rank integer among those of its order
---@field gone? boolean

---@class groundwork.Art
---@field level groundwork.LevelData
---@field seconds number the time that animated tiles show
---@field font_for fun(run: gw_text_run, size: integer): love.Font the game may set its own
---@field gallery groundwork.Gallery
---@field items groundwork.ArtItem[]
---@field added integer
---@field is_tidy boolean whether the items are in order, and none is gone
---@field owners table<string, fun(): boolean> each moves the transform, or says that it has gone
---@field sprites table<table, table<table, fun(x: number, y: number)>>
---@field broken_tiles table<gw_tile_layer, table<integer, table<integer, true>>> by row and column
local Art = {}
Art.__index = Art

local function move(drawn_at, angle, x, y)
    love.graphics.translate(x, y)
    love.graphics.rotate(angle)
    love.graphics.translate(-drawn_at.x, -drawn_at.y)
    return true
end

local function follower(body, drawn_at)
    return function()
        return not body:isDestroyed() and move(drawn_at, body:getAngle(), body:getPosition())
    end
end

local default_fonts = setmetatable({}, { __mode = "v" })

local function default_font(_, size)
    local font = default_fonts[size] or love.graphics.newFont(size)
    font:setFilter("linear", "linear")
    default_fonts[size] = font
    return font
end

---@param self groundwork.Art
---@param place table
---@param make function
---@param subject? table what is drawn, if that is not `place`
---@return groundwork.ArtItem
local function add(self, place, make, subject)
    self.added, self.is_tidy = self.added + 1, false
    local item = { place = place, make = make, subject = subject or place, rank = self.added }
    self.items[#self.items + 1] = item
    return item
end

---@param level groundwork.LevelData
---@return groundwork.Art
function Art.new(level)
    local self = setmetatable({ level = level, seconds = 0, font_for = default_font, added = 0 }, Art)
    self.gallery, self.items = pictures.new_gallery(level), {}
    self.owners, self.sprites, self.broken_tiles = {}, {}, {}
    for _, mesh in ipairs(level.art_meshes) do
        add(self, mesh, painters.mesh)
    end
    for _, image in ipairs(level.images) do
        add(self, image, painters.image)
    end
    for _, layer in ipairs(level.tile_layers) do
        add(self, layer, tiles.painter)
    end
    local line
    for _, run in ipairs(level.text_runs) do
        line = run.continues and line or add(self, run, painters.text, {}).subject
        line[#line + 1] = run
    end
    return self
end

---@param meshes gw_art_mesh[]
---@param bounds? gw_bounds outside which they are not drawn
---@return groundwork.ArtItem[]
function Art:add_meshes(meshes, bounds)
    local items = {}
    for i, mesh in ipairs(meshes) do
        items[i] = add(self, mesh, painters.mesh)
        items[i].bounds = bounds
    end
    return items
end

---@param meshes gw_art_mesh[]
---@param body love.Body which they follow
---@param drawn_at gw_vec2
---@return groundwork.ArtItem[]
function Art:add_carried(meshes, body, drawn_at)
    local items, follow = self:add_meshes(meshes), follower(body, drawn_at)
    for _, item in ipairs(items) do
        item.follow = follow
    end
    return items
end

---@param id string
---@return groundwork.ArtItem[] items those that paint the body's solid
function Art:items_of_body(id)
    local items = {}
    for _, item in ipairs(self.items) do
        items[#items + 1] = item.subject.body == id and not item.follow and item or nil
    end
    return items
end

---@param items groundwork.ArtItem[]
function Art:remove(items)
    for _, item in ipairs(items) do
        item.gone, self.is_tidy = true, false
    end
end

---@param broken gw_broken_tile
---@param is_broken boolean
function Art:set_broken(broken, is_broken)
    local layer = self.level.tile_layers[broken.layer]
    local rows = self.broken_tiles[layer] or {}
    self.broken_tiles[layer], rows[broken.row] = rows, rows[broken.row] or {}
    rows[broken.row][broken.column] = is_broken or nil
end

---@param shown gw_image|gw_tile
---@param frame gw_image|gw_tile
function Art:sprite(shown, frame)
    local sprites = self.sprites[frame] or {}
    self.sprites[frame], sprites[shown] = sprites, sprites[shown] or self.gallery:sprite(shown, frame)
    return sprites[shown]
end

---@param id string
---@param body love.Body
---@param drawn_at gw_vec2
function Art:follow_body(id, body, drawn_at)
    self.owners[id] = follower(body, drawn_at)
end

---@param entity groundwork.Entity
---@param drawn gw_entity
function Art:follow_entity(entity, drawn)
    self.owners[drawn.id] = self.owners[drawn.id]
        or function()
            local position = entity.position
            return not entity.hidden and move(drawn.position, entity.angle - drawn.angle, position.x, position.y)
        end
end

local function tidy(self)
    local kept = {}
    for _, item in ipairs(self.items) do
        kept[#kept + 1] = not item.gone and item or nil
    end
    table.sort(kept, function(a, b)
        return a.place.order < b.place.order or (a.place.order == b.place.order and a.rank < b.rank)
    end)
    self.items, self.is_tidy = kept, true
end

-- What the current transform shows of the level.
---@return gw_bounds
local function current_view()
    local width, height = love.graphics.getDimensions()
    local canvas = love.graphics.getCanvas()
    if canvas and type(canvas) ~= "table" then
        width, height = canvas:getDimensions()
    end
    local min, max = { x = math.huge, y = math.huge }, { x = -math.huge, y = -math.huge }
    for corner = 0, 3 do
        local x, y = love.graphics.inverseTransformPoint(corner % 2 * width, corner < 2 and 0 or height)
        min.x, min.y = math.min(min.x, x), math.min(min.y, y)
        max.x, max.y = math.max(max.x, x), math.max(max.y, y)
    end
    return { min = min, max = max }
end

local function overlap(a, b)
    return a.min.x <= b.max.x and b.min.x <= a.max.x and a.min.y <= b.max.y and b.min.y <= a.max.y
end

---@param first number
---@param last number
function Art:draw(first, last)
    if not self.is_tidy then
        tidy(self)
    end
    local view, seen = current_view(), { min = {}, max = {} }
    local center_x, center_y = (view.min.x + view.max.x) / 2, (view.min.y + view.max.y) / 2
    local origin = self.level.parallax_origin or { x = 0, y = 0 }
    center_x, center_y = center_x - origin.x, center_y - origin.y
    love.graphics.push("all")
    for _, item in ipairs(self.items) do
        local place = item.place
        local x, y = (1 - place.parallax.x) * center_x, (1 - place.parallax.y) * center_y
        seen.min.x, seen.min.y, seen.max.x, seen.max.y = view.min.x - x, view.min.y - y, view.max.x - x, view.max.y - y
        if place.order >= first and place.order <= last and (not item.bounds or overlap(item.bounds, seen)) then
            local follow = item.follow or self.owners[place.owner]
            love.graphics.push()
            love.graphics.translate(x, y)
            if not follow or follow() then
                item.paint = item.paint or item.make(self, item.subject)
                item.paint(seen)
            end
            love.graphics.pop()
        end
    end
    love.graphics.pop()
end

return Art
