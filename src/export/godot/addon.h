// The add-on's scripts. The build makes their table from adapters/godot.
#pragma once

#include <groundwork/base.h>

typedef struct gw_addon_file {
    const char *name;
    gw_bytes content;
} gw_addon_file;

// The last has no name.
extern const gw_addon_file gw_addon_files[];
