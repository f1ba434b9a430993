// XML as a read-only tree of elements. All text is UTF-8, and no string is NULL.
#pragma once

#include "base/job.h"

// The namespaces whose usual prefixes work even where a file forgets to declare them.
#define GW_SVG_NAMESPACE "http://www.w3.org/2000/svg"
#define GW_XLINK_NAMESPACE "http://www.w3.org/1999/xlink"
#define GW_XML_NAMESPACE "http://www.w3.org/XML/1998/namespace"
#define GW_INKSCAPE_NAMESPACE "http://www.inkscape.org/namespaces/inkscape"
#define GW_SERIF_NAMESPACE "http://www.serif.com/"

typedef struct gw_xml_attribute {
    const char *space; // its namespace; empty if it has no prefix
    const char *name;  // without the prefix
    const char *value;
} gw_xml_attribute;

typedef struct gw_xml_element {
    const char *space; // its namespace, or empty; any other undeclared prefix stands for itself
    const char *name;  // without the prefix
    const char *text;  // all that stands directly in it; empty if that is only white space
    const gw_xml_attribute *attributes; // in the file's order, without xmlns declarations
    int attribute_count;
    int line;
    int text_before; // how many bytes of its parent's text, even if blank, stand before it
    int index;       // among the document's elements
    const struct gw_xml_element *parent, *first_child, *next, *previous;
} gw_xml_element;

typedef struct gw_xml_document {
    const char *file;
    const gw_xml_element *root;
    const gw_xml_element *const *elements; // in the order in which they open
    int element_count;
    int unread_entity_line; // of the first use of an entity whose text is not at hand, or 0
    int style_sheet_line;   // of the first <?xml-stylesheet?>, or 0
} gw_xml_document;

// Parses a file's bytes, in any encoding that gw_decode_text reads; a zero byte must follow them.
// Entities of the DOCTYPE are expanded, and no other file is ever opened. Fails the job if the XML
// is malformed, or nested deeper than the limit.
gw_xml_document gw_parse_xml(gw_arena *arena, gw_bytes raw, const char *file);

// The value of the attribute that has no prefix, or of the one in a namespace. NULL if it is
// missing.
const char *gw_xml_value(const gw_xml_element *element, const char *name);
const char *gw_xml_value_in(const gw_xml_element *element, const char *space, const char *name);

// The first child of that name in the element's own namespace, or NULL.
const gw_xml_element *gw_xml_child(const gw_xml_element *element, const char *name);
