// Move-and-slide for an upright capsule (Fauerby, 2003). Every move is a sweep, so nothing tunnels.
//
// The capsule rests SKIN away from the ground, and is swept with a quarter of that added to its
// radius. So it glides over the seams between triangles, and rounding never leaves it overlapping.
#include "math/trig.h"
#include "volume/query/sweep.h"

#include <groundwork/character.h>
#include <groundwork/water.h>

#define SKIN 0.01       // metres
#define LEDGE_WIDTH 1.5 // metres, over which marching cubes may round one off
#define NEGLIGIBLE 1e-7 // metres

enum {
    LARGEST_SIZE = 64, // metres
    MOST_SLIDES = 6,   // surfaces that one move may meet
    MOST_STRIDES = 64, // into which a walk is cut, so that it follows the ground
    MOST_PUSHES = 12,  // out of shallow overlaps
    STEP_PROBES = 4,   // places ahead at which it feels for the top of a ledge
    ESCAPE_RINGS = 16, // of places round a buried character; beyond them it only looks up
};

static const gw_xyz up = {0, 1, 0};

// What stays the same throughout a move.
typedef struct mover {
    const gw_volume *volume;
    gw_character_options options;
    double least_floor_y; // of the normal of ground that can be stood on
} mover;

// A value, so that a move can be tried on a copy.
typedef struct motion {
    gw_xyz feet, velocity;
    gw_touch ground, wall; // their material is GW_EMPTY where there is none
    bool on_ceiling;
} motion;

static bool exists(gw_touch touch)
{
    return touch.material != GW_EMPTY;
}

static bool is_floor(const mover *m, gw_touch touch)
{
    return exists(touch) && touch.normal.y >= m->least_floor_y;
}

static gw_xyz level_part(gw_xyz v)
{
    return (gw_xyz){v.x, 0, v.z};
}

static gw_xyz less_what_enters(gw_xyz v, gw_xyz normal)
{
    return gw_mul_add3(v, -gw_least(gw_dot3(v, normal), 0), normal);
}

static gw_swept_shape shape_at(const mover *m, gw_xyz feet, double margin)
{
    double radius = m->options.radius;
    return (gw_swept_shape){gw_mul_add3(feet, radius, up),
                            gw_mul3(up, gw_most(m->options.height - 2 * radius, 0)),
                            radius + margin};
}

// Moves the feet as far along the way as they can go. The touch's fraction says how far that was.
static gw_touch travel(const mover *m, gw_xyz *feet, gw_xyz way)
{
    gw_touch touch = gw_first_touch(m->volume, shape_at(m, *feet, SKIN / 4), way);
    if (exists(touch)) {
        double closing = -gw_dot3(way, touch.normal);
        touch.fraction = gw_most(touch.fraction - 0.75 * SKIN / closing, 0);
    }
    *feet = gw_mul_add3(*feet, touch.fraction, way);
    return touch;
}

// A floor keeps the level part of a move, so that nothing slips down it. Steep ground is a wall to
// the level part, so that it can be slid down but never climbed.
static gw_xyz deflected(const mover *m, gw_xyz way, gw_touch touch)
{
    gw_xyz normal = touch.normal;
    if (is_floor(m, touch)) {
        way.y = gw_most(way.y, -gw_dot3(level_part(way), normal) / normal.y);
        return way;
    }
    if (normal.y > 0) {
        way = less_what_enters(way, gw_unit3(level_part(normal), normal));
    }
    return less_what_enters(way, normal);
}

static void note_touch(const mover *m, motion *now, gw_touch touch)
{
    if (is_floor(m, touch)) {
        now->ground = touch;
        now->velocity.y = gw_most(now->velocity.y, 0);
        return;
    }
    now->velocity = deflected(m, now->velocity, touch);
    if (touch.normal.y <= -m->least_floor_y) {
        now->on_ceiling = true;
    } else {
        now->wall = touch;
    }
}

