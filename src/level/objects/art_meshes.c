// Makes a drawing's art meshes: one for each run of neighbours that belong to the same things.
#include "level/objects/vector_art.h"

#include "art/tessellate.h"
#include "base/number.h"
#include "base/text.h"
#include "geometry/path/path.h"
#include "level/shapes/clips.h"

#include <assert.h>

// With rounding to eight bits, twice, that keeps colours within 3/255.
#define COLOR_TOLERANCE (1.5 / 255)
// To fit a budget, edges may stray by up to this share of the canvas's diagonal.
#define COARSEST_SHARE (1.0 / 32)

typedef struct batch {
    gw_art_mesh belonging;
    int object; // the first in it
} batch;

typedef struct plan {
    gw_art_target *targets; // one for each figure
    GW_ARRAY(batch) batches;
} plan;

static bool is_masked(const gw_builder *builder, int object)
{
    while (object != GW_NONE && !gw_figure_of(builder, object)->mask) {
        object = gw_object_at(builder, object)->parent;
    }
    const gw_figure *root = builder->drawing->scene.figures;
    return object != GW_NONE || (root != gw_figure_of(builder, 0) && root->mask);
}

// In pixels of the picture, or GW_NONE if a crop cannot fall there.
static int crop_edge(double share, double pixels)
{
    double whole = floor(share * pixels + 0.5);
    return fabs(share * pixels - whole) < 0.01 && whole < 1e9 ? (int)whole : GW_NONE;
}

bool gw_frame_image(const gw_builder *builder, int object, gw_image *image)
{
    const gw_figure *figure = gw_figure_of(builder, object);
    gw_bounds frame = gw_path_bounds(figure->path, GW_IDENTITY);
    image->origin = gw_transform_point(figure->transform, frame.min);
    image->across = gw_mul(figure->transform.x, frame.max.x - frame.min.x);
    image->down = gw_mul(figure->transform.y, frame.max.y - frame.min.y);

    gw_bounds shown = gw_transform_bounds(gw_inverse(figure->fill->transform), frame);
    if (!gw_bounds_contain(gw_bounds_grow(shown, 1e-6), (gw_bounds){{0, 0}, {1, 1}})) {
        gw_vec2 pixels = figure->fill->pixels;
        int left = crop_edge(shown.min.x, pixels.x), right = crop_edge(shown.max.x, pixels.x);
        int top = crop_edge(shown.min.y, pixels.y), bottom = crop_edge(shown.max.y, pixels.y);
        if (left < 0 || top < 0 || right <= left || bottom <= top) {
            return false;
        }
        image->crop = (gw_crop){left, top, right - left, bottom - top};
    }
    gw_bounds bounds = gw_transform_bounds(figure->transform, frame);
    return !is_masked(builder, object) &&
           gw_needed_clip(builder, figure->clip, gw_bounds_grow(bounds, -1e-6)) == GW_NONE;
}

// Whether it is drawn between meshes: as text, or as a plain image.
static bool stands_alone(const gw_builder *builder, int object)
{
    const gw_figure *figure = gw_figure_of(builder, object);
    gw_image image;
    return figure->run_count > 0 || (gw_object_at(builder, object)->type == GW_OBJECT_IMAGE &&
                                     figure->fill && gw_frame_image(builder, object, &image));
}

static plan make_plan(gw_builder *builder)
{
    const gw_drawing *drawing = builder->drawing;
    plan p = {.targets = GW_ALLOC(builder->scratch, gw_art_target, drawing->scene.count)};
    int extra = drawing->scene.count - drawing->objects.count;
    p.targets[0] = (gw_art_target){GW_NONE, 0, {.file = drawing->file}};
    int plane = 0;
    bool is_broken = true; // something else is drawn after the last batch
    for (int i = 0; i < drawing->objects.count; i++) {
        const gw_figure *figure = gw_figure_of(builder, i);
        gw_art_target *target = &p.targets[extra + i];
        *target = (gw_art_target){GW_NONE, 0, gw_place_of(builder, i)};
        bool paints = figure->fill || figure->stroke || figure->marker_count > 0;
        if ((!paints && figure->run_count == 0) || !gw_is_art(builder, i)) {
            continue;
        }
        if (stands_alone(builder, i)) {
            is_broken = true;
            continue;
        }
        gw_art_mesh own = gw_belonging_of(builder, i);
        const gw_art_mesh *last =
            is_broken ? NULL : &p.batches.items[p.batches.count - 1].belonging;
        bool is_coplanar = last && gw_same_text(own.owner, last->owner) &&
                           gw_same_vec2(own.parallax, last->parallax);
        if (!is_coplanar || !gw_same_text(own.body, last->body) ||
            !gw_same_text(own.layer, last->layer)) {
            GW_PUSH(builder->scratch, p.batches, (batch){own, i});
        }
        plane += !is_coplanar;
        is_broken = false;
        target->batch = p.batches.count - 1;
        target->plane = plane;
    }
    return p;
}

