// Builds the tree from expat's events. Namespaces are resolved here, since expat would refuse a
// whole file for one undeclared prefix.
#include "codec/xml.h"

#include "base/array.h"
#include "base/encoding.h"
#include "base/limits.h"
#include "base/table.h"
#include "base/text.h"

#include <expat.h>
#include <limits.h>
#include <string.h>

enum {
    // Entities that name other entities. Before 2.7, expat recurses along such a chain unchecked.
    MOST_NESTED_ENTITIES = 1024,
    LONG_TEXT = 1 << 16, // bytes, from which an element's text is not copied
    PIECE = 1 << 18,     // bytes that expat is given at a time
};

typedef struct binding {
    const char *prefix, *space;
    int shadowed; // the binding of the same prefix that this one hides, or GW_NONE
} binding;

typedef struct open_element {
    gw_xml_element *element, *last_child;
    size_t text_start;
    int binding_count; // before its own declarations
} open_element;

typedef struct xml_reader {
    gw_arena *arena, *scratch;
    XML_Parser parser;
    gw_xml_document document;
    int lines_skipped;    // before the text that expat sees
    bool assumes_western; // bytes that were not UTF-8 have been read as Windows-1252
    int nested_entities;
    bool has_unread_dtd; // which makes an undeclared entity no error
    gw_table entities;   // the declared ones have 0
    bool failed;

    GW_ARRAY(const gw_xml_element *) elements;
    GW_ARRAY(open_element) open;
    GW_ARRAY(binding) bindings;
    gw_table binding_of_prefix;
    gw_buffer text; // of the open elements, one after another
    gw_buffer tag;  // the start tag in hand, as it is written, while a DTD is unread

    // The event in hand.
    const char *event_text;
    size_t event_size;
    const char **event_attributes;
    int weight; // of the elements so far
} xml_reader;

static int current_line(const xml_reader *reader)
{
    return (int)XML_GetCurrentLineNumber(reader->parser) + reader->lines_skipped;
}

static gw_place current_place(const xml_reader *reader)
{
    return (gw_place){.file = reader->document.file, .line = current_line(reader)};
}

static void bind(xml_reader *reader, const char *prefix, const char *space)
{
    int *slot = gw_table_slot(reader->scratch, &reader->binding_of_prefix, prefix);
    GW_PUSH(reader->scratch, reader->bindings, (binding){prefix, space, *slot});
    *slot = reader->bindings.count - 1;
}

static void unbind_down_to(xml_reader *reader, int count)
{
    while (reader->bindings.count > count) {
        binding last = reader->bindings.items[--reader->bindings.count];
        *gw_table_slot(reader->scratch, &reader->binding_of_prefix, last.prefix) = last.shadowed;
    }
}

static const char *space_of(const xml_reader *reader, const char *prefix)
{
    int index = gw_table_get(&reader->binding_of_prefix, prefix);
    return index == GW_NONE ? prefix : reader->bindings.items[index].space;
}

// Copies the local part of a name. Sets `space` only if there is a prefix.
static const char *resolve(xml_reader *reader, const char *qualified, const char **space)
{
    char *name = gw_copy_text(reader->arena, qualified);
    char *colon = strchr(name, ':');
    if (!colon) {
        return name;
    }
    *colon = '\0';
    *space = space_of(reader, name);
    return colon + 1;
}

// The prefix that an attribute of this name declares, or NULL.
static const char *declared_prefix(const char *name)
{
    if (name[0] != 'x' || !gw_starts_with(name, "xmlns")) {
        return NULL;
    }
    return name[5] == ':' ? name + 6 : name[5] ? NULL : "";
}

