// A z-buffer renderer: a parallel projection from the front, above and to the right, drawn in bands
// with several samples a pixel, which are averaged as linear light.
#include "export/mesh_picture.h"

#include "base/array.h"
#include "base/tasks.h"
#include "codec/png_writer.h"
#include "math/srgb.h"
#include "math/trig.h"

enum {
    SAMPLES = 3,    // along each side of a pixel
    BAND_ROWS = 16, // of pixels
    MARGIN = 8,
};

// x and y are samples from the top left, and z grows towards the eye.
typedef struct view_vertex {
    gw_vec3 at, color;
} view_vertex;

typedef struct view_triangle {
    int corners[3];
    double opacity; // below 1 only for water
} view_triangle;

typedef struct view {
    GW_ARRAY(view_vertex) vertices;
    GW_ARRAY(view_triangle) triangles;
    gw_int_array *bands; // the triangles that reach into each
    gw_pixels pixels;
    bool has_sky;
    double thresholds[256]; // the least linear light that each byte stands for
} view;

// A slab is seen nearly from the front, and a landscape from well above.
static void choose_axes(const gw_mesh *mesh, gw_xyz axes[3])
{
    gw_bounds plan = GW_NO_BOUNDS;
    for (int i = 0; i < mesh->node_count; i++) {
        const gw_node *node = mesh->nodes[i];
        if (node->type == GW_NODE_CHUNK) {
            plan = gw_bounds_include(plan, (gw_vec2){node->bounds.min.x, node->bounds.min.z});
            plan = gw_bounds_include(plan, (gw_vec2){node->bounds.max.x, node->bounds.max.z});
        }
    }
    bool is_deep = plan.max.y - plan.min.y > (plan.max.x - plan.min.x) / 2;
    gw_vec2 yaw = gw_direction_degrees(is_deep ? 35 : 18);
    gw_vec2 pitch = gw_direction_degrees(is_deep ? 32 : 17);
    axes[0] = (gw_xyz){yaw.x, 0, -yaw.y};
    axes[2] = (gw_xyz){yaw.y * pitch.x, pitch.y, yaw.x * pitch.x};
    axes[1] = gw_cross3(axes[0], axes[2]);
}

static gw_xyz color_of(const gw_mesh *mesh, const gw_primitive *primitive, int vertex, gw_xyz paint)
{
    if (primitive->colors) {
        paint = gw_modulate3(paint, gw_widen(primitive->colors[vertex]));
    }
    double facing = gw_dot3(gw_widen(primitive->normals[vertex]), (gw_xyz){-0.3, 0.8, 0.52});
    return mesh->lit ? paint : gw_mul3(paint, 0.3 + 0.7 * gw_most(facing, facing / 5));
}

static void project_node(gw_arena *arena, view *scene, const gw_mesh *mesh, const gw_node *node,
                         const gw_xyz axes[3])
{
    gw_transform turn = gw_rotation(gw_direction(node->angle));
    for (int p = 0; p < node->primitive_count; p++) {
        const gw_primitive *primitive = node->primitives[p];
        gw_color color = mesh->materials[primitive->material]->color;
        gw_xyz paint = gw_linear_of_color(color);
        double opacity = node->type == GW_NODE_WATER ? color.a / 255.0 : 1;
        int first = scene->vertices.count;
        for (int i = 0; i < primitive->vertex_count; i++) {
            gw_xyz local = gw_widen(primitive->positions[i]);
            gw_vec2 turned = gw_transform_vector(turn, gw_xy(local));
            gw_xyz at = gw_add3((gw_xyz){turned.x, turned.y, local.z}, gw_widen(node->position));
            gw_xyz seen = {gw_dot3(at, axes[0]), gw_dot3(at, axes[1]), gw_dot3(at, axes[2])};
            GW_PUSH(arena, scene->vertices,
                    (view_vertex){gw_narrow(seen), gw_narrow(color_of(mesh, primitive, i, paint))});
        }
        for (int i = 0; i < primitive->triangle_count; i++) {
            const uint32_t *of = primitive->indices + 3 * i;
            GW_PUSH(arena, scene->triangles,
                    (view_triangle){{first + (int)of[0], first + (int)of[1], first + (int)of[2]},
                                    opacity});
        }
    }
}

