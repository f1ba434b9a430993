// Gathers the marks of a picture.
#include "export/sketch.h"

#include "base/color.h"
#include "export/font.h"

// A pen's marks hold no more lines than this, so that each is drawn in little memory.
enum {
    MOST_LINES_IN_A_MARK = 256
};

static bool can_extend(const gw_mark *mark, gw_ink ink)
{
    return mark->kind == GW_MARK_LINES && gw_same_rgb(mark->ink.color, ink.color) &&
           mark->ink.color.a == ink.color.a && mark->ink.width == ink.width &&
           (ink.width == 0 || mark->lines.count < MOST_LINES_IN_A_MARK);
}

void gw_sketch_line(gw_sketch *sketch, gw_ink ink, gw_polyline line)
{
    if (line.count == 0) {
        return;
    }
    int count = sketch->marks.count;
    if (count == 0 || !can_extend(&sketch->marks.items[count - 1], ink)) {
        GW_PUSH(sketch->arena, sketch->marks,
                (gw_mark){.kind = GW_MARK_LINES, .ink = ink, .lines = {sketch->lines.count, 0}});
    }
    line.points = GW_COPY(sketch->arena, gw_vec2, line.points, line.count);
    GW_PUSH(sketch->arena, sketch->lines, line);
    sketch->marks.items[sketch->marks.count - 1].lines.count++;
}

void gw_sketch_segment(gw_sketch *sketch, gw_ink ink, gw_vec2 from, gw_vec2 to)
{
    gw_sketch_line(sketch, ink, (gw_polyline){(gw_vec2[]){from, to}, 2, false});
}

void gw_sketch_box(gw_sketch *sketch, gw_ink ink, gw_bounds box)
{
    const gw_vec2 corners[4] = {box.min, {box.max.x, box.min.y}, box.max, {box.min.x, box.max.y}};
    gw_sketch_line(sketch, ink, (gw_polyline){corners, 4, true});
}

void gw_sketch_circle(gw_sketch *sketch, gw_ink ink, gw_vec2 center, double radius)
{
    GW_PUSH(sketch->arena, sketch->marks,
            (gw_mark){.kind = GW_MARK_CIRCLE, .ink = ink, .at = center, .size = radius});
}

static bool is_printable_in_xml(uint32_t code)
{
    return (code >= ' ' && code < 0x7F) || (code >= 0xA0 && code < 0xD800) ||
           (code >= 0xE000 && code < 0xFFFE) || (code >= 0x10000 && code <= 0x10FFFF);
}

void gw_sketch_text(gw_sketch *sketch, gw_ink ink, gw_vec2 at, double size, const char *text)
{
    gw_buffer clean = {.arena = sketch->arena};
    while (*text) {
        uint32_t code = gw_next_utf8(&text);
        gw_append_utf8(&clean, is_printable_in_xml(code) ? code : '?');
    }
    // On a whole pixel, the baseline is crisp.
    at.y = floor(at.y + size * GW_FONT_CAP_HEIGHT / 2 + 0.5);
    GW_PUSH(sketch->arena, sketch->marks,
            (gw_mark){GW_MARK_TEXT, ink, {0, 0}, at, size, gw_buffer_text(&clean)});
}
