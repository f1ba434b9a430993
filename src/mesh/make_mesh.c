// From a level to its mesh: checks the options, and runs the stages within the budget.
#include "base/limits.h"
#include "base/number.h"
#include "geometry/reshape/simplify.h"
#include "mesh/simplify/budget.h"
#include "mesh/simplify/regroup.h"
#include "mesh/solid.h"
#include "mesh/stages.h"
#include "mesh/voxels.h"
#include "mesh/water.h"

#include <limits.h>

// In grid steps. A narrower bevel would leave no room between its contours.
#define NARROWEST_BEVEL 64

// Triangles, where the options give no budget.
#define MOST_ADDED_BY_LIGHT (1 << 20)

// How much of the bodies' shape is drawn.
typedef struct detail {
    int bands;     // of the bevel
    double meters; // how far outlines may stray, if that is further than the options say
} detail;

// What a budget gives up, in order. Light comes before all of these: it gets only what is left.
static const detail details[] = {
    {GW_MOST_BANDS, 0}, {2, 0},      {2, 0x1p-6}, {1, 0},      {1, 0x1p-6},
    {1, 0x1p-5},        {1, 0x1p-4}, {0, 0},      {0, 0x1p-6}, {0, 0x1p-5},
    {0, 0x1p-4},        {0, 0x1p-3}, {0, 0x1p-2}, {0, 0x1p-1}, {0, 1},
};

typedef struct mesher {
    const gw_level *level;
    gw_mesh_options options;
    gw_mesh_builder builder;
    gw_report report;
    gw_grid grid;
    gw_place place;
    double tolerance; // in pixels; never under the level's
    gw_bevel bevel;
    bool is_diced;
    int *body_nodes;
    gw_mesh *result;
} mesher;

static void check_length(gw_arena *arena, const char *name, double value)
{
    if (!(value >= 0 && value <= GW_MOST_COORDINATE)) {
        gw_fail(arena, GW_BAD_ARGUMENT, GW_NOWHERE,
                "the mesh's %s is out of range; give from 0 to %d pixels", name,
                GW_MOST_COORDINATE);
    }
}

static void check_arguments(gw_arena *arena, const gw_level *level, const gw_mesh_options *options)
{
    if (!level) {
        gw_fail(arena, GW_BAD_ARGUMENT, GW_NOWHERE, "there is no level; load one first");
    }
    check_length(arena, "depth", options->depth);
    check_length(arena, "bevel", options->bevel);
    check_length(arena, "chunk size", options->chunk);
    check_length(arena, "tolerance", options->tolerance);
    if (options->max_triangles < 0) {
        gw_fail(arena, GW_BAD_ARGUMENT, GW_NOWHERE,
                "the most triangles is negative; give a count, or 0 for no limit");
    }
    gw_vec3 sun = options->sun;
    double size = fabs((double)sun.x) + fabs((double)sun.y) + fabs((double)sun.z);
    if (options->light && !(size > 0 && isfinite(size))) {
        gw_fail(arena, GW_BAD_ARGUMENT, GW_NOWHERE,
                "the sun has no direction; give three finite numbers that are not all 0");
    }
}

static void choose_bevel(mesher *m)
{
    const gw_mesh_options *options = &m->options;
    double width = gw_least(options->bevel * m->grid.scale, GW_GRID_LIMIT / 2.0);
    double height = options->depth > 0 ? options->depth / 2 * m->grid.scale : width;
    if (width >= NARROWEST_BEVEL) {
        m->bevel = (gw_bevel){width, gw_least(width, height), GW_MOST_BANDS};
    } else if (width > 0) {
        gw_warn(&m->report, m->place,
                "the bevel is too narrow for a level this large, and is left out; widen it");
    }
}

static void choose_tolerance(mesher *m)
{
    m->tolerance = gw_most(m->options.tolerance, m->level->tolerance);
    if (m->options.tolerance > 0 && m->options.tolerance < m->level->tolerance) {
        gw_warn(&m->report, m->place,
                "the mesh cannot be finer than the level's tolerance of %s; make it from the "
                "source, loaded with the finer one",
                gw_number_text(m->builder.arena, m->level->tolerance));
    }
}

static void begin_builder(mesher *m, gw_arena *arena)
{
    const gw_level *level = m->level;
    gw_mesh_builder *builder = &m->builder;
    builder->arena = arena;
    builder->level = level;
    builder->front = m->options.depth / 2 / level->pixels_per_meter;
    builder->back = 0.0 - builder->front;
    if (m->options.chunk > 0) {
        builder->chunk = gw_most(floor(m->options.chunk * m->grid.scale + 0.5), 1) * m->grid.step;
    }
    for (int i = 0; i < level->material_count; i++) {
        const gw_material *material = level->materials[i];
        GW_PUSH(arena, builder->materials,
                (gw_mesh_material){.name = material->name,
                                   .color = material->color,
                                   .texture = material->texture,
                                   .texture_spans_level = material->texture_spans_level});
    }
}

