// Sorts the parts into bodies, and makes each body's regions, pieces and loops.
#include "level/builder.h"

#include "geometry/roughen.h"
#include "geometry/round.h"
#include "level/materials.h"
#include "level/painting.h"
#include "level/scenes.h"

static void add_draft(gw_builder *builder, int owner)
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
        builder->draft_of_owner[owner] = builder->drafts.count;
    }
    GW_PUSH(builder->scratch, builder->drafts, (gw_draft){.owner = owner, .body = body});
}

// Drafts stand in the order of their first shapes.
static void make_drafts(gw_builder *builder)
{
    int count = builder->drawing->objects.count;
    builder->draft_of_owner = gw_filled_ints(builder->scratch, count, GW_NONE);
    add_draft(builder, GW_NONE);
    for (int i = 0; i < count; i++) {
        const gw_item *item = &builder->items[i];
        if ((item->role == GW_ROLE_GEOMETRY || item->role == GW_ROLE_CUT) &&
            gw_draft_of(builder, i) == GW_NONE) {
            add_draft(builder, item->owner);
        }
    }
    for (int i = 0; i < builder->solids.count; i++) {
        gw_draft *draft =
            &builder->drafts.items[gw_draft_of(builder, builder->solids.items[i].object)];
        GW_PUSH(builder->scratch, draft->solids, i);
    }
}

// The canvas, less the area.
static gw_area inverted(gw_builder *builder, gw_arena *work, const gw_area *area)
{
    gw_scene scene = gw_begin_scene(builder, work);
    gw_add_box(&scene, builder->drawing->bounds, gw_use_material(builder, GW_NONE), GW_NONE);
    const gw_region *regions = gw_area_regions(work, area, builder->grid);
    for (int i = 0; i < area->faces.count; i++) {
        gw_add_region(&scene, &regions[i], GW_EMPTY);
    }
    return gw_overlay_scene(work, &scene);
}

static void make_solid(gw_builder *builder, gw_draft *draft)
{
    bool inverts = builder->options->invert && draft->owner == GW_NONE;
    if (draft->solids.count == 0 && !inverts) {
        return;
    }
    gw_arena *work = gw_arena_open(builder->scratch);
    gw_area area = gw_paint_solids(builder, work, draft->solids, inverts);
    if (inverts) {
        area = inverted(builder, work, &area);
    }
    const gw_load_options *options = builder->options;
    if (draft->owner == GW_NONE && options->round > 0) {
        area = gw_round_area(work, &area, builder->grid, options->round, builder->flatness);
    }
    if (draft->owner == GW_NONE && options->roughen > 0) {
        area = gw_roughen_area(work, &area, builder->grid, options->roughen, options->seed);
    }
    gw_colliders colliders =
        gw_make_colliders(builder->arena, &area, builder->grid, builder->options->pixels_per_meter,
                          builder->options->triangles);
    draft->body.regions = colliders.regions.items;
    draft->body.region_count = colliders.regions.count;
    draft->body.pieces = colliders.pieces.items;
    draft->body.piece_count = colliders.pieces.count;
    draft->chains = colliders.chains;
    gw_arena_close(work);
}

void gw_make_solids(gw_builder *builder)
{
    make_drafts(builder);
    for (int i = 0; i < builder->drafts.count; i++) {
        make_solid(builder, &builder->drafts.items[i]);
    }
}
