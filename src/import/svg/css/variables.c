// Replaces var() in a declaration's value.
#include "import/svg/css/variables.h"

#include "import/svg/css/syntax.h"
#include "import/svg/css/values.h"

#include <string.h>

enum {
    MOST_DEPTH = 16, // of variables and fallbacks within each other; this also ends a cycle
};

struct gw_css_scope {
    gw_css_declarations variables; // the weakest first
    const gw_css_scope *outer;
};

typedef struct substitution {
    gw_svg_source *source;
    const gw_xml_element *element;
    gw_buffer result;
} substitution;

const gw_css_scope *gw_css_open_scope(gw_svg_source *source, const gw_xml_element *element,
                                      gw_css_declarations declared, const gw_css_scope *outer)
{
    gw_css_scope scope = {.outer = outer};
    for (int i = 0; i < declared.count; i++) {
        if (declared.items[i].property == GW_CSS_CUSTOM) {
            GW_PUSH(source->arena, scope.variables, declared.items[i]);
        }
    }
    gw_svg_spend(source, element, sizeof(gw_css_declaration) * (size_t)scope.variables.capacity);
    return scope.variables.count > 0 ? GW_COPY(source->arena, gw_css_scope, &scope, 1) : outer;
}

static const char *declared_value(substitution *work, const gw_css_scope *scope, const char *name)
{
    for (int i = scope->variables.count - 1; i >= 0; i--) {
        gw_svg_spend(work->source, work->element, GW_SVG_COMPARISON_STEPS);
        if (gw_same_text(scope->variables.items[i].name, name)) {
            return scope->variables.items[i].value;
        }
    }
    return NULL;
}

static bool append_substituted(substitution *work, const gw_css_scope *scope, const char *text,
                               int depth);

// A variable's own var() calls are looked up where it is declared, not where it is used.
static bool append_variable(substitution *work, const gw_css_scope *scope, const char *name,
                            int depth)
{
    for (; scope; scope = scope->outer) {
        const char *value = declared_value(work, scope, name);
        if (value && !gw_svg_is_keyword(value, "inherit") && !gw_svg_is_keyword(value, "unset")) {
            return !gw_svg_is_keyword(value, "initial") &&
                   append_substituted(work, scope, value, depth);
        }
    }
    return false;
}

static bool append_substituted(substitution *work, const gw_css_scope *scope, const char *text,
                               int depth)
{
    gw_arena *arena = work->source->arena;
    gw_svg_spend(work->source, work->element, GW_SVG_VALUE_BYTE_STEPS * strlen(text));
    for (const char *call; (call = strstr(text, "var(")) != NULL;) {
        gw_append_bytes(&work->result, text, (size_t)(call - text));
        const char *name = call + strlen("var(");
        const char *comma = name + gw_css_length_before(name, ",)");
        const char *end = comma + gw_css_length_before(comma, ")");
        if (!*end || depth == MOST_DEPTH) {
            return false;
        }
        size_t size = work->result.size;
        name = gw_svg_trimmed(arena, name, (size_t)(comma - name));
        if (!append_variable(work, scope, name, depth + 1)) {
            work->result.size = size;
            const char *fallback =
                *comma == ',' ? gw_svg_trimmed(arena, comma + 1, (size_t)(end - comma - 1)) : NULL;
            if (!fallback || !append_substituted(work, scope, fallback, depth + 1)) {
                return false;
            }
        }
        text = end + 1;
    }
    gw_append(&work->result, text);
    return true;
}

const char *gw_css_substitute(gw_svg_source *source, const gw_xml_element *element,
                              const gw_css_scope *scope, const char *text)
{
    if (!strstr(text, "var(")) {
        return text;
    }
    substitution work = {source, element, {.arena = source->arena}};
    return append_substituted(&work, scope, text, 0) ? gw_buffer_text(&work.result) : NULL;
}
