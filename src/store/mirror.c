#include "store/mirror.h"

#include "base/array.h"

#include <groundwork/navigation.h>

// A subtraction, unlike a negation, never gives -0.
static double opposite(double value)
{
    return 0 - value;
}

static gw_vec2 mirror(gw_vec2 point)
{
    return (gw_vec2){point.x, opposite(point.y)};
}

static const gw_vec2 *mirror_points(gw_arena *arena, const gw_vec2 *points, int count, bool reverse)
{
    gw_vec2 *mirrored = GW_ALLOC(arena, gw_vec2, count);
    for (int i = 0; i < count; i++) {
        mirrored[i] = mirror(points[reverse ? count - 1 - i : i]);
    }
    return mirrored;
}

static const int *mirror_triangles(gw_arena *arena, const gw_region *region)
{
    int point_count = 0;
    for (int r = 0; r < region->ring_count; r++) {
        point_count += region->rings[r].count;
    }
    int *moved_to = GW_ALLOC(arena, int, point_count);
    for (int r = 0, first = 0; r < region->ring_count; first += region->rings[r++].count) {
        for (int i = 0; i < region->rings[r].count; i++) {
            moved_to[first + i] = first + region->rings[r].count - 1 - i;
        }
    }
    int *triangles = GW_ALLOC(arena, int, 3 * region->triangle_count);
    for (int i = 0; i < 3 * region->triangle_count; i++) {
        triangles[i] = moved_to[region->triangles[i + 2 - 2 * (i % 3)]];
    }
    return triangles;
}

static gw_region mirror_region(gw_arena *arena, gw_region region)
{
    gw_ring *rings = GW_COPY(arena, gw_ring, region.rings, region.ring_count);
    for (int i = 0; i < region.ring_count; i++) {
        rings[i].points = mirror_points(arena, rings[i].points, rings[i].count, true);
    }
    region.rings = rings;
    if (region.triangles) {
        region.triangles = mirror_triangles(arena, &region);
    }
    return region;
}

static gw_chain mirror_chain(gw_arena *arena, gw_chain chain)
{
    // The link that closes a loop stays the last.
    int *materials = GW_COPY(arena, int, chain.materials, chain.count - !chain.loop);
    for (int i = 0; i < chain.count - 1; i++) {
        materials[i] = chain.materials[chain.count - 2 - i];
    }
    gw_chain mirrored = chain;
    mirrored.points = mirror_points(arena, chain.points, chain.count, true);
    mirrored.materials = materials;
    mirrored.has_before = chain.has_after;
    mirrored.has_after = chain.has_before;
    mirrored.before = mirror(chain.after);
    mirrored.after = mirror(chain.before);
    return mirrored;
}

static const gw_body *mirror_body(gw_arena *arena, gw_body body)
{
    gw_region *regions = GW_ALLOC(arena, gw_region, body.region_count);
    for (int i = 0; i < body.region_count; i++) {
        regions[i] = mirror_region(arena, body.regions[i]);
    }
    gw_piece *pieces = GW_COPY(arena, gw_piece, body.pieces, body.piece_count);
    for (int i = 0; i < body.piece_count; i++) {
        pieces[i].points = mirror_points(arena, pieces[i].points, pieces[i].count, true);
    }
    gw_chain *chains = GW_ALLOC(arena, gw_chain, body.chain_count);
    for (int i = 0; i < body.chain_count; i++) {
        chains[i] = mirror_chain(arena, body.chains[i]);
    }
    body.regions = regions;
    body.pieces = pieces;
    body.chains = chains;
    body.origin = mirror(body.origin);
    body.circle.center = mirror(body.circle.center);
    if (body.path) {
        gw_body_path *path = GW_COPY(arena, gw_body_path, body.path, 1);
        path->points = mirror_points(arena, path->points, path->point_count, false);
        body.path = path;
    }
    return GW_COPY(arena, gw_body, &body, 1);
}

static const gw_joint *mirror_joint(gw_arena *arena, const gw_joint *joint)
{
    gw_joint *mirrored = GW_COPY(arena, gw_joint, joint, 1);
    mirrored->points = mirror_points(arena, joint->points, joint->point_count, false);
    mirrored->axis = mirror(joint->axis);
    if (joint->type == GW_JOINT_HINGE || joint->type == GW_JOINT_WHEEL) {
        mirrored->motor = opposite(joint->motor);
    }
    if (joint->type == GW_JOINT_HINGE) {
        mirrored->min = opposite(joint->max);
        mirrored->max = opposite(joint->min);
        mirrored->has_min = joint->has_max;
        mirrored->has_max = joint->has_min;
    }
    return mirrored;
}

// An entity's points may be a route, so they keep their order.
static const gw_entity *mirror_entity(gw_arena *arena, gw_entity entity)
{
    entity.position = entity.has_z ? entity.position : mirror(entity.position);
    entity.angle = entity.has_z ? entity.angle : opposite(entity.angle);
    entity.points = mirror_points(arena, entity.points, entity.point_count, false);
    return GW_COPY(arena, gw_entity, &entity, 1);
}

static const gw_image *mirror_image(gw_arena *arena, gw_image image)
{
    image.origin = mirror(image.origin);
    image.across = mirror(image.across);
    image.down = mirror(image.down);
    return GW_COPY(arena, gw_image, &image, 1);
}

