// The XML tree: structure, namespaces, encodings, entities and errors.
#include "support/testing.h"

#include "base/limits.h"
#include "base/text.h"
#include "codec/xml.h"

static gw_xml_document parse(gw_arena *arena, const char *text)
{
    return gw_parse_xml(arena, bytes_of(text), "a.xml");
}

static void parse_in_job(gw_arena *arena, void *context)
{
    parse(arena, *(const char **)context);
}

static gw_error failure_of(const char *text)
{
    gw_error error;
    require(!gw_run(NULL, &error, parse_in_job, &text));
    return error;
}

TEST(builds_a_tree_with_text_and_lines)
{
    gw_xml_document document = parse(
        arena,
        "\r\n\n<?xml version='1.0'?>\n<a k='1 &amp; 2'>x<b> </b>\n<c>z</c><![CDATA[<y>]]></a>");
    const gw_xml_element *root = document.root;
    assert_int_equal(document.element_count, 3);
    assert_int_equal(root->line, 4);
    assert_string_equal(root->text, "x\n<y>");
    assert_string_equal(gw_xml_value(root, "k"), "1 & 2");
    assert_null(gw_xml_value(root, "missing"));
    const gw_xml_element *c = gw_xml_child(root, "c");
    require(c && c == document.elements[2] && c->parent == root);
    assert_int_equal(c->line, 5);
    assert_string_equal(c->text, "z");
    assert_string_equal(c->previous->text, "");
}

TEST(resolves_namespaces_declared_or_not)
{
    gw_xml_document document =
        parse(arena, "<p:a xmlns:p='one' p:k='1' xlink:href='#x' q:k='2'>"
                     "<p:b xmlns:p='two' xmlns='three'><c/></p:b><p:d/><e/></p:a>");
    static const char *const spaces[] = {"one", "two", "three", "one", ""};
    for (int i = 0; i < 5; i++) {
        assert_string_equal(document.elements[i]->space, spaces[i]);
    }
    assert_string_equal(document.root->name, "a");
    assert_null(gw_xml_value(document.root, "k"));
    assert_string_equal(gw_xml_value_in(document.root, "one", "k"), "1");
    assert_string_equal(gw_xml_value_in(document.root, GW_XLINK_NAMESPACE, "href"), "#x");
}

TEST(trusts_the_bytes_over_the_declaration)
{
    static const char *const texts[] = {
        "<?xml version='1.0' encoding='iso-8859-1'?><a>\xE9</a>",
        "<?xml version='1.0' encoding='iso-8859-1'?><a>\xC3\xA9</a>",
        "<?xml version='1.0' encoding='UTF-8'?><a>\xE9</a>",
        "<?xml version='1.0' encoding='UTF-16'?><a>\xC3\xA9</a>",
        "\xEF\xBB\xBF<?xml version='1.0' encoding='Shift_JIS'?><a>\xC3\xA9</a>",
    };
    for (int i = 0; i < 5; i++) {
        assert_string_equal(parse(arena, texts[i]).root->text, "\xC3\xA9");
    }
    static const char wide[] = "\xFF\xFE<\0a\0>\0\xE9\0<\0/\0a\0>\0";
    assert_string_equal(gw_parse_xml(arena, (gw_bytes){wide, sizeof wide - 1}, "").root->text,
                        "\xC3\xA9");
    assert_contains(failure_of("<?xml version='1.0' encoding='KOI8-R'?><a>\xE9</a>").text,
                    "'KOI8-R' cannot be read");
}

TEST(expands_only_its_own_entities)
{
    gw_xml_document document =
        parse(arena, "<!DOCTYPE a [<!ENTITY own '<b/>'><!ENTITY other SYSTEM 'other.xml'>]>\n"
                     "<a>&own;\n&other;</a>");
    assert_int_equal(document.element_count, 2);
    assert_int_equal(document.unread_entity_line, 3);
}

TEST(errors_give_the_line_and_the_cause)
{
    assert_contains(failure_of("<a>\n<b x='1").text, "a.xml:2: error: the XML is cut short");
    assert_contains(failure_of("<a>\n<b>\n</a>").text, "does not match the <b> of line 2");
    assert_contains(failure_of("<a k='R & D'/>").text, "&amp;");
    assert_int_equal(failure_of("").status, GW_BAD_INPUT);

    gw_buffer deep = {.arena = arena};
    for (int i = 0; i <= GW_MOST_NESTING; i++) {
        gw_append(&deep, "<a>");
    }
    assert_int_equal(failure_of(deep.data).status, GW_OVER_LIMIT);
}

TEST(notes_an_entity_that_is_dropped_from_an_attribute)
{
    gw_buffer text = {.arena = arena};
    gw_append(
        &text,
        "\n<!DOCTYPE a SYSTEM 'a.dtd' [<!ENTITY own '1'><!ENTITY tag '<b k=\"&own;\"/>'>]><a>");
    while (text.size < 600000) {
        gw_append(&text, "<b k='&own;&#65;&lt;'/>&tag;<!-- &other; -->");
    }
    assert_int_equal(parse(arena, gw_format_text(arena, "%s</a>", text.data)).unread_entity_line,
                     0);
    gw_append(&text, "\n<b k='&other;'/></a>");
    assert_int_equal(parse(arena, text.data).unread_entity_line, 3);

    const char *parameter = "<!DOCTYPE a [<!ENTITY % p ''> %p; <!ENTITY late '1'>]><a k='&late;'/>";
    assert_int_equal(parse(arena, parameter).unread_entity_line, 1);
}

TEST(reads_wide_text_as_it_reads_utf8)
{
    static const char *const texts[] = {
        "<?xml version='1.0' encoding='UTF-8'?><!DOCTYPE a SYSTEM 'a.dtd'>\n\n<a k='\xE9&b;'/>",
        "\n<?xml version='1.0' encoding='KOI8-R'?><!DOCTYPE a SYSTEM 'a.dtd'>\n<a k='\xE9&b;'/>",
    };
    for (int i = 0; i < 8; i++) {
        const char *text = texts[i & 1];
        size_t width = i & 2 ? 4 : 2;
        char *wide = gw_alloc_zeroed(arena, strlen(text) + 1, width);
        for (size_t k = 0; text[k]; k++) {
            wide[k * width + (i & 4 ? width - 1 : 0)] = text[k];
        }
        gw_xml_document document = gw_parse_xml(arena, (gw_bytes){wide, strlen(text) * width}, "");
        assert_string_equal(gw_xml_value(document.root, "k"), "\xC3\xA9");
        assert_int_equal(document.root->line, 3);
        assert_int_equal(document.unread_entity_line, 3);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(builds_a_tree_with_text_and_lines),
        cmocka_unit_test(resolves_namespaces_declared_or_not),
        cmocka_unit_test(trusts_the_bytes_over_the_declaration),
        cmocka_unit_test(reads_wide_text_as_it_reads_utf8),
        cmocka_unit_test(expands_only_its_own_entities),
        cmocka_unit_test(errors_give_the_line_and_the_cause),
        cmocka_unit_test(notes_an_entity_that_is_dropped_from_an_attribute),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
