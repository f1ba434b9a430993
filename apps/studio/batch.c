#include "batch.h"

#include "shaders.h"

enum {
    CAPACITY = 3 * 8192
};

typedef struct batch_vertex {
    float x, y, u, v;
    gw_color color;
} vertex;

void open_batch(batch *b)
{
    b->flat_program = make_program(flat_vert, flat_frag);
    b->white = make_texture(1, 1, (gw_color[]){WHITE});
    b->vertices = new_zeroed(CAPACITY, sizeof(vertex));
    b->count = 0;
    for (int i = SAMPLE_CLAMPED; i < SAMPLING_COUNT; i++) {
        bool is_nearest = i == SAMPLE_NEAREST;
        glGenSamplers(1, &b->samplers[i]);
        glSamplerParameteri(b->samplers[i], GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
        glSamplerParameteri(b->samplers[i], GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
        glSamplerParameteri(b->samplers[i], GL_TEXTURE_MAG_FILTER,
                            is_nearest ? GL_NEAREST : GL_LINEAR);
        glSamplerParameteri(b->samplers[i], GL_TEXTURE_MIN_FILTER,
                            is_nearest ? GL_NEAREST : GL_LINEAR_MIPMAP_LINEAR);
    }
    glGenVertexArrays(1, &b->array);
    glGenBuffers(1, &b->buffer);
    glBindVertexArray(b->array);
    glBindBuffer(GL_ARRAY_BUFFER, b->buffer);
    describe_attribute(0, 2, GL_FLOAT, false, sizeof(vertex), offsetof(vertex, x));
    describe_attribute(1, 2, GL_FLOAT, false, sizeof(vertex), offsetof(vertex, u));
    describe_attribute(2, 4, GL_UNSIGNED_BYTE, true, sizeof(vertex), offsetof(vertex, color));
}

void close_batch(batch *b)
{
    glDeleteProgram(b->flat_program);
    glDeleteTextures(1, &b->white);
    glDeleteSamplers(SAMPLING_COUNT, b->samplers);
    glDeleteVertexArrays(1, &b->array);
    glDeleteBuffers(1, &b->buffer);
    free(b->vertices);
}

void begin_batch(batch *b, mat4 matrix)
{
    glm_mat4_copy(matrix, b->matrix);
    b->program = b->flat_program;
    b->stance = AS_DRAWN;
    b->paint = PLAIN;
}

void flush_batch(batch *b)
{
    if (b->count == 0) {
        return;
    }
    glEnable(GL_BLEND);
    glBlendFuncSeparate(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA, GL_ZERO, GL_ONE);
    glUseProgram(b->program);
    glUniformMatrix4fv(glGetUniformLocation(b->program, "u_matrix"), 1, GL_FALSE, b->matrix[0]);
    bind_texture(b->program, "u_texture", 0, GL_TEXTURE_2D,
                 b->paint.texture ? b->paint.texture : b->white);
    glBindVertexArray(b->array);
    glBindBuffer(GL_ARRAY_BUFFER, b->buffer);
    glBufferData(GL_ARRAY_BUFFER, b->count * (GLsizeiptr)sizeof(vertex), b->vertices,
                 GL_STREAM_DRAW);
    glBindSampler(0, b->samplers[b->paint.sampling]);
    glDrawArrays(GL_TRIANGLES, 0, b->count);
    glBindSampler(0, 0);
    glDisable(GL_BLEND);
    b->count = 0;
}

void use_paint(batch *b, paint wanted)
{
    if (wanted.texture != b->paint.texture || wanted.sampling != b->paint.sampling) {
        flush_batch(b);
    }
    b->paint = wanted;
}

static void add_vertex(batch *b, gw_vec2 point, gw_vec2 uv, gw_color color)
{
    if (b->count == CAPACITY) {
        flush_batch(b);
    }
    gw_vec2 at = point_in(b->stance, point);
    b->vertices[b->count++] = (vertex){(float)at.x, (float)at.y, (float)uv.x, (float)uv.y, color};
}

void add_triangle(batch *b, gw_vec2 p, gw_vec2 q, gw_vec2 r, gw_color color)
{
    const gw_vec2 corners[] = {p, q, r};
    for (int i = 0; i < 3; i++) {
        gw_vec2 offset = minus(corners[i], b->paint.origin);
        add_vertex(b, corners[i], (gw_vec2){offset.x / b->paint.size.x, offset.y / b->paint.size.y},
                   color);
    }
}

void add_quad(batch *b, gw_vec2 p, gw_vec2 q, gw_vec2 r, gw_vec2 s, gw_color color)
{
    add_triangle(b, p, q, r, color);
    add_triangle(b, p, r, s, color);
}

void add_line(batch *b, gw_vec2 from, gw_vec2 to, double width, gw_color color)
{
    gw_vec2 side = times(normal_of(from, to), width / 2);
    add_quad(b, plus(from, 1, side), plus(to, 1, side), minus(to, side), minus(from, side), color);
}

void add_ellipse(batch *b, gw_vec2 center, double half_width, double half_height, gw_color color)
{
    const int sides = 28;
    gw_vec2 last = {center.x + half_width, center.y};
    for (int i = 1; i <= sides; i++) {
        double angle = 2 * GLM_PI * i / sides;
        gw_vec2 next = {center.x + half_width * cos(angle), center.y + half_height * sin(angle)};
        add_triangle(b, center, last, next, color);
        last = next;
    }
}

static const gw_vec2 unit_square[] = {{0, 0}, {1, 0}, {1, 1}, {0, 0}, {1, 1}, {0, 1}};

void add_picture(batch *b, gw_vec2 origin, gw_vec2 across, gw_vec2 down, gw_bounds uv,
                 gw_color tint)
{
    for (int i = 0; i < COUNT_OF(unit_square); i++) {
        gw_vec2 corner = unit_square[i];
        add_vertex(
            b, plus(plus(origin, corner.x, across), corner.y, down),
            (gw_vec2){corner.x > 0 ? uv.max.x : uv.min.x, corner.y > 0 ? uv.max.y : uv.min.y},
            tint);
    }
}

void add_art_mesh(batch *b, const gw_art_mesh *mesh)
{
    for (int i = 0; i < 3 * mesh->triangle_count; i++) {
        gw_art_vertex corner = mesh->vertices[mesh->triangles[i]];
        gw_vec2 uv = {corner.u, corner.v};
        add_vertex(b, (gw_vec2){corner.x, corner.y},
                   (gw_vec2){uv.x / b->paint.size.x, uv.y / b->paint.size.y}, corner.color);
    }
}

void draw_sky(batch *b, gw_color top, gw_color bottom)
{
    begin_batch(b, GLM_MAT4_IDENTITY);
    for (int i = 0; i < COUNT_OF(unit_square); i++) {
        add_vertex(b, plus((gw_vec2){-1, -1}, 2, unit_square[i]), unit_square[i],
                   unit_square[i].y > 0 ? top : bottom);
    }
    flush_batch(b);
}
