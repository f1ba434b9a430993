// Makes, stages and installs sets of bodies. Whatever holds a set or a store counts as its user: a
// set uses the stores of its bodies, and a terrain, a report or a snapshot uses a set.
#include "terrain/bodies/body_set.h"

#include "base/table.h"
#include "base/text.h"
#include "level/mass.h"
#include "terrain/art/quads.h"
#include "terrain/bodies/copy.h"
#include "terrain/query/platforms.h"

#include <assert.h>

void gw_retain(gw_counted *counted)
{
    if (counted) {
        counted->users++;
    }
}

void gw_release(void *counted)
{
    gw_counted *held = counted;
    assert(!held || held->users > 0);
    if (held && --held->users == 0) {
        gw_free(held);
    }
}

// Publishes the head's arena, and makes another arena its first user.
static void publish_for(gw_arena *user, gw_counted *head)
{
    head->users = 1;
    gw_arena_defer(user, gw_release, gw_publish_result(head));
}

uint64_t gw_hash_outlines(const gw_body *body, const gw_terrain *terrain)
{
    gw_regions regions = {body->regions, body->region_count};
    uint64_t hash = gw_hash_regions(terrain, (uint64_t)body->type, regions);
    for (int i = 0; i < body->chain_count; i++) {
        if (gw_is_line(body, &body->chains[i])) {
            hash = gw_hash_line(terrain, hash, &body->chains[i]);
        }
    }
    return hash;
}

static gw_kept_body *keep(gw_arena *arena, gw_counted *store, const gw_terrain *terrain,
                          gw_terrain_body view, gw_pose pose)
{
    uint64_t hash = gw_mix_bits(gw_hash_outlines(view.body, terrain) + (uint64_t)view.index);
    gw_kept_body kept = {view, gw_body_bounds(view.body), pose, hash, store};
    return GW_COPY(arena, gw_kept_body, &kept, 1);
}

static void release_stores(void *resource)
{
    const gw_body_set *set = resource;
    for (int i = 0; i < set->body_count; i++) {
        gw_release(set->bodies[i] ? set->bodies[i]->store : NULL);
    }
    gw_release(set->platform_store);
    gw_release(set->drawn);
}

// A copy that uses all the stores, and that lasts at least as long as the arena.
static gw_body_set *publish_set(gw_arena *user, gw_body_set made)
{
    gw_arena *arena = gw_arena_open(user);
    made.bodies = GW_COPY(arena, const gw_kept_body *, made.bodies, made.body_count);
    made.ends = GW_COPY(arena, int, made.ends, 2 * made.drawn->joint_count);
    gw_body_set *set = gw_alloc_result(arena, sizeof *set);
    *set = made;
    set->checksum = 0;
    for (int i = 0; i < set->body_count; i++) {
        gw_retain(set->bodies[i] ? set->bodies[i]->store : NULL);
        set->checksum += set->bodies[i] ? set->bodies[i]->hash : 0;
    }
    for (int i = 0; i < 2 * set->drawn->joint_count; i++) {
        set->checksum += gw_mix_bits((uint64_t)i << 32 | (uint32_t)set->ends[i]);
    }
    gw_retain(set->platform_store);
    gw_retain(&set->drawn->counted);
    gw_arena_defer(arena, release_stores, set);
    publish_for(user, &set->counted);
    return set;
}

// For each body, copies of the meshes and images that paint it.
static gw_art_mesh_list *copy_art(gw_arena *arena, gw_arena *scratch, const gw_level *level)
{
    gw_art_mesh_list *lists = GW_ZEROED(scratch, gw_art_mesh_list, level->body_count);
    gw_table bodies = {0};
    for (int i = 1; i < level->body_count && level->art_mesh_count + level->image_count > 0; i++) {
        *gw_table_slot(scratch, &bodies, level->bodies[i]->id) = i;
    }
    for (int i = 0; i < level->art_mesh_count; i++) {
        int body = gw_table_get(&bodies, level->art_meshes[i]->body);
        if (body != GW_NONE) {
            GW_PUSH(arena, lists[body], gw_copy_art_mesh(arena, level->art_meshes[i]));
        }
    }
    for (int i = 0; i < level->image_count; i++) {
        int body = gw_table_get(&bodies, level->images[i]->body);
        if (body != GW_NONE) {
            gw_quad quad = gw_quad_of_image(level->images[i], level->bounds);
            gw_art_mesh mesh = gw_mesh_of_quad(&quad);
            GW_PUSH(arena, lists[body], gw_copy_art_mesh(arena, &mesh));
        }
    }
    return lists;
}

