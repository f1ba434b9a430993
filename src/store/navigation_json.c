#include "store/navigation_json.h"

#include "geometry/area.h"
#include "store/collider_reader.h"
#include "store/values.h"

void gw_write_navigation(gw_json_writer *out, const gw_navigation_mesh *mesh)
{
    if (!mesh) {
        return;
    }
    gw_json_begin_object(out, "navigation", GW_JSON_LINES);
    gw_json_put_number(out, "radius", mesh->radius);
    gw_json_begin_list(out, "polygons", GW_JSON_LINES);
    for (int i = 0; i < mesh->polygon_count; i++) {
        gw_put_points(out, NULL, mesh->polygons[i].points, mesh->polygons[i].count);
    }
    gw_json_end_list(out);
    gw_json_end_object(out);
}

static bool never_turns_right(gw_ring ring)
{
    for (int i = 0; i < ring.count; i++) {
        gw_vec2 in = gw_sub(ring.points[i], ring.points[gw_before(i, ring.count)]);
        if (gw_cross(in, gw_sub(ring.points[gw_after(i, ring.count)], ring.points[i])) < 0) {
            return false;
        }
    }
    return true;
}

static void read_polygon(gw_store_reader *reader, void *target)
{
    gw_ring ring;
    gw_read_points(reader, &ring);
    if (ring.count < 3 || !never_turns_right(ring)) {
        GW_JSON_FAIL(&reader->json, "a polygon of the navigation is not convex with positive area; "
                                    "remove \"navigation\", and build it again");
    }
    *(gw_navigation_polygon *)target = (gw_navigation_polygon){ring.points, NULL, ring.count};
}

static void read_polygons(gw_store_reader *reader, void *target)
{
    gw_navigation_mesh *mesh = target;
    mesh->polygons =
        gw_read_list(reader, read_polygon, sizeof *mesh->polygons, &mesh->polygon_count);
}

void gw_read_navigation(gw_store_reader *reader, void *target)
{
    gw_navigation_mesh *mesh = GW_ZEROED(reader->arena, gw_navigation_mesh, 1);
    const gw_field fields[] = {
        {"radius", gw_read_positive, &mesh->radius},
        {"polygons", read_polygons, mesh},
    };
    gw_read_form(reader, GW_FORM("the navigation", fields, 2));
    *(gw_navigation_mesh **)target = mesh;
}

void gw_link_navigation(gw_arena *arena, gw_navigation_mesh *mesh, double grid_step)
{
    gw_arena *scratch = gw_arena_open(arena);
    gw_grid grid = {grid_step, 1 / grid_step};
    gw_area area = {0}; // with a face for each polygon. `across` holds each edge's own
    for (int p = 0; p < mesh->polygon_count; p++) {
        GW_PUSH(scratch, area.faces, (gw_face){.rings = {p, 1}});
        GW_PUSH(scratch, area.rings, (gw_span){area.points.count, mesh->polygons[p].count});
        for (int i = 0; i < mesh->polygons[p].count; i++) {
            GW_PUSH(scratch, area.points, gw_snap(grid, mesh->polygons[p].points[i]));
            GW_PUSH(scratch, area.across, p);
        }
    }
    int *neighbors = gw_twin_edges(arena, &area);
    for (int e = 0; e < area.points.count; e++) {
        neighbors[e] = neighbors[e] == GW_NONE ? GW_NONE : area.across.items[neighbors[e]];
    }
    gw_navigation_polygon *polygons =
        GW_COPY(arena, gw_navigation_polygon, mesh->polygons, mesh->polygon_count);
    for (int p = 0; p < mesh->polygon_count; p++) {
        polygons[p].neighbors = neighbors + area.rings.items[p].first;
    }
    mesh->polygons = polygons;
    gw_arena_close(scratch);
}
