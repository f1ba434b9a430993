// Strokes of a brush, each a chain of the capsules that edits use.
#include "volume/brush.h"
#include "volume/procedure.h"

enum {
    MODE,
    MATERIAL,
    RADIUS,
    POINTS,
};

static const gw_setting *const stroke_settings[] = {
    [MODE] = &gw_mode_setting,
    [MATERIAL] = GW_MATERIAL_ROW,
    [RADIUS] = GW_ROW(NUMBER, "radius", "4", (0.5, 32), GW_ANY_LENGTH, "of the brush"),
    [POINTS] = GW_ROW(POINTS, "points", "[]", (0, 128), GW_ANY_PLACE,
                      "the brush's centre goes straight from each to the next"),
};

enum {
    STROKES = GW_COMMON_SETTING_COUNT
};

static const gw_setting *const settings[] = {
    GW_COMMON_SETTINGS,
    [STROKES] =
        &(const gw_setting)GW_PARENT(LIST, "strokes", "[]", stroke_settings, "made in this order"),
};

typedef GW_ARRAY(gw_blend) blend_array;

// `allowed` has the restrictions of `where`. A stroke of one point is a ball.
static void add_stroke(gw_stage *stage, const gw_value *stroke, gw_blend allowed, gw_random random,
                       blend_array *blends)
{
    float radius = (float)gw_draw(&stroke[RADIUS], &random);
    gw_vec3 last = {0};
    for (int i = 0; i < stroke[POINTS].count; i++) {
        gw_vec3 point = gw_narrow(gw_draw_vector(&stroke[POINTS].members[i], &random));
        gw_blend blend = allowed;
        blend.field =
            gw_field_of_brush(stage->volume, (gw_capsule){i > 0 ? last : point, point, radius},
                              GW_ALLOC(stage->scratch, gw_capsule_brush, 1));
        blend.field.box = gw_ijk_box_common(blend.field.box, allowed.field.box);
        blend.mode = (gw_blend_mode)stroke[MODE].index;
        blend.material = (uint8_t)stroke[MATERIAL].index;
        if (!gw_ijk_box_empty(blend.field.box)) {
            GW_PUSH(stage->scratch, *blends, blend);
        }
        last = point;
    }
}

static gw_outcome run(gw_stage *stage)
{
    gw_blend allowed = {.strength = 1};
    if (!gw_restrict_blend(stage->scratch, stage->volume, &stage->where, &allowed)) {
        return (gw_outcome){1, 0};
    }
    gw_interval height = stage->where.height;
    allowed.field.box = gw_voxels_between(stage->volume, (gw_xyz){0, height.low, 0},
                                          (gw_xyz){GW_FARTHEST, height.high, GW_FARTHEST});
    const gw_value *strokes = &stage->values[STROKES];
    blend_array blends = {0};
    for (int i = 0; i < strokes->count; i++) {
        add_stroke(stage, strokes->members[i].members, allowed,
                   gw_stream_of(stage->random.state, i), &blends);
    }
    gw_blend_shapes(stage, blends.items, blends.count, "strokes");
    return (gw_outcome){1, 1};
}

const gw_procedure_type gw_sculpt_procedure = {
    GW_GROUP("sculpt", settings, "strokes of a round brush that adds, carves or paints"), run};
