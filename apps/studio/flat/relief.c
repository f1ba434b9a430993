#include "relief.h"

#include "patterns.h"
#include "terminal.h"

// The damaged level's bodies are those that the terrain still has, in the same order.
static void note_bodies(relief *shown, const world *w, const gw_level *damaged)
{
    shown->bodies = new_zeroed(damaged->body_count, sizeof *shown->bodies);
    for (int i = 1, next = 1; i < gw_terrain_body_count(w->terrain); i++) {
        if (gw_get_terrain_body(w->terrain, i)) {
            shown->bodies[next] = (meshed_body){i, damaged->bodies[next]->origin};
            next++;
        }
    }
}

static gw_mesh *make_mesh(relief *shown, const world *w, gw_mesh_options options)
{
    gw_error error;
    gw_level *damaged = required(gw_level_of_terrain(w->level, w->terrain, &error), &error);
    gw_assets *assets = gw_load_assets(w->level, options.host, &error);
    if (!assets) {
        report_error(&error);
    }
    options.assets = assets;
    options.light = true;
    options.depth = options.depth > 0 ? options.depth : 3 * w->meter;
    options.bevel = options.bevel > 0 ? options.bevel : 0.2 * w->meter;
    options.chunk = options.chunk > 0 ? options.chunk : 12 * w->meter;
    options.tolerance = fmax(options.tolerance, 0);
    gw_mesh *mesh = required(gw_make_mesh(damaged, &options, &error), &error);
    note_bodies(shown, w, damaged);
    gw_free(assets);
    gw_free(damaged);
    return mesh;
}

static solid make_solid(scene *s, const gw_mesh *mesh, const gw_primitive *primitive)
{
    bool is_levels = primitive->material < s->material_count;
    bool is_pattern = is_levels && s->patterns[primitive->material];
    soup triangles = {0};
    add_primitive(&triangles, primitive,
                  is_levels ? WHITE : mesh->materials[primitive->material]->color,
                  GLM_MAT4_IDENTITY);
    for (int i = 0; is_pattern && i < triangles.count; i++) {
        triangles.vertices[i].uv.u /= PATTERN_METERS;
        triangles.vertices[i].uv.v /= PATTERN_METERS;
    }
    solid made = {0};
    if (is_levels) {
        made.texture =
            is_pattern ? s->patterns[primitive->material] : s->paints[primitive->material].texture;
    }
    upload_soup(&made, &triangles);
    return made;
}

static void open_relief(relief *shown, scene *s, gw_mesh_options options)
{
    gw_mesh *mesh = shown->mesh = make_mesh(shown, s->world, options);
    for (int n = 0; n < mesh->node_count; n++) {
        shown->chunk_count += mesh->nodes[n]->type == GW_NODE_CHUNK;
        for (int p = 0; p < mesh->nodes[n]->primitive_count; p++) {
            APPEND(shown->solids, shown->solid_count,
                   make_solid(s, mesh, mesh->nodes[n]->primitives[p]));
        }
    }
}

void close_relief(relief *shown)
{
    for (int i = 0; i < shown->solid_count; i++) {
        close_solid(&shown->solids[i]);
    }
    free(shown->bodies);
    free(shown->solids);
    gw_free(shown->mesh);
    *shown = (relief){0};
}

// From a little above, at about what the flat view shows.
static void aim_camera(const scene *s, mat4 matrix)
{
    const float field = 0.6F;
    gw_vec2 size = times(minus(s->view.max, s->view.min), 1 / s->world->meter);
    gw_vec2 center = times(plus(s->view.min, 1, s->view.max), 0.5 / s->world->meter);
    float distance = (float)size.y / 2 / tanf(field / 2);
    vec3 target = {(float)center.x, (float)-center.y, 0};
    mat4 view;
    glm_lookat((vec3){target[0] + 0.12F * distance, target[1] + 0.22F * distance, 0.95F * distance},
               target, GLM_YUP, view);
    glm_perspective(field, (float)(size.x / size.y), distance / 10, distance * 10, matrix);
    glm_mat4_mul(matrix, view, matrix);
}

// Returns false if its body has gone.
static bool place_node(const relief *shown, const world *w, const gw_node *node, mat4 matrix)
{
    if (node->type != GW_NODE_BODY) {
        return true;
    }
    meshed_body body = shown->bodies[node->source];
    stance now = stance_of(w, body.index);
    gw_vec2 at = times(point_in(now, body.origin), 1 / w->meter);
    glm_translate(matrix, (vec3){(float)at.x, (float)-at.y, 0});
    glm_rotate_z(matrix, (float)-atan2(now.turn.y, now.turn.x), matrix);
    return live_body(w, body.index) != NULL;
}

void draw_relief(relief *shown, scene *s, const solid_renderer *r, gw_mesh_options options)
{
    if (!shown->mesh) {
        open_relief(shown, s, options);
    }
    mat4 camera;
    aim_camera(s, camera);
    begin_solids(r, camera, true);
    shown->chunks_drawn = 0;
    for (int n = 0, first = 0; n < shown->mesh->node_count;
         first += shown->mesh->nodes[n++]->primitive_count) {
        const gw_node *node = shown->mesh->nodes[n];
        mat4 matrix;
        glm_mat4_copy(camera, matrix);
        if (place_node(shown, s->world, node, matrix) && node->primitive_count > 0 &&
            is_box_in_view(matrix, node->bounds)) {
            shown->chunks_drawn += node->type == GW_NODE_CHUNK;
            set_solid_matrix(r, matrix);
            for (int p = 0; p < node->primitive_count; p++) {
                draw_solid(r, &shown->solids[first + p]);
            }
        }
    }

    // What has no mesh stands flat, in the middle of the depth.
    float pixel = (float)(1 / s->world->meter);
    glm_scale(camera, (vec3){pixel, -pixel, 1});
    glDisable(GL_CULL_FACE);
    glDepthMask(GL_FALSE);
    begin_batch(s->batch, camera);
    draw_joints(s, false);
    draw_entities(s, false);
    draw_player(s);
    draw_ball(s, NULL);
    flush_batch(s->batch);
    glDepthMask(GL_TRUE);
    end_solids();
}
