// What a ball touches, and how that changes its motion.
#pragma once

#include "terrain/query/surface.h"

#include <groundwork/ball.h>

#define GW_MOST_BALL_CONTACTS 8

typedef struct gw_ball_contacts {
    gw_contact items[GW_MOST_BALL_CONTACTS];
    gw_vec2 normals[GW_MOST_BALL_CONTACTS]; // of the slopes, where pixels make steps of them
    int count;
    int nearest_material; // the nearest material, if it is touched or only a pixel's step away; or
                          // GW_EMPTY
} gw_ball_contacts;

// One contact for each separate place where the ball touches.
void gw_find_ball_contacts(const gw_terrain *terrain, const gw_ball *ball,
                           gw_ball_contacts *contacts);

// Changes the ball's velocity and spin by the impulses of bouncing, friction and rolling.
void gw_solve_ball_contacts(const gw_terrain *terrain, gw_ball *ball,
                            const gw_ball_contacts *contacts);

// The nearest motion that goes into none of the contacts.
gw_vec2 gw_slide_along(const gw_ball_contacts *contacts, gw_vec2 motion);
