// The rays of baked light beside Embree's, and how the cost of light grows with a level's length.
#include "bench.h"

#include "base/text.h"
#include "geometry/bvh.h"
#include "math/trig.h"
#include "math/vector3.h"
#include "mesh/rock.h"

#include <embree3/rtcore.h>

enum {
    PACKET = 8,
    MOST_POINTS = 16384,
    FAR_RAYS = 6, // five to the sky, and one to the sun
    RAYS = GW_FAN_RAYS + FAR_RAYS,
};

#define SOAK 3.0 // metres of rock after which a ray may stop
#define AGREEMENT 0.01

// Embree casts rays alone or in packets of neighbours. It either gathers all of a ray's crossings
// in a filter, or steps from each to the next and may stop early.
typedef struct method {
    bool in_packets, steps;
} method;

typedef struct ray_job {
    gw_rock rock;
    gw_fan fan;
    gw_vec2 ways[RAYS];
    GW_ARRAY(gw_vec2) points;
    int *windings; // at the points. Embree is given them, while we find them as part of the job
    RTCScene scenes[2]; // for gathering, and for stepping
    method methods[2];  // for the fan, and for the far rays
} ray_job;

// Each side returns the metres of rock on all rays, up to SOAK on each.
static double our_rays(void *context)
{
    const ray_job *job = context;
    double lengths[RAYS];
    for (int k = 0; k < RAYS; k++) {
        lengths[k] = gw_length(job->ways[k]);
    }
    double total = 0;
    for (int i = 0; i < job->points.count; i++) {
        gw_ray_origin from = gw_locate_in_rock(&job->rock, job->points.items[i]);
        float shares[GW_FAN_RAYS];
        gw_rock_around(&job->rock, from, &job->fan, shares);
        for (int k = 0; k < GW_FAN_RAYS; k++) {
            total += lengths[k] * shares[k];
        }
        for (int k = GW_FAN_RAYS; k < RAYS; k++) {
            total += lengths[k] * gw_rock_along(&job->rock, from, job->ways[k], SOAK / lengths[k]);
        }
    }
    return total;
}

typedef struct packet {
    struct RTCIntersectContext context;
    gw_vec2 way;
    double shares[PACKET];
    int windings[PACKET];
} packet;

static void add_crossing(packet *p, unsigned lane, gw_vec2 normal, double along)
{
    int change = gw_dot(normal, p->way) < 0 ? 1 : -1;
    p->windings[lane] += change;
    p->shares[lane] += change * (1 - along);
}

// Rays and hits come as an array of N values for each member of RTCRay and RTCHit.
static void gather_crossings(const struct RTCFilterFunctionNArguments *hits)
{
    const float *normals = (const float *)hits->hit;
    const float *alongs = (const float *)hits->ray + offsetof(struct RTCRay, tfar) / 4 * hits->N;
    const unsigned *ids = (const unsigned *)hits->ray + offsetof(struct RTCRay, id) / 4 * hits->N;
    for (unsigned i = 0; i < hits->N; i++) {
        if (hits->valid[i]) {
            gw_vec2 normal = {normals[i], normals[hits->N + i]};
            add_crossing((packet *)hits->context, ids[i], normal, alongs[i]);
            hits->valid[i] = 0;
        }
    }
}

// Returns whether the ray goes on, from `along`.
static bool step_past(packet *p, unsigned lane, gw_vec2 normal, float *along)
{
    add_crossing(p, lane, normal, *along);
    *along += 1e-6F;
    return (p->shares[lane] - p->windings[lane] * (1.0 - *along)) * gw_length(p->way) < SOAK;
}

static void cast_alone(RTCScene scene, packet *p, const gw_vec2 *points, bool steps)
{
    for (unsigned i = 0; i < PACKET; i++) {
        struct RTCRayHit r = {.ray = {.org_x = (float)points[i].x,
                                      .org_y = (float)points[i].y,
                                      .dir_x = (float)p->way.x,
                                      .dir_y = (float)p->way.y,
                                      .tfar = 1,
                                      .mask = ~0U,
                                      .id = i}};
        if (!steps) {
            rtcOccluded1(scene, &p->context, &r.ray);
        }
        for (bool goes_on = steps; goes_on;) {
            r.hit.geomID = RTC_INVALID_GEOMETRY_ID;
            r.ray.tfar = 1;
            rtcIntersect1(scene, &p->context, &r);
            r.ray.tnear = r.ray.tfar;
            goes_on = r.hit.geomID != RTC_INVALID_GEOMETRY_ID &&
                      step_past(p, i, (gw_vec2){r.hit.Ng_x, r.hit.Ng_y}, &r.ray.tnear);
        }
    }
}

