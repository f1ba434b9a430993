// The state of a terrain's bodies and joints, as an immutable set. An edit makes a new set that
// shares the bodies which it did not touch, so holding on to a state costs one reference.
// Poses are no part of it.
#pragma once

#include "terrain/bodies/poses.h"

// The head of a published arena that is freed when its last user lets go.
typedef struct gw_counted {
    int users;
} gw_counted;

typedef struct gw_kept_body {
    gw_terrain_body view; // first, so that a pointer to it is to both
    gw_bounds bounds;     // of its colliders, as drawn
    gw_pose pose;         // where it was when it was made
    uint64_t hash;        // of its index, its type and its outlines
    gw_counted *store;    // the arena that holds it: one for the level's, and one for each edit's
} gw_kept_body;

// What no edit changes.
typedef struct gw_drawn_bodies {
    gw_counted counted;
    const gw_kept_body *const *bodies; // the first, for the terrain, is NULL
    int body_count, joint_count;
    const gw_vec2 *anchors; // two for each joint: on its `a`, and on its `b`
    const int *ends;        // the body at each of those
} gw_drawn_bodies;

typedef struct gw_body_set {
    gw_counted counted;
    gw_drawn_bodies *drawn;
    const gw_kept_body *const *bodies; // by index; NULL for 0 and for those that have gone
    int body_count;
    const int *ends; // the body at each of the anchors; both are GW_NO_BODY once a joint has let go
    uint64_t checksum;
    bool is_edited;
    const struct gw_platforms *platforms;
    gw_counted *platform_store;
} gw_body_set;

// Either does nothing with NULL. A set is one too: pass its `counted`.
void gw_retain(gw_counted *counted);
void gw_release(void *counted);

// Gives a new terrain copies of the level's bodies. The arena is for scratch only.
void gw_take_bodies(gw_arena *arena, gw_terrain *terrain, const gw_level *level);
void gw_free_bodies(gw_terrain *terrain);

// Of the body's type, regions and lines.
uint64_t gw_hash_outlines(const gw_body *body, const gw_terrain *terrain);

// A new set on its way. Set `arena` and `terrain`, and leave the rest zero.
typedef struct gw_body_transaction {
    gw_arena *arena;
    gw_terrain *terrain;
    gw_arena *store_arena; // for all that new bodies point to; NULL until something is staged
    gw_counted *store;
    GW_ARRAY(const gw_kept_body *) bodies;
    gw_int_array parents; // for each of those that was made here; else GW_NO_BODY
    int *ends;
} gw_body_transaction;

// Copies the terrain's state into the transaction, unless that has been done. Returns its store.
gw_arena *gw_open_body_store(gw_body_transaction *transaction);

// Puts a body at `view.index`, which may be the next one. It must point only into the store and the
// drawn bodies. A body that is NULL empties the index.
void gw_stage_body(gw_body_transaction *transaction, gw_terrain_body view, gw_pose pose,
                   int parent);

// The staged set, which lasts as long as the transaction's arena; or the terrain's if nothing was.
gw_body_set *gw_finish_body_set(gw_body_transaction *transaction);

// Two steps make any set of the terrain's the live one. The first does all that can fail, and lists
// the differences in the report, whose arena is given. `parents` is a transaction's, or NULL.
void gw_prepare_body_set(gw_arena *arena, gw_terrain *terrain, const gw_body_set *set,
                         const int *parents, gw_edit_report *report);
void gw_install_body_set(gw_terrain *terrain, gw_body_set *set, const gw_edit_report *report);