// Chooses the picture's shape, and scales the vertices to its samples.
static void frame(view *scene, int size)
{
    gw_bounds bounds = scene->vertices.count > 0 ? GW_NO_BOUNDS : (gw_bounds){{0, 0}, {4, 3}};
    for (int i = 0; i < scene->vertices.count; i++) {
        bounds = gw_bounds_include(bounds, gw_xy(gw_widen(scene->vertices.items[i].at)));
    }
    gw_vec2 extent = gw_sub(bounds.max, bounds.min);
    double scale = (size - 2 * MARGIN) / gw_most(gw_most(extent.x, extent.y), 1e-20);
    scene->pixels.width = (int)(extent.x * scale + 0.5) + 2 * MARGIN;
    scene->pixels.height = (int)(extent.y * scale + 0.5) + 2 * MARGIN;
    for (int i = 0; i < scene->vertices.count; i++) {
        gw_vec3 *at = &scene->vertices.items[i].at;
        at->x = (float)(((at->x - bounds.min.x) * scale + MARGIN) * SAMPLES);
        at->y = (float)(((at->y - bounds.min.y) * scale + MARGIN) * SAMPLES);
    }
}

static gw_bounds corners_of(const view *scene, int triangle, gw_vec2 corners[3])
{
    for (int i = 0; i < 3; i++) {
        int vertex = scene->triangles.items[triangle].corners[i];
        corners[i] = gw_xy(gw_widen(scene->vertices.items[vertex].at));
    }
    return gw_bounds_of_points(corners, 3);
}

typedef struct band {
    int top, width; // in samples
    view_vertex *samples;
} band;

static void draw_triangle(const view *scene, int triangle, band *into)
{
    gw_vec2 at[3];
    gw_bounds box = corners_of(scene, triangle, at);
    double area = gw_cross(gw_sub(at[1], at[0]), gw_sub(at[2], at[0]));
    if (area >= 0) {
        return; // it faces away
    }
    double opacity = scene->triangles.items[triangle].opacity;
    int last_row = gw_min((int)box.max.y, into->top + BAND_ROWS * SAMPLES - 1);
    for (int y = gw_max((int)box.min.y, into->top); y <= last_row; y++) {
        for (int x = (int)box.min.x; x <= (int)box.max.x; x++) {
            gw_vec2 center = {x + 0.5, y + 0.5};
            gw_vec2 to[] = {gw_sub(at[0], center), gw_sub(at[1], center), gw_sub(at[2], center)};
            double parts[] = {gw_cross(to[1], to[2]), gw_cross(to[2], to[0]),
                              gw_cross(to[0], to[1])};
            if (parts[0] > 0 || parts[1] > 0 || parts[2] > 0) {
                continue;
            }
            double z = 0;
            gw_xyz color = {0};
            for (int i = 0; i < 3; i++) {
                int vertex = scene->triangles.items[triangle].corners[i];
                z += parts[i] / area * scene->vertices.items[vertex].at.z;
                color = gw_mul_add3(color, parts[i] / area,
                                    gw_widen(scene->vertices.items[vertex].color));
            }
            view_vertex *sample = &into->samples[(y - into->top) * into->width + x];
            // Water counts once where its triangles share a sample.
            if (opacity < 1 && (float)z > sample->at.z) {
                color = gw_lerp3(gw_widen(sample->color), color, opacity);
                *sample = (view_vertex){.at.z = (float)z, .color = gw_narrow(color)};
            } else if (opacity == 1 && (float)z >= sample->at.z) {
                *sample = (view_vertex){.at.z = (float)z, .color = gw_narrow(color)};
            }
        }
    }
}

static uint8_t encode(const view *scene, double linear)
{
    int byte = 0;
    for (int step = 128; step > 0; step /= 2) {
        byte += scene->thresholds[byte + step] <= linear ? step : 0;
    }
    return (uint8_t)byte;
}

