// How a procedure, a sampler or a shape declares its settings, and gets their values.
//
// Each has an enum of its settings, and a table in the same order. The recipe's reader fills in a
// value for every row, from the file or from the row's default.
#pragma once

#include "base/array.h"
#include "math/random.h"
#include "math/vector3.h"

#include <groundwork/recipe.h>

typedef struct gw_value {
    bool given;       // by the file
    double low, high; // a flag, a number, a count or an interval
    int index;        // a material or a choice
    const char *text;
    gw_properties record;
    const gw_level *drawing;
    const struct gw_voxel_model *model;
    const struct gw_height_image *heights;
    const gw_setting *variant;      // the group that was chosen
    const struct gw_value *members; // of a group, a variant, a vector or a list
    int count;
} gw_value;

#define GW_FARTHEST 100000.0 // voxels; the bound on every length and coordinate

// Rows of a table. `usual` and `limits` are each two numbers in parentheses.
#define GW_PAIR(low, high) low, high
#define GW_ROW(type, name, fallback, usual, limits, help)                                          \
    (&(const gw_setting){name, GW_SETTING_##type, help, fallback, GW_PAIR limits, GW_PAIR usual,   \
                         NULL, 0})
#define GW_PLAIN_ROW(type, name, fallback, help) GW_ROW(type, name, fallback, (0, 0), (0, 0), help)
#define GW_PARENT(type, name, fallback, table, help)                                               \
    {                                                                                              \
        name, GW_SETTING_##type, help, fallback, 0, 0, 0, 0, table, GW_COUNT_OF(table)             \
    }
#define GW_GROUP(name, table, help) GW_PARENT(GROUP, name, NULL, table, help)
#define GW_CHOICE_ROW(name, fallback, words, help)                                                 \
    (&(const gw_setting)GW_PARENT(CHOICE, name, fallback, words, help))
#define GW_WORD(name, help) GW_PLAIN_ROW(TEXT, name, NULL, help)

#define GW_ANY_LENGTH (0, GW_FARTHEST)
#define GW_ANY_PLACE (-GW_FARTHEST, GW_FARTHEST)

// These use the stream even where there is no range, so that giving one reshuffles nothing else.
static inline double gw_draw(const gw_value *number, gw_random *random)
{
    return gw_random_between(random, number->low, number->high);
}

static inline int gw_draw_count(const gw_value *count, gw_random *random)
{
    return (int)count->low + gw_random_below(random, (int)(count->high - count->low) + 1);
}

static inline gw_xyz gw_draw_vector(const gw_value *vector, gw_random *random)
{
    double x = gw_draw(&vector->members[0], random);
    double y = gw_draw(&vector->members[1], random);
    return (gw_xyz){x, y, gw_draw(&vector->members[2], random)};
}

// The stream for one of many things, which no other thing's draws disturb.
static inline gw_random gw_stream_of(uint64_t stream, int index)
{
    return (gw_random){gw_mix_bits(stream + gw_mix_bits((uint64_t)index + 1))};
}
