// The draw list, as meshes under the nodes that they move with.
//
// Godot draws by z_index and then in the order of the tree, where the art that stands still comes
// before the bodies and entities. So z_index rises only where the drawing's order goes back up the
// tree. It is 0 at the last art that has an owner or is solid, where a game's own nodes belong.
#include "export/godot/writer.h"

#include "base/sort.h"
#include "codec/picture_file.h"
#include "export/art_pictures.h"
#include "export/godot/resources.h"
#include "terrain/art/draw_list.h"
#include "terrain/art/quads.h"

#define MOST_Z 4000        // Godot's is 4096
#define REPEAT_MARGIN 8192 // pixels round the level that a repeating picture fills

// A mesh, an animation or a line of text.
typedef struct item {
    int order;
    const char *layer, *owner;
    gw_vec2 parallax;
    bool is_solid;
    const gw_art_mesh *mesh;
    const gw_tile *tile;     // that is animated
    gw_growing_mesh *frames; // one for each of the tile's
    int text_run;            // the index of the first, if it is neither
    int object;              // its owner, or GW_NONE
    int z;
} item;

typedef struct art_writer {
    gw_scene_writer *writer;
    gw_arena *arena;
    gw_scene_textures textures;
    GW_ARRAY(item) items;
} art_writer;

static item item_of_mesh(const gw_art_mesh *mesh)
{
    return (item){mesh->order, mesh->layer, mesh->owner, mesh->parallax, .is_solid = *mesh->body};
}

// `index` is that of the item which collects such quads, or GW_NONE until there is one.
static void add_frame(art_writer *work, int *index, const gw_tile *tile, int frame, gw_quad quad)
{
    if (*index == GW_NONE) {
        item made = item_of_mesh(&quad.style);
        made.tile = tile;
        made.frames = GW_ZEROED(work->arena, gw_growing_mesh, tile->frame_count);
        *index = work->items.count;
        GW_PUSH(work->arena, work->items, made);
    }
    gw_growing_mesh *mesh = &work->items.items[*index].frames[frame];
    mesh->style = quad.style;
    gw_add_art_polygon(work->arena, mesh, quad.corners, 4);
}

static void list_animated_cells(art_writer *work, const gw_tile_layer *layer)
{
    const gw_level *level = work->writer->level;
    int *item_of_tile = gw_filled_ints(work->arena, level->tile_count, GW_NONE);
    for (int i = 0; i < layer->block_count; i++) {
        const gw_tile_block *block = &layer->blocks[i];
        for (int row = block->row; row < block->row + block->height; row++) {
            for (int column = block->column; column < block->column + block->width; column++) {
                int index = block->cells[gw_cell_index(block, column, row)];
                for (int f = 0; index >= 0 && f < level->tiles[index]->frame_count; f++) {
                    const gw_tile *tile = level->tiles[index];
                    const gw_tile *shown = level->tiles[tile->frames[f].tile];
                    add_frame(work, &item_of_tile[index], tile, f,
                              gw_quad_of_tile(layer, tile, shown, column, row));
                }
            }
        }
    }
}

static void list_animated_image(art_writer *work, gw_image image)
{
    const gw_level *level = work->writer->level;
    const gw_tile *tile = level->tiles[image.tile];
    int index = GW_NONE;
    for (int f = 0; f < tile->frame_count; f++) {
        image.source = level->tiles[tile->frames[f].tile]->source;
        image.crop = level->tiles[tile->frames[f].tile]->crop;
        add_frame(work, &index, tile, f, gw_quad_of_image(&image, level->bounds));
    }
}

// Lists the animations, and returns the level without them.
static gw_level take_animations(art_writer *work)
{
    static const gw_tile blank = {.source = ""};
    const gw_level *level = work->writer->level;
    gw_level still = *level;
    const gw_tile **tiles = GW_ALLOC(work->arena, const gw_tile *, level->tile_count);
    for (int i = 0; i < level->tile_count; i++) {
        tiles[i] = level->tiles[i]->frame_count > 0 ? &blank : level->tiles[i];
    }
    const gw_image **images = GW_ALLOC(work->arena, const gw_image *, level->image_count);
    still.tiles = tiles;
    still.images = images;
    still.image_count = 0;
    for (int i = 0; i < level->image_count; i++) {
        const gw_image *image = level->images[i];
        if (image->tile >= 0 && tiles[image->tile] == &blank) {
            list_animated_image(work, *image);
        } else {
            images[still.image_count++] = image;
        }
    }
    for (int i = 0; i < level->tile_layer_count; i++) {
        list_animated_cells(work, level->tile_layers[i]);
    }
    return still;
}

