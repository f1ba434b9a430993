#include "terrain/bodies/broken_level.h"

#include "base/table.h"
#include "level/mass.h"
#include "terrain/art/growing_mesh.h"
#include "terrain/bodies/body_set.h"
#include "terrain/bodies/copy.h"

typedef struct joiner {
    gw_arena *arena;
    gw_level *level;
    const gw_body_set *set;
    bool copies;
    gw_table changed; // the index of each of the level's bodies that an edit replaced, by its id
    int *places;      // in the new level, for each index
} joiner;

static bool is_changed(const gw_body_set *set, int index)
{
    return index >= set->drawn->body_count || set->bodies[index] != set->drawn->bodies[index];
}

static bool has_triangles(const gw_level *level)
{
    for (int i = 0; i < level->body_count; i++) {
        if (level->bodies[i]->region_count > 0) {
            return level->bodies[i]->regions[0].triangle_count > 0;
        }
    }
    return false;
}

// A sensor that ran a body's path runs those of its parts too.
static const gw_body *with_new_targets(const joiner *j, const gw_body *sensor)
{
    GW_ARRAY(const char *) targets = {0};
    for (int t = 0; t < sensor->target_count; t++) {
        GW_PUSH(j->arena, targets, sensor->targets[t]);
        int source = gw_table_get(&j->changed, sensor->targets[t]);
        for (int i = j->set->drawn->body_count; source != GW_NONE && i < j->set->body_count; i++) {
            const gw_kept_body *part = j->set->bodies[i];
            if (part && part->view.source == source && part->view.body->path) {
                GW_PUSH(j->arena, targets, j->level->bodies[j->places[i]]->id);
            }
        }
    }
    gw_body *copy = GW_COPY(j->arena, gw_body, sensor, 1);
    copy->targets = targets.items;
    copy->target_count = targets.count;
    return copy;
}

static void join_bodies(joiner *j, const gw_material *const *materials)
{
    bool with_triangles = has_triangles(j->level);
    GW_ARRAY(const gw_body *) bodies = {0};
    for (int i = 0; i < j->set->body_count; i++) {
        const gw_kept_body *kept = j->set->bodies[i];
        j->places[i] = bodies.count;
        if (!is_changed(j->set, i)) {
            GW_PUSH(j->arena, bodies, j->level->bodies[i]);
            continue;
        }
        if (i < j->level->body_count) {
            *gw_table_slot(j->arena, &j->changed, j->level->bodies[i]->id) = i;
        }
        if (kept && j->copies) {
            gw_body *body = gw_copy_body(j->arena, kept->view.body, with_triangles);
            if (body->type != GW_BODY_STATIC) {
                body->origin = gw_center_of_mass(body, materials);
            }
            GW_PUSH(j->arena, bodies, body);
        } else if (kept) {
            GW_PUSH(j->arena, bodies, kept->view.body);
        }
    }
    j->level->bodies = bodies.items;
    j->level->body_count = bodies.count;
    for (int i = 0; i < bodies.count; i++) {
        if (bodies.items[i]->target_count > 0) {
            bodies.items[i] = with_new_targets(j, bodies.items[i]);
        }
    }
}

static void join_joints(const joiner *j)
{
    GW_ARRAY(const gw_joint *) joints = {0};
    for (int i = 0; i < j->level->joint_count; i++) {
        if (j->set->ends[2 * i] != GW_NO_BODY) {
            gw_joint *joint = GW_COPY(j->arena, gw_joint, j->level->joints[i], 1);
            joint->a = j->places[j->set->ends[2 * i]];
            joint->b = j->places[j->set->ends[2 * i + 1]];
            GW_PUSH(j->arena, joints, joint);
        }
    }
    j->level->joints = joints.items;
    j->level->joint_count = joints.count;
}

// Decoration stays with its owner's largest part, and goes when the owner does.
static bool keeps_art(const joiner *j, const char *body, const char *owner)
{
    int index = gw_table_get(&j->changed, owner);
    return gw_table_get(&j->changed, body) == GW_NONE &&
           (index == GW_NONE || j->set->bodies[index]);
}

static void join_meshes(const joiner *j)
{
    gw_art_mesh_list meshes = {0};
    for (int i = 0; i < j->level->art_mesh_count; i++) {
        const gw_art_mesh *mesh = j->level->art_meshes[i];
        if (keeps_art(j, mesh->body, mesh->owner)) {
            GW_PUSH(j->arena, meshes, mesh);
        }
    }
    for (int i = 1; i < j->set->body_count; i++) {
        const gw_kept_body *kept = is_changed(j->set, i) ? j->set->bodies[i] : NULL;
        for (int k = 0; kept && k < kept->view.art_count; k++) {
            const gw_art_mesh *mesh = kept->view.art[k];
            GW_PUSH(j->arena, meshes, j->copies ? gw_copy_art_mesh(j->arena, mesh) : mesh);
        }
    }
    gw_sort_art_meshes(j->arena, meshes);
    j->level->art_meshes = meshes.items;
    j->level->art_mesh_count = meshes.count;
}

static void join_images_and_text(const joiner *j)
{
    gw_level *level = j->level;
    GW_ARRAY(const gw_image *) images = {0};
    for (int i = 0; i < level->image_count; i++) {
        if (keeps_art(j, level->images[i]->body, level->images[i]->owner)) {
            GW_PUSH(j->arena, images, level->images[i]);
        }
    }
    level->images = images.items;
    level->image_count = images.count;
    GW_ARRAY(const gw_text_run *) runs = {0};
    for (int i = 0; i < level->text_run_count; i++) {
        if (keeps_art(j, "", level->text_runs[i]->owner)) {
            GW_PUSH(j->arena, runs, level->text_runs[i]);
        }
    }
    level->text_runs = runs.items;
    level->text_run_count = runs.count;
}

void gw_join_bodies(gw_arena *arena, gw_level *level, const gw_terrain *terrain, bool copies)
{
    const gw_body_set *set = terrain->bodies;
    if (!set->is_edited) {
        return;
    }
    if (level->body_count != set->drawn->body_count ||
        level->joint_count != set->drawn->joint_count) {
        gw_fail(arena, GW_BAD_ARGUMENT, GW_NOWHERE,
                "the terrain was not made of this level; pass the one that it was");
    }
    joiner j = {arena, level, set, copies, .places = GW_ALLOC(arena, int, set->body_count)};
    join_bodies(&j, terrain->materials.items);
    join_joints(&j);
    join_meshes(&j);
    join_images_and_text(&j);
}
