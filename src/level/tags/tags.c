// Knows the keys, checks their values, and warns of typos.
#include "level/tags/tags.h"

#include "base/number.h"
#include "level/joint_types.h"
#include "level/tags/words.h"

#include <math.h>
#include <string.h>

enum {
    FEWEST_WORDS_OF_PROSE = 3
};

typedef enum form {
    FLAG,      // stands alone, or is true or false
    SHORTHAND, // stands alone for entity=ITSELF
    WORD,
    JOINT_TYPE,
    NUMBER, // this and all after it are numeric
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
    // Games use these words for their own ends, so they stay properties. settings.c reads them
    // from the bodies and joints on which they act.
    {"torque", GW_KEY_OTHER, AMOUNT, 0},
    {"force", GW_KEY_OTHER, AMOUNT, 0},
    {"break", GW_KEY_OTHER, AMOUNT, 0},
    {"path", GW_KEY_OTHER, WORD, 0},
    {"speed", GW_KEY_OTHER, AMOUNT, 0},
    {"wait", GW_KEY_OTHER, AMOUNT, 0},
    {"target", GW_KEY_OTHER, WORD, 0},
    {"latch", GW_KEY_OTHER, FLAG, 0},
    // And art_owners.c reads these.
    {"parallax", GW_KEY_OTHER, NUMBER, 0},
    {"parallax_x", GW_KEY_OTHER, NUMBER, 0},
    {"parallax_y", GW_KEY_OTHER, NUMBER, 0},
};

