// Bodies and fixtures, and the calls that place, change and remove a level.
#include "placed.h"

#include "../errors.h"

#include <algorithm>
#include <new>

namespace
{

void add_fixture(gw_box2d_level &placed, const gw_physics_body &source,
                 const gw_physics_shape &collider, b2Body *body, const b2Shape &shape)
{
    gw_shape_source &origin = placed.sources[{source.index, collider.material}];
    origin = {&placed, source.index, collider.material, source.one_way};
    b2FixtureDef fixture;
    fixture.shape = &shape;
    fixture.friction = to_box2d(collider.friction);
    fixture.restitution = to_box2d(collider.restitution);
    fixture.restitutionThreshold = to_box2d(placed.physics->meter);
    fixture.isSensor = source.sensor;
    fixture.filter.groupIndex = static_cast<int16>(b2Clamp(source.group, -32768, 32767));
    fixture.filter.categoryBits = static_cast<uint16>(source.category);
    fixture.filter.maskBits = static_cast<uint16>(source.mask);
    fixture.userData.pointer = reinterpret_cast<uintptr_t>(&origin);
    placed.by_address[fixture.userData.pointer] = &origin;
    // Given its density only now, it does not make Box2D weigh the whole body again.
    body->CreateFixture(&fixture)->SetDensity(to_box2d(collider.density));
}

void add_shape(gw_box2d_level &placed, const gw_physics_body &source,
               const gw_physics_shape &collider, b2Body *body)
{
    std::vector<b2Vec2> points(static_cast<size_t>(collider.count));
    std::transform(collider.points, collider.points + collider.count, points.begin(),
                   [](gw_vec2 point) { return to_box2d(point); });
    if (collider.type == GW_PHYSICS_CIRCLE) {
        b2CircleShape circle;
        circle.m_p = points[0];
        circle.m_radius = to_box2d(collider.radius);
        add_fixture(placed, source, collider, body, circle);
    } else if (collider.type == GW_PHYSICS_POLYGON) {
        b2PolygonShape polygon;
        polygon.Set(points.data(), collider.count);
        add_fixture(placed, source, collider, body, polygon);
    } else {
        b2Vec2 before = to_box2d(collider.before);
        b2Vec2 after = to_box2d(collider.after);
        for (int side = 0; side < (collider.two_sided ? 2 : 1); side++) {
            b2ChainShape chain;
            chain.CreateChain(points.data(), collider.count, before, after);
            add_fixture(placed, source, collider, body, chain);
            std::reverse(points.begin(), points.end());
            std::swap(before, after);
        }
    }
}

// Takes the level's fixtures off the body, and leaves the game's.
void remove_fixtures(const gw_box2d_level &placed, b2Body *body)
{
    std::vector<b2Fixture *> own;
    for (b2Fixture *fixture = body->GetFixtureList(); fixture; fixture = fixture->GetNext()) {
        if (gw_box2d_source(&placed, fixture)) {
            fixture->SetDensity(0);
            own.push_back(fixture);
        }
    }
    for (b2Fixture *fixture : own) {
        body->DestroyFixture(fixture);
    }
}

// Gives the body the source's shapes and mass, and its parent's motion.
void shape_body(gw_box2d_level &placed, const gw_physics_body &source, b2Body *body)
{
    const b2Body *parent = gw_box2d_body(&placed, source.parent);
    b2Vec2 center = to_box2d(source.center);
    b2Vec2 velocity =
        parent ? parent->GetLinearVelocityFromWorldPoint(body->GetWorldPoint(center)) : b2Vec2_zero;
    remove_fixtures(placed, body);
    for (int i = 0; i < source.shape_count; i++) {
        add_shape(placed, source, *source.shapes[i], body);
    }
    float mass = to_box2d(source.mass);
    b2MassData about_origin{mass, center, to_box2d(source.inertia) + mass * b2Dot(center, center)};
    body->SetMassData(&about_origin);
    if (parent) {
        body->SetAwake(true);
        body->SetLinearVelocity(velocity);
        body->SetAngularVelocity(parent->GetAngularVelocity());
    }
}

// Box2D destroys a body's joints with it, and does not wake what lay on it.
void destroy_body(gw_box2d_level &placed, b2Body *&body)
{
    if (!body) {
        return;
    }
    for (b2ContactEdge *edge = body->GetContactList(); edge; edge = edge->next) {
        edge->other->SetAwake(true);
    }
    for (size_t i = 0; body->GetJointList() && i < placed.joints.size(); i++) {
        b2Joint *joint = placed.joints[i].joint;
        if (joint && (joint->GetBodyA() == body || joint->GetBodyB() == body)) {
            remove_box2d_joint(placed, static_cast<int>(i));
        }
    }
    placed.world->DestroyBody(body);
    body = nullptr;
}

b2Body *make_body(gw_box2d_level &placed, const gw_physics_body &source)
{
    static const b2BodyType types[] = {b2_staticBody, b2_kinematicBody, b2_dynamicBody};
    b2BodyDef definition;
    definition.type = types[source.type];
    definition.position = to_box2d(source.position);
    definition.angle = to_box2d(source.angle);
    definition.bullet = source.bullet;
    definition.fixedRotation = source.fixed_rotation;
    b2Body *body = placed.world->CreateBody(&definition);
    shape_body(placed, source, body);
    return body;
}

// Each chunk is a body of its own, since Box2D searches a body's whole list to destroy a fixture.
void set_chunk(gw_box2d_level &placed, const gw_physics_body &chunk)
{
    auto id = static_cast<size_t>(chunk.chunk);
    placed.chunks.resize(std::max(placed.chunks.size(), id + 1));
    b2Body *&body = placed.chunks[id];
    destroy_body(placed, body);
    body = chunk.shape_count > 0 && !chunk.too_far ? make_body(placed, chunk) : nullptr;
}

void set_body(gw_box2d_level &placed, const gw_physics_body &source)
{
    if (source.index == GW_TAKEN_GROUND) {
        if (!source.too_far) {
            placed.taken.push_back(make_body(placed, source));
        }
        return;
    }
    auto index = static_cast<size_t>(source.index);
    placed.bodies.resize(std::max(placed.bodies.size(), index + 1));
    b2Body *&body = placed.bodies[index];
    if (source.parent != source.index) {
        destroy_body(placed, body);
        body = source.gone || source.too_far ? nullptr : make_body(placed, source);
    } else if (body) {
        shape_body(placed, source, body);
    }
}

void add_description(gw_box2d_level &placed, const gw_physics &physics)
{
    for (int i = 0; i < physics.joint_count; i++) {
        remove_box2d_joint(placed, physics.joints[i]->index);
    }
    for (int i = 0; i < physics.body_count; i++) {
        set_body(placed, *physics.bodies[i]);
    }
    for (int i = 0; i < physics.chunk_count; i++) {
        set_chunk(placed, *physics.chunks[i]);
    }
    for (int i = 0; i < physics.joint_count; i++) {
        const gw_physics_joint &joint = *physics.joints[i];
        placed.joints[static_cast<size_t>(joint.index)] = make_box2d_joint(placed, joint);
    }
}

// What meets a platform's top from within is on its way up through it, and must not be lifted.
bool blocks(const gw_physics &physics, b2Contact *contact, b2Body *body, b2Body *other, bool is_new)
{
    b2WorldManifold manifold{};
    contact->GetWorldManifold(&manifold);
    auto deepest_landing = static_cast<float>(0.1 * physics.meter);
    float side = body == contact->GetFixtureA()->GetBody() ? 1 : -1;
    float separation = manifold.separations[0];
    b2Vec2 up = body->GetWorldVector(to_box2d(physics.up));
    float rise = b2Dot(other->GetLinearVelocity() - body->GetLinearVelocity(), up);
    return side * b2Dot(manifold.normal, up) >= GW_ONE_WAY_COSINE &&
           (separation > -deepest_landing || (is_new && rise < 0));
}

// Joints hold on to the terrain's own body, so Box2D does not know that they speak for its chunks.
bool passes_through_terrain(const gw_box2d_level &placed, const b2Body *body)
{
    for (const b2JointEdge *edge = body->GetJointList(); edge; edge = edge->next) {
        if (edge->other == placed.bodies[0] && !edge->joint->GetCollideConnected()) {
            return true;
        }
    }
    return false;
}

} // namespace