static void cast_together(RTCScene scene, packet *p, const gw_vec2 *points, bool steps)
{
    struct RTCRayHit8 r = {0};
    _Alignas(32) int valid[PACKET];
    for (unsigned i = 0; i < PACKET; i++) {
        r.ray.org_x[i] = (float)points[i].x;
        r.ray.org_y[i] = (float)points[i].y;
        r.ray.dir_x[i] = (float)p->way.x;
        r.ray.dir_y[i] = (float)p->way.y;
        r.ray.tfar[i] = 1;
        r.ray.mask[i] = ~0U;
        r.ray.id[i] = i;
        r.hit.geomID[i] = RTC_INVALID_GEOMETRY_ID;
        valid[i] = -1;
    }
    if (!steps) {
        rtcOccluded8(valid, scene, &p->context, &r.ray);
    }
    for (bool any = steps; any;) {
        rtcIntersect8(valid, scene, &p->context, &r);
        any = false;
        for (unsigned i = 0; i < PACKET; i++) {
            r.ray.tnear[i] = r.ray.tfar[i];
            bool goes_on =
                r.hit.geomID[i] != RTC_INVALID_GEOMETRY_ID &&
                step_past(p, i, (gw_vec2){r.hit.Ng_x[i], r.hit.Ng_y[i]}, &r.ray.tnear[i]);
            valid[i] = goes_on ? -1 : 0;
            any = any || goes_on;
            r.ray.tfar[i] = 1;
            r.hit.geomID[i] = RTC_INVALID_GEOMETRY_ID;
        }
    }
}

static double cast_with(const ray_job *job, bool far, method how)
{
    packet p;
    rtcInitIntersectContext(&p.context);
    p.context.filter = how.steps ? NULL : gather_crossings;
    double total = 0;
    for (int first = 0; first < job->points.count; first += PACKET) {
        for (int k = far ? GW_FAN_RAYS : 0; k < (far ? RAYS : GW_FAN_RAYS); k++) {
            p.way = job->ways[k];
            for (int i = 0; i < PACKET; i++) {
                p.shares[i] = p.windings[i] = job->windings[first + i];
            }
            (how.in_packets ? cast_together : cast_alone)(job->scenes[how.steps], &p,
                                                          job->points.items + first, how.steps);
            double length = gw_length(p.way);
            for (int i = 0; i < PACKET; i++) {
                total += gw_clamp(p.shares[i] * length, 0, SOAK);
            }
        }
    }
    return total;
}

static double peer_rays(void *context)
{
    const ray_job *job = context;
    return cast_with(job, false, job->methods[0]) + cast_with(job, true, job->methods[1]);
}

// Stepping misses one of two walls that touch, so it counts only where its answer is right.
static method fastest_method(const ray_job *job, bool far)
{
    method best = {0};
    double best_ms = INFINITY;
    double right = cast_with(job, far, best);
    for (int trial = 0; trial < 12; trial++) {
        method how = {trial & 1, trial & 2};
        double start = now_ms();
        double answer = cast_with(job, far, how);
        double ms = now_ms() - start;
        if (ms < best_ms && fabs(answer - right) < AGREEMENT / 2 * right) {
            best = how;
            best_ms = ms;
        }
    }
    return best;
}

// Each edge is a wall, which faces out of the rock.
static RTCScene scene_of(RTCDevice device, gw_rock_edges edges, enum RTCBuildQuality quality)
{
    RTCGeometry walls = rtcNewGeometry(device, RTC_GEOMETRY_TYPE_QUAD);
    size_t count = (size_t)edges.count;
    gw_vec3 *corners = rtcSetNewGeometryBuffer(walls, RTC_BUFFER_TYPE_VERTEX, 0, RTC_FORMAT_FLOAT3,
                                               sizeof(gw_vec3), 4 * count);
    unsigned *indices = rtcSetNewGeometryBuffer(walls, RTC_BUFFER_TYPE_INDEX, 0, RTC_FORMAT_UINT4,
                                                4 * sizeof(unsigned), count);
    for (unsigned i = 0; i < 4 * count; i++) {
        gw_vec2 end = i % 4 < 2 ? edges.items[i / 4].from : edges.items[i / 4].to;
        corners[i] = (gw_vec3){(float)end.x, (float)end.y, (i + 1) % 4 < 2 ? -0.0137F : 0.0071F};
        indices[i] = i;
    }
    rtcCommitGeometry(walls);
    RTCScene scene = rtcNewScene(device);
    rtcSetSceneFlags(scene, RTC_SCENE_FLAG_CONTEXT_FILTER_FUNCTION);
    rtcSetSceneBuildQuality(scene, quality);
    rtcAttachGeometry(scene, walls);
    rtcReleaseGeometry(walls);
    rtcCommitScene(scene);
    return scene;
}

static gw_mesh *lit_mesh(const gw_level *level)
{
    gw_error error;
    gw_mesh_options options = gw_default_mesh_options();
    options.host = &one_thread;
    options.light = true;
    return required(gw_make_mesh(level, &options, &error), &error);
}

