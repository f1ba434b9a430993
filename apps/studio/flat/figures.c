// What stands in a level: joints, entities, the player and the ball.
#include "scene.h"

static gw_vec2 anchor_of(const world *w, int joint, int end)
{
    const gw_joint *drawn = w->level->joints[joint];
    return point_in(stance_of(w, gw_joint_body(w->terrain, joint, end)),
                    drawn->points[end == 0 ? 0 : drawn->point_count - 1]);
}

// A rope sags by what it has to spare, and a spring zigzags.
static void draw_link(scene *s, const gw_joint *joint, gw_vec2 from, gw_vec2 to, gw_color color)
{
    const int steps = 16;
    double meter = s->world->meter;
    double span = length_of(minus(to, from));
    double sag = joint->type == GW_JOINT_ROPE
                     ? sqrt(fmax(joint->length * joint->length - span * span, 0)) / 2
                     : 0;
    gw_vec2 last = from;
    for (int i = 1; i <= steps; i++) {
        double share = (double)i / steps;
        double zigzag =
            joint->type == GW_JOINT_SPRING && i < steps ? (i % 2 - 0.5) * 0.3 * meter : 0;
        gw_vec2 next = plus(plus(from, share, minus(to, from)), zigzag, normal_of(from, to));
        next.y += 4 * sag * share * (1 - share);
        add_line(s->batch, last, next, 0.07 * meter, color);
        last = next;
    }
}

void draw_joints(scene *s, bool as_overlay)
{
    const world *w = s->world;
    gw_color color = rgba(as_overlay ? 0xFF30D0FF : 0x54402EFF);
    double radius = as_overlay ? 4 * s->pixel : 0.08 * w->meter;
    use_paint(s->batch, PLAIN);
    for (int i = 0; i < w->level->joint_count; i++) {
        const gw_joint *joint = w->level->joints[i];
        if (!gw_chipmunk_joint(w->placed, i)) {
            continue;
        }
        gw_vec2 from = anchor_of(w, i, 0);
        gw_vec2 to = anchor_of(w, i, 1);
        if (joint->point_count > 1 && (as_overlay || joint->type != GW_JOINT_WHEEL)) {
            draw_link(s, joint, from, to, color);
        }
        if (as_overlay || joint->type != GW_JOINT_WHEEL) {
            add_ellipse(s->batch, from, radius, radius, color);
        }
        add_ellipse(s->batch, to, radius, radius, color);
    }
}

static void draw_flag(scene *s, const gw_entity *entity, gw_color color)
{
    double meter = s->world->meter;
    gw_vec2 foot = {entity->position.x, entity->position.y + entity->height / 2};
    gw_hit hit;
    if (gw_cast_ray(s->world->terrain, entity->position, (gw_vec2){foot.x, foot.y + meter}, &hit)) {
        foot = hit.point;
    }
    gw_vec2 top = {foot.x, foot.y - 1.7 * meter};
    double wave = 0.06 * sin(4 * s->world->seconds);
    add_line(s->batch, foot, top, 0.08 * meter, rgba(0xF4F0E6FF));
    add_triangle(s->batch, top, plus(top, meter, (gw_vec2){0.9, 0.3 + wave}),
                 plus(top, meter, (gw_vec2){0, 0.6}), color);
}

static void draw_entity(scene *s, const gw_entity *entity)
{
    gw_vec2 at = entity->position;
    double radius = 0.26 * s->world->meter;
    if (is_kind(entity, "start") || is_kind(entity, "goal")) {
        draw_flag(s, entity, rgba(is_kind(entity, "goal") ? 0xE8483CFF : 0x3C8CE8FF));
    } else if (is_kind(entity, "coin") || is_kind(entity, "gem")) {
        double width =
            radius * (0.35 + 0.65 * fabs(cos(2 * s->world->seconds + at.x / radius / 16)));
        add_ellipse(s->batch, at, width, radius, rgba(0xC8860FFF));
        add_ellipse(s->batch, at, 0.75 * width, 0.78 * radius, rgba(0xFFD83DFF));
    } else if (!is_kind(entity, "light") && !gw_find_property(entity->properties, "model")) {
        for (int i = 0; i < 2; i++, radius *= 0.65) {
            add_quad(s->batch, (gw_vec2){at.x - radius, at.y}, (gw_vec2){at.x, at.y - radius},
                     (gw_vec2){at.x + radius, at.y}, (gw_vec2){at.x, at.y + radius},
                     rgba(i == 0 ? 0x5A3C9CFF : 0xC4A8FFFF));
        }
    }
}

