-- C's values as Lua's, by the generated description. All is copied, so a table outlives its source.
local here = (...):match("^(.*%.)")
local api = require(here .. "generated.api")
local ffi = require("ffi")
local handle = require(here .. "handle")

local reading = {}

-- Functions take these by address. Their tables remember where they came from.
local ADDRESSED = { gw_body = true, gw_joint = true, gw_tile_layer = true }

local enum_names = {}
for enum, values in pairs(api.enums) do
    enum_names[enum] = {}
    for name, value in pairs(values) do
        enum_names[enum][value] = name
    end
end

local function read_color(color)
    local text = ("#%02x%02x%02x"):format(color.r, color.g, color.b)
    return color.a == 255 and text or ("%s%02x"):format(text, color.a)
end

local function read_properties(properties, is_list)
    local values = {}
    for i = 0, properties.count - 1 do
        local property = properties.items[i]
        local kind, value = enum_names.gw_value_type[property.type], nil
        if kind == "number" then
            value = property.number
        elseif kind == "text" then
            value = ffi.string(property.text)
        elseif kind == "list" or kind == "record" then
            value = read_properties(property.members, kind == "list")
        elseif kind == "bool" or is_list then
            value = kind == "bool" and property.number ~= 0
        end
        values[is_list and i + 1 or ffi.string(property.key)] = value
    end
    return values
end

-- In the form that a level.lua has.
local function read_art_vertices(mesh, into)
    local points, colors, uvs = {}, {}, {}
    for i = 1, mesh.vertex_count do
        local vertex = mesh.vertices[i - 1]
        points[2 * i - 1], points[2 * i], colors[i] = vertex.x, vertex.y, read_color(vertex.color)
        uvs[2 * i - 1], uvs[2 * i] = vertex.u, vertex.v
    end
    into.points, into.colors, into.uvs = points, colors, uvs
end

local function read_array(member, array, count, owner)
    local struct, list = api.structs[member.type], {}
    if member.packed then
        return ffi.string(array, count * ffi.sizeof(member.type))
    end
    for i = 0, count - 1 do
        if member.index then
            list[i + 1] = array[i] + 1
        elseif struct and struct.flat then
            for axis = 1, #struct do
                list[i * #struct + axis] = array[i][struct[axis].name]
            end
        else
            list[i + 1] = reading.value(member, array[i], owner)
        end
    end
    return list
end

local function read_member(member, source, owner)
    local value = source[member.name]
    if member.name == "properties" then
        return read_properties(value, false)
    elseif member.length and member.type ~= "char" or member.depth == 2 then
        local count = member.length(source)
        return (value ~= nil or count == 0) and read_array(member, value, count, owner) or nil
    end
    return reading.value(member, value, owner)
end

---@param type_name string
---@param source any a struct, or a pointer to one
---@param owner? table the handle that it lies in
---@return any
function reading.struct(type_name, source, owner)
    local struct = api.structs[type_name]
    if type_name == "gw_color" then
        return read_color(source)
    elseif type_name == "gw_bytes" then
        return ffi.string(source.data, source.size)
    elseif struct.list then
        return read_member(struct[1], source, owner)
    end
    local result = {}
    for i = struct.initializer and 2 or 1, #struct do
        local member = struct[i]
        if member.type == "gw_art_vertex" then
            read_art_vertices(source, result)
        elseif not member.counts then
            result[member.name] = read_member(member, source, owner)
        end
    end
    if ADDRESSED[type_name] and owner then
        setmetatable(result, { type = type_name, pointer = source, owner = owner })
    end
    return result
end

---Brings a table up to date with a struct that C has changed.
---@param type_name string
---@param source any
---@param into table
function reading.update(type_name, source, into)
    local values = reading.struct(type_name, source)
    for _, member in ipairs(api.structs[type_name]) do
        into[member.name] = values[member.name]
    end
end

---One value, which is not an array. A pointer to what is opaque reads as true.
---@param member table
---@param value any
---@param owner? table
---@return any
function reading.value(member, value, owner)
    local struct = api.structs[member.type]
    if member.depth > 0 and value == nil then
        return nil
    elseif struct then
        return struct.held or reading.struct(member.type, value, owner)
    elseif member.type == "char" then
        return ffi.string(value)
    elseif member.index then
        return value >= 0 and value + 1 or nil
    end
    return enum_names[member.type] and enum_names[member.type][value] or value
end

local function read_of_handle(object, type_name, key)
    for _, member in ipairs(api.structs[type_name]) do
        if member.name == key then
            -- What an edit may free is given no address.
            return read_member(member, handle.pointer(object, type_name, key), key ~= "body_changes" and object or nil)
        end
    end
end

---@param type_name string
---@param pointer ffi.cdata*
---@param owned boolean
---@param kept table
---@return any
function reading.handle(type_name, pointer, owned, kept)
    return handle.new(type_name, pointer, owned, kept, read_of_handle)
end

return reading
