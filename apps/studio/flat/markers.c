// What a level says and does not paint: paths, zones, and the kinds of its entities.
#include "gui.h"
#include "scene.h"

#include <stdio.h>

#define PATH_COLOR rgba(0x5A3C9CE0)
#define DASH_PIXELS 12.0 // a dash and its gap

enum {
    MOST_DASHES = 400, // along one segment
    MOST_LABELS = 60,
};

static void add_dashes(scene *s, const gw_vec2 *points, int count, bool closed)
{
    for (int i = 0; i < count - !closed; i++) {
        gw_vec2 along = minus(points[(i + 1) % count], points[i]);
        int dashes =
            (int)clamped(length_of(along) / (DASH_PIXELS * s->pixel) + 0.5, 1, MOST_DASHES);
        for (int d = 0; d < dashes; d++) {
            add_line(s->batch, plus(points[i], (d + 0.2) / dashes, along),
                     plus(points[i], (d + 0.8) / dashes, along), 2 * s->pixel, PATH_COLOR);
        }
    }
}

static void add_box(scene *s, const gw_entity *entity)
{
    stance at = {.position = entity->position, .turn = {cos(entity->angle), sin(entity->angle)}};
    gw_vec2 half = {entity->width / 2, entity->height / 2};
    gw_vec2 corners[] = {point_in(at, times(half, -1)), point_in(at, (gw_vec2){half.x, -half.y}),
                         point_in(at, half), point_in(at, (gw_vec2){-half.x, half.y})};
    add_quad(s->batch, corners[0], corners[1], corners[2], corners[3], rgba(0xC4A8FF30));
    add_dashes(s, corners, 4, true);
}

// The studio has a figure for the others, or shows them only in 3D.
static bool is_custom(const gw_entity *entity)
{
    static const char *const known[] = {"start", "goal", "coin", "gem", "light", "enemy"};
    for (int i = 0; i < COUNT_OF(known); i++) {
        if (is_kind(entity, known[i])) {
            return false;
        }
    }
    return !gw_find_property(entity->properties, "model");
}

void draw_paths_and_zones(scene *s, bool with_art)
{
    const gw_level *level = s->world->level;
    use_paint(s->batch, PLAIN);
    for (int i = 0; i < level->body_count; i++) {
        const gw_body_path *path = level->bodies[i]->path;
        if (path) {
            add_dashes(s, path->points, path->point_count, path->closed);
        }
    }
    for (int i = 0; i < level->entity_count; i++) {
        const gw_entity *entity = level->entities[i];
        if (!is_custom(entity) || (with_art && has_art(s, entity->id))) {
            continue;
        }
        if (entity->point_count > 1) {
            add_dashes(s, entity->points, entity->point_count, entity->closed);
        } else if (entity->width > 0 && entity->height > 0) {
            add_box(s, entity);
        }
    }
}

// A label stands above its entity, unless an earlier one is in the way.
void label_entities(scene *s)
{
    const gw_level *level = s->world->level;
    gw_vec2 placed[MOST_LABELS];
    int count = 0;
    for (int i = 0; i < level->entity_count && count < MOST_LABELS; i++) {
        const gw_entity *entity = level->entities[i];
        if (!is_in_view(s, (gw_bounds){entity->position, entity->position}) || !is_custom(entity) ||
            !(*entity->kind || *entity->name)) {
            continue;
        }
        gw_vec2 at = in_window(s, entity->position);
        at.y = fmax(at.y - fmax(entity->height / 2, 0.3 * s->world->meter) / s->pixel - 14, 12);
        bool is_free = true;
        for (int j = 0; j < count; j++) {
            is_free &= fabs(placed[j].x - at.x) > 90 || fabs(placed[j].y - at.y) > 22;
        }
        if (is_free) {
            char text[100];
            const char *name = strcmp(entity->name, entity->kind) == 0 ? "" : entity->name;
            snprintf(text, sizeof text, "%.40s%s%.40s", entity->kind,
                     *entity->kind && *name ? ": " : "", name);
            gui_label(placed[count++] = at, rgba(0x5A3C9CC0), text);
        }
    }
}

void label_vehicle(scene *s)
{
    const world *w = s->world;
    if (!w->is_top_down && w->vehicle.chassis == 0 && vehicle_near(&w->player, w->placed) != 0) {
        gw_vec2 above = plus(player_position(w), -1.5 * w->meter, (gw_vec2){0, 1});
        gui_label(in_window(s, above), rgba(0x1F3A6EC0), "Down to drive");
    }
}
