// A greedy matcher that backtracks, and never tries one step at one place twice.
#include "import/tiled/name_pattern.h"

#include "base/array.h"
#include "base/number.h"

#include <string.h>

enum {
    MOST_LENGTH = 255 // of an expression, and of a name
};

// A run of bytes from a set; or one of ( ) ^ $, which take none.
typedef struct step {
    char mark;
    int least, most;
    bool takes[256];
} step;

struct gw_name_pattern {
    GW_ARRAY(step) steps;
};

static void take_range(step *run, char first, char last)
{
    for (int byte = (unsigned char)first; byte <= (unsigned char)last; byte++) {
        run->takes[byte] = true;
    }
}

// Each of these returns what follows the part that it read, or NULL if that is not understood.
static const char *read_character(const char *c, step *run)
{
    if (c[0] == '\\' && (c[1] == 'd' || c[1] == 'w')) {
        for (const char *range = c[1] == 'd' ? "09" : "09azAZ__"; *range; range += 2) {
            take_range(run, range[0], range[1]);
        }
        return c + 2;
    }
    bool is_escaped = *c == '\\';
    c += is_escaped;
    take_range(run, *c, *c);
    return !*c || (is_escaped && (gw_is_letter(*c) || gw_is_digit(*c))) ? NULL : c + 1;
}

static const char *read_set(const char *c, step *run)
{
    bool is_negated = *c == '^';
    for (c += is_negated; c && *c != ']';) {
        if (*c && *c != '\\' && c[1] == '-' && c[2] && c[2] != ']') {
            take_range(run, c[0], c[2]);
            c += 3;
        } else {
            c = read_character(c, run);
        }
    }
    for (int byte = 0; byte < 256; byte++) {
        run->takes[byte] = run->takes[byte] != is_negated;
    }
    return c ? c + 1 : NULL;
}

static int scan_count(const char **c, int otherwise)
{
    int count = gw_is_digit(**c) ? 0 : otherwise;
    for (; gw_is_digit(**c); ++*c) {
        count = gw_min(MOST_LENGTH + 1, count * 10 + (**c - '0'));
    }
    return count;
}

static const char *read_counts(const char *c, step *run)
{
    run->least = *c != '*' && *c != '?';
    run->most = *c == '*' || *c == '+' ? MOST_LENGTH : 1;
    if (*c != '{') {
        return c + (*c == '*' || *c == '+' || *c == '?');
    }
    c++;
    run->least = run->most = scan_count(&c, 0);
    if (*c == ',') {
        c++;
        run->most = scan_count(&c, MOST_LENGTH);
    }
    return *c == '}' ? c + 1 : NULL;
}

static const char *read_step(const char *c, step *next)
{
    if (strchr("()^$", *c)) {
        next->mark = *c;
        return c + 1;
    }
    if (strchr("*+?{|", *c)) {
        return NULL;
    }
    if (*c == '.') {
        take_range(next, '\1', '\xFF');
        return read_counts(c + 1, next);
    }
    c = *c == '[' ? read_set(c + 1, next) : read_character(c, next);
    return c ? read_counts(c, next) : NULL;
}

const gw_name_pattern *gw_compile_name_pattern(gw_arena *arena, const char *expression)
{
    gw_name_pattern *pattern = GW_ZEROED(arena, gw_name_pattern, 1);
    const char *brackets = "()()"; // that are still to come
    const char *c = strlen(expression) <= MOST_LENGTH ? expression : NULL;
    while (c && *c) {
        step next = {0};
        c = read_step(c, &next);
        if ((next.mark == '(' || next.mark == ')') && next.mark != *brackets++) {
            return NULL;
        }
        GW_PUSH(arena, pattern->steps, next);
    }
    return c && !*brackets ? pattern : NULL;
}

typedef struct search {
    const gw_name_pattern *pattern;
    const char *name;
    bool (*tried)[MOST_LENGTH + 1]; // by step and place
    int brackets[4];                // the places of the groups' ends
} search;

static bool matches_from(search *state, int index, int at, int bracket)
{
    if (index == state->pattern->steps.count) {
        return true;
    }
    const step *next = &state->pattern->steps.items[index];
    const char *rest = state->name + at;
    if (state->tried[index][at] || (next->mark == '^' && at > 0) || (next->mark == '$' && *rest)) {
        return false;
    }
    state->tried[index][at] = true;
    if (next->mark == '(' || next->mark == ')') {
        state->brackets[bracket++] = at;
    }
    int length = 0;
    while (length < next->most && rest[length] && next->takes[(unsigned char)rest[length]]) {
        length++;
    }
    for (; length >= next->least; length--) {
        if (matches_from(state, index + 1, at + length, bracket)) {
            return true;
        }
    }
    return false;
}

bool gw_match_name_pattern(gw_arena *arena, const gw_name_pattern *pattern, const char *name,
                           double numbers[2])
{
    gw_arena *scratch = gw_arena_open(arena);
    search state = {
        pattern, name,
        .tried = gw_alloc_zeroed(scratch, (size_t)pattern->steps.count, sizeof *state.tried)};
    size_t length = strlen(name);
    bool found = false;
    for (size_t at = 0; !found && at <= length && length <= MOST_LENGTH; at++) {
        found = matches_from(&state, 0, (int)at, 0);
    }
    for (size_t i = 0; found && i < 2; i++) {
        const int *ends = &state.brackets[2 * i];
        const char *group = gw_copy_slice(scratch, name + ends[0], (size_t)(ends[1] - ends[0]));
        if (!gw_parse_number(group, &numbers[i])) {
            numbers[i] = 0;
        }
    }
    gw_arena_close(scratch);
    return found;
}
