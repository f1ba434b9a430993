#include "volume_view.h"

#include "batch.h"
#include "solids.h"
#include "water_view.h"

typedef struct chunk_buffers {
    GLuint array, vertices, indices, occlusion;
    int vertex_capacity, triangle_capacity;
} chunk_buffers;

struct volume_view {
    batch batch;
    solid_renderer renderer;
    water_view water;
    soup passing;
    const gw_level *level;
    const gw_volume *volume;
    const gw_assets *assets;
    chunk_buffers *chunks;
    int chunk_count;
    bool *fallen; // for each entity
    solid models, shells, islands;
    bool models_are_stale, shadows_are_stale;
    bool hides_starts; // whose markers would swallow a character that stands there

    gw_vec3 size;
    vec3 target, eye;
    float yaw, pitch, distance;
    mat4 matrix;
};

volume_view *open_volume_view(void)
{
    volume_view *view = new_zeroed(1, sizeof *view);
    open_batch(&view->batch);
    open_solid_renderer(&view->renderer);
    open_water_view(&view->water);
    return view;
}

static void free_chunks(volume_view *view)
{
    for (int i = 0; i < view->chunk_count; i++) {
        chunk_buffers *chunk = &view->chunks[i];
        glDeleteVertexArrays(1, &chunk->array);
        glDeleteBuffers(1, &chunk->vertices);
        glDeleteBuffers(1, &chunk->indices);
        glDeleteBuffers(1, &chunk->occlusion);
    }
    free(view->chunks);
    free(view->fallen);
}

void close_volume_view(volume_view *view)
{
    free_chunks(view);
    close_solid(&view->models);
    close_solid(&view->shells);
    close_solid(&view->islands);
    free(view->passing.vertices);
    close_water_view(&view->water);
    close_solid_renderer(&view->renderer);
    close_batch(&view->batch);
    free(view);
}

static void bind_chunk(chunk_buffers *buffers, const gw_volume_chunk *chunk)
{
    const size_t size = sizeof(gw_volume_vertex);
    if (!buffers->array) {
        glGenVertexArrays(1, &buffers->array);
        glGenBuffers(1, &buffers->vertices);
        glGenBuffers(1, &buffers->indices);
        glGenBuffers(1, &buffers->occlusion);
    }
    glBindVertexArray(buffers->array);
    glBindBuffer(GL_ARRAY_BUFFER, buffers->vertices);
    glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, buffers->indices);
    if (buffers->vertex_capacity != chunk->vertex_capacity ||
        buffers->triangle_capacity != chunk->triangle_capacity) {
        buffers->vertex_capacity = chunk->vertex_capacity;
        buffers->triangle_capacity = chunk->triangle_capacity;
        glBufferData(GL_ARRAY_BUFFER, chunk->vertex_capacity * (GLsizeiptr)size, NULL,
                     GL_DYNAMIC_DRAW);
        glBufferData(GL_ELEMENT_ARRAY_BUFFER, chunk->indices ? chunk->triangle_capacity * 12 : 0,
                     NULL, GL_DYNAMIC_DRAW);
        describe_attribute(0, 3, GL_FLOAT, false, size, offsetof(gw_volume_vertex, position));
        describe_attribute(1, 3, GL_BYTE, true, size, offsetof(gw_volume_vertex, normal));
        describe_attribute(4, 1, GL_UNSIGNED_BYTE, false, size,
                           offsetof(gw_volume_vertex, material));
        if (chunk->occlusion) {
            glBindBuffer(GL_ARRAY_BUFFER, buffers->occlusion);
            glBufferData(GL_ARRAY_BUFFER, chunk->vertex_capacity, NULL, GL_DYNAMIC_DRAW);
            describe_attribute(5, 1, GL_UNSIGNED_BYTE, true, 1, 0);
        }
    }
}

static int upload_ranges(GLenum target, GLuint buffer, const void *items, int size,
                         const gw_range *ranges, int count)
{
    int bytes = 0;
    glBindBuffer(target, buffer);
    for (int i = 0; items && i < count; i++) {
        glBufferSubData(target, ranges[i].first * size, ranges[i].count * size,
                        (const char *)items + ranges[i].first * size);
        bytes += ranges[i].count * size;
    }
    return bytes;
}

