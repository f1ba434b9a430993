-- For a mesh, an image or a line of text, makes the function that draws it.
local here = (...):match("^(.*%.)")
local pictures = require(here .. "pictures")
local tiles = require(here .. "tiles")

---@alias groundwork.Painter fun(view: gw_bounds)

local painters = {}

local UV_TOLERANCE = 1e-3 -- for rounding
local LARGEST_FONT = 256 -- pixels

local function paint_nothing() end

---@param mesh gw_art_mesh
local function repeats(mesh)
    for _, uv in ipairs(mesh.pixel_uvs and {} or mesh.uvs) do
        if uv < -UV_TOLERANCE or uv > 1 + UV_TOLERANCE then
            return true
        end
    end
    return false
end

---@param art groundwork.Art
---@param mesh gw_art_mesh
---@return groundwork.Painter
function painters.mesh(art, mesh)
    local texture = mesh.source ~= "" and art.gallery:texture(mesh, repeats(mesh), mesh.pixel_uvs or false)
    if #mesh.triangles == 0 or (mesh.source ~= "" and not texture) then
        return paint_nothing
    end
    local width, height = 1, 1
    if texture and mesh.pixel_uvs then
        width, height = texture:getDimensions()
    end
    local vertices, points, uvs = {}, mesh.points, mesh.uvs
    for i = 1, #points / 2 do
        local u, v = (uvs[2 * i - 1] or 0) / width, (uvs[2 * i] or 0) / height
        vertices[i] = { points[2 * i - 1], points[2 * i], u, v, pictures.color(mesh.colors[i] or mesh.colors[1]) }
    end
    local drawable = love.graphics.newMesh(vertices, "triangles", "static")
    drawable:setVertexMap(mesh.triangles)
    if texture then
        drawable:setTexture(texture)
    end
    return function()
        love.graphics.setColor(1, 1, 1)
        love.graphics.draw(drawable)
    end
end

---@param art groundwork.Art
---@param image gw_image
---@return groundwork.Painter
local function repeating_image(art, image, repeat_x, repeat_y)
    local texture = art.gallery:texture(image, true, false)
    if not texture then
        return paint_nothing
    end
    local origin, width, height = image.origin, image.across.x, image.down.y
    local quad = love.graphics.newQuad(0, 0, width, height, width, height)
    return function(view)
        local left, top = repeat_x and view.min.x or origin.x, repeat_y and view.min.y or origin.y
        local shown_width = repeat_x and view.max.x - left or width
        local shown_height = repeat_y and view.max.y - top or height
        quad:setViewport(left - origin.x, top - origin.y, shown_width, shown_height, width, height)
        pictures.set_tint(image)
        love.graphics.draw(texture, quad, left, top)
    end
end

---@param art groundwork.Art
---@param image gw_image
---@return groundwork.Painter
function painters.image(art, image)
    local repeat_x, repeat_y = image.repeat_x and image.across.x > 0, image.repeat_y and image.down.y > 0
    if repeat_x or repeat_y then
        return repeating_image(art, image, repeat_x, repeat_y)
    end
    local tile = art.level.tiles[image.tile]
    return function()
        pictures.set_tint(image)
        art:sprite(tile and #tile.frames > 0 and tiles.shown(art, tile) or image, image)(0, 0)
    end
end

local ANCHORS = { start = 0, middle = 0.5, ["end"] = 1 }

-- A font is made at twice the size at which it is drawn, and then stays sharp as the camera zooms.
---@param art groundwork.Art
---@param run gw_text_run
local function set_type(art, run)
    local on_screen = run.size * math.sqrt(run.down.x ^ 2 + run.down.y ^ 2)
    local size = math.min(math.max(math.ceil(2 * on_screen), 1), LARGEST_FONT)
    local font = art.font_for(run, size)
    local unit = run.size / size
    return { run = run, font = font, unit = unit, width = font:getWidth(run.text) * unit }
end

---@param art groundwork.Art
---@param line gw_text_run[] a run, and those that continue it
---@return groundwork.Painter
function painters.text(art, line)
    local words, width = {}, 0
    for i, run in ipairs(line) do
        words[i] = set_type(art, run)
        width = width + words[i].width
    end
    local origin, across, down = line[1].origin, line[1].across, line[1].down
    return function()
        local along = -ANCHORS[line[1].anchor] * width
        for _, word in ipairs(words) do
            local x, y = origin.x + along * across.x, origin.y + along * across.y
            local angle, scale_x, scale_y, shear = pictures.stretch(across, down, 1 / word.unit, 1 / word.unit)
            love.graphics.setColor(pictures.color(word.run.color))
            love.graphics.setFont(word.font)
            love.graphics.print(word.run.text, x, y, angle, scale_x, scale_y, 0, word.font:getBaseline(), shear, 0)
            along = along + word.width
        end
    end
end

return painters