// What is left of a move that two surfaces stop: the part along the line where they meet.
static gw_xyz along_crease(const mover *m, motion *now, gw_xyz way, gw_touch one, gw_touch other)
{
    gw_xyz line = gw_unit3(gw_cross3(one.normal, other.normal), (gw_xyz){0, 0, 0});
    bool has_floor = is_floor(m, one) || is_floor(m, other);
    gw_touch between = one;
    between.normal = gw_unit3(gw_mul_add3(up, -line.y, line), line);
    // A gully between two steep sides is ground to stand on, if its own slope is gentle.
    bool is_gully = !has_floor && way.y < 0 && is_floor(m, between) &&
                    gw_dot3(gw_cross3(one.normal, up), gw_cross3(other.normal, up)) < 0;
    if (is_gully) {
        note_touch(m, now, between);
    }
    way = has_floor || is_gully ? level_part(way) : way;
    gw_xyz left = gw_mul3(line, gw_dot3(way, line));
    bool climbs = left.y > gw_most(way.y, 0) && !(has_floor || is_gully);
    return climbs ? gw_mul3(line, gw_least(way.y, 0) * line.y) : left;
}

static void slide(const mover *m, motion *now, gw_xyz way)
{
    bool only_falls = way.x == 0 && way.z == 0 && way.y < 0;
    gw_touch met[MOST_SLIDES];
    for (int count = 0; count < MOST_SLIDES && gw_length3(way) > NEGLIGIBLE; count++) {
        gw_touch touch = met[count] = travel(m, &now->feet, way);
        if (!exists(touch)) {
            return;
        }
        note_touch(m, now, touch);
        gw_xyz left = gw_mul3(way, 1 - touch.fraction);
        way = deflected(m, left, touch);
        for (int i = count - 1; i >= 0; i--) {
            if (gw_dot3(way, met[i].normal) < -NEGLIGIBLE) {
                way = along_crease(m, now, left, touch, met[i]);
                break;
            }
        }
        if (only_falls && exists(now->ground)) {
            return;
        }
    }
}

// Whether steep sides hold it up between them. That counts as ground, or it could never jump out.
static bool is_wedged(const mover *m, motion now)
{
    double height = now.feet.y;
    slide(m, &now, gw_mul3(up, -10 * SKIN));
    return !exists(now.ground) && now.feet.y > height - SKIN;
}

// Goes down to ground that lies within a distance, slipping aside by little more than `leeway`. If
// there is none, it stays where it is. Returns what it met first.
static gw_touch snap(const mover *m, motion *now, double distance, double leeway)
{
    motion tried = *now;
    tried.ground.material = GW_EMPTY;
    gw_xyz way = gw_mul3(up, -(distance + 2 * SKIN));
    gw_touch touch = travel(m, &tried.feet, way);
    if (is_floor(m, touch)) {
        tried.ground = touch;
    } else if (exists(touch) && is_wedged(m, tried)) {
        tried.ground = (gw_touch){.point = touch.point, .normal = up, .material = touch.material};
    } else if (exists(touch)) {
        slide(m, &tried, gw_mul3(way, 1 - touch.fraction));
        if (gw_length3(level_part(gw_sub3(tried.feet, now->feet))) > leeway + 4 * SKIN) {
            tried.ground.material = GW_EMPTY;
        }
    }
    now->ground = tried.ground;
    now->feet = exists(tried.ground) ? tried.feet : now->feet;
    return touch;
}

