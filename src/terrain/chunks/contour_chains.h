// The third stage of a chunk: collision chains that run on smoothly into those of other chunks.
#pragma once

#include "terrain/chunks/transaction.h"

// Remakes the chains of each chunk whose contours are new, or lead into ones that are.
void gw_update_chains(gw_transaction *transaction);