static void read_attributes(xml_reader *reader, gw_xml_element *element)
{
    int count = 0;
    for (const char **pair = reader->event_attributes; *pair; pair += 2) {
        const char *prefix = declared_prefix(pair[0]);
        if (prefix) {
            const char *space = gw_copy_text(reader->arena, pair[1]);
            bind(reader, gw_copy_text(reader->scratch, prefix), space);
        } else {
            count++;
        }
    }
    gw_xml_attribute *attribute = GW_ALLOC(reader->arena, gw_xml_attribute, count);
    element->attributes = attribute;
    element->attribute_count = count;
    for (const char **pair = reader->event_attributes; *pair; pair += 2) {
        if (!declared_prefix(pair[0])) {
            attribute->space = "";
            attribute->name = resolve(reader, pair[0], &attribute->space);
            attribute->value = gw_copy_text(reader->arena, pair[1]);
            attribute++;
        }
    }
}

static void note_unread_entity(xml_reader *reader, int line)
{
    if (reader->document.unread_entity_line == 0) {
        reader->document.unread_entity_line = line;
    }
}

static void start_element(gw_arena *arena, void *context)
{
    xml_reader *reader = context;
    if (reader->open.count == gw_limits_of(arena)->nesting) {
        gw_fail(arena, GW_OVER_LIMIT, current_place(reader),
                "elements are nested over %d deep, the limit 'nesting'; ungroup some of them",
                gw_limits_of(arena)->nesting);
    }
    // Old maps have an element for each cell, and those cost less.
    int most = gw_limits_of(arena)->objects;
    reader->weight += gw_same_text(reader->event_text, "tile") ? 1 : 8;
    if (reader->weight > 16 * most) {
        gw_fail(arena, GW_OVER_LIMIT, current_place(reader),
                "the file has over %d elements; use fewer" GW_OR_RAISE(objects), 2 * most);
    }
    gw_xml_element *element = GW_ALLOC(arena, gw_xml_element, 1);
    *element =
        (gw_xml_element){.text = "", .line = current_line(reader), .index = reader->elements.count};
    GW_PUSH(arena, reader->elements, element);
    if (reader->open.count > 0) {
        open_element *parent = &reader->open.items[reader->open.count - 1];
        element->parent = parent->element;
        element->previous = parent->last_child;
        element->text_before = (int)(reader->text.size - parent->text_start);
        *(parent->last_child ? &parent->last_child->next : &parent->element->first_child) = element;
        parent->last_child = element;
    }
    GW_PUSH(reader->scratch, reader->open,
            (open_element){element, NULL, reader->text.size, reader->bindings.count});
    read_attributes(reader, element);
    element->space = space_of(reader, "");
    element->name = resolve(reader, reader->event_text, &element->space);
}

// Hands the whole buffer to the tree, and goes on in a copy of what came before `start`.
static const char *give_text_away(xml_reader *reader, size_t start)
{
    const char *all = reader->text.data;
    reader->text = (gw_buffer){.arena = reader->arena};
    gw_append_bytes(&reader->text, all, start);
    return all + start;
}

static void end_element(gw_arena *arena, void *context)
{
    xml_reader *reader = context;
    open_element closed = reader->open.items[--reader->open.count];
    if (reader->text.size > closed.text_start) {
        const char *text = reader->text.data + closed.text_start;
        size_t length = reader->text.size - closed.text_start;
        if (*gw_skip_space(text)) {
            closed.element->text = length > LONG_TEXT + closed.text_start
                                       ? give_text_away(reader, closed.text_start)
                                       : gw_copy_slice(arena, text, length);
        }
        reader->text.size = closed.text_start;
        reader->text.data[closed.text_start] = '\0';
    }
    unbind_down_to(reader, closed.binding_count);
}

static void add_text(gw_arena *arena, void *context)
{
    (void)arena;
    xml_reader *reader = context;
    gw_append_bytes(&reader->text, reader->event_text, reader->event_size);
}

static void add_to_tag(gw_arena *arena, void *context)
{
    (void)arena;
    xml_reader *reader = context;
    gw_append_bytes(&reader->tag, reader->event_text, reader->event_size);
}

