// The property by which a designer keeps agents off a body.
#pragma once

#include <groundwork/level.h>

static inline bool gw_is_avoided(const gw_body *body)
{
    const gw_property *avoid = gw_find_property(body->properties, "avoid");
    return avoid && avoid->type == GW_VALUE_BOOL && avoid->number != 0;
}