gw_box2d_level *gw_box2d_add_level(b2World *world, const gw_level *level,
                                   const gw_physics_options *options, gw_error *error)
{
    result<gw_physics> physics(gw_describe_physics(level, options, error));
    if (!physics || !gw_fits_floats(physics.get(), error)) {
        return nullptr;
    }
    if (physics->scale * physics->meter < b2_lengthUnitsPerMeter) {
        set_error(error, GW_BAD_ARGUMENT, SHRUNK_MESSAGE);
        return nullptr;
    }
    result<gw_mechanisms> mechanisms(gw_make_mechanisms(physics.get(), error));
    if (!mechanisms) {
        return nullptr;
    }
    auto *placed = new gw_box2d_level{
        world, std::move(physics), std::move(mechanisms), {}, {}, {}, {}, {}, {}, 0};
    placed->joints.resize(static_cast<size_t>(placed->physics->joint_count));
    add_description(*placed, *placed->physics);
    return placed;
}

void gw_box2d_remove_level(gw_box2d_level *placed)
{
    if (!placed) {
        return;
    }
    for (const std::vector<b2Body *> *list : {&placed->bodies, &placed->taken, &placed->chunks}) {
        for (b2Body *body : *list) {
            if (body) {
                placed->world->DestroyBody(body);
            }
        }
    }
    delete placed;
}