// expat drops an undeclared entity from an attribute and tells no handler, so this reads the tag.
static void find_dropped_entities(gw_arena *arena, void *context)
{
    (void)arena;
    xml_reader *reader = context;
    for (const char *c = gw_buffer_text(&reader->tag); (c = strchr(c, '&')) != NULL;) {
        c++;
        if (*c != '#' &&
            gw_table_get(&reader->entities, gw_copy_slice(reader->scratch, c, strcspn(c, ";"))) ==
                GW_NONE) {
            note_unread_entity(reader, reader->elements.items[reader->elements.count - 1]->line);
        }
    }
    reader->tag.size = 0;
}

// Bytes that are not Unicode need the declaration's word that they are Western.
static void check_encoding(gw_arena *arena, void *context)
{
    static const char *const readable[] = {
        "utf-8",  "utf8",       "utf-16",    "us-ascii",     "ascii",  "latin-1",
        "latin1", "iso-8859-1", "iso8859-1", "windows-1252", "cp1252",
    };
    const xml_reader *reader = context;
    for (int i = 0; i < GW_COUNT_OF(readable); i++) {
        if (gw_same_text_any_case(reader->event_text, readable[i])) {
            return;
        }
    }
    gw_fail(arena, GW_BAD_INPUT, current_place(reader),
            "the encoding '%.40s' cannot be read; save the file as UTF-8", reader->event_text);
}

static void declare_entity(gw_arena *arena, void *context)
{
    (void)arena;
    xml_reader *reader = context;
    *gw_table_slot(reader->scratch, &reader->entities,
                   gw_copy_text(reader->scratch, reader->event_text)) = 0;
}

static void count_nested_entity(gw_arena *arena, void *context)
{
    xml_reader *reader = context;
    if (++reader->nested_entities > MOST_NESTED_ENTITIES) {
        gw_fail(arena, GW_OVER_LIMIT, current_place(reader),
                "over %d entities refer to other entities; write their text out",
                MOST_NESTED_ENTITIES);
    }
}

// A failure must not jump through expat. It waits until the parser has stopped.
static void handle(xml_reader *reader, gw_work *work)
{
    if (!reader->failed && !gw_try(reader->arena, work, reader)) {
        reader->failed = true;
        XML_StopParser(reader->parser, XML_FALSE);
    }
}

static void handle_text(xml_reader *reader, const char *text, int size, gw_work *work)
{
    reader->event_text = text;
    reader->event_size = (size_t)size;
    handle(reader, work);
}

static void XMLCALL on_declaration(void *context, const char *version, const char *encoding,
                                   int standalone)
{
    (void)version, (void)standalone;
    xml_reader *reader = context;
    reader->event_text = encoding;
    if (encoding && reader->assumes_western) {
        handle(reader, check_encoding);
    }
}

static void XMLCALL on_tag_text(void *context, const char *text, int size)
{
    handle_text(context, text, size, add_to_tag);
}

static void XMLCALL on_start(void *context, const char *name, const char **attributes)
{
    xml_reader *reader = context;
    reader->event_text = name;
    reader->event_attributes = attributes;
    handle(reader, start_element);
    if (reader->has_unread_dtd) {
        XML_SetDefaultHandlerExpand(reader->parser, on_tag_text);
        XML_DefaultCurrent(reader->parser);
        XML_SetDefaultHandlerExpand(reader->parser, NULL);
        handle(reader, find_dropped_entities);
    }
}

static void XMLCALL on_end(void *context, const char *name)
{
    (void)name;
    handle(context, end_element);
}

static void XMLCALL on_text(void *context, const char *text, int size)
{
    handle_text(context, text, size, add_text);
}

static void XMLCALL on_entity(void *context, const char *name, int is_parameter, const char *value,
                              int size, const char *base, const char *system_id,
                              const char *public_id, const char *notation)
{
    (void)base, (void)system_id, (void)public_id, (void)notation;
    xml_reader *reader = context;
    reader->event_text = name;
    if (!is_parameter) {
        handle(reader, declare_entity);
    }
    if (value && memchr(value, '&', (size_t)size)) {
        handle(reader, count_nested_entity);
    }
}

