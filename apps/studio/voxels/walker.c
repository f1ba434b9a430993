#include "walker.h"

#include "solids.h"

// Metres and seconds.
#define GRAVITY 22.0F
#define WALKING_SPEED 5.5F
#define RUNNING_SPEED 10.0F
#define JUMP_SPEED 8.0F
#define HEIGHT 1.8F
#define FLOATING_DEPTH 1.25F // of the feet, at which buoyancy matches gravity
#define WATER_DRAG 4.0F      // a second, when wholly under
#define EYE_HEIGHT 1.6F
#define CAMERA_RADIUS 0.35F // keeps the near plane out of the ground

static const float step = (float)STEP_SECONDS;

gw_vec3 start_in(const gw_level *level, const gw_volume *volume)
{
    for (int i = 0; i < level->entity_count; i++) {
        const gw_entity *entity = level->entities[i];
        if (strcmp(entity->kind, "start") == 0) {
            return (gw_vec3){(float)entity->position.x, (float)entity->position.y,
                             (float)entity->z};
        }
    }
    gw_vec3 size = gw_volume_size(volume);
    gw_volume_hit top = {.point = {size.x / 2, size.y + 1, size.z / 2}};
    gw_cast_volume_ray(volume, top.point, (gw_vec3){top.point.x, 0, top.point.z}, &top);
    return top.point;
}

walker walker_at(const gw_volume *volume, gw_vec3 feet)
{
    gw_vec3 size = gw_volume_size(volume);
    float yaw = atan2f(feet.x - size.x / 2, feet.z - size.z / 2);
    return (walker){.body.position = feet,
                    .home = feet,
                    .facing = yaw + GLM_PIf,
                    .yaw = yaw,
                    .pitch = 0.35F,
                    .distance = 8,
                    .focus_height = feet.y + EYE_HEIGHT};
}

static bool is_swimming(const gw_character *body)
{
    return !body->on_ground && body->water_depth > HEIGHT / 2;
}

// The level velocity that the keys ask for.
static gw_vec3 wanted_velocity(const walker *w, float wetness)
{
    float ahead = (float)(key_held(SDL_SCANCODE_W, SDL_SCANCODE_UP) -
                          key_held(SDL_SCANCODE_S, SDL_SCANCODE_DOWN));
    float aside = (float)(key_held(SDL_SCANCODE_D, SDL_SCANCODE_RIGHT) -
                          key_held(SDL_SCANCODE_A, SDL_SCANCODE_LEFT));
    float speed =
        key_held(SDL_SCANCODE_LSHIFT, SDL_SCANCODE_RSHIFT) ? RUNNING_SPEED : WALKING_SPEED;
    speed *= (1 - 0.6F * wetness) / fmaxf(hypotf(ahead, aside), 1);
    return (gw_vec3){speed * (aside * cosf(w->yaw) - ahead * sinf(w->yaw)), 0,
                     speed * (-aside * sinf(w->yaw) - ahead * cosf(w->yaw))};
}

static void accelerate(walker *w)
{
    gw_character *body = &w->body;
    float wetness = fminf(body->water_depth / HEIGHT, 1);
    gw_vec3 wanted = wanted_velocity(w, wetness);
    float grip = body->on_ground ? 0.25F : 0.08F;
    body->velocity.x += grip * (wanted.x - body->velocity.x);
    body->velocity.z += grip * (wanted.z - body->velocity.z);
    if (wanted.x != 0 || wanted.z != 0) {
        w->facing += 0.25F * remainderf(atan2f(wanted.x, wanted.z) - w->facing, 2 * GLM_PIf);
    }

    bool dives = key_held(SDL_SCANCODE_Q, SDL_SCANCODE_PAGEDOWN);
    float lift = wetness * HEIGHT / FLOATING_DEPTH * (dives ? 0.4F : 1);
    body->velocity.y += step * (GRAVITY * (lift - 1) - WATER_DRAG * wetness * body->velocity.y);
    if (w->wants_to_jump && (body->on_ground || (is_swimming(body) && wetness < 0.85F))) {
        body->velocity.y = JUMP_SPEED;
        say("walker: jumped");
    }
    w->wants_to_jump = false;
}

static const char *activity_of(const gw_character *body)
{
    if (!body->on_ground) {
        return body->water_depth > HEIGHT ? "diving" : is_swimming(body) ? "swimming" : NULL;
    }
    if (hypotf(body->velocity.x, body->velocity.z) < 0.05F) {
        return "standing";
    }
    return body->water_depth > 0 ? "wading" : "walking";
}

static bool has_perished(const gw_level *level, const gw_volume *volume, const gw_character *body)
{
    gw_water_column water;
    bool is_wet = body->water_depth > 0 && gw_find_water(volume, body->position, &water);
    return (is_wet && level->materials[water.material]->deadly) ||
           (body->on_ground && level->materials[body->ground_material]->deadly) ||
           (!is_wet && body->position.y < -40);
}

static void take_step(walker *w, const gw_level *level, const gw_volume *volume)
{
    gw_character *body = &w->body;
    accelerate(w);
    gw_move_character(volume, body, step, NULL);
    if (has_perished(level, volume, body)) {
        *body = (gw_character){.position = w->home};
    }
    w->stride += 1.8F * step * hypotf(body->velocity.x, body->velocity.z);
    w->focus_height += 0.2F * (body->position.y + EYE_HEIGHT - w->focus_height);
    const char *activity = activity_of(body);
    if (activity && activity != w->activity) {
        say("walker: %s at %.1f, %.1f, %.1f", activity, body->position.x, body->position.y,
            body->position.z);
    }
    w->activity = activity;
}

