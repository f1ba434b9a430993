---@meta
-- What a level.lua holds, for the Lua language server. The gw_ classes are the C library's structs,
-- in native/generated/types.lua.

---@class groundwork.BodyData: gw_physics_body
---@field id string
---@field name string
---@field hash string the same in a later version of the level, unless the body was redrawn
---@field properties table<string, any>

---@class groundwork.JointData: gw_physics_joint
---@field id string
---@field name string
---@field hash string
---@field properties table<string, any>

---@class groundwork.NavigationPolygon
---@field points number[]
---@field neighbors integer[] for the edge that leaves each point, the polygon beyond it; 0 at a wall

---@class groundwork.LevelData
---@field bounds gw_bounds
---@field pixels_per_meter number
---@field properties table<string, any>
---@field background string
---@field parallax_origin? gw_vec2
---@field materials gw_material[]
---@field entities gw_entity[]
---@field navigation? {radius: number, polygons: groundwork.NavigationPolygon[]}
---@field bodies groundwork.BodyData[]
---@field joints groundwork.JointData[]
---@field paths gw_physics_path[]
---@field triggers gw_physics_trigger[]
---@field art_meshes gw_art_mesh[]
---@field images gw_image[]
---@field tiles gw_tile[]
---@field tile_layers gw_tile_layer[]
---@field text_runs gw_text_run[]
---@field pictures table<string, string> the bytes of each picture's file, by its `source`
---@field folder? string where to look for the other pictures
