// Decides what holds each joint once an edit has been staged.
#pragma once

#include "terrain/bodies/body_set.h"
#include "terrain/chunks/transaction.h"

// Moves the joints' ends to the parts that hold their anchors, or lets them go. `ground` is NULL if
// the edit leaves that alone.
void gw_settle_joints(gw_body_transaction *transaction, const gw_transaction *ground);