// Rays start beside the lit terrain's vertices. Those are put in Morton order, by a BVH, so that a
// packet holds neighbours.
static void choose_points(gw_arena *arena, ray_job *job, const gw_level *level)
{
    gw_mesh *mesh = lit_mesh(level);
    GW_ARRAY(gw_bounds) places = {0};
    for (int n = 0; n < mesh->node_count; n++) {
        const gw_node *node = mesh->nodes[n];
        for (int p = 0; node->type == GW_NODE_CHUNK && p < node->primitive_count; p++) {
            for (int i = 0; i < node->primitives[p]->vertex_count; i++) {
                gw_vec3 vertex = node->primitives[p]->positions[i];
                gw_vec2 at = {vertex.x + 0.0137, vertex.y + 0.0071};
                GW_PUSH(arena, places, (gw_bounds){at, at});
            }
        }
    }
    gw_free(mesh);
    gw_bvh tree = gw_make_bvh(arena, places.items, places.count);
    int count = gw_min(places.count, MOST_POINTS) / PACKET * PACKET;
    job->windings = GW_ALLOC(arena, int, count);
    for (int i = 0; i < count; i++) {
        GW_PUSH(arena, job->points, places.items[tree.boxes[i]].min);
        job->windings[i] = gw_locate_in_rock(&job->rock, job->points.items[i]).winding;
    }
}

static void race_rays(gw_arena *arena, const char *name, const char *path)
{
    gw_error error;
    gw_level *level = required(gw_load_level(path, NULL, &error), &error);
    gw_rock_edges edges = gw_outline_rock(arena, level);
    ray_job job = {.rock = gw_make_rock(arena, edges), .fan = gw_make_fan(SOAK)};
    for (int k = 0; k < GW_FAN_RAYS; k++) {
        job.ways[k] = gw_mul(gw_direction_degrees((k + 0.5) * 360 / GW_FAN_RAYS), SOAK);
    }
    for (int k = 0; k < FAR_RAYS - 1; k++) {
        job.ways[GW_FAN_RAYS + k] = gw_mul(gw_direction_degrees(42 + 24 * k), 24);
    }
    gw_vec3 sun = gw_default_mesh_options().sun;
    job.ways[RAYS - 1] = gw_mul(gw_xy(gw_unit3(gw_widen(sun), (gw_xyz){0, 1, 0})), 96);
    choose_points(arena, &job, level);
    gw_free(level);

    RTCDevice device = rtcNewDevice("threads=1");
    // The highest quality splits walls, and a filter would then see some crossings twice.
    job.scenes[0] = scene_of(device, edges, RTC_BUILD_QUALITY_MEDIUM);
    job.scenes[1] = scene_of(device, edges, RTC_BUILD_QUALITY_HIGH);
    job.methods[0] = fastest_method(&job, false);
    job.methods[1] = fastest_method(&job, true);
    timing result = race(our_rays, peer_rays, &job, 15);
    rtcReleaseScene(job.scenes[0]);
    rtcReleaseScene(job.scenes[1]);
    rtcReleaseDevice(device);
    check_agreement(arena, name, result, AGREEMENT);
    double ns = 1e6 / RAYS / job.points.count;
    print_row(name, "Embree", result, "%d edges: %.1f ns a ray, to the peer's %.1f", edges.count,
              result.ours_ms * ns, result.peer_ms * ns);
}

void bench_rays(gw_arena *arena)
{
    const char *maze = CORPUS "/tiled/themanaworld/maps/099-8.tmx";
    if (has_input(maze)) {
        race_rays(arena, "rays/maze", maze);
    }
    race_rays(arena, "rays/meadow", PROJECT_FOLDER "/examples/levels/meadow.svg");
}

// Rolling hills on a flat foot, under a row of ledges.
static gw_level *ground_of(gw_arena *arena, int width)
{
    gw_buffer svg = {.arena = arena};
    gw_append(&svg, "<svg xmlns='http://www.w3.org/2000/svg'><path d='M0 600");
    for (int x = 0; x <= width; x += 16) {
        double y = 400 + 50 * gw_direction(x / 170.0).y + 20 * gw_direction(x / 47.0).y;
        gw_append_format(&svg, "L%d %.1f", x, y);
    }
    gw_append(&svg, "V600z");
    for (int x = 100; x < width - 100; x += 400) {
        gw_append_format(&svg, "M%d %dh96v24h-96z", x, 200 + x % 70);
    }
    gw_append(&svg, "'/></svg>");
    gw_error error;
    gw_bytes source = {svg.data, svg.size};
    return required(gw_load_level_from_memory(source, NULL, NULL, &error), &error);
}

static double light_short(void *levels)
{
    gw_mesh *mesh = lit_mesh(*(gw_level **)levels);
    int triangles = mesh->triangle_count;
    gw_free(mesh);
    return triangles;
}

static double light_long(void *levels)
{
    return light_short((gw_level **)levels + 1);
}

void bench_light_growth(gw_arena *arena)
{
    gw_level *levels[2] = {ground_of(arena, 6400), ground_of(arena, 64000)};
    timing result = race(light_short, light_long, (void *)levels, 5);
    print_row("light-growth", "ten times the length", result,
              "200 m and 2 km of ground, to %.0f and %.0f lit triangles", result.our_answer,
              result.peer_answer);
    gw_free(levels[0]);
    gw_free(levels[1]);
}