// The floor on top of a wall, if it is no higher than a step. A frame's move is too short to carry
// a round foot onto it, so this looks further ahead.
static gw_touch find_tread(const mover *m, gw_xyz feet, gw_xyz raised, gw_xyz wall_normal)
{
    double reach = (m->options.radius + LEDGE_WIDTH) / STEP_PROBES;
    gw_xyz ahead = gw_mul3(gw_unit3(level_part(wall_normal), level_part(up)), -reach);
    bool is_blocked = false;
    for (int i = 0; i < STEP_PROBES && !is_blocked; i++) {
        is_blocked = exists(travel(m, &raised, ahead));
        gw_xyz lowered = raised;
        gw_touch touch = travel(m, &lowered, gw_mul3(up, feet.y - raised.y));
        if (is_floor(m, touch) && lowered.y > feet.y + SKIN &&
            touch.point.y <= feet.y + m->options.step_height) {
            return touch;
        }
    }
    return (gw_touch){.material = GW_EMPTY};
}

static bool opposes(const mover *m, gw_touch touch, gw_xyz way)
{
    return exists(touch) && !is_floor(m, touch) && gw_dot3(way, touch.normal) < 0;
}

// Tries the way again from a step higher, and takes that if it gets further than `to_beat`.
static bool step_up(const mover *m, motion *now, motion start, gw_xyz way, gw_touch riser,
                    gw_xyz to_beat)
{
    if (m->options.step_height == 0 || !opposes(m, riser, way)) {
        return false;
    }
    motion tried = start;
    travel(m, &tried.feet, gw_mul3(up, m->options.step_height + SKIN));
    gw_touch tread = find_tread(m, start.feet, tried.feet, riser.normal);
    if (!exists(tread)) {
        return false;
    }
    slide(m, &tried, way);
    gw_touch under = travel(m, &tried.feet, gw_mul3(up, start.feet.y - tried.feet.y - SKIN));
    if (!exists(under) || gw_dot3(gw_unit3(way, way), gw_sub3(tried.feet, to_beat)) <= NEGLIGIBLE) {
        return false;
    }
    *now = tried;
    now->ground = tread;
    return true;
}

static void take_stride(const mover *m, motion *now, gw_xyz way, bool is_standing)
{
    motion start = *now;
    slide(m, now, way);
    bool is_blocked = exists(now->wall);
    if (is_standing && is_blocked && step_up(m, now, start, way, now->wall, now->feet)) {
        return;
    }
    gw_touch under = snap(m, now, is_standing ? m->options.snap_distance : 0, gw_length3(way));
    // A slow stride stays within the skin, and so meets the riser that it is on only from above.
    if (is_standing && !is_blocked && opposes(m, under, way) &&
        !step_up(m, now, start, way, under, start.feet)) {
        now->wall = under;
    }
}

static void walk(const mover *m, motion *now, gw_xyz way)
{
    int count = 1 + (int)gw_least(gw_length3(way) / m->options.radius, MOST_STRIDES - 1);
    gw_touch wall = now->wall;
    for (int i = 0; i < count; i++) {
        now->wall.material = GW_EMPTY;
        take_stride(m, now, gw_mul3(way, 1.0 / count), i == 0 || exists(now->ground));
        wall = exists(now->wall) ? now->wall : wall;
    }
    now->wall = wall;
    now->velocity.y = 0;
}

static void fly(const mover *m, motion *now, gw_xyz way)
{
    double height = now->feet.y;
    slide(m, now, way);
    if (way.y <= 0 && (exists(now->ground) || exists(now->wall))) {
        // It may have slid onto a floor and off again, or be held between steep sides.
        snap(m, now, exists(now->ground) ? m->options.snap_distance : 0, 0);
        bool has_stopped = exists(now->ground) || now->feet.y >= height;
        now->velocity.y = has_stopped ? 0 : now->velocity.y;
    }
}

// Pushes the capsule out of what it grazes. Where there is no room for the skin, it takes the first
// place at which the capsule itself is free. Returns false if there is none.
static bool push_out(const mover *m, gw_xyz *feet)
{
    gw_xyz tried = *feet;
    bool is_free = false;
    for (int i = 0; i <= MOST_PUSHES; i++) {
        gw_swept_shape shape = shape_at(m, tried, SKIN / 2);
        gw_touch touch = gw_deepest_touch(m->volume, shape);
        if (gw_is_buried(m->volume, shape, touch)) {
            break;
        }
        if (!exists(touch) || (!is_free && touch.depth < SKIN / 2)) {
            *feet = tried;
            is_free = true;
        }
        if (!exists(touch)) {
            break;
        }
        tried = gw_mul_add3(tried, touch.depth + SKIN / 2, touch.normal);
    }
    return is_free;
}

