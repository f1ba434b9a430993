// The third layer of a chunk: chains that run on smoothly into those of other chunks.
#pragma once

#include "terrain/revision.h"

// Remakes the chains of each chunk whose outside is new, or leads into one that is.
void gw_revise_chains(gw_revision *revision);
