// Entities, for things that are too small for voxels.
#include "base/text.h"
#include "level/properties.h"
#include "math/trig.h"
#include "volume/procedure.h"
#include "volume/samplers.h"

enum {
    KIND = GW_COMMON_SETTING_COUNT,
    SAMPLER,
    SCALE,
    TURN,
    MODEL,
    ALIGN,
    PROPERTIES,
};

static const gw_setting *const settings[] = {
    GW_COMMON_SETTINGS,
    [KIND] = GW_PLAIN_ROW(TEXT, "kind", "\"object\"", "what the game should make of it"),
    [SAMPLER] = &gw_sampler_setting,
    [SCALE] = GW_ROW(NUMBER, "scale", "1", (0.1, 8), (0.001, 1000), "its size"),
    [TURN] = GW_ROW(NUMBER, "turn", "[0, 360]", (0, 360), (-360, 360), "degrees about +y"),
    [MODEL] =
        GW_PLAIN_ROW(TEXT, "model", "\"\"", "an OBJ file, by its path from the recipe's folder"),
    [ALIGN] = GW_PLAIN_ROW(FLAG, "align", "false",
                           "the model stands out from the surface, and not upright"),
    [PROPERTIES] = GW_PLAIN_ROW(RECORD, "properties", "{}", "your own values, for each entity"),
};

gw_entity gw_pattern_of_placed(gw_arena *arena, const gw_value *values)
{
    gw_properties own = gw_copy_properties(arena, values[PROPERTIES].record);
    GW_ARRAY(gw_property) all = {0};
    if (*values[MODEL].text) {
        const char *model = gw_copy_text(arena, values[MODEL].text);
        GW_PUSH(arena, all, (gw_property){.key = "model", .type = GW_VALUE_TEXT, .text = model});
    }
    if (values[ALIGN].low != 0) {
        GW_PUSH(arena, all,
                (gw_property){.key = "align", .type = GW_VALUE_BOOL, .number = 1, .text = ""});
    }
    int reserved = all.count;
    for (int i = 0; i < own.count; i++) {
        if (!gw_find_property((gw_properties){all.items, reserved}, own.items[i].key)) {
            GW_PUSH(arena, all, own.items[i]);
        }
    }
    return (gw_entity){.name = "",
                       .kind = gw_copy_text(arena, values[KIND].text),
                       .layer = gw_copy_text(arena, values[GW_PROCEDURE_NAME].text),
                       .properties = {all.items, all.count},
                       .has_z = true};
}

static gw_outcome run(gw_stage *stage)
{
    const gw_value *values = stage->values;
    gw_where where = stage->where;
    if (!where.names_surface && where.side != GW_INSIDE && !gw_lists_its_points(&values[SAMPLER])) {
        where = gw_only_floors(where);
    }
    gw_sampling points = gw_sample(stage->scratch, stage->volume, &where, &values[SAMPLER],
                                   gw_random_bits(&stage->random));
    for (int i = 0; i < points.sites.count; i++) {
        gw_site site = points.sites.items[i];
        gw_random random = gw_stream_of(stage->random.state, i);
        gw_placement placed = {.index = i, .at = site.at, .normal = site.normal};
        placed.scale = gw_draw(&values[SCALE], &random);
        placed.turn = gw_draw(&values[TURN], &random) * (GW_PI / 180);
        placed.is_grounded = site.outward != 0;
        GW_PUSH(stage->scratch, stage->placements, placed);
    }
    return gw_outcome_of_sampling(&points);
}

const gw_procedure_type gw_place_procedure = {
    GW_GROUP("place", settings, "an entity at each of a sampler's points; on floors, by default"),
    run};
