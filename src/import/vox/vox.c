// Walks a .vox file's graph, and draws each model that shows into one grid, later over earlier.
#include "import/vox/vox.h"

#include "base/limits.h"
#include "import/vox/scene.h"

#include <limits.h>
#include <string.h>

typedef struct instance {
    const gw_vox_model *model;
    gw_vox_transform transform;
} instance;

typedef struct walk {
    gw_arena *scratch;
    gw_place place;
    gw_vox_scene scene;
    GW_ARRAY(instance) instances;
    int visits, cubes; // so far
} walk;

// From z up to y up: what faces the viewer there, along -y, faces +z.
static const gw_vox_transform upright = {{0, 2, 1}, {1, 1, -1}, {0, 0, 0}};

static gw_vox_transform compose(const gw_vox_transform *outer, const gw_vox_transform *inner)
{
    gw_vox_transform both;
    for (int i = 0; i < 3; i++) {
        int axis = outer->axes[i];
        both.axes[i] = inner->axes[axis];
        both.signs[i] = outer->signs[i] * inner->signs[axis];
        both.shift[i] = outer->signs[i] * inner->shift[axis] + outer->shift[i];
    }
    return both;
}

static _Noreturn void refuse_reference(const walk *w, const char *thing, int id)
{
    gw_fail(w->scratch, GW_BAD_INPUT, w->place,
            "the scene uses %s %d, which the file lacks; save or fetch it again", thing, id);
}

static void add_instance(walk *w, int index, gw_vox_transform transform)
{
    if (index >= w->scene.models.count) {
        refuse_reference(w, "model", index);
    }
    const gw_vox_model *model = &w->scene.models.items[index];
    int most = gw_limits_of(w->scratch)->voxels;
    if (model->cube_count > most - w->cubes) {
        gw_fail(w->scratch, GW_OVER_LIMIT, w->place,
                "the scene is over the limit of %d cubes; hide some objects" GW_OR_RAISE(voxels),
                most);
    }
    w->cubes += model->cube_count;
    GW_PUSH(w->scratch, w->instances, (instance){model, transform});
}

static void visit(walk *w, const gw_vox_node *node, const gw_vox_transform *outer, int depth)
{
    const gw_limits *limits = gw_limits_of(w->scratch);
    if (depth > limits->nesting) {
        gw_fail(w->scratch, GW_OVER_LIMIT, w->place,
                "the scene's nodes are nested over %d deep, or one holds itself; ungroup some",
                limits->nesting);
    }
    if (++w->visits > limits->objects) {
        gw_fail(w->scratch, GW_OVER_LIMIT, w->place,
                "the scene is over the limit of %d nodes; merge some objects" GW_OR_RAISE(objects),
                limits->objects);
    }
    if (node->is_hidden ||
        (node->layer != GW_NONE && gw_is_vox_layer_hidden(&w->scene, node->layer))) {
        return;
    }
    gw_vox_transform transform = compose(outer, &node->transform);
    if (node->model != GW_NONE) {
        add_instance(w, node->model, transform);
    }
    for (int i = 0; i < node->children.count; i++) {
        const gw_vox_node *child = gw_find_vox_node(&w->scene, node->children.items[i]);
        if (!child) {
            refuse_reference(w, "node", node->children.items[i]);
        }
        visit(w, child, &transform, depth + 1);
    }
}

// A model turns about the corner of cells that is at its middle, or just before it. Returns the
// cube's colour, which is 0 if it is empty or lies outside its model.
static uint8_t place_cube(const instance *one, int index, gw_ijk *cell)
{
    const uint8_t *cube = one->model->cubes + 4 * (size_t)index;
    const int *size = one->model->size;
    int at[3];
    for (int i = 0; i < 3; i++) {
        int axis = one->transform.axes[i];
        int from_pivot = cube[axis] - size[axis] / 2;
        at[i] =
            one->transform.shift[i] + (one->transform.signs[i] > 0 ? from_pivot : -from_pivot - 1);
    }
    *cell = (gw_ijk){at[0], at[1], at[2]};
    return cube[0] < size[0] && cube[1] < size[1] && cube[2] < size[2] ? cube[3] : 0;
}

static gw_ijk_box box_of_cubes(const walk *w)
{
    gw_ijk min = {INT_MAX, INT_MAX, INT_MAX};
    gw_ijk max = {INT_MIN, INT_MIN, INT_MIN};
    for (int i = 0; i < w->instances.count; i++) {
        const instance *one = &w->instances.items[i];
        for (int k = 0; k < one->model->cube_count; k++) {
            gw_ijk at;
            if (place_cube(one, k, &at)) {
                min = (gw_ijk){gw_min(min.x, at.x), gw_min(min.y, at.y), gw_min(min.z, at.z)};
                max = (gw_ijk){gw_max(max.x, at.x + 1), gw_max(max.y, at.y + 1),
                               gw_max(max.z, at.z + 1)};
            }
        }
    }
    return (gw_ijk_box){min, max};
}

static gw_ijk checked_size(const walk *w, gw_ijk_box box)
{
    if (gw_ijk_box_empty(box)) {
        gw_fail(w->scratch, GW_BAD_INPUT, w->place,
                "the model shows no cubes; draw some, or show its hidden objects and layers");
    }
    gw_ijk size = {box.max.x - box.min.x, box.max.y - box.min.y, box.max.z - box.min.z};
    int most = gw_limits_of(w->scratch)->voxels;
    if (gw_max(size.x, gw_max(size.y, size.z)) > GW_MOST_VOLUME_SIDE ||
        (int64_t)size.x * size.y * size.z > most) {
        gw_fail(w->scratch, GW_OVER_LIMIT, w->place,
                "the scene spans %d x %d x %d cubes, and the limit is %d in all and %d along a "
                "side; move its objects together" GW_OR_RAISE(voxels),
                size.x, size.z, size.y, most, GW_MOST_VOLUME_SIDE);
    }
    return size;
}

static void draw_instance(gw_voxel_model *model, const instance *one, gw_ijk corner)
{
    for (int k = 0; k < one->model->cube_count; k++) {
        gw_ijk at;
        uint8_t color = place_cube(one, k, &at);
        if (color) {
            at = (gw_ijk){at.x - corner.x, at.y - corner.y, at.z - corner.z};
            model->cells[gw_model_index(model->size, at)] = color;
        }
    }
}

gw_voxel_model *gw_read_vox(gw_arena *arena, gw_bytes content, const char *file)
{
    walk w = {.scratch = gw_arena_open(arena), .place.file = file};
    w.scene = gw_read_vox_scene(w.scratch, content, file);
    if (w.scene.nodes.count > 0) {
        const gw_vox_node *root = gw_find_vox_node(&w.scene, 0);
        visit(&w, root ? root : w.scene.nodes.items, &upright, 1);
    } else if (w.scene.models.count > 0) {
        add_instance(&w, 0, upright); // without a graph, the others are later frames
    }
    gw_ijk_box box = box_of_cubes(&w);
    gw_voxel_model *model = GW_ZEROED(arena, gw_voxel_model, 1);
    model->size = checked_size(&w, box);
    model->cells = GW_ZEROED(arena, uint8_t, gw_voxel_count(box));
    memcpy(model->colors, w.scene.colors, sizeof model->colors);
    for (int i = 0; i < w.instances.count; i++) {
        draw_instance(model, &w.instances.items[i], box.min);
    }
    gw_arena_close(w.scratch);
    return model;
}
