// Sequential impulses with speculative contacts (Catto, 2005 and 2013). Some of the mesh's vertices
// stand for the body, and each asks the volume for the nearest ground.
#include "tumbling.h"

#define GRAVITY 20.0F
#define FRICTION 0.8F
#define SHOVE 2.5F         // metres a second
#define LOOK_AHEAD 1.0F    // metres; no point of a body moves further in a step
#define RESTING_SPEED 0.4F // of its fastest point
#define WATER_DRAG 2.5F    // a second, when wholly under

enum {
    MOST_CONTACTS = 320,
    ITERATIONS = 8,
    RESTING_STEPS = 20,
    ROLLING_STEPS = 120, // of touching, after which resistance soon stops any roll
    MOST_STEPS = 600,    // of touching or floating
};

typedef struct contact {
    vec3 arm;
    vec3 axes[3]; // the normal, and two tangents
    float gap, impulses[3];
} contact;

static float radius_of(const gw_island *island)
{
    gw_box box = island->mesh->bounds;
    return glm_vec3_norm((vec3){fmaxf(box.max.x, -box.min.x), fmaxf(box.max.y, -box.min.y),
                                fmaxf(box.max.z, -box.min.z)});
}

// The sum of the tetrahedra between its triangles and its centre.
static float volume_of(const gw_volume_chunk *mesh)
{
    float sum = 0;
    for (int i = 0; i < 3 * mesh->triangle_count; i += 3) {
        mat3 corners;
        for (int k = 0; k < 3; k++) {
            gw_vec3 at = mesh->vertices[mesh->indices ? (int)mesh->indices[i + k] : i + k].position;
            glm_vec3_copy((vec3){at.x, at.y, at.z}, corners[k]);
        }
        sum += glm_mat3_det(corners);
    }
    return sum / 6;
}

tumbling start_tumbling(const gw_island *island, gw_vec3 blast)
{
    gw_vec3 at = island->center;
    tumbling body = {island,
                     {at.x, at.y, at.z},
                     .rotation = GLM_QUAT_IDENTITY_INIT,
                     .density = (float)island->mass / fmaxf(volume_of(island->mesh), 1e-3F)};
    vec3 away = {at.x - blast.x + 0.01F, 0, at.z - blast.z};
    glm_vec3_scale_as(away, SHOVE, body.velocity);
    glm_vec3_cross(GLM_YUP, body.velocity, body.spin);
    glm_vec3_divs(body.spin, fmaxf(radius_of(island), 1), body.spin);
    return body;
}

// For a body of mass 1, since nothing that it meets gives way.
static void find_inverse_inertia(tumbling *body, mat3 inverse)
{
    const gw_island *island = body->island;
    gw_quat own = island->principal_rotation;
    versor rotation;
    glm_quat_mul(body->rotation, (versor){own.x, own.y, own.z, own.w}, rotation);
    mat3 axes;
    glm_quat_mat3(rotation, axes);
    gw_vec3 inertia = island->principal_inertia;
    const float moments[] = {inertia.x, inertia.y, inertia.z};
    glm_mat3_zero(inverse);
    for (int i = 0; i < 3; i++) {
        float ease = moments[i] > 0 ? (float)island->mass / moments[i] : 0;
        for (int k = 0; k < 3; k++) {
            glm_vec3_muladds(axes[i], ease * axes[i][k], inverse[k]);
        }
    }
}

// How far it is from one of the vertices that stand for a body to the next.
static int stride_of(const gw_volume_chunk *mesh)
{
    return 1 + mesh->vertex_count / MOST_CONTACTS;
}

// Buoyancy over weight, when wholly under. It keeps clear of 1, so that nothing hovers: a body as
// dense as the water, as any is by default, sinks.
static float buoyancy_in(const gw_material *water, const tumbling *body)
{
    float ratio = (float)water->density / body->density;
    return ratio > 1.01F ? glm_clamp(ratio, 1.3F, 4) : fminf(ratio, 0.6F);
}

// Each vertex that is under water lifts its share of the body. Returns whether the body floats.
static bool push_by_water(tumbling *body, const gw_level *level, const gw_volume *volume,
                          mat3 inverse_inertia)
{
    const gw_volume_chunk *mesh = body->island->mesh;
    int stride = stride_of(mesh);
    int samples = (mesh->vertex_count + stride - 1) / stride;
    float wetness = 0;
    float buoyancy = 0;
    vec3 torque = {0};
    for (int i = 0; i < mesh->vertex_count; i += stride) {
        gw_vec3 own = mesh->vertices[i].position;
        vec3 arm;
        glm_quat_rotatev(body->rotation, (vec3){own.x, own.y, own.z}, arm);
        gw_vec3 at = {body->position[0] + arm[0], body->position[1] + arm[1],
                      body->position[2] + arm[2]};
        float share = fminf(2 * gw_water_depth_at(volume, at), 1) / (float)samples;
        gw_water_column water;
        if (share > 0 && wetness == 0 && gw_find_water(volume, at, &water)) {
            buoyancy = buoyancy_in(level->materials[water.material], body);
        }
        wetness += share;
        glm_vec3_muladds((vec3){-arm[2], 0, arm[0]}, share, torque);
    }
    float lift = buoyancy * GRAVITY * (float)STEP_SECONDS;
    body->velocity[1] += wetness * lift;
    glm_mat3_mulv(inverse_inertia, torque, torque);
    glm_vec3_muladds(torque, lift, body->spin);
    float slowing = 1 + WATER_DRAG * sqrtf(wetness) * (float)STEP_SECONDS;
    glm_vec3_divs(body->velocity, slowing, body->velocity);
    glm_vec3_divs(body->spin, slowing, body->spin);
    return buoyancy > 1;
}

