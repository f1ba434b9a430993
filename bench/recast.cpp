// The floor is flat, so every stage that only height needs is left out: the filters of ledges and
// low ceilings, and the detail mesh. Recast's x and z are the level's x and y.
#include "recast.h"

#include <DetourNavMesh.h>
#include <DetourNavMeshBuilder.h>
#include <DetourNavMeshQuery.h>
#include <Recast.h>

#include <algorithm>
#include <cmath>
#include <memory>
#include <vector>

constexpr int radius_cells = 4;
constexpr int border_cells = radius_cells + 3;
constexpr int agent_height = 3;
constexpr float simplification_error = 1.3F; // in cells, as in Recast's own demo
constexpr int most_nodes = 65535;
constexpr int longest_path = 8192;

struct recast_mesh {
    dtNavMesh mesh;
    dtNavMeshQuery query;
    dtQueryFilter filter;
    float cell = 0;
    int polygon_count = 0;
    std::vector<dtPolyRef> corridor;
    std::vector<float> points;
};

template <typename T> using owned = std::unique_ptr<T, void (*)(T *)>;

struct tile {
    int x = 0, y = 0;
    std::vector<float> triangles;
};

static bool add_to_detour(recast_mesh &made, const rcPolyMesh &polygons, const tile &place)
{
    std::vector<unsigned short> flags(static_cast<size_t>(polygons.npolys), 1);
    dtNavMeshCreateParams tile_data = {};
    tile_data.verts = polygons.verts;
    tile_data.vertCount = polygons.nverts;
    tile_data.polys = polygons.polys;
    tile_data.polyAreas = polygons.areas;
    tile_data.polyFlags = flags.data();
    tile_data.polyCount = polygons.npolys;
    tile_data.nvp = polygons.nvp;
    tile_data.walkableHeight = agent_height * made.cell;
    tile_data.walkableRadius = radius_cells * made.cell;
    tile_data.walkableClimb = tile_data.cs = tile_data.ch = made.cell;
    tile_data.tileX = place.x;
    tile_data.tileY = place.y;
    tile_data.buildBvTree = true;
    rcVcopy(tile_data.bmin, polygons.bmin);
    rcVcopy(tile_data.bmax, polygons.bmax);
    unsigned char *bytes = nullptr;
    int size = 0;
    made.polygon_count += polygons.npolys;
    return dtCreateNavMeshData(&tile_data, &bytes, &size) &&
           dtStatusSucceed(made.mesh.addTile(bytes, size, DT_TILE_FREE_DATA, 0, nullptr));
}

static bool build_tile(recast_mesh &made, const tile &place, recast_method method)
{
    rcContext context(false);
    const float *origin = made.mesh.getParams()->orig;
    int side = method.tile_cells + 2 * border_cells;
    float low[3] = {
        origin[0] + static_cast<float>(place.x * method.tile_cells - border_cells) * made.cell, 0,
        origin[2] + static_cast<float>(place.y * method.tile_cells - border_cells) * made.cell};
    float width = static_cast<float>(side) * made.cell;
    float high[3] = {low[0] + width, 8 * made.cell, low[2] + width};
    std::vector<unsigned char> areas(place.triangles.size() / 9, RC_WALKABLE_AREA);

    owned<rcHeightfield> field(rcAllocHeightfield(), rcFreeHeightField);
    owned<rcCompactHeightfield> compact(rcAllocCompactHeightfield(), rcFreeCompactHeightfield);
    owned<rcContourSet> contours(rcAllocContourSet(), rcFreeContourSet);
    owned<rcPolyMesh> polygons(rcAllocPolyMesh(), rcFreePolyMesh);
    constexpr int merged_area = 20 * 20;
    return rcCreateHeightfield(&context, *field, side, side, low, high, made.cell, made.cell) &&
           rcRasterizeTriangles(&context, place.triangles.data(), areas.data(),
                                static_cast<int>(areas.size()), *field) &&
           rcBuildCompactHeightfield(&context, agent_height, 1, *field, *compact) &&
           rcErodeWalkableArea(&context, radius_cells, *compact) &&
           (method.regions == RECAST_MONOTONE
                ? rcBuildRegionsMonotone(&context, *compact, border_cells, 0, merged_area)
                : rcBuildDistanceField(&context, *compact) &&
                      rcBuildRegions(&context, *compact, border_cells, 0, merged_area)) &&
           rcBuildContours(&context, *compact, simplification_error, 0, *contours) &&
           (contours->nconts == 0 ||
            (rcBuildPolyMesh(&context, *contours, DT_VERTS_PER_POLYGON, *polygons) &&
             (polygons->npolys == 0 || add_to_detour(made, *polygons, place))));
}

