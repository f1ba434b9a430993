// Nothing here looks further than a link's two neighbours, which a chain has as `before` and
// `after` where it is cut. And a strip's picture is laid by position, not by distance along the
// outline. So chunks agree where they meet, and an edit never shifts the art of a chunk that it did
// not touch.
#include "terrain/art/generated.h"

#include "base/text.h"
#include "geometry/decompose/triangulate.h"
#include "level/objects/ids.h"
#include "level/palette.h"
#include "math/trig.h"

#define WHITE ((gw_color){255, 255, 255, 255})
#define INK ((gw_color){27, 27, 40, 255})
#define GRASS ((gw_color){124, 198, 83, 255})
#define SENSOR_ALPHA 96

#define DEFAULT_WIDTH_METERS 0.5
#define LINE_WIDTH_METERS 0.12
#define LEAST_CORNER_COSINE 0.7 // of the turn: a corner turns by over 45 degrees

gw_art_generator gw_generator_of_terrain(gw_arena *arena, const gw_terrain *terrain)
{
    return (gw_art_generator){arena, terrain->materials.items, terrain->bounds, terrain->grid,
                              .meter = terrain->pixels_per_meter};
}

gw_art_generator gw_generator_of_level(gw_arena *arena, const gw_level *level)
{
    return (gw_art_generator){arena,
                              level->materials,
                              level->bounds,
                              {level->grid, 1 / level->grid},
                              .meter = level->pixels_per_meter};
}

static gw_growing_mesh *mesh_for(gw_art_generator *g, int order, const char *layer,
                                 const char *texture)
{
    gw_art_mesh style = gw_plain_style(g->first_order + order);
    style.layer = layer;
    style.source = texture;
    style.owner = g->body && g->body->type != GW_BODY_STATIC ? g->body->id : "";
    style.body = g->body ? g->body->id : GW_TERRAIN_ID;
    return gw_mesh_of_style(g->arena, &g->meshes, &style);
}

void gw_generate_fill(gw_art_generator *g, const gw_region *region)
{
    const gw_material *material = g->materials[region->material];
    gw_growing_mesh *mesh = mesh_for(g, GW_FILL_ORDER, material->name, material->texture);
    gw_triangles triangles = {region->triangles, region->triangle_count};
    if (region->triangle_count == 0) {
        triangles = gw_triangulate_region(g->arena, region, g->grid);
    }
    for (int i = 0; i < 3 * triangles.count; i++) {
        GW_PUSH(g->arena, mesh->triangles, mesh->vertices.count + triangles.indices[i]);
    }
    gw_color color = *material->texture ? WHITE : material->color;
    color.a = g->body && g->body->sensor ? SENSOR_ALPHA : color.a;
    gw_bounds frame =
        material->texture_spans_level ? g->bounds : (gw_bounds){{0, 0}, {g->meter, g->meter}};
    gw_vec2 size = gw_sub(frame.max, frame.min);
    for (const gw_ring *ring = region->rings; ring < region->rings + region->ring_count; ring++) {
        for (int i = 0; i < ring->count; i++) {
            gw_vec2 at = gw_sub(ring->points[i], frame.min);
            gw_vec2 uv = {size.x > 0 ? at.x / size.x : 0, size.y > 0 ? at.y / size.y : 0};
            GW_PUSH(g->arena, mesh->vertices, gw_make_art_vertex(ring->points[i], color, uv));
        }
    }
}

static gw_color mixed(gw_color a, gw_color b, double share)
{
    return (gw_color){(uint8_t)(a.r + (b.r - a.r) * share), (uint8_t)(a.g + (b.g - a.g) * share),
                      (uint8_t)(a.b + (b.b - a.b) * share), 255};
}

// In degrees: 0 for a level floor, 90 for a wall, 180 for a ceiling.
static double slope_of(gw_vec2 normal)
{
    return gw_angle((gw_vec2){-normal.y, fabs(normal.x)}) * (180 / GW_PI);
}

