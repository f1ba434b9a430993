#include "cgal.h"

#include <CGAL/Constrained_Delaunay_triangulation_2.h>
#include <CGAL/Exact_predicates_inexact_constructions_kernel.h>
#include <CGAL/Partition_traits_2.h>
#include <CGAL/Triangulation_face_base_with_info_2.h>
#include <CGAL/partition_2.h>

#include <utility>
#include <vector>

using Kernel = CGAL::Exact_predicates_inexact_constructions_kernel;
using Point = Kernel::Point_2;
using Face = CGAL::Constrained_triangulation_face_base_2<
    Kernel, CGAL::Triangulation_face_base_with_info_2<bool, Kernel>>;
using Delaunay = CGAL::Constrained_Delaunay_triangulation_2<
    Kernel, CGAL::Triangulation_data_structure_2<CGAL::Triangulation_vertex_base_2<Kernel>, Face>,
    CGAL::Exact_predicates_tag>;

// Floods from the outside; each constraint that is crossed changes sides.
static int count_inside(Delaunay &mesh)
{
    for (auto face : mesh.all_face_handles()) {
        face->info() = false;
    }
    int count = 0;
    std::vector<std::pair<Delaunay::Face_handle, bool>> waiting = {{mesh.infinite_face(), false}};
    mesh.infinite_face()->info() = true;
    while (!waiting.empty()) {
        auto [face, inside] = waiting.back();
        waiting.pop_back();
        count += inside;
        for (int i = 0; i < 3; i++) {
            if (!face->neighbor(i)->info()) {
                face->neighbor(i)->info() = true;
                waiting.emplace_back(face->neighbor(i), inside != face->is_constrained(i));
            }
        }
    }
    return count;
}

int cgal_triangulate(const gw_region *region)
{
    std::vector<Point> points;
    std::vector<std::pair<size_t, size_t>> edges;
    for (int r = 0; r < region->ring_count; r++) {
        gw_ring ring = region->rings[r];
        size_t first = points.size();
        for (int i = 0; i < ring.count; i++) {
            edges.emplace_back(points.size(), i + 1 < ring.count ? points.size() + 1 : first);
            points.emplace_back(ring.points[i].x, ring.points[i].y);
        }
    }
    Delaunay mesh;
    mesh.insert_constraints(points.begin(), points.end(), edges.begin(), edges.end());
    return count_inside(mesh);
}

double cgal_convex_pieces(gw_ring ring, int *piece_count)
{
    std::vector<Point> points;
    points.reserve(static_cast<size_t>(ring.count));
    for (int i = 0; i < ring.count; i++) {
        points.emplace_back(ring.points[i].x, ring.points[i].y);
    }
    std::vector<CGAL::Partition_traits_2<Kernel>::Polygon_2> pieces;
    CGAL::greene_approx_convex_partition_2(points.begin(), points.end(),
                                           std::back_inserter(pieces));
    double area = 0;
    for (const auto &piece : pieces) {
        area += piece.area();
    }
    *piece_count = static_cast<int>(pieces.size());
    return area;
}
