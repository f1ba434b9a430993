local groundwork = require("groundwork")
local native = require("groundwork.native")
local support = require("support")

---@return love.ImageData
local function render(scene, width, height, zoom, left, top)
    local canvas = love.graphics.newCanvas(width, height)
    love.graphics.push("all")
    love.graphics.setCanvas(canvas)
    love.graphics.clear(groundwork.color(scene.level.background))
    love.graphics.scale(zoom or 1)
    love.graphics.translate(-(left or 0), -(top or 0))
    scene:draw()
    love.graphics.pop()
    return canvas:newImageData()
end

local function color_at(picture, x, y)
    local red, green, blue, alpha = picture:getPixel(x, y)
    return alpha == 0 and "clear" or ("#%02x%02x%02x"):format(red * 255 + 0.5, green * 255 + 0.5, blue * 255 + 0.5)
end

local function place(level)
    return groundwork.place(level, groundwork.new_world(level))
end

-- A few pixels differ, since the command's picture is anti-aliased and has no parallax.
local function check_against_command(path, scene)
    assert(os.execute("groundwork build --art -o expected.png 2>/dev/null " .. path) == 0)
    local expected, bounds = love.image.newImageData("expected.png"), scene.level.bounds
    local width, height = expected:getDimensions()
    local drawn = render(scene, width, height, width / (bounds.max.x - bounds.min.x), bounds.min.x, bounds.min.y)
    local wrong, count = 0, 0
    for y = 0, height - 1, 3 do
        for x = 0, width - 1, 3 do
            local r, g, b, a = drawn:getPixel(x, y)
            local red, green, blue, alpha = expected:getPixel(x, y)
            local off = math.abs(r - red * alpha) + math.abs(g - green * alpha) + math.abs(b - blue * alpha)
            wrong, count = wrong + (off + math.abs(a - alpha) > 0.15 and 1 or 0), count + 1
        end
    end
    support.near(wrong / count, 0, 0.04, "the share of pixels that differ")
end

local tests = {}

for _, name in ipairs({ "meadow.svg", "canyon.svg", "cavern.tmx", "mine.ldtk", "temple.aseprite" }) do
    local path = "levels/" .. name
    tests[name .. " in pure Lua"] = function()
        check_against_command(path, place(support.built(path, "--art")))
    end
    tests[name .. " with the library"] = function()
        local level = native.load(path, { art = true })
        check_against_command(path, level:place(groundwork.new_world(level)))
    end
end

function tests.art_follows_bodies_and_entities()
    local scene = place(
        support
            .level(
                '<rect data-name="bar dynamic" width="60" height="20" fill="red"/>'
                    .. '<rect data-name="entity=coin" x="100" width="20" height="20" fill="blue"/>',
                { art = true }
            )
            :data()
    )
    local coin = assert(scene:entity("coin"))
    scene:body("bar"):setPosition(200, 200)
    scene:body("bar"):setAngle(math.pi / 2)
    coin.position.y = 100
    local picture = render(scene, 320, 320)
    support.equal(
        { color_at(picture, 200, 225), color_at(picture, 225, 200), color_at(picture, 110, 100) },
        { "#ff0000", "clear", "#0000ff" }
    )
    scene:body("bar"):destroy()
    coin.hidden = true
    picture = render(scene, 320, 320)
    support.equal({ color_at(picture, 200, 200), color_at(picture, 110, 100) }, { "clear", "clear" })
end

function tests.each_part_of_a_body_takes_its_art()
    local level = support.level('<rect data-name="bar dynamic" width="60" height="20" fill="red"/>', { art = true })
    local scene = level:place(groundwork.new_world(level))
    scene:body("bar"):setY(110)
    local whole = scene.terrain:snapshot()
    scene:slice(40, 90, 40, 130)
    scene:body(3):setY(210)
    local picture = render(scene, 320, 320)
    support.equal({
        color_at(picture, 20, 110),
        color_at(picture, 50, 110),
        color_at(picture, 50, 210),
        color_at(picture, 20, 210),
    }, { "#ff0000", "clear", "#ff0000", "clear" })
    scene:apply(scene.terrain:restore(whole))
    picture = render(scene, 320, 320)
    support.equal({ color_at(picture, 50, 110), color_at(picture, 50, 210) }, { "#ff0000", "clear" })
