-- Calls any function of the library with Lua's values, and returns Lua's.
--
-- Leave out the gw_error, and the count that follows an array. A failure is raised.
local here = (...):match("^(.*%.)")
local C = require(here .. "library")
local api = require(here .. "generated.api")
local callbacks = require(here .. "callbacks")
local ffi = require("ffi")
local reading = require(here .. "reading")
local writing = require(here .. "writing")

---What a failure of the library raises. `tostring` gives its text.
---@class groundwork.Error
---@field status gw_status
---@field line integer from 1, or 0
---@field text string "file:line: error: 'object': what is wrong; what to do"
local Error = {}

function Error:__tostring()
    return self.text
end

-- Parameters for which C takes NULL. It would crash on most others.
local OPTIONAL = { options = true, host = true, agent = true, within = true }

---@return table arguments, any failure
local function write_arguments(name, signature, kept, ...)
    local arguments, taken, count, failure = {}, 0, 0, nil
    for i, parameter in ipairs(signature) do
        if parameter.type == "gw_error" then
            failure = ffi.new("gw_error")
            arguments[i] = failure
        elseif parameter.counts then
            arguments[i] = count
        else
            taken = taken + 1
            local value = select(taken, ...)
            if type(value) == "nil" and not OPTIONAL[parameter.name] then
                error(("%s needs its '%s'"):format(name, parameter.name), 0)
            elseif parameter.length and type(value) ~= "cdata" then
                arguments[i], count = writing.array(parameter, value, kept)
            elseif value ~= nil then
                arguments[i] = writing.value(parameter, value, kept)
            end
        end
    end
    return arguments, failure
end

-- What is returned through a pointer to non-const is ours to free.
local function read_result(member, result, kept)
    local struct = api.structs[member.type]
    if not struct or member.depth == 0 or result == nil then
        return reading.value(member, result)
    elseif struct.held then
        return reading.handle(member.type, result, not member.const, kept)
    end
    local value = reading.struct(member.type, result)
    if not member.const then
        C.gw_free(result)
    end
    return value
end

---@param name string
---@return any result, groundwork.Error? failure
local function attempt(name, ...)
    local signature, kept = api.functions[name], {}
    local arguments, failure = write_arguments(name, signature, kept, ...)
    local result = read_result(signature.result, C[name](unpack(arguments, 1, #signature)), kept)
    local raised = callbacks.take_error()
    if raised then
        error(raised[1], 0)
    elseif failure and failure.status ~= 0 then
        return result, setmetatable(reading.struct("gw_error", failure), Error)
    end
    return result, nil
end
jit.off(attempt) -- compiled code may not call C that calls back

---@param name string
---@return any
local function call(name, ...)
    local result, failure = attempt(name, ...)
    return failure and error(failure) or result
end

---@param ... any a value that may be left out
---@return any
local function or_null(...)
    return ... or ffi.cast("void *", 0)
end

return { call = call, attempt = attempt, or_null = or_null }
