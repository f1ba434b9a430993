// The last stage: warnings of what was left out, or is likely not what the designer meant.
#include "level/builder.h"

#include "base/text.h"
#include "geometry/bvh.h"
#include "level/objects/references.h"
#include "level/roles/solidity.h"

enum {
    MOST_SWALLOW_TRIES = 32 // for one shape; a hint is not worth quadratic time
};

static void warn_of_decoration(gw_builder *builder)
{
    gw_string_array names = {0};
    int first = GW_NONE;
    for (int i = 0; i < builder->drawing->objects.count; i++) {
        if (builder->items[i].role == GW_ROLE_DECORATION && !builder->items[i].has_joints) {
            int layer = builder->items[i].layer;
            first = first == GW_NONE ? i : first;
            GW_PUSH(builder->scratch, names, gw_title_of(builder, layer == GW_NONE ? i : layer));
        }
    }
    if (first == GW_NONE) {
        return;
    }
    const char *list = gw_list_names(builder->scratch, names);
    if (gw_has_clear_collision_layer(builder)) {
        gw_note(builder->report, "left out as decoration: the untagged shapes of %s", list);
        return;
    }
    gw_place place = gw_place_of(builder, first);
    place.object = NULL;
    gw_warn(builder->report, place,
            "there are collision layers, so the untagged shapes of %s are left out as decoration; "
            "tag those 'ignore' to say so, or choose the layers with the option 'layers'",
            list);
}

static void warn_of_kind(gw_builder *builder, gw_object_type type, const char *message)
{
    int first = GW_NONE;
    int count = 0;
    for (int i = 0; i < builder->drawing->objects.count; i++) {
        const gw_item *item = &builder->items[i];
        if (gw_object_at(builder, i)->type == type && item->shown && item->role == GW_ROLE_NONE &&
            item->entity == GW_NONE && !item->tags->of[GW_KEY_IGNORE]) {
            first = count++ == 0 ? i : first;
        }
    }
    if (count > 0) {
        gw_warn(builder->report, gw_place_of(builder, first), "%s%s",
                count > 1 ? gw_format_text(builder->scratch, "here and %d more times, ", count - 1)
                          : "",
                message);
    }
}

static bool part_holds(const gw_part *part, gw_vec2 point)
{
    int winding = 0;
    for (int i = 0; i < part->lines.count; i++) {
        gw_polyline ring = part->lines.items[i];
        for (int j = 0; j < ring.count; j++) {
            gw_vec2 a = gw_sub(ring.points[j], point);
            gw_vec2 b = gw_sub(ring.points[gw_after(j, ring.count)], point);
            if ((a.y > 0) != (b.y > 0) && (gw_cross(a, b) > 0) == (b.y > 0)) {
                winding += b.y > 0 ? 1 : -1;
            }
        }
    }
    return part->fill_rule == GW_FILL_EVEN_ODD ? winding % 2 != 0 : winding != 0;
}

// The objects that are lost or stuck inside a solid, each with a point that is on it.
typedef struct prey {
    gw_vec2 *points;
    gw_bounds *boxes;
    gw_bvh tree;
} prey;

static void mark_prey(prey *all, const gw_builder *builder, gw_part_array parts)
{
    for (int i = 0; i < parts.count; i++) {
        const gw_part *part = &parts.items[i];
        if (builder->items[part->object].role == GW_ROLE_GEOMETRY && !part->taken) {
            all->points[part->object] = part->lines.items[0].points[0];
            all->boxes[part->object] = builder->items[part->object].bounds;
        }
    }
}

static prey find_prey(gw_builder *builder)
{
    int count = builder->drawing->objects.count;
    prey all = {.points = GW_ALLOC(builder->scratch, gw_vec2, count)};
    all.boxes = GW_ALLOC(builder->scratch, gw_bounds, count);
    for (int i = 0; i < count; i++) {
        gw_bounds bounds = builder->items[i].bounds;
        all.boxes[i] = builder->items[i].role == GW_ROLE_ENTITY ? bounds : GW_NO_BOUNDS;
        all.points[i] = gw_lerp(bounds.min, bounds.max, 0.5);
    }
    mark_prey(&all, builder, builder->solids);
    mark_prey(&all, builder, builder->lines);
    all.tree = gw_make_bvh(builder->scratch, all.boxes, count);
    return all;
}