void gw_take_bodies(gw_arena *arena, gw_terrain *terrain, const gw_level *level)
{
    gw_arena *scratch = gw_arena_open(arena);
    gw_arena *store = gw_arena_open(arena);
    gw_drawn_bodies *drawn = gw_alloc_result(store, sizeof *drawn);
    int count = gw_max(level->body_count, 1);
    const gw_kept_body **bodies = GW_ZEROED(store, const gw_kept_body *, count);
    gw_art_mesh_list *art = copy_art(store, scratch, level);
    gw_reserve_postures(arena, terrain, count);
    for (int i = 1; i < count; i++) {
        gw_terrain_body view = {i, i, gw_copy_body(store, level->bodies[i], true), art[i].items,
                                art[i].count};
        bodies[i] = keep(store, &drawn->counted, terrain, view, (gw_pose){view.body->origin, 0});
        terrain->postures.items[i] = gw_posture_of(&bodies[i]->pose);
    }
    gw_vec2 *anchors = GW_ALLOC(store, gw_vec2, 2 * level->joint_count);
    int *ends = GW_ALLOC(store, int, 2 * level->joint_count);
    for (int i = 0; i < 2 * level->joint_count; i++) {
        const gw_joint *joint = level->joints[i / 2];
        anchors[i] = joint->points[i % 2 ? joint->point_count - 1 : 0];
        ends[i] = i % 2 ? joint->b : joint->a;
    }
    *drawn = (gw_drawn_bodies){{0}, bodies, count, level->joint_count, anchors, ends};
    gw_body_set set = {.drawn = drawn,
                       .bodies = bodies,
                       .body_count = count,
                       .ends = ends,
                       .platforms = gw_copy_platforms(store, level)};
    publish_for(scratch, &drawn->counted);
    gw_install_body_set(terrain, publish_set(scratch, set), &(gw_edit_report){0});
    gw_arena_close(scratch);
}

void gw_free_bodies(gw_terrain *terrain)
{
    gw_release(terrain->bodies);
    gw_heap_free(&terrain->host.allocator, terrain->postures.items);
}

gw_arena *gw_open_body_store(gw_body_transaction *transaction)
{
    if (!transaction->store_arena) {
        gw_arena *arena = transaction->arena;
        const gw_body_set *set = transaction->terrain->bodies;
        transaction->store_arena = gw_arena_open(arena);
        transaction->store = gw_alloc_result(transaction->store_arena, sizeof(gw_counted));
        GW_RESERVE(arena, transaction->bodies, set->body_count + 1);
        GW_RESERVE(arena, transaction->parents, set->body_count + 1);
        for (int i = 0; i < set->body_count; i++) {
            GW_PUSH(arena, transaction->bodies, set->bodies[i]);
            GW_PUSH(arena, transaction->parents, GW_NO_BODY);
        }
        transaction->ends = GW_COPY(arena, int, set->ends, 2 * set->drawn->joint_count);
    }
    return transaction->store_arena;
}

void gw_stage_body(gw_body_transaction *transaction, gw_terrain_body view, gw_pose pose, int parent)
{
    gw_arena *store = gw_open_body_store(transaction);
    assert(view.index > 0 && view.index <= transaction->bodies.count);
    if (view.index == transaction->bodies.count) {
        GW_PUSH(transaction->arena, transaction->bodies, NULL);
        GW_PUSH(transaction->arena, transaction->parents, GW_NO_BODY);
    }
    transaction->bodies.items[view.index] =
        view.body ? keep(store, transaction->store, transaction->terrain, view, pose) : NULL;
    transaction->parents.items[view.index] = parent;
}

static const gw_kept_body *body_at(const gw_body_set *set, int index)
{
    return index < set->body_count ? set->bodies[index] : NULL;
}

static bool has_platform(const gw_kept_body *kept)
{
    return kept && gw_is_platform(kept->view.body);
}

