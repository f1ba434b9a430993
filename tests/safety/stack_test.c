// The stack that the deepest inputs take stays within the bound that the manual states.
#include "support/levels.h"

#include "base/array.h"
#include "base/text.h"

#include <pthread.h>
#include <stdlib.h>

enum {
    FIXED_BYTES = 64 << 10,
    BYTES_A_LEVEL = 3 << 10,
    TRIAL_STACK = 4 << 20,
    UNTOUCHED = 0xA5,
};

// A source is `start`, then `open` for each level, `middle`, `close` for each level, and `end`.
// In `open` and `middle`, the first @ stands for the level's number and the second for the next.
typedef struct nest {
    const char *start, *open, *middle, *close, *end;
    int cost; // of one level, against the limit `nesting`
} nest;

#define SVG "<svg width='99' height='99'>"
#define RECT "<rect width='9' height='9' fill='white'"
#define MAP "<map orientation='orthogonal' width='1' height='1' tilewidth='8' tileheight='8'>"

static const nest nests[] = {
    {SVG, "<g opacity='.9'>", RECT " stroke='red'/>", "</g>", "</svg>", 1},
    {SVG, "<svg>", RECT "/>", "</svg>", "</svg>", 1},
    {SVG "<use href='#n0'/><defs>", "<use id='n@' href='#n@'/>", RECT " id='n@'/>", "",
     "</defs></svg>", 1},
    {SVG RECT " clip-path='url(#n0)'/>",
     "<clipPath id='n@' clip-path='url(#n@)'>" RECT "/></clipPath>",
     "<clipPath id='n@'>" RECT "/></clipPath>", "", "</svg>", 1},
    {SVG RECT " mask='url(#n0)'/>", "<mask id='n@'>" RECT " mask='url(#n@)'/></mask>",
     "<mask id='n@'>" RECT "/></mask>", "", "</svg>", 2},
    {SVG RECT " style='fill:url(#n0)'/>",
     "<pattern id='n@' width='1' height='1'>" RECT " style='fill:url(#n@)'/></pattern>",
     "<pattern id='n@'/>", "", "</svg>", 2},
    {SVG "<path d='M0 0H9' marker-end='url(#n0)'/>",
     "<marker id='n@'><path d='M0 0H1' stroke='red' marker-end='url(#n@)'/></marker>",
     "<marker id='n@'/>", "", "</svg>", 2},
    {SVG, "<g filter='blur(0.1px)'>", "", "</g>", "</svg>", 1},
    {SVG "<text>", "<tspan>a", "", "</tspan>", "</text></svg>", 1},
    {MAP, "<group>", "<objectgroup><object/></objectgroup>", "</group>", "</map>", 1},
    {"{\"format\": \"groundwork-level\", \"version\": 1, \"bounds\": [0, 0, 9, 9], \"bodies\": "
     "[{}], \"properties\": "
     "{\"a\": ",
     "[", "1", "]", "}}", 1},
};

static void append_numbered(gw_buffer *text, const char *pattern, int number)
{
    for (; *pattern; pattern++) {
        if (*pattern == '@') {
            gw_append_format(text, "%d", number++);
        } else {
            gw_append_char(text, *pattern);
        }
    }
}

static const char *source_of(gw_arena *arena, const nest *shape, int levels)
{
    gw_buffer text = {.arena = arena};
    gw_append(&text, shape->start);
    for (int i = 0; i < levels; i++) {
        append_numbered(&text, shape->open, i);
    }
    append_numbered(&text, shape->middle, levels);
    for (int i = 0; i < levels; i++) {
        gw_append(&text, shape->close);
    }
    gw_append(&text, shape->end);
    return text.data;
}

typedef struct trial {
    const char *source;
    gw_limits limits;
    gw_error error;
    const unsigned char *top; // of the stack, where the load begins
} trial;

static void *load(void *context)
{
    trial *t = context;
    t->top = __builtin_frame_address(0);
    gw_host host = {.threads = 1, .limits = &t->limits};
    gw_free(gw_load_level_from_memory(bytes_of(t->source), NULL,
                                      OPTIONS(.host = &host, .art = true), &t->error));
    return NULL;
}

// Runs the trial on a stack that is filled with one byte, and sees how much of that has changed.
static void check_stack(trial *t)
{
    pthread_attr_t attributes;
    require(pthread_attr_init(&attributes) == 0);
    unsigned char *stack = aligned_alloc(1 << 16, TRIAL_STACK);
    require(stack);
    memset(stack, UNTOUCHED, TRIAL_STACK);
    pthread_t thread;
    require(pthread_attr_setstack(&attributes, stack, TRIAL_STACK) == 0);
    require(pthread_create(&thread, &attributes, load, t) == 0 && pthread_join(thread, NULL) == 0);
    pthread_attr_destroy(&attributes);
#ifndef GW_SANITIZE // whose frames are several times larger
    const unsigned char *lowest = stack;
    while (*lowest == UNTOUCHED) {
        lowest++;
    }
    if (t->top - lowest > FIXED_BYTES + (ptrdiff_t)BYTES_A_LEVEL * t->limits.nesting) {
        FAIL("%td bytes of stack for %.120s", t->top - lowest, t->source);
    }
#endif
    free(stack);
}

TEST(the_stack_is_bounded_by_the_limit_on_nesting)
{
    static const int limits[] = {16, 256};
    for (int i = 0; i < GW_COUNT_OF(nests) * GW_COUNT_OF(limits); i++) {
        const nest *shape = &nests[i / GW_COUNT_OF(limits)];
        trial t = {.limits = gw_default_limits()};
        t.limits.nesting = limits[i % GW_COUNT_OF(limits)];
        t.source = source_of(arena, shape, (t.limits.nesting - 6) / shape->cost);
        check_stack(&t);
        assert_string_equal(t.error.text, "");
        t.source = source_of(arena, shape, 2000);
        check_stack(&t);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_stack_is_bounded_by_the_limit_on_nesting),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
