// The steps of a load that several importers share.
#include "import/request.h"

#include "base/text.h"
#include "import/find_materials.h"
#include "level/build.h"

gw_load_options gw_with_defaults(gw_load_options options, double tolerance)
{
    if (options.tolerance < 0) {
        options.tolerance = tolerance;
    }
    if (options.pixels_per_meter < 0) {
        options.pixels_per_meter = gw_default_geometry_options().pixels_per_meter;
    }
    return options;
}

gw_level gw_build_drawing(gw_request *load, const gw_drawing *drawing, gw_load_options options)
{
    options = gw_with_defaults(options, gw_default_geometry_options().tolerance);
    gw_palette palette =
        gw_find_materials(load->scratch, load->path, options.materials, &load->report);
    return gw_build_level(drawing, &palette, &options, &load->report);
}

const char *const gw_mode_names[] = {
    [GW_SOLID_SHAPES] = "shapes", [GW_SOLID_OUTLINES] = "outlines", [GW_SOLID_PAINTED] = "painted",
    [GW_SOLID_CELLS] = "cells",   [GW_SOLID_AUTO] = "auto",         [GW_SOLID_COLORS] = "colors",
    [GW_SOLID_ALPHA] = "alpha",   [GW_SOLID_DARK] = "dark",
};

gw_load_options gw_choose_mode(gw_request *load, const char *kind, const gw_mode *modes, int count)
{
    gw_load_options options = load->options;
    if (options.solid == GW_SOLID_DEFAULT) {
        options.solid = modes[0].solid;
        gw_note(&load->report, "solid: %s, the default for %s: %s", gw_mode_names[options.solid],
                kind, modes[0].meaning);
        return options;
    }
    for (int i = 0; i < count; i++) {
        if (modes[i].solid == options.solid) {
            gw_note(&load->report, "solid: %s, as asked: %s", gw_mode_names[options.solid],
                    modes[i].meaning);
            return options;
        }
    }
    gw_buffer list = {.arena = load->scratch};
    for (int i = 0; i < count; i++) {
        const char *separator = i + 1 < count ? ", " : " or ";
        gw_append_format(&list, "%s%s", i > 0 ? separator : "", gw_mode_names[modes[i].solid]);
    }
    gw_fail(load->scratch, GW_BAD_ARGUMENT, (gw_place){.file = load->file},
            "the option 'solid' set to '%s' is not a mode for %s; use %s",
            gw_mode_names[options.solid], kind, list.data);
}
