// Groundwork: from the file that a designer saved to colliders, joints and entities.
#ifndef GROUNDWORK_GROUNDWORK_H
#define GROUNDWORK_GROUNDWORK_H

#include "art.h"
#include "assets.h"
#include "ball.h"
#include "base.h"
#include "bodies.h"
#include "character.h"
#include "draw_list.h"
#include "edits.h"
#include "export.h"
#include "geometry.h"
#include "level.h"
#include "load.h"
#include "material_map.h"
#include "mechanisms.h"
#include "mesh.h"
#include "navigation.h"
#include "paths.h"
#include "physics.h"
#include "platformer.h"
#include "query.h"
#include "recipe.h"
#include "rollback.h"
#include "sight.h"
#include "terrain.h"
#include "tools.h"
#include "volume.h"
#include "watch.h"
#include "water.h"

#endif
