#include "scene.h"

#include "patterns.h"

static paint paint_of(scene *s, int index)
{
    const gw_level *level = s->world->level;
    const gw_material *material = level->materials[index];
    double meter = level->pixels_per_meter;
    GLuint texture = find_picture(&s->pictures, material->texture, rgba(0)).texture;
    if (texture && material->texture_spans_level) {
        return (paint){texture, level->bounds.min, minus(level->bounds.max, level->bounds.min),
                       SAMPLE_CLAMPED};
    }
    if (texture) {
        return (paint){.texture = texture, .size = {meter, meter}};
    }
    gw_color *pixels = new_zeroed(PATTERN_SIDE * PATTERN_SIDE, sizeof *pixels);
    make_pattern(level->materials[material->base], pixels);
    s->patterns[index] = make_texture(PATTERN_SIDE, PATTERN_SIDE, pixels);
    free(pixels);
    return (paint){.texture = s->patterns[index],
                   .size = {PATTERN_METERS * meter, PATTERN_METERS * meter}};
}

void open_scene(scene *s, batch *b, world *w)
{
    const gw_level *level = w->level;
    *s = (scene){.batch = b, .world = w, .material_count = level->material_count};
    s->pictures.level = level;
    s->paints = new_zeroed(s->material_count, sizeof *s->paints);
    s->patterns = new_zeroed(s->material_count, sizeof *s->patterns);
    for (int i = 0; i < s->material_count; i++) {
        s->paints[i] = paint_of(s, i);
    }
    open_art(s);
    open_painted_look(s, w->terrain);
}

void close_scene(scene *s)
{
    close_painted_look(s);
    glDeleteTextures(s->material_count, s->patterns);
    close_gallery(&s->pictures);
    free(s->owners);
    free(s->paints);
    free(s->patterns);
}

void visit_chunks(scene *s, body_visitor *visit, const void *context)
{
    for (int id = 0; id < gw_terrain_chunk_count(s->world->terrain); id++) {
        const gw_terrain_chunk *chunk = gw_get_terrain_chunk(s->world->terrain, id);
        if (chunk && is_in_view(s, chunk->bounds)) {
            gw_body part = {.id = "",
                            .regions = chunk->regions,
                            .region_count = chunk->region_count,
                            .pieces = chunk->pieces,
                            .piece_count = chunk->piece_count,
                            .chains = chunk->chains,
                            .chain_count = chunk->chain_count};
            visit(s, &part, context);
        }
    }
}

void visit_bodies(scene *s, body_visitor *visit, const void *context)
{
    const world *w = s->world;
    for (int i = 1; i < gw_terrain_body_count(w->terrain); i++) {
        if (live_body(w, i)) {
            s->batch->stance = stance_of(w, i);
            visit(s, live_body(w, i), context);
        }
    }
    s->batch->stance = AS_DRAWN;
}

void outline_triangles(scene *s, const gw_region *region, double width, gw_color color)
{
    int count = 0;
    for (int r = 0; r < region->ring_count; r++) {
        count += region->rings[r].count;
    }
    gw_vec2 *points = new_zeroed(count, sizeof *points);
    for (int r = 0, first = 0; r < region->ring_count; first += region->rings[r++].count) {
        memcpy(points + first, region->rings[r].points,
               (size_t)region->rings[r].count * sizeof *points);
    }
    for (const int *of = region->triangles; of < region->triangles + 3 * region->triangle_count;
         of += 3) {
        for (int k = 0; k < 3; k++) {
            add_line(s->batch, points[of[k]], points[of[(k + 1) % 3]], width, color);
        }
    }
    free(points);
}
