// Runs the stages between a drawing and a level, and words what their messages share.
#include "level/builder.h"

#include "base/text.h"
#include "level/objects/ids.h"
#include "level/objects/materials.h"
#include "level/properties.h"

enum {
    MOST_LISTED_NAMES = 20
};

const char *gw_title_of(const gw_builder *builder, int object)
{
    const gw_object *drawn = gw_object_at(builder, object);
    if (*drawn->label) {
        return drawn->label;
    }
    return *drawn->key ? drawn->key : drawn->element;
}

gw_place gw_place_at(const gw_builder *builder, int object, gw_vec2 position)
{
    bool located = isfinite(position.x) && isfinite(position.y);
    const char *file = gw_object_at(builder, object)->file;
    return (gw_place){
        .file = file ? file : builder->drawing->file,
        .line = gw_object_at(builder, object)->line,
        .object = gw_title_of(builder, object),
        .located = located,
        .position = located ? position : (gw_vec2){0, 0},
    };
}

gw_place gw_place_of(const gw_builder *builder, int object)
{
    // The middle of empty bounds is not a number, so it is no position.
    gw_bounds bounds = builder->items[object].bounds;
    return gw_place_at(builder, object, gw_lerp(bounds.min, bounds.max, 0.5));
}

const char *gw_layer_name(gw_builder *builder, int object)
{
    int layer = builder->items[object].is_layer ? object : builder->items[object].layer;
    return gw_copy_text(builder->arena, layer == GW_NONE ? "" : builder->items[layer].name);
}

const char *gw_list_names(gw_arena *arena, gw_string_array names)
{
    gw_table seen = {0};
    gw_string_array distinct = {0};
    for (int i = 0; i < names.count; i++) {
        int *slot = gw_table_slot(arena, &seen, names.items[i]);
        if (*slot == GW_NONE) {
            *slot = i;
            GW_PUSH(arena, distinct, names.items[i]);
        }
    }
    gw_buffer list = {.arena = arena};
    for (int i = 0; i < gw_min(distinct.count, MOST_LISTED_NAMES); i++) {
        const char *separator = i + 1 < distinct.count ? ", " : " and ";
        gw_append_format(&list, "%s'%s'", i > 0 ? separator : "", distinct.items[i]);
    }
    if (distinct.count > MOST_LISTED_NAMES) {
        gw_append_format(&list, " and %d more", distinct.count - MOST_LISTED_NAMES);
    }
    return gw_buffer_text(&list);
}

gw_level gw_build_level(const gw_drawing *drawing, const gw_palette *palette,
                        const gw_load_options *options, gw_report *report)
{
    gw_builder builder = {
        .arena = report->arena,
        .scratch = gw_arena_open(report->arena),
        .drawing = drawing,
        .palette = palette,
        .options = options,
        .report = report,
    };
    gw_declare_materials(&builder);
    if (drawing->lists_ground) {
        gw_use_material(&builder, GW_NONE);
    }
    gw_tag_objects(&builder);
    gw_choose_layers(&builder);
    gw_imply_tags(&builder);
    gw_ready_prototypes(&builder);
    gw_reserve_ids(&builder);
    gw_assign_roles(&builder);
    gw_find_paths(&builder);
    gw_make_parts(&builder);
    gw_make_solids(&builder);
    gw_make_joints(&builder);
    gw_make_lines(&builder);
    gw_finish_bodies(&builder);
    gw_pin_bodies(&builder);
    gw_fit_joints(&builder);
    gw_give_paths(&builder);
    gw_give_targets(&builder);
    gw_place_entities(&builder);
    gw_place_art(&builder);
    gw_give_advice(&builder);
    int solid_tile_count = gw_count_solid_tiles(&builder);

    gw_arena_close(builder.scratch);
    return (gw_level){
        .bounds = drawing->bounds,
        .pixels_per_meter = options->pixels_per_meter,
        .asset_folder = "",
        .grid = builder.grid.step,
        .tolerance = options->tolerance,
        .materials = builder.materials.items,
        .material_count = builder.materials.count,
        .bodies = builder.bodies.items,
        .body_count = builder.bodies.count,
        .joints = (const gw_joint *const *)builder.joints.items,
        .joint_count = builder.joints.count,
        .entities = builder.entities.items,
        .entity_count = builder.entities.count,
        .images = builder.images.items,
        .image_count = builder.images.count,
        .tile_layers = builder.tile_layers.items,
        .tile_layer_count = builder.tile_layers.count,
        .art_meshes = builder.art_meshes.items,
        .art_mesh_count = builder.art_meshes.count,
        .text_runs = builder.text_runs.items,
        .text_run_count = builder.text_runs.count,
        .tiles = drawing->tiles.items,
        .background = drawing->background,
        .tile_count = drawing->tiles.count,
        .solid_tile_count = solid_tile_count,
        .properties = gw_copy_properties(builder.arena, drawing->properties),
        // An editor without parallax has no origin for it, and a backdrop is drawn over the canvas.
        .parallax_origin = builder.has_parallax_tags
                               ? gw_lerp(drawing->bounds.min, drawing->bounds.max, 0.5)
                               : (gw_vec2){0, 0},
    };
}
