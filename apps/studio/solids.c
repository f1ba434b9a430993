#include "solids.h"

#include "shaders.h"

enum {
    SHADOW_SIDE = 2048
};

static vec3 sun = {-0.4F, 0.74F, 0.54F};
static GLint window_viewport[4];

void open_solid_renderer(solid_renderer *r)
{
    r->program = make_program(solid_vert, solid_frag);
    r->white = make_texture(1, 1, (gw_color[]){WHITE});
    r->palette = make_texture(1, 1, (gw_color[]){WHITE});
    glm_mat4_identity(r->sun_matrix);
    glGenTextures(1, &r->shadows);
    glBindTexture(GL_TEXTURE_2D, r->shadows);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_DEPTH_COMPONENT24, SHADOW_SIDE, SHADOW_SIDE, 0,
                 GL_DEPTH_COMPONENT, GL_FLOAT, NULL);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_COMPARE_MODE, GL_COMPARE_REF_TO_TEXTURE);
    glGenFramebuffers(1, &r->shadow_frame);
    glBindFramebuffer(GL_FRAMEBUFFER, r->shadow_frame);
    glFramebufferTexture2D(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, GL_TEXTURE_2D, r->shadows, 0);
    glDrawBuffer(GL_NONE);
    glReadBuffer(GL_NONE);
    glBindFramebuffer(GL_FRAMEBUFFER, 0);
}

void close_solid_renderer(solid_renderer *r)
{
    const GLuint textures[] = {r->white, r->palette, r->shadows};
    glDeleteFramebuffers(1, &r->shadow_frame);
    glDeleteTextures(COUNT_OF(textures), textures);
    glDeleteProgram(r->program);
}

static gw_vec3 transformed(mat4 transform, gw_vec3 v, float last)
{
    vec3 result;
    glm_mat4_mulv3(transform, (vec3){v.x, v.y, v.z}, last, result);
    if (last == 0) {
        glm_vec3_normalize(result);
    }
    return (gw_vec3){result[0], result[1], result[2]};
}

static float linear(uint8_t channel)
{
    return powf((float)channel / 255, 2.2F);
}

static void make_room(soup *into, int count)
{
    if (into->count + count > into->capacity) {
        into->capacity = 2 * (into->count + count);
        into->vertices = resized(into->vertices, into->capacity, sizeof *into->vertices);
    }
}

void add_primitive(soup *into, const gw_primitive *primitive, gw_color color, mat4 transform)
{
    int count = 3 * primitive->triangle_count;
    make_room(into, count);
    gw_vec3 paint = {linear(color.r), linear(color.g), linear(color.b)};
    for (int i = 0; i < count; i++) {
        uint32_t index = primitive->indices[i];
        gw_vec3 light = primitive->colors ? primitive->colors[index] : (gw_vec3){1, 1, 1};
        into->vertices[into->count++] = (solid_vertex){
            transformed(transform, primitive->positions[index], 1),
            transformed(transform, primitive->normals[index], 0),
            {paint.x * light.x, paint.y * light.y, paint.z * light.z},
            primitive->uvs ? primitive->uvs[index] : (gw_uv){0, 0},
        };
    }
}

void add_chunk(soup *into, const gw_volume_chunk *chunk, const gw_material *const *materials,
               mat4 transform)
{
    make_room(into, 3 * chunk->triangle_count);
    for (int i = 0; i < 3 * chunk->triangle_count; i++) {
        const gw_volume_vertex *v = &chunk->vertices[chunk->indices ? (int)chunk->indices[i] : i];
        gw_color color = materials[v->material]->color;
        into->vertices[into->count++] = (solid_vertex){
            transformed(transform, v->position, 1),
            transformed(transform, (gw_vec3){v->normal[0], v->normal[1], v->normal[2]}, 0),
            {linear(color.r), linear(color.g), linear(color.b)},
            {0, 0},
        };
    }
}