// Gives each tile the triangles that may reach into it or its border.
static std::vector<tile> sort_into_tiles(const recast_floor &floor, double side, double border)
{
    gw_vec2 origin = floor.bounds.min;
    int columns = static_cast<int>(std::ceil((floor.bounds.max.x - origin.x) / side));
    int rows = static_cast<int>(std::ceil((floor.bounds.max.y - origin.y) / side));
    std::vector<tile> tiles(static_cast<size_t>(columns) * static_cast<size_t>(rows));
    auto index = [side](double offset, int count) {
        return std::clamp(static_cast<int>(offset / side), 0, count - 1);
    };
    const gw_vec2 *p = floor.points;
    for (int i = 0; i < floor.triangle_count; i++, p += 3) {
        auto [left, right] = std::minmax({p[0].x, p[1].x, p[2].x});
        auto [top, bottom] = std::minmax({p[0].y, p[1].y, p[2].y});
        for (int y = index(top - border - origin.y, rows);
             y <= index(bottom + border - origin.y, rows); y++) {
            for (int x = index(left - border - origin.x, columns);
                 x <= index(right + border - origin.x, columns); x++) {
                int at = y * columns + x;
                tile &place = tiles[static_cast<size_t>(at)];
                place.x = x;
                place.y = y;
                for (int k = 0; k < 3; k++) {
                    place.triangles.insert(place.triangles.end(), {static_cast<float>(p[k].x), 0,
                                                                   static_cast<float>(p[k].y)});
                }
            }
        }
    }
    return tiles;
}

recast_mesh *recast_build(const recast_floor *floor, double radius, recast_method method)
{
    auto made = std::make_unique<recast_mesh>();
    double cell = radius / radius_cells;
    made->cell = static_cast<float>(cell);
    std::vector<tile> tiles =
        sort_into_tiles(*floor, method.tile_cells * cell, border_cells * cell);
    dtNavMeshParams layout = {};
    layout.orig[0] = static_cast<float>(floor->bounds.min.x);
    layout.orig[2] = static_cast<float>(floor->bounds.min.y);
    layout.tileWidth = layout.tileHeight = static_cast<float>(method.tile_cells * cell);
    // A polygon's reference has 22 bits for its tile and its index there.
    for (layout.maxTiles = 1; static_cast<size_t>(layout.maxTiles) < tiles.size();) {
        layout.maxTiles *= 2;
    }
    layout.maxPolys = (1 << 22) / layout.maxTiles;
    bool built = dtStatusSucceed(made->mesh.init(&layout));
    for (const tile &place : tiles) {
        built = built && (place.triangles.empty() || build_tile(*made, place, method));
    }
    // Detour clears its table of nodes for each search, so that should be no larger than it must.
    int nodes = std::clamp(2 * made->polygon_count, 64, most_nodes);
    built = built && dtStatusSucceed(made->query.init(&made->mesh, nodes));
    made->corridor.resize(longest_path);
    made->points.resize(size_t{3} * longest_path);
    return built ? made.release() : nullptr;
}

void recast_free(recast_mesh *mesh)
{
    delete mesh;
}

int recast_polygon_count(const recast_mesh *mesh)
{
    return mesh->polygon_count;
}

int detour_find_path(recast_mesh *mesh, gw_vec2 from, gw_vec2 to)
{
    const float reach[3] = {2 * mesh->cell, 4 * mesh->cell, 2 * mesh->cell};
    const gw_vec2 given[2] = {from, to};
    dtPolyRef polygons[2] = {};
    float ends[2][3] = {};
    for (int i = 0; i < 2; i++) {
        const float at[3] = {static_cast<float>(given[i].x), mesh->cell,
                             static_cast<float>(given[i].y)};
        mesh->query.findNearestPoly(at, reach, &mesh->filter, &polygons[i], ends[i]);
    }
    int crossed = 0;
    int count = 0;
    dtStatus status =
        mesh->query.findPath(polygons[0], polygons[1], ends[0], ends[1], &mesh->filter,
                             mesh->corridor.data(), &crossed, longest_path);
    if (dtStatusSucceed(status) && !dtStatusDetail(status, DT_PARTIAL_RESULT)) {
        mesh->query.findStraightPath(ends[0], ends[1], mesh->corridor.data(), crossed,
                                     mesh->points.data(), nullptr, nullptr, &count, longest_path);
    }
    return count;
}

gw_vec2 detour_point(const recast_mesh *mesh, int index)
{
    size_t first = 3 * static_cast<size_t>(index);
    return {mesh->points[first], mesh->points[first + 2]};
}
