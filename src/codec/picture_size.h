// The size of a picture, from its header alone.
#pragma once

#include <groundwork/base.h>

// In pixels, of a PNG, a JPEG, a GIF or a WebP. Anything else gives 0, 0.
gw_vec2 gw_picture_size(gw_bytes content);
