#include "level/objects/settings.h"

#include "base/text.h"
#include "level/tags/words.h"

static void check_for_typo(gw_builder *builder, int object, const char *key)
{
    const gw_tags *tags = builder->items[object].tags;
    for (int i = 0; builder->items[object].own_keys && i < tags->added.count; i++) {
        const gw_tag *tag = tags->added.items[i];
        if (tag->key == GW_KEY_OTHER && gw_nearest_word(tag->property.key, &key, 1) != GW_NONE) {
            gw_warn(builder->report, gw_place_of(builder, object),
                    "'%s' is not a known key, and is kept as a property; did you mean '%s'?",
                    tag->property.key, key);
        }
    }
}

static const char *text_of(gw_builder *builder, int object, const char *key)
{
    const gw_tag *tag = gw_find_tag(builder->items[object].tags, key);
    if (!tag) {
        check_for_typo(builder, object, key);
    }
    return tag && tag->acts ? gw_text_of_value(builder->scratch, &tag->property) : NULL;
}

const char *gw_text_setting(gw_builder *builder, int object, const char *key)
{
    const char *text = text_of(builder, object, key);
    return gw_is_blank(text) || gw_same_text_any_case(text, "false") ? NULL : text;
}

bool gw_amount_setting(gw_builder *builder, int object, const char *key, double *amount)
{
    const char *text = gw_text_setting(builder, object, key);
    if (!text) {
        return false;
    }
    double number;
    const char *word = gw_first_word(builder->scratch, text, GW_WORD_NUMERIC_KEY);
    if (!gw_parse_typed_number(builder->scratch, word, &number) || number < 0 ||
        number > INT32_MAX) {
        gw_warn(builder->report, gw_place_of(builder, object),
                "'%s' is no value for %s, and has no effect; give a number that is not negative",
                text, key);
        return false;
    }
    *amount = number;
    return true;
}

bool gw_flag_setting(gw_builder *builder, int object, const char *key)
{
    const char *text = text_of(builder, object, key);
    bool off = true;
    if (text && !gw_parse_flag(gw_first_word(builder->scratch, text, GW_WORD_FLAG), &off)) {
        gw_warn(builder->report, gw_place_of(builder, object),
                "'%s' is no value for %s, and has no effect; give true or false", text, key);
        return false;
    }
    return !off;
}
