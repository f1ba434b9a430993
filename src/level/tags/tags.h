// Tags: what the words in a name mean, and how those of groups, rules and the object itself add up.
#pragma once

#include "base/report.h"

typedef enum gw_key {
    GW_KEY_MATERIAL,
    GW_KEY_BODY, // `dynamic`, `kinematic` and `static`, which replace each other
    GW_KEY_SENSOR,
    GW_KEY_ONEWAY,
    GW_KEY_OUTLINE,
    GW_KEY_CUT,
    GW_KEY_IGNORE,
    GW_KEY_ENTITY,
    GW_KEY_JOINT,
    GW_KEY_PINNED, // what `joint` becomes beside `dynamic`: the body is pinned at its own centre
    GW_KEY_STIFFNESS,
    GW_KEY_DAMPING,
    GW_KEY_MOTOR,
    GW_KEY_MIN,
    GW_KEY_MAX,
    GW_KEY_COLLIDE,
    GW_KEY_FRICTION,
    GW_KEY_RESTITUTION,
    GW_KEY_DENSITY,
    GW_KEY_GROUP,
    GW_KEY_CATEGORY,
    GW_KEY_MASK,
    GW_KEY_BULLET,
    GW_KEY_NOROTATE,
    GW_KEY_OTHER, // a property, which means nothing to Groundwork
} gw_key;

// Sets of keys, a bit for each.
#define GW_KEY_BIT(key) (UINT32_C(1) << (key))
#define GW_KEYS_FROM(first, last) (2 * GW_KEY_BIT(last) - GW_KEY_BIT(first))
#define GW_BODY_KEYS (GW_KEY_BIT(GW_KEY_BODY) | GW_KEY_BIT(GW_KEY_SENSOR))
#define GW_JOINT_KEYS GW_KEYS_FROM(GW_KEY_STIFFNESS, GW_KEY_COLLIDE)
#define GW_SURFACE_KEYS GW_KEYS_FROM(GW_KEY_FRICTION, GW_KEY_DENSITY)
#define GW_FILTER_KEYS GW_KEYS_FROM(GW_KEY_GROUP, GW_KEY_MASK)
#define GW_MOTION_KEYS GW_KEYS_FROM(GW_KEY_BULLET, GW_KEY_NOROTATE)

// The choice of a `joint` whose type is mistyped. Its shape is no geometry, and no joint either.
#define GW_NO_JOINT_TYPE UINT64_MAX

typedef struct gw_tag {
    gw_key key;
    gw_property property; // of the type that the key asks for; a flag is a bool
    uint64_t choice;      // a body's or a joint's type, or a filter's bits
    bool acts;            // a property that a mechanism may take as a setting
    bool off;             // it says `=false`
    bool for_each;        // from a rule on a layer, and so meant for each thing in the layer
} gw_tag;

typedef GW_ARRAY(gw_tag) gw_tag_array;

// Reads tags into `tags`, and warns of bad ones at `place`.
typedef struct gw_tag_reader {
    gw_arena *arena;
    gw_report *report;
    gw_place place;
    bool inert;    // no key is known: names are only names, and pairs are only properties
    bool is_typed; // attributes that are text stay text
    bool has_kind; // its class says what it is, so `start` and `goal` are only words
    bool is_rule;  // the label is a rule's tags, and so is not prose
    gw_tag_array tags;
} gw_tag_reader;

// Returns the words that are not tags, which are the name.
const char *gw_read_label(gw_tag_reader *reader, const char *label);
void gw_read_description(gw_tag_reader *reader, const char *description);
void gw_read_attributes(gw_tag_reader *reader, gw_properties attributes);

// All that holds for one object.
typedef struct gw_tags {
    const struct gw_tags *outer;    // those of the nearest group around it that has any, or NULL
    GW_ARRAY(const gw_tag *) added; // what was said of the object itself; the later tag wins
    const gw_tag *of[GW_KEY_OTHER]; // NULL where nothing is said, or a flag is turned off
    uint32_t added_keys;            // the keys in `added`
} gw_tags;

// Tags that hold all that `outer` does, to be added to.
gw_tags *gw_inherit_tags(gw_arena *arena, const gw_tags *outer);
void gw_add_tags(gw_arena *arena, gw_tags *tags, gw_tag_array more);

// Once all of an object's tags are added: makes GW_KEY_PINNED of a hinge, weld or wheel, if the
// object says that it is dynamic.
void gw_pin_own_body(gw_tags *tags);

// The nearest tag of that word, in any letter case, even one that is turned off; or NULL.
const gw_tag *gw_find_tag(const gw_tags *tags, const char *word);

// Whether any of a set of keys holds.
bool gw_has_any_key(const gw_tags *tags, uint32_t keys);

static inline double gw_tag_number(const gw_tags *tags, gw_key key, double otherwise)
{
    return tags->of[key] ? tags->of[key]->property.number : otherwise;
}

static inline bool gw_body_moves(const gw_tags *tags)
{
    return tags->of[GW_KEY_BODY] && tags->of[GW_KEY_BODY]->choice != GW_BODY_STATIC;
}

// Returns false if the text is no value for a flag.
bool gw_parse_flag(const char *text, bool *off);

// The value as a tag would give it, with no spaces or quotes around it. NULL for null, a list or a
// record.
const char *gw_text_of_value(gw_arena *arena, const gw_property *property);

// Whether a property is true, not zero, or holds something.
bool gw_is_truthy(const gw_property *property);
