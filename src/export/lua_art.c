// The level's art. Images and tiles stay what they are, and are not made meshes, since they repeat,
// are animated, and may number millions.
//
// Pictures go into the file, because LÖVE reads nothing outside a game's folder, and no Aseprite.
#include "export/lua.h"

#include "base/array.h"
#include "base/table.h"
#include "codec/data_uri.h"
#include "export/art_pictures.h"

enum {
    POINT_DECIMALS = 4,
    UV_DECIMALS = 6,
};

typedef struct picture {
    const char *source;
    const char *name; // the source; or a short stand-in, if that is a data: URI
} picture;

typedef struct gallery {
    gw_arena *arena;
    GW_ARRAY(picture) pictures;
    gw_table by_source;
} gallery;

static void put_picture(gw_lua_table *out, gallery *seen, const char *source, gw_color transparent)
{
    int *slot = gw_table_slot(seen->arena, &seen->by_source, source);
    if (*slot == GW_NONE) {
        *slot = seen->pictures.count;
        const char *name = gw_starts_with(source, "data:")
                               ? gw_format_text(seen->arena, "data:%d", *slot + 1)
                               : source;
        GW_PUSH(seen->arena, seen->pictures, ((picture){source, name}));
    }
    gw_lua_put_text(out, "source", seen->pictures.items[*slot].name);
    if (transparent.a != 0) {
        gw_lua_put_color(out, "transparent", transparent);
    }
}

static void put_crop(gw_lua_table *table, gw_crop crop)
{
    gw_lua_table out = gw_lua_begin(table, "crop");
    gw_lua_put_number(&out, "x", crop.x);
    gw_lua_put_number(&out, "y", crop.y);
    gw_lua_put_number(&out, "width", crop.width);
    gw_lua_put_number(&out, "height", crop.height);
    gw_lua_end(&out);
}

static void put_axes(gw_lua_table *out, gw_vec2 origin, gw_vec2 across, gw_vec2 down)
{
    gw_lua_put_point(out, "origin", origin);
    gw_lua_put_point(out, "across", across);
    gw_lua_put_point(out, "down", down);
}

static void put_place(gw_lua_table *out, int order, const char *layer, const char *owner,
                      gw_vec2 parallax)
{
    gw_lua_put_number(out, "order", order);
    gw_lua_put_text(out, "layer", layer);
    gw_lua_put_text(out, "owner", owner);
    gw_lua_put_point(out, "parallax", parallax);
}

static void put_indices(gw_lua_table *table, const char *key, const int *indices, size_t count)
{
    gw_lua_table out = gw_lua_begin(table, key);
    for (size_t i = 0; i < count; i++) {
        gw_lua_put_number(&out, NULL, indices[i] + 1);
    }
    gw_lua_end(&out);
}

static void put_vertices(gw_lua_table *out, const gw_art_mesh *mesh)
{
    const gw_art_vertex *vertices = mesh->vertices;
    bool is_flat = true;
    gw_lua_table list = gw_lua_begin(out, "points");
    for (int i = 0; i < mesh->vertex_count; i++) {
        gw_lua_put_rounded(&list, vertices[i].x, POINT_DECIMALS);
        gw_lua_put_rounded(&list, vertices[i].y, POINT_DECIMALS);
        is_flat &= memcmp(&vertices[i].color, &vertices[0].color, sizeof(gw_color)) == 0;
    }
    gw_lua_end(&list);
    list = gw_lua_begin(out, "colors");
    for (int i = 0; i < mesh->vertex_count && (i == 0 || !is_flat); i++) {
        gw_lua_put_color(&list, NULL, vertices[i].color);
    }
    gw_lua_end(&list);
    list = gw_lua_begin(out, "uvs");
    for (int i = 0; i < mesh->vertex_count && *mesh->source; i++) {
        gw_lua_put_rounded(&list, vertices[i].u, UV_DECIMALS);
        gw_lua_put_rounded(&list, vertices[i].v, UV_DECIMALS);
    }
    gw_lua_end(&list);
}

static void put_mesh(gw_lua_table *list, gallery *seen, const gw_art_mesh *mesh)
{
    gw_lua_table out = gw_lua_begin(list, NULL);
    put_place(&out, mesh->order, mesh->layer, mesh->owner, mesh->parallax);
    gw_lua_put_text(&out, "body", mesh->body);
    put_picture(&out, seen, mesh->source, mesh->transparent);
    gw_lua_put_flag(&out, "pixel_uvs", mesh->pixel_uvs);
    put_vertices(&out, mesh);
    put_indices(&out, "triangles", mesh->triangles, 3 * (size_t)mesh->triangle_count);
    gw_lua_end(&out);
}

static void put_image(gw_lua_table *list, gallery *seen, const gw_image *image)
{
    gw_lua_table out = gw_lua_begin(list, NULL);
    gw_lua_put_text(&out, "id", image->id);
    gw_lua_put_text(&out, "name", image->name);
    put_place(&out, image->order, image->layer, image->owner, image->parallax);
    gw_lua_put_text(&out, "body", image->body);
    put_picture(&out, seen, image->source, image->transparent);
    put_crop(&out, image->crop);
    put_axes(&out, image->origin, image->across, image->down);
    gw_lua_put_number(&out, "opacity", image->opacity);
    gw_lua_put_color(&out, "tint", image->tint);
    gw_lua_put_flag(&out, "repeat_x", image->repeat_x);
    gw_lua_put_flag(&out, "repeat_y", image->repeat_y);
    gw_lua_put_index(&out, "tile", image->tile);
    gw_lua_put_properties(&out, image->properties);
    gw_lua_end(&out);
}

