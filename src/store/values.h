// Writes the small values that all parts of a level's JSON have.
#pragma once

#include "base/json_writer.h"

#include <groundwork/level.h>

void gw_put_if_true(gw_json_writer *out, const char *key, bool value);
void gw_put_number_if(gw_json_writer *out, bool wanted, const char *key, double value);
void gw_put_point(gw_json_writer *out, const char *key, gw_vec2 point);
void gw_put_point_unless(gw_json_writer *out, const char *key, gw_vec2 point, double both);
void gw_put_text_if_any(gw_json_writer *out, const char *key, const char *text);
void gw_put_points(gw_json_writer *out, const char *key, const gw_vec2 *points, int count);
void gw_put_color(gw_json_writer *out, const char *key, gw_color color);
void gw_put_properties(gw_json_writer *out, const char *key, gw_properties properties);
void gw_put_value(gw_json_writer *out, const char *key, const gw_property *value);

// The scale and the normal of an entity that has a z.
void gw_put_stance(gw_json_writer *out, const gw_entity *entity);