end

function tests.text_is_anchored_on_its_baseline()
    local words = '<text x="300" y="100" font-size="40" text-anchor="end" fill="red">'
        .. 'H<tspan fill="blue">H</tspan></text>'
    local picture, boxes = render(place(support.level(words, { art = true }):data()), 320, 320), {}
    picture:mapPixel(function(x, y, ...)
        local box = boxes[color_at(picture, x, y)] or { right = x, top = y }
        boxes[color_at(picture, x, y)], box.right, box.bottom = box, math.max(box.right, x), y
        return ...
    end)
    support.near(boxes["#0000ff"].right, 296, 3)
    support.near(boxes["#ff0000"].right, 266, 4)
    support.near(boxes["#ff0000"].bottom, 99, 1)
    support.near(boxes["#ff0000"].top, 71, 2)
end

-- Two tiles: red, and blue but for a magenta pixel, which is the colour key.
local function write_map(layers)
    local sheet = love.image.newImageData(16, 8)
    sheet:mapPixel(function(x, y)
        return (x < 8 or x + y == 22) and 1 or 0, 0, x < 8 and 0 or 1, 1
    end)
    support.write("sheet.png", sheet:encode("png"):getString())
    return support.write(
        "map.tmx",
        [[<map version="1.10" orientation="orthogonal" width="4" height="1" tilewidth="8" tileheight="8">
        <tileset firstgid="1" name="sheet" tilewidth="8" tileheight="8" tilecount="2" columns="2">
        <image source="sheet.png" trans="ff00ff" width="16" height="8"/><tile id="0"><animation>
        <frame tileid="0" duration="100"/><frame tileid="1" duration="100"/></animation></tile></tileset>]]
            .. layers
            .. "</map>"
    )
end

local function tile_layer(cells, attributes)
    return ('<layer name="a" width="4" height="1" %s><data encoding="csv">%s</data></layer>'):format(
        attributes or "",
        cells
    )
end

function tests.tiles_are_animated_flipped_and_keyed()
    local scene = place(support.built(write_map(tile_layer("1,2,2684354562,0")), "--art"))
    local picture = render(scene, 32, 8)
    support.equal(
        { color_at(picture, 4, 4), color_at(picture, 15, 7), color_at(picture, 16, 7), color_at(picture, 23, 7) },
        { "#ff0000", "clear", "clear", "#0000ff" }
    )
    scene:step(0.15)
    support.equal(color_at(render(scene, 32, 8), 4, 4), "#0000ff")
end

function tests.layers_have_parallax_and_repeat()
    local sky = '<imagelayer name="sky" offsety="8" repeatx="1"><image source="sheet.png"/></imagelayer>'
    local scene = place(support.built(write_map(tile_layer("1,0,0,0", 'parallaxx="0"') .. sky), "--art"))
    local picture = render(scene, 64, 32, 1, 1600, 0)
    support.equal(
        { color_at(picture, 36, 4), color_at(picture, 52, 12), color_at(picture, 60, 12), color_at(picture, 52, 20) },
        { "#ff0000", "#ff0000", "#0000ff", "clear" }
    )
end

function tests.a_crater_takes_its_tiles()
    local level = native.load(write_map(tile_layer("2,2,2,2")), { art = true })
    local scene = level:place(groundwork.new_world(level))
    local whole = scene.terrain:snapshot()
    scene:carve({ 12, 0 }, 3)
    local picture = render(scene, 32, 8)
    support.equal({ color_at(picture, 12, 1), color_at(picture, 12, 6) }, { "clear", "#0000ff" })
    scene:apply(scene.terrain:restore(whole))
    support.equal(color_at(render(scene, 32, 8), 12, 1), "#0000ff")
end

return tests