static const char *const wanted_by_form[] = {
    [FLAG] = "true or false, or no value at all",
    [WORD] = "a name",
    [JOINT_TYPE] = "rod, hinge, rope, spring, weld, slider or wheel",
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

static bool is_numeric(const keyword *known)
{
    return known->form >= NUMBER;
}

static gw_word_kind kind_of_word(const char *word)
{
    const keyword *known = find_keyword(word);
    if (!known) {
        return GW_WORD_PLAIN;
    }
    if (known->form == FLAG || known->form == SHORTHAND) {
        return GW_WORD_FLAG;
    }
    return is_numeric(known) ? GW_WORD_NUMERIC_KEY : GW_WORD_KEY;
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

// Returns false if the text says neither.
static bool parse_truth(const char *text, bool *off)
{
    static const char *const words[] = {"false", "no", "off", "true", "yes", "on"};
    for (int i = 0; i < GW_COUNT_OF(words); i++) {
        if (gw_same_text_any_case(text, words[i])) {
            *off = i < 3;
            return true;
        }
    }
    return false;
}

bool gw_parse_flag(const char *text, bool *off)
{
    *off = gw_same_text(text, "0");
    return *off || !*text || gw_same_text(text, "1") || parse_truth(text, off);
}

static bool parse_joint_type(const char *text, uint64_t *type)
{
    for (*type = 0; *type < GW_JOINT_TYPE_COUNT; ++*type) {
        if (gw_same_text_any_case(text, gw_joint_type_name((gw_joint_type)*type))) {
            return true;
        }
    }
    return false;
}

// Engines take these as 32-bit numbers.
static bool parse_number(gw_arena *arena, form wanted, const char *text, double *number)
{
    if (!gw_parse_typed_number(arena, text, number) || fabs(*number) > INT32_MAX) {
        return false;
    }
    return wanted == AMOUNT ? *number >= 0 : wanted == NUMBER || fmod(*number, 1) == 0;
}

// Returns false if the text is no value for this key.
static bool parse_value(gw_arena *arena, const keyword *known, const char *text, gw_tag *tag)
{
    gw_property *property = &tag->property;
    *tag = (gw_tag){.key = known->key, .choice = known->choice};
    *property = (gw_property){.key = known->word, .type = GW_VALUE_TEXT, .text = text};
    switch (known->form) {
    case FLAG: {
        bool is_flag = gw_parse_flag(text, &tag->off);
        *property = typed(known->word, tag->off ? "false" : "true");
        return is_flag;
    }
    case SHORTHAND: // a game's own `start` may be a number
        *property = (gw_property){.key = "entity", .type = GW_VALUE_TEXT, .text = known->word};
        return !*text || parse_truth(text, &tag->off);
    case WORD:
        if (known->key == GW_KEY_ENTITY && parse_truth(text, &tag->off)) {
            property->text = ""; // of any kind, or of its class's
        }
        return !gw_is_blank(text) && !gw_starts_with_quote(text);
    case JOINT_TYPE:
        return (parse_truth(text, &tag->off) && tag->off) || parse_joint_type(text, &tag->choice);
    case BITS:
        *property = typed(known->word, text);
        return parse_bits(text, &tag->choice);
    default:
        *property = (gw_property){.key = known->word, .type = GW_VALUE_NUMBER, .text = ""};
        return parse_number(arena, known->form, text, &property->number);
    }
}

static void add_property(gw_tag_reader *reader, gw_property property)
{
    GW_PUSH(reader->arena, reader->tags,
            (gw_tag){.key = GW_KEY_OTHER, .property = property, .acts = !reader->inert});
}

static void check_key_for_typo(gw_tag_reader *reader, const char *key)
{
    if (gw_same_text_any_case(key, "collides")) {
        return; // it marks a collision layer
    }
    const char *words[GW_COUNT_OF(keywords)];
    int count = 0;
    for (; keywords[count].key != GW_KEY_OTHER; count++) {
        words[count] = keywords[count].word;
    }
    int nearest = gw_nearest_word(key, words, count);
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

// Games have a `mask`, a `category` or a `group` of their own, which is no mistake.
static bool is_meant_as_filter(const char *text, bool in_label)
{
    return in_label ? gw_is_digit(text[text[0] == '-']) : gw_starts_with(text, "0x");
}

static void warn_of_bad_value(gw_tag_reader *reader, const keyword *known, const char *text)
{
    gw_warn(reader->report, reader->place, "'%s' is no value for %s, and %s; give %s", text,
            known->word, known->form == JOINT_TYPE ? "no joint is made" : "has no effect",
            known->form == WORD && !gw_is_blank(text) ? "its closing quote too"
                                                      : wanted_by_form[known->form]);
}

// "1,500" is one and a half in some countries, and a thousand times that in others.
static void check_decimal_comma(gw_tag_reader *reader, const char *key, const char *text)
{
    const char *comma = strchr(text, ',');
    if (comma && strlen(comma) == 4 && strcspn(text, "123456789") < (size_t)(comma - text)) {
        gw_warn(reader->report, reader->place,
                "the comma in %s=%s is read as a decimal point; write a point if it is one, and "
                "leave it out if it marks thousands",
                key, text);
    }
}

// Returns false if the pair is only a property.
static bool read_known_pair(gw_tag_reader *reader, const keyword *known, const char *text,
                            bool in_label)
{
    // A class gives all its members, so an empty one is one that was not set.
    if ((known->form == SHORTHAND && reader->has_kind) ||
        (known->form != FLAG && reader->is_typed && !*text)) {
        return false;
    }
    gw_tag tag;
    if (parse_value(reader->arena, known, text, &tag)) {
        if (is_numeric(known)) {
            check_decimal_comma(reader, known->word, text);
        }
        GW_PUSH(reader->arena, reader->tags, tag);
        return !(tag.off && known->form == SHORTHAND); // a game may have its own start=false
    }
    bool is_filter = GW_KEY_BIT(known->key) & GW_FILTER_KEYS;
    if (is_filter ? is_meant_as_filter(text, in_label) : known->form != SHORTHAND) {
        warn_of_bad_value(reader, known, text);
    }
    if (known->form == JOINT_TYPE && !reader->has_kind) {
        tag.choice = GW_NO_JOINT_TYPE;
        GW_PUSH(reader->arena, reader->tags, tag);
    }
    return false;
}

// `property` is what the pair becomes unless its key is known and `text` is a value for that key.
static void read_pair(gw_tag_reader *reader, gw_property property, const char *text, bool in_label)
{
    if (!reader->inert) {
        const keyword *known = find_keyword(property.key);
        if (!known) {
            check_key_for_typo(reader, property.key);
        } else if (known->key != GW_KEY_OTHER && read_known_pair(reader, known, text, in_label)) {
            return;
        }
    }
    add_property(reader, property);
}

static gw_property property_of(gw_tag_reader *reader, gw_word pair)
{
    double number;
    if (pair.quoted) {
        return (gw_property){.key = pair.key, .type = GW_VALUE_TEXT, .text = pair.value};
    }
    const keyword *known = reader->inert ? NULL : find_keyword(pair.key);
    if (known && known->key == GW_KEY_OTHER && is_numeric(known) && strchr(pair.value, ',') &&
        gw_parse_typed_number(reader->arena, pair.value, &number)) {
        check_decimal_comma(reader, pair.key, pair.value);
        return (gw_property){
            .key = pair.key, .type = GW_VALUE_NUMBER, .number = number, .text = ""};
    }
    return typed(pair.key, pair.value);
}

// Whether `latch` is a flag here. Elsewhere it may be the name of a part of a door.
static bool may_latch(const gw_tag_reader *reader, gw_word_array words)
{
    bool may = reader->is_rule;
    for (int i = 0; i < words.count; i++) {
        may |=
            gw_same_text_any_case(words.items[i].key, words.items[i].value ? "target" : "sensor");
    }
    for (int i = 0; i < reader->tags.count; i++) {
        may |= gw_same_text_any_case(reader->tags.items[i].property.key, "target");
    }
    return may;
}

const char *gw_read_label(gw_tag_reader *reader, const char *label)
{
    if (reader->inert || !*label) {
        return label;
    }
    gw_buffer name = {.arena = reader->arena};
    gw_word_array words = gw_split_words(reader->arena, label, kind_of_word);
    bool latches = may_latch(reader, words);
    const char *flag = NULL;
    int plain_count = 0;
    for (int i = 0; i < words.count; i++) {
        gw_word word = words.items[i];
        const keyword *known = find_keyword(word.key);
        bool is_flag = known && known->form == FLAG && (known->key != GW_KEY_OTHER || latches);
        if (word.value) {
            read_pair(reader, property_of(reader, word), word.value, true);
        } else if (is_flag || (known && known->form == SHORTHAND && !reader->has_kind)) {
            read_pair(reader, typed(known->word, "true"), "true", true);
            flag = flag ? flag : known->word;
        } else {
            check_word_for_typo(reader, word.key);
            gw_append(&name, plain_count++ > 0 ? " " : "");
            gw_append(&name, word.key);
        }
    }
    if (flag && plain_count >= FEWEST_WORDS_OF_PROSE && !reader->is_rule) {
        gw_warn(reader->report, reader->place,
                "the word '%s' acts as a tag, though the name may be prose; write '%s=true' if you "
                "mean it, or else choose another word",
                flag, flag);
    }
    return gw_buffer_text(&name);
}

void gw_read_description(gw_tag_reader *reader, const char *description)
{
    gw_word_array pairs =
        gw_find_pairs(reader->arena, description, reader->inert ? NULL : kind_of_word);
    for (int i = 0; i < pairs.count; i++) {
        gw_word pair = pairs.items[i];
        const char *text = pair.quoted
                               ? pair.value
                               : gw_first_word(reader->arena, pair.value, kind_of_word(pair.key));
        read_pair(reader, property_of(reader, pair), text, false);
    }
}

const char *gw_text_of_value(gw_arena *arena, const gw_property *property)
{
    switch (property->type) {
    case GW_VALUE_TEXT:
        return gw_trim_text(arena, property->text);
    case GW_VALUE_BOOL:
        return property->number != 0 ? "true" : "false";
    case GW_VALUE_NUMBER: {
        gw_buffer text = {.arena = arena};
        gw_append_number(&text, property->number);
        return gw_buffer_text(&text);
    }
    default:
        return NULL;
    }
}

void gw_read_attributes(gw_tag_reader *reader, gw_properties attributes)
{
    for (int i = 0; i < attributes.count; i++) {
        gw_property attribute = attributes.items[i];
        // An editor's list of properties does not show a space at the end of a key.
        const char *key = gw_trim_text(reader->arena, attribute.key);
        bool is_known = !reader->inert && find_keyword(key);
        const char *text = is_known ? gw_text_of_value(reader->arena, &attribute) : "";
        attribute.key = is_known ? key : attribute.key;
        if (attribute.type == GW_VALUE_TEXT && !reader->is_typed) {
            attribute = typed(attribute.key, attribute.text);
        }
        if (attribute.type >= GW_VALUE_BOOL && attribute.type <= GW_VALUE_TEXT) {
            read_pair(reader, attribute, text, false);
        } else {
            add_property(reader, attribute);
        }
    }
}
