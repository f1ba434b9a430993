// Warnings of what Godot cannot express.
#include "export/godot/writer.h"

void gw_warn_in_scene(const gw_scene_writer *writer, const char *name, const char *id,
                      const char *message)
{
    gw_place place = {.file = writer->level->file_count > 0 ? writer->level->files[0] : NULL,
                      .object = *name ? name : id};
    gw_warn(writer->report, place, "%s", message);
}

const char *gw_godot_shortfall(const gw_joint *joint)
{
    bool has_limits = joint->has_min || joint->has_max;
    if (joint->type == GW_JOINT_ROPE || (joint->type == GW_JOINT_ROD && joint->stiffness == 0)) {
        return "Godot 3 has no rod or rope, so the joint holds nothing; use a spring, or Godot 4";
    }
    if (joint->type == GW_JOINT_WELD) {
        return "Godot 3 has no weld, so the joint is a pin; make the two one body, or use Godot 4";
    }
    if (joint->type == GW_JOINT_SLIDER) {
        return "Godot 3's groove lets its body turn, and neither drives nor breaks; tag the body "
               "norotate, or use Godot 4";
    }
    if (joint->type == GW_JOINT_WHEEL) {
        return "Godot 3 has no wheel joint, so this is a pin with no suspension or motor; drive "
               "the wheel from a script, or use Godot 4";
    }
    if (has_limits || joint->has_motor || joint->break_force > 0 ||
        (joint->type == GW_JOINT_HINGE && joint->stiffness > 0)) {
        return "in Godot 3 it has no limits or motor, never breaks, and as a hinge has no "
               "stiffness; use Godot 4";
    }
    return NULL;
}

static bool has_filter(const gw_body *body)
{
    return body->group != 0 || (uint32_t)body->mask != UINT32_MAX || (uint32_t)body->category == 0;
}

bool gw_has_filters(const gw_level *level)
{
    bool found = false;
    for (int i = 0; i < level->body_count; i++) {
        found |= has_filter(level->bodies[i]);
    }
    return found;
}

static void warn_of_godot_3(const gw_scene_writer *writer)
{
    const gw_level *level = writer->level;
    for (int i = 0; i < level->joint_count; i++) {
        const gw_joint *joint = level->joints[i];
        const char *loss = gw_godot_shortfall(joint);
        if (!loss && writer->physics->joints[i]->hertz > GW_STIFFEST_HERTZ) {
            loss = "so stiff a spring blows up in Godot 3, so it is made softer; lower its "
                   "stiffness, or use Godot 4";
        }
        if (loss) {
            gw_warn_in_scene(writer, joint->name, joint->id, loss);
        }
    }
    for (int i = 0; i < level->body_count; i++) {
        const gw_body *body = level->bodies[i];
        if (body->path || body->target_count > 0) {
            gw_warn_in_scene(writer, body->name, body->id,
                             "in Godot 3 no body follows its Path2D, and no sensor runs its "
                             "targets; write a script for that, or use Godot 4");
        }
        if (has_filter(body)) {
            gw_warn_in_scene(writer, body->name, body->id,
                             "Godot 3 has no groups, and bodies collide if either's mask has the "
                             "other; set both masks, or use Godot 4");
        }
    }
    if (writer->options->art) {
        gw_warn_in_scene(writer, "", "",
                         "a scene for Godot 3 has plain colours and no art; use Godot 4 for that");
    }
}

static void warn_of_filter(const gw_scene_writer *writer, const gw_body *body)
{
    uint32_t high_mask = (uint32_t)(body->mask >> 32);
    if (body->category >> 32 != 0 || (high_mask != 0 && high_mask != UINT32_MAX)) {
        gw_warn_in_scene(writer, body->name, body->id,
                         "Godot has 32 collision layers, so the higher bits of its category and "
                         "mask are lost; use lower ones");
    }
    if (body->group > 0 && (uint32_t)body->mask != UINT32_MAX) {
        gw_warn_in_scene(writer, body->name, body->id,
                         "in Godot a positive group cannot overrule a mask; add the group's "
                         "categories to the mask");
    }
}

// Godot adds two restitutions where the other engines take the greater, and stops at 1.
static void warn_of_bounces(const gw_scene_writer *writer)
{
    const gw_physics *physics = writer->physics;
    int bouncy_count = 0;
    const gw_body *bouncy_mover = NULL;
    for (int i = 0; i < physics->body_count; i++) {
        const gw_body *body = writer->level->bodies[i];
        double most = 0;
        const char *material = "";
        for (int s = 0; !body->sensor && s < physics->bodies[i]->shape_count; s++) {
            const gw_physics_shape *shape = physics->bodies[i]->shapes[s];
            if (shape->restitution > most) {
                most = shape->restitution;
                material = writer->level->materials[shape->material]->name;
            }
        }
        if (most > 1) {
            gw_warn_in_scene(
                writer, body->name, body->id,
                gw_format_text(writer->scene.arena,
                               "in Godot a restitution above 1 acts as 1, so its material '%s' "
                               "bounces less; add the extra speed from a script",
                               material));
        }
        bouncy_count += most > 0 && most < 1;
        bouncy_mover = most > 0 && most < 1 && body->type == GW_BODY_DYNAMIC ? body : bouncy_mover;
    }
    if (bouncy_mover && bouncy_count > 1) {
        gw_warn_in_scene(writer, bouncy_mover->name, bouncy_mover->id,
                         "Godot adds the restitutions of two bodies that meet, so they bounce "
                         "higher there; give it to only one of them");
    }
}

void gw_warn_of_losses(const gw_scene_writer *writer)
{
    if (writer->scene.is_godot_3) {
        warn_of_godot_3(writer);
    }
    for (int i = 0; i < writer->level->body_count; i++) {
        warn_of_filter(writer, writer->level->bodies[i]);
    }
    warn_of_bounces(writer);
}
