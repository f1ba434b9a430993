// The second stage of a chunk: the contours along which its solid meets empty space.
#pragma once

#include "terrain/chunks/transaction.h"

// Stages the neighbours of changed chunks, where solid has come or gone on the side that they
// share.
void gw_stage_affected_neighbors(gw_transaction *transaction);

// Traces the contours of each chunk whose solid has changed, or has changed just beyond its side.
void gw_update_contours(gw_transaction *transaction);