static int upload_chunk(volume_view *view, const gw_volume_upload *upload)
{
    const gw_volume_chunk *chunk = upload->chunk;
    chunk_buffers *buffers = &view->chunks[chunk->id];
    bind_chunk(buffers, chunk);
    view->shadows_are_stale = true;
    return upload_ranges(GL_ARRAY_BUFFER, buffers->vertices, chunk->vertices,
                         sizeof *chunk->vertices, upload->vertices, upload->vertex_range_count) +
           upload_ranges(GL_ARRAY_BUFFER, buffers->occlusion, chunk->occlusion, 1, upload->vertices,
                         upload->vertex_range_count) +
           upload_ranges(GL_ELEMENT_ARRAY_BUFFER, buffers->indices, chunk->indices,
                         sizeof *chunk->indices, upload->indices, upload->index_range_count);
}

int upload_changes(volume_view *view, const gw_volume_uploads *uploads)
{
    int bytes = 0;
    for (int i = 0; i < uploads->count; i++) {
        bytes += upload_chunk(view, uploads->items[i]);
    }
    return bytes;
}

static void frame_volume(volume_view *view, gw_vec3 size)
{
    view->size = size;
    glm_vec3_copy((vec3){size.x / 2, size.y * 0.33F, size.z / 2}, view->target);
    view->distance = 1.12F * glm_vec3_norm((vec3){size.x, size.y, size.z});
    view->yaw = 0.6F;
    view->pitch = 0.45F;
}

void show_volume(volume_view *view, const gw_level *level, const gw_volume *volume,
                 const gw_assets *assets)
{
    free_chunks(view);
    view->level = level;
    view->volume = volume;
    view->assets = assets;
    view->chunk_count = gw_volume_chunk_count(volume);
    view->chunks = new_zeroed(view->chunk_count, sizeof *view->chunks);
    view->fallen = new_zeroed(level->entity_count, sizeof *view->fallen);
    view->models_are_stale = view->shadows_are_stale = true;
    for (int id = 0; id < view->chunk_count; id++) {
        const gw_volume_chunk *chunk = gw_get_volume_chunk(volume, id);
        if (chunk->vertex_capacity > 0) {
            upload_chunk(view, &(gw_volume_upload){chunk, &(gw_range){0, chunk->vertex_count}, 1,
                                                   &(gw_range){0, 3 * chunk->triangle_count},
                                                   chunk->indices != NULL});
        }
    }
    gw_color palette[256] = {{0}};
    for (int i = 0; i < level->material_count; i++) {
        palette[i] = level->materials[i]->color;
    }
    glDeleteTextures(1, &view->renderer.palette);
    view->renderer.palette = make_texture(COUNT_OF(palette), 1, palette);
    gw_vec3 size = gw_volume_size(volume);
    if (size.x != view->size.x || size.y != view->size.y || size.z != view->size.z) {
        frame_volume(view, size);
    }
}

static void set_fallen(volume_view *view, const gw_entity *const *entities, int count, bool fallen)
{
    for (int e = 0; e < count; e++) {
        for (int i = 0; i < view->level->entity_count; i++) {
            if (strcmp(view->level->entities[i]->id, entities[e]->id) == 0) {
                view->fallen[i] = fallen;
            }
        }
        view->models_are_stale = true;
    }
}

void follow_entities(volume_view *view, const gw_volume_report *report)
{
    set_fallen(view, report->restored, report->restored_count, false);
    set_fallen(view, report->fallen, report->fallen_count, true);
}

void show_islands(volume_view *view, const posed_island *islands, int count)
{
    soup triangles = {0};
    for (int i = 0; i < count; i++) {
        const posed_island *pose = &islands[i];
        gw_quat turn = pose->rotation;
        mat4 transform;
        glm_translate_make(transform, (vec3){pose->position.x, pose->position.y, pose->position.z});
        glm_quat_rotate(transform, (versor){turn.x, turn.y, turn.z, turn.w}, transform);
        add_chunk(&triangles, pose->island->mesh, view->level->materials, transform);
    }
    view->shadows_are_stale |= count > 0 || view->islands.count > 0;
    upload_soup(&view->islands, &triangles);
}

