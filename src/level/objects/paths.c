// Gives kinematic bodies the lines that they follow.
#include "level/builder.h"

#include "level/objects/references.h"
#include "level/objects/settings.h"

#include <float.h>

#define DEFAULT_METERS_PER_SECOND 2.0

static gw_vec2 middle_of(gw_bounds bounds)
{
    return gw_lerp(bounds.min, bounds.max, 0.5);
}

// The shape that the object is, or is only a wrapping of; or GW_NONE. One that says that it is a
// body is no path.
static int shape_of(const gw_builder *builder, int object)
{
    for (int i = object; i < builder->items[object].end; i++) {
        const gw_item *item = &builder->items[i];
        const gw_object *drawn = gw_object_at(builder, i);
        if (item->end != builder->items[object].end || item->tile != GW_NONE ||
            ((item->own_keys & GW_BODY_KEYS) && gw_has_any_key(item->tags, GW_BODY_KEYS))) {
            break;
        }
        if (drawn->type == GW_OBJECT_SHAPE && drawn->path.count > 1) {
            return i;
        }
    }
    return GW_NONE;
}

// Copies of a lift come with copies of its line, so the nearest is meant. None of them is geometry.
static void find_path(gw_builder *builder, int owner, const char *name)
{
    gw_item *body = &builder->items[owner];
    gw_int_array named = gw_follow_reference(builder, owner, "path", name);
    double nearest = INFINITY;
    for (int i = 0; i < named.count; i++) {
        int shape = shape_of(builder, named.items[i]);
        if (shape == GW_NONE) {
            continue;
        }
        gw_item *line = &builder->items[shape];
        line->role = line->role == GW_ROLE_ENTITY ? GW_ROLE_ENTITY : GW_ROLE_PATH;
        double distance = gw_distance_to_bounds(middle_of(body->bounds), line->bounds);
        if (distance < nearest) {
            nearest = distance;
            body->path = shape;
        }
    }
    if (named.count > 0 && body->path == GW_NONE) {
        gw_warn(builder->report, gw_place_of(builder, owner),
                "its path '%s' is a body or a group, so it stays still; name a single line", name);
    }
}

void gw_find_paths(gw_builder *builder)
{
    double weight = builder->property_weight; // the bodies are counted for good when they are made
    bool *is_done = GW_ZEROED(builder->scratch, bool, builder->drawing->objects.count);
    for (int i = 0; i < builder->drawing->objects.count; i++) {
        int owner = builder->items[i].owner;
        if (builder->items[i].role != GW_ROLE_GEOMETRY || owner == GW_NONE || is_done[owner]) {
            continue;
        }
        is_done[owner] = true;
        const gw_tag *type = builder->items[owner].tags->of[GW_KEY_BODY];
        if (type && type->choice == GW_BODY_KINEMATIC) {
            gw_count_properties(builder, owner);
            const gw_property *link = gw_find_property(gw_object_at(builder, owner)->links, "path");
            const char *name = link ? link->text : gw_text_setting(builder, owner, "path");
            if (name) {
                find_path(builder, owner, name);
            }
        }
    }
    builder->property_weight = weight;
}

// The shape's first subpath, with no point twice in a row.
static gw_polyline line_of(gw_builder *builder, int shape)
{
    gw_polylines lines = gw_flatten_object(builder, gw_object_at(builder, shape));
    gw_polyline line = lines.count > 0 ? lines.items[0] : (gw_polyline){0};
    gw_vec2_array points = {0};
    for (int i = 0; i < line.count; i++) {
        gw_vec2 point = line.points[i];
        if (i == 0 || !gw_same_vec2(point, points.items[points.count - 1])) {
            GW_PUSH(builder->scratch, points, point);
        }
    }
    bool returns =
        points.count > 2 && gw_same_vec2(points.items[0], points.items[points.count - 1]);
    return (gw_polyline){points.items, points.count - returns, line.closed || returns};
}

// A place on a line: the point, and the vertex at or before it.
typedef struct station {
    gw_vec2 point;
    int vertex;
} station;

// Where the body is on its line: at an end that lies in it, else at the nearest place if that does.
// A body that lies apart from its line copies the line's shape from the beginning.
static station station_of(gw_polyline line, gw_vec2 origin, gw_bounds body)
{
    station first = {line.points[0], 0};
    station last = {line.points[line.count - 1], line.count - 1};
    bool last_is_nearer = gw_distance(last.point, origin) < gw_distance(first.point, origin);
    station end = last_is_nearer && !line.closed ? last : first;
    if (gw_distance_to_bounds(end.point, body) == 0) {
        return end;
    }
    station nearest = first;
    for (int i = 0; i < line.count - !line.closed; i++) {
        int next = gw_after(i, line.count);
        gw_vec2 point = gw_nearest_on_segment(origin, line.points[i], line.points[next]);
        if (gw_distance(point, origin) < gw_distance(nearest.point, origin)) {
            nearest = (station){point, gw_same_vec2(point, line.points[next]) ? next : i};
        }
    }
    return gw_distance_to_bounds(nearest.point, body) == 0 ? nearest : first;
}

// Makes the station a vertex, and the first one unless it is inside an open line.
static gw_body_path path_from(gw_arena *arena, gw_polyline line, station at)
{
    bool is_new = !gw_same_vec2(at.point, line.points[at.vertex]);
    int count = line.count + is_new;
    int start = at.vertex + is_new;
    bool is_reversed = !line.closed && start == count - 1;
    gw_vec2 *points = GW_ALLOC(arena, gw_vec2, count);
    for (int i = 0; i < count; i++) {
        int from = line.closed ? (i + start) % count : i;
        from = is_reversed ? count - 1 - from : from;
        points[i] = from == start ? at.point : line.points[from - (is_new && from > start)];
    }
    return (gw_body_path){.points = points,
                          .point_count = count,
                          .start = line.closed || is_reversed ? 0 : start,
                          .closed = line.closed};
}

static void give_path(gw_builder *builder, gw_body *body, int owner)
{
    int shape = builder->items[owner].path;
    gw_polyline line = line_of(builder, shape);
    if (line.count < 2) {
        gw_warn(builder->report, gw_place_of(builder, owner),
                "its path '%s' has no length, so it stays still; lengthen the line",
                gw_title_of(builder, shape));
        return;
    }
    gw_bounds bounds = gw_bounds_grow(gw_body_bounds(body), builder->flatness);
    gw_body_path path = path_from(builder->arena, line, station_of(line, body->origin, bounds));
    path.speed = DEFAULT_METERS_PER_SECOND * builder->options->pixels_per_meter;
    gw_amount_setting(builder, owner, "speed", &path.speed);
    gw_amount_setting(builder, owner, "wait", &path.wait);
    if (path.speed < FLT_MIN) {
        gw_warn(builder->report, gw_place_of(builder, owner),
                "its speed is 0, so it stays still; give it one, in pixels per second");
        return;
    }
    body->path = GW_COPY(builder->arena, gw_body_path, &path, 1);
}

void gw_give_paths(gw_builder *builder)
{
    for (int i = 1; i < builder->body_builders.count; i++) {
        const gw_body_builder *made = &builder->body_builders.items[i];
        if (made->finished && builder->items[made->owner].path != GW_NONE) {
            give_path(builder, made->finished, made->owner);
        }
    }
}
