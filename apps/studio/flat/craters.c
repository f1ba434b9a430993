#include "craters.h"

#include <string.h>

// Where a body was at a blast.
typedef struct placement {
    char *id;
    gw_vec2 origin; // another one means that it has been redrawn since
    gw_pose pose;
    bool was_hit;
} placement;

typedef struct crater {
    gw_circle circle;
    placement *bodies;
    int body_count;
    gw_terrain_snapshot *before;
} crater;

static char *copy_of(const char *id)
{
    int size = (int)strlen(id) + 1;
    return memcpy(new_zeroed(size, 1), id, (size_t)size);
}

static void free_crater(const crater *made)
{
    for (int i = 0; i < made->body_count; i++) {
        free(made->bodies[i].id);
    }
    free(made->bodies);
    gw_free(made->before);
}

void free_craters(world *w)
{
    for (int i = 0; i < w->crater_count; i++) {
        free_crater(&w->craters[i]);
    }
    free(w->craters);
}

// Hands an edit to Chipmunk and the enemies. Without a report, it says what went wrong.
static void follow(world *w, const gw_edit_report *report, gw_error *error)
{
    if (!report || !gw_chipmunk_apply_edit(w->placed, report, NULL, error)) {
        say("%s", error->text);
    }
    if (report) {
        update_chase(w, report);
    }
}

// Blasts the bodies at the poses that the terrain has for them, and keeps or frees the crater.
// Returns the report, or NULL.
static gw_edit_report *make_crater(world *w, crater made)
{
    gw_error error;
    made.before = required(gw_snapshot_terrain(w->terrain, &error), &error);
    gw_edit_report *report =
        gw_blast(w->terrain, (gw_brush){&made.circle.center, 1, made.circle.radius}, &error);
    follow(w, report, &error);
    for (int i = 0; report && i < report->body_change_count; i++) {
        const gw_terrain_body *went = report->body_changes[i]->went;
        for (int k = 0; went && k < made.body_count; k++) {
            made.bodies[k].was_hit |= strcmp(made.bodies[k].id, went->body->id) == 0;
        }
    }
    if (report && report->change_count + report->body_change_count > 0) {
        APPEND(w->craters, w->crater_count, made);
    } else {
        free_crater(&made);
    }
    return report;
}

void blast(world *w, gw_vec2 center, double radius)
{
    let_go(w);
    gw_chipmunk_track_bodies(w->placed);
    crater made = {.circle = {center, radius}};
    for (int i = 1; i < gw_terrain_body_count(w->terrain); i++) {
        const gw_body *body = live_body(w, i);
        gw_pose pose;
        if (body && gw_get_body_pose(w->terrain, i, &pose)) {
            placement now = {copy_of(body->id), body->origin, pose, false};
            APPEND(made.bodies, made.body_count, now);
        }
    }
    gw_edit_report *report = make_crater(w, made);
    int loose_count = 0;
    int hit_count = 0;
    for (int i = 0; report && i < report->body_change_count; i++) {
        const gw_body_change *change = report->body_changes[i];
        hit_count += change->went != NULL;
        loose_count += change->came && change->parent != change->index;
    }
    if (report) {
        say("blast: %d chunks changed, %d loose, %d bodies hit", report->change_count, loose_count,
            hit_count);
    }
    gw_free(report);
}

// Only the bodies that it hit before are in its way, each where it was then.
static void repeat_crater(world *w, const crater *earlier)
{
    for (int i = 1; i < gw_terrain_body_count(w->terrain); i++) {
        gw_set_body_pose(w->terrain, i, NULL);
    }
    crater made = {.circle = earlier->circle};
    for (int i = 0; i < earlier->body_count; i++) {
        placement then = earlier->bodies[i];
        then.id = copy_of(then.id);
        APPEND(made.bodies, made.body_count, then);
        if (then.was_hit) {
            gw_set_body_pose(w->terrain, find_live_body(w, then.id), &then.pose);
        }
    }
    gw_free(make_crater(w, made));
}

void repeat_craters(world *w, const world *earlier)
{
    for (int i = 0; i < earlier->crater_count; i++) {
        repeat_crater(w, &earlier->craters[i]);
    }
}

static void put_back(world *w, const placement *then)
{
    int index = find_live_body(w, then->id);
    const gw_body *live = live_body(w, index);
    if (live && live->type == GW_BODY_DYNAMIC &&
        length_of(minus(live->origin, then->origin)) == 0) {
        cpBody *body = gw_chipmunk_body(w->placed, index);
        gw_vec2 at = gw_level_to_world(gw_chipmunk_physics(w->placed), then->pose.position);
        cpBodySetAngle(body, then->pose.angle);
        cpBodySetPosition(body, cpv(at.x, at.y));
        cpBodySetVelocity(body, cpvzero);
        cpBodySetAngularVelocity(body, 0);
    }
}

void rewind_blast(world *w)
{
    if (w->crater_count == 0) {
        return;
    }
    let_go(w);
    const crater *last = &w->craters[w->crater_count - 1];
    gw_error error;
    gw_edit_report *report = gw_restore_terrain(w->terrain, last->before, &error);
    follow(w, report, &error);
    if (!report) {
        return;
    }
    gw_free(report);
    w->crater_count--;
    for (int i = 0; i < last->body_count; i++) {
        put_back(w, &last->bodies[i]);
    }
    free_crater(last);
    unbury(w);
    say("rewound: %d blasts left", w->crater_count);
}
