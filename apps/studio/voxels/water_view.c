#include "water_view.h"

#include "shaders.h"

void open_water_view(water_view *view)
{
    view->program = make_program(water_vert, water_frag);
    glGenVertexArrays(1, &view->array);
}

void close_water_view(water_view *view)
{
    glDeleteVertexArrays(1, &view->array);
    glDeleteProgram(view->program);
}

static bool holds(gw_box box, const vec3 point)
{
    vec3 corners[] = {{box.min.x, box.min.y, box.min.z}, {box.max.x, box.max.y, box.max.z}};
    return glm_aabb_point(corners, (vec3){point[0], point[1], point[2]});
}

static void draw_box(const water_view *view, const gw_water *water, mat4 matrix, vec3 eye)
{
    GLuint program = view->program;
    gw_color color = water->color;
    glUseProgram(program);
    glUniformMatrix4fv(glGetUniformLocation(program, "u_matrix"), 1, GL_FALSE, matrix[0]);
    glUniform3fv(glGetUniformLocation(program, "u_eye"), 1, eye);
    glUniform3fv(glGetUniformLocation(program, "u_min"), 1, &water->bounds.min.x);
    glUniform3fv(glGetUniformLocation(program, "u_max"), 1, &water->bounds.max.x);
    glUniform4f(glGetUniformLocation(program, "u_color"), color.r, color.g, color.b, color.a);
    glBindVertexArray(view->array);
    glDrawArrays(GL_TRIANGLES, 0, 36);
}

void draw_water(const water_view *view, batch *b, const gw_volume *volume, mat4 matrix, vec3 eye)
{
    gw_color tint = {0};
    glEnable(GL_DEPTH_TEST);
    glEnable(GL_CULL_FACE);
    glEnable(GL_BLEND);
    glBlendFuncSeparate(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA, GL_ZERO, GL_ONE);
    glDepthMask(GL_FALSE);
    for (int i = 0; i < gw_water_count(volume); i++) {
        const gw_water *water = gw_get_water(volume, i);
        bool is_under = holds(water->bounds, eye);
        tint = is_under ? water->color : tint;
        glCullFace(is_under ? GL_FRONT : GL_BACK);
        draw_box(view, water, matrix, eye);
    }
    glDepthMask(GL_TRUE);
    glCullFace(GL_BACK);
    glDisable(GL_BLEND);
    glDisable(GL_CULL_FACE);
    glDisable(GL_DEPTH_TEST);
    if (tint.a > 0) {
        tint.a = (uint8_t)(tint.a * 0.7);
        draw_sky(b, tint, tint);
    }
}
