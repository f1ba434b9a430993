// A world's blasts, which are kept so that a reload can repeat them and the player can rewind them.
#pragma once

#include "world.h"

void blast(world *w, gw_vec2 center, double radius);

// Undoes the last blast, if there is one. The dynamic bodies go back to where they were then.
void rewind_blast(world *w);

// Makes the craters of an earlier version of the level again.
void repeat_craters(world *w, const world *earlier);

void free_craters(world *w);