void upload_soup(solid *into, soup *from)
{
    if (!into->array) {
        glGenVertexArrays(1, &into->array);
        glGenBuffers(1, &into->buffer);
    }
    const size_t size = sizeof(solid_vertex);
    glBindVertexArray(into->array);
    glBindBuffer(GL_ARRAY_BUFFER, into->buffer);
    glBufferData(GL_ARRAY_BUFFER, from->count * (GLsizeiptr)size, from->vertices, GL_STATIC_DRAW);
    describe_attribute(0, 3, GL_FLOAT, false, size, offsetof(solid_vertex, position));
    describe_attribute(1, 3, GL_FLOAT, false, size, offsetof(solid_vertex, normal));
    describe_attribute(2, 3, GL_FLOAT, false, size, offsetof(solid_vertex, color));
    describe_attribute(3, 2, GL_FLOAT, false, size, offsetof(solid_vertex, uv));
    into->count = from->count;
    free(from->vertices);
    *from = (soup){0};
}

void close_solid(solid *s)
{
    glDeleteVertexArrays(1, &s->array);
    glDeleteBuffers(1, &s->buffer);
    *s = (solid){0};
}

void begin_shadows(solid_renderer *r, vec3 center, float reach)
{
    mat4 view;
    vec3 eye;
    glm_vec3_add(center, sun, eye);
    glm_lookat(eye, center, GLM_YUP, view);
    glm_ortho(-reach, reach, -reach, reach, -reach, reach + 2, r->sun_matrix);
    glm_mat4_mul(r->sun_matrix, view, r->sun_matrix);
    glGetIntegerv(GL_VIEWPORT, window_viewport);
    glBindFramebuffer(GL_FRAMEBUFFER, r->shadow_frame);
    glViewport(0, 0, SHADOW_SIDE, SHADOW_SIDE);
    glClear(GL_DEPTH_BUFFER_BIT);
    begin_solids(r, r->sun_matrix, true);
}

void end_shadows(void)
{
    end_solids();
    glBindFramebuffer(GL_FRAMEBUFFER, 0);
    glViewport(window_viewport[0], window_viewport[1], window_viewport[2], window_viewport[3]);
}

void begin_solids(const solid_renderer *r, mat4 matrix, bool is_lit)
{
    glEnable(GL_DEPTH_TEST);
    glEnable(GL_CULL_FACE);
    glUseProgram(r->program);
    glUniformMatrix4fv(glGetUniformLocation(r->program, "u_sun_matrix"), 1, GL_FALSE,
                       r->sun_matrix[0]);
    glUniform3fv(glGetUniformLocation(r->program, "u_sun"), 1, sun);
    glUniform1i(glGetUniformLocation(r->program, "u_is_lit"), is_lit);
    bind_texture(r->program, "u_palette", 1, GL_TEXTURE_2D, r->palette);
    bind_texture(r->program, "u_shadows", 2, GL_TEXTURE_2D, is_lit ? 0 : r->shadows);
    set_solid_matrix(r, matrix);
    use_materials(r, false);
}

void set_solid_matrix(const solid_renderer *r, mat4 matrix)
{
    glUniformMatrix4fv(glGetUniformLocation(r->program, "u_matrix"), 1, GL_FALSE, matrix[0]);
}

void use_materials(const solid_renderer *r, bool from_palette)
{
    glUniform1i(glGetUniformLocation(r->program, "u_has_materials"), from_palette);
    bind_texture(r->program, "u_texture", 0, GL_TEXTURE_2D, r->white);
}

void draw_solid(const solid_renderer *r, const solid *s)
{
    if (s->count > 0) {
        bind_texture(r->program, "u_texture", 0, GL_TEXTURE_2D, s->texture ? s->texture : r->white);
        glBindVertexArray(s->array);
        glDrawArrays(GL_TRIANGLES, 0, s->count);
    }
}

void end_solids(void)
{
    glDisable(GL_DEPTH_TEST);
    glDisable(GL_CULL_FACE);
}

bool is_box_in_view(mat4 matrix, gw_box box)
{
    vec4 planes[6];
    glm_frustum_planes(matrix, planes);
    vec3 corners[] = {{box.min.x, box.min.y, box.min.z}, {box.max.x, box.max.y, box.max.z}};
    return glm_aabb_frustum(corners, planes);
}
