// A box of water. It changes no voxel, so its place among the procedures does not matter.
#include "volume/water.h"

#include "volume/recipe.h"

enum {
    MATERIAL = GW_COMMON_SETTING_COUNT,
    LEVEL,
    BOTTOM,
    ALONG_X,
    ALONG_Z,
};

static const gw_setting *const settings[] = {
    GW_COMMON_SETTINGS,
    [MATERIAL] = GW_MATERIAL_ROW,
    [LEVEL] = GW_ROW(NUMBER, "level", "16", (0, 128), GW_ANY_PLACE, "the height of its surface"),
    [BOTTOM] = GW_ROW(NUMBER, "bottom", "0.5", (0, 128), GW_ANY_PLACE, "it reaches no lower"),
    [ALONG_X] = GW_ROW(INTERVAL, "x", NULL, (0, 256), GW_ANY_PLACE,
                       "where it begins and ends along x; else at the volume's sides"),
    [ALONG_Z] = GW_ROW(INTERVAL, "z", NULL, (0, 256), GW_ANY_PLACE, "the same along z"),
};

// By default it ends at the outermost voxels' centres. There the ground hides it, whereas on the
// volume's sides the two would flicker through each other.
static gw_interval extent_of(const gw_value *given, int size)
{
    return given->given ? (gw_interval){given->low, given->high} : (gw_interval){0.5, size - 0.5};
}

static gw_box box_of(const gw_volume *volume, const gw_value *values, gw_random random)
{
    gw_interval heights = gw_where_of(&values[GW_PROCEDURE_WHERE]).height;
    double level = gw_least(gw_draw(&values[LEVEL], &random), heights.high);
    double bottom = gw_most(gw_draw(&values[BOTTOM], &random), heights.low);
    gw_interval x = extent_of(&values[ALONG_X], volume->size.x);
    gw_interval z = extent_of(&values[ALONG_Z], volume->size.z);
    return (gw_box){gw_narrow((gw_xyz){x.low, bottom, z.low}),
                    gw_narrow((gw_xyz){x.high, level, z.high})};
}

void gw_mark_water_materials(const gw_recipe *recipe, bool is_water[GW_MOST_VOLUME_MATERIALS])
{
    for (int i = 0; i < recipe->procedure_count; i++) {
        const gw_value *value = &recipe->procedures[i].value;
        if (value->variant == &gw_water_procedure.setting && value->members[MATERIAL].given) {
            is_water[value->members[MATERIAL].index] = true;
        }
    }
}

void gw_make_waters(gw_volume *volume, const gw_recipe *recipe, const uint64_t *streams,
                    gw_report *report)
{
    GW_ARRAY(gw_water) waters = {0};
    for (int i = 0; i < recipe->procedure_count; i++) {
        const gw_procedure *procedure = &recipe->procedures[i];
        const gw_value *values = procedure->value.members;
        if (procedure->value.variant != &gw_water_procedure.setting ||
            values[GW_PROCEDURE_ENABLED].low == 0) {
            continue;
        }
        if (gw_where_of(&values[GW_PROCEDURE_WHERE]).names_ground) {
            gw_warn(report, procedure->place,
                    "water heeds only the \"height\" of \"where\"; bound it with \"x\" and \"z\"");
        }
        gw_box box = box_of(volume, values, (gw_random){streams[i]});
        if (gw_box_has_room(box)) {
            GW_PUSH(report->arena, waters, gw_water_in_box(volume, box, values[MATERIAL].index));
        } else {
            gw_warn(report, procedure->place,
                    "the water has no room, and is left out; put \"level\" above \"bottom\", and "
                    "give \"x\" and \"z\" some width");
        }
    }
    volume->waters = waters.items;
    volume->water_count = waters.count;
}

static gw_outcome run(gw_stage *stage)
{
    (void)stage;
    return (gw_outcome){0, 0};
}

const gw_procedure_type gw_water_procedure = {
    GW_GROUP("water", settings, "floods all below a level that is not ground"), run};
