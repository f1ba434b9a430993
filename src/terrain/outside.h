// The second layer of a chunk: where its ground meets nothing.
#pragma once

#include "terrain/revision.h"

// Stages each chunk beside whose ground some other ground has come or gone.
void gw_stage_bared_chunks(gw_revision *revision);

// Traces the outside of each chunk whose ground has changed, or has changed just beyond its side.
void gw_revise_outsides(gw_revision *revision);
