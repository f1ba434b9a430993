-- Lets the library call Lua: a host's services, and a recipe's progress.
--
-- LuaJIT has few slots for callbacks, so there is one of each kind, whose context says which
-- function is meant. An error must not unwind through C: it waits until the library has returned.
local here = (...):match("^(.*%.)")
local ffi = require("ffi")
local writing = require(here .. "writing")

---@class groundwork.Host
---@field threads? integer one, whatever this says, if any of the functions is given
---@field limits? gw_limits
---@field read? fun(path: string): string? the file's bytes, or nil if there is none
---@field list? fun(folder: string): string[]? the names in it, or nil if there is none
---@field opening? fun(path: string) is told of each file before it is read
---@field cancelled? fun(): boolean

local callbacks = {}

local functions, last_key = setmetatable({}, { __mode = "v" }), 0
local pending
local lent = {} -- luacheck: ignore 241 (it only keeps a string alive)

local function context_of(name, callback, kept)
    if type(callback) ~= "function" then
        error(("'%s' must be a function"):format(name), 0)
    end
    last_key = last_key + 1
    kept[#kept + 1] = { callback }
    functions[last_key] = kept[#kept]
    return ffi.cast("void *", last_key)
end

local function trampoline(signature, on_error, body)
    return ffi.cast(signature, function(context, ...)
        local done, result = pcall(body, functions[tonumber(ffi.cast("intptr_t", context))][1], ...)
        if done then
            return result
        end
        pending = pending or { result }
        return on_error
    end)
end

local read = trampoline("bool (*)(void *, const char *, gw_bytes *)", false, function(callback, path, content)
    local bytes = callback(ffi.string(path))
    if bytes then
        lent[1], content.data, content.size = bytes, bytes, #bytes -- it is copied before the next read
    end
    return not not bytes
end)

local list = trampoline(
    "bool (*)(void *, const char *, void (*)(void *, const char *), void *)",
    false,
    function(callback, path, add, names)
        local found = callback(ffi.string(path))
        for _, name in ipairs(found or {}) do
            add(names, name)
        end
        return not not found
    end
)

local opening = trampoline("void (*)(void *, const char *)", nil, function(callback, path)
    callback(ffi.string(path))
end)

local cancelled = trampoline("bool (*)(void *)", true, function(callback)
    return not not callback()
end)

local progress = trampoline("bool (*)(void *, int, int)", false, function(callback, done, total)
    return callback(done, total) ~= false
end)

local function without(value, names)
    local rest = {}
    for key, item in pairs(value) do
        rest[key] = not names[key] and item or nil
    end
    return rest
end

function writing.special.gw_host(value, kept)
    local rest = without(value, { read = true, list = true, opening = true, cancelled = true })
    local host = writing.struct("gw_host", rest, kept)
    local extension = writing.struct("gw_host_extension", {}, kept)
    host.reserved = extension
    for name, slot in pairs({
        read = { host.reader, read },
        list = { extension.lister, list },
        opening = { host.observer, opening },
        cancelled = { extension.canceller, cancelled },
    }) do
        if value[name] then
            slot[1][name], slot[1].context = slot[2], context_of(name, value[name], kept)
            host.threads = 1 -- a Lua state belongs to one thread
        end
    end
    return host
end

function writing.special.gw_recipe_options(value, kept)
    local options = writing.struct("gw_recipe_options", without(value, { progress = true }), kept)
    options.has_seed = value.seed ~= nil
    if value.progress then
        options.progress, options.context = progress, context_of("progress", value.progress, kept)
    end
    return options
end

---The first error that a callback has raised since this was last called, in a list; or nil.
---@return any[]?
function callbacks.take_error()
    local taken = pending
    pending, lent[1] = nil, nil
    return taken
end

return callbacks