static const gw_tile *mirror_tile(gw_arena *arena, gw_tile tile)
{
    tile.origin = mirror(tile.origin);
    tile.across = mirror(tile.across);
    tile.down = mirror(tile.down);
    return GW_COPY(arena, gw_tile, &tile, 1);
}

static const gw_tile_layer *mirror_tile_layer(gw_arena *arena, gw_tile_layer layer)
{
    layer.origin = mirror(layer.origin);
    layer.across = mirror(layer.across);
    layer.down = mirror(layer.down);
    layer.odd_column = mirror(layer.odd_column);
    layer.odd_row = mirror(layer.odd_row);
    return GW_COPY(arena, gw_tile_layer, &layer, 1);
}

static const gw_art_mesh *mirror_art_mesh(gw_arena *arena, gw_art_mesh mesh)
{
    gw_art_vertex *vertices = GW_COPY(arena, gw_art_vertex, mesh.vertices, mesh.vertex_count);
    for (int i = 0; i < mesh.vertex_count; i++) {
        vertices[i].y = 0 - vertices[i].y;
    }
    int *triangles = GW_ALLOC(arena, int, 3 * mesh.triangle_count);
    for (int i = 0; i < 3 * mesh.triangle_count; i++) {
        triangles[i] = mesh.triangles[i + 2 - 2 * (i % 3)];
    }
    mesh.vertices = vertices;
    mesh.triangles = triangles;
    return GW_COPY(arena, gw_art_mesh, &mesh, 1);
}

static void mirror_vector_art(gw_arena *arena, gw_level *level)
{
    const gw_art_mesh **meshes = GW_ALLOC(arena, const gw_art_mesh *, level->art_mesh_count);
    for (int i = 0; i < level->art_mesh_count; i++) {
        meshes[i] = mirror_art_mesh(arena, *level->art_meshes[i]);
    }
    const gw_text_run **runs = GW_ALLOC(arena, const gw_text_run *, level->text_run_count);
    for (int i = 0; i < level->text_run_count; i++) {
        gw_text_run *run = GW_COPY(arena, gw_text_run, level->text_runs[i], 1);
        run->origin = mirror(run->origin);
        run->across = mirror(run->across);
        run->down = mirror(run->down);
        runs[i] = run;
    }
    level->art_meshes = meshes;
    level->text_runs = runs;
}

static const gw_navigation_mesh *mirror_navigation(gw_arena *arena, gw_navigation_mesh mesh)
{
    gw_navigation_polygon *polygons = GW_ALLOC(arena, gw_navigation_polygon, mesh.polygon_count);
    for (int p = 0; p < mesh.polygon_count; p++) {
        gw_navigation_polygon from = mesh.polygons[p];
        int *neighbors = GW_ALLOC(arena, int, from.count);
        for (int i = 0; i < from.count; i++) {
            neighbors[i] = from.neighbors[gw_before(from.count - 1 - i, from.count)];
        }
        polygons[p] = (gw_navigation_polygon){mirror_points(arena, from.points, from.count, true),
                                              neighbors, from.count};
    }
    mesh.polygons = polygons;
    return GW_COPY(arena, gw_navigation_mesh, &mesh, 1);
}

gw_level gw_mirror_level(gw_arena *arena, const gw_level *level)
{
    const gw_body **bodies = GW_ALLOC(arena, const gw_body *, level->body_count);
    for (int i = 0; i < level->body_count; i++) {
        bodies[i] = mirror_body(arena, *level->bodies[i]);
    }
    const gw_joint **joints = GW_ALLOC(arena, const gw_joint *, level->joint_count);
    for (int i = 0; i < level->joint_count; i++) {
        joints[i] = mirror_joint(arena, level->joints[i]);
    }
    const gw_entity **entities = GW_ALLOC(arena, const gw_entity *, level->entity_count);
    for (int i = 0; i < level->entity_count; i++) {
        entities[i] = mirror_entity(arena, *level->entities[i]);
    }
    const gw_image **images = GW_ALLOC(arena, const gw_image *, level->image_count);
    for (int i = 0; i < level->image_count; i++) {
        images[i] = mirror_image(arena, *level->images[i]);
    }
    const gw_tile **tiles = GW_ALLOC(arena, const gw_tile *, level->tile_count);
    for (int i = 0; i < level->tile_count; i++) {
        tiles[i] = mirror_tile(arena, *level->tiles[i]);
    }
    const gw_tile_layer **layers = GW_ALLOC(arena, const gw_tile_layer *, level->tile_layer_count);
    for (int i = 0; i < level->tile_layer_count; i++) {
        layers[i] = mirror_tile_layer(arena, *level->tile_layers[i]);
    }
    gw_level mirrored = *level;
    mirrored.bounds.min.y = opposite(level->bounds.max.y);
    mirrored.bounds.max.y = opposite(level->bounds.min.y);
    mirrored.parallax_origin = mirror(level->parallax_origin);
    mirrored.bodies = bodies;
    mirrored.joints = joints;
    mirrored.entities = entities;
    mirrored.images = images;
    mirrored.tiles = tiles;
    mirrored.tile_layers = layers;
    mirrored.navigation = level->navigation ? mirror_navigation(arena, *level->navigation) : NULL;
    mirror_vector_art(arena, &mirrored);
    return mirrored;
}
