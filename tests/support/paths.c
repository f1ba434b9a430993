// Paths for tests.
#include "support/paths.h"

#include "base/number.h"
#include "support/testing.h"

#include <string.h>

static gw_vec2 scan_point(const char **text)
{
    double numbers[2] = {0, 0};
    for (int i = 0; i < 2; i++) {
        *text = gw_skip_space(*text);
        require(gw_scan_number(text, &numbers[i]));
    }
    return (gw_vec2){numbers[0], numbers[1]};
}

gw_path path_of(gw_arena *arena, const char *text)
{
    static const char letters[] = "MLQCAZ"; // in the order of gw_verb
    gw_step_array steps = {0};
    while (*(text = gw_skip_space(text))) {
        const char *letter = strchr(letters, *text++);
        require(letter && *letter != 'A');
        gw_step step = {.verb = (gw_verb)(letter - letters)};
        if (step.verb == GW_QUADRATIC || step.verb == GW_CUBIC) {
            step.a = scan_point(&text);
        }
        if (step.verb == GW_CUBIC) {
            step.b = scan_point(&text);
        }
        if (step.verb != GW_CLOSE) {
            step.to = scan_point(&text);
        }
        GW_PUSH(arena, steps, step);
    }
    return (gw_path){steps.items, steps.count};
}

gw_path random_curve(gw_arena *arena, gw_random *random, int index, double size)
{
    gw_vec2 p[4];
    for (int i = 0; i < 4; i++) {
        p[i].x = gw_random_between(random, -size, size);
        p[i].y = gw_random_between(random, -size, size);
    }
    gw_step step = {GW_CUBIC, p[3], p[1], p[2], 0};
    switch (index % 8) {
    case 0:
        step.verb = GW_QUADRATIC;
        break;
    case 1:
        step = gw_arc_step(p[0], p[3], p[1], p[2].x, p[2].y > 0, p[1].x > 0);
        break;
    case 2:
        step.b = gw_add(p[0], gw_sub(p[1], p[3]));
        break;
    case 3:
        step.a = p[0];
        break;
    case 4:
        step.a = gw_lerp(p[0], p[3], 3 * p[1].x / size);
        step.b = gw_lerp(p[0], p[3], 3 * p[2].x / size);
        break;
    default:
        break;
    }
    const gw_step steps[2] = {{.verb = GW_MOVE, .to = p[0]}, step};
    return (gw_path){GW_COPY(arena, gw_step, steps, 2), 2};
}

gw_vec2 point_of_curve(gw_path path, double t)
{
    gw_vec2 from = path.steps[0].to;
    gw_step step = path.steps[1];
    if (step.verb == GW_ARC) {
        gw_vec2 point = gw_mul_add(step.a, cos(t * step.sweep), gw_sub(from, step.a));
        return gw_mul_add(point, sin(t * step.sweep), gw_sub(step.b, step.a));
    }
    if (step.verb == GW_QUADRATIC) {
        return gw_lerp(gw_lerp(from, step.a, t), gw_lerp(step.a, step.to, t), t);
    }
    gw_vec2 middle = gw_lerp(step.a, step.b, t);
    return gw_lerp(gw_lerp(gw_lerp(from, step.a, t), middle, t),
                   gw_lerp(middle, gw_lerp(step.b, step.to, t), t), t);
}

double distance_to_polyline(gw_vec2 point, gw_polyline line)
{
    double least = gw_distance(point, line.points[0]);
    for (int i = 0; i < line.count - !line.closed; i++) {
        gw_vec2 next = line.points[gw_after(i, line.count)];
        least = gw_least(least, gw_distance_to_segment(point, line.points[i], next));
    }
    return least;
}
