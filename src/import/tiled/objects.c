// Adds a map's objects, and the collision shapes of its tiles, to the drawing.
#include "import/tiled/importer.h"

#include "base/sort.h"
#include "base/text.h"
#include "geometry/path/path.h"
#include "math/trig.h"

static bool has_points(const gw_tiled_object *object)
{
    return object->shape == GW_TILED_POLYGON || object->shape == GW_TILED_POLYLINE;
}

// Before Tiled had points, people placed objects with no size.
static bool is_point(const gw_tiled_object *object)
{
    if (has_points(object)) {
        return object->point_count < 2;
    }
    return object->shape == GW_TILED_POINT || (object->size.x == 0 && object->size.y == 0);
}

// From the object's position. A shape that has only a width or only a height is a line.
static gw_path path_of(gw_arena *arena, const gw_tiled_object *object)
{
    gw_vec2 ends[] = {{0, 0}, object->size};
    if (is_point(object)) {
        return gw_path_through(arena, ends, 1, false);
    }
    if (has_points(object)) {
        return gw_path_through(arena, object->points, object->point_count,
                               object->shape == GW_TILED_POLYGON && object->point_count > 2);
    }
    if (object->size.x == 0 || object->size.y == 0) {
        return gw_path_through(arena, ends, 2, false);
    }
    gw_step_array steps = {0};
    gw_vec2 radii = {fabs(object->size.x) / 2, fabs(object->size.y) / 2};
    if (object->shape == GW_TILED_ELLIPSE) {
        gw_add_ellipse(arena, &steps, gw_mul(object->size, 0.5), radii);
    } else if (object->shape == GW_TILED_CAPSULE) {
        double radius = gw_least(radii.x, radii.y);
        gw_add_rectangle(arena, &steps, gw_bounds_of_points(ends, 2), (gw_vec2){radius, radius});
    } else {
        return gw_box_path(arena, object->size);
    }
    return (gw_path){steps.items, steps.count};
}

// Tiled turns an object after it has projected it, about the place where its position lands.
static gw_transform frame_of(const gw_tiled_object *object, gw_transform projection)
{
    gw_transform frame = gw_rotation(gw_direction_degrees(object->rotation));
    frame.origin = gw_transform_point(projection, object->position);
    return frame;
}

// The path is projected here, so that the transform holds only the object's own angle.
static gw_object shape_of(gw_map_importer *importer, int parent, const gw_tiled_object *object,
                          gw_transform projection, gw_transform outer)
{
    static const char *const elements[] = {
        [GW_TILED_RECTANGLE] = "rect",  [GW_TILED_ELLIPSE] = "ellipse",
        [GW_TILED_CAPSULE] = "capsule", [GW_TILED_POINT] = "point",
        [GW_TILED_POLYGON] = "polygon", [GW_TILED_POLYLINE] = "polyline",
        [GW_TILED_TEXT] = "text",       [GW_TILED_TILE] = "tile",
    };
    gw_arena *arena = importer->arena;
    bool is_text = object->shape == GW_TILED_TEXT;
    gw_object shape =
        gw_new_map_object(importer->arena, importer->drawing,
                          is_text ? GW_OBJECT_TEXT : GW_OBJECT_SHAPE, parent, object->place);
    shape.label = gw_copy_text(arena, object->name);
    shape.classes = gw_copy_text(arena, object->class_name);
    shape.element = elements[object->shape];
    shape.is_anchored = is_point(object);
    shape.transform = gw_compose(outer, frame_of(object, projection));
    shape.path = path_of(arena, object);
    // Tiled has polygons, so a polyline that comes back to its start is meant to be hollow.
    shape.is_hollow = object->shape == GW_TILED_POLYLINE;
    if (!is_text && (projection.x.y != 0 || projection.y.x != 0)) {
        gw_step *steps = GW_COPY(arena, gw_step, shape.path.steps, shape.path.count);
        for (int i = 0; i < shape.path.count; i++) {
            gw_step *step = &steps[i];
            step->to = gw_transform_vector(projection, step->to);
            step->a = gw_transform_vector(projection, step->a);
            step->b = gw_transform_vector(projection, step->b);
        }
        shape.path.steps = steps;
        shape.is_skewed = true;
    }
    return shape;
}

