// A level as a Lua file of plain data, for the module in bindings/lua.
#pragma once

#include "export/lua_text.h"

#include <groundwork/assets.h>

// The file holds the pictures that are among the assets, which may be NULL.
void gw_write_lua_level(gw_buffer *buffer, const gw_level *level, const gw_assets *assets,
                        bool occluders);

// The two larger parts of it.
void gw_put_lua_physics(gw_lua_table *file, const gw_level *level);
void gw_put_lua_art(gw_lua_table *file, const gw_level *level, const gw_assets *assets);
