// Finds tags, slopes and half blocks among the words of an identifier.
#include "import/ldtk/identifier.h"

#include "import/ldtk/node.h"
#include "import/tile_map.h"
#include "level/roles/solidity.h"
#include "level/tags/tags.h"

typedef struct word {
    const char *text;
    bool follows_underscore;
    bool stands_alone; // no other word touches it
} word;

typedef GW_ARRAY(word) word_array;

static bool is_capital(char c)
{
    return c != gw_lower(c);
}

static word_array split(gw_arena *arena, const char *identifier)
{
    word_array words = {0};
    for (const char *start = identifier, *end; *start; start = end) {
        end = start + 1;
        if (*start == '_') {
            continue;
        }
        while (*end && *end != '_' && (is_capital(end[-1]) || !is_capital(*end)) &&
               gw_is_digit(end[-1]) == gw_is_digit(*end)) {
            end++;
        }
        bool follows = start > identifier && start[-1] == '_';
        bool alone = (follows || start == identifier) && (!*end || *end == '_');
        GW_PUSH(arena, words,
                (word){gw_copy_slice(arena, start, (size_t)(end - start)), follows, alone});
    }
    return words;
}

enum {
    SLOPE = 1 << 0,
    HALF = 1 << 1,
    LEFT = 1 << 2,
    RIGHT = 1 << 3,
    TOP = 1 << 4,
    BOTTOM = 1 << 5,
    LOW = 1 << 6,
    HIGH = 1 << 7,
    UP = 1 << 8,
    DOWN = 1 << 9,
    FILLER = 1 << 10,
    PASSABLE = 1 << 11,
};

static int sense_of(const char *text)
{
    static const struct {
        const char *word;
        int sense;
    } senses[] = {
        {"slope", SLOPE},
        {"ramp", SLOPE},
        {"half", HALF},
        {"block", FILLER},
        {"left", LEFT},
        {"l", LEFT},
        {"right", RIGHT},
        {"r", RIGHT},
        {"top", TOP},
        {"ceiling", TOP},
        {"bottom", BOTTOM},
        {"floor", BOTTOM},
        {"tl", TOP | LEFT},
        {"tr", TOP | RIGHT},
        {"bl", BOTTOM | LEFT},
        {"br", BOTTOM | RIGHT},
        {"low", LOW},
        {"high", HIGH},
        {"up", UP},
        {"down", DOWN},
        {"water", PASSABLE},
        {"waterfall", PASSABLE},
        {"lava", PASSABLE},
        {"acid", PASSABLE},
        {"liquid", PASSABLE},
        {"ladder", PASSABLE},
        {"ladders", PASSABLE},
        {"rope", PASSABLE},
        {"ropes", PASSABLE},
        {"vine", PASSABLE},
        {"vines", PASSABLE},
        {"trigger", PASSABLE},
        {"triggers", PASSABLE},
    };
    for (int i = 0; i < GW_COUNT_OF(senses); i++) {
        if (gw_same_text_any_case(text, senses[i].word)) {
            return senses[i].sense;
        }
    }
    return gw_is_digit(*text) ? FILLER : 0;
}

static void choose_form(gw_ldtk_meaning *meaning, int senses)
{
    if (senses & SLOPE) {
        meaning->form = senses & (LOW | HALF) ? GW_LDTK_LOW_SLOPE : GW_LDTK_SLOPE;
        meaning->form = senses & HIGH ? GW_LDTK_HIGH_SLOPE : meaning->form;
        // Going down to the right is rising to the left.
        bool rises_left = ((senses & LEFT) != 0) != ((senses & DOWN) != 0);
        meaning->flips = (rises_left ? GW_LDTK_FLIP_X : 0) | (senses & TOP ? GW_LDTK_FLIP_Y : 0);
    } else {
        meaning->form = senses & (LEFT | RIGHT) ? GW_LDTK_RIGHT_HALF : GW_LDTK_BOTTOM_HALF;
        meaning->flips = (senses & LEFT ? GW_LDTK_FLIP_X : 0) |
                         (senses & (TOP | UP | HIGH) ? GW_LDTK_FLIP_Y : 0);
    }
}

bool gw_ldtk_is_flag(gw_arena *arena, const char *text)
{
    gw_report unheard = {.arena = arena};
    gw_tag_reader reader = {.arena = arena, .report = &unheard};
    return !*gw_read_label(&reader, text) && reader.tags.count == 1 &&
           reader.tags.items[0].key != GW_KEY_OTHER;
}

gw_ldtk_meaning gw_ldtk_read_identifier(gw_arena *arena, const char *identifier, bool may_have_form)
{
    word_array words = split(arena, identifier);
    int senses = 0;
    bool blocks = false;
    for (int i = 0; i < words.count; i++) {
        senses |= sense_of(words.items[i].text);
        blocks |= gw_is_collision_name(words.items[i].text);
    }
    gw_ldtk_meaning meaning = {.is_passable = (senses & PASSABLE) && !blocks};
    if (may_have_form && (senses & (SLOPE | HALF))) {
        choose_form(&meaning, senses);
    }
    gw_buffer name = {.arena = arena};
    gw_buffer tags = {.arena = arena};
    for (int i = 0; i < words.count; i++) {
        word next = words.items[i];
        if (i + 1 < words.count && gw_same_text_any_case(next.text, "one") &&
            gw_same_text_any_case(words.items[i + 1].text, "way")) {
            gw_append(&tags, " oneway");
            i++;
        } else if (next.stands_alone && gw_ldtk_is_flag(arena, next.text)) {
            gw_append_format(&tags, " %s", next.text);
        } else if (!meaning.form || !(sense_of(next.text) & ~PASSABLE)) {
            gw_append(&name, name.size > 0 && next.follows_underscore ? "_" : "");
            gw_append(&name, next.text);
        }
    }
    meaning.name =
        tags.size > 0 || meaning.form ? gw_buffer_text(&name) : gw_copy_text(arena, identifier);
    meaning.label =
        gw_skip_space(gw_format_text(arena, "%s%s", meaning.name, gw_buffer_text(&tags)));
    return meaning;
}

gw_path gw_ldtk_form_path(gw_arena *arena, gw_ldtk_form form, int flips, double side)
{
    static const struct {
        int count;
        gw_vec2 corners[4];
    } forms[] = {
        [GW_LDTK_SLOPE] = {3, {{1, 0}, {1, 1}, {0, 1}}},
        [GW_LDTK_LOW_SLOPE] = {3, {{1, 0.5}, {1, 1}, {0, 1}}},
        [GW_LDTK_HIGH_SLOPE] = {4, {{0, 0.5}, {1, 0}, {1, 1}, {0, 1}}},
        [GW_LDTK_BOTTOM_HALF] = {4, {{0, 0.5}, {1, 0.5}, {1, 1}, {0, 1}}},
        [GW_LDTK_RIGHT_HALF] = {4, {{0.5, 0}, {1, 0}, {1, 1}, {0.5, 1}}},
        [GW_LDTK_BLOCK] = {4, {{0, 0}, {1, 0}, {1, 1}, {0, 1}}},
    };
    gw_vec2 corners[4];
    for (int i = 0; i < forms[form].count; i++) {
        gw_vec2 corner = forms[form].corners[i];
        corners[i] = (gw_vec2){side * (flips & GW_LDTK_FLIP_X ? 1 - corner.x : corner.x),
                               side * (flips & GW_LDTK_FLIP_Y ? 1 - corner.y : corner.y)};
    }
    return gw_path_through(arena, corners, forms[form].count, true);
}
