#include "store/materials_file.h"

#include "base/text.h"
#include "store/material_fields.h"

#include <string.h>

static void read_swatch(gw_store_reader *reader, void *target)
{
    gw_swatch *swatch = target;
    const gw_field extra[] = {
        {"empty", gw_read_flag, &swatch->empty},
        {"entity", gw_read_flag, &swatch->entity},
    };
    swatch->place =
        gw_read_material(reader, &swatch->material, &swatch->has_color, extra, GW_COUNT_OF(extra));
    const char *name = swatch->material.name;
    if (gw_is_space(name[0]) || gw_is_space(name[strlen(name) - 1])) {
        gw_warn(reader->report, swatch->place,
                "the name begins or ends with a space, so no tag can name it; remove the space");
    }
    if (swatch->empty && swatch->entity) {
        gw_fail(reader->arena, GW_BAD_INPUT, swatch->place,
                "it is both \"empty\" and an \"entity\"; keep one of the two");
    }
}

static void read_swatches(gw_store_reader *reader, void *target)
{
    gw_palette *palette = target;
    palette->swatches.items =
        gw_read_list(reader, read_swatch, sizeof(gw_swatch), &palette->swatches.count);
    palette->swatches.capacity = palette->swatches.count;
}

static void read_rule(gw_store_reader *reader, void *target)
{
    gw_rule_text *rule = target;
    const gw_field fields[] = {
        {"match", gw_read_text, &rule->match},
        {"tags", gw_read_text, &rule->tags},
    };
    rule->place = gw_read_form(reader, GW_FORM("a rule", fields, 2));
}

static void read_rules(gw_store_reader *reader, void *target)
{
    gw_palette *palette = target;
    palette->rules.items =
        gw_read_list(reader, read_rule, sizeof(gw_rule_text), &palette->rules.count);
    palette->rules.capacity = palette->rules.count;
}

// The earlier swatch that has this key, or NULL, in which case it is now that of `index`.
static const gw_swatch *claim(gw_arena *scratch, gw_table *owners, const char *key,
                              const gw_palette *palette, int index)
{
    int *owner = gw_table_slot(scratch, owners, key);
    if (*owner != GW_NONE) {
        return &palette->swatches.items[*owner];
    }
    *owner = index;
    return NULL;
}

static void check_repeats(gw_arena *scratch, const gw_palette *palette, gw_report *report)
{
    gw_table names = {0};
    gw_table colors = {0};
    for (int i = 0; i < palette->swatches.count; i++) {
        const gw_swatch *swatch = &palette->swatches.items[i];
        const gw_swatch *earlier = claim(scratch, &names, swatch->material.name, palette, i);
        if (earlier) {
            gw_fail(scratch, GW_BAD_INPUT, swatch->place,
                    "a material of this name is already on line %d; rename or remove one",
                    earlier->place.line);
        }
        gw_color color = swatch->material.color;
        const char *rgb = gw_format_text(scratch, "#%02x%02x%02x", color.r, color.g, color.b);
        earlier = swatch->has_color ? claim(scratch, &colors, rgb, palette, i) : NULL;
        if (earlier) {
            gw_warn(report, swatch->place,
                    "'%s' has the colour %s too, so that colour cannot tell them apart; change one",
                    earlier->material.name, rgb);
        }
    }
}

gw_palette gw_read_materials_file(gw_arena *arena, gw_bytes text, const char *file,
                                  gw_report *report)
{
    gw_arena *scratch = gw_arena_open(arena);
    gw_store_reader reader = {
        .json = gw_json_open(scratch, text, gw_copy_text(arena, file)),
        .arena = arena,
        .report = report,
    };
    if (gw_json_at_end(&reader.json) || gw_json_peek(&reader.json) != GW_JSON_OBJECT) {
        GW_JSON_FAIL(&reader.json, "this is not a materials file; write one like {\"materials\": "
                                   "[{\"name\": \"ice\", \"friction\": 0.1}]}");
    }
    gw_palette palette = {0};
    const gw_field fields[] = {
        {"materials", read_swatches, &palette},
        {"rules", read_rules, &palette},
        {"version", gw_read_nothing, NULL},
    };
    gw_check_format(&reader.json, "materials file", NULL, 1);
    gw_read_form(&reader, GW_FORM("a materials file", fields, 0));
    gw_json_finish(&reader.json);
    check_repeats(scratch, &palette, report);
    gw_arena_close(scratch);
    return palette;
}
