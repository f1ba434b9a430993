// What the words of an identifier say. LDtk allows only letters, digits and underscores in one, so
// `ice_slope_left` and `IceSlopeLeft` are both three words.
#pragma once

#include "geometry/path/path.h"

// The solid part of a cell, before it is flipped.
typedef enum gw_ldtk_form {
    GW_LDTK_NO_FORM,   // the identifier names none
    GW_LDTK_SLOPE,     // it rises to the right, from corner to corner
    GW_LDTK_LOW_SLOPE, // the first cell of a slope that takes two
    GW_LDTK_HIGH_SLOPE,
    GW_LDTK_BOTTOM_HALF,
    GW_LDTK_RIGHT_HALF,
    GW_LDTK_BLOCK,
} gw_ldtk_form;

typedef struct gw_ldtk_meaning {
    const char *name;  // the words that are neither tags nor a form's, joined as they were
    const char *label; // the name, and then the tags with spaces between
    gw_ldtk_form form;
    int flips;
    bool is_passable; // it names something like water or a ladder
} gw_ldtk_meaning;

// Only in the identifier of a cell's value or a tile's tag do words name a form.
gw_ldtk_meaning gw_ldtk_read_identifier(gw_arena *arena, const char *identifier,
                                        bool may_have_form);

// Whether the text is one word that is a tag, such as `dynamic`.
bool gw_ldtk_is_flag(gw_arena *arena, const char *text);

// The form's outline in a cell of that side.
gw_path gw_ldtk_form_path(gw_arena *arena, gw_ldtk_form form, int flips, double side);
