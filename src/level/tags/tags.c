// Knows the keys, checks their values, and warns of typos.
#include "level/tags/tags.h"

#include "base/number.h"
#include "level/tags/words.h"

#include <math.h>
#include <string.h>

typedef enum form {
    FLAG,      // stands alone, or is true or false
    SHORTHAND, // stands alone for entity=ITSELF
    WORD,
    JOINT_TYPE,
    NUMBER,
    AMOUNT, // not negative
    WHOLE,
    BITS,
} form;

typedef struct keyword {
    const char *word;
    gw_key key;
    form form;
    uint64_t choice;
} keyword;

static const keyword keywords[] = {
    {"material", GW_KEY_MATERIAL, WORD, 0},
    {"dynamic", GW_KEY_BODY, FLAG, GW_BODY_DYNAMIC},
    {"kinematic", GW_KEY_BODY, FLAG, GW_BODY_KINEMATIC},
    {"static", GW_KEY_BODY, FLAG, GW_BODY_STATIC},
    {"sensor", GW_KEY_SENSOR, FLAG, 0},
    {"oneway", GW_KEY_ONEWAY, FLAG, 0},
    {"outline", GW_KEY_OUTLINE, FLAG, 0},
    {"cut", GW_KEY_CUT, FLAG, 0},
    {"ignore", GW_KEY_IGNORE, FLAG, 0},
    {"entity", GW_KEY_ENTITY, WORD, 0},
    {"start", GW_KEY_ENTITY, SHORTHAND, 0},
    {"goal", GW_KEY_ENTITY, SHORTHAND, 0},
    {"joint", GW_KEY_JOINT, JOINT_TYPE, 0},
    {"stiffness", GW_KEY_STIFFNESS, AMOUNT, 0},
    {"damping", GW_KEY_DAMPING, AMOUNT, 0},
    {"motor", GW_KEY_MOTOR, NUMBER, 0},
    {"min", GW_KEY_MIN, NUMBER, 0},
    {"max", GW_KEY_MAX, NUMBER, 0},
    {"collide", GW_KEY_COLLIDE, FLAG, 0},
    {"friction", GW_KEY_FRICTION, AMOUNT, 0},
    {"restitution", GW_KEY_RESTITUTION, AMOUNT, 0},
    {"density", GW_KEY_DENSITY, AMOUNT, 0},
    {"group", GW_KEY_GROUP, WHOLE, 0},
    {"category", GW_KEY_CATEGORY, BITS, 0},
    {"mask", GW_KEY_MASK, BITS, 0},
    {"bullet", GW_KEY_BULLET, FLAG, 0},
    {"norotate", GW_KEY_NOROTATE, FLAG, 0},
};

static const char *const wanted_by_form[] = {
    [FLAG] = "true or false, or no value at all",
    [WORD] = "a name",
    [JOINT_TYPE] = "rod, hinge, rope, spring, weld or slider",
    [NUMBER] = "a number, such as -1.5",
    [AMOUNT] = "a number that is not negative, such as 0.5",
    [WHOLE] = "a whole number, such as -1",
    [BITS] = "up to 64 bits as a whole number, such as 6 or 0xFF",
};

static const keyword *find_keyword(const char *word)
{
    for (int i = 0; i < GW_COUNT_OF(keywords); i++) {
        if (gw_same_text_any_case(word, keywords[i].word)) {
            return &keywords[i];
        }
    }
    return NULL;
}

bool gw_is_truthy(const gw_property *property)
{
    switch (property->type) {
    case GW_VALUE_BOOL:
    case GW_VALUE_NUMBER:
        return property->number != 0;
    case GW_VALUE_TEXT:
        // Old maps have no types. Empty text is true, as in data-solid="".
        return !gw_same_text_any_case(property->text, "false") &&
               !gw_same_text(property->text, "0");
    default:
        return property->members.count > 0;
    }
}

// A number with a leading zero, such as 007, is a code and stays text.
static gw_property typed(const char *key, const char *text)
{
    gw_property property = {.key = key, .type = GW_VALUE_TEXT, .text = text};
    bool is_true = gw_same_text_any_case(text, "true");
    double number = 0;
    if (is_true || gw_same_text_any_case(text, "false")) {
        property = (gw_property){.key = key, .type = GW_VALUE_BOOL, .number = is_true, .text = ""};
    } else if (!(text[0] == '0' && gw_is_digit(text[1])) && gw_parse_number(text, &number)) {
        property = (gw_property){.key = key, .type = GW_VALUE_NUMBER, .number = number, .text = ""};
    }
    return property;
}

