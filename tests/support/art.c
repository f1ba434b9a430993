#include "support/art.h"

static gw_vec2 corner_of(const gw_art_mesh *mesh, int index)
{
    gw_art_vertex vertex = mesh->vertices[mesh->triangles[index]];
    return (gw_vec2){vertex.x, vertex.y};
}

// Straight, and transparent outside the triangle.
static gw_rgba color_in_triangle(const gw_art_mesh *mesh, int first, gw_vec2 point)
{
    gw_rgba color = {0, 0, 0, 0};
    double total = 0;
    for (int i = 0; i < 3; i++) {
        double weight = gw_cross(gw_sub(corner_of(mesh, first + gw_after(i, 3)), point),
                                 gw_sub(corner_of(mesh, first + gw_before(i, 3)), point));
        if (weight <= 0) {
            return (gw_rgba){0, 0, 0, 0};
        }
        total += weight;
        color = gw_mix_rgba(color, gw_rgba_of(mesh->vertices[mesh->triangles[first + i]].color, 1),
                            weight / total);
    }
    return color;
}

gw_rgba painted_at(const gw_level *level, double x, double y)
{
    gw_rgba canvas = {0, 0, 0, 0};
    for (int i = 0; i < level->art_mesh_count; i++) {
        for (int j = 0; j < level->art_meshes[i]->triangle_count; j++) {
            gw_rgba color =
                color_in_triangle(level->art_meshes[i], 3 * j, (gw_vec2){x + 1.3e-6, y + 0.7e-6});
            canvas = gw_mix_rgba(canvas, (gw_rgba){color.r, color.g, color.b, 1}, color.a);
        }
    }
    return gw_straight(canvas);
}

void check_painted(const gw_level *level, gw_vec2 point, gw_rgba wanted, const char *file, int line)
{
    gw_rgba got = painted_at(level, point.x, point.y);
    gw_rgba shares = {wanted.r / 255, wanted.g / 255, wanted.b / 255, wanted.a / 255};
    if (!(gw_rgba_distance(gw_premultiplied(got), gw_premultiplied(shares)) <= 3.0 / 255)) {
        fail_at(file, line, "at %g, %g: %.1f %.1f %.1f %.1f, and not %.1f %.1f %.1f %.1f", point.x,
                point.y, 255 * got.r, 255 * got.g, 255 * got.b, 255 * got.a, wanted.r, wanted.g,
                wanted.b, wanted.a);
    }
}

int art_triangle_count(const gw_level *level)
{
    int count = 0;
    for (int i = 0; i < level->art_mesh_count; i++) {
        count += level->art_meshes[i]->triangle_count;
    }
    return count;
}

double art_area(const gw_level *level)
{
    double area = 0;
    for (int i = 0; i < level->art_mesh_count; i++) {
        const gw_art_mesh *mesh = level->art_meshes[i];
        for (int j = 0; j < 3 * mesh->triangle_count; j += 3) {
            gw_vec2 a = corner_of(mesh, j);
            area +=
                gw_cross(gw_sub(corner_of(mesh, j + 1), a), gw_sub(corner_of(mesh, j + 2), a)) / 2;
        }
    }
    return area;
}