static void put_tile(gw_lua_table *list, gallery *seen, const gw_tile *tile)
{
    gw_lua_table out = gw_lua_begin(list, NULL);
    gw_lua_put_text(&out, "tileset", tile->tileset);
    gw_lua_put_number(&out, "number", tile->number);
    gw_lua_put_text(&out, "kind", tile->kind);
    put_picture(&out, seen, tile->source, tile->transparent);
    put_crop(&out, tile->crop);
    put_axes(&out, tile->origin, tile->across, tile->down);
    gw_lua_table frames = gw_lua_begin(&out, "frames");
    for (int i = 0; i < tile->frame_count; i++) {
        gw_lua_table frame = gw_lua_begin(&frames, NULL);
        gw_lua_put_index(&frame, "tile", tile->frames[i].tile);
        gw_lua_put_number(&frame, "seconds", tile->frames[i].seconds);
        gw_lua_end(&frame);
    }
    gw_lua_end(&frames);
    gw_lua_put_properties(&out, tile->properties);
    gw_lua_end(&out);
}

static void put_tile_layer(gw_lua_table *list, const gw_tile_layer *layer)
{
    gw_lua_table out = gw_lua_begin(list, NULL);
    gw_lua_put_text(&out, "id", layer->id);
    gw_lua_put_text(&out, "name", layer->name);
    gw_lua_put_number(&out, "order", layer->order);
    gw_lua_put_point(&out, "parallax", layer->parallax);
    put_axes(&out, layer->origin, layer->across, layer->down);
    gw_lua_put_point(&out, "odd_column", layer->odd_column);
    gw_lua_put_point(&out, "odd_row", layer->odd_row);
    gw_lua_put_flag(&out, "leftwards", layer->leftwards);
    gw_lua_put_flag(&out, "upwards", layer->upwards);
    gw_lua_put_number(&out, "opacity", layer->opacity);
    gw_lua_put_color(&out, "tint", layer->tint);
    gw_lua_put_properties(&out, layer->properties);
    gw_lua_table blocks = gw_lua_begin_lines(&out, "blocks");
    for (int i = 0; i < layer->block_count; i++) {
        const gw_tile_block *block = &layer->blocks[i];
        gw_lua_table entry = gw_lua_begin(&blocks, NULL);
        gw_lua_put_number(&entry, "column", block->column);
        gw_lua_put_number(&entry, "row", block->row);
        gw_lua_put_number(&entry, "width", block->width);
        gw_lua_put_number(&entry, "height", block->height);
        put_indices(&entry, "cells", block->cells, (size_t)block->width * (size_t)block->height);
        gw_lua_end(&entry);
    }
    gw_lua_end(&blocks);
    gw_lua_end(&out);
}

static void put_text_run(gw_lua_table *list, const gw_text_run *run)
{
    static const char *const anchors[] = {
        [GW_ANCHOR_START] = "start", [GW_ANCHOR_MIDDLE] = "middle", [GW_ANCHOR_END] = "end"};
    gw_lua_table out = gw_lua_begin(list, NULL);
    put_place(&out, run->order, run->layer, run->owner, run->parallax);
    gw_lua_put_text(&out, "text", run->text);
    gw_lua_put_text(&out, "font", run->font);
    gw_lua_put_number(&out, "size", run->size);
    gw_lua_put_number(&out, "weight", run->weight);
    gw_lua_put_flag(&out, "italic", run->italic);
    gw_lua_put_color(&out, "color", run->color);
    put_axes(&out, run->origin, run->across, run->down);
    gw_lua_put_text(&out, "anchor", anchors[run->anchor]);
    gw_lua_put_flag(&out, "continues", run->continues);
    gw_lua_end(&out);
}

static void put_picture_files(gw_lua_table *file, const gallery *seen, const gw_assets *assets)
{
    gw_lua_table out = gw_lua_begin_lines(file, "pictures");
    for (int i = 0; i < seen->pictures.count; i++) {
        picture named = seen->pictures.items[i];
        gw_bytes content = gw_find_picture(assets, named.source);
        if (!content.data && named.name != named.source) {
            content = gw_content_of_data_uri(seen->arena, named.source);
        }
        if (content.data) {
            gw_lua_put_bytes(&out, named.name, content);
        }
    }
    gw_lua_end(&out);
}

void gw_put_lua_art(gw_lua_table *file, const gw_level *level, const gw_assets *assets)
{
    gallery seen = {.arena = gw_arena_open(file->buffer->arena)};
    gw_lua_put_color(file, "background", level->background);
    gw_lua_put_point(file, "parallax_origin", level->parallax_origin);
    gw_lua_table list = gw_lua_begin_lines(file, "art_meshes");
    for (int i = 0; i < level->art_mesh_count; i++) {
        put_mesh(&list, &seen, level->art_meshes[i]);
    }
    gw_lua_end(&list);
    list = gw_lua_begin_lines(file, "images");
    for (int i = 0; i < level->image_count; i++) {
        put_image(&list, &seen, level->images[i]);
    }
    gw_lua_end(&list);
    list = gw_lua_begin_lines(file, "tiles");
    for (int i = 0; i < level->tile_count; i++) {
        put_tile(&list, &seen, level->tiles[i]);
    }
    gw_lua_end(&list);
    list = gw_lua_begin_lines(file, "tile_layers");
    for (int i = 0; i < level->tile_layer_count; i++) {
        put_tile_layer(&list, level->tile_layers[i]);
    }
    gw_lua_end(&list);
    list = gw_lua_begin_lines(file, "text_runs");
    for (int i = 0; i < level->text_run_count; i++) {
        put_text_run(&list, level->text_runs[i]);
    }
    gw_lua_end(&list);
    put_picture_files(file, &seen, assets);
    gw_arena_close(seen.arena);
}
