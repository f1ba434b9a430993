// Sequential impulses with speculative contacts (Catto, 2005 and 2013). Some of the mesh's vertices
// stand for the body, and each asks the volume for the nearest ground.
#include "tumbling.h"

#define GRAVITY 20.0F
#define FRICTION 0.8F
#define SHOVE 2.5F         // metres a second
#define LOOK_AHEAD 1.0F    // metres; no point of a body moves further in a step
#define RESTING_SPEED 0.4F // of its fastest point

enum {
    MOST_CONTACTS = 320,
    ITERATIONS = 8,
    RESTING_STEPS = 20,
    MOST_STEPS = 1200,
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

tumbling start_tumbling(const gw_island *island, gw_vec3 blast)
{
    gw_vec3 at = island->center;
    tumbling body = {island, {at.x, at.y, at.z}, .rotation = GLM_QUAT_IDENTITY_INIT};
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

static int find_contacts(tumbling *body, const gw_volume *volume, contact *contacts)
{
    const gw_volume_chunk *mesh = body->island->mesh;
    int stride = 1 + mesh->vertex_count / MOST_CONTACTS;
    int count = 0;
    for (int i = 0; i < mesh->vertex_count; i += stride) {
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

bool tumble(tumbling *body, const gw_volume *volume)
{
    const float seconds = (float)STEP_SECONDS;
    contact contacts[MOST_CONTACTS];
    int count = find_contacts(body, volume, contacts);
    mat3 inverse_inertia;
    find_inverse_inertia(body, inverse_inertia);
    body->velocity[1] -= GRAVITY * seconds;
    // Rolling resistance grows with time, so that even a ball stops.
    float resistance = count > 0 ? 0.004F * (float)body->steps : 0;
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

    body->steps++;
    body->quiet_steps = fastest < RESTING_SPEED ? body->quiet_steps + 1 : 0;
    return body->quiet_steps < RESTING_STEPS && (body->steps < MOST_STEPS || count == 0);
}
