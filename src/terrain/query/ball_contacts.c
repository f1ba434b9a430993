// Gathers a ball's contacts, and solves them together by sequential impulses (Catto, "Iterative
// Dynamics with Temporal Coherence"). The ball is a disc of mass 1.
#include "terrain/query/ball_contacts.h"

#include "terrain/pixels/pixels.h"

// In radii: how near the ball touches, and the least fall after which it bounces.
#define SKIN (1.0 / 128)
#define LEAST_BOUNCE (1.0 / 8)

enum {
    SOLVER_ROUNDS = 16
};

typedef struct contact_search {
    const gw_ball *ball;
    gw_ball_contacts *contacts;
    double nearest;
} contact_search;

// Whether a contact adds nothing to another: it is no nearer, and lies on or behind its tangent.
static bool hidden_by(const gw_contact *contact, const gw_contact *other)
{
    return contact->distance >= other->distance &&
           gw_dot(gw_sub(contact->point, other->point), other->away) <= GW_TOUCHING / 1024;
}

static void add_contact(gw_ball_contacts *contacts, const gw_contact *contact)
{
    for (int i = 0; i < contacts->count; i++) {
        if (hidden_by(contact, &contacts->items[i])) {
            return;
        }
    }
    int kept = 0, farthest = 0;
    for (int i = 0; i < contacts->count; i++) {
        if (!hidden_by(&contacts->items[i], contact)) {
            contacts->items[kept] = contacts->items[i];
            if (contacts->items[kept].distance > contacts->items[farthest].distance) {
                farthest = kept;
            }
            kept++;
        }
    }
    if (kept < GW_MOST_BALL_CONTACTS) {
        contacts->items[kept++] = *contact;
    } else if (contact->distance < contacts->items[farthest].distance) {
        contacts->items[farthest] = *contact;
    }
    contacts->count = kept;
}

static void gather(void *context, const gw_facet *facet)
{
    contact_search *g = context;
    gw_contact contact = gw_contact_with(facet, g->ball->position);
    if (facet->kind == GW_FACET_PLATFORM) {
        bool leaving = gw_dot(g->ball->velocity, contact.away) > gw_length(g->ball->velocity) / 8;
        if (leaving || !gw_platform_supports(&contact, g->ball->radius)) {
            return;
        }
    }
    if (contact.distance < g->nearest) {
        g->nearest = contact.distance;
        g->contacts->nearest_material = facet->material;
    }
    if (contact.distance <= g->ball->radius * (1 + SKIN)) {
        add_contact(g->contacts, &contact);
    }
}

void gw_find_ball_contacts(const gw_terrain *terrain, const gw_ball *ball,
                           gw_ball_contacts *contacts)
{
    const gw_material_map *pixels = gw_surface_pixels(terrain);
    double reach = ball->radius * (1 + SKIN) + (pixels ? pixels->pixel_size : 0);
    contacts->count = 0;
    contacts->nearest_material = GW_EMPTY;
    contact_search g = {ball, contacts, reach};
    gw_bounds box = gw_bounds_grow((gw_bounds){ball->position, ball->position}, reach);
    gw_visit_facets(terrain, &(gw_facet_search){box, gather, &g});

    // A window wider than the ball would feel walls and ledges that the ball has not reached.
    int window = pixels ? (int)gw_clamp(ball->radius / pixels->pixel_size, 3, GW_NORMAL_WINDOW) : 0;
    for (int i = 0; i < contacts->count; i++) {
        contacts->normals[i] = gw_contact_normal(terrain, &contacts->items[i], window);
    }
}

// The impulses that one contact has given so far.
typedef struct impulses {
    double normal, friction, rolling;
} impulses;

// Adds to an impulse as much of `wanted` as its bounds allow, and returns what was added.
static double add_within(double *impulse, double wanted, double low, double high)
{
    double before = *impulse;
    *impulse = gw_clamp(before + wanted, low, high);
    return *impulse - before;
}

// `rim` is the spin times the radius. A disc's inertia is half its mass times the radius squared,
// so an impulse along the rim changes `rim` by twice as much as it changes the velocity.
static void solve_contact(gw_ball *ball, double *rim, gw_vec2 normal, double rebound,
                          double friction, impulses *given)
{
    double push = add_within(&given->normal, rebound - gw_dot(ball->velocity, normal), 0, INFINITY);
    ball->velocity = gw_mul_add(ball->velocity, push, normal);

    double most_brake = ball->rolling_resistance * given->normal;
    *rim += 2 * add_within(&given->rolling, -*rim / 2, -most_brake, most_brake);

    gw_vec2 tangent = gw_perp(normal);
    double slip = gw_dot(ball->velocity, tangent) - *rim;
    double most_grip = friction * given->normal;
    double grip = add_within(&given->friction, -slip / 3, -most_grip, most_grip);
    ball->velocity = gw_mul_add(ball->velocity, grip, tangent);
    *rim -= 2 * grip;
}

void gw_solve_ball_contacts(const gw_terrain *terrain, gw_ball *ball,
                            const gw_ball_contacts *contacts)
{
    double least_speed = sqrt(2 * gw_length(ball->gravity) * ball->radius * LEAST_BOUNCE);
    double rebounds[GW_MOST_BALL_CONTACTS];
    for (int i = 0; i < contacts->count; i++) {
        const gw_material *material =
            gw_get_terrain_material(terrain, contacts->items[i].facet.material);
        double speed = -gw_dot(ball->velocity, contacts->normals[i]);
        double restitution = gw_most(ball->restitution, material->restitution);
        rebounds[i] = speed > least_speed ? restitution * speed : 0;
        ball->impact = gw_most(ball->impact, speed);
    }
    // Between walls that face each other, rebounds from both would feed on one another.
    for (int i = 0; i < contacts->count; i++) {
        for (int other = 0; other < contacts->count; other++) {
            if (gw_dot(contacts->normals[i], contacts->normals[other]) < -0.25) {
                rebounds[i] = 0;
            }
        }
    }
    impulses given[GW_MOST_BALL_CONTACTS] = {{0}};
    double rim = ball->spin * ball->radius;
    for (int round = 0; round < SOLVER_ROUNDS; round++) {
        for (int i = 0; i < contacts->count; i++) {
            double friction =
                gw_get_terrain_material(terrain, contacts->items[i].facet.material)->friction;
            solve_contact(ball, &rim, contacts->normals[i], rebounds[i], friction, &given[i]);
        }
    }
    ball->spin = contacts->count > 0 ? rim / ball->radius : ball->spin;
}

static bool holds_back(const gw_contact *contact, gw_vec2 motion)
{
    return gw_dot(motion, contact->away) < -0x1p-40 * gw_length(motion);
}

static bool is_free(const gw_ball_contacts *contacts, gw_vec2 motion)
{
    for (int i = 0; i < contacts->count; i++) {
        if (holds_back(&contacts->items[i], motion)) {
            return false;
        }
    }
    return true;
}

gw_vec2 gw_slide_along(const gw_ball_contacts *contacts, gw_vec2 motion)
{
    if (is_free(contacts, motion)) {
        return motion;
    }
    for (int i = 0; i < contacts->count; i++) {
        gw_vec2 tangent = gw_perp(contacts->items[i].away);
        gw_vec2 slid = gw_mul(tangent, gw_dot(motion, tangent));
        if (holds_back(&contacts->items[i], motion) && is_free(contacts, slid)) {
            return slid;
        }
    }
    return (gw_vec2){0, 0};
}
