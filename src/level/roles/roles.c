// What each object is for: geometry of some body, a cut, a joint, an entity, a picture or nothing.
#include "level/builder.h"

#include "base/text.h"
#include "level/objects/materials.h"
#include "level/shapes/forms.h"

// People draw backgrounds by hand, so one may fall short of its page by this share on each side.
#define BACKGROUND_TOLERANCE 0.01

static bool has(const gw_builder *builder, int object, gw_key key)
{
    return object != GW_NONE && builder->items[object].tags->of[key];
}

static bool says(const gw_item *item, gw_key key)
{
    return (item->own_keys & GW_KEY_BIT(key)) && item->tags->of[key];
}

// Whether a group hands its body tag to each thing in it, rather than being one body itself.
static bool hands_out_bodies(const gw_builder *builder, int index, bool parent_does)
{
    const gw_item *item = &builder->items[index];
    const gw_object *object = gw_object_at(builder, index);
    if (object->cells || object->type == GW_OBJECT_TILE) {
        return false;
    }
    if (!(item->own_keys & GW_BODY_KEYS)) {
        return parent_does && object->is_declared_layer;
    }
    const gw_tag *type = item->tags->of[GW_KEY_BODY];
    const gw_tag *tag =
        type && type->choice != GW_BODY_STATIC ? type : item->tags->of[GW_KEY_SENSOR];
    return tag && object->type == GW_OBJECT_GROUP &&
           (object->is_declared_layer || (tag->for_each && says(item, tag->key)));
}

static int owner_of(const gw_builder *builder, int index, int outer, bool is_handed_a_body)
{
    const gw_item *item = &builder->items[index];
    if (!gw_has_any_key(item->tags, GW_BODY_KEYS | GW_KEY_BIT(GW_KEY_ONEWAY) | GW_FILTER_KEYS)) {
        return GW_NONE;
    }
    // The terrain is two-way and has no filter, so such tags need a body too.
    bool differs = outer == GW_NONE ||
                   has(builder, index, GW_KEY_ONEWAY) != has(builder, outer, GW_KEY_ONEWAY);
    return differs || is_handed_a_body || (item->own_keys & GW_BODY_KEYS) ? index : outer;
}

// Likewise for entities. A level has one start, so a plain group of that name is one thing.
static bool hands_out_entities(const gw_builder *builder, int index, bool parent_does)
{
    const gw_item *item = &builder->items[index];
    if (!says(item, GW_KEY_ENTITY)) {
        return parent_does && gw_object_at(builder, index)->is_declared_layer;
    }
    const gw_tag *tag = item->tags->of[GW_KEY_ENTITY];
    bool is_single =
        gw_same_text(tag->property.text, "start") || gw_same_text(tag->property.text, "goal");
    return tag->for_each ||
           (item->is_layer && (gw_object_at(builder, index)->is_declared_layer || !is_single));
}

static void find_owners(gw_builder *builder)
{
    int count = builder->drawing->objects.count;
    bool *gives_bodies = GW_ALLOC(builder->scratch, bool, count);
    bool *gives_entities = GW_ALLOC(builder->scratch, bool, count);
    for (int i = 0; i < count; i++) {
        gw_item *item = &builder->items[i];
        int parent = gw_object_at(builder, i)->parent;
        bool nested = parent != GW_NONE;
        gives_bodies[i] = hands_out_bodies(builder, i, nested && gives_bodies[parent]);
        gives_entities[i] = hands_out_entities(builder, i, nested && gives_entities[parent]);
        item->owner = owner_of(builder, i, nested ? builder->items[parent].owner : GW_NONE,
                               nested && gives_bodies[parent]);
        if (item->tags->of[GW_KEY_ENTITY] && !gives_entities[i]) {
            int outer = nested ? builder->items[parent].entity : GW_NONE;
            item->entity = outer == GW_NONE || says(item, GW_KEY_ENTITY) ? i : outer;
        } else if (gw_object_at(builder, i)->is_slice) {
            item->entity = i;
        }
    }
}

