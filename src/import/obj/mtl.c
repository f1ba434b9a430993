// Reads what a mesh can show of an MTL file: diffuse colours and their textures.
#include "import/obj/mtl.h"

#include "base/color_space.h"
#include "base/file.h"
#include "base/number.h"
#include "import/obj/statements.h"
#include "math/vector.h"

int gw_mtl_material(gw_arena *arena, gw_mtl_library *library, const char *name)
{
    if (gw_table_get(&library->by_name, name) == GW_NONE) {
        name = gw_copy_text(arena, name);
        *gw_table_slot(arena, &library->by_name, name) = library->materials.count;
        GW_PUSH(arena, library->materials,
                (gw_mesh_material){name, {204, 204, 204, 255}, "", false});
    }
    return gw_table_get(&library->by_name, name);
}

static uint8_t byte_of(double fraction)
{
    return (uint8_t)(gw_clamp(fraction, 0, 1) * 255 + 0.5);
}

// Blender names itself in the comment that opens the file, and writes colours as linear light.
static bool is_from_blender(const char *text)
{
    text = gw_skip_space(text);
    return *text == '#' && gw_starts_with(gw_skip_space(text + 1), "Blender");
}

static void read_color(gw_statements *in, bool is_linear, gw_color *color, gw_report *report)
{
    if (gw_is_letter(*gw_statement_rest(in))) {
        gw_warn(report, in->place, "this Kd is not red, green and blue; give it three numbers");
        return;
    }
    double rgb[3];
    if (gw_statement_numbers(in, rgb, 1, 3) < 3) {
        rgb[1] = rgb[2] = rgb[0];
    }
    *color = is_linear ? gw_color_of_linear(rgb)
                       : (gw_color){byte_of(rgb[0]), byte_of(rgb[1]), byte_of(rgb[2]), 255};
}

static bool number_follows(gw_statements *in)
{
    const char *cursor = gw_statement_rest(in);
    double number;
    return gw_scan_number(&cursor, &number) && gw_is_space(*cursor);
}

// The file's name follows options such as "-clamp on" and "-s 1 1 1".
static const char *texture_name(gw_statements *in, gw_report *report)
{
    while (*gw_statement_rest(in) == '-') {
        gw_warn(report, in->place,
                "the texture option '%.20s' has no effect; apply it to the model",
                gw_statement_word(in));
        do {
            gw_statement_word(in);
        } while (number_follows(in));
    }
    return gw_statement_rest(in);
}

bool gw_read_mtl(gw_arena *arena, gw_mtl_library *library, const char *level_path, const char *name,
                 gw_report *report)
{
    const char *path = gw_path_beside(arena, level_path, name);
    gw_bytes content;
    if (!gw_read_reported(report, arena, path, &content)) {
        return false;
    }
    gw_statements in = gw_open_statements(arena, content, path);
    bool is_linear = is_from_blender(in.unread);
    gw_mesh_material *material = NULL;
    for (const char *keyword; (keyword = gw_next_statement(&in));) {
        bool is_color = gw_same_text_any_case(keyword, "Kd");
        bool is_texture = gw_same_text_any_case(keyword, "map_Kd");
        if (gw_same_text_any_case(keyword, "newmtl")) {
            int index = gw_mtl_material(arena, library, gw_statement_rest(&in));
            material = &library->materials.items[index];
            material->color = (gw_color){255, 255, 255, 255};
        } else if ((is_color || is_texture) && !material) {
            GW_STATEMENT_FAIL(&in, "%s belongs to no material; put a newmtl line before it",
                              keyword);
        } else if (is_color) {
            read_color(&in, is_linear, &material->color, report);
        } else if (is_texture) {
            const char *texture = texture_name(&in, report);
            material->texture = *texture ? gw_path_beside(arena, name, texture) : "";
        }
    }
    return true;
}
