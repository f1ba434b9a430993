#include "mesh/simplify/half_edges.h"

#include "math/random.h"

#include <string.h>

// An open-addressed hash table of the mesh's points, which is never over half full.
typedef struct welder {
    gw_half_edge_mesh *mesh;
    int *slots;
    uint32_t mask;
} welder;

static int weld(const welder *w, gw_vec3 position, gw_vec3 normal)
{
    gw_half_edge_mesh *mesh = w->mesh;
    uint32_t bits[3];
    memcpy(bits, &position, sizeof bits);
    uint32_t slot = (uint32_t)gw_mix_bits(((uint64_t)bits[0] << 32 | bits[1]) +
                                          UINT64_C(0x9E3779B97F4A7C15) * bits[2]);
    for (slot &= w->mask; w->slots[slot] != GW_NONE; slot = (slot + 1) & w->mask) {
        gw_vec3 known = mesh->points[w->slots[slot]];
        if (known.x == position.x && known.y == position.y && known.z == position.z) {
            return w->slots[slot];
        }
    }
    mesh->points[mesh->point_count] = position;
    mesh->normals[mesh->point_count] = normal;
    return w->slots[slot] = mesh->point_count++;
}

static void add_primitive(const welder *w, const gw_primitive *primitive, int *points)
{
    gw_half_edge_mesh *mesh = w->mesh;
    for (int i = 0; i < primitive->vertex_count; i++) {
        points[i] = weld(w, primitive->positions[i], primitive->normals[i]);
    }
    for (int i = 0; i < 3 * primitive->triangle_count; i++) {
        mesh->origins[3 * mesh->triangle_count + i] = points[primitive->indices[i]];
    }
    memset(mesh->materials + mesh->triangle_count, primitive->material,
           (size_t)primitive->triangle_count);
    mesh->remaining = mesh->triangle_count += primitive->triangle_count;
}

// The half-edges that leave each point, as linked lists.
typedef struct fans {
    int *first, *next;
} fans;

// An edge with more than two triangles pairs off as far as it can. The walk round its ends then
// misses some, and so they are locked.
static void find_twins(gw_half_edge_mesh *mesh, fans lists)
{
    for (int edge = 0; edge < 3 * mesh->triangle_count; edge++) {
        int from = mesh->origins[edge];
        int to = gw_end_of_half_edge(mesh, edge);
        for (int other = lists.first[to]; other != GW_NONE; other = lists.next[other]) {
            if (mesh->twins[other] == GW_NONE && gw_end_of_half_edge(mesh, other) == from) {
                mesh->twins[edge] = other;
                mesh->twins[other] = edge;
                break;
            }
        }
        lists.next[edge] = lists.first[from];
        lists.first[from] = edge;
    }
}

static bool has_one_closed_fan(const gw_half_edge_mesh *mesh, fans lists, int point)
{
    int first = lists.first[point];
    int turned = first;
    for (int listed = first; listed != GW_NONE; listed = lists.next[listed]) {
        turned = gw_turn_about_origin(mesh, turned);
        if (turned == GW_NONE || (turned == first) != (lists.next[listed] == GW_NONE)) {
            return false;
        }
    }
    return true;
}

gw_half_edge_mesh gw_weld_mesh(gw_arena *arena, const gw_mesh *source)
{
    gw_arena *scratch = gw_arena_open(arena);
    int edge_count = 3 * source->triangle_count;
    gw_half_edge_mesh mesh = {.points = GW_ALLOC(arena, gw_vec3, source->vertex_count),
                              .normals = GW_ALLOC(arena, gw_vec3, source->vertex_count),
                              .origins = GW_ALLOC(arena, int, edge_count),
                              .twins = gw_filled_ints(arena, edge_count, GW_NONE),
                              .materials = GW_ALLOC(arena, uint8_t, source->triangle_count)};
    int slot_count = 2;
    while (slot_count < 2 * source->vertex_count) {
        slot_count *= 2;
    }
    welder w = {&mesh, gw_filled_ints(scratch, slot_count, GW_NONE), (uint32_t)slot_count - 1};
    int *points = GW_ALLOC(scratch, int, source->vertex_count);
    for (int n = 0; n < source->node_count; n++) {
        for (int p = 0; p < source->nodes[n]->primitive_count; p++) {
            add_primitive(&w, source->nodes[n]->primitives[p], points);
        }
    }
    fans lists = {gw_filled_ints(scratch, mesh.point_count, GW_NONE),
                  GW_ALLOC(scratch, int, edge_count)};
    find_twins(&mesh, lists);
    mesh.locked = GW_ALLOC(arena, bool, mesh.point_count);
    for (int point = 0; point < mesh.point_count; point++) {
        mesh.locked[point] = !has_one_closed_fan(&mesh, lists, point);
    }
    gw_arena_close(scratch);
    return mesh;
}