static int count_triangles(gw_art_batches batches)
{
    int count = 0;
    for (int i = 0; i < batches.count; i++) {
        count += batches.items[i].indices.count / 3;
    }
    return count;
}

// Returns the batches in `*arena`, which it opens. Curves and gradients need triangles about as
// the inverse square root of their tolerance, which tells how much coarser to try next.
static gw_art_batches tessellate_in_budget(gw_builder *builder, const plan *p, gw_arena **arena)
{
    const gw_load_options *options = builder->options;
    const gw_drawing *drawing = builder->drawing;
    double asked = options->art_tolerance > 0 ? options->art_tolerance : options->tolerance;
    gw_art_quality quality = {gw_most(asked, 2 * builder->grid.step), COLOR_TOLERANCE,
                              options->feather};
    double coarsest = COARSEST_SHARE * gw_distance(drawing->bounds.min, drawing->bounds.max);
    for (bool is_first = true;; is_first = false) {
        *arena = gw_arena_open(builder->scratch);
        gw_art_batches batches =
            gw_tessellate_scene(*arena, &drawing->scene, gw_clips_of(drawing), p->targets, quality);
        int count = count_triangles(batches);
        int most = options->max_art_triangles;
        if (most == 0 || count <= most) {
            if (!is_first) {
                gw_note(builder->report, "art: within %s pixels, to fit into %d triangles",
                        gw_number_text(builder->scratch, ceil(quality.tolerance * 100) / 100),
                        most);
            }
            return batches;
        }
        if (quality.tolerance >= coarsest) {
            gw_fail(builder->scratch, GW_OVER_LIMIT, (gw_place){.file = drawing->file},
                    "at its coarsest the art has %d triangles, and only %d are allowed; allow "
                    "more, or draw fewer shapes, stops and tiles",
                    count, most);
        }
        gw_arena_close(*arena);
        double excess = (double)count / most;
        double factor = gw_least(gw_most(excess * excess, 1.5), coarsest / quality.tolerance);
        quality.tolerance = gw_least(quality.tolerance * factor * (1 + 1e-9), coarsest);
        quality.color_tolerance *= factor;
    }
}

gw_placed_meshes gw_make_art_meshes(gw_builder *builder)
{
    gw_placed_meshes meshes = {0};
    if (builder->drawing->scene.count == 0) {
        return meshes;
    }
    plan p = make_plan(builder);
    gw_arena *work;
    gw_art_batches batches = tessellate_in_budget(builder, &p, &work);
    gw_set_subject(builder->arena, (gw_place){.file = builder->drawing->file});
    gw_arena *arena = builder->arena;
    for (int i = 0; i < batches.count; i++) {
        const gw_art_batch *made = &batches.items[i];
        assert(made->target->batch >= 0 && p.batches.items);
        const batch *planned = &p.batches.items[made->target->batch];
        gw_art_mesh *mesh = GW_COPY(arena, gw_art_mesh, &planned->belonging, 1);
        mesh->layer = gw_copy_text(arena, mesh->layer);
        mesh->source = gw_copy_text(arena, made->source);
        mesh->vertices = GW_COPY(arena, gw_art_vertex, made->vertices.items, made->vertices.count);
        mesh->vertex_count = made->vertices.count;
        mesh->triangles = GW_COPY(arena, int, made->indices.items, made->indices.count);
        mesh->triangle_count = made->indices.count / 3;
        GW_PUSH(builder->scratch, meshes, (gw_placed_mesh){mesh, planned->object});
    }
    gw_arena_close(work);
    return meshes;
}