void steer_walker(walker *w, const gw_level *level, const gw_volume *volume, const window *win,
                  int steps)
{
    if (win->right_held) {
        w->yaw -= (float)win->motion.x / 200;
        w->pitch = glm_clamp(w->pitch + (float)win->motion.y / 200, -1.2F, 1.5F);
    }
    w->distance = glm_clamp(w->distance * powf(0.88F, (float)win->wheel), 2, 60);
    w->wants_to_jump |= win->key == SDLK_SPACE;
    for (int i = 0; i < steps; i++) {
        take_step(w, level, volume);
    }
}

// An ellipsoid, which hangs from a joint and swings about it.
typedef struct limb {
    gw_vec3 joint, radii;
    float swing;
    uint32_t color;
} limb;

static void add_ellipsoid(soup *into, gw_color color, mat4 transform)
{
    enum {
        SIDES = 10,
        RINGS = 7
    };
    gw_vec3 points[RINGS * SIDES];
    uint32_t indices[6 * (RINGS - 1) * SIDES];
    for (uint32_t i = 0; i < RINGS * SIDES; i++) {
        uint32_t ring = i / SIDES;
        float down = GLM_PIf * (float)ring / (RINGS - 1);
        float around = 2 * GLM_PIf * (float)(i % SIDES) / SIDES;
        points[i] = (gw_vec3){sinf(down) * sinf(around), cosf(down), sinf(down) * cosf(around)};
        uint32_t next = ring * SIDES + (i + 1) % SIDES;
        if (ring < RINGS - 1) {
            const uint32_t quad[] = {i, i + SIDES, next + SIDES, i, next + SIDES, next};
            memcpy(indices + 6 * i, quad, sizeof quad);
        }
    }
    gw_primitive ball = {.positions = points,
                         .normals = points,
                         .indices = indices,
                         .triangle_count = COUNT_OF(indices) / 3};
    add_primitive(into, &ball, color, transform);
}

static void add_figure(soup *into, const walker *w)
{
    static const limb limbs[] = {
        {{0, 1.82F, 0}, {0.21F, 0.22F, 0.21F}, 0, 0xFFD2A8FF},
        {{0, 1.86F, -0.03F}, {0.23F, 0.15F, 0.23F}, 0, 0x5A3520FF},
        {{0, 1.46F, 0}, {0.3F, 0.42F, 0.22F}, 0, 0xE8442EFF},
        {{0.33F, 1.36F, 0}, {0.09F, 0.33F, 0.09F}, -1, 0xE8442EFF},
        {{-0.33F, 1.36F, 0}, {0.09F, 0.33F, 0.09F}, 1, 0xE8442EFF},
        {{0.14F, 0.88F, 0}, {0.12F, 0.45F, 0.12F}, 1, 0x2E3A66FF},
        {{-0.14F, 0.88F, 0}, {0.12F, 0.45F, 0.12F}, -1, 0x2E3A66FF},
    };
    gw_vec3 feet = w->body.position;
    float swing = sinf(w->stride) * fminf(hypotf(w->body.velocity.x, w->body.velocity.z) / 5, 0.8F);
    for (const limb *part = limbs; part < limbs + COUNT_OF(limbs); part++) {
        mat4 transform;
        glm_translate_make(transform, (vec3){feet.x, feet.y, feet.z});
        glm_rotate_y(transform, w->facing, transform);
        glm_translate(transform, (vec3){part->joint.x, part->joint.y, part->joint.z});
        glm_rotate_x(transform, part->swing * swing, transform);
        glm_translate_y(transform, -part->radii.y);
        glm_scale(transform, (vec3){part->radii.x, part->radii.y, part->radii.z});
        add_ellipsoid(into, rgba(part->color), transform);
    }
}

// A blob shadow, which shows where a jump will end.
static void add_shadow(soup *into, const gw_level *level, const gw_volume *volume, gw_vec3 feet)
{
    gw_volume_hit hit;
    if (gw_cast_volume_ray(volume, feet, (gw_vec3){feet.x, feet.y - 30, feet.z}, &hit)) {
        mat4 transform;
        versor lean;
        glm_translate_make(transform, (vec3){hit.point.x, hit.point.y, hit.point.z});
        glm_quat_from_vecs(GLM_YUP, (vec3){hit.normal.x, hit.normal.y, hit.normal.z}, lean);
        glm_quat_rotate(transform, lean, transform);
        glm_scale(transform, (vec3){0.42F, 0.05F, 0.42F});
        add_ellipsoid(into, mixed(level->materials[hit.material]->color, INK, 0.45), transform);
    }
}

void show_walker(const walker *w, const gw_level *level, const gw_volume *volume, volume_view *view,
                 const window *win)
{
    gw_vec3 feet = w->body.position;
    gw_vec3 focus = {feet.x, glm_clamp(w->focus_height, feet.y + 0.5F, feet.y + 1.75F), feet.z};
    gw_vec3 back = {w->distance * sinf(w->yaw) * cosf(w->pitch), w->distance * sinf(w->pitch),
                    w->distance * cosf(w->yaw) * cosf(w->pitch)};
    gw_volume_hit hit = {.fraction = 1};
    gw_sweep_capsule(volume, (gw_capsule){focus, focus, CAMERA_RADIUS}, back, &hit);
    float share = fmaxf(hit.fraction, 0.01F);
    gw_vec3 eye = {focus.x + share * back.x, focus.y + share * back.y, focus.z + share * back.z};
    look_from(view, win, eye, focus);
    if (share * w->distance > 0.8F) {
        add_figure(passing_triangles(view), w);
    }
    add_shadow(passing_triangles(view), level, volume, feet);
}
