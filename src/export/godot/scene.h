// A level or a volume's mesh as a Godot scene, in the text format.
#pragma once

#include "base/report.h"
#include "base/text.h"

#include <groundwork/export.h>

// What Godot cannot express goes into the report. Returns whether the scene needs the add-on.
bool gw_write_godot_scene(gw_buffer *buffer, const gw_level *level,
                          const gw_export_options *options, gw_report *report);

void gw_write_godot_3d_scene(gw_buffer *buffer, const gw_mesh *mesh, const gw_level *level,
                             const gw_export_options *options);