// Digit by digit, since a double does not hold 64 bits. As in C, -1 is all of them.
static bool parse_bits(const char *text, uint64_t *bits)
{
    if (gw_same_text(text, "-1")) {
        *bits = UINT64_MAX;
        return true;
    }
    bool is_hex = text[0] == '0' && gw_lower(text[1]) == 'x';
    uint64_t base = is_hex ? 16 : 10;
    const char *digits = is_hex ? text + 2 : text;
    *bits = 0;
    for (const char *c = digits; *c; c++) {
        uint64_t digit = (uint64_t)gw_hex_digit(*c);
        if (digit >= base || *bits > (UINT64_MAX - digit) / base) {
            return false;
        }
        *bits = *bits * base + digit;
    }
    return *digits != '\0';
}

static bool parse_flag(const char *text, double *on)
{
    static const char *const words[] = {"false", "no", "0", "true", "yes", "1", ""};
    for (int i = 0; i < GW_COUNT_OF(words); i++) {
        if (gw_same_text_any_case(text, words[i])) {
            *on = i >= 3;
            return true;
        }
    }
    return false;
}

static bool parse_joint_type(const char *text, uint64_t *type)
{
    for (*type = GW_JOINT_ROD; *type <= GW_JOINT_SLIDER; ++*type) {
        if (gw_same_text_any_case(text, gw_joint_type_name((gw_joint_type)*type))) {
            return true;
        }
    }
    return false;
}

// Returns false if the text is no value for this key.
static bool parse_value(const keyword *known, const char *text, gw_tag *tag)
{
    gw_property *property = &tag->property;
    *tag = (gw_tag){.key = known->key, .choice = known->choice};
    *property = (gw_property){.key = known->word, .type = GW_VALUE_NUMBER, .text = ""};
    switch (known->form) {
    case FLAG:
        property->type = GW_VALUE_BOOL;
        return parse_flag(text, &property->number);
    case SHORTHAND:
        *property = (gw_property){.key = "entity", .type = GW_VALUE_TEXT, .text = known->word};
        return !*text || gw_same_text_any_case(text, "true");
    case WORD:
    case JOINT_TYPE:
        property->type = GW_VALUE_TEXT;
        property->text = text;
        return known->form == WORD ? !gw_is_blank(text) : parse_joint_type(text, &tag->choice);
    case BITS:
        *property = typed(known->word, text);
        return parse_bits(text, &tag->choice);
    default:
        break;
    }
    // Engines take these as 32-bit numbers.
    if (!gw_parse_number(text, &property->number) || fabs(property->number) > INT32_MAX) {
        return false;
    }
    return known->form == AMOUNT ? property->number >= 0
                                 : known->form == NUMBER || fmod(property->number, 1) == 0;
}

static void add_property(gw_tag_reader *reader, gw_property property)
{
    GW_PUSH(reader->arena, reader->tags, (gw_tag){.key = GW_KEY_OTHER, .property = property});
}

static void check_key_for_typo(gw_tag_reader *reader, const char *key)
{
    if (gw_same_text_any_case(key, "collides")) {
        return; // it marks a collision layer
    }
    const char *words[GW_COUNT_OF(keywords)];
    for (int i = 0; i < GW_COUNT_OF(keywords); i++) {
        words[i] = keywords[i].word;
    }
    int nearest = gw_nearest_word(key, words, GW_COUNT_OF(words));
    if (nearest != GW_NONE) {
        gw_warn(reader->report, reader->place,
                "'%s' is not a known key, and is kept as a property; did you mean '%s'?", key,
                words[nearest]);
    }
}

// Short flags are left out: a star, a goat and a cat are not typos.
static void check_word_for_typo(gw_tag_reader *reader, const char *word)
{
    static const char *const flags[] = {"dynamic", "kinematic", "static", "sensor",
                                        "oneway",  "outline",   "ignore", "norotate"};
    int nearest = gw_nearest_word(word, flags, GW_COUNT_OF(flags));
    if (nearest != GW_NONE) {
        gw_warn(reader->report, reader->place,
                "'%s' is not a tag, and is read as part of the name; did you mean '%s'?", word,
                flags[nearest]);
    }
}

// `property` is what the pair becomes unless its key is known and `text` is a value for that key.
static void read_pair(gw_tag_reader *reader, gw_property property, const char *text)
{
    const keyword *known = reader->inert ? NULL : find_keyword(property.key);
    gw_tag tag;
    // A class gives all its members, so an empty one is one that was not set.
    if (known && ((known->form == SHORTHAND && reader->has_kind) ||
                  (known->form != FLAG && reader->is_typed && !*text))) {
        add_property(reader, property);
        return;
    }
    if (known && parse_value(known, text, &tag)) {
        GW_PUSH(reader->arena, reader->tags, tag);
        return;
    }
    if (known && known->form != SHORTHAND) {
        gw_warn(reader->report, reader->place,
                "'%s' is no value for %s, and has no effect; give %s", text, known->word,
                wanted_by_form[known->form]);
    } else if (!known && !reader->inert) {
        check_key_for_typo(reader, property.key);
    }
    add_property(reader, property);
}