bool gw_is_tagged_entity(const gw_builder *builder, int object)
{
    const gw_swatch *swatch = gw_swatch_of(builder, object);
    return builder->items[object].tags->of[GW_KEY_ENTITY] || (swatch && swatch->entity);
}

static bool is_tagged(const gw_item *item)
{
    return gw_has_any_key(item->tags, ~GW_JOINT_KEYS);
}

static gw_role role_of_shape(const gw_builder *builder, int index)
{
    const gw_item *item = &builder->items[index];
    const gw_swatch *swatch = gw_swatch_of(builder, index);
    if (item->tags->of[GW_KEY_JOINT]) {
        return GW_ROLE_JOINT;
    }
    if (swatch && swatch->entity) {
        return GW_ROLE_ENTITY;
    }
    if (builder->has_collision_layers && !item->in_collision_layer && !is_tagged(item)) {
        return GW_ROLE_DECORATION;
    }
    return item->tags->of[GW_KEY_CUT] || (swatch && swatch->empty) ? GW_ROLE_CUT : GW_ROLE_GEOMETRY;
}

static gw_role role_of(const gw_builder *builder, int index)
{
    const gw_item *item = &builder->items[index];
    gw_object_type type = gw_object_at(builder, index)->type;
    bool ignored = item->tags->of[GW_KEY_IGNORE];
    if (!item->shown || item->is_copied) {
        return GW_ROLE_NONE;
    }
    if (item->entity == index && !ignored) {
        return GW_ROLE_ENTITY;
    }
    if (type == GW_OBJECT_IMAGE && builder->options->art) {
        return GW_ROLE_IMAGE;
    }
    return type == GW_OBJECT_SHAPE && !ignored && item->entity == GW_NONE
               ? role_of_shape(builder, index)
               : GW_ROLE_NONE;
}

static bool covers_page(gw_bounds bounds, gw_bounds page)
{
    gw_vec2 tolerance = gw_mul(gw_sub(page.max, page.min), BACKGROUND_TOLERANCE);
    return gw_bounds_contain(bounds,
                             (gw_bounds){gw_add(page.min, tolerance), gw_sub(page.max, tolerance)});
}

static bool is_plain_rectangle(const gw_builder *builder, int index)
{
    const gw_item *item = &builder->items[index];
    const gw_object *object = gw_object_at(builder, index);
    if (is_tagged(item) || item->grid != GW_NONE) {
        return false;
    }
    // The corners of a rect may be round.
    gw_transform t = object->transform;
    bool upright = (t.x.y == 0 && t.y.x == 0) || (t.x.x == 0 && t.y.y == 0);
    return (upright && gw_same_text(object->element, "rect")) ||
           gw_is_upright_rectangle(object->path, t);
}

// The canvas or a page, and what lies on it above the object in hand.
typedef struct page {
    gw_bounds bounds;
    bool has_shapes;
    bool next_cuts; // the lowest shape of the terrain among them is a cut
} page;

static bool is_unpainted(const gw_object *object)
{
    return !object->fill.painted && !object->stroke.painted;
}

// A rectangle that the next shape of the terrain cuts into is the rock of a cave, and stays.
static bool is_background(const gw_builder *builder, int index, const page *pages, int page_count)
{
    const gw_object *object = gw_object_at(builder, index);
    bool is_fence = builder->options->solid == GW_SOLID_OUTLINES && !object->fill.painted;
    bool under_others = false;
    bool is_cut = false;
    bool covers = false;
    for (int i = 0; i < page_count; i++) {
        if (covers_page(builder->items[index].bounds, pages[i].bounds)) {
            covers = true;
            under_others |= pages[i].has_shapes;
            is_cut |= pages[i].next_cuts;
        }
    }
    return covers && (is_unpainted(object) || (under_others && !is_cut && !is_fence)) &&
           is_plain_rectangle(builder, index);
}

