// Reads the joints of a level's JSON, and its bodies' paths and targets.
#pragma once

#include "store/fields.h"

// Returns the joint's place. Its bodies are for the caller to check.
gw_place gw_read_joint(gw_store_reader *reader, gw_joint *joint);

// Field readers, with the type of their target.
gw_field_reader gw_read_body_path; // const gw_body_path *
gw_field_reader gw_read_targets;   // gw_body
