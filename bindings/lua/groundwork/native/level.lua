-- A loaded level, and its assets and mesh. Their members are copied when they are first read.
local here = (...):match("^(.*%.)")
local calls = require(here .. "call")
local handle = require(here .. "handle")
local call, or_null = calls.call, calls.or_null

---@class groundwork.Level: gw_level, groundwork.Handle
local Level = handle.class("gw_level")

---@class groundwork.Assets: gw_assets, groundwork.Handle

---@class groundwork.Mesh: gw_mesh, groundwork.Handle
local Mesh = handle.class("gw_mesh")

---@param key string an id or a name
---@return integer?
function Level:body_index(key)
    return call("gw_body_index", self, key)
end

---@param key string
---@return integer?
function Level:joint_index(key)
    return call("gw_joint_index", self, key)
end

---@param key string
---@return integer?
function Level:entity_index(key)
    return call("gw_entity_index", self, key)
end

---@param kind string
---@return gw_entity?
function Level:find_entity(kind)
    return call("gw_find_entity", self, kind)
end

---@param body integer
---@return gw_bounds
function Level:body_bounds(body)
    return call("gw_body_bounds", self.bodies[body])
end

---@param layer integer
---@param column integer
---@param row integer
---@return gw_vec2
function Level:cell_position(layer, column, row)
    return call("gw_cell_position", self.tile_layers[layer], column, row)
end

---@param options? gw_export_options
---@return gw_godot_scene
function Level:godot_scene(options)
    return call("gw_make_godot_scene", self, options)
end

---@param joint integer
---@return string?
function Level:godot_shortfall(joint)
    return call("gw_godot_shortfall", self.joints[joint])
end

---@param source string as an image, a tile or a mesh names it
---@param host? groundwork.Host
---@return string file
function Level:load_picture(source, host)
    return call("gw_load_picture", self, source, host)
end

---@param host? groundwork.Host
---@return groundwork.Assets
function Level:load_assets(host)
    return call("gw_load_assets", self, host)
end

---@param options? gw_draw_options
---@param terrain? groundwork.Terrain
---@return gw_art_mesh[]
function Level:draw_list(options, terrain)
    return call("gw_make_draw_list", self, or_null(terrain), options)
end

---@param format gw_format
---@param options? gw_export_options
---@return string
function Level:export(format, options)
    return call("gw_export_level", self, format, options)
end

---@param host? groundwork.Host
---@return string
function Level:json(host)
    return call("gw_write_level", self, host)
end

---@param path string
---@param options? gw_export_options
function Level:save(path, options)
    call("gw_save_level", self, path, options)
end

---The same tables as a level.lua has, for `groundwork.place`.
---@param host? groundwork.Host where the pictures come from
---@return groundwork.LevelData
function Level:data(host)
    local chunk = assert(loadstring(self:export("lua"), "=level"))
    local data = setfenv(chunk, { pairs = pairs, type = type })()
    local assets = self:load_assets(host)
    for _, texture in ipairs(assets.textures) do
        data.pictures[texture.name] = texture.content
    end
    assets:release()
    return data
end

---@param options? gw_mesh_options
---@return groundwork.Mesh
function Level:make_mesh(options)
    return call("gw_make_mesh", self, options)
end

---@param format "glb"|"png"|"tscn"
---@param level? groundwork.Level that it was made of
---@param options? gw_export_options
---@return string
function Mesh:export(format, level, options)
    return call("gw_export_mesh", self, or_null(level), format, options)
end

---@param path string
---@param level? groundwork.Level
---@param options? gw_export_options
function Mesh:save(path, level, options)
    call("gw_save_mesh", self, or_null(level), path, options)
end