b2Body *gw_box2d_apply_edit(gw_box2d_level *placed, const gw_edit_report *report)
{
    gw_error error;
    result<gw_physics> change(gw_follow_edit(placed->mechanisms.get(), report, &error));
    if (!change && error.status == GW_OUT_OF_MEMORY) {
        throw std::bad_alloc();
    }
    size_t next = placed->taken.size();
    if (change) {
        add_description(*placed, *change);
    }
    return next < placed->taken.size() ? placed->taken[next] : nullptr;
}

gw_edit_report *gw_box2d_blast(gw_box2d_level *placed, gw_brush brush, gw_error *error)
{
    gw_box2d_track_bodies(placed);
    result<gw_edit_report> report(gw_blast_world(placed->physics.get(), brush, error));
    if (report) {
        gw_box2d_apply_edit(placed, report.get());
    }
    return report.release();
}

void gw_box2d_track_bodies(const gw_box2d_level *placed)
{
    for (int i = 1; i < static_cast<int>(placed->bodies.size()); i++) {
        const b2Body *body = gw_box2d_body(placed, i);
        gw_pose pose{};
        if (body) {
            pose = {{body->GetPosition().x, body->GetPosition().y}, body->GetAngle()};
        }
        gw_track_body(placed->physics.get(), i, body ? &pose : nullptr);
    }
}

void gw_box2d_remove_body(gw_box2d_level *placed, b2Body *body)
{
    auto found = std::find(placed->bodies.begin() + 1, placed->bodies.end(), body);
    if (found != placed->bodies.end()) {
        destroy_body(*placed, *found);
        return;
    }
    found = std::find(placed->taken.begin(), placed->taken.end(), body);
    if (found != placed->taken.end()) {
        destroy_body(*placed, *found);
        placed->taken.erase(found);
    }
}

b2Body *gw_box2d_body(const gw_box2d_level *placed, int index)
{
    auto slot = static_cast<size_t>(index);
    return slot < placed->bodies.size() ? placed->bodies[slot] : nullptr;
}

b2Vec2 gw_box2d_point(const gw_box2d_level *placed, gw_vec2 point)
{
    return to_box2d(gw_level_to_world(placed->physics.get(), point));
}

gw_vec2 gw_box2d_level_point(const gw_box2d_level *placed, b2Vec2 point)
{
    return gw_world_to_level(placed->physics.get(), {point.x, point.y});
}

const gw_physics *gw_box2d_physics(const gw_box2d_level *placed)
{
    return placed->physics.get();
}

const gw_shape_source *gw_box2d_source(const gw_box2d_level *placed, b2Fixture *fixture)
{
    auto found = placed->by_address.find(fixture->GetUserData().pointer);
    return found != placed->by_address.end() ? found->second : nullptr;
}

void gw_box2d_pre_solve(const gw_box2d_level *placed, b2Contact *contact,
                        const b2Manifold *old_manifold)
{
    b2Fixture *a = contact->GetFixtureA();
    b2Fixture *b = contact->GetFixtureB();
    for (b2Fixture *fixture : {a, b}) {
        const gw_shape_source *source = gw_box2d_source(placed, fixture);
        if (!source) {
            continue;
        }
        b2Body *other = (fixture == a ? b : a)->GetBody();
        bool is_new = old_manifold->pointCount == 0;
        if ((source->body == 0 && passes_through_terrain(*placed, other)) ||
            (source->one_way &&
             !blocks(*placed->physics, contact, fixture->GetBody(), other, is_new))) {
            contact->SetEnabled(false);
        }
    }
}