// Queries find the tops of all static one-way platforms in one tree, which is built anew.
static void update_platforms(gw_body_transaction *transaction, gw_body_set *set)
{
    const gw_body_set *old = transaction->terrain->bodies;
    bool differs = false;
    for (int i = 1; i < set->drawn->body_count; i++) {
        differs |= set->bodies[i] != old->bodies[i] && has_platform(set->drawn->bodies[i]);
    }
    if (differs) {
        GW_ARRAY(const gw_body *) bodies = {0};
        GW_PUSH(transaction->arena, bodies, NULL); // in place of the terrain
        for (int i = 1; i < set->body_count; i++) {
            if (has_platform(set->bodies[i])) {
                GW_PUSH(transaction->arena, bodies, set->bodies[i]->view.body);
            }
        }
        gw_level level = {.bodies = bodies.items, .body_count = bodies.count};
        set->platforms = gw_copy_platforms(transaction->store_arena, &level);
        set->platform_store = transaction->store;
    }
}

gw_body_set *gw_finish_body_set(gw_body_transaction *transaction)
{
    if (!transaction->store_arena) {
        return transaction->terrain->bodies;
    }
    gw_body_set set = *transaction->terrain->bodies;
    set.bodies = transaction->bodies.items;
    set.body_count = transaction->bodies.count;
    set.ends = transaction->ends;
    set.is_edited = true;
    update_platforms(transaction, &set);
    publish_for(transaction->arena, transaction->store);
    return publish_set(transaction->arena, set);
}

// After a rewind, an index may be given to another body than it had.
static bool is_same_body(const gw_kept_body *a, const gw_kept_body *b)
{
    return a && b && (a == b || gw_same_text(a->view.body->id, b->view.body->id));
}

static void list_joint_changes(gw_arena *arena, const gw_body_set *old, const gw_body_set *set,
                               gw_edit_report *report)
{
    gw_int_array changes = {0};
    for (int joint = 0; joint < set->drawn->joint_count; joint++) {
        bool differs = false;
        for (int end = 2 * joint; end < 2 * joint + 2; end++) {
            int body = set->ends[end];
            differs |= body != old->ends[end] ||
                       (body > 0 && !is_same_body(body_at(old, body), set->bodies[body]));
        }
        if (differs) {
            GW_PUSH(arena, changes, joint);
        }
    }
    report->joint_changes = changes.items;
    report->joint_change_count = changes.count;
}

void gw_prepare_body_set(gw_arena *arena, gw_terrain *terrain, const gw_body_set *set,
                         const int *parents, gw_edit_report *report)
{
    gw_body_set *old = terrain->bodies;
    if (set == old) {
        return;
    }
    gw_reserve_postures(arena, terrain, set->body_count);
    gw_retain(&old->counted);
    gw_arena_defer(arena, gw_release, old);
    GW_ARRAY(const gw_body_change *) changes = {0};
    for (int i = gw_max(old->body_count, set->body_count) - 1; i > 0; i--) {
        const gw_kept_body *went = body_at(old, i);
        const gw_kept_body *came = body_at(set, i);
        if (went != came) {
            int parent = is_same_body(went, came) ? i : came && parents ? parents[i] : GW_NO_BODY;
            gw_body_change change = {i, parent, went ? &went->view : NULL,
                                     came ? &came->view : NULL};
            GW_PUSH(arena, changes, GW_COPY(arena, gw_body_change, &change, 1));
        }
    }
    report->body_changes = changes.items;
    report->body_change_count = changes.count;
    list_joint_changes(arena, old, set, report);
}

// One of the level's own bodies that comes back does so where it was last seen.
void gw_install_body_set(gw_terrain *terrain, gw_body_set *set, const gw_edit_report *report)
{
    for (int i = 0; i < report->body_change_count; i++) {
        const gw_body_change *change = report->body_changes[i];
        int index = change->index;
        if (change->came && change->parent != index && index >= set->drawn->body_count) {
            terrain->postures.items[index] = gw_posture_of(&set->bodies[index]->pose);
        }
    }
    gw_retain(&set->counted);
    gw_release(terrain->bodies);
    terrain->bodies = set;
    terrain->platforms = set->platforms;
}

int gw_terrain_body_count(const gw_terrain *terrain)
{
    return terrain->bodies->body_count;
}

const gw_terrain_body *gw_get_terrain_body(const gw_terrain *terrain, int index)
{
    const gw_kept_body *kept = index > 0 ? body_at(terrain->bodies, index) : NULL;
    return kept ? &kept->view : NULL;
}

int gw_joint_body(const gw_terrain *terrain, int joint, int end)
{
    const gw_body_set *set = terrain->bodies;
    bool exists = joint >= 0 && joint < set->drawn->joint_count && (end == 0 || end == 1);
    return exists ? set->ends[2 * joint + end] : GW_NO_BODY;
}
