// Finds and makes the material of each shape.
#include "level/objects/materials.h"

#include "base/number.h"
#include "level/properties.h"

#include <stdio.h>

enum {
    COLOR_KEY_SIZE = 7
};

static const char *color_key(gw_color color, char key[COLOR_KEY_SIZE])
{
    snprintf(key, COLOR_KEY_SIZE, "%02x%02x%02x", color.r, color.g, color.b);
    return key;
}

// A `base` of GW_NONE becomes the material's own index.
static int add_material(gw_builder *builder, gw_material material, int base)
{
    int index = builder->materials.count;
    gw_material *copy = gw_copy_material(builder->arena, &material);
    copy->base = base == GW_NONE ? index : base;
    GW_PUSH(builder->arena, builder->materials, copy);
    *gw_table_slot(builder->scratch, &builder->material_of_name, copy->name) = index;
    return index;
}

void gw_declare_materials(gw_builder *builder)
{
    gw_arena *scratch = builder->scratch;
    for (int i = 0; i < builder->palette->swatches.count; i++) {
        const gw_swatch *swatch = &builder->palette->swatches.items[i];
        *gw_table_slot(scratch, &builder->swatch_of_name, swatch->material.name) = i;
        if (swatch->has_color) {
            char *key = GW_ALLOC(scratch, char, COLOR_KEY_SIZE);
            int *slot = gw_table_slot(scratch, &builder->swatch_of_color,
                                      color_key(swatch->material.color, key));
            *slot = *slot == GW_NONE ? i : *slot;
        }
        if (!swatch->empty && !swatch->entity) {
            add_material(builder, swatch->material, GW_NONE);
        }
    }
}

const gw_swatch *gw_swatch_of(const gw_builder *builder, int object)
{
    const gw_tag *tag = builder->items[object].tags->of[GW_KEY_MATERIAL];
    gw_paint fill = gw_object_at(builder, object)->fill;
    int index = GW_NONE;
    if (builder->palette->swatches.count == 0) {
        return NULL;
    }
    if (tag) {
        index = gw_table_get(&builder->swatch_of_name, tag->property.text);
    } else if (fill.painted && fill.has_color) {
        char key[COLOR_KEY_SIZE];
        index = gw_table_get(&builder->swatch_of_color, color_key(fill.color, key));
    }
    return index == GW_NONE ? NULL : &builder->palette->swatches.items[index];
}

static void check_name_for_typo(gw_builder *builder, int object, const char *name)
{
    for (int i = 0; i < builder->palette->swatches.count; i++) {
        const char *declared = builder->palette->swatches.items[i].material.name;
        if (gw_nearest_word(name, &declared, 1) != GW_NONE) {
            gw_warn(
                builder->report, gw_place_of(builder, object),
                "the material '%s' is not declared, and gets default values; did you mean '%s'?",
                name, declared);
            return;
        }
    }
}

static int use_named(gw_builder *builder, const char *name)
{
    int index = gw_table_get(&builder->material_of_name, name);
    return index != GW_NONE ? index : add_material(builder, gw_default_material(name), GW_NONE);
}

static int use_derived(gw_builder *builder, int base, const gw_tags *tags)
{
    gw_material material = *builder->materials.items[base];
    double *values[] = {&material.friction, &material.restitution, &material.density};
    gw_buffer name = {.arena = builder->scratch};
    gw_append(&name, material.name);
    for (int i = 0; i < GW_COUNT_OF(values); i++) {
        const gw_tag *tag = tags->of[GW_KEY_FRICTION + i];
        if (tag && tag->property.number != *values[i]) {
            *values[i] = tag->property.number;
            gw_append_format(&name, " %s=", tag->property.key);
            gw_append_number(&name, tag->property.number);
        }
    }
    material.name = gw_buffer_text(&name);
    int index = gw_table_get(&builder->material_of_name, material.name);
    return index != GW_NONE ? index : add_material(builder, material, base);
}

int gw_use_material(gw_builder *builder, int object)
{
    if (object == GW_NONE) {
        return use_named(builder, "ground");
    }
    const gw_tags *tags = builder->items[object].tags;
    const char *name = "ground";
    if (tags->of[GW_KEY_MATERIAL]) {
        name = tags->of[GW_KEY_MATERIAL]->property.text;
        if (gw_table_get(&builder->material_of_name, name) == GW_NONE) {
            check_name_for_typo(builder, object, name);
        }
    } else {
        const gw_swatch *swatch = gw_swatch_of(builder, object);
        name = swatch ? swatch->material.name : name;
    }
    int base = use_named(builder, name);
    return gw_has_any_key(tags, GW_SURFACE_KEYS) ? use_derived(builder, base, tags) : base;
}
