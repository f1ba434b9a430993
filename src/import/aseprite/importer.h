// What the stages between a sprite and a drawing share.
#pragma once

#include "import/aseprite/render.h"
#include "import/request.h"
#include "level/palette.h"

// What a layer's pixels give.
typedef enum gw_layer_use {
    GW_LAYER_UNUSED,
    GW_LAYER_BLENDED,  // it has no tags, and is a part of the picture that the terrain is read from
    GW_LAYER_TERRAIN,  // its tags give the terrain another material, or cut it
    GW_LAYER_BODY,     // they make it a body, or a part of one
    GW_LAYER_SHAPES,   // they need a shape for each connected part
    GW_LAYER_ENTITIES, // each blob is one
} gw_layer_use;

// What names, user data, rules and options make of a layer.
typedef struct gw_layer_role {
    const char *name; // less its tags
    gw_layer_use use;
    bool has_art;
    bool is_collision_layer; // or lies in one
    bool has_material;       // so its colours do not count
    bool inherits_entity;
} gw_layer_role;

// A layer's picture, as it looks over the layers beneath it.
typedef struct gw_layer_art {
    gw_bitmap bitmap; // of no width if there is none
    int order;        // from back to front
} gw_layer_art;

typedef struct gw_sprite_importer {
    gw_request *load;
    gw_arena *arena; // the drawing's
    gw_load_options options;
    gw_palette palette;
    gw_sprite sprite;
    gw_sprite_renderer renderer;
    gw_layer_role *roles;
    const char **slice_names; // less their tags
    gw_drawing drawing;
    GW_ARRAY(gw_keyed) images; // of the drawing, each with its place from back to front
    bool has_noted_mode;
} gw_sprite_importer;

// roles.c
gw_object gw_object_of_layer(const gw_sprite_importer *importer, int layer, int parent);
gw_object gw_object_of_slice(const gw_sprite_importer *importer, int slice, int parent,
                             gw_bounds bounds);
// The properties, and after them any user data as a record. Nothing in a record acts as a tag.
gw_properties gw_with_user_data(gw_arena *arena, gw_properties properties, const char *key,
                                gw_user_data user_data);
void gw_find_layer_roles(gw_sprite_importer *importer);

// layers.c: adds a group for each layer, with what it gives in that frame.
void gw_draw_sprite_layers(gw_sprite_importer *importer, int frame, int parent);

// art.c
gw_layer_art *gw_paint_layer_art(gw_sprite_importer *importer, gw_arena *arena, int frame);
void gw_draw_layer_art(gw_sprite_importer *importer, int parent, int layer, gw_layer_art art,
                       gw_crop box);

// The drawing has its images in the order of their layers, which a cel's z-index may overrule.
void gw_restack_images(gw_sprite_importer *importer, gw_level *level);

static inline gw_bounds gw_bounds_of_crop(gw_crop box)
{
    return (gw_bounds){{box.x, box.y}, {box.x + box.width, box.y + box.height}};
}
