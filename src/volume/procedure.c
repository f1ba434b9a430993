// The table of procedure types, and what they share.
#include "volume/procedure.h"

#include "base/limits.h"

const gw_setting gw_name_setting = {.name = "name",
                                    .type = GW_SETTING_TEXT,
                                    .fallback = "\"\"",
                                    .help = "for messages and the editor"};

const gw_setting gw_enabled_setting = {.name = "enabled",
                                       .type = GW_SETTING_FLAG,
                                       .fallback = "true",
                                       .help = "false switches it off"};

const gw_setting gw_seed_setting = {
    .name = "seed",
    .type = GW_SETTING_COUNT,
    .most = 1e9,
    .usual_most = 100,
    .help = "reshuffles this procedure alone; else how many of its type and kind come before it"};

const gw_setting *const gw_blend_modes[] = {
    [GW_BLEND_ADD] = GW_WORD("add", "makes solid"),
    [GW_BLEND_CARVE] = GW_WORD("carve", "makes empty"),
    [GW_BLEND_PAINT] = GW_WORD("paint", "changes only the material"),
};

const gw_setting gw_mode_setting =
    GW_PARENT(CHOICE, "mode", "\"add\"", gw_blend_modes, "what it does to the voxels within");

static const gw_setting *const types[] = {
    &gw_heightmap_procedure.setting, &gw_noise_procedure.setting, &gw_paint_procedure.setting,
    &gw_stamp_procedure.setting,     &gw_place_procedure.setting, &gw_sculpt_procedure.setting,
    &gw_water_procedure.setting,
};

const gw_setting *gw_procedure_settings(void)
{
    static const gw_setting procedure =
        GW_PARENT(VARIANT, "procedure", NULL, types, "one step of a recipe");
    return &procedure;
}

gw_outcome gw_blend_where_allowed(gw_stage *stage, gw_blend blend)
{
    bool is_allowed = gw_restrict_blend(stage->scratch, stage->volume, &stage->where, &blend);
    gw_blend_all(stage->scratch, stage->volume, &blend, is_allowed);
    return (gw_outcome){1, is_allowed};
}

void gw_blend_shapes(gw_stage *stage, const gw_blend *blends, int count, const char *what)
{
    double voxels = 0;
    for (int i = 0; i < count; i++) {
        voxels += gw_voxel_count(blends[i].field.box);
    }
    if (voxels > 4.0 * gw_limits_of(stage->scratch)->voxels) {
        gw_fail(stage->scratch, GW_OVER_LIMIT, GW_NOWHERE,
                "the %s together cover over four times %d voxels; use fewer or smaller "
                "ones" GW_OR_RAISE(voxels),
                what, gw_limits_of(stage->scratch)->voxels);
    }
    gw_blend_all(stage->scratch, stage->volume, blends, count);
}
