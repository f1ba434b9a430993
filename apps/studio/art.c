// The source's own pictures: placed images and layers of tiles. Blasts cut holes in the tiles.
#include "scene.h"

typedef struct tile_art {
    GLuint texture;
    gw_bounds uv;
} tile_art;

// A little within the crop, so that rounding never reaches the next tile of a sheet.
static tile_art art_of(scene *s, const char *source, gw_crop crop, gw_color transparent)
{
    picture found = find_picture(&s->pictures, source, transparent);
    if (!found.texture || crop.width == 0) {
        return (tile_art){found.texture, {{0, 0}, {1, 1}}};
    }
    const double inset = 0.02;
    return (tile_art){found.texture,
                      {{(crop.x + inset) / found.width, (crop.y + inset) / found.height},
                       {(crop.x + crop.width - inset) / found.width,
                        (crop.y + crop.height - inset) / found.height}}};
}

void open_art(scene *s)
{
    const gw_level *level = s->world->level;
    tile_art *tiles = new_zeroed(level->tile_count, sizeof *tiles);
    bool any = false;
    for (int i = 0; i < level->tile_count; i++) {
        const gw_tile *tile = level->tiles[i];
        tiles[i] = art_of(s, tile->source, tile->crop, tile->transparent);
        any |= tiles[i].texture != 0;
    }
    s->tiles = any && level->tile_layer_count > 0 ? tiles : NULL;
    if (!s->tiles) {
        free(tiles);
    }
}

bool has_picture(scene *s, const char *owner)
{
    const gw_level *level = s->world->level;
    for (int i = 0; *owner && i < level->image_count; i++) {
        const gw_image *image = level->images[i];
        if (strcmp(image->owner, owner) == 0) {
            return find_picture(&s->pictures, image->source, image->transparent).texture != 0;
        }
    }
    return false;
}

static int shown_tile(const scene *s, int index)
{
    const gw_tile *tile = s->world->level->tiles[index];
    double period = 0;
    for (int i = 0; i < tile->frame_count; i++) {
        period += tile->frames[i].seconds;
    }
    double left = period > 0 ? fmod(s->world->seconds, period) : 0;
    for (int i = 0; i < tile->frame_count; i++) {
        if ((left -= tile->frames[i].seconds) < 0) {
            return tile->frames[i].tile;
        }
    }
    return index;
}

static gw_vec2 parallax_shift(const scene *s, gw_vec2 parallax)
{
    gw_vec2 center = times(plus(s->view.min, 1, s->view.max), 0.5);
    return (gw_vec2){(1 - parallax.x) * center.x, (1 - parallax.y) * center.y};
}

static gw_color faded(gw_color tint, double opacity)
{
    tint.a = (uint8_t)(tint.a * clamped(opacity, 0, 1));
    return tint;
}

static void draw_cell(scene *s, const gw_tile_layer *layer, int index, gw_vec2 cell)
{
    const gw_tile *tile = s->world->level->tiles[index];
    gw_vec2 origin = plus(cell, 1, tile->origin);
    double reach =
        fabs(tile->across.x) + fabs(tile->across.y) + fabs(tile->down.x) + fabs(tile->down.y);
    if (is_in_view(s, (gw_bounds){plus(origin, -reach, (gw_vec2){1, 1}),
                                  plus(origin, reach, (gw_vec2){1, 1})})) {
        tile_art art = s->tiles[shown_tile(s, index)];
        use_paint(s->batch, (paint){.texture = art.texture});
        add_picture(s->batch, origin, tile->across, tile->down, art.uv,
                    faded(layer->tint, art.texture ? layer->opacity : 0));
    }
}

static void draw_block(scene *s, const gw_tile_layer *layer, const gw_tile_block *block)
{
    gw_vec2 shift = parallax_shift(s, layer->parallax);
    int passes = layer->odd_column.y != 0 ? 2 : 1;
    for (int r = 0; r < block->height * passes; r++) {
        int row = layer->upwards ? block->height - 1 - r / passes : r / passes;
        for (int c = 0; c < block->width; c++) {
            int column = layer->leftwards ? block->width - 1 - c : c;
            int index = block->cells[row * block->width + column];
            bool is_lower = ((block->column + column) % 2 != 0) == (layer->odd_column.y > 0);
            if (index >= 0 && (passes == 1 || is_lower == r % 2)) {
                gw_vec2 cell = gw_cell_position(layer, block->column + column, block->row + row);
                draw_cell(s, layer, index, plus(cell, 1, shift));
            }
        }
    }
}