static int XMLCALL on_unread_dtd(void *context)
{
    xml_reader *reader = context;
    reader->has_unread_dtd = true;
    return XML_STATUS_OK;
}

static void XMLCALL on_skipped_entity(void *context, const char *name, int is_parameter)
{
    (void)name;
    if (!is_parameter) {
        note_unread_entity(context, current_line(context));
    }
}

static int XMLCALL on_external_entity(XML_Parser parser, const char *context, const char *base,
                                      const char *system_id, const char *public_id)
{
    (void)context, (void)base, (void)system_id, (void)public_id;
    xml_reader *reader = XML_GetUserData(parser);
    note_unread_entity(reader, current_line(reader));
    return XML_STATUS_OK;
}

static void XMLCALL on_instruction(void *context, const char *target, const char *data)
{
    (void)data;
    xml_reader *reader = context;
    if (gw_same_text(target, "xml-stylesheet") && reader->document.style_sheet_line == 0) {
        reader->document.style_sheet_line = current_line(reader);
    }
}

static void free_parser(void *parser)
{
    XML_ParserFree(parser);
}

static _Noreturn void fail_for_memory(gw_arena *arena, gw_place place)
{
    gw_fail(arena, GW_OUT_OF_MEMORY, place, "the XML parser is out of memory; free some");
}

static _Noreturn void fail_to_parse(const xml_reader *reader, enum XML_Error error)
{
    gw_arena *arena = reader->arena;
    gw_place place = current_place(reader);
    const gw_xml_element *inner =
        reader->open.count > 0 ? reader->open.items[reader->open.count - 1].element : NULL;
    bool ended = error == XML_ERROR_NO_ELEMENTS || error == XML_ERROR_UNCLOSED_TOKEN ||
                 error == XML_ERROR_PARTIAL_CHAR || error == XML_ERROR_UNCLOSED_CDATA_SECTION;
    if (error == XML_ERROR_NO_MEMORY) {
        fail_for_memory(arena, place);
    }
    if (error == XML_ERROR_AMPLIFICATION_LIMIT_BREACH) {
        gw_fail(arena, GW_OVER_LIMIT, place,
                "entities expand to over 100 times the file's size; write their text out");
    }
    if (ended) {
        gw_fail(arena, GW_BAD_INPUT, place,
                "the XML is cut short, or a tag or comment here never ends; save the file again");
    }
    if (error == XML_ERROR_TAG_MISMATCH && inner) {
        gw_fail(arena, GW_BAD_INPUT, place,
                "this end tag does not match the <%s> of line %d; close that element first",
                inner->name, inner->line);
    }
    gw_fail(arena, GW_BAD_INPUT, place, "malformed XML at column %d: %s; %s",
            (int)XML_GetCurrentColumnNumber(reader->parser) + 1, XML_ErrorString(error),
            error == XML_ERROR_INVALID_TOKEN || error == XML_ERROR_UNDEFINED_ENTITY
                ? "check the quotes, and write & as &amp; and < as &lt;"
                : "mend it there, or save the file again from its editor");
}

