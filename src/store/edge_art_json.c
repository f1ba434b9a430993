#include "store/edge_art_json.h"

#include "level/palette.h"
#include "store/values.h"

static const char *const corner_names[] = {"convex", "concave"};
static const char *const facing_names[] = {"left", "both", "right"};

static void read_surface(gw_store_reader *reader, void *target)
{
    static const char *const names[] = {"floor", "wall", "ceiling"};
    static const double limits[] = {0, GW_STEEPEST_FLOOR, 180 - GW_STEEPEST_FLOOR, 180};
    gw_edge_art *art = target;
    if (gw_json_peek(&reader->json) != GW_JSON_LIST) {
        int surface = gw_read_choice(reader, names, GW_COUNT_OF(names));
        art->min_slope = limits[surface];
        art->max_slope = limits[surface + 1];
        return;
    }
    int count;
    const double *slopes = gw_read_list(reader, gw_read_not_negative, sizeof(double), &count);
    if (count != 2 || slopes[0] > slopes[1] || slopes[1] > 180) {
        GW_JSON_FAIL(&reader->json, "\"on\" is not a range of slopes; write [least, most], in "
                                    "degrees from 0 for a floor to 180 for a ceiling");
    }
    art->min_slope = slopes[0];
    art->max_slope = slopes[1];
}

static void read_corner(gw_store_reader *reader, void *target)
{
    int choice = gw_read_choice(reader, corner_names, GW_COUNT_OF(corner_names));
    *(gw_edge_kind *)target = choice == 0 ? GW_EDGE_CONVEX : GW_EDGE_CONCAVE;
}

static void read_facing(gw_store_reader *reader, void *target)
{
    *(int *)target = gw_read_choice(reader, facing_names, GW_COUNT_OF(facing_names)) - 1;
}

static void read_one(gw_store_reader *reader, void *target)
{
    gw_edge_art art = {.max_slope = 180, .texture = "", .color = {255, 255, 255, 255}};
    const gw_field fields[] = {
        {"on", read_surface, &art},
        {"corner", read_corner, &art.kind},
        {"facing", read_facing, &art.facing},
        {"texture", gw_read_path, &art.texture},
        {"color", gw_read_color, &art.color},
        {"width", gw_read_positive, &art.width},
        {"length", gw_read_positive, &art.length},
        {"overhang", gw_read_number, &art.overhang},
    };
    gw_place place = gw_read_form(reader, GW_FORM("edge art", fields, 0));
    if (art.width > 1e6 || fabs(art.overhang) > 1e6 || (art.length > 0 && art.length < 1e-3)) {
        gw_fail(reader->arena, GW_BAD_INPUT, place,
                "a size of the edge art is far out of range; give it in the level's pixels");
    }
    *(const gw_edge_art **)target = GW_COPY(reader->arena, gw_edge_art, &art, 1);
}

void gw_read_edge_art(gw_store_reader *reader, void *target)
{
    gw_material *material = target;
    material->edge_art =
        gw_read_list(reader, read_one, sizeof(gw_edge_art *), &material->edge_art_count);
}

static void write_one(gw_json_writer *out, const gw_edge_art *art)
{
    gw_json_begin_object(out, NULL, GW_JSON_ONE_LINE);
    gw_put_point(out, "on", (gw_vec2){art->min_slope, art->max_slope});
    if (art->kind != GW_EDGE_STRIP) {
        gw_json_put_text(out, "corner", corner_names[art->kind == GW_EDGE_CONCAVE]);
    }
    if (art->facing != 0) {
        gw_json_put_text(out, "facing", facing_names[art->facing + 1]);
    }
    if (*art->texture) {
        gw_json_put_text(out, "texture", art->texture);
    }
    gw_put_color(out, "color", art->color);
    gw_put_number_if(out, art->width > 0, "width", art->width);
    gw_put_number_if(out, art->length > 0, "length", art->length);
    gw_put_number_if(out, art->overhang != 0, "overhang", art->overhang);
    gw_json_end_object(out);
}

void gw_write_edge_art(gw_json_writer *out, const gw_material *material)
{
    if (material->edge_art_count > 0) {
        gw_json_begin_list(out, "edge_art", GW_JSON_ONE_LINE);
        for (int i = 0; i < material->edge_art_count; i++) {
            write_one(out, material->edge_art[i]);
        }
        gw_json_end_list(out);
    }
}