static bool grows_grass(const gw_art_generator *g, const gw_material *material)
{
    static const char *const names[] = {"ground", "earth", "dirt", "soil"};
    bool is_soil = false;
    for (int i = 0; i < GW_COUNT_OF(names); i++) {
        is_soil = is_soil || gw_same_text_any_case(g->materials[material->base]->name, names[i]);
    }
    return is_soil && !material->deadly;
}

// For a material that declares none: a light floor, and dark walls and ceilings. What tumbles or
// only senses has no floor.
static gw_edge_art plain_strip(const gw_art_generator *g, const gw_material *material, double slope)
{
    gw_edge_art strip = {.min_slope = GW_STEEPEST_FLOOR, .max_slope = 180, .texture = ""};
    strip.color = mixed(material->color, INK, 0.45);
    strip.width = 0.06 * g->meter;
    if (g->body && (g->body->type == GW_BODY_DYNAMIC || g->body->sensor)) {
        return strip;
    }
    if (slope <= GW_STEEPEST_FLOOR) {
        strip.min_slope = 0;
        strip.color = grows_grass(g, material) ? GRASS : mixed(material->color, WHITE, 0.3);
        strip.width = 0.17 * g->meter;
    } else if (slope >= 180 - GW_STEEPEST_FLOOR) {
        strip.width = 0.12 * g->meter;
    }
    return strip;
}

// The first of the material's edge art that suits a surface, or NULL.
static const gw_edge_art *edge_art_for(const gw_material *material, gw_edge_kind kind,
                                       gw_vec2 normal)
{
    double slope = slope_of(normal);
    for (int i = 0; i < material->edge_art_count; i++) {
        const gw_edge_art *art = material->edge_art[i];
        if (art->kind == kind && slope >= art->min_slope && slope <= art->max_slope &&
            art->facing * normal.x >= 0) {
            return art;
        }
    }
    return NULL;
}

static double width_of(const gw_art_generator *g, const gw_edge_art *art)
{
    return art->width > 0 ? art->width : DEFAULT_WIDTH_METERS * g->meter;
}

// A point of a chain, with the outward normals of the links that meet there. At a free end the two
// are the same.
typedef struct bend {
    gw_vec2 point, before, after;
} bend;

static gw_vec2 normal_of(gw_vec2 from, gw_vec2 to)
{
    return gw_perp(gw_normalize(gw_sub(from, to)));
}

static bend bend_at(const gw_chain *chain, int index)
{
    gw_vec2 point = chain->points[index];
    bool is_first = index == 0 && !chain->loop;
    bool is_last = index == chain->count - 1 && !chain->loop;
    gw_vec2 before =
        normal_of(is_first ? chain->before : chain->points[gw_before(index, chain->count)], point);
    gw_vec2 after =
        normal_of(point, is_last ? chain->after : chain->points[gw_after(index, chain->count)]);
    return (bend){point, is_first && !chain->has_before ? after : before,
                  is_last && !chain->has_after ? before : after};
}

// Outwards, and so long that a strip keeps its width round the bend, up to a right angle.
static gw_vec2 mitre_of(bend at)
{
    gw_vec2 sum = gw_add(at.before, at.after);
    return gw_mul(sum, 2 / gw_most(gw_dot(sum, sum), 2));
}

// The axis along which the strip's picture runs: x on floors and ceilings, and y on walls, unless
// that would stretch it to over twice its length.
static gw_vec2 axis_of(const gw_edge_art *strip, gw_vec2 along)
{
    bool is_wall =
        fabs((strip->min_slope + strip->max_slope) / 2 - 90) < 45 && strip->min_slope > 0;
    if (is_wall ? fabs(along.y) >= 0.5 : fabs(along.x) < 0.5) {
        return (gw_vec2){0, along.y < 0 ? -1 : 1};
    }
    return (gw_vec2){along.x < 0 ? -1 : 1, 0};
}

