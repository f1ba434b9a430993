// The bodies and joints in a terrain's delta.
#pragma once

#include "store/delta/outlines.h"
#include "terrain/bodies/body_set.h"

void gw_put_body_changes(gw_outline_writer *writer, const gw_body_set *from, const gw_body_set *to);

// The terrain's set with those changes. It lasts as long as the reader's scratch arena.
gw_body_set *gw_take_body_changes(gw_outline_reader *reader, gw_terrain *terrain);