// A diamond that stands on its tip, for shells and for entities that have no model.
static void add_marker(soup *into, gw_color color, mat4 transform)
{
    static const gw_vec3 corners[] = {{0, 0, 0},     {0.6F, 1, 0},  {0, 1, 0.6F},
                                      {-0.6F, 1, 0}, {0, 1, -0.6F}, {0, 2, 0}};
    static const gw_vec3 normals[] = {{0, -1, 0}, {1, 0, 0},  {0, 0, 1},
                                      {-1, 0, 0}, {0, 0, -1}, {0, 1, 0}};
    static const uint32_t faces[] = {0, 1, 2, 0, 2, 3, 0, 3, 4, 0, 4, 1,
                                     5, 2, 1, 5, 3, 2, 5, 4, 3, 5, 1, 4};
    gw_primitive diamond = {
        .positions = corners, .normals = normals, .indices = faces, .triangle_count = 8};
    add_primitive(into, &diamond, color, transform);
}

static const gw_model *model_of(const gw_assets *assets, const gw_entity *entity)
{
    const gw_property *name = gw_find_property(entity->properties, "model");
    for (int i = 0; assets && name && i < assets->model_count; i++) {
        if (strcmp(assets->models[i]->name, name->text) == 0) {
            return assets->models[i];
        }
    }
    return NULL;
}

static void add_entity(soup *into, const gw_entity *entity, const gw_model *model)
{
    mat4 transform;
    glm_translate_make(
        transform, (vec3){(float)entity->position.x, (float)entity->position.y, (float)entity->z});
    const gw_property *align = gw_find_property(entity->properties, "align");
    if (align && align->number != 0) {
        versor lean;
        glm_quat_from_vecs(GLM_YUP, (vec3){entity->normal.x, entity->normal.y, entity->normal.z},
                           lean);
        glm_quat_rotate(transform, lean, transform);
    }
    glm_rotate_y(transform, (float)entity->angle, transform);
    glm_scale_uni(transform, (float)entity->scale);
    for (int p = 0; model && p < model->primitive_count; p++) {
        const gw_primitive *primitive = model->primitives[p];
        add_primitive(into, primitive, model->materials[primitive->material]->color, transform);
    }
    if (!model) {
        add_marker(into, rgba(0xFF4070FF), transform);
    }
}

static void rebuild_models(volume_view *view)
{
    soup triangles = {0};
    for (int i = 0; i < view->level->entity_count; i++) {
        const gw_entity *entity = view->level->entities[i];
        if (!view->fallen[i] && !(view->hides_starts && strcmp(entity->kind, "start") == 0)) {
            add_entity(&triangles, entity, model_of(view->assets, entity));
        }
    }
    upload_soup(&view->models, &triangles);
    view->models_are_stale = false;
}

// `field` is the least angle of view from top to bottom, and `near` the least distance.
static void aim_camera(volume_view *view, const window *win, vec3 target, float field, float near)
{
    mat4 look;
    glm_lookat(view->eye, target, GLM_YUP, look);
    float aspect = (float)win->width / (float)SDL_max(win->height, 1);
    field = fmaxf(field, 2 * atanf(0.54F / aspect)); // a narrow view still spans the volume
    glm_perspective(field, aspect, near, view->distance + 8000, view->matrix);
    glm_mat4_mul(view->matrix, look, view->matrix);
}

static void hide_starts(volume_view *view, bool hides)
{
    if (view->hides_starts != hides) {
        view->hides_starts = hides;
        view->models_are_stale = view->shadows_are_stale = true;
    }
}

void look_from(volume_view *view, const window *win, gw_vec3 eye, gw_vec3 target)
{
    glm_vec3_copy((vec3){eye.x, eye.y, eye.z}, view->eye);
    aim_camera(view, win, (vec3){target.x, target.y, target.z}, 0.95F, 0.2F);
    hide_starts(view, true);
}