static void lay_on_pages(const gw_item *item, page *pages, int page_count)
{
    bool has_geometry = item->role == GW_ROLE_GEOMETRY || item->role == GW_ROLE_CUT;
    if (!has_geometry && item->role != GW_ROLE_ENTITY) {
        return;
    }
    for (int i = 0; i < page_count; i++) {
        if (page_count > 1 && !gw_bounds_overlap(item->bounds, pages[i].bounds)) {
            continue;
        }
        pages[i].has_shapes = true;
        if (has_geometry && item->owner == GW_NONE) {
            pages[i].next_cuts = item->role == GW_ROLE_CUT;
        }
    }
}

// A filled rectangle on top is no background, so it stays solid. But it may well be a tint or a
// frame that is faded out, and then nothing in the editor shows that it has buried the level.
static void warn_of_burying(gw_builder *builder, const page *pages, int page_count)
{
    int top = builder->drawing->objects.count - 1;
    while (top >= 0 && builder->items[top].role != GW_ROLE_GEOMETRY &&
           builder->items[top].role != GW_ROLE_CUT) {
        top--;
    }
    if (top < 0 || !gw_object_at(builder, top)->fill.painted || !is_plain_rectangle(builder, top)) {
        return;
    }
    gw_bounds bounds = builder->items[top].bounds;
    bool covers = false;
    for (int i = 0; i < page_count; i++) {
        covers |= covers_page(bounds, pages[i].bounds);
    }
    for (int i = top - 1; covers && i >= 0; i--) {
        if (builder->items[i].role == GW_ROLE_GEOMETRY &&
            gw_bounds_overlap(bounds, builder->items[i].bounds)) {
            gw_warn(builder->report, gw_place_of(builder, top),
                    "it covers the canvas on top of '%s', and is solid however faint it is; tag it "
                    "'ignore' if it is only a tint or a frame, or 'material=ground' to say so",
                    gw_title_of(builder, i));
            return;
        }
    }
}

static void drop_backgrounds(gw_builder *builder)
{
    const gw_drawing *drawing = builder->drawing;
    int page_count = 1 + drawing->pages.count;
    page *pages = GW_ALLOC(builder->scratch, page, page_count);
    for (int i = 0; i < page_count; i++) {
        pages[i] = (page){.bounds = i == 0 ? drawing->bounds : drawing->pages.items[i - 1]};
    }
    gw_int_array dropped = {0};
    for (int i = drawing->objects.count - 1; i >= 0; i--) {
        gw_item *item = &builder->items[i];
        if (item->role == GW_ROLE_GEOMETRY && is_background(builder, i, pages, page_count)) {
            item->role = GW_ROLE_NONE;
            GW_PUSH(builder->scratch, dropped, i);
        }
        lay_on_pages(item, pages, page_count);
    }
    for (int i = dropped.count - 1; i >= 0; i--) {
        gw_warn(builder->report, gw_place_of(builder, dropped.items[i]),
                "it covers the canvas %s, and is left out as a background; tag it 'ignore' to say "
                "so, 'outline' for a fence, or 'material=ground' to keep it",
                is_unpainted(gw_object_at(builder, dropped.items[i])) ? "with no paint"
                                                                      : "under other shapes");
    }
    warn_of_burying(builder, pages, page_count);
}

void gw_assign_roles(gw_builder *builder)
{
    find_owners(builder);
    if (builder->drawing->is_tile_map) {
        gw_assign_map_roles(builder);
        return;
    }
    for (int i = 0; i < builder->drawing->objects.count; i++) {
        builder->items[i].role = role_of(builder, i);
    }
    gw_trace_images(builder);
    if (builder->options->solid != GW_SOLID_PAINTED && builder->options->layer_count == 0) {
        drop_backgrounds(builder);
    }
}