static gw_property property_of(gw_word pair)
{
    return pair.quoted ? (gw_property){.key = pair.key, .type = GW_VALUE_TEXT, .text = pair.value}
                       : typed(pair.key, pair.value);
}

const char *gw_read_label(gw_tag_reader *reader, const char *label)
{
    if (reader->inert || !*label) {
        return label;
    }
    gw_buffer name = {.arena = reader->arena};
    gw_word_array words = gw_split_words(reader->arena, label);
    for (int i = 0; i < words.count; i++) {
        gw_word word = words.items[i];
        const keyword *known = find_keyword(word.key);
        if (word.value) {
            read_pair(reader, property_of(word), word.value);
        } else if (known &&
                   (known->form == FLAG || (known->form == SHORTHAND && !reader->has_kind))) {
            read_pair(reader, typed(word.key, "true"), "true");
        } else {
            check_word_for_typo(reader, word.key);
            gw_append(&name, name.size > 0 ? " " : "");
            gw_append(&name, word.key);
        }
    }
    return gw_buffer_text(&name);
}

// In "density: 2, so it sinks." or "material: ice.", the value is the first word alone.
static const char *first_word(gw_arena *arena, const char *phrase)
{
    size_t length = strcspn(phrase, " \t,");
    return gw_copy_slice(arena, phrase, length - (length > 1 && phrase[length - 1] == '.'));
}

void gw_read_description(gw_tag_reader *reader, const char *description)
{
    gw_word_array pairs = gw_find_pairs(reader->arena, description);
    for (int i = 0; i < pairs.count; i++) {
        gw_word pair = pairs.items[i];
        read_pair(reader, property_of(pair),
                  pair.quoted ? pair.value : first_word(reader->arena, pair.value));
    }
}

void gw_read_attributes(gw_tag_reader *reader, gw_properties attributes)
{
    for (int i = 0; i < attributes.count; i++) {
        gw_property attribute = attributes.items[i];
        if (attribute.type == GW_VALUE_TEXT) {
            read_pair(reader, reader->is_typed ? attribute : typed(attribute.key, attribute.text),
                      attribute.text);
        } else if (attribute.type == GW_VALUE_BOOL) {
            read_pair(reader, attribute, attribute.number != 0 ? "true" : "false");
        } else if (attribute.type == GW_VALUE_NUMBER) {
            gw_buffer text = {.arena = reader->arena};
            gw_append_number(&text, attribute.number);
            read_pair(reader, attribute, gw_buffer_text(&text));
        } else {
            add_property(reader, attribute);
        }
    }
}

gw_tags *gw_inherit_tags(gw_arena *arena, const gw_tags *outer)
{
    gw_tags *tags = GW_ZEROED(arena, gw_tags, 1);
    tags->outer = outer;
    if (outer) {
        memcpy(tags->of, outer->of, sizeof tags->of);
    }
    return tags;
}

void gw_add_tags(gw_arena *arena, gw_tags *tags, gw_tag_array more)
{
    // An entity or a joint among ignored things is meant to count.
    for (int i = 0; i < more.count; i++) {
        if (more.items[i].key == GW_KEY_ENTITY || more.items[i].key == GW_KEY_JOINT) {
            tags->of[GW_KEY_IGNORE] = NULL;
        }
    }
    for (int i = 0; i < more.count; i++) {
        const gw_tag *tag = &more.items[i];
        GW_PUSH(arena, tags->added, tag);
        tags->added_keys |= GW_KEY_BIT(tag->key);
        if (tag->key == GW_KEY_OTHER) {
            continue;
        }
        const gw_tag **slot = &tags->of[tag->key];
        if (tag->property.type != GW_VALUE_BOOL || tag->property.number != 0) {
            *slot = tag;
        } else if (*slot && (*slot)->choice == tag->choice) {
            *slot = NULL; // so static=false leaves `dynamic` alone
        }
    }
}

bool gw_has_any_key(const gw_tags *tags, uint32_t keys)
{
    for (int key = 0; key < GW_KEY_OTHER; key++) {
        if (tags->of[key] && (keys & GW_KEY_BIT(key))) {
            return true;
        }
    }
    return false;
}
