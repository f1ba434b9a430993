// Files within a URI, as RFC 2397 has them.
#pragma once

#include "codec/png_writer.h"

void gw_append_base64(gw_buffer *buffer, gw_bytes content);

const char *gw_png_data_uri(gw_arena *arena, gw_pixels pixels);

// The content of a data: URI, with a zero byte after it. As in a browser, white space in base64 is
// passed over.
gw_bytes gw_content_of_data_uri(gw_arena *arena, const char *uri);