static void start_parser(xml_reader *reader)
{
    static const char *const usual[][2] = {
        {"svg", GW_SVG_NAMESPACE},     {"xlink", GW_XLINK_NAMESPACE},
        {"xml", GW_XML_NAMESPACE},     {"inkscape", GW_INKSCAPE_NAMESPACE},
        {"serif", GW_SERIF_NAMESPACE},
    };
    for (int i = 0; i < GW_COUNT_OF(usual); i++) {
        bind(reader, usual[i][0], usual[i][1]);
    }
    static const char *const predefined[] = {"amp", "apos", "gt", "lt", "quot"};
    for (int i = 0; i < GW_COUNT_OF(predefined); i++) {
        *gw_table_slot(reader->scratch, &reader->entities, predefined[i]) = 0;
    }
    // Editors and converters leave stale declarations. Given an encoding, expat goes by the bytes:
    // it reads UTF-8 and UTF-16, with or without a byte order mark.
    XML_Parser parser = XML_ParserCreate("UTF-8");
    if (!parser) {
        fail_for_memory(reader->arena, (gw_place){.file = reader->document.file});
    }
    gw_arena_defer(reader->scratch, free_parser, parser);
    reader->parser = parser;
    XML_SetUserData(parser, reader);
    XML_SetXmlDeclHandler(parser, on_declaration);
    XML_SetElementHandler(parser, on_start, on_end);
    XML_SetCharacterDataHandler(parser, on_text);
    XML_SetEntityDeclHandler(parser, on_entity);
    XML_SetNotStandaloneHandler(parser, on_unread_dtd);
    XML_SetSkippedEntityHandler(parser, on_skipped_entity);
    XML_SetExternalEntityRefHandler(parser, on_external_entity);
    XML_SetProcessingInstructionHandler(parser, on_instruction);
}

// expat copies what it is given, so it gets a piece at a time. It scans a token that spans pieces
// again from its start, so a piece in which no element or text came up is followed by all the rest.
static enum XML_Status feed(xml_reader *reader, const char *start, const char *end)
{
    for (bool advanced = true; advanced && end - start > PIECE; start += PIECE) {
        int element_count = reader->elements.count;
        size_t text_size = reader->text.size;
        if (XML_Parse(reader->parser, start, PIECE, XML_FALSE) != XML_STATUS_OK) {
            return XML_STATUS_ERROR;
        }
        advanced = reader->elements.count != element_count || reader->text.size != text_size;
    }
    return XML_Parse(reader->parser, start, (int)(end - start), XML_TRUE);
}

// Returns false if expat refuses the text.
static bool parse(xml_reader *reader, const char *start, const char *end)
{
    if (end - start > INT_MAX) {
        gw_fail(reader->arena, GW_OVER_LIMIT, (gw_place){.file = reader->document.file},
                "the text is over %d MB; split the level into smaller ones", INT_MAX >> 20);
    }
    start_parser(reader);
    enum XML_Status status = feed(reader, start, end);
    if (reader->failed) {
        gw_rethrow(reader->arena);
    }
    return status == XML_STATUS_OK && reader->elements.count > 0;
}

// For what people save and expat refuses: UTF-32, Windows-1252, space before the declaration, and
// zero bytes at the end.
static bool parse_leniently(xml_reader *reader, gw_bytes raw)
{
    gw_bytes text = gw_decode_text(reader->scratch, raw);
    const char *start = text.data;
    const char *end = start + text.size;
    for (; gw_is_space(*start); start++) {
        reader->lines_skipped += *start == '\n' || (*start == '\r' && start[1] != '\n');
    }
    while (end > start && end[-1] == '\0') {
        end--;
    }
    reader->assumes_western =
        text.data != raw.data && gw_starts_with(gw_skip_space(raw.data), "<?");
    return parse(reader, start, end);
}

gw_xml_document gw_parse_xml(gw_arena *arena, gw_bytes raw, const char *file)
{
    gw_arena *scratch = gw_arena_open(arena);
    const xml_reader fresh = {.arena = arena,
                              .scratch = scratch,
                              .document.file = file,
                              .text.arena = arena,
                              .tag.arena = scratch};
    xml_reader reader = fresh;
    if (!parse(&reader, raw.data, (const char *)raw.data + raw.size)) {
        reader = fresh;
        if (!parse_leniently(&reader, raw)) {
            fail_to_parse(&reader, XML_GetErrorCode(reader.parser));
        }
    }
    gw_arena_close(scratch);
    reader.document.root = reader.elements.items[0];
    reader.document.elements = reader.elements.items;
    reader.document.element_count = reader.elements.count;
    return reader.document;
}