static int swallowed_by(const prey *all, const gw_part *part)
{
    gw_bvh_search search = {.tree = &all->tree, .within = part->bounds};
    for (int tries = 0; tries < MOST_SWALLOW_TRIES; tries++) {
        int other = gw_next_box(&search);
        if (other == GW_NONE ||
            (other != part->object && gw_bounds_contain(part->bounds, all->boxes[other]) &&
             !gw_bounds_contain(all->boxes[other], part->bounds) &&
             part_holds(part, all->points[other]))) {
            return other;
        }
    }
    return GW_NONE;
}

static void warn_of_swallowing(gw_builder *builder)
{
    prey all = {0};
    for (int i = 0; i < builder->solids.count; i++) {
        const gw_part *part = &builder->solids.items[i];
        const gw_item *item = &builder->items[part->object];
        if (item->role != GW_ROLE_GEOMETRY || gw_object_at(builder, part->object)->fill.painted ||
            item->tags->of[GW_KEY_SENSOR]) {
            continue;
        }
        all = all.boxes ? all : find_prey(builder);
        int other = swallowed_by(&all, part);
        if (other != GW_NONE) {
            gw_warn(builder->report, gw_place_at(builder, part->object, all.points[part->object]),
                    "it has no fill but is solid, and swallows '%s'; if only its edge should "
                    "block, tag it 'outline' or use the option 'solid' set to 'outlines'",
                    gw_title_of(builder, other));
        }
    }
}

static void warn_of_idle_cuts(gw_builder *builder)
{
    // For each body, the bounds of what lies below the object that the loop has reached.
    gw_bounds *below = GW_ALLOC(builder->scratch, gw_bounds, builder->body_builders.count);
    for (int i = 0; i < builder->body_builders.count; i++) {
        below[i] = GW_NO_BOUNDS;
    }
    for (int i = 0; i < builder->drawing->objects.count; i++) {
        const gw_item *item = &builder->items[i];
        if (item->role == GW_ROLE_GEOMETRY) {
            gw_bounds *bounds = &below[gw_body_index_of(builder, i)];
            *bounds = gw_bounds_union(*bounds, item->bounds);
        } else if (item->role == GW_ROLE_CUT && item->tags->of[GW_KEY_CUT] &&
                   builder->options->solid != GW_SOLID_PAINTED &&
                   !gw_bounds_overlap(below[gw_body_index_of(builder, i)], item->bounds)) {
            gw_warn(builder->report, gw_place_of(builder, i),
                    "nothing of its body lies below it, so it cuts nothing; raise it above what it "
                    "should cut, and put it in that body's group");
        }
    }
}

// Tags for a whole body do nothing on one of its shapes, and only a body can keep properties.
static void warn_of_idle_tags(gw_builder *builder)
{
    gw_string_array dropped = {0};
    for (int i = 0; i < builder->drawing->objects.count; i++) {
        const gw_item *item = &builder->items[i];
        if (item->role != GW_ROLE_GEOMETRY || item->owner == i || item->has_joints ||
            !item->own_keys) {
            continue;
        }
        for (int j = 0; j < item->tags->added.count; j++) {
            const gw_tag *tag = item->tags->added.items[j];
            if (GW_KEY_BIT(tag->key) & (GW_FILTER_KEYS | GW_MOTION_KEYS)) {
                gw_warn(builder->report, gw_place_of(builder, i),
                        "'%s' is for a whole body, and has no effect here; put it beside the tag "
                        "'dynamic', 'kinematic' or 'static'",
                        tag->property.key);
            } else if (tag->key == GW_KEY_OTHER) {
                GW_PUSH(builder->scratch, dropped, tag->property.key);
            }
        }
    }
    if (dropped.count > 0) {
        gw_note(builder->report,
                "properties not kept, since their shapes merge into a body: %s; the tag 'static' "
                "gives a shape a body of its own",
                gw_list_names(builder->scratch, dropped));
    }
}