// Only the terrain's nodes have names that begin with "chunk".
static int add_node(mesher *m, gw_node node)
{
    if (gw_starts_with(node.name, "chunk")) {
        node.name = gw_format_text(m->builder.arena, "%s %s",
                                   node.type == GW_NODE_BODY ? "body" : "entity", node.name);
    }
    GW_PUSH(m->builder.arena, m->builder.nodes, node);
    return m->builder.nodes.count - 1;
}

static gw_vec3 position_in_mesh(const gw_level *level, gw_vec2 point)
{
    return (gw_vec3){(float)(point.x / level->pixels_per_meter),
                     (float)(0.0 - point.y / level->pixels_per_meter), 0};
}

static void add_nodes(mesher *m)
{
    const gw_level *level = m->level;
    m->body_nodes = gw_filled_ints(m->builder.arena, level->body_count, GW_NONE);
    for (int i = 1; i < level->body_count; i++) {
        const gw_body *body = level->bodies[i];
        const char *name = *body->name ? body->name : body->id;
        gw_node node = {.type = GW_NODE_BODY, .name = name, .source = i};
        node.position = position_in_mesh(level, body->origin);
        m->body_nodes[i] = add_node(m, node);
    }
    for (int i = 0; i < level->entity_count; i++) {
        const gw_entity *entity = level->entities[i];
        const char *name = *entity->name ? entity->name : *entity->kind ? entity->kind : entity->id;
        gw_node node = {.type = GW_NODE_ENTITY, .name = name, .source = i};
        if (entity->has_z) {
            node.position = gw_narrow((gw_xyz){entity->position.x, entity->position.y, entity->z});
            node.angle = (float)entity->angle;
            node.axis.y = 1;
        } else {
            node.position = position_in_mesh(level, entity->position);
            node.angle = (float)(0.0 - entity->angle);
            node.axis.z = 1;
        }
        add_node(m, node);
    }
}

static double tolerance_at(const mesher *m, detail d)
{
    return gw_most(m->tolerance, d.meters * m->level->pixels_per_meter);
}

static void add_bodies(mesher *m, detail d)
{
    const gw_level *level = m->level;
    double spare_tolerance = tolerance_at(m, d) - level->tolerance;
    for (int i = 0; i < level->body_count; i++) {
        const gw_body *body = level->bodies[i];
        if (body->sensor || body->region_count == 0) {
            continue;
        }
        gw_arena *scratch = gw_arena_open(m->builder.arena);
        gw_area area =
            gw_area_of_regions(scratch, (gw_regions){body->regions, body->region_count}, m->grid);
        if (spare_tolerance > 0) {
            area = gw_simplify_area(scratch, &area, spare_tolerance * m->grid.scale);
        }
        gw_solid_form form = {.grid = m->grid,
                              .pixels_per_meter = level->pixels_per_meter,
                              .bevel = {m->bevel.width, m->bevel.height, d.bands},
                              .origin = i > 0 ? body->origin : (gw_vec2){0, 0},
                              .node = m->body_nodes[i],
                              .is_diced = m->is_diced};
        gw_add_solid(&m->builder, &area, &form);
        gw_arena_close(scratch);
    }
}

static void warn_of_coarsening(mesher *m, detail d, int full)
{
    gw_buffer losses = {.arena = m->builder.arena};
    if (d.bands < m->bevel.bands) {
        gw_append(&losses, d.bands > 0 ? "the bevel is coarser" : "the bevel is left out");
    }
    if (tolerance_at(m, d) > m->tolerance) {
        gw_append_format(&losses, "%soutlines stray by up to %s pixels", losses.size ? " and " : "",
                         gw_number_text(m->builder.arena, tolerance_at(m, d)));
    }
    gw_warn(&m->report, m->place, "to fit %d triangles, %s; allow %d for the whole shape",
            m->options.max_triangles, gw_buffer_text(&losses), full);
}

static _Noreturn void refuse_budget(const mesher *m, int least, int scenery)
{
    gw_buffer advice = {.arena = m->builder.arena};
    gw_append(&advice, scenery > 0 ? ", or use lighter models" : "");
    gw_append(&advice, m->options.depth > 0 ? ", or give no depth" : "");
    gw_append(&advice, m->options.chunk > 0 ? ", or make chunks larger" : "");
    gw_fail(m->builder.arena, GW_OVER_LIMIT, m->place,
            "the mesh does not fit %d triangles: it needs at least %d, which are %d for scenery "
            "and %d for bodies with no bevel and the coarsest outlines; allow that many%s",
            m->options.max_triangles, least, scenery, least - scenery, gw_buffer_text(&advice));
}

static void remove_bodies(mesher *m, const gw_mesh_builder *before)
{
    m->builder.points.count = before->points.count;
    m->builder.vertices.count = before->vertices.count;
    m->builder.triangles.count = before->triangles.count;
}