static void add_spot(scene *s, gw_vec2 center, gw_vec2 offset, double width, double height,
                     uint32_t color)
{
    double meter = s->world->meter;
    add_ellipse(s->batch, plus(center, meter, offset), width * meter, height * meter, rgba(color));
}

// Its eyes follow the player.
static void draw_enemy(scene *s, gw_vec2 at)
{
    gw_vec2 gaze = minus(player_position(s->world), at);
    gaze = times(gaze, 0.05 / fmax(length_of(gaze), 1e-9));
    add_spot(s, at, (gw_vec2){0, 0}, ENEMY_RADIUS, ENEMY_RADIUS, 0x2A1030FF);
    add_spot(s, at, (gw_vec2){0, 0}, ENEMY_RADIUS - 0.05, ENEMY_RADIUS - 0.05, 0xB030D0FF);
    for (int side = -1; side <= 1; side += 2) {
        gw_vec2 eye = plus((gw_vec2){0.13 * side, -0.08}, 1, gaze);
        add_spot(s, at, eye, 0.11, 0.11, 0xFFF060FF);
        add_spot(s, at, plus(eye, 1, gaze), 0.05, 0.06, 0x2A1030FF);
    }
}

void draw_entities(scene *s, bool with_art)
{
    const world *w = s->world;
    use_paint(s->batch, PLAIN);
    for (int i = 0; i < w->level->entity_count; i++) {
        const gw_entity *entity = w->level->entities[i];
        gw_vec2 reach = {3 * w->meter, 3 * w->meter};
        if (is_in_view(
                s, (gw_bounds){minus(entity->position, reach), plus(entity->position, 1, reach)}) &&
            (!w->collected[i] || is_kind(entity, "goal")) && !is_kind(entity, "enemy") &&
            !(with_art && has_art(s, entity->id))) {
            draw_entity(s, entity);
        }
    }
    for (int i = 0; i < w->chase.enemy_count; i++) {
        const enemy *e = &w->chase.enemies[i];
        if (!(with_art && has_art(s, w->level->entities[e->entity]->id))) {
            draw_enemy(s, enemy_position(w, e));
        }
    }
}

void draw_player(scene *s)
{
    const player *p = &s->world->player;
    gw_vec2 at = player_position(s->world);
    double stride = p->airborne > 0.05 ? 0.1 : 0.13 * sin(4 * at.x / s->world->meter);
    use_paint(s->batch, PLAIN);
    for (int side = -1; side <= 1; side += 2) {
        add_spot(s, at, (gw_vec2){side * (0.06 + stride), 0.38}, 0.15, 0.08, 0x3A2438FF);
    }
    add_spot(s, at, (gw_vec2){0, -0.04}, 0.37, 0.43, 0x3A2438FF);
    add_spot(s, at, (gw_vec2){0, -0.04}, 0.32, 0.38, 0xFF7A45FF);
    for (int side = -1; side <= 1; side += 2) {
        gw_vec2 eye = {0.09 * p->facing + 0.11 * side, -0.14};
        add_spot(s, at, eye, 0.095, 0.12, 0xFFFFFFFF);
        add_spot(s, at, (gw_vec2){eye.x + 0.03 * p->facing, eye.y}, 0.05, 0.07, 0x3A2438FF);
    }
}

void draw_ball(scene *s, const gw_vec2 *fling)
{
    gw_ball ball = s->world->ball;
    use_paint(s->batch, PLAIN);
    add_ellipse(s->batch, ball.position, ball.radius, ball.radius, rgba(0x1F3A6EFF));
    add_ellipse(s->batch, ball.position, 0.84 * ball.radius, 0.84 * ball.radius, WHITE);
    gw_vec2 stripe = times((gw_vec2){cos(ball.angle), sin(ball.angle)}, 0.82 * ball.radius);
    add_line(s->batch, minus(ball.position, stripe), plus(ball.position, 1, stripe),
             0.6 * ball.radius, rgba(0x3C8CE8FF));
    ball.velocity = fling ? *fling : ball.velocity;
    for (int i = 0; fling && i < 24; i++) {
        gw_step_ball(s->world->terrain, &ball, 0.05);
        add_ellipse(s->batch, ball.position, 2.5 * s->pixel, 2.5 * s->pixel, rgba(0x1F3A6EC0));
    }
}
