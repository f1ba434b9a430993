// A terrain's delta has the outlines of each square that differs. Applying it is an edit that
// stages those, and so makes their colliders as any other edit does.
#include "store/delta/body_delta.h"
#include "store/delta/frame.h"
#include "terrain/chunks/ground.h"
#include "terrain/history/fitted_art.h"
#include "terrain/history/pixel_blocks.h"
#include "terrain/history/snapshot.h"

enum {
    MOST_ADDED_MATERIALS = 4096
};

typedef struct write_call {
    const gw_terrain *terrain;
    const gw_terrain_snapshot *from, *to;
    gw_bytes *result;
} write_call;

static void put_cell(gw_buffer *buffer, gw_cell cell)
{
    gw_put_zigzag(buffer, cell.column);
    gw_put_zigzag(buffer, cell.row);
}

// A chunk that was replaced only for the sake of its chains is left out.
static void put_squares(gw_outline_writer *writer, gw_slot_changes ground)
{
    int count = 0;
    for (int i = 0; i < ground.count; i++) {
        gw_slot_change change = ground.items[i];
        if (gw_hash_of_chunk(change.from.block) != gw_hash_of_chunk(change.to.block)) {
            ground.items[count++] = change;
        }
    }
    gw_put_number(writer->buffer, (uint64_t)count);
    for (int i = 0; i < count; i++) {
        static const gw_chunk empty;
        const gw_chunk *came = ground.items[i].to.block;
        put_cell(writer->buffer, gw_cell_of_chunk(came ? came : ground.items[i].from.block));
        came = came ? came : &empty;
        gw_put_regions(writer, (gw_regions){came->view.regions, came->view.region_count});
        gw_put_lines(writer, came->lines, came->line_count);
    }
}

static void write_delta(gw_arena *arena, void *context)
{
    write_call *call = context;
    const gw_terrain *terrain = call->terrain;
    const gw_terrain_snapshot *from = call->from;
    const gw_terrain_snapshot *to = call->to;
    gw_check_terrain_snapshot(arena, terrain, from);
    gw_check_terrain_snapshot(arena, terrain, to);
    gw_arena *scratch = gw_arena_open(arena);
    gw_buffer buffer = gw_begin_delta(arena, GW_TERRAIN_DELTA, from->checksum);
    gw_put_number(&buffer, (uint64_t)(terrain->materials.count - terrain->level_material_count));
    for (int i = terrain->level_material_count; i < terrain->materials.count; i++) {
        gw_put_text(&buffer, terrain->materials.items[i]->name);
    }
    put_cell(&buffer, to->low);
    put_cell(&buffer, to->high);
    gw_outline_writer writer = {.buffer = &buffer, .grid = terrain->grid};
    put_squares(&writer, gw_compare_pages(scratch, from->ground, to->ground));

    gw_slot_changes pixels = gw_compare_pages(scratch, from->pixels, to->pixels);
    gw_put_number(&buffer, (uint64_t)pixels.count);
    for (int i = 0, last = -1; i < pixels.count; i++) {
        gw_put_next_index(&buffer, &last, pixels.items[i].index);
        gw_put_runs(&buffer, pixels.items[i].to.block, GW_PIXEL_BLOCK_BYTES);
    }
    gw_put_body_changes(&writer, from->bodies, to->bodies);
    gw_bytes delta = gw_finish_delta(&buffer);
    call->result = gw_publish(arena, &delta, sizeof delta);
}

gw_bytes *gw_write_terrain_delta(const gw_terrain *terrain, const gw_terrain_snapshot *from,
                                 const gw_terrain_snapshot *to, gw_error *error)
{
    write_call call = {terrain, from, to, NULL};
    gw_run(&terrain->host, error, write_delta, &call);
    return call.result;
}

typedef struct apply_call {
    gw_terrain *terrain;
    gw_bytes delta;
    gw_edit_report *result;
} apply_call;

// The two terrains may have added their materials in different orders.
static gw_int_array take_materials(gw_binary_reader *reader, gw_terrain *terrain)
{
    gw_int_array materials = {0};
    for (int i = 0; i < terrain->level_material_count; i++) {
        GW_PUSH(reader->scratch, materials, i);
    }
    for (int left = gw_take_index(reader, MOST_ADDED_MATERIALS + 1); left > 0; left--) {
        int material = gw_find_or_add_material(reader->scratch, terrain, gw_take_string(reader));
        GW_PUSH(reader->scratch, materials, material);
    }
    return materials;
}

// A square that lies on the grid, with those beside it.
static gw_cell take_cell(gw_binary_reader *reader, const gw_terrain *terrain)
{
    int furthest = (GW_GRID_LIMIT >> terrain->chunk_shift) - 2;
    gw_cell cell;
    cell.column = gw_take_zigzag(reader, furthest);
    cell.row = gw_take_zigzag(reader, furthest);
    return cell;
}

