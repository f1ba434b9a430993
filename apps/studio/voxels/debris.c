#include "debris.h"

#include "tumbling.h"

#define SINKING 0.5F // metres, so that a stamp joins the ground
#define ABYSS (-60.0F)

enum {
    CRUMB_VOXELS = 4,   // an island with no more is not stamped back
    KEPT_BLASTS = 1000, // for rewinds
    FALLING = -1,
};

// One that has landed is kept, since a rewind may undo its stamp.
typedef struct fragment {
    gw_volume_report *report; // owns the island
    tumbling body;
    int freed, landed; // how many blasts there had been by then
} fragment;

static void remove_fragment(debris *loose, int index)
{
    gw_free(loose->fragments[index].report);
    loose->fragments[index] = loose->fragments[--loose->count];
}

void clear_debris(debris *loose)
{
    while (loose->count > 0) {
        remove_fragment(loose, 0);
    }
    free(loose->fragments);
    *loose = (debris){0};
}

void free_islands(debris *loose, gw_volume *volume, volume_view *view,
                  const gw_volume_report *report, gw_vec3 blast)
{
    loose->blasts++;
    for (int i = 0; i < report->loose_count; i++) {
        gw_volume_report *taken = gw_take_island(volume, report->loose[i]->inside, NULL);
        if (taken) {
            follow_entities(view, taken);
            APPEND(loose->fragments, loose->count,
                   (fragment){taken, start_tumbling(taken->island, blast), loose->blasts, FALLING});
        }
        if (taken && taken->island->voxel_count > CRUMB_VOXELS) {
            say("island: %d voxels cut loose", taken->island->voxel_count);
        }
    }
}

void rewind_debris(debris *loose)
{
    loose->blasts--;
    for (int i = loose->count - 1; i >= 0; i--) {
        fragment *part = &loose->fragments[i];
        if (part->freed > loose->blasts) {
            remove_fragment(loose, i);
        } else if (part->landed > loose->blasts) {
            part->landed = FALLING;
        }
    }
}

static posed_island pose_of(const tumbling *body)
{
    const float *turn = body->rotation;
    return (posed_island){body->island,
                          {body->position[0], body->position[1], body->position[2]},
                          {turn[0], turn[1], turn[2], turn[3]}};
}

static void land(gw_volume *volume, volume_view *view, posed_island pose)
{
    pose.position.y -= SINKING;
    gw_volume_report *report =
        gw_stamp_volume(volume, pose.island->voxels, pose.position, pose.rotation, NULL);
    if (report) {
        follow_entities(view, report);
        gw_free(report);
        say("island: landed %.0f m lower", pose.island->center.y - pose.position.y);
    }
}

void run_debris(debris *loose, const gw_level *level, gw_volume *volume, volume_view *view,
                int steps)
{
    posed_island *shown = new_zeroed(loose->count + 1, sizeof *shown);
    int shown_count = 0;
    for (int i = loose->count - 1; i >= 0; i--) {
        fragment *part = &loose->fragments[i];
        for (int step = 0; step < steps && part->landed == FALLING; step++) {
            if (part->body.position[1] < ABYSS) {
                part->landed = loose->blasts;
            } else if (!tumble(&part->body, level, volume)) {
                part->landed = loose->blasts;
                if (part->body.island->voxel_count > CRUMB_VOXELS) {
                    land(volume, view, pose_of(&part->body));
                }
            }
        }
        if (part->landed == FALLING) {
            shown[shown_count++] = pose_of(&part->body);
        } else if (part->landed < loose->blasts - KEPT_BLASTS) {
            remove_fragment(loose, i);
        }
    }
    show_islands(view, shown, shown_count);
    free(shown);
}
