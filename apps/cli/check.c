// groundwork check: what a level holds, in a page.
#include "meshing.h"
#include "terminal.h"

#include <inttypes.h>
#include <stdlib.h>

enum {
    MOST_LISTED = 30 // bodies, joints, or kinds of entity
};

static const char *or_else(const char *text, const char *otherwise)
{
    return *text ? text : otherwise;
}

static int listed(int count)
{
    return count < MOST_LISTED ? count : MOST_LISTED;
}

static void print_remainder(int count)
{
    if (count > MOST_LISTED) {
        print_line(stdout, "  and %d more", count - MOST_LISTED);
    }
}

static void print_notes(const gw_level *level)
{
    for (int i = 0; i < level->note_count; i++) {
        print_line(stdout, "note: %s", level->notes[i]);
    }
}

static void print_counts(const request *asked, const gw_level *level)
{
    gw_bounds bounds = level->bounds;
    double width = bounds.max.x - bounds.min.x;
    double height = bounds.max.y - bounds.min.y;
    print_line(stdout, "%s: %g x %g pixels, or %.4g x %.4g m at %g pixels a metre", asked->source,
               width, height, width / level->pixels_per_meter, height / level->pixels_per_meter,
               level->pixels_per_meter);
    print_notes(level);

    int regions = 0;
    int pieces = 0;
    int chains = 0;
    for (int i = 0; i < level->body_count; i++) {
        regions += level->bodies[i]->region_count;
        pieces += level->bodies[i]->piece_count;
        chains += level->bodies[i]->chain_count;
    }
    print_line(stdout, "%d %s, %d region%s, %d piece%s, %d chain%s, %d joint%s, %d %s",
               level->body_count, level->body_count == 1 ? "body" : "bodies", regions,
               plural(regions), pieces, plural(pieces), chains, plural(chains), level->joint_count,
               plural(level->joint_count), level->entity_count,
               level->entity_count == 1 ? "entity" : "entities");
    if (level->tile_layer_count > 0) {
        print_line(stdout, "%d tile layer%s", level->tile_layer_count,
                   plural(level->tile_layer_count));
    }
    if (level->image_count > 0) {
        print_line(stdout, "%d image%s", level->image_count, plural(level->image_count));
    }
}

// Holes wind the other way, and so count against the outer ring.
static double region_area(const gw_region *region)
{
    double twice = 0;
    for (const gw_ring *ring = region->rings; ring < region->rings + region->ring_count; ring++) {
        gw_vec2 origin = ring->points[0];
        for (int i = 2; i < ring->count; i++) {
            gw_vec2 a = ring->points[i - 1];
            gw_vec2 b = ring->points[i];
            twice += (a.x - origin.x) * (b.y - origin.y) - (a.y - origin.y) * (b.x - origin.x);
        }
    }
    return twice / 2;
}

static bool print_materials(const gw_level *level)
{
    double *areas = calloc((size_t)level->material_count + 1, sizeof *areas);
    if (!areas) {
        return false;
    }
    for (int b = 0; b < level->body_count; b++) {
        const gw_body *body = level->bodies[b];
        for (int i = 0; i < body->region_count; i++) {
            areas[body->regions[i].material] += region_area(&body->regions[i]);
        }
    }
    puts("\nMaterials, with their areas in square pixels:");
    for (int i = 0; i < level->material_count; i++) {
        const gw_material *material = level->materials[i];
        char drag[32] = "";
        if (material->drag != 0) {
            snprintf(drag, sizeof drag, ", drag %g", material->drag);
        }
        print_line(stdout, "  %-20s %12.1f  friction %g, restitution %g, density %g%s%s%s%s",
                   material->name, areas[i], material->friction, material->restitution,
                   material->density, drag, material->sticky ? ", sticky" : "",
                   material->deadly ? ", deadly" : "",
                   material->indestructible ? ", indestructible" : "");
    }
    free(areas);
    return true;
}

static void print_mechanism(const gw_body *body)
{
    const gw_body_path *path = body->path;
    if (path) {
        print_line(stdout,
                   "  %-20s goes %s a line of %d points at %g pixels a second, resting %g s", "",
                   path->closed ? "round" : "back and forth on", path->point_count, path->speed,
                   path->wait);
    }
    for (int i = 0; i < listed(body->target_count); i++) {
        print_line(stdout, "  %-20s runs '%s' %s touched", "", body->targets[i],
                   body->latch ? "once it has been" : "while it is");
    }
}

static void print_bodies(const gw_level *level)
{
    puts("\nBodies:");
    for (int i = 0; i < listed(level->body_count); i++) {
        const gw_body *body = level->bodies[i];
        print_line(stdout, "  %-20s %s%s%s%s; %d piece%s, %d chain%s",
                   or_else(body->name, body->id), gw_body_type_name(body->type),
                   body->sensor ? ", sensor" : "", body->one_way ? ", one-way" : "",
                   body->circle.radius > 0 ? ", a circle" : "", body->piece_count,
                   plural(body->piece_count), body->chain_count, plural(body->chain_count));
        print_mechanism(body);
    }
    print_remainder(level->body_count);
}

