-- Draws the cells of a tile layer that are in view, in the order in which their editor does.
local here = (...):match("^(.*%.)")
local pictures = require(here .. "pictures")

local tiles = {}

---The tile whose picture an animated one shows now.
---@param art groundwork.Art
---@param tile gw_tile
---@return gw_tile
function tiles.shown(art, tile)
    local period = 0
    for _, frame in ipairs(tile.frames) do
        period = period + frame.seconds
    end
    local left = period > 0 and art.seconds % period or 0
    for _, frame in ipairs(tile.frames) do
        left = left - frame.seconds
        if left < 0 then
            return art.level.tiles[frame.tile]
        end
    end
    return tile
end

-- How far a tile may reach from its cell's place in the grid.
local function reach_of(level, layer)
    local function size(vector)
        return math.abs(vector.x) + math.abs(vector.y)
    end
    local reach = 0
    for _, tile in ipairs(level.tiles) do
        reach = math.max(reach, size(tile.origin) + size(tile.across) + size(tile.down))
    end
    return reach + size(layer.odd_column) + size(layer.odd_row)
end

-- The first and last column, and the first and last row, that may show in the view.
local function cells_in_view(layer, view, reach)
    local across, down = layer.across, layer.down
    local area = across.x * down.y - across.y * down.x
    local left, right, top, bottom = math.huge, -math.huge, math.huge, -math.huge
    for corner = 0, area ~= 0 and 3 or -1 do
        local x = (corner % 2 == 0 and view.min.x - reach or view.max.x + reach) - layer.origin.x
        local y = (corner < 2 and view.min.y - reach or view.max.y + reach) - layer.origin.y
        local column, row = (x * down.y - y * down.x) / area, (across.x * y - across.y * x) / area
        left, right = math.min(left, column), math.max(right, column)
        top, bottom = math.min(top, row), math.max(bottom, row)
    end
    return math.floor(left), math.floor(right), math.floor(top), math.floor(bottom)
end

local function range(first, last, backwards)
    if backwards then
        return last, first, -1
    end
    return first, last, 1
end

-- On a map with staggered columns, the higher cells of a row are drawn before the lower ones.
local function draw_row(layer, block, row, left, right, sprites, broken)
    local across, odd_column, odd = layer.across, layer.odd_column, row % 2
    local x = layer.origin.x + row * layer.down.x + odd * layer.odd_row.x
    local y = layer.origin.y + row * layer.down.y + odd * layer.odd_row.y
    local start = (row - block.row) * block.width - block.column + 1
    local first, last, step = range(left, right, layer.leftwards)
    local passes = odd_column.y ~= 0 and 2 or 1
    for pass = 1, passes do
        for column = first, last, step do
            local cell, shift = block.cells[start + column], column % 2
            local is_lower = (shift == 1) == (odd_column.y > 0)
            if cell > 0 and (passes == 1 or is_lower == (pass == 2)) and not (broken and broken[column]) then
                sprites[cell](
                    x + column * across.x + shift * odd_column.x,
                    y + column * across.y + shift * odd_column.y
                )
            end
        end
    end
end

---@param art groundwork.Art
---@param layer gw_tile_layer
---@return groundwork.Painter
function tiles.painter(art, layer)
    local reach = reach_of(art.level, layer)
    local current = {
        __index = function(sprites, index)
            local tile = art.level.tiles[index]
            sprites[index] = art:sprite(tiles.shown(art, tile), tile)
            return sprites[index]
        end,
    }
    return function(view)
        local sprites, broken = setmetatable({}, current), art.broken_tiles[layer] or {}
        local left, right, top, bottom = cells_in_view(layer, view, reach)
        pictures.set_tint(layer)
        for _, block in ipairs(layer.blocks) do
            local from, to = math.max(left, block.column), math.min(right, block.column + block.width - 1)
            local first, last, step =
                range(math.max(top, block.row), math.min(bottom, block.row + block.height - 1), layer.upwards)
            for row = first, last, step do
                draw_row(layer, block, row, from, to, sprites, broken[row])
            end
        end
    end
end

return tiles
