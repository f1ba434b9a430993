// Reads a text's words, as runs of one style. Only the game knows how wide they are, so a span that
// has no place of its own continues the run before it.
#include "import/svg/paint/paint.h"

#include <string.h>

#define LINE_HEIGHT 1.25 // of flowed text, in ems

typedef struct typesetter {
    gw_svg_importer *importer;
    bool has_styles; // without them, only the words are right
    GW_ARRAY(gw_text_run) runs;
    gw_vec2 origin;
    bool starts_line; // the next run does
    bool owes_space;  // before the next word, unless that starts a line
} typesetter;

static gw_color color_of(typesetter *t, const gw_svg_instance *span)
{
    const gw_svg_style *style = &span->style;
    gw_bounds any = {{0, 0}, {1, 1}};
    gw_svg_ink ink = gw_svg_resolve_paint(t->importer, span->element, style, style->fill, true);
    double opacity = 1 - style->fill_transparency;
    if (!ink.paint.painted) {
        ink = gw_svg_resolve_paint(t->importer, span->element, style, style->stroke, true);
        opacity = 1 - style->stroke_transparency;
    }
    const gw_art_brush *brush = gw_svg_brush(t->importer, span, ink, opacity, any);
    if (!brush) {
        return (gw_color){0};
    }
    gw_rgba color = brush->gradient ? brush->gradient->stops[0].color : brush->color;
    color.a *= brush->gradient ? opacity : 1;
    return gw_color_of(color);
}

static void add_words(typesetter *t, const gw_svg_instance *span, const char *text, size_t length)
{
    gw_arena *arena = t->importer->arena;
    gw_svg_spend(&t->importer->source, span->element, 4 * length);
    gw_buffer words = {.arena = arena};
    for (size_t i = 0; i < length; i++) {
        if (!gw_is_space(text[i]) && t->owes_space && (words.size > 0 || !t->starts_line)) {
            gw_append_char(&words, ' ');
        }
        t->owes_space = gw_is_space(text[i]);
        if (!t->owes_space) {
            gw_append_char(&words, text[i]);
        }
    }
    if (words.size == 0) {
        return;
    }
    const gw_svg_style *style = &span->style;
    gw_text_run run = {
        .text = words.data,
        .font = gw_copy_text(arena, style->font_family),
        .size = style->units.font_size,
        .weight = style->font_weight,
        .italic = style->italic,
        .color = t->has_styles ? color_of(t, span) : (gw_color){0},
        .origin = t->origin,
        .anchor = (gw_text_anchor)style->text_anchor,
        .continues = !t->starts_line,
    };
    gw_svg_spend(&t->importer->source, span->element, sizeof run + strlen(run.font));
    GW_PUSH(arena, t->runs, run);
    t->starts_line = false;
}

// The first of a list of lengths. Returns false, and leaves `value`, if there is none.
static bool read_first(const gw_svg_instance *span, const gw_xml_element *element, const char *name,
                       double whole, double *value)
{
    const char *list = gw_xml_value(element, name);
    gw_svg_length first;
    if (!list || !gw_svg_scan_length(&list, &span->style.units, &first)) {
        return false;
    }
    *value = gw_svg_pixels(first, whole);
    return true;
}

static void move_to_span(typesetter *t, const gw_svg_instance *span)
{
    const gw_xml_element *region = gw_xml_child(span->element, "flowRegion");
    const gw_xml_element *placed =
        region && region->first_child ? region->first_child : span->element;
    gw_vec2 shift = {0, 0};
    t->starts_line |= read_first(span, placed, "x", span->viewport.x, &t->origin.x);
    read_first(span, placed, "y", span->viewport.y, &t->origin.y);
    read_first(span, placed, "dx", span->viewport.x, &shift.x);
    read_first(span, placed, "dy", span->viewport.y, &shift.y);
    if (gw_same_text(span->element->name, "flowPara")) {
        shift.y = (t->runs.count > 0 ? LINE_HEIGHT : 1) * span->style.units.font_size;
        t->starts_line = true;
    }
    t->origin = gw_add(t->origin, shift);
}

static bool is_span(const gw_xml_element *element)
{
    static const char *const names[] = {"tspan",   "textPath", "a",
                                        "flowDiv", "flowPara", "flowSpan"};
    for (int i = 0; i < GW_COUNT_OF(names); i++) {
        if (gw_same_text(element->name, names[i])) {
            return true;
        }
    }
    return false;
}

// It recurses as deep as elements nest, which the XML reader limits.
static void add_span(typesetter *t, const gw_svg_instance *span)
{
    move_to_span(t, span);
    const char *text = span->element->text;
    int done = 0;
    for (const gw_xml_element *child = span->element->first_child; child; child = child->next) {
        gw_svg_spend(&t->importer->source, child, GW_SVG_TEST_STEPS);
        // Text that is only white space is not kept, but its length is.
        add_words(t, span, *text ? text + done : " ",
                  *text ? (size_t)(child->text_before - done) : child->text_before > done);
        done = child->text_before;
        if (!is_span(child)) {
            continue;
        }
        gw_svg_instance inner = *span;
        inner.element = child;
        if (t->has_styles) {
            inner = gw_svg_instantiate(t->importer, child, &span->style, span->viewport);
        }
        if (!t->has_styles || !inner.style.own.undisplayed) {
            add_span(t, &inner);
        }
    }
    if (*text) {
        add_words(t, span, text + done, strlen(text + done));
    }
}

const char *gw_svg_read_text(gw_svg_importer *importer, const gw_svg_instance *text,
                             gw_figure *figure)
{
    typesetter t = {.importer = importer, .has_styles = figure != NULL, .starts_line = true};
    add_span(&t, text);
    if (figure) {
        figure->runs = t.runs.items;
        figure->run_count = t.runs.count;
    }
    gw_buffer words = {.arena = importer->arena};
    for (int i = 0; i < t.runs.count; i++) {
        gw_append(&words, i > 0 && !t.runs.items[i].continues ? "\n" : "");
        gw_append(&words, t.runs.items[i].text);
    }
    return gw_buffer_text(&words);
}
