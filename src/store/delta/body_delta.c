// Only a body's outlines are stored. Its pieces, chains and art are made again from them.
#include "store/delta/body_delta.h"

#include "base/limits.h"
#include "level/mass.h"
#include "store/delta/frame.h"
#include "terrain/bodies/parts.h"
#include "terrain/history/fitted_art.h"

// What an index holds.
enum {
    NOTHING,
    AS_DRAWN,
    A_PART,
    STATE_COUNT,
};

static void put_vector(gw_buffer *buffer, gw_vec2 vector)
{
    gw_put_double(buffer, vector.x);
    gw_put_double(buffer, vector.y);
}

static void put_part(gw_outline_writer *writer, const gw_kept_body *kept)
{
    gw_buffer *buffer = writer->buffer;
    const gw_body *body = kept->view.body;
    gw_put_number(buffer, (uint64_t)kept->view.source);
    gw_put_number(buffer, body->type);
    gw_put_text(buffer, body->id);
    put_vector(buffer, body->origin);
    put_vector(buffer, kept->pose.position);
    gw_put_double(buffer, kept->pose.angle);
    gw_put_regions(writer, (gw_regions){body->regions, body->region_count});
    gw_chain_array lines = {0};
    for (int i = 0; i < body->chain_count; i++) {
        if (gw_is_line(body, &body->chains[i])) {
            GW_PUSH(buffer->arena, lines, body->chains[i]);
        }
    }
    gw_put_lines(writer, lines.items, lines.count);
}

void gw_put_body_changes(gw_outline_writer *writer, const gw_body_set *from, const gw_body_set *to)
{
    gw_buffer *buffer = writer->buffer;
    gw_int_array changed = {0};
    for (int i = 1; i < to->body_count; i++) {
        if (i >= from->body_count || from->bodies[i] != to->bodies[i]) {
            GW_PUSH(buffer->arena, changed, i);
        }
    }
    gw_put_number(buffer, (uint64_t)to->body_count);
    gw_put_number(buffer, (uint64_t)changed.count);
    for (int i = 0, last = 0; i < changed.count; i++) {
        int index = changed.items[i];
        const gw_kept_body *kept = to->bodies[index];
        bool is_drawn = index < to->drawn->body_count && kept == to->drawn->bodies[index];
        gw_put_next_index(buffer, &last, index);
        gw_put_number(buffer, !kept ? NOTHING : is_drawn ? AS_DRAWN : A_PART);
        if (kept && !is_drawn) {
            put_part(writer, kept);
        }
    }

    changed.count = 0;
    for (int end = 0; end < 2 * to->drawn->joint_count; end++) {
        if (from->ends[end] != to->ends[end]) {
            GW_PUSH(buffer->arena, changed, end);
        }
    }
    gw_put_number(buffer, (uint64_t)changed.count);
    for (int i = 0, last = -1; i < changed.count; i++) {
        gw_put_next_index(buffer, &last, changed.items[i]);
        gw_put_number(buffer, (uint64_t)(to->ends[changed.items[i]] - GW_NO_BODY));
    }
}

static gw_vec2 take_vector(gw_binary_reader *reader)
{
    gw_vec2 vector;
    vector.x = gw_take_double(reader);
    vector.y = gw_take_double(reader);
    return vector;
}

static void take_part(gw_outline_reader *reader, gw_body_transaction *transaction, int index)
{
    gw_binary_reader *binary = reader->binary;
    int drawn_count = transaction->terrain->bodies->drawn->body_count;
    gw_part_plan plan = {.index = index, .parent = GW_NO_BODY};
    plan.source = gw_take_index(binary, drawn_count);
    plan.type = (gw_body_type)gw_take_index(binary, GW_BODY_DYNAMIC + 1);
    plan.id = gw_take_string(binary);
    plan.origin = take_vector(binary);
    plan.pose.position = take_vector(binary);
    plan.pose.angle = gw_take_double(binary);
    plan.area = gw_take_area(reader, GW_WHOLE_GRID);
    plan.lines = gw_take_lines(reader, GW_WHOLE_GRID);
    double furthest = gw_most(fabs(plan.origin.x), fabs(plan.origin.y)) * reader->grid.scale;
    gw_expect(binary,
              (index >= drawn_count || plan.source == index) && furthest <= GW_GRID_LIMIT &&
                  plan.area.faces.count + plan.lines.count > 0,
              "has a body that cannot be");
    plan.art = gw_fit_body_art(binary->scratch, transaction->terrain, plan.source, &plan.area);
    gw_restage_body(transaction, &plan);
}

static void take_ends(gw_binary_reader *reader, gw_body_transaction *transaction)
{
    int joint_count = transaction->terrain->bodies->drawn->joint_count;
    int body_count = transaction->bodies.count;
    for (int left = gw_take_count(reader), last = -1; left > 0; left--) {
        int end = gw_take_next_index(reader, &last, 2 * joint_count);
        transaction->ends[end] = gw_take_index(reader, body_count + 1) + GW_NO_BODY;
    }
    for (int end = 0; end < 2 * joint_count; end++) {
        int body = transaction->ends[end];
        int other = transaction->ends[end ^ 1];
        bool exists =
            body == 0 || (body > 0 && body < body_count && transaction->bodies.items[body]);
        gw_expect(reader, body == GW_NO_BODY ? other == GW_NO_BODY : exists && other != body,
                  "has a joint to a body that is not there");
    }
}

gw_body_set *gw_take_body_changes(gw_outline_reader *reader, gw_terrain *terrain)
{
    gw_binary_reader *binary = reader->binary;
    const gw_drawn_bodies *drawn = terrain->bodies->drawn;
    gw_body_transaction transaction = {.arena = binary->scratch, .terrain = terrain};
    gw_open_body_store(&transaction);
    int count = gw_take_index(binary, gw_limits_of(binary->scratch)->objects);
    for (int left = gw_take_count(binary), last = 0; left > 0; left--) {
        int index = gw_take_next_index(binary, &last, gw_min(count, transaction.bodies.count + 1));
        int state = gw_take_index(binary, STATE_COUNT);
        if (state == A_PART) {
            take_part(reader, &transaction, index);
        } else if (state == AS_DRAWN) {
            gw_expect(binary, index < drawn->body_count, "has a body that was never drawn");
            transaction.bodies.items[index] = drawn->bodies[index];
        } else {
            gw_stage_body(&transaction, (gw_terrain_body){.index = index}, (gw_pose){{0, 0}, 0},
                          GW_NO_BODY);
        }
    }
    gw_expect(binary, count >= drawn->body_count && count <= transaction.bodies.count,
              "has a wrong count of bodies");
    transaction.bodies.count = count;
    take_ends(binary, &transaction);
    return gw_finish_body_set(&transaction);
}