static void print_joints(const gw_level *level)
{
    puts("\nJoints:");
    for (int i = 0; i < listed(level->joint_count); i++) {
        const gw_joint *joint = level->joints[i];
        const gw_body *a = level->bodies[joint->a];
        const gw_body *b = level->bodies[joint->b];
        print_line(stdout, "  %-20s %s between '%s' and '%s', at (%g, %g)",
                   or_else(joint->name, joint->id), gw_joint_type_name(joint->type),
                   or_else(a->name, a->id), or_else(b->name, b->id), joint->points[0].x,
                   joint->points[0].y);
    }
    print_remainder(level->joint_count);
}

static void print_entities(const gw_level *level)
{
    struct {
        const gw_entity *first;
        int count;
    } kinds[MOST_LISTED];
    int kind_count = 0;
    int others = 0;
    for (int i = 0; i < level->entity_count; i++) {
        int k = 0;
        while (k < kind_count && strcmp(kinds[k].first->kind, level->entities[i]->kind) != 0) {
            k++;
        }
        if (k < kind_count) {
            kinds[k].count++;
        } else if (k < MOST_LISTED) {
            kinds[k].first = level->entities[i];
            kinds[kind_count++].count = 1;
        } else {
            others++;
        }
    }
    puts("\nEntities:");
    for (int k = 0; k < kind_count; k++) {
        const gw_entity *first = kinds[k].first;
        char z[32] = "";
        if (first->has_z) {
            snprintf(z, sizeof z, ", %g", first->z);
        }
        print_line(stdout, "  %-20s %d, %sat (%g, %g%s)", or_else(first->kind, "(no kind)"),
                   kinds[k].count, kinds[k].count > 1 ? "the first " : "", first->position.x,
                   first->position.y, z);
    }
    if (others > 0) {
        print_line(stdout, "  and %d of other kinds", others);
    }
}

static void print_problems(const gw_level *level, int of_mesh)
{
    int count = level->warning_count + of_mesh;
    if (count == 0) {
        puts("\nNo problems.");
        return;
    }
    printf("\n%d problem%s.\n", count, plural(count));
    fflush(stdout);
    for (int i = 0; i < level->warning_count; i++) {
        const gw_problem *problem = level->warnings[i];
        if (problem->located) {
            print_line(stderr, "%s (at %g, %g)", problem->text, problem->position.x,
                       problem->position.y);
        } else {
            print_line(stderr, "%s", problem->text);
        }
    }
}

static void print_mesh(const gw_level *level, const gw_mesh *mesh)
{
    printf("Mesh: %d vertices, %d triangles", mesh->vertex_count, mesh->triangle_count);
    if (level->solid_tile_count > 0) {
        printf("; a quad for each of %d tiles would be %lld vertices, %lld triangles",
               level->solid_tile_count, 4LL * level->solid_tile_count,
               2LL * level->solid_tile_count);
    }
    putchar('\n');
}

static void print_volume(const request *asked, const gw_level *level, const gw_mesh *mesh)
{
    gw_vec3 size = gw_volume_size(level->volume);
    print_line(stdout, "%s: %g x %g x %g voxels, checksum %016" PRIx64, asked->source, size.x,
               size.y, size.z, gw_volume_checksum(level->volume));
    print_notes(level);
    if (!mesh) {
        return;
    }
    print_mesh(level, mesh);
    puts("\nMaterials, with their triangles:");
    for (int m = 0; m < level->material_count; m++) {
        int triangles = 0;
        for (int n = 0; n < mesh->node_count; n++) {
            for (int p = 0; p < mesh->nodes[n]->primitive_count; p++) {
                const gw_primitive *primitive = mesh->nodes[n]->primitives[p];
                triangles += primitive->material == m ? primitive->triangle_count : 0;
            }
        }
        print_line(stdout, "  %-20s %12d%s", level->materials[m]->name, triangles,
                   level->materials[m]->indestructible ? "  indestructible" : "");
    }
    for (int i = 0; i < gw_water_count(level->volume); i++) {
        const gw_water *water = gw_get_water(level->volume, i);
        gw_box box = water->bounds;
        fputs(i == 0 ? "\nWater:\n" : "", stdout);
        print_line(stdout, "  %-20s level %g, bottom %g, x %g to %g, z %g to %g",
                   level->materials[water->material]->name, box.max.y, box.min.y, box.min.x,
                   box.max.x, box.min.z, box.max.z);
    }
}

static exit_status print_level(const request *asked, const gw_level *level, const meshing *made)
{
    if (level->volume) {
        print_volume(asked, level, made->mesh);
    } else {
        print_counts(asked, level);
        if (made->mesh) {
            print_mesh(level, made->mesh);
        }
        if (level->navigation) {
            int count = level->navigation->polygon_count;
            printf("Navigation: %d polygon%s, for a radius of %g\n", count, plural(count),
                   level->navigation->radius);
        }
        if (!print_materials(level)) {
            return complain(EXIT_BAD_INPUT, "out of memory");
        }
        print_bodies(level);
    }
    if (level->joint_count > 0) {
        print_joints(level);
    }
    if (level->entity_count > 0) {
        print_entities(level);
    }
    print_problems(level, made->mesh ? made->mesh->warning_count + made->assets->warning_count : 1);
    return EXIT_DONE;
}

exit_status run_check(const request *asked)
{
    gw_error error;
    gw_level *level = load_source(asked, &error);
    if (!level) {
        return report_error(&error);
    }
    meshing made = {0};
    exit_status meshed = make_mesh(asked, level, &made);
    exit_status status = print_level(asked, level, &made);
    status = status == EXIT_DONE ? meshed : status;
    free_meshing(&made);
    gw_free(level);
    return status;
}