static void warn_of_detached_members(gw_builder *builder)
{
    for (int i = 1; i < builder->body_builders.count; i++) {
        const gw_body_builder *body_builder = &builder->body_builders.items[i];
        int parent = gw_object_at(builder, body_builder->owner)->parent;
        int outer = parent == GW_NONE ? GW_NONE : gw_body_index_of(builder, parent);
        bool inherits_type =
            !(builder->items[body_builder->owner].own_keys & GW_KEY_BIT(GW_KEY_BODY));
        if (outer > 0 && inherits_type && body_builder->body.type == GW_BODY_DYNAMIC &&
            body_builder->body.region_count > 0) {
            gw_warn(builder->report, gw_place_of(builder, body_builder->owner),
                    "its tags make it a body apart from '%s'; tag it 'dynamic' too, and tie the "
                    "two with joint=weld",
                    gw_title_of(builder, builder->body_builders.items[outer].owner));
        }
    }
}

static void warn_if_empty(gw_builder *builder)
{
    const gw_body *terrain = builder->bodies.items[0];
    if (builder->bodies.count == 1 && terrain->region_count == 0 && terrain->chain_count == 0) {
        gw_warn(builder->report, (gw_place){.file = builder->drawing->file},
                "the level has no geometry; draw some shapes, or choose other ones with the option "
                "'solid' or the option 'layers'");
    }
}

static const gw_item *item_of_key(const gw_builder *builder, const char *key)
{
    int object = gw_table_get(&builder->object_of_key, key);
    return object == GW_NONE ? NULL : &builder->items[object];
}

static void warn_of_lost_references(gw_builder *builder)
{
    for (int i = 0; i < builder->drawing->references.count; i++) {
        gw_reference reference = builder->drawing->references.items[i];
        const gw_item *from = item_of_key(builder, reference.from);
        const gw_item *to = item_of_key(builder, reference.to);
        bool is_checked =
            from && ((from->path != GW_NONE && gw_same_text_any_case(reference.property, "path")) ||
                     (from->tags->of[GW_KEY_SENSOR] &&
                      gw_same_text_any_case(reference.property, "target")));
        if (from && from->id && !is_checked && !(to && to->id)) {
            gw_warn(builder->report, gw_place_of(builder, (int)(from - builder->items)),
                    "its property '%s' refers to object %s, which %s", reference.property,
                    reference.to,
                    to ? "is hidden, left out or merged into a body; show it, or tag it 'static'"
                       : "does not exist; choose another");
        }
    }
}

static void warn_of_idle_paths(gw_builder *builder)
{
    for (int i = 0; i < builder->drawing->objects.count; i++) {
        const gw_item *item = &builder->items[i];
        const gw_tag *type = item->tags->of[GW_KEY_BODY];
        if (!item->own_keys || (item->role != GW_ROLE_GEOMETRY && item->owner != i) ||
            item->entity != GW_NONE || (type && type->choice == GW_BODY_KINEMATIC)) {
            continue;
        }
        const gw_tag *path = gw_find_tag(&(gw_tags){.added = item->tags->added}, "path"); // its own
        if (path && path->acts && gw_names_something(builder, path->property.text)) {
            gw_warn(builder->report, gw_place_of(builder, i),
                    "only a kinematic body follows a path; tag it 'kinematic'");
        }
    }
}

static void advise_on_drawn_shapes(gw_builder *builder)
{
    warn_of_decoration(builder);
    warn_of_idle_paths(builder);
    warn_of_kind(
        builder, GW_OBJECT_TEXT,
        "text gives no geometry; convert it to paths, or tag it 'ignore' or 'entity=KIND'");
    warn_of_kind(
        builder, GW_OBJECT_IMAGE,
        "an image gives no geometry; draw shapes over it, keep it with the option 'art', or tag it "
        "'dynamic', 'ignore' or 'entity=KIND'");
    if (builder->options->solid == GW_SOLID_SHAPES && !builder->options->invert) {
        warn_of_swallowing(builder);
    }
}

void gw_give_advice(gw_builder *builder)
{
    if (builder->drawing->is_tile_map) {
        warn_of_lost_references(builder);
    } else {
        advise_on_drawn_shapes(builder);
    }
    warn_of_idle_cuts(builder);
    warn_of_idle_tags(builder);
    warn_of_detached_members(builder);
    if (!builder->drawing->is_untraced) {
        warn_if_empty(builder);
    }
}
