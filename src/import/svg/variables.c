// Replaces var() in a declaration's value.
#include "import/svg/variables.h"

#include "import/svg/css_syntax.h"
#include "import/svg/values.h"

#include <string.h>

enum {
    MOST_DEPTH = 16, // of variables and fallbacks within each other; this also ends a cycle
};

typedef struct substitution {
    gw_svg_source *source;
    const gw_xml_element *element;
    const gw_css_variable *variables;
    gw_buffer result;
} substitution;

static const char *value_of(substitution *work, const char *name)
{
    for (const gw_css_variable *variable = work->variables; variable; variable = variable->next) {
        gw_svg_spend(work->source, work->element, 1);
        if (gw_same_text(variable->name, name)) {
            return variable->value;
        }
    }
    return NULL;
}

static bool append_substituted(substitution *work, const char *text, int depth)
{
    gw_arena *arena = work->source->arena;
    gw_svg_spend(work->source, work->element, 8 * strlen(text));
    for (const char *call; (call = strstr(text, "var(")) != NULL;) {
        gw_append_bytes(&work->result, text, (size_t)(call - text));
        const char *name = call + strlen("var(");
        const char *comma = name + gw_css_length_before(name, ",)");
        const char *end = comma + gw_css_length_before(comma, ")");
        const char *value = value_of(work, gw_svg_trimmed(arena, name, (size_t)(comma - name)));
        if (!value && *comma == ',') {
            value = gw_svg_trimmed(arena, comma + 1, (size_t)(end - comma - 1));
        }
        if (!value || !*end || depth == MOST_DEPTH || !append_substituted(work, value, depth + 1)) {
            return false;
        }
        text = end + 1;
    }
    gw_append(&work->result, text);
    return true;
}

const char *gw_css_substitute(gw_svg_source *source, const gw_xml_element *element,
                              const gw_css_variable *variables, const char *text)
{
    if (!strstr(text, "var(")) {
        return text;
    }
    substitution work = {source, element, variables, {.arena = source->arena}};
    return append_substituted(&work, text, 0) ? gw_buffer_text(&work.result) : NULL;
}