// Replaces the bodies that were added since `before`. Returns the count of all triangles.
static int try_detail(mesher *m, const gw_mesh_builder *before, detail d)
{
    remove_bodies(m, before);
    add_bodies(m, d);
    return m->builder.triangles.count;
}

// Adds the bodies at the first detail that fits. The last is the cheapest to make, so it is tried
// first, to find out whether any will.
static void fit_bodies(mesher *m, int budget)
{
    const gw_mesh_builder before = m->builder;
    int least = budget == INT_MAX ? 0 : try_detail(m, &before, details[GW_COUNT_OF(details) - 1]);
    if (least > budget) {
        refuse_budget(m, least, before.triangles.count);
    }
    int full = GW_NONE;
    for (int i = 0; i < GW_COUNT_OF(details); i++) {
        detail d = details[i];
        if (d.bands > m->bevel.bands || (d.meters > 0 && tolerance_at(m, d) == m->tolerance)) {
            continue;
        }
        int count = try_detail(m, &before, d);
        if (count <= budget) {
            if (full != GW_NONE) {
                warn_of_coarsening(m, d, full);
            }
            return;
        }
        full = full == GW_NONE ? count : full;
    }
}

// Adds the bodies in full detail and diced for light, unless that takes over half of the budget.
static bool fit_diced_bodies(mesher *m, int budget)
{
    const gw_mesh_builder before = m->builder;
    m->is_diced = true;
    bool fits = try_detail(m, &before, (detail){m->bevel.bands, 0}) <= budget / 2;
    m->is_diced = false;
    if (!fits) {
        remove_bodies(m, &before);
    }
    return fits;
}

static void bake_light(mesher *m, int budget)
{
    int allowance = budget == INT_MAX ? MOST_ADDED_BY_LIGHT : budget - m->builder.triangles.count;
    bool is_finished = gw_bake_light(&m->builder, m->level, &m->options, allowance, &m->report);
    if (!is_finished && budget == INT_MAX) {
        gw_warn(&m->report, m->place,
                "the light is not fully refined within %d added triangles, so some shadows are "
                "blurred; allow more "
                "with the option 'max_triangles', or light the level in parts",
                MOST_ADDED_BY_LIGHT);
    }
}

static gw_mesh mesh_regions(gw_arena *arena, mesher *m, int budget)
{
    choose_bevel(m);
    choose_tolerance(m);
    gw_place_scenery(&m->builder, m->level, &m->options, &m->report);
    if (!m->options.light || !fit_diced_bodies(m, budget)) {
        fit_bodies(m, budget);
    }
    if (m->options.light) {
        bake_light(m, budget);
    }
    return gw_finish_builder(arena, &m->builder);
}

static gw_mesh mesh_volume(gw_arena *arena, mesher *m)
{
    gw_mesh_builder *builder = &m->builder;
    const gw_mesh_options *options = &m->options;
    if (options->depth > 0 || options->bevel > 0 || options->tolerance > 0) {
        gw_warn(&m->report, m->place,
                "depth, bevel and tolerance have no effect on a volume; leave them out");
    }
    gw_fitted_volume fitted =
        gw_fit_volume(builder->arena, m->level, options, &m->report, m->place);
    builder->chunk = fitted.chunk_side;
    gw_place_scenery(builder, fitted.level, options, &m->report);
    if (options->light) {
        gw_light_scenery_in_volume(builder, options);
    }
    gw_mesh mesh = gw_finish_builder(arena, builder);
    gw_add_water_nodes(arena, &mesh, m->level->volume);
    if (fitted.surface) {
        gw_add_regrouped_nodes(arena, &mesh, fitted.surface, m->level->volume, fitted.chunk_side,
                               options);
    } else {
        gw_add_volume_nodes(arena, &mesh, m->level->volume, options);
    }
    return mesh;
}

static void make_mesh(gw_arena *arena, void *context)
{
    mesher *m = context;
    const gw_level *level = m->level;
    check_arguments(arena, level, &m->options);
    m->report.arena = arena;
    m->grid = (gw_grid){level->grid, 1 / level->grid};
    m->place.file = level->file_count > 0 ? level->files[0] : NULL;
    gw_set_subject(arena, m->place);
    begin_builder(m, gw_arena_open(arena));
    add_nodes(m);
    int budget = m->options.max_triangles > 0 ? m->options.max_triangles : INT_MAX;
    gw_mesh mesh = level->volume ? mesh_volume(arena, m) : mesh_regions(arena, m, budget);
    gw_arena_close(m->builder.arena);
    mesh.warnings = m->report.warnings.items;
    mesh.warning_count = m->report.warnings.count;
    m->result = gw_publish(arena, &mesh, sizeof mesh);
}

gw_mesh *gw_make_mesh(const gw_level *level, const gw_mesh_options *options, gw_error *error)
{
    mesher m = {.level = level, .options = gw_default_mesh_options()};
    if (!gw_take_options(&m.options, options, error)) {
        return NULL;
    }
    return gw_run(m.options.host, error, make_mesh, &m) ? m.result : NULL;
}
