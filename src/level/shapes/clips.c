// Adds shapes to overlays. Clips become masks, but for those that take nothing away.
#include "level/shapes/clips.h"

#include "art/tessellate.h"
#include "geometry/path/flatten.h"
#include "level/shapes/forms.h"

static gw_bounds reach_of(const gw_builder *builder, int clip)
{
    return clip == GW_NONE ? GW_NO_BOUNDS : builder->clips[clip].reach;
}

void gw_study_clips(gw_builder *builder)
{
    const gw_drawing *drawing = builder->drawing;
    builder->clips = GW_ALLOC(builder->scratch, gw_clip_facts, drawing->clips.count);
    builder->clip_outlines = GW_ZEROED(builder->scratch, gw_polylines, drawing->clip_shapes.count);
    for (int i = 0; i < drawing->clips.count; i++) {
        gw_clip clip = drawing->clips.items[i];
        gw_clip_facts facts = {.rectangle = GW_NO_BOUNDS, .reach = reach_of(builder, clip.within)};
        for (int j = 0; j < clip.shapes.count; j++) {
            const gw_clip_shape *shape = &drawing->clip_shapes.items[clip.shapes.first + j];
            gw_bounds bounds = gw_path_bounds(shape->path, shape->transform);
            facts.reach = gw_bounds_union(facts.reach, reach_of(builder, shape->clip));
            // Snapping clamps to the grid's range, which leaves an upright rectangle right.
            if (!gw_is_upright_rectangle(shape->path, shape->transform)) {
                facts.reach = gw_bounds_union(facts.reach, bounds);
            } else if (clip.shapes.count == 1 && shape->clip == GW_NONE) {
                facts.rectangle = bounds;
            }
        }
        builder->clips[i] = facts;
    }
}

int gw_needed_clip(const gw_builder *builder, int clip, gw_bounds bounds)
{
    while (clip != GW_NONE && gw_bounds_contain(builder->clips[clip].rectangle, bounds)) {
        clip = builder->drawing->clips.items[clip].within;
    }
    return clip;
}

gw_overlay_input gw_begin_overlay(gw_builder *builder, gw_arena *arena)
{
    builder->overlay_count++;
    return (gw_overlay_input){.arena = arena, .grid = builder->grid};
}

static void add_rings(gw_overlay_input *overlay, gw_polylines rings)
{
    for (int i = 0; i < rings.count; i++) {
        gw_overlay_add_ring(overlay, rings.items[i].points, rings.items[i].count);
    }
}

// An SVG mask, as shapes that cover where it is at least half open.
static void add_open_area(gw_builder *builder, gw_overlay_input *overlay, int index)
{
    const gw_clip *clip = &builder->drawing->clips.items[index];
    gw_clip_facts *facts = &builder->clips[index];
    if (!facts->open_area) {
        gw_area area = gw_open_area(builder->scratch, clip->mask, clip->mask_transform,
                                    gw_clips_of(builder->drawing), builder->grid, builder->flatness,
                                    &builder->vertex_count);
        facts->open_area = GW_COPY(builder->scratch, gw_area, &area, 1);
    }
    for (int i = 0; i < facts->open_area->faces.count; i++) {
        if (facts->open_area->faces.items[i].material != GW_EMPTY) {
            gw_overlay_add_face(overlay, facts->open_area, i, GW_MASK_ONLY, GW_NONE);
        }
    }
}

// It recurses as deep as clips nest, which the importer limits.
int gw_mask_of_clip(gw_builder *builder, gw_overlay_input *overlay, int clip)
{
    if (clip == GW_NONE) {
        return GW_NONE;
    }
    gw_clip_facts *facts = &builder->clips[clip];
    if (facts->overlay == builder->overlay_count) {
        return facts->mask;
    }
    // A mask's shapes stand together, so all that they depend on goes first.
    gw_span span = builder->drawing->clips.items[clip].shapes;
    const gw_clip_shape *shapes = builder->drawing->clip_shapes.items;
    int within = gw_mask_of_clip(builder, overlay, builder->drawing->clips.items[clip].within);
    for (int i = span.first; i < span.first + span.count; i++) {
        gw_mask_of_clip(builder, overlay, shapes[i].clip);
    }
    int first_shape = overlay->shapes.count;
    if (builder->drawing->clips.items[clip].mask) {
        add_open_area(builder, overlay, clip);
    }
    for (int i = span.first; i < span.first + span.count; i++) {
        gw_polylines *outline = &builder->clip_outlines[i];
        if (outline->count == 0) {
            *outline =
                gw_counted_lines(builder, gw_flatten_path(builder->scratch, shapes[i].path,
                                                          shapes[i].transform, builder->flatness));
        }
        int mask = gw_mask_of_clip(builder, overlay, shapes[i].clip);
        gw_overlay_add_shape(overlay, shapes[i].fill_rule, GW_MASK_ONLY, mask);
        add_rings(overlay, *outline);
    }
    facts->overlay = builder->overlay_count;
    facts->mask = gw_overlay_add_mask(overlay, first_shape, within);
    return facts->mask;
}

void gw_add_part(gw_builder *builder, gw_overlay_input *overlay, const gw_part *part, int material)
{
    int mask = gw_mask_of_clip(builder, overlay, builder->items[part->object].clip);
    gw_overlay_add_shape(overlay, part->fill_rule, material, mask);
    add_rings(overlay, part->lines);
}

void gw_add_box(gw_overlay_input *overlay, gw_bounds bounds, int material, int mask)
{
    gw_vec2 corners[] = {
        bounds.min, {bounds.max.x, bounds.min.y}, bounds.max, {bounds.min.x, bounds.max.y}};
    gw_overlay_add_shape(overlay, GW_FILL_NONZERO, material, mask);
    gw_overlay_add_ring(overlay, corners, GW_COUNT_OF(corners));
}

void gw_add_region(gw_overlay_input *overlay, const gw_region *region, int material)
{
    gw_overlay_add_shape(overlay, GW_FILL_NONZERO, material, GW_NONE);
    for (int i = 0; i < region->ring_count; i++) {
        gw_overlay_add_ring(overlay, region->rings[i].points, region->rings[i].count);
    }
}
