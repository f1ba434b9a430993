-- The whole of Groundwork's C library, for LuaJIT. The public headers are its reference, and
-- bindings/lua/README.md says how their types appear here.
local here = (...):gsub("%.init$", "") .. "."
local calls = require(here .. "call")
local ffi = require("ffi")
local handle = require(here .. "handle")
local reading = require(here .. "reading")
local call, attempt, or_null = calls.call, calls.attempt, calls.or_null

require(here .. "bodies")
require(here .. "character")
require(here .. "level")
require(here .. "navigation")
require(here .. "physics")
require(here .. "platformer")
require(here .. "rollback")
require(here .. "sight")
require(here .. "volume")

local native = {}

native.geometry = require(here .. "geometry")
native.recipe = require(here .. "recipe")
native.new_ball = require(here .. "terrain").new_ball

---@type string
native.version = call("gw_version")

---Loads a drawing, a map, a picture, a recipe or a level's JSON.
---@param path string
---@param options? gw_load_options
---@return groundwork.Level
function native.load(path, options)
    return call("gw_load_level", path, options)
end

---@param content string
---@param path? string names it in messages, and the files that it refers to lie beside it
---@param options? gw_load_options
---@return groundwork.Level
function native.load_from_memory(content, path, options)
    return call("gw_load_level_from_memory", content, or_null(path), options)
end

---@param content string a level's JSON, or a saved volume
---@param host? groundwork.Host
---@return groundwork.Level
function native.read_level(content, host)
    return call("gw_read_level", content, host)
end

---@param path string
---@param options? gw_load_options
---@return groundwork.Terrain terrain, groundwork.Level level its materials, entities and warnings
function native.load_pixel_terrain(path, options)
    local level = ffi.new("const gw_level *[1]") --[[@as any]]
    local terrain = call("gw_load_pixel_terrain", path, options, level)
    return terrain, handle.depend(reading.handle("gw_level", level[0], false, {}), terrain)
end

---@param path string
---@param host? groundwork.Host
---@return string json
function native.suggest_materials(path, host)
    return call("gw_suggest_materials", path, host)
end

---@param text string
---@param name? string what messages call it
---@param host? groundwork.Host
---@return gw_edit_log
function native.read_edit_log(text, name, host)
    return call("gw_read_edit_log", text, or_null(name), host)
end

---@param edits gw_edit[]
---@param host? groundwork.Host
---@return string
function native.write_edit_log(edits, host)
    return call("gw_write_edit_log", edits, host)
end

---@param path string
---@return gw_format
function native.format_of_path(path)
    return call("gw_format_of_path", path)
end

---The file appears whole or not at all.
---@param content string
---@param path string
function native.save_bytes(content, path)
    call("gw_save_bytes", content, path)
end

---@param path string
---@param protected_files? string[]
---@return boolean can_save, groundwork.Error? why_not
function native.check_destination(path, protected_files)
    return attempt("gw_check_destination", path, protected_files or {})
end

---@param scene_path string
---@return boolean
function native.has_godot_addon(scene_path)
    return call("gw_has_godot_addon", scene_path)
end

---@param scene_path string
function native.save_godot_addon(scene_path)
    call("gw_save_godot_addon", scene_path)
end

---@param typed string
---@param words string[]
---@return string?
function native.suggest_word(typed, words)
    return call("gw_suggest_word", typed, words)
end

---A host that reads through love.filesystem, and so from within a .love file too.
---@type groundwork.Host
native.love_files = {
    read = function(path)
        return (love.filesystem.read(path))
    end,
    list = function(folder)
        folder = folder == "." and "" or folder
        return love.filesystem.getInfo(folder, "directory") and love.filesystem.getDirectoryItems(folder)
    end,
}

---@class groundwork.Watcher: groundwork.Handle
---@field level? groundwork.Level the last good one
---@field package earlier? groundwork.Level
local Watcher = handle.class("gw_watcher")

---Loads a level again whenever it is saved. Nothing is loaded until the first poll.
---@param path string
---@param options? gw_load_options
---@return groundwork.Watcher
function native.watch(path, options)
    return call("gw_watch_level", path, options)
end

---Call it once a frame. The level before a new one is released at the next poll.
---@return groundwork.Level? level if there is a new one
---@return groundwork.Error? failure if the files are broken; the last good level stays
function Watcher:poll()
    if self.earlier then
        self.earlier:release()
        self.earlier = nil
    end
    local event, failure = attempt("gw_poll_watcher", self)
    if event ~= "loaded" then
        return nil, failure
    end
    self.earlier, self.level = self.level, handle.depend(call("gw_watched_level", self), self)
    return self.level
end

return native
