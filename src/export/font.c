// A small font of fixed width, whose letters are lines for a round pen to follow.
#include "export/font.h"

#include "base/text.h"

// A point is two hexadecimal digits. x runs from 0 to 6; y runs down from 0 at the top of a
// capital, by 3 at the top of an x and 9 at the baseline, to c. A space lifts the pen. A tilde
// marks the control point of a quadratic, and between two of them the line passes half way.
static const char *const ascii_glyphs[] = {
    "",                                       // space
    "3036 3939",                              // !
    "2022 4042",                              // "
    "2019 5049 0363 0666",                    // #
    "62~5131~0103~0434~6466~6838~1807 303a",  // $
    "0960 10~00~02~22~2010 57~47~49~69~6757", // %
    "6913~0020~50~42~05~0929~5965",           // &
    "3033",                                   // '
    "50~2225~285b",                           // (
    "10~4245~481b",                           // )
    "3137 0266 0662",                         // *
    "3238 0565",                              // +
    "38392b",                                 // ,
    "1555",                                   // -
    "3839",                                   // .
    "1a50",                                   // /
    "30~00~09~69~6030 2643",                  // 0
    "123039 1959",                            // 1
    "02~0030~6062~6435~070969",               // 2
    "01~1030~6062~6424 24~6466~6939~1908",    // 3
    "49400666",                               // 4
    "601004~1333~6366~6939~1908",             // 5
    "50~0005~0939~6966~6434~1406",            // 6
    "006029",                                 // 7
    "34~04~00~60~6434~04~09~69~6434",         // 8
    "19~6964~6030~0003~0535~5563",            // 9
    "3334 3839",                              // :
    "3334 38392b",                            // ;
    "620568",                                 // <
    "0464 0767",                              // =
    "026508",                                 // >
    "02~0030~6062~6334~3536 3939",            // ?
    "5a~0a05~0030~606467 63~23~2767",         // @
    "093069 1656",                            // A
    "30000939~6967~6434~64~6030 0434",        // B
    "61~5030~00~0939~5968",                   // C
    "000929~69~602000",                       // D
    "60000969 0454",                          // E
    "600009 0454",                            // F
    "61~5030~00~0939~59686535",               // G
    "0009 6069 0464",                         // H
    "1050 3039 1959",                         // I
    "206066~6939~0907",                       // J
    "0009 6005 2469",                         // K
    "000969",                                 // L
    "0900356069",                             // M
    "09006960",                               // N
    "30~00~09~69~6030",                       // O
    "090030~60~653505",                       // P
    "30~00~09~69~6030 376b",                  // Q
    "090030~60~653505 3569",                  // R
    "61~5030~0002~0434~6567~6939~1908",       // S
    "0060 3039",                              // T
    "0006~09~696660",                         // U
    "003960",                                 // V
    "0019345960",                             // W
    "0069 6009",                              // X
    "003560 3539",                            // Y
    "00600969",                               // Z
    "50202b5b",                               // [
    "105a",                                   // backslash
    "10404b1b",                               // ]
    "143054",                                 // ^
    "0b6b",                                   // _
    "2041",                                   // `
    "1333~636569 6636~06~0929~5967",          // a
    "0009 05~1333~63~6939~1907",              // b
    "64~5333~03~0939~5968",                   // c
    "6069 65~5333~03~0939~5967",              // d
    "0666~63~0306~093959",                    // e
    "6050~303239 0363",                       // f
    "636a~6c3c1c 65~5333~03~0939~5967",       // g
    "0009 05~1333~636569",                    // h
    "133339 0969 3030",                       // i
    "13434a~4c2c0c 4040",                     // j
    "0009 5307 2669",                         // k
    "003037~395969",                          // l
    "0903 04~13~333539 35~33~636569",         // m
    "0309 05~1333~636569",                    // n
    "33~03~09~69~6333",                       // o
    "030c 05~1333~63~6939~1907",              // p
    "636c 65~5333~03~0939~5967",              // q
    "1319 16~2343~6364",                      // r
    "5333~03~0636~66~693909",                 // s
    "2127~294969 0363",                       // t
    "0307~0939~5967 6369",                    // u
    "033963",                                 // v
    "0319355963",                             // w
    "0369 6309",                              // x
    "0339 632b~2c0c",                         // y
    "03630969",                               // z
    "50~303234~3515~353639~3b5b",             // {
    "303b",                                   // |
    "10~303234~3555~353639~3b1b",             // }
    "06~13~5764",                             // ~
};