static void add_strip(gw_art_generator *g, const gw_edge_art *strip, bend from, bend to)
{
    double width = width_of(g, strip);
    gw_vec2 axis = axis_of(strip, gw_perp(from.after));
    axis = gw_mul(axis, 1 / (strip->length > 0 ? strip->length : width));
    // The picture repeats both ways, so filtering must not reach from its top to its bottom.
    double inset = gw_least(0.5 / width, 0.1);
    gw_art_vertex corners[4];
    for (int i = 0; i < 4; i++) {
        bend end = i == 0 || i == 3 ? from : to;
        double v = i >= 2;
        gw_vec2 point = gw_mul_add(end.point, strip->overhang - v * width, mitre_of(end));
        gw_vec2 uv = {gw_dot(point, axis), v > 0 ? 1 - inset : inset};
        corners[i] = gw_make_art_vertex(point, strip->color, *strip->texture ? uv : (gw_vec2){0});
    }
    int order = strip->min_slope == 0 ? GW_FLOOR_STRIP_ORDER : GW_STRIP_ORDER;
    gw_add_art_polygon(g->arena, mesh_for(g, order, "", strip->texture), corners, 4);
}

static void add_corner(gw_art_generator *g, const gw_material *material, bend at)
{
    if (gw_dot(at.before, at.after) >= LEAST_CORNER_COSINE) {
        return;
    }
    gw_edge_kind kind = gw_cross(at.before, at.after) > 0 ? GW_EDGE_CONVEX : GW_EDGE_CONCAVE;
    const gw_edge_art *art = edge_art_for(material, kind, gw_add(at.before, at.after));
    if (!art) {
        return;
    }
    double width = width_of(g, art);
    gw_vec2 center = gw_mul_add(at.point, art->overhang - width / 2, mitre_of(at));
    gw_art_vertex corners[4];
    for (int i = 0; i < 4; i++) {
        gw_vec2 uv = {i == 1 || i == 2, i >= 2};
        gw_vec2 point = gw_mul_add(center, width, gw_sub(uv, (gw_vec2){0.5, 0.5}));
        corners[i] = gw_make_art_vertex(point, art->color, uv);
    }
    gw_add_art_polygon(g->arena, mesh_for(g, GW_CORNER_ORDER, "", art->texture), corners, 4);
}

static void add_link(gw_art_generator *g, const gw_material *material, bool is_line, bend from,
                     bend to)
{
    if (is_line) {
        gw_edge_art line = {.texture = "", .color = mixed(material->color, INK, 0.45)};
        line.width = LINE_WIDTH_METERS * g->meter;
        line.overhang = line.width / 2;
        add_strip(g, &line, from, to);
    } else if (material->edge_art_count == 0) {
        gw_edge_art strip = plain_strip(g, material, slope_of(from.after));
        add_strip(g, &strip, from, to);
    } else {
        const gw_edge_art *strip = edge_art_for(material, GW_EDGE_STRIP, from.after);
        if (strip) {
            add_strip(g, strip, from, to);
        }
        add_corner(g, material, from);
    }
}

static void add_chain(gw_art_generator *g, const gw_chain *chain)
{
    bool is_line = chain->two_sided || (g->body && g->body->region_count == 0);
    bend from = bend_at(chain, 0);
    for (int i = 0; i < chain->count - !chain->loop; i++) {
        bend to = bend_at(chain, gw_after(i, chain->count));
        add_link(g, g->materials[chain->materials[i]], is_line, from, to);
        from = to;
    }
}

static void add_solid(gw_art_generator *g, gw_regions regions, const gw_chain *chains, int count)
{
    for (int i = 0; i < regions.count; i++) {
        gw_generate_fill(g, &regions.items[i]);
    }
    for (int i = 0; i < count; i++) {
        add_chain(g, &chains[i]);
    }
}

void gw_generate_chunk(gw_art_generator *g, const gw_terrain_chunk *chunk)
{
    g->body = NULL;
    add_solid(g, (gw_regions){chunk->regions, chunk->region_count}, chunk->chains,
              chunk->chain_count);
}

void gw_generate_body(gw_art_generator *g, const gw_body *body)
{
    g->body = body;
    add_solid(g, (gw_regions){body->regions, body->region_count}, body->chains, body->chain_count);
}
