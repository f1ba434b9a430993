// Checks that Box2D takes every piece and chain of some levels with no vertex lost. Its own
// assertions check the rest. Files that are not levels are only counted.
//
//     box2d_intake FILE...
#include <groundwork/box2d.h>
#include <groundwork/load.h>

#include <cstdio>

namespace
{

struct counts {
    long corners = 0, links = 0;
};

counts drawn(const gw_level &level, bool pieces)
{
    counts sum;
    for (int b = 0; b < level.body_count; b++) {
        const gw_body &body = *level.bodies[b];
        bool moves = body.type == GW_BODY_DYNAMIC;
        for (int i = 0; pieces && body.circle.radius == 0 && i < body.piece_count; i++) {
            sum.corners += body.pieces[i].count;
        }
        for (int i = 0; i < body.chain_count; i++) {
            const gw_chain &chain = body.chains[i];
            int links = chain.count - !chain.loop;
            sum.corners += pieces && moves && chain.two_sided ? 4 * links : 0;
            sum.links += !pieces && !moves && !body.sensor ? links * (1 + chain.two_sided) : 0;
        }
    }
    return sum;
}

counts taken(const gw_level &level, bool pieces)
{
    b2World world({0, 0});
    gw_physics_options options = gw_default_physics_options();
    options.pieces = pieces;
    gw_box2d_level *placed = gw_box2d_add_level(&world, &level, &options, nullptr);
    counts sum;
    for (b2Body *body = world.GetBodyList(); body; body = body->GetNext()) {
        for (b2Fixture *fixture = body->GetFixtureList(); fixture; fixture = fixture->GetNext()) {
            if (fixture->GetType() == b2Shape::e_polygon) {
                sum.corners += static_cast<b2PolygonShape *>(fixture->GetShape())->m_count;
            } else if (fixture->GetType() == b2Shape::e_chain && !fixture->IsSensor()) {
                sum.links += fixture->GetShape()->GetChildCount();
            }
        }
    }
    gw_box2d_remove_level(placed);
    return sum;
}

// The adapter refuses a level that reaches further than 32-bit floats allow.
bool is_too_far(const gw_level &level)
{
    gw_physics *physics = gw_describe_physics(&level, nullptr, nullptr);
    bool is_far = physics && !gw_fits_floats(physics, nullptr);
    gw_free(physics);
    return is_far;
}

} // namespace

int main(int argc, char **argv)
{
    counts all;
    int levels = 0;
    int failures = 0;
    int too_far = 0;
    for (int i = 1; i < argc; i++) {
        if (gw_level *level = gw_load_level(argv[i], nullptr, nullptr)) {
            bool is_far = is_too_far(*level);
            too_far += is_far;
            counts wanted =
                is_far ? counts{} : counts{drawn(*level, true).corners, drawn(*level, false).links};
            counts got = {taken(*level, true).corners, taken(*level, false).links};
            if (got.corners != wanted.corners || got.links != wanted.links) {
                printf("%s: %ld of %ld corners, and %ld of %ld links\n", argv[i], got.corners,
                       wanted.corners, got.links, wanted.links);
                failures++;
            }
            all = {all.corners + got.corners, all.links + got.links};
            levels++;
            gw_free(level);
        }
    }
    printf("%d levels of %d files: %ld corners, %ld links, %d refused as too far away, %d with "
           "losses\n",
           levels, argc - 1, all.corners, all.links, too_far, failures);
    return failures > 0 || levels == 0;
}
