// The tool that the left button holds in the view, and the bar in which it is chosen.
#pragma once

#include "document.h"
#include "window.h"

enum class tool {
    orbit,
    add,
    carve,
    paint,
    place,
    blast,
    walk,
};

// What the user has chosen, none of which is part of the recipe.
struct choices {
    tool held = tool::orbit;
    double radius = 4;
    bool highlights = true;
    bool shows_materials = false; // in the panels, in place of procedures
    int procedure = -1;           // or none
    int material = 0;
};

bool is_brush(tool held);
const char *name_of(tool held);
const char *help_for(tool held);

void take_tool_keys(const window &win, choices &chosen);
void tool_bar(const value &materials, choices &chosen);
