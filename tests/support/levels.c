#include "support/levels.h"

#include "base/text.h"
#include "level/shapes/forms.h"

const char *svg_document(gw_arena *arena, const char *content)
{
    return gw_format_text(arena,
                          "<svg xmlns='http://www.w3.org/2000/svg' width='400' height='300' "
                          "xmlns:inkscape='http://www.inkscape.org/namespaces/inkscape'>%s</svg>",
                          content);
}

const gw_level *kept_level(gw_arena *arena, gw_level *level, const gw_error *error)
{
    return kept_result(arena, level, error);
}

const gw_level *level_of(gw_arena *arena, const char *content, const gw_load_options *options)
{
    gw_error error;
    gw_bytes source = bytes_of(svg_document(arena, content));
    return kept_level(arena, gw_load_level_from_memory(source, NULL, options, &error), &error);
}

gw_error refusal_of(gw_arena *arena, const char *content, const gw_load_options *options)
{
    gw_error error;
    gw_bytes source = bytes_of(svg_document(arena, content));
    assert_null(gw_load_level_from_memory(source, NULL, options, &error));
    return error;
}

const gw_body *body_named(const gw_level *level, const char *name)
{
    for (int i = 0; i < level->body_count; i++) {
        if (gw_same_text(level->bodies[i]->name, name)) {
            return level->bodies[i];
        }
    }
    FAIL("there is no body '%s'", name);
}

double body_area(const gw_level *level, const gw_body *body, const char *material)
{
    double area = 0;
    for (int i = 0; i < body->region_count; i++) {
        const gw_region *region = &body->regions[i];
        if (material && !gw_same_text(level->materials[region->material]->name, material)) {
            continue;
        }
        for (int j = 0; j < region->ring_count; j++) {
            area += gw_shoelace(region->rings[j].points, region->rings[j].count) / 2;
        }
    }
    return area;
}

double terrain_area(const gw_level *level)
{
    return body_area(level, level->bodies[0], NULL);
}

const char *warnings_of(gw_arena *arena, const gw_level *level)
{
    gw_buffer all = {.arena = arena};
    for (int i = 0; i < level->warning_count; i++) {
        gw_append_format(&all, "%s\n", level->warnings[i]->text);
    }
    return gw_buffer_text(&all);
}

const char *notes_of(gw_arena *arena, const gw_level *level)
{
    gw_buffer all = {.arena = arena};
    for (int i = 0; i < level->note_count; i++) {
        gw_append_format(&all, "%s\n", level->notes[i]);
    }
    return gw_buffer_text(&all);
}
