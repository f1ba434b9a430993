// Sorts the parts into bodies, and makes each body's regions, pieces and loops.
#include "level/builder.h"

#include "geometry/reshape/roughen.h"
#include "geometry/reshape/round.h"
#include "level/objects/materials.h"
#include "level/shapes/clips.h"
#include "level/shapes/painting.h"

static void begin_body(gw_builder *builder, int owner)
{
    gw_body body = {.category = 1, .mask = UINT64_MAX};
    if (owner != GW_NONE) {
        const gw_tag *const *of = builder->items[owner].tags->of;
        body.type = of[GW_KEY_BODY] ? (gw_body_type)of[GW_KEY_BODY]->choice : GW_BODY_STATIC;
        body.sensor = of[GW_KEY_SENSOR];
        body.one_way = of[GW_KEY_ONEWAY];
        body.bullet = of[GW_KEY_BULLET];
        body.fixed_rotation = of[GW_KEY_NOROTATE];
        body.group = (int)gw_tag_number(builder->items[owner].tags, GW_KEY_GROUP, 0);
        body.category = of[GW_KEY_CATEGORY] ? of[GW_KEY_CATEGORY]->choice : body.category;
        body.mask = of[GW_KEY_MASK] ? of[GW_KEY_MASK]->choice : body.mask;
        builder->body_of_owner[owner] = builder->body_builders.count;
    }
    GW_PUSH(builder->scratch, builder->body_builders,
            (gw_body_builder){.owner = owner, .body = body});
}

// Bodies stand in the order of their first shapes.
static void begin_bodies(gw_builder *builder)
{
    int count = builder->drawing->objects.count;
    builder->body_of_owner = gw_filled_ints(builder->scratch, count, GW_NONE);
    begin_body(builder, GW_NONE);
    for (int i = 0; i < count; i++) {
        const gw_item *item = &builder->items[i];
        if ((item->role == GW_ROLE_GEOMETRY || item->role == GW_ROLE_CUT) &&
            gw_body_index_of(builder, i) == GW_NONE) {
            begin_body(builder, item->owner);
        }
    }
    for (int i = 0; i < builder->solids.count; i++) {
        gw_body_builder *body_builder =
            &builder->body_builders
                 .items[gw_body_index_of(builder, builder->solids.items[i].object)];
        GW_PUSH(builder->scratch, body_builder->solids, i);
    }
}

// The canvas, less the area.
static gw_area inverted(gw_builder *builder, gw_arena *work, const gw_area *area)
{
    gw_overlay_input overlay = gw_begin_overlay(builder, work);
    gw_add_box(&overlay, builder->drawing->bounds, gw_use_material(builder, GW_NONE), GW_NONE);
    const gw_region *regions = gw_area_regions(work, area, builder->grid);
    for (int i = 0; i < area->faces.count; i++) {
        gw_add_region(&overlay, &regions[i], GW_EMPTY);
    }
    return gw_resolve_overlay(work, &overlay);
}

static void make_solid(gw_builder *builder, gw_body_builder *body_builder)
{
    bool inverts = builder->options->invert && body_builder->owner == GW_NONE;
    if (body_builder->solids.count == 0 && !inverts) {
        return;
    }
    gw_arena *work = gw_arena_open(builder->scratch);
    gw_area area = gw_paint_solids(builder, work, body_builder->solids, inverts);
    if (inverts) {
        area = inverted(builder, work, &area);
    }
    const gw_load_options *options = builder->options;
    if (body_builder->owner == GW_NONE && options->round > 0) {
        area = gw_round_area(work, &area, builder->grid, options->round, builder->flatness);
    }
    if (body_builder->owner == GW_NONE && options->roughen > 0) {
        area = gw_roughen_area(work, &area, builder->grid, options->roughen, options->seed);
    }
    gw_colliders colliders =
        gw_make_colliders(builder->arena, &area, builder->grid, builder->options->pixels_per_meter,
                          builder->options->triangles);
    body_builder->body.regions = colliders.regions.items;
    body_builder->body.region_count = colliders.regions.count;
    body_builder->body.pieces = colliders.pieces.items;
    body_builder->body.piece_count = colliders.pieces.count;
    body_builder->chains = colliders.chains;
    gw_arena_close(work);
}

void gw_make_solids(gw_builder *builder)
{
    begin_bodies(builder);
    for (int i = 0; i < builder->body_builders.count; i++) {
        make_solid(builder, &builder->body_builders.items[i]);
    }
}