static void take_squares(gw_outline_reader *reader, gw_transaction *ground)
{
    const gw_terrain *terrain = ground->terrain;
    int count = gw_take_count(reader->binary);
    gw_expect(reader->binary, count == 0 || !terrain->pixels_only, "is not of pixels");
    for (int i = 0; i < count; i++) {
        gw_cell cell = take_cell(reader->binary, terrain);
        gw_expect(reader->binary, gw_cell_map_get(&ground->cells, cell) == GW_NONE,
                  "has a square twice");
        gw_staged_chunk *staged = gw_stage_chunk(ground, cell);
        gw_set_ground(ground, cell, gw_take_area(reader, gw_square_of(terrain, cell)));

        // Lines may reach a little way into the next square.
        gw_grid_box near = {gw_square_of(terrain, (gw_cell){cell.column - 1, cell.row - 1}).low,
                            gw_square_of(terrain, (gw_cell){cell.column + 1, cell.row + 1}).high};
        gw_chain_array lines = gw_take_lines(reader, near);
        staged->chains_changed |= lines.count + staged->chunk.line_count > 0;
        staged->chunk.lines = lines.items;
        staged->chunk.line_count = lines.count;
    }
}

static gw_slot_changes take_pixels(const gw_outline_reader *outlines, const gw_terrain *terrain)
{
    gw_binary_reader *reader = outlines->binary;
    int block_count = terrain->pixels_only ? gw_pixel_block_count(terrain->map) : 0;
    gw_slot_changes blocks = {0};
    for (int left = gw_take_count(reader), last = -1; left > 0; left--) {
        int block = gw_take_next_index(reader, &last, block_count);
        uint8_t *bytes = GW_ALLOC(reader->scratch, uint8_t, GW_PIXEL_BLOCK_BYTES);
        gw_take_runs(reader, bytes, GW_PIXEL_BLOCK_BYTES);
        for (int i = 0; i < GW_PIXEL_BLOCK_BYTES; i++) {
            gw_expect(reader, bytes[i] <= outlines->materials.count, "has a pixel of no material");
            bytes[i] = bytes[i] ? (uint8_t)(outlines->materials.items[bytes[i] - 1] + 1) : 0;
        }
        GW_PUSH(reader->scratch, blocks, (gw_slot_change){block, .to.block = bytes});
    }
    return blocks;
}

static void report_broken_tiles(gw_arena *arena, const gw_art_transaction *art,
                                gw_edit_report *report)
{
    gw_broken_tile *broken = GW_ALLOC(arena, gw_broken_tile, art->breaks.count);
    for (int i = 0; i < art->breaks.count; i++) {
        broken[i] = art->breaks.items[i].place;
    }
    report->broken_tiles = broken;
    report->broken_tile_count = art->breaks.count;
}

static void apply_delta(gw_arena *arena, void *context)
{
    apply_call *call = context;
    gw_terrain *terrain = call->terrain;
    gw_arena *scratch = gw_arena_open(arena);
    gw_binary_reader binary =
        gw_open_delta(scratch, call->delta, GW_TERRAIN_DELTA, gw_terrain_checksum(terrain));
    gw_outline_reader reader = {&binary, terrain->grid,
                                .materials = take_materials(&binary, terrain)};
    gw_cell low = take_cell(&binary, terrain);
    gw_cell high = take_cell(&binary, terrain);
    gw_transaction ground = {.arena = scratch, .terrain = terrain};
    take_squares(&reader, &ground);
    gw_slot_changes pixels = take_pixels(&reader, terrain);
    gw_body_set *bodies = gw_take_body_changes(&reader, terrain);
    gw_close_delta(&binary);

    gw_edit_report *report = gw_alloc_result(arena, sizeof *report);
    gw_art_transaction art = {.arena = scratch, .terrain = terrain};
    if (terrain->art) {
        gw_fit_ground_art(&art, &ground);
        report_broken_tiles(arena, &art, report);
        gw_prepare_art_commit(&art, arena);
    }
    gw_prepare_body_set(arena, terrain, bodies, NULL, report);
    gw_commit_transaction(&ground, arena, report);

    // Large brushes are clipped to where there has been ground, so that is a part of the state.
    gw_cell_map_reach(&terrain->ids, low);
    gw_cell_map_reach(&terrain->ids, high);
    gw_install_body_set(terrain, bodies, report);
    if (terrain->art) {
        gw_commit_art(&art, report);
    }
    if (terrain->map) {
        gw_replace_pixels(terrain, pixels, report);
    }
    call->result = gw_publish_result(report);
}

gw_edit_report *gw_apply_terrain_delta(gw_terrain *terrain, gw_bytes delta, gw_error *error)
{
    apply_call call = {terrain, delta, NULL};
    int material_count = terrain->materials.count;
    if (!gw_run(&terrain->host, error, apply_delta, &call)) {
        gw_drop_materials(terrain, material_count);
    }
    return call.result;
}