static int find_contacts(tumbling *body, const gw_volume *volume, contact *contacts)
{
    const gw_volume_chunk *mesh = body->island->mesh;
    int count = 0;
    for (int i = 0; i < mesh->vertex_count; i += stride_of(mesh)) {
        contact *found = &contacts[count];
        gw_vec3 own = mesh->vertices[i].position;
        *found = (contact){0};
        glm_quat_rotatev(body->rotation, (vec3){own.x, own.y, own.z}, found->arm);
        vec3 at;
        glm_vec3_add(body->position, found->arm, at);
        gw_volume_hit hit;
        if (gw_overlap_sphere(volume, (gw_vec3){at[0], at[1], at[2]}, LOOK_AHEAD, &hit)) {
            gw_vec3 normal = hit.normal;
            glm_vec3_copy((vec3){normal.x, normal.y, normal.z}, found->axes[0]);
            glm_vec3_crossn(found->axes[0], fabsf(normal.y) < 0.7F ? GLM_YUP : GLM_XUP,
                            found->axes[1]);
            glm_vec3_cross(found->axes[0], found->axes[1], found->axes[2]);
            found->gap = LOOK_AHEAD - hit.depth;
            count++;
        }
    }
    return count;
}

static void solve_contact(tumbling *body, mat3 inverse_inertia, contact *c)
{
    // It may close a gap within the step, and creeps out of the ground if it is well in.
    float least_speed = c->gap > 0 ? -c->gap / (float)STEP_SECONDS : fmaxf(-c->gap - 0.2F, 0);
    for (int i = 0; i < 3; i++) {
        vec3 torque;
        vec3 turn;
        glm_vec3_cross(c->arm, c->axes[i], torque);
        glm_mat3_mulv(inverse_inertia, torque, turn);
        float speed = glm_vec3_dot(body->velocity, c->axes[i]) + glm_vec3_dot(body->spin, torque);
        float wanted = c->impulses[i] +
                       ((i == 0 ? least_speed : 0) - speed) / (1 + glm_vec3_dot(torque, turn));
        float grip = FRICTION * c->impulses[0];
        float impulse = i == 0 ? fmaxf(wanted, 0) : glm_clamp(wanted, -grip, grip);
        glm_vec3_muladds(c->axes[i], impulse - c->impulses[i], body->velocity);
        glm_vec3_muladds(turn, impulse - c->impulses[i], body->spin);
        c->impulses[i] = impulse;
    }
}

bool tumble(tumbling *body, const gw_level *level, const gw_volume *volume)
{
    const float seconds = (float)STEP_SECONDS;
    contact contacts[MOST_CONTACTS];
    int count = find_contacts(body, volume, contacts);
    mat3 inverse_inertia;
    find_inverse_inertia(body, inverse_inertia);
    body->velocity[1] -= GRAVITY * seconds;
    bool is_held_up = push_by_water(body, level, volume, inverse_inertia) || count > 0;
    // Rolling resistance grows with time, so that even a ball on a slope stops.
    float resistance = is_held_up ? powf((float)body->held_steps / ROLLING_STEPS, 3) : 0;
    glm_vec3_divs(body->spin, 1 + resistance * seconds, body->spin);
    for (int i = 0; i < ITERATIONS * count; i++) {
        solve_contact(body, inverse_inertia, &contacts[i % count]);
    }

    float spin = glm_vec3_norm(body->spin);
    float fastest = glm_vec3_norm(body->velocity) + spin * radius_of(body->island);
    float slowing = fminf(1, LOOK_AHEAD / seconds / fmaxf(fastest, 1));
    glm_vec3_scale(body->velocity, slowing, body->velocity);
    glm_vec3_scale(body->spin, slowing, body->spin);
    glm_vec3_muladds(body->velocity, seconds, body->position);
    versor turn;
    glm_quatv(turn, slowing * spin * seconds, body->spin);
    glm_quat_mul(turn, body->rotation, body->rotation);
    glm_quat_normalize(body->rotation);

    body->held_steps += is_held_up;
    // What still creeps against a great resistance counts as still.
    bool is_still = fastest < RESTING_SPEED * (1 + resistance / 6);
    body->quiet_steps = is_still ? body->quiet_steps + 1 : 0;
    return body->quiet_steps < RESTING_STEPS && (body->held_steps < MOST_STEPS || !is_held_up);
}
