// Draws the library's lists of art, each mesh where its owner now stands, and the text among them.
#include "gui.h"
#include "scene.h"

#define ITALIC_SLANT 0.2

// A body or an entity that art may belong to.
typedef struct art_owner {
    const char *id;
    int body, entity; // one of them is -1
    bool has_art;
} art_owner;

static int compare_owners(const void *a, const void *b)
{
    return strcmp(((const art_owner *)a)->id, ((const art_owner *)b)->id);
}

static art_owner *find_owner(const scene *s, const char *id)
{
    art_owner key = {.id = id};
    return *id ? bsearch(&key, s->owners, (size_t)s->owner_count, sizeof key, compare_owners)
               : NULL;
}

// Art whose picture cannot be read does not count.
static void note_art(scene *s, const char *owner, const char *body, const char *source,
                     gw_color transparent)
{
    if (*source && !find_picture(&s->pictures, source, transparent).texture) {
        return;
    }
    s->has_art = true;
    art_owner *owners[] = {find_owner(s, owner), find_owner(s, body)};
    for (int i = 0; i < COUNT_OF(owners); i++) {
        if (owners[i]) {
            owners[i]->has_art = true;
        }
    }
}

void open_art(scene *s)
{
    const gw_level *level = s->world->level;
    s->owners = new_zeroed(level->body_count + level->entity_count, sizeof *s->owners);
    for (int i = 0; i < level->body_count; i++) {
        s->owners[s->owner_count++] = (art_owner){level->bodies[i]->id, i, .entity = -1};
    }
    for (int i = 0; i < level->entity_count; i++) {
        s->owners[s->owner_count++] = (art_owner){level->entities[i]->id, -1, .entity = i};
    }
    qsort(s->owners, (size_t)s->owner_count, sizeof *s->owners, compare_owners);
    for (int i = 0; level->tile_layer_count > 0 && i < level->tile_count; i++) {
        note_art(s, "", "", level->tiles[i]->source, level->tiles[i]->transparent);
    }
    s->has_tiles = s->has_art;
    for (int i = 0; i < level->art_mesh_count; i++) {
        const gw_art_mesh *mesh = level->art_meshes[i];
        note_art(s, mesh->owner, mesh->body, mesh->source, mesh->transparent);
    }
    for (int i = 0; i < level->image_count; i++) {
        const gw_image *image = level->images[i];
        note_art(s, image->owner, image->body, image->source, image->transparent);
    }
    for (int i = 0; i < level->text_run_count; i++) {
        note_art(s, level->text_runs[i]->owner, "", "", rgba(0));
    }
}

bool has_art(const scene *s, const char *id)
{
    const art_owner *owner = find_owner(s, id);
    const gw_terrain_body *part =
        owner ? NULL : gw_get_terrain_body(s->world->terrain, find_live_body(s->world, id));
    return owner ? owner->has_art : part && part->art_count > 0 && !s->painted;
}

// Sets the batch's stance. Returns false if the owner has been collected, or has gone.
static bool stand_with_owner(scene *s, const char *id, gw_vec2 parallax)
{
    const world *w = s->world;
    const art_owner *owner = find_owner(s, id);
    stance *at = &s->batch->stance;
    int body = owner ? owner->body : *id ? find_live_body(w, id) : 0;
    if ((body > 0 || (*id && !owner)) && !live_body(w, body)) {
        return false;
    }
    *at = stance_of(w, body);
    const enemy *chaser = owner ? enemy_of(w, owner->entity) : NULL;
    if (chaser) {
        at->origin = w->level->entities[owner->entity]->position;
        at->position = enemy_position(w, chaser);
    }
    gw_vec2 center =
        minus(times(plus(s->view.min, 1, s->view.max), 0.5), w->level->parallax_origin);
    at->position.x += (1 - parallax.x) * center.x;
    at->position.y += (1 - parallax.y) * center.y;
    return !owner || owner->entity < 0 || !w->collected[owner->entity] ||
           is_kind(w->level->entities[owner->entity], "goal");
}