void steer_camera(volume_view *view, const window *win, bool turning)
{
    view->yaw -= turning ? (float)win->motion.x / 200 : 0;
    view->pitch = glm_clamp(view->pitch + (turning ? (float)win->motion.y / 200 : 0), -1.5F, 1.5F);
    view->distance = glm_clamp(view->distance * powf(0.88F, (float)win->wheel), 1, 20000);
    vec3 back = {sinf(view->yaw) * cosf(view->pitch), sinf(view->pitch),
                 cosf(view->yaw) * cosf(view->pitch)};
    vec3 right = {cosf(view->yaw), 0, -sinf(view->yaw)};
    float pace = (float)(win->steps * STEP_SECONDS) * (20 + view->distance / 3);
    int forwards =
        key_held(SDL_SCANCODE_W, SDL_SCANCODE_UP) - key_held(SDL_SCANCODE_S, SDL_SCANCODE_DOWN);
    int sideways =
        key_held(SDL_SCANCODE_D, SDL_SCANCODE_RIGHT) - key_held(SDL_SCANCODE_A, SDL_SCANCODE_LEFT);
    int upwards = key_held(SDL_SCANCODE_E, SDL_SCANCODE_PAGEUP) -
                  key_held(SDL_SCANCODE_Q, SDL_SCANCODE_PAGEDOWN);
    glm_vec3_muladds(back, (float)-forwards * pace, view->target);
    glm_vec3_muladds(right, (float)sideways * pace, view->target);
    view->target[1] += (float)upwards * pace;

    glm_vec3_copy(view->target, view->eye);
    glm_vec3_muladds(back, view->distance, view->eye);
    aim_camera(view, win, view->target, 0.66F, 0.5F);
    hide_starts(view, false);
}

const float *camera_matrix(const volume_view *view)
{
    return view->matrix[0];
}

gw_vec3 camera_eye(const volume_view *view)
{
    return (gw_vec3){view->eye[0], view->eye[1], view->eye[2]};
}

gw_vec3 ray_through(volume_view *view, const window *win, gw_vec2 point, gw_vec3 *way)
{
    vec3 far;
    glm_unproject((vec3){(float)point.x, (float)(win->height - point.y), 0.99F}, view->matrix,
                  (vec4){0, 0, (float)win->width, (float)win->height}, far);
    glm_vec3_sub(far, view->eye, far);
    glm_vec3_normalize(far);
    *way = (gw_vec3){far[0], far[1], far[2]};
    return camera_eye(view);
}

static void draw_ground(volume_view *view, mat4 matrix)
{
    use_materials(&view->renderer, true);
    for (int id = 0; id < view->chunk_count; id++) {
        const gw_volume_chunk *chunk = gw_get_volume_chunk(view->volume, id);
        if (chunk->triangle_count > 0 && is_box_in_view(matrix, chunk->bounds)) {
            glBindVertexArray(view->chunks[id].array);
            if (chunk->indices) {
                glDrawElements(GL_TRIANGLES, 3 * chunk->triangle_count, GL_UNSIGNED_INT, NULL);
            } else {
                glDrawArrays(GL_TRIANGLES, 0, chunk->vertex_count);
            }
        }
    }
    use_materials(&view->renderer, false);
    draw_solid(&view->renderer, &view->models);
    draw_solid(&view->renderer, &view->islands);
}

struct soup *passing_triangles(volume_view *view)
{
    return &view->passing;
}

void draw_volume(volume_view *view, const gw_vec3 *shells, int shell_count)
{
    draw_sky(&view->batch, rgba(0x5F9FDCFF), rgba(0xDCEBF2FF));
    if (!view->volume) {
        return;
    }
    if (view->models_are_stale) {
        rebuild_models(view);
    }
    if (view->shadows_are_stale) {
        vec3 half = {view->size.x / 2, view->size.y / 2, view->size.z / 2};
        begin_shadows(&view->renderer, half, glm_vec3_norm(half) + 4);
        draw_ground(view, view->renderer.sun_matrix);
        end_shadows();
        view->shadows_are_stale = false;
    }
    for (int i = 0; i < shell_count; i++) {
        mat4 transform;
        glm_translate_make(transform, (vec3){shells[i].x, shells[i].y - 1, shells[i].z});
        add_marker(&view->passing, rgba(0xFFB020FF), transform);
    }
    upload_soup(&view->shells, &view->passing);
    begin_solids(&view->renderer, view->matrix, false);
    draw_ground(view, view->matrix);
    draw_solid(&view->renderer, &view->shells);
    end_solids();
    draw_water(&view->water, &view->batch, view->volume, view->matrix, view->eye);
}
