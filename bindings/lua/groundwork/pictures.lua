-- Colours, a level's textures, and the sprites that are cut from them.
local pictures = {}

---@param text string "#rrggbb" or "#rrggbbaa"
---@return number red, number green, number blue, number alpha
function pictures.color(text)
    local value = tonumber(text:sub(2, 7), 16)
    local alpha = tonumber(text:sub(8, 9), 16) or 255
    return math.floor(value / 65536) / 255, math.floor(value / 256) % 256 / 255, value % 256 / 255, alpha / 255
end

---@param data love.ImageData
local function clear_color(data, color)
    local key_red, key_green, key_blue = pictures.color(color)
    data:mapPixel(function(_, _, red, green, blue, alpha)
        local difference = math.abs(red - key_red) + math.abs(green - key_green) + math.abs(blue - key_blue)
        return red, green, blue, difference < 0.5 / 255 and 0 or alpha
    end)
end

---@param level groundwork.LevelData
---@param source string
---@return love.ImageData
local function decode(level, source)
    local bytes = level.pictures[source]
    if bytes then
        return love.image.newImageData(love.filesystem.newFileData(bytes, "picture"))
    end
    return love.image.newImageData((level.folder or "") .. source)
end

---@class groundwork.Gallery
---@field level groundwork.LevelData
---@field is_pixel_art boolean a map or a sprite, which must not blur
---@field textures table<string, love.Image|false>
local Gallery = {}
Gallery.__index = Gallery

---@param level groundwork.LevelData
---@return groundwork.Gallery
function pictures.new_gallery(level)
    return setmetatable({ level = level, is_pixel_art = #level.art_meshes == 0, textures = {} }, Gallery)
end

---Art can do without a picture, so one that is missing is only a warning.
---@param art gw_art_mesh|gw_image|gw_tile
---@param repeats boolean
---@param is_sheet boolean filtering would mix each tile of a sheet with its neighbours
---@return love.Image|false
function Gallery:texture(art, repeats, is_sheet)
    local color_key = art.transparent ~= "#00000000" and art.transparent
    local key = ("%s %s %s "):format(tostring(color_key), tostring(repeats), tostring(is_sheet)) .. art.source
    if self.textures[key] == nil then
        local decoded, data = pcall(decode, self.level, art.source)
        if decoded and color_key then
            clear_color(data, color_key)
        elseif not decoded then
            io.stderr:write(("warning: the picture '%.60s' is not shown: %s\n"):format(art.source, data))
        end
        local texture = decoded and love.graphics.newImage(data)
        if texture then
            texture:setWrap(repeats and "repeat" or "clamp")
            texture:setFilter((is_sheet or self.is_pixel_art) and "nearest" or texture:getFilter())
        end
        self.textures[key] = texture
    end
    return self.textures[key]
end

---The arguments of love.graphics.draw that stretch a rectangle to the given top and left edges.
---@param across gw_vec2
---@param down gw_vec2
---@param width number
---@param height number
---@return number angle, number scale_x, number scale_y, number shear
function pictures.stretch(across, down, width, height)
    local angle = math.atan2(across.y, across.x)
    local cosine, sine = math.cos(angle), math.sin(angle)
    local scale_x = (across.x * cosine + across.y * sine) / width
    local slant = (down.x * cosine + down.y * sine) / height
    return angle, scale_x, (down.y * cosine - down.x * sine) / height, scale_x > 0 and slant / scale_x or 0
end

---A function that draws a picture's crop in a frame, with the frame's origin moved by x and y.
---@param shown gw_image|gw_tile
---@param frame gw_image|gw_tile
---@return fun(x: number, y: number)
function Gallery:sprite(shown, frame)
    local crop = shown.crop
    local texture = shown.source ~= "" and self:texture(shown, false, crop.width > 0)
    if not texture then
        return function() end
    elseif crop.width == 0 then
        crop = { x = 0, y = 0, width = texture:getWidth(), height = texture:getHeight() }
    end
    local inset = shown.crop.width > 0 and 1 / 64 or 0 -- so that rounding never reaches the next tile
    local width, height = crop.width - 2 * inset, crop.height - 2 * inset
    local quad = love.graphics.newQuad(crop.x + inset, crop.y + inset, width, height, texture:getDimensions())
    local angle, scale_x, scale_y, shear = pictures.stretch(frame.across, frame.down, width, height)
    local origin = frame.origin
    return function(x, y)
        love.graphics.draw(texture, quad, origin.x + x, origin.y + y, angle, scale_x, scale_y, 0, 0, shear, 0)
    end
end

---Sets the colour that multiplies an image or a layer of tiles.
---@param art gw_image|gw_tile_layer
function pictures.set_tint(art)
    local red, green, blue, alpha = pictures.color(art.tint)
    love.graphics.setColor(red, green, blue, alpha * art.opacity)
end

return pictures
