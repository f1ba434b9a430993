// Finds an element's name, and repairs the ids of Illustrator, Sketch and Figma.
#include "import/svg/names.h"

#include "import/svg/css/values.h"

#include <string.h>

// Reads Illustrator's _xHH_ or _xHHHH_. Returns its length, or 0.
static size_t scan_escape(const char *c, uint32_t *code)
{
    if (c[0] != '_' || c[1] != 'x') {
        return 0;
    }
    size_t end = 2;
    for (*code = 0; end < 6 && gw_hex_digit(c[end]) >= 0; end++) {
        *code = *code << 4 | (uint32_t)gw_hex_digit(c[end]);
    }
    return (end == 4 || end == 6) && c[end] == '_' && *code != 0 ? end + 1 : 0;
}

static bool closes_escape(const char *id, size_t at)
{
    uint32_t code;
    return (at >= 4 && scan_escape(id + at - 4, &code) == 5) ||
           (at >= 6 && scan_escape(id + at - 6, &code) == 7);
}

// Where `mark` stands, if the first `length` bytes end in it and then digits; otherwise 0.
static size_t numbered_suffix(const char *id, size_t length, char mark)
{
    size_t start = length;
    while (start > 0 && gw_is_digit(id[start - 1])) {
        start--;
    }
    bool found = start > 0 && start < length && id[start - 1] == mark;
    return found && !closes_escape(id, start - 1) ? start - 1 : 0;
}

static void strip_duplicate_suffix(char *id, const gw_table *ids)
{
    static const char copy[] = "-Copy";
    const size_t copy_length = sizeof copy - 1;
    size_t length = strlen(id);

    size_t illustrator =
        length > 0 && id[length - 1] == '_' ? numbered_suffix(id, length - 1, '_') : 0;
    if (illustrator) {
        id[illustrator] = '\0';
        return;
    }
    size_t sketch = numbered_suffix(id, length, '-');
    sketch = sketch ? sketch : length;
    if (sketch > copy_length && memcmp(id + sketch - copy_length, copy, copy_length) == 0) {
        id[sketch - copy_length] = '\0';
        return;
    }
    size_t figma = numbered_suffix(id, length, '_');
    if (figma) {
        id[figma] = '\0';
        if (gw_table_get(ids, id) == GW_NONE) {
            id[figma] = '_';
        }
    }
}

// Figma writes each byte of UTF-8 as a character. Text that was not made so hardly ever passes for
// it.
static char *join_bytes(gw_arena *arena, char *text)
{
    const char *c = text;
    while (*c && (unsigned char)*c < 0x80) {
        c++;
    }
    if (!*c) {
        return text;
    }
    gw_buffer bytes = {.arena = arena};
    for (c = text; *c;) {
        uint32_t code = gw_next_utf8(&c);
        if (code > 0xFF) {
            return text;
        }
        gw_append_char(&bytes, (char)code);
    }
    for (c = bytes.data; *c;) {
        if (gw_next_utf8(&c) == GW_BAD_CODE_POINT) {
            return text;
        }
    }
    return bytes.data;
}

static const char *decode_underscores(gw_arena *arena, const char *c)
{
    gw_buffer name = {.arena = arena};
    while (*c) {
        uint32_t code, low;
        size_t length = scan_escape(c, &code);
        if (length == 0) {
            gw_append_char(&name, (char)(*c == '_' ? ' ' : *c));
            c++;
            continue;
        }
        c += length;
        if (code >> 10 == 0xD800 >> 10 && scan_escape(c, &low) && low >> 10 == 0xDC00 >> 10) {
            code = 0x10000 + ((code & 0x3FF) << 10 | (low & 0x3FF));
            c += length;
        }
        gw_append_utf8(&name, code);
    }
    return gw_buffer_text(&name);
}

const char *gw_svg_repair_id(gw_arena *arena, const char *id, const gw_table *ids)
{
    char *name = gw_copy_text(arena, id);
    strip_duplicate_suffix(name, ids);
    name = join_bytes(arena, name);
    if (strchr(name, ' ')) {
        return name;
    }
    if (strchr(name, '_')) {
        return decode_underscores(arena, name);
    }
    for (char *c = name; *c; c++) {
        if (*c == '-' && (c == name || c[-1] != '=')) {
            *c = ' ';
        }
    }
    return name;
}

// Inkscape's stand-in for a label is the id, present or former, as in "#rect12".
static bool is_stand_in(const char *label, const char *id)
{
    if (label[0] != '#') {
        return false;
    }
    const char *c = label + 1;
    while (gw_is_letter(*c)) {
        c++;
    }
    bool numbered = c > label + 1 && gw_is_digit(*c) && !c[strspn(c, "0123456789-")];
    return numbered || (id && gw_same_text(label + 1, id));
}

const char *gw_svg_label(gw_arena *arena, const gw_xml_element *element, const gw_table *ids)
{
    const char *id = gw_xml_value(element, "id");
    const char *label = gw_xml_value_in(element, GW_INKSCAPE_NAMESPACE, "label");
    const gw_xml_element *title = gw_xml_child(element, "title");
    const char *const typed[] = {
        label && is_stand_in(label, id) ? NULL : label,
        gw_xml_value_in(element, GW_SERIF_NAMESPACE, "id"), gw_xml_value(element, "data-name"),
        title && element->parent ? title->text : NULL, // the root's is the document's title
    };
    for (int i = 0; i < GW_COUNT_OF(typed); i++) {
        if (!gw_is_blank(typed[i])) {
            return gw_svg_trimmed(arena, typed[i], strlen(typed[i]));
        }
    }
    return id ? gw_svg_repair_id(arena, id, ids) : "";
}

gw_properties gw_svg_data_attributes(gw_arena *arena, const gw_xml_element *element)
{
    static const char prefix[] = "data-";
    GW_ARRAY(gw_property) pairs = {0};
    for (int i = 0; i < element->attribute_count; i++) {
        const gw_xml_attribute *attribute = &element->attributes[i];
        if (*attribute->space || !gw_starts_with(attribute->name, prefix)) {
            continue;
        }
        const char *key = attribute->name + sizeof prefix - 1;
        if (*key && !gw_same_text(key, "name")) {
            GW_PUSH(arena, pairs,
                    (gw_property){.key = key, .type = GW_VALUE_TEXT, .text = attribute->value});
        }
    }
    return (gw_properties){pairs.items, pairs.count};
}