// Returns false if its owner has been collected.
static bool stand_with_owner(scene *s, const char *owner)
{
    const world *w = s->world;
    for (int i = 0; *owner && i < w->level->entity_count; i++) {
        if (w->collected[i] && strcmp(w->level->entities[i]->id, owner) == 0) {
            return false;
        }
    }
    for (int i = 1; *owner && i < w->level->body_count; i++) {
        if (strcmp(w->level->bodies[i]->id, owner) == 0) {
            s->batch->stance =
                stance_of(w, gw_chipmunk_body(w->placed, i), w->level->bodies[i]->origin);
        }
    }
    return true;
}

static void draw_image(scene *s, const gw_image *image)
{
    tile_art art =
        s->tiles && image->tile >= 0 && s->world->level->tiles[image->tile]->frame_count > 0
            ? s->tiles[shown_tile(s, image->tile)]
            : art_of(s, image->source, image->crop, image->transparent);
    gw_vec2 origin = plus(image->origin, 1, parallax_shift(s, image->parallax));
    gw_vec2 across = image->across;
    gw_vec2 down = image->down;
    if (image->repeat_x && across.x > 0) {
        art.uv.min.x = (s->view.min.x - origin.x) / across.x;
        art.uv.max.x = (s->view.max.x - origin.x) / across.x;
        origin.x = s->view.min.x;
        across.x = s->view.max.x - origin.x;
    }
    if (image->repeat_y && down.y > 0) {
        art.uv.min.y = (s->view.min.y - origin.y) / down.y;
        art.uv.max.y = (s->view.max.y - origin.y) / down.y;
        origin.y = s->view.min.y;
        down.y = s->view.max.y - origin.y;
    }
    if (art.texture && stand_with_owner(s, image->owner)) {
        use_paint(s->batch, (paint){.texture = art.texture});
        add_picture(s->batch, origin, across, down, art.uv, faded(image->tint, image->opacity));
        s->batch->stance = AS_DRAWN;
    }
}

static void stencil_damage(scene *s)
{
    const world *w = s->world;
    use_paint(s->batch, PLAIN);
    flush_batch(s->batch);
    glEnable(GL_STENCIL_TEST);
    glStencilFunc(GL_ALWAYS, 1, 1);
    glStencilOp(GL_KEEP, GL_KEEP, GL_REPLACE);
    for (int i = 0; i < w->crater_count; i++) {
        add_ellipse(s->batch, w->craters[i].center, w->craters[i].radius, w->craters[i].radius,
                    rgba(0));
    }
    for (int i = 0; i < w->rubble_count; i++) {
        const gw_body *body = w->rubble[i].report->body;
        for (int r = 0; body && r < body->region_count; r++) {
            add_region(s, &body->regions[r], 0, rgba(0));
        }
    }
    flush_batch(s->batch);
    glStencilFunc(GL_EQUAL, 0, 1);
    glStencilOp(GL_KEEP, GL_KEEP, GL_KEEP);
    glDisable(GL_STENCIL_TEST);
}

void draw_art(scene *s)
{
    const gw_level *level = s->world->level;
    stencil_damage(s);
    int image = 0;
    for (int i = 0; s->tiles && i < level->tile_layer_count; i++) {
        const gw_tile_layer *layer = level->tile_layers[i];
        for (; image < level->image_count && level->images[image]->order < layer->order; image++) {
            draw_image(s, level->images[image]);
        }
        flush_batch(s->batch);
        glEnable(GL_STENCIL_TEST);
        for (int b = 0; b < layer->block_count; b++) {
            draw_block(s, layer, &layer->blocks[b]);
        }
        flush_batch(s->batch);
        glDisable(GL_STENCIL_TEST);
    }
    for (; image < level->image_count; image++) {
        draw_image(s, level->images[image]);
    }
    use_paint(s->batch, PLAIN);
}
