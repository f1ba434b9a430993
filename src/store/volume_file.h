// A saved volume, written and read.
#pragma once

#include "base/report.h"
#include "store/binary.h"
#include "volume/volume.h"

bool gw_is_saved_volume(gw_bytes content);

// The level must have a volume.
void gw_write_saved_volume(gw_buffer *buffer, const gw_level *level);

// The level lies in the report's arena. Its warnings, notes and files are left empty.
gw_level gw_read_saved_volume(gw_bytes content, const char *file, gw_report *report);

// Copies the voxels of a chunk's box to the start of `packed`, with no gaps.
void gw_pack_voxels(const gw_voxel_chunk *chunk, gw_ijk_box box, gw_voxels *packed);

// The reverse, into a chunk of the volume. Fails, at the reader's place, for an unknown material.
void gw_unpack_voxels(const gw_binary_reader *reader, gw_volume *volume, int id,
                      const gw_voxels *packed);