// The first free place in ever wider rings, above before beside. Over the volume all is free.
static gw_xyz escape(const mover *m, gw_xyz feet)
{
    static const gw_vec3 ways[] = {{0, 1, 0},         {1, 0, 0},        {-1, 0, 0},
                                   {0, 0, 1},         {0, 0, -1},       {0.7F, 0, 0.7F},
                                   {-0.7F, 0, -0.7F}, {0.7F, 0, -0.7F}, {-0.7F, 0, 0.7F}};
    const double spacing = 0.5;
    for (int ring = 1;; ring++) {
        for (int i = 0; i < (ring <= ESCAPE_RINGS ? GW_COUNT_OF(ways) : 1); i++) {
            gw_xyz place = gw_mul_add3(feet, ring * spacing, gw_widen(ways[i]));
            // Beside the volume it would only fall for ever.
            if (push_out(m, &place) && (i == 0 || (place.x > 0 && place.x < m->volume->size.x &&
                                                   place.z > 0 && place.z < m->volume->size.z))) {
                return place;
            }
        }
    }
}

void gw_init_character_options(gw_character_options *options, size_t size)
{
    static const gw_character_options defaults = {.radius = 0.4F,
                                                  .height = 1.8F,
                                                  .step_height = 0.6F,
                                                  .max_slope = (float)(50 * GW_PI / 180),
                                                  .snap_distance = 0.5F};
    gw_give_options(options, size, &defaults, sizeof defaults);
}

static bool is_length(float number)
{
    return number >= 0 && number <= LARGEST_SIZE;
}

static bool take_options(mover *m, const gw_character_options *given)
{
    gw_character_options *options = &m->options;
    if (!gw_take_options(options, given, NULL) || !(options->radius >= (float)(2 * SKIN)) ||
        !is_length(options->radius) || !is_length(options->height) ||
        !is_length(options->step_height) || !is_length(options->snap_distance) ||
        !(options->max_slope >= 0 && options->max_slope <= (float)(GW_PI / 2))) {
        return false;
    }
    // A slope of just the limit is a floor, whatever the rounding. An upright wall never is.
    m->least_floor_y = gw_most(gw_direction(options->max_slope).x - 1e-4, 0.01);
    return true;
}

bool gw_move_character(const gw_volume *volume, gw_character *character, float seconds,
                       const gw_character_options *options)
{
    mover m = {volume, gw_default_character_options(), 0};
    if (!take_options(&m, options) || !gw_is_finite3(character->position) ||
        !gw_is_finite3(character->velocity) || !(seconds >= 0 && isfinite(seconds))) {
        return false;
    }
    const gw_touch none = {.normal = up, .material = GW_EMPTY};
    motion now = {gw_widen(character->position), gw_widen(character->velocity), none, none, false};
    bool was_buried = !push_out(&m, &now.feet);
    if (was_buried) {
        now.feet = escape(&m, gw_widen(character->position));
        now.velocity.y = 0;
    }
    gw_xyz way = gw_mul3(now.velocity, seconds);
    if ((character->on_ground || was_buried) && now.velocity.y <= 0) {
        walk(&m, &now, level_part(way));
    } else {
        fly(&m, &now, way);
    }
    *character = (gw_character){gw_narrow(now.feet),
                                gw_narrow(now.velocity),
                                gw_narrow(exists(now.ground) ? now.ground.normal : up),
                                gw_water_depth_at(volume, gw_narrow(now.feet)),
                                now.ground.material,
                                exists(now.ground),
                                exists(now.wall),
                                now.on_ceiling,
                                was_buried};
    return true;
}
