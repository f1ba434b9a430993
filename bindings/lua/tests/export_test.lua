-- What the command writes loads in plain Lua 5.1 and in LuaJIT, however large or odd the level is.
-- It needs neither LÖVE nor the library.

local function build(name, content, flags)
    local file = assert(io.open(name, "wb"))
    file:write(content)
    file:close()
    if os.execute(("groundwork build %s %s -o level.lua 2>problems"):format(name, flags or "")) ~= 0 then
        return nil
    end
    return setfenv(assert(loadfile("level.lua")), { pairs = pairs, type = type })()
end

local function map(objects)
    local start = '{"type":"map","orientation":"orthogonal","width":1,"height":1,"tilewidth":8,"tileheight":8,'
    return start .. '"tilesets":[],"layers":[{"type":"objectgroup","name":"things","objects":[' .. objects .. "]}]}"
end

local function list(count, item)
    local items = {}
    for i = 1, count do
        items[i] = item(i)
    end
    return table.concat(items, ",")
end

---@return any
local function with_property(value)
    local object = '{"id":1,"x":0,"y":0,"point":true,"properties":[{"name":"value","type":"class","value":%s}]}'
    local level = build("map.json", map(object:format(value)))
    return level and level.entities[1].properties.value
end

local function names_stay_text()
    local name = '"]]..os.exit(3)--\\9\n\r\t\0011\127é\226\128\168😀'
    local quoted = name:gsub('[%c"\\]', function(byte)
        return ("\\u%04x"):format(byte:byte())
    end)
    local value = with_property(('{"%s":"%s","end":true,"1":false,"":2.5}'):format(quoted, quoted))
    assert(value[name] == name and value["end"] == true and value["1"] == false and value[""] == 2.5)
end

local function many_tables_and_numbers_load()
    local count = 24000 -- each has four tables
    local level = assert(build(
        "map.json",
        map(list(count, function(i)
            return ('{"id":%d,"name":"n%d","x":%d.5,"y":-%d.25,"point":true}'):format(i, i, i, i)
        end))
    ))
    assert(#level.entities == count)
    for i, entity in ipairs(level.entities) do
        assert(entity.name == "n" .. i and entity.position.x == i + 0.5)
    end
    local record = with_property("{" .. list(140000, function(i)
        return ('"k%d":%d.5'):format(i, i)
    end) .. "}")
    assert(record.k1 == 1.5 and record.k70000 == 70000.5 and record.k140000 == 140000.5)
end

local function nesting_loads_or_is_refused()
    local function nested(depth)
        return ('{"a":'):rep(depth) .. "7" .. ("}"):rep(depth)
    end
    local value = with_property(nested(40))
    for _ = 1, 40 do
        value = value.a
    end
    assert(value == 7)
    assert(not with_property(nested(60)))
    assert(assert(io.open("problems")):read("*a"):find("nested too deeply"))
end

names_stay_text()
many_tables_and_numbers_load()
nesting_loads_or_is_refused()
