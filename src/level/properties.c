// Copies properties, and reads flags from them.
#include "level/properties.h"

#include "base/text.h"
#include "level/tags/tags.h"

// It recurses as deep as values nest, which their readers limit.
gw_properties gw_copy_properties(gw_arena *arena, gw_properties properties)
{
    if (properties.count == 0) {
        return (gw_properties){0};
    }
    gw_property *copies = GW_COPY(arena, gw_property, properties.items, properties.count);
    for (int i = 0; i < properties.count; i++) {
        copies[i].key = gw_copy_text(arena, copies[i].key);
        copies[i].text = gw_copy_text(arena, copies[i].text);
        copies[i].members = gw_copy_properties(arena, copies[i].members);
    }
    return (gw_properties){copies, properties.count};
}

// Empty text is a member of a class that was not set.
static bool is_on(const gw_property *flag)
{
    bool off;
    if (flag->type == GW_VALUE_TEXT) {
        return *flag->text && gw_parse_flag(flag->text, &off) && !off;
    }
    return (flag->type == GW_VALUE_BOOL || flag->type == GW_VALUE_NUMBER) && flag->number == 1;
}

bool gw_has_flag(gw_properties properties, const char *key)
{
    for (int i = 0; i < properties.count; i++) {
        if (gw_same_text_any_case(properties.items[i].key, key)) {
            return is_on(&properties.items[i]);
        }
    }
    return false;
}