static void list_mesh(art_writer *work, const gw_art_mesh *mesh)
{
    item made = item_of_mesh(mesh);
    made.mesh = mesh;
    GW_PUSH(work->arena, work->items, made);
}

static void list_background(art_writer *work, gw_bounds bounds, gw_color color)
{
    gw_quad *quad = GW_ZEROED(work->arena, gw_quad, 1);
    gw_vec2 corners[4];
    gw_transform_corners(gw_scaling(1, 1), bounds, corners);
    for (int i = 0; i < 4; i++) {
        quad->corners[i] = gw_make_art_vertex(corners[i], color, (gw_vec2){0, 0});
    }
    quad->style = gw_plain_style(-1);
    quad->style.layer = "background";
    gw_art_mesh mesh = gw_mesh_of_quad(quad);
    list_mesh(work, GW_COPY(work->arena, gw_art_mesh, &mesh, 1));
}

static void list_items(art_writer *work)
{
    const gw_level *level = work->writer->level;
    gw_level still = take_animations(work);
    still.bounds = gw_bounds_grow(level->bounds, REPEAT_MARGIN);
    gw_draw_list list = gw_list_art(work->arena, &still, NULL, &(gw_draw_options){0});
    if (list.mesh_count + work->items.count == 0) {
        list = gw_art_to_export(work->arena, level);
    }
    if (level->background.a > 0) {
        list_background(work, level->bounds, level->background);
    }
    for (int i = 0; i < list.mesh_count; i++) {
        list_mesh(work, list.meshes[i]);
    }
    for (int i = 0; i < level->text_run_count; i++) {
        const gw_text_run *run = level->text_runs[i];
        if (i == 0 || !run->continues) {
            GW_PUSH(work->arena, work->items,
                    (item){run->order, run->layer, run->owner, run->parallax, .text_run = i});
        }
    }
}

// Sorts the items from back to front, and gives each its object and its z.
static item *stack_items(const art_writer *work)
{
    const gw_level *level = work->writer->level;
    gw_table object_of_id = {0};
    for (int i = 0; i < level->body_count + level->entity_count; i++) {
        const char *id = i < level->body_count ? level->bodies[i]->id
                                               : level->entities[i - level->body_count]->id;
        *gw_table_slot(work->arena, &object_of_id, id) = i;
    }
    int count = work->items.count;
    gw_keyed *by_order = GW_ALLOC(work->arena, gw_keyed, count);
    for (int i = 0; i < count; i++) {
        by_order[i] = (gw_keyed){(uint64_t)((int64_t)work->items.items[i].order - INT32_MIN), i};
    }
    gw_sort_keyed(work->arena, by_order, count);
    item *stack = GW_ALLOC(work->arena, item, count);
    int zero = 0;
    for (int i = 0; i < count; i++) {
        item *next = &stack[i];
        *next = work->items.items[by_order[i].index];
        next->object = *next->owner ? gw_table_get(&object_of_id, next->owner) : GW_NONE;
        next->z = i == 0 ? 0 : next[-1].z + (next->object < next[-1].object);
        zero = next->object != GW_NONE || next->is_solid ? next->z : zero;
    }
    for (int i = 0; i < count; i++) {
        stack[i].z = (int)gw_clamp(stack[i].z - zero, -MOST_Z, MOST_Z);
    }
    if (count > 0 && zero > MOST_Z) {
        gw_warn_in_scene(work->writer, "", "",
                         "the art needs more values of z_index than Godot has, so the furthest may "
                         "be out of order; gather the moving things on layers of their own");
    }
    return stack;
}

