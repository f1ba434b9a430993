// The properties of entities that scenery and light act on. A bad one gets a warning.
#pragma once

#include "base/report.h"

// Where the entity is, for a message.
gw_place gw_entity_place(const gw_level *level, const gw_entity *entity);

// The number under that key, from `least` to a million; or `otherwise`.
double gw_entity_number(const gw_level *level, const gw_entity *entity, const char *key,
                        double least, double otherwise, gw_report *report);
