// Tells what kind of source a file is, by its content.
#pragma once

#include "base/job.h"

typedef enum gw_source_kind {
    GW_SOURCE_XML,
    GW_SOURCE_JSON,
    GW_SOURCE_PNG,
    GW_SOURCE_ASEPRITE,
    GW_SOURCE_VOLUME,
} gw_source_kind;

// Fails, saying what the file seems to be, if it is none of them. A zero byte follows the content,
// which is not compressed.
gw_source_kind gw_kind_of_source(gw_arena *arena, gw_bytes content, const char *file);

// What to do about JSON that is no source, if this key of its outermost object gives a hint.
const char *gw_advise_on_json_key(const char *key, const char *otherwise);