// Tiled shows every shape of a tile, hidden or not.
void gw_add_tile_shapes(gw_map_importer *importer, int group, const gw_found_tile *found,
                        gw_transform placement)
{
    gw_transform space = gw_shape_space(found->tileset, &found->tile);
    int twin = importer->drawing->objects.items[group].twin;
    for (int i = 0; i < found->tile.shape_count; i++) {
        const gw_tiled_object *object = &found->tile.shapes[i];
        gw_object shape = shape_of(importer, group, object, space, placement);
        if (twin) {
            shape.twin = twin + importer->drawing->objects.count - group;
        } else {
            shape.attributes = gw_map_properties(importer, object->properties, "");
        }
        gw_add_map_object(importer->arena, importer->drawing, &shape);
    }
}

static int add_named(gw_map_importer *importer, gw_object *drawn, const gw_tiled_object *object)
{
    if (object->id > 0) {
        drawn->key = gw_format_text(importer->arena, "%s%d", importer->prefix, object->id);
    }
    drawn->hidden = !object->visible;
    drawn->attributes = gw_map_properties(importer, object->properties, drawn->key);
    return gw_add_map_object(importer->arena, importer->drawing, drawn);
}

static void add_tile_object(gw_map_importer *importer, const gw_layer_state *state,
                            const gw_tiled_object *object, int rank)
{
    gw_arena *arena = importer->arena;
    const gw_projection *projection = &importer->projection;
    gw_found_tile found = gw_find_tile(importer, object->gid);
    gw_object tile = gw_new_map_object(importer->arena, importer->drawing, GW_OBJECT_TILE,
                                       state->object, object->place);
    tile.is_anchored = true;
    tile.element = "tile";
    tile.label = gw_copy_text(arena, object->name);
    tile.classes = gw_copy_text(arena, object->class_name);
    tile.transform = gw_compose(state->transform, frame_of(object, projection->objects));
    int group = add_named(importer, &tile, object);

    gw_vec2 own_size = {found.tile.width, found.tile.height};
    gw_vec2 size = object->size.x != 0 && object->size.y != 0 ? object->size : own_size;
    gw_vec2 anchor = {projection->orientation == GW_TILED_ISOMETRIC ? 0.5 : 0, 1};
    anchor = found.tileset->has_alignment ? found.tileset->alignment : anchor;
    gw_vec2 foot = {-anchor.x * size.x, (1 - anchor.y) * size.y};
    gw_transform placement =
        gw_compose(gw_compose(tile.transform, gw_translation(foot)),
                   gw_tile_placement(projection, found.tileset, &found.tile, object->gid, size));

    gw_object box = gw_new_map_object(importer->arena, importer->drawing, GW_OBJECT_SHAPE, group,
                                      object->place);
    box.element = "tile";
    box.classes = gw_copy_text(arena, found.tile.class_name);
    box.path = gw_box_path(arena, own_size);
    box.transform = placement;
    gw_add_map_object(importer->arena, importer->drawing, &box);
    gw_add_tile_shapes(importer, group, &found, placement);
    if (importer->options->art) {
        gw_add_tile_picture(importer, state, group, object, placement, rank);
    }
}

// For each object, its place in the order of drawing.
static const int *ranks_of(gw_map_importer *importer, const gw_tiled_layer *layer)
{
    gw_keyed *order = GW_ALLOC(importer->scratch, gw_keyed, layer->object_count);
    for (int i = 0; i < layer->object_count; i++) {
        double y = gw_transform_point(importer->projection.objects, layer->objects[i].position).y;
        order[i] = (gw_keyed){layer->sorts_by_y ? gw_key_of_double(y) : 0, i};
    }
    gw_sort_keyed(importer->scratch, order, layer->object_count);
    int *ranks = GW_ALLOC(importer->scratch, int, layer->object_count);
    for (int i = 0; i < layer->object_count; i++) {
        ranks[order[i].index] = i;
    }
    return ranks;
}

void gw_add_object_layer(gw_map_importer *importer, const gw_layer_state *state)
{
    const int *ranks = ranks_of(importer, state->layer);
    for (int i = 0; i < state->layer->object_count; i++) {
        const gw_tiled_object *object = &state->layer->objects[i];
        if (object->shape == GW_TILED_TILE) {
            add_tile_object(importer, state, object, ranks[i]);
            continue;
        }
        gw_object shape = shape_of(importer, state->object, object, importer->projection.objects,
                                   state->transform);
        add_named(importer, &shape, object);
    }
}