static bool picture_repeats(const gw_art_mesh *mesh)
{
    for (int i = 0; i < mesh->vertex_count; i++) {
        if (fabsf(mesh->vertices[i].u - 0.5F) > 0.501F ||
            fabsf(mesh->vertices[i].v - 0.5F) > 0.501F) {
            return true;
        }
    }
    return false;
}

void draw_art_mesh(scene *s, const gw_art_mesh *mesh)
{
    paint used = PLAIN;
    if (*mesh->source) {
        picture found = find_picture(&s->pictures, mesh->source, mesh->transparent);
        if (!found.texture) {
            return;
        }
        used.texture = found.texture;
        used.size = mesh->pixel_uvs ? (gw_vec2){found.width, found.height} : used.size;
        // A map or a sprite is pixel art, which must not blur.
        bool is_crisp = mesh->pixel_uvs || s->world->level->art_mesh_count == 0;
        used.sampling = !mesh->pixel_uvs && picture_repeats(mesh) ? SAMPLE_REPEATING
                        : is_crisp                                ? SAMPLE_NEAREST
                                                                  : SAMPLE_CLAMPED;
    }
    use_paint(s->batch, used);
    add_art_mesh(s->batch, mesh);
}

static double width_of_text(const gw_text_run *run)
{
    return run->size * gui_lay_out_text(run->text, NULL, NULL);
}

typedef struct lettering {
    batch *batch;
    const gw_text_run *run;
    gw_vec2 start;
} lettering;

// A bold letter is struck twice.
static void add_glyph(void *context, gw_bounds box, gw_bounds uv)
{
    const lettering *l = context;
    gw_vec2 across = times(l->run->across, l->run->size);
    gw_vec2 down =
        plus(times(l->run->down, l->run->size), l->run->italic ? -ITALIC_SLANT : 0, across);
    for (int i = 0; i <= (l->run->weight >= 600); i++) {
        add_picture(l->batch, plus(plus(l->start, box.min.x + 0.04 * i, across), box.min.y, down),
                    times(across, box.max.x - box.min.x), times(down, box.max.y - box.min.y), uv,
                    l->run->color);
    }
}

// Draws the level's runs from `*next` on that lie behind an order. `pen` is where the last ended.
static void draw_text_behind(scene *s, int order, int *next, gw_vec2 *pen)
{
    const gw_level *level = s->world->level;
    for (; *next < level->text_run_count && level->text_runs[*next]->order < order; ++*next) {
        const gw_text_run *run = level->text_runs[*next];
        if (!run->continues) {
            double line = width_of_text(run);
            for (int i = *next + 1; i < level->text_run_count && level->text_runs[i]->continues;
                 i++) {
                line += width_of_text(level->text_runs[i]);
            }
            *pen = plus(run->origin, -line * (int)run->anchor / (int)GW_ANCHOR_END, run->across);
        }
        if (stand_with_owner(s, run->owner, run->parallax)) {
            use_paint(s->batch, (paint){.texture = gui_font_texture()});
            gui_lay_out_text(run->text, add_glyph, &(lettering){s->batch, run, *pen});
        }
        *pen = plus(*pen, width_of_text(run), run->across);
    }
}

void draw_level_art(scene *s, bool generated)
{
    const world *w = s->world;
    gw_draw_options options = gw_default_draw_options();
    options.view = s->view;
    options.seconds = w->seconds;
    options.generated = generated;
    gw_error error;
    gw_draw_list *list =
        required(gw_make_draw_list(w->level, w->terrain, &options, &error), &error);
    int next_run = generated ? w->level->text_run_count : 0;
    gw_vec2 pen = {0, 0};
    for (int i = 0; i < list->mesh_count; i++) {
        const gw_art_mesh *mesh = list->meshes[i];
        draw_text_behind(s, mesh->order, &next_run, &pen);
        if (stand_with_owner(s, mesh->owner, mesh->parallax)) {
            (generated ? draw_generated_mesh : draw_art_mesh)(s, mesh);
        }
    }
    draw_text_behind(s, INT32_MAX, &next_run, &pen);
    s->batch->stance = AS_DRAWN;
    gw_free(list);
}
