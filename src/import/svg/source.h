// An SVG document, indexed: what each element is, where ids lead, and where problems are told.
#pragma once

#include "base/report.h"
#include "base/table.h"
#include "codec/xml.h"

typedef enum gw_svg_kind {
    // Drawn where they stand.
    GW_SVG_PATH,
    GW_SVG_RECT,
    GW_SVG_CIRCLE,
    GW_SVG_ELLIPSE,
    GW_SVG_LINE,
    GW_SVG_POLYLINE,
    GW_SVG_POLYGON,
    GW_SVG_IMAGE,
    GW_SVG_TEXT,
    GW_SVG_GROUP,
    GW_SVG_SWITCH,
    GW_SVG_USE,
    GW_SVG_SVG,
    GW_SVG_UNREADABLE, // would draw something that we cannot know, or is no part of SVG

    // Not drawn, unless something refers to them.
    GW_SVG_SYMBOL,
    GW_SVG_CLIP_PATH,
    GW_SVG_GRADIENT,
    GW_SVG_STOP,
    GW_SVG_PATTERN,
    GW_SVG_MARKER,
    GW_SVG_MASK,
    GW_SVG_FILTER,
    GW_SVG_STYLE,
    GW_SVG_ANIMATION,
    GW_SVG_INERT, // has no bearing on geometry, or is of another namespace
} gw_svg_kind;

typedef struct gw_svg_source {
    gw_arena *arena; // lasts as long as the import
    const gw_xml_document *document;
    gw_report *report;
    gw_svg_kind *kinds;      // by element
    gw_table element_of_id;  // the first that has it
    gw_table warning_counts; // by format, and by whole message
    int64_t effort_left;
    bool reads_paint; // styles get what only art and masks need, such as `fill-opacity`
} gw_svg_source;

gw_svg_source gw_svg_index(gw_arena *arena, const gw_xml_document *document, gw_report *report);

static inline gw_svg_kind gw_svg_kind_of(const gw_svg_source *source, const gw_xml_element *element)
{
    return source->kinds[element->index];
}

static inline bool gw_svg_is_shape(gw_svg_kind kind)
{
    return kind <= GW_SVG_POLYGON;
}

static inline bool gw_svg_is_drawn(gw_svg_kind kind)
{
    return kind <= GW_SVG_UNREADABLE;
}

// The element's `href`, with or without xlink's prefix; or NULL.
const char *gw_svg_href(const gw_xml_element *element);

// The element that a reference such as "#rock" leads to; NULL if it is none of this document's.
const gw_xml_element *gw_svg_find(gw_svg_source *source, const char *reference);

// The element of that kind that a value such as "url(#rock)" leads to, or NULL.
const gw_xml_element *gw_svg_find_url(gw_svg_source *source, const char *value, gw_svg_kind kind);

// Undoes a URL's escapes, such as %20.
const char *gw_svg_unescaped(gw_arena *arena, const char *url);

// Whether `systemLanguage`, `requiredFeatures` and `requiredExtensions` let the element be drawn.
bool gw_svg_passes_conditions(const gw_xml_element *element);

gw_place gw_svg_place(gw_svg_source *source, const gw_xml_element *element);

// Warns of a fault in an element. Repeats are left out, as are all but the first few of one format.
void gw_svg_warn(gw_svg_source *source, const gw_xml_element *element, const char *format, ...)
    GW_PRINTF(3);

// Warns that the value of an attribute or a property is ignored.
void gw_svg_warn_of_value(gw_svg_source *source, const gw_xml_element *element, const char *name,
                          const char *value);

// Warns of a kind of thing that is lost, only where it is first met.
void gw_svg_warn_once(gw_svg_source *source, const gw_xml_element *element, const char *message);

// What some work costs, in steps of a few nanoseconds.
enum {
    GW_SVG_COMPARISON_STEPS = 4,   // of two names
    GW_SVG_VALUE_BYTE_STEPS = 8,   // parsing one byte of a value
    GW_SVG_TEST_STEPS = 16,        // one part of a selector
    GW_SVG_DECLARATION_STEPS = 16, // applying one, apart from its value
};

// Counts steps of the work that selectors and references multiply, and fails the job once a file
// has asked for about a second of it, or more if the limit on objects is raised.
void gw_svg_spend(gw_svg_source *source, const gw_xml_element *element, size_t steps);
