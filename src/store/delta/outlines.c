#include "store/delta/outlines.h"

#include "geometry/validity.h"

// A line's flags.
enum {
    LOOP = 1,
    TWO_SIDED = 2,
    HAS_BEFORE = 4,
    HAS_AFTER = 8,
    ALL_FLAGS = 15,
};

static void put_point(gw_outline_writer *writer, gw_vec2 at)
{
    gw_point point = gw_snap(writer->grid, at);
    gw_put_zigzag(writer->buffer, point.x - writer->last.x);
    gw_put_zigzag(writer->buffer, point.y - writer->last.y);
    writer->last = point;
}

static void put_points(gw_outline_writer *writer, const gw_vec2 *points, int count)
{
    gw_put_number(writer->buffer, (uint64_t)count);
    for (int i = 0; i < count; i++) {
        put_point(writer, points[i]);
    }
}

void gw_put_regions(gw_outline_writer *writer, gw_regions regions)
{
    gw_put_number(writer->buffer, (uint64_t)regions.count);
    for (int i = 0; i < regions.count; i++) {
        const gw_region *region = &regions.items[i];
        gw_put_number(writer->buffer, (uint64_t)region->material);
        gw_put_number(writer->buffer, (uint64_t)region->ring_count);
        for (int r = 0; r < region->ring_count; r++) {
            put_points(writer, region->rings[r].points, region->rings[r].count);
        }
    }
}

void gw_put_lines(gw_outline_writer *writer, const gw_chain *lines, int count)
{
    gw_put_number(writer->buffer, (uint64_t)count);
    for (int i = 0; i < count; i++) {
        const gw_chain *line = &lines[i];
        int flags = line->loop * LOOP + line->two_sided * TWO_SIDED +
                    line->has_before * HAS_BEFORE + line->has_after * HAS_AFTER;
        gw_put_number(writer->buffer, (uint64_t)flags);
        put_points(writer, line->points, line->count);
        for (int link = 0; link < line->count - !line->loop; link++) {
            gw_put_number(writer->buffer, (uint64_t)line->materials[link]);
        }
        if (line->has_before) {
            put_point(writer, line->before);
        }
        if (line->has_after) {
            put_point(writer, line->after);
        }
    }
}

static gw_vec2 take_point(gw_outline_reader *reader, gw_grid_box box)
{
    gw_point point = reader->last;
    point.x += gw_take_zigzag(reader->binary, 2 * GW_GRID_LIMIT);
    point.y += gw_take_zigzag(reader->binary, 2 * GW_GRID_LIMIT);
    gw_expect(reader->binary,
              point.x >= gw_max(box.low.x, -GW_GRID_LIMIT) &&
                  point.x <= gw_min(box.high.x, GW_GRID_LIMIT) &&
                  point.y >= gw_max(box.low.y, -GW_GRID_LIMIT) &&
                  point.y <= gw_min(box.high.y, GW_GRID_LIMIT),
              "has a point that is out of place");
    reader->last = point;
    return gw_unsnap(reader->grid, point);
}

static gw_ring take_points(gw_outline_reader *reader, gw_grid_box box, int least)
{
    int count = gw_take_count(reader->binary);
    gw_expect(reader->binary, count >= least, "has an outline of too few points");
    gw_check_vertex_count(reader->binary->scratch, reader->vertex_count += count);
    gw_vec2 *points = GW_ALLOC(reader->binary->scratch, gw_vec2, count);
    for (int i = 0; i < count; i++) {
        points[i] = take_point(reader, box);
    }
    return (gw_ring){points, count};
}

static int take_material(gw_outline_reader *reader)
{
    return reader->materials.items[gw_take_index(reader->binary, reader->materials.count)];
}

gw_area gw_take_area(gw_outline_reader *reader, gw_grid_box box)
{
    gw_arena *arena = reader->binary->scratch;
    int count = gw_take_count(reader->binary);
    gw_region *regions = GW_ZEROED(arena, gw_region, count);
    for (int i = 0; i < count; i++) {
        regions[i].material = take_material(reader);
        regions[i].ring_count = gw_take_count(reader->binary);
        gw_expect(reader->binary, regions[i].ring_count > 0, "has a region with no outline");
        gw_ring *rings = GW_ALLOC(arena, gw_ring, regions[i].ring_count);
        for (int r = 0; r < regions[i].ring_count; r++) {
            rings[r] = take_points(reader, box, 3);
        }
        regions[i].rings = rings;
    }
    gw_area area = gw_area_of_regions(arena, (gw_regions){regions, count}, reader->grid);
    gw_expect(reader->binary, gw_is_noded_area(arena, &area), "has a polygon that is not valid");
    return area;
}

static gw_chain take_line(gw_outline_reader *reader, gw_grid_box box)
{
    int flags = gw_take_index(reader->binary, ALL_FLAGS + 1);
    gw_chain line = {.loop = flags & LOOP,
                     .two_sided = flags & TWO_SIDED,
                     .has_before = flags & HAS_BEFORE,
                     .has_after = flags & HAS_AFTER};
    gw_ring ring = take_points(reader, box, line.loop ? 4 : 2);
    int *materials = GW_ALLOC(reader->binary->scratch, int, ring.count);
    for (int link = 0; link < ring.count - !line.loop; link++) {
        gw_vec2 step = gw_sub(ring.points[gw_after(link, ring.count)], ring.points[link]);
        gw_expect(reader->binary, step.x != 0 || step.y != 0, "has a link of no length");
        materials[link] = take_material(reader);
    }
    line.points = ring.points;
    line.count = ring.count;
    line.materials = materials;
    if (line.has_before) {
        line.before = take_point(reader, GW_WHOLE_GRID);
    }
    if (line.has_after) {
        line.after = take_point(reader, GW_WHOLE_GRID);
    }
    return line;
}

gw_chain_array gw_take_lines(gw_outline_reader *reader, gw_grid_box box)
{
    gw_chain_array lines = {0};
    for (int left = gw_take_count(reader->binary); left > 0; left--) {
        gw_chain line = take_line(reader, box);
        GW_PUSH(reader->binary->scratch, lines, line);
    }
    return lines;
}