static const char box_glyph[] = "1151591911";
static const char dotless_i_glyph[] = "133339 0969";

// From U+00C0 on: the letter, or a space for none, and the index of its accent.
static const char latin_letters[] =
    "AAAAAA CEEEEIIIIDNOOOOOxOUUUUY Baaaaaa ceeeeiiii nooooo ouuuuy y";
static const char latin_accents[] =
    "1234560712351235041234508123520012345607123512350412345081235205";
static const char *const accent_glyphs[] = {
    "", "2041", "2140", "113051", "11~20~4150", "1010 5050", "30214130", "394b2c", "0962",
};

enum {
    FIRST_LATIN = 0xC0,
    BASELINE = 9,
    ACCENT_RISE = 3,
    FIRST_LOW_ACCENT = 7
};

static void add_glyph(gw_arena *arena, gw_step_array *steps, const char *glyph, gw_transform place)
{
    gw_step step = {.verb = GW_MOVE};
    while (*glyph) {
        if (*glyph == ' ') {
            step.verb = GW_MOVE;
            glyph++;
        }
        bool control = *glyph == '~';
        glyph += control;
        gw_vec2 point =
            gw_transform_point(place, (gw_vec2){gw_hex_digit(glyph[0]), gw_hex_digit(glyph[1])});
        glyph += 2;
        if (!control || step.verb == GW_QUADRATIC) {
            step.to = control ? gw_lerp(step.a, point, 0.5) : point;
            GW_PUSH(arena, *steps, step);
        }
        step = (gw_step){.verb = control ? GW_QUADRATIC : GW_LINE, .a = point};
    }
}

static void add_character(gw_arena *arena, gw_step_array *steps, uint32_t code, gw_transform place)
{
    const char *glyph = code >= ' ' && code <= '~' ? ascii_glyphs[code - ' '] : box_glyph;
    if (code >= FIRST_LATIN && code <= 0xFF && latin_letters[code - FIRST_LATIN] != ' ') {
        char letter = latin_letters[code - FIRST_LATIN];
        int accent = latin_accents[code - FIRST_LATIN] - '0';
        gw_transform above = place;
        if (letter < 'a' && accent < FIRST_LOW_ACCENT) {
            above.origin = gw_mul_add(place.origin, -ACCENT_RISE, place.y);
        }
        add_glyph(arena, steps, accent_glyphs[accent], above);
        glyph = letter == 'i' ? dotless_i_glyph : ascii_glyphs[letter - ' '];
    }
    add_glyph(arena, steps, glyph, place);
}

void gw_add_lettering(gw_arena *arena, gw_step_array *steps, const char *text, gw_vec2 at,
                      double size)
{
    double advance = size * GW_FONT_ADVANCE;
    double height = size * (GW_FONT_CAP_HEIGHT - GW_FONT_PEN_WIDTH / 2);
    gw_transform place = gw_scaling(advance / 10, height / BASELINE);
    place.origin = (gw_vec2){at.x + advance / 5, at.y - height - size * GW_FONT_PEN_WIDTH / 2};
    while (*text) {
        add_character(arena, steps, gw_next_utf8(&text), place);
        place.origin.x += advance;
    }
}

int gw_count_characters(const char *text)
{
    int count = 0;
    for (; *text; count++) {
        gw_next_utf8(&text);
    }
    return count;
}
