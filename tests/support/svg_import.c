// Imports SVG text for tests.
#include "support/svg_import.h"

#include "base/number.h"
#include "geometry/path/path.h"
#include "import/svg/svg.h"

imported import_document(gw_arena *arena, const char *text)
{
    imported svg = {.report.arena = arena};
    gw_xml_document document = gw_parse_xml(arena, bytes_of(text), "test.svg");
    svg.drawing = gw_import_svg(arena, &document, (gw_svg_options){.scale = 1}, &svg.report);
    return svg;
}

imported import_content(gw_arena *arena, const char *content)
{
    return import_document(
        arena, gw_format_text(arena, "<svg width='200' height='100'>%s</svg>", content));
}

static void import_in_job(gw_arena *arena, void *context)
{
    import_content(arena, *(const char **)context);
}

gw_error import_failure(const char *content)
{
    gw_error error;
    require(!gw_run(NULL, &error, import_in_job, &content));
    return error;
}

const gw_object *object_of(const imported *svg, const char *id)
{
    for (int i = svg->drawing.objects.count - 1; i >= 0; i--) {
        if (gw_same_text(svg->drawing.objects.items[i].key, id)) {
            return &svg->drawing.objects.items[i];
        }
    }
    FAIL("no object has the id '%s'", id);
}

const char *import_warnings(const imported *svg)
{
    gw_buffer text = {.arena = svg->report.arena};
    for (int i = 0; i < svg->report.warnings.count; i++) {
        gw_append_format(&text, "%s\n", svg->report.warnings.items[i]->message);
    }
    return gw_buffer_text(&text);
}

const char *extent_text(gw_arena *arena, gw_bounds bounds)
{
    return gw_format_text(arena, "%s %s %s %s", gw_number_text(arena, bounds.min.x),
                          gw_number_text(arena, bounds.min.y), gw_number_text(arena, bounds.max.x),
                          gw_number_text(arena, bounds.max.y));
}

const char *object_extent(const gw_object *object, gw_arena *arena)
{
    return extent_text(arena, gw_path_bounds(object->path, object->transform));
}
