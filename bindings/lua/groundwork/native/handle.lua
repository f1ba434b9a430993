-- Objects that own a result of the library. The garbage collector frees each, or `release` does at
-- once. One that points into others keeps them alive, and is released when they are.
local here = (...):match("^(.*%.)")
local C = require(here .. "library")
local ffi = require("ffi")

local handle = {}

---@class groundwork.Handle
---@field release fun(self: groundwork.Handle) frees it now; it may be called again

---@class groundwork.HandleState
---@field type string
---@field pointer? ffi.cdata* nil once it is released
---@field owned boolean
---@field kept table what must outlive it
---@field dependents table<table, true>
---@field expired? table<string, true> members that point to what has since been freed

local STATE = {} -- the key of a handle's state
local classes, metatables = {}, {}

---@return groundwork.HandleState
local function state_of(object, type_name)
    local state = type(object) == "table" and rawget(object, STATE)
    if not state or (type_name and state.type ~= type_name) then
        error(("expected a %s, and got a %s"):format(type_name or "handle", state and state.type or type(object)), 0)
    end
    return state
end

---@param object table
function handle.release(object)
    local state = state_of(object)
    local pointer = state.pointer
    state.pointer = nil
    for dependent in pairs(state.dependents) do
        handle.release(dependent)
    end
    if pointer and state.owned then
        C.gw_free(ffi.gc(pointer, nil))
    end
    state.kept, state.dependents = {}, {}
end

---@param object table
---@return boolean
function handle.is_released(object)
    return not state_of(object).pointer
end

---The table of a type's methods.
---@param type_name string
---@return table
function handle.class(type_name)
    classes[type_name] = classes[type_name] or { release = handle.release }
    return classes[type_name]
end

---@param object table
---@param type_name? string
---@param member? string the only one that will be read
---@return any pointer
function handle.pointer(object, type_name, member)
    local state = state_of(object, type_name)
    if not state.pointer then
        error(("this %s has been released"):format(state.type), 0)
    elseif state.expired and (not member or state.expired[member]) then
        error(("this %s is out of date; use it before the next edit"):format(state.type), 0)
    end
    return state.pointer
end

---@param type_name string
---@param pointer ffi.cdata*
---@param owned boolean
---@param kept table
---@param read fun(object: table, type_name: string, key: any): any gives a member, which is then cached
function handle.new(type_name, pointer, owned, kept, read)
    local methods = handle.class(type_name)
    metatables[type_name] = metatables[type_name]
        or {
            __index = function(object, key)
                if methods[key] then
                    return methods[key]
                end
                local value = read(object, type_name, key)
                rawset(object, key, value)
                return value
            end,
            __tostring = function(object)
                return ("%s: %p"):format(type_name, object)
            end,
        }
    pointer = owned and ffi.gc(pointer, C.gw_free) or pointer
    local dependents = setmetatable({}, { __mode = "k" })
    local state = { type = type_name, pointer = pointer, owned = owned, kept = kept, dependents = dependents }
    return setmetatable({ [STATE] = state }, metatables[type_name])
end

---Says that an object points into others, which may be nil.
---@generic T
---@param object T
---@return T
function handle.depend(object, ...)
    for i = 1, select("#", ...) do
        local other = select(i, ...)
        if other then
            table.insert(state_of(object).kept, other)
            state_of(other).dependents[object] = true
        end
    end
    return object
end

---@param object table
---@param members table<string, true> that may no longer be read; nor may C be given the object
function handle.expire(object, members)
    state_of(object).expired = members
end

return handle