// Ends the properties of a MeshInstance2D. One whose picture is missing stays empty.
static void set_mesh(art_writer *work, const gw_art_mesh *mesh)
{
    gw_scene_text *scene = &work->writer->scene;
    gw_scene_texture texture = {0};
    if (*mesh->source) {
        texture = gw_add_texture(scene, &work->textures, mesh->source, mesh->transparent);
        if (texture.id == GW_NONE) {
            return;
        }
        if (texture.is_jpeg) {
            gw_warn_in_scene(work->writer, gw_picture_title(mesh->source), "",
                             "Godot shows a JPEG within a scene, but first logs that it is no PNG; "
                             "save it as a PNG to avoid that");
        }
        gw_set_resource(scene, "texture", texture.id);
        gw_append(&scene->nodes, mesh->pixel_uvs ? "texture_filter = 1\n" : ""); // nearest
        gw_append(&scene->nodes, gw_picture_repeats(mesh) ? "texture_repeat = 2\n" : "");
    }
    gw_set_resource(scene, "mesh", gw_add_art_resource(scene, mesh, texture.size));
}

static void add_frames(art_writer *work, const char *parent, const item *animation)
{
    gw_scene_text *scene = &work->writer->scene;
    int count = animation->tile->frame_count;
    double *seconds = GW_ALLOC(work->arena, double, count);
    for (int i = 0; i < count; i++) {
        seconds[i] = animation->tile->frames[i].seconds;
    }
    gw_set_script(scene, "animation");
    gw_set_numbers(&scene->nodes, "seconds", "PackedFloat64Array", seconds, count);
    for (int i = 0; i < count; i++) {
        gw_art_mesh mesh = gw_mesh_so_far(&animation->frames[i]);
        gw_begin_node(scene, parent, "frame", "MeshInstance2D");
        gw_append(&scene->nodes, i > 0 ? "visible = false\n" : "");
        if (*mesh.source) {
            set_mesh(work, &mesh);
        }
    }
}

static void add_item(art_writer *work, const char *parent, const item *art)
{
    gw_scene_text *scene = &work->writer->scene;
    const gw_level *level = work->writer->level;
    const char *name = *art->layer && art->object == GW_NONE ? art->layer : "art";
    gw_transform to_parent = gw_scaling(1, 1);
    if (art->object != GW_NONE) {
        const gw_scene_object *owner = &work->writer->objects[art->object];
        if (owner->is_instance) {
            return;
        }
        parent = owner->path;
        to_parent = gw_inverse(owner->frame);
    }
    if (!gw_same_vec2(art->parallax, (gw_vec2){1, 1})) {
        if (art->object != GW_NONE) { // the script needs a parent in level space
            parent = gw_begin_node(scene, parent, name, "Node2D");
            gw_set_transform(&scene->nodes, to_parent);
            to_parent = gw_scaling(1, 1);
        }
        parent = gw_begin_node(scene, parent, name, "Node2D");
        gw_set_script(scene, "parallax");
        gw_set_vector(&scene->nodes, "factor", art->parallax);
        if (!gw_same_vec2(level->parallax_origin, (gw_vec2){0, 0})) {
            gw_set_vector(&scene->nodes, "origin", level->parallax_origin);
        }
    }
    const char *path = gw_begin_node(scene, parent, name, art->mesh ? "MeshInstance2D" : "Node2D");
    gw_set_number(&scene->nodes, "z_index", art->z);
    if (!art->mesh && !art->tile) {
        gw_add_label(scene, path, to_parent, level->text_runs + art->text_run,
                     level->text_run_count - art->text_run);
        return;
    }
    gw_set_transform(&scene->nodes, to_parent);
    if (art->mesh) {
        set_mesh(work, art->mesh);
    } else {
        add_frames(work, path, art);
    }
}

void gw_add_scene_art(gw_scene_writer *writer, const char *parent)
{
    art_writer work = {writer, writer->scene.arena, .textures.assets = writer->options->assets};
    list_items(&work);
    const item *stack = stack_items(&work);
    for (int i = 0; i < work.items.count; i++) {
        add_item(&work, parent, &stack[i]);
    }
}