static void resolve_pixel(const view *scene, const band *from, int x, int y)
{
    gw_xyz sum = {0};
    const view_vertex *first =
        &from->samples[(y * SAMPLES - from->top) * from->width + x * SAMPLES];
    for (int i = 0; i < SAMPLES * SAMPLES; i++) {
        sum = gw_add3(sum, gw_widen(first[i / SAMPLES * from->width + i % SAMPLES].color));
    }
    uint8_t *pixel =
        scene->pixels.bytes + 3 * ((size_t)y * (size_t)scene->pixels.width + (size_t)x);
    pixel[0] = encode(scene, sum.x / (SAMPLES * SAMPLES));
    pixel[1] = encode(scene, sum.y / (SAMPLES * SAMPLES));
    pixel[2] = encode(scene, sum.z / (SAMPLES * SAMPLES));
}

// Baked light is daylight, and its shaded rock would be lost against a dark ground.
static gw_vec3 backdrop_at(const view *scene, int sample_row)
{
    double down = (double)sample_row / (scene->pixels.height * SAMPLES);
    gw_xyz sky = gw_lerp3((gw_xyz){0.22, 0.48, 0.82}, (gw_xyz){0.70, 0.83, 0.92}, down);
    return scene->has_sky ? gw_narrow(sky) : (gw_vec3){0.045F, 0.06F, 0.09F};
}

static void draw_band(gw_arena *arena, void *context, int index)
{
    const view *scene = context;
    gw_arena *scratch = gw_arena_open(arena);
    band into = {.top = index * BAND_ROWS * SAMPLES, .width = scene->pixels.width * SAMPLES};
    int count = into.width * BAND_ROWS * SAMPLES;
    into.samples = GW_ALLOC(scratch, view_vertex, count);
    for (int row = 0; row < BAND_ROWS * SAMPLES; row++) {
        view_vertex backdrop = {.at.z = -INFINITY, .color = backdrop_at(scene, into.top + row)};
        for (int x = 0; x < into.width; x++) {
            into.samples[row * into.width + x] = backdrop;
        }
    }
    for (int i = 0; i < scene->bands[index].count; i++) {
        draw_triangle(scene, scene->bands[index].items[i], &into);
    }
    for (int y = index * BAND_ROWS; y < gw_min((index + 1) * BAND_ROWS, scene->pixels.height);
         y++) {
        for (int x = 0; x < scene->pixels.width; x++) {
            resolve_pixel(scene, &into, x, y);
        }
    }
    gw_arena_close(scratch);
}

void gw_write_mesh_picture(gw_buffer *buffer, const gw_mesh *mesh, int size)
{
    gw_arena *scratch = gw_arena_open(buffer->arena);
    view scene = {.pixels.channels = 3, .has_sky = mesh->lit};
    gw_xyz axes[3];
    choose_axes(mesh, axes);
    for (int is_water = 0; is_water < 2; is_water++) { // it is blended over all else
        for (int i = 0; i < mesh->node_count; i++) {
            if ((mesh->nodes[i]->type == GW_NODE_WATER) == is_water) {
                project_node(scratch, &scene, mesh, mesh->nodes[i], axes);
            }
        }
    }
    frame(&scene, size);

    int band_count = (scene.pixels.height + BAND_ROWS - 1) / BAND_ROWS;
    scene.bands = GW_ZEROED(scratch, gw_int_array, band_count);
    for (int i = 0; i < scene.triangles.count; i++) {
        gw_vec2 corners[3];
        gw_bounds box = corners_of(&scene, i, corners);
        int last = (int)box.max.y / (BAND_ROWS * SAMPLES);
        for (int b = (int)box.min.y / (BAND_ROWS * SAMPLES); b <= last; b++) {
            GW_PUSH(scratch, scene.bands[b], i);
        }
    }
    for (int i = 1; i < 256; i++) {
        scene.thresholds[i] = gw_linear_of_srgb((i - 0.5) / 255);
    }
    scene.pixels.bytes =
        gw_alloc(scratch, (size_t)scene.pixels.width * (size_t)scene.pixels.height, 3);
    gw_run_tasks(scratch, band_count, draw_band, &scene);
    gw_append_png(buffer, scene.pixels);
    gw_arena_close(scratch);
}
