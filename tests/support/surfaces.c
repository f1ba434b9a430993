#include "support/surfaces.h"

#include "base/sort.h"
#include "base/table.h"
#include "volume/query/cell.h"

surface surface_of(gw_arena *arena, const gw_mesh *mesh)
{
    surface all = {0};
    for (int n = 0; n < mesh->node_count; n++) {
        const gw_node *node = mesh->nodes[n];
        for (int p = 0; node->type == GW_NODE_CHUNK && p < node->primitive_count; p++) {
            const gw_primitive *primitive = node->primitives[p];
            for (int t = 0; t < primitive->triangle_count; t++) {
                surface_triangle one = {.material = primitive->material};
                for (int k = 0; k < 3; k++) {
                    one.corners[k] = primitive->positions[primitive->indices[3 * t + k]];
                }
                GW_PUSH(arena, all, one);
            }
        }
    }
    return all;
}

// Along the normal, and twice as long as the area.
static gw_xyz area_vector(const surface_triangle *one)
{
    gw_xyz first = gw_widen(one->corners[0]);
    return gw_cross3(gw_sub3(gw_widen(one->corners[1]), first),
                     gw_sub3(gw_widen(one->corners[2]), first));
}

static gw_xyz middle_of(const surface_triangle *one)
{
    gw_xyz two = gw_add3(gw_widen(one->corners[0]), gw_widen(one->corners[1]));
    return gw_mul3(gw_add3(two, gw_widen(one->corners[2])), 1.0 / 3);
}

double volume_within(surface triangles)
{
    double sum = 0;
    for (int i = 0; i < triangles.count; i++) {
        sum += gw_dot3(middle_of(&triangles.items[i]), area_vector(&triangles.items[i]));
    }
    return sum / 6;
}

static uint64_t key_of_edge(gw_vec3 from, gw_vec3 to)
{
    return gw_hash_bytes(GW_HASH_START, (gw_vec3[]){from, to}, 2 * sizeof from);
}

int unpaired_edges(gw_arena *arena, surface triangles)
{
    int count = 3 * triangles.count;
    gw_keyed *edges = GW_ALLOC(arena, gw_keyed, count);
    for (int i = 0; i < count; i++) {
        const gw_vec3 *corners = triangles.items[i / 3].corners;
        edges[i] = (gw_keyed){key_of_edge(corners[i % 3], corners[(i + 1) % 3]), i};
    }
    gw_sort_keyed(arena, edges, count);
    int unpaired = 0;
    for (int i = 0; i < count; i++) {
        const gw_vec3 *corners = triangles.items[i / 3].corners;
        uint64_t twin = key_of_edge(corners[(i + 1) % 3], corners[i % 3]);
        unpaired += gw_find_keyed(edges, count, twin + 1) - gw_find_keyed(edges, count, twin) != 1;
    }
    return unpaired;
}

typedef struct ball {
    gw_xyz center;
    double radius;
} ball;

static double distance_to(const surface_triangle *one, gw_xyz point)
{
    gw_cell_triangle face = {.normal = gw_unit3(area_vector(one), (gw_xyz){0, 1, 0})};
    for (int k = 0; k < 3; k++) {
        face.corners[k] = gw_widen(one->corners[k]);
    }
    return gw_length3(gw_sub3(gw_nearest_on_triangle(&face, point), point));
}

// Tries every triangle whose ball is near enough. `nearest` comes in as a guess.
static double find_nearest(surface to, const ball *balls, gw_xyz point, int *nearest)
{
    double least = gw_length3(gw_sub3(balls[*nearest].center, point));
    for (int i = 0; i < to.count; i++) {
        gw_xyz way = gw_sub3(balls[i].center, point);
        double reach = least + balls[i].radius;
        double distance =
            gw_dot3(way, way) < reach * reach ? distance_to(&to.items[i], point) : least;
        if (distance < least) {
            least = distance;
            *nearest = i;
        }
    }
    return least;
}

deviation deviation_of(gw_arena *arena, surface from, surface to, int samples)
{
    ball *balls = GW_ZEROED(arena, ball, to.count);
    for (int i = 0; i < to.count; i++) {
        balls[i].center = middle_of(&to.items[i]);
        for (int k = 0; k < 3; k++) {
            gw_xyz spoke = gw_sub3(gw_widen(to.items[i].corners[k]), balls[i].center);
            balls[i].radius = gw_most(balls[i].radius, gw_length3(spoke));
        }
    }
    deviation sum = {0, 0, 0};
    double total = 0;
    for (int i = 0, nearest = 0; i < samples; i++) {
        const surface_triangle *one = &from.items[(int64_t)i * from.count / samples];
        double area = gw_length3(area_vector(one));
        double distance = find_nearest(to, balls, middle_of(one), &nearest);
        sum.mean += area * distance;
        sum.worst = gw_most(sum.worst, distance);
        sum.recolored += to.items[nearest].material == one->material ? 0 : area;
        total += area;
    }
    return (deviation){sum.mean / total, sum.worst, sum.recolored / total};
}
