// Parses path data into absolute steps.
#include "import/svg/path_data.h"

#include "geometry/grid.h"
#include "import/svg/css/values.h"
#include "math/trig.h"

typedef struct path_reader {
    const char *cursor;
    gw_vec2 start; // of the subpath
    gw_step last;  // its `to` is the current point, after a close too
    gw_vec2 base;  // what the command's coordinates are relative to
} path_reader;

static bool scan_value(path_reader *reader, double *value)
{
    if (!gw_svg_scan_number(&reader->cursor, value)) {
        return false;
    }
    reader->cursor = gw_svg_skip_comma(reader->cursor);
    return true;
}

static bool scan_coordinate(path_reader *reader, double base, double *value)
{
    if (!scan_value(reader, value)) {
        return false;
    }
    *value += base;
    return true;
}

static bool scan_point(path_reader *reader, gw_vec2 *point)
{
    return scan_coordinate(reader, reader->base.x, &point->x) &&
           scan_coordinate(reader, reader->base.y, &point->y);
}

// A flag is one digit, and needs nothing after it.
static bool scan_flag(path_reader *reader, bool *flag)
{
    if (*reader->cursor != '0' && *reader->cursor != '1') {
        return false;
    }
    *flag = *reader->cursor == '1';
    reader->cursor = gw_svg_skip_comma(reader->cursor + 1);
    return true;
}

static bool scan_arc(path_reader *reader, gw_step *step)
{
    gw_vec2 radii, to;
    double degrees;
    bool large, positive;
    if (!scan_value(reader, &radii.x) || !scan_value(reader, &radii.y) ||
        !scan_value(reader, &degrees) || !scan_flag(reader, &large) ||
        !scan_flag(reader, &positive) || !scan_point(reader, &to)) {
        return false;
    }
    *step =
        gw_arc_step(reader->last.to, to, radii, fmod(degrees, 360) / 180 * GW_PI, large, positive);
    return isfinite(gw_length(step->a) + gw_length(step->b) + step->sweep);
}

// The first control point of a smooth curve: the mirror image of the last curve's last one, if that
// was of the same kind.
static gw_vec2 mirrored_control(const gw_step *last, gw_verb verb)
{
    if (last->verb != verb) {
        return last->to;
    }
    return gw_add(last->to, gw_sub(last->to, verb == GW_CUBIC ? last->b : last->a));
}

static bool scan_step(path_reader *reader, char command, gw_step *step)
{
    reader->base = gw_lower(command) == command ? reader->last.to : (gw_vec2){0, 0};
    *step = (gw_step){.verb = GW_LINE, .to = reader->last.to};
    switch (gw_lower(command)) {
    case 'm':
        step->verb = GW_MOVE;
        return scan_point(reader, &step->to);
    case 'l':
        return scan_point(reader, &step->to);
    case 'h':
        return scan_coordinate(reader, reader->base.x, &step->to.x);
    case 'v':
        return scan_coordinate(reader, reader->base.y, &step->to.y);
    case 'c':
        step->verb = GW_CUBIC;
        return scan_point(reader, &step->a) && scan_point(reader, &step->b) &&
               scan_point(reader, &step->to);
    case 's':
        step->verb = GW_CUBIC;
        step->a = mirrored_control(&reader->last, GW_CUBIC);
        return scan_point(reader, &step->b) && scan_point(reader, &step->to);
    case 'q':
        step->verb = GW_QUADRATIC;
        return scan_point(reader, &step->a) && scan_point(reader, &step->to);
    case 't':
        step->verb = GW_QUADRATIC;
        step->a = mirrored_control(&reader->last, GW_QUADRATIC);
        return scan_point(reader, &step->to);
    case 'a':
        return scan_arc(reader, step);
    case 'z':
        *step = (gw_step){.verb = GW_CLOSE, .to = reader->start};
        return true;
    default:
        return false;
    }
}

// The command that further numbers repeat, or zero if none may follow.
static char implied_after(char command)
{
    switch (command) {
    case 'M':
        return 'L';
    case 'm':
        return 'l';
    case 'Z':
    case 'z':
        return '\0';
    default:
        return command;
    }
}

// Data that is far too long is refused before its steps have filled the memory.
static void keep_step(gw_arena *arena, gw_step_array *steps, gw_step step)
{
    gw_check_vertex_count(arena, steps->count);
    GW_PUSH(arena, *steps, step);
}

const char *gw_svg_parse_path(gw_arena *arena, const char *text, gw_step_array *steps)
{
    path_reader reader = {.cursor = gw_skip_space(text)};
    if (*reader.cursor && gw_lower(*reader.cursor) != 'm') {
        return reader.cursor;
    }
    for (char command = '\0'; *reader.cursor; command = implied_after(command)) {
        const char *start = reader.cursor;
        if (gw_is_letter(*start)) {
            command = *start;
            reader.cursor = gw_skip_space(start + 1);
        }
        gw_step step;
        if (!scan_step(&reader, command, &step)) {
            return start;
        }
        bool empty_arc = gw_lower(command) == 'a' && gw_same_vec2(step.to, reader.last.to);
        bool second_close = step.verb == GW_CLOSE && reader.last.verb == GW_CLOSE;
        if (!empty_arc && !second_close) {
            keep_step(arena, steps, step);
        }
        if (step.verb == GW_MOVE) {
            reader.start = step.to;
        }
        reader.last = step;
    }
    return NULL;
}

const char *gw_svg_parse_points(gw_arena *arena, const char *text, gw_step_array *steps)
{
    path_reader reader = {.cursor = gw_skip_space(text)};
    for (gw_step step = {.verb = GW_MOVE}; *reader.cursor; step.verb = GW_LINE) {
        const char *start = reader.cursor;
        if (!scan_point(&reader, &step.to)) {
            return start;
        }
        keep_step(arena, steps, step);
    }
    return NULL;
}
