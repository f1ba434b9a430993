// What steering needs of a pathfinder.
#pragma once

#include "navigation/platformer/graph.h"

const gw_platform_graph *gw_graph_of_pathfinder(const gw_platform_pathfinder *pathfinder);
