-- Lua's values as C's, by the generated description. Whatever C is given a pointer to goes into the
-- list `kept`, so that the garbage collector leaves it alone.
local here = (...):match("^(.*%.)")
local C = require(here .. "library")
local api = require(here .. "generated.api")
local ffi = require("ffi")
local handle = require(here .. "handle")

local writing = {}

---Types that are not written member by member.
---@type table<string, fun(value: any, kept: table): any>
writing.special = {}

local function keep(kept, value)
    kept[#kept + 1] = value
    return value
end

local function refuse(member, wanted, value)
    local given = type(value) == "string" and ("'%s'"):format(value) or tostring(value)
    error(("'%s' must be %s, and is %s"):format(member.name, wanted, given), 0)
end

local function expect(member, value, lua_type)
    return type(value) == lua_type and value or refuse(member, "a " .. lua_type, value)
end

function writing.special.gw_bytes(value, kept)
    return ffi.new("gw_bytes", keep(kept, expect({ name = "content" }, value, "string")), #value)
end

local function write_enum(member, value)
    local values = api.enums[member.type]
    if not values[value] then
        local names = {}
        for name in pairs(values) do
            names[#names + 1] = name
        end
        table.sort(names)
        refuse(member, "one of " .. table.concat(names, ", "), value)
    end
    return values[value]
end

local function write_number(member, value)
    if type(value) == "cdata" and member.type == "uint64_t" then
        return value
    end
    expect(member, value, "number")
    local is_whole = member.type ~= "double" and member.type ~= "float"
    if is_whole and (value % 1 ~= 0 or (member.type == "int" and math.abs(value) >= 2 ^ 31)) then
        refuse(member, "a whole number in range", value)
    end
    return member.index and value - 1 or value
end

---@return ffi.cdata* array, integer count
function writing.array(member, list, kept)
    local struct = api.structs[member.type]
    local stride = struct and struct.flat and #struct or 1
    if #expect(member, list, "table") % stride ~= 0 then
        error(("'%s' must have %d numbers for each point"):format(member.name, stride), 0)
    end
    local element = { name = member.name, type = member.type, depth = member.depth - 1, index = member.index }
    local count = #list / stride
    ---@type any
    local array = keep(kept, ffi.new(member.type .. (element.depth > 0 and " const *[?]" or "[?]"), count))
    for i = 0, count - 1 do
        for axis = 1, stride > 1 and stride or 0 do
            array[i][struct[axis].name] = expect(member, list[i * stride + axis], "number")
        end
        if stride == 1 then
            array[i] = writing.value(element, list[i + 1], kept)
        end
    end
    return array, count
end

-- A length such as 3 * triangle_count is solved for its count.
local function write_array_member(member, list, into, kept)
    local array, count = writing.array(member, list, kept)
    into[member.name], into[member.counter] = array, 1
    into[member.counter] = count / math.max(member.length(into), 1)
    if member.length(into) ~= count then
        error(("'%s' cannot have %d items"):format(member.name, count), 0)
    end
end

local function member_named(struct, name)
    for _, member in ipairs(struct) do
        if member.name == name and not member.counts and not (struct.initializer and name == "size") then
            return member
        end
    end
end

---@return table never
local function refuse_key(type_name, struct, key)
    local names = ffi.new("const char *[?]", #struct) --[[@as any]]
    for i, member in ipairs(struct) do
        names[i - 1] = member.name
    end
    local nearest = C.gw_suggest_word(tostring(key), names, #struct)
    local advice = nearest ~= nil and ("; did you mean '%s'?"):format(ffi.string(nearest)) or ""
    error(("%s has no member '%s'%s"):format(type_name, tostring(key), advice), 0)
end

-- A nil is most often a misspelt variable, and 0 in its place would hide that.
local function check_point(struct, value)
    for axis, member in ipairs(struct) do
        if value[axis] == nil and value[member.name] == nil then
            refuse(member, "a number", nil)
        end
    end
end

---Members that are left out keep their defaults. A point needs all its numbers, and may be a list of them.
---@param type_name string
---@param value table
---@param kept table
---@param into? any the struct to change
---@return any
function writing.struct(type_name, value, kept, into)
    local struct = api.structs[type_name]
    if not into then
        into = keep(kept, ffi.new(type_name))
        if struct.initializer then
            C[struct.initializer](into, ffi.sizeof(type_name))
        end
    end
    if struct.flat then
        check_point(struct, value)
    end
    value = struct.list and { [struct[1].name] = value } or value
    for key, item in pairs(value) do
        local member = struct.flat and struct[key] or member_named(struct, key) or refuse_key(type_name, struct, key)
        if not member.length then
            into[member.name] = writing.value(member, item, kept)
        end
    end
    for _, member in ipairs(struct) do
        if member.length and value[member.name] then
            write_array_member(member, value[member.name], into, kept)
        end
    end
    return into
end

local function write_record(member, value, kept)
    local origin = getmetatable(expect(member, value, "table"))
    if origin and origin.type == member.type then
        handle.pointer(origin.owner, nil, "")
        return origin.pointer
    elseif member.type == "gw_body" or member.type == "gw_joint" or member.type == "gw_tile_layer" then
        refuse(member, "one that a level holds, or the ground that a report took", value)
    end
    return writing.struct(member.type, value, kept)
end

---One value, which is not an array. C data is passed on as it is.
---@param member table
---@param value any
---@param kept table
---@return any
function writing.value(member, value, kept)
    local struct = api.structs[member.type]
    if type(value) == "cdata" and member.depth > 0 then
        return keep(kept, value)
    elseif writing.special[member.type] then
        return writing.special[member.type](value, kept)
    elseif struct and struct.held then
        return handle.pointer(keep(kept, value), member.type)
    elseif struct then
        return write_record(member, value, kept)
    elseif member.type == "char" then
        if expect(member, value, "string"):find("\0", 1, true) then
            refuse(member, "text with no zero byte", value)
        end
        return keep(kept, value)
    elseif member.type == "bool" then
        return type(value) == "boolean" and value or value ~= false and refuse(member, "a boolean", value)
    end
    return (api.enums[member.type] and write_enum or write_number)(member, value)
end

return writing
