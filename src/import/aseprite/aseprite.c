// Chooses the frames, and makes a drawing of their layers and slices.
#include "import/aseprite/aseprite.h"

#include "base/encoding.h"
#include "base/limits.h"
#include "base/number.h"
#include "import/aseprite/importer.h"
#include "import/find_materials.h"
#include "import/image/image.h"
#include "level/build.h"

typedef GW_ARRAY(gw_property) property_array;

static gw_property number_property(const char *key, double number)
{
    return (gw_property){.key = key, .type = GW_VALUE_NUMBER, .number = number, .text = ""};
}

// A tag's name wins over a frame's number, and its exact name over another letter case.
static gw_span choose_frames(const gw_sprite_importer *importer)
{
    const gw_sprite *sprite = &importer->sprite;
    if (gw_is_blank(importer->options.frame)) {
        return (gw_span){0, sprite->frames.count};
    }
    const char *wanted = gw_decode_option(importer->arena, importer->options.frame);
    const char **names = GW_ALLOC(importer->arena, const char *, sprite->tags.count);
    int found = GW_NONE;
    for (int i = sprite->tags.count - 1; i >= 0; i--) {
        names[i] = sprite->tags.items[i].name;
        bool is_exact = found != GW_NONE && gw_same_text(names[found], wanted);
        found =
            gw_same_text(names[i], wanted) || (!is_exact && gw_same_text_any_case(names[i], wanted))
                ? i
                : found;
    }
    if (found != GW_NONE) {
        return sprite->tags.items[found].frames;
    }
    double number;
    if (gw_parse_number(wanted, &number) && number >= 1 && number <= sprite->frames.count &&
        number == floor(number)) {
        return (gw_span){(int)number - 1, 1};
    }
    const char *advice =
        gw_format_text(importer->arena, "give a number from 1 to %d", sprite->frames.count);
    gw_fail(importer->arena, GW_BAD_INPUT, (gw_place){.file = sprite->file},
            "there is no frame or tag '%s'; %s%s%s", wanted, advice,
            sprite->tags.count > 0 ? ", or for a tag, " : "",
            sprite->tags.count > 0
                ? gw_advise_on_word(importer->arena, wanted, names, sprite->tags.count)
                : "");
}

// A record of a point or a rectangle in level space. A point is a rectangle of no size.
static gw_property place_property(const gw_sprite_importer *importer, const char *key,
                                  gw_bounds bounds, int member_count)
{
    double scale = importer->options.scale;
    const gw_property members[] = {
        number_property("x", bounds.min.x * scale),
        number_property("y", bounds.min.y * scale),
        number_property("width", (bounds.max.x - bounds.min.x) * scale),
        number_property("height", (bounds.max.y - bounds.min.y) * scale),
    };
    return (gw_property){
        .key = key,
        .type = GW_VALUE_RECORD,
        .text = "",
        .members = {GW_COPY(importer->arena, gw_property, members, member_count), member_count}};
}

// The latest key up to the frame. Until its first, the slice is not there.
static const gw_slice_key *key_of_slice(const gw_slice *slice, int frame)
{
    const gw_slice_key *latest = NULL;
    for (int i = 0; i < slice->keys.count; i++) {
        const gw_slice_key *key = &slice->keys.items[i];
        latest = key->frame <= (uint32_t)frame && (!latest || key->frame >= latest->frame) ? key
                                                                                           : latest;
    }
    return latest;
}

static void draw_slices(gw_sprite_importer *importer, int frame, int parent)
{
    gw_arena *arena = importer->arena;
    for (int i = 0; i < importer->sprite.slices.count; i++) {
        const gw_slice *slice = &importer->sprite.slices.items[i];
        gw_spend_on_sprite(&importer->renderer, slice->keys.count, 1);
        const gw_slice_key *key = key_of_slice(slice, frame);
        if (!key || key->bounds.max.x <= key->bounds.min.x ||
            key->bounds.max.y <= key->bounds.min.y) {
            continue;
        }
        gw_object object = gw_object_of_slice(importer, i, parent, key->bounds);
        property_array all = {0};
        if (slice->has_pivot) {
            GW_PUSH(arena, all,
                    place_property(importer, "pivot", (gw_bounds){key->pivot, key->pivot}, 2));
        }
        if (slice->has_center) {
            GW_PUSH(arena, all, place_property(importer, "center", key->center, 4));
        }
        for (int k = 0; k < object.attributes.count; k++) {
            GW_PUSH(arena, all, object.attributes.items[k]);
        }
        object.attributes = (gw_properties){all.items, all.count};
        GW_PUSH(arena, importer->drawing.objects, object);
    }
}

// A static body, which hands the frame's number, time and tag down to all that is in it.
static int add_frame_group(gw_sprite_importer *importer, int frame)
{
    gw_arena *arena = importer->arena;
    const gw_sprite *sprite = &importer->sprite;
    property_array all = {0};
    GW_PUSH(arena, all,
            (gw_property){.key = "static", .type = GW_VALUE_BOOL, .number = 1, .text = ""});
    GW_PUSH(arena, all, number_property("frame", frame + 1));
    GW_PUSH(arena, all,
            number_property("seconds", sprite->frames.items[frame].milliseconds / 1000.0));
    gw_user_data tag_data = {.text = ""};
    for (int i = sprite->tags.count - 1; i >= 0; i--) {
        const gw_sprite_tag *tag = &sprite->tags.items[i];
        if (frame >= tag->frames.first && frame < tag->frames.first + tag->frames.count) {
            GW_PUSH(arena, all,
                    (gw_property){.key = "animation", .type = GW_VALUE_TEXT, .text = tag->name});
            tag_data = tag->user_data;
            break;
        }
    }
    gw_object group = gw_plain_image_object(GW_OBJECT_GROUP, GW_NONE, importer->options.scale);
    group.element = "frame";
    group.label = gw_format_text(arena, "frame %d", frame + 1);
    group.is_typed = true;
    group.attributes =
        gw_with_user_data(arena, (gw_properties){all.items, all.count}, "animation_data", tag_data);
    GW_PUSH(arena, importer->drawing.objects, group);
    return importer->drawing.objects.count - 1;
}

static void check_options(const gw_sprite_importer *importer, gw_span frames)
{
    gw_arena *arena = importer->arena;
    const gw_sprite *sprite = &importer->sprite;
    bool wants_pixels = importer->load->wants_pixels;
    gw_place place = {.file = sprite->file};
    if (importer->options.each_frame && (importer->options.no_tags || wants_pixels)) {
        gw_fail(arena, GW_BAD_ARGUMENT, place,
                "the option 'each_frame' makes bodies, which %s cannot; leave one out",
                wants_pixels ? "a terrain of pixels" : "the option 'no_tags'");
    }
    // A layer is a group, a grid, a prototype for each material, and an image.
    double each = sprite->layers.count * (4.0 + importer->palette.swatches.count);
    if (frames.count * (each + sprite->slices.count) > gw_limits_of(arena)->objects) {
        gw_fail(
            arena, GW_OVER_LIMIT, place,
            "its frames, layers and slices come to over %d objects; use fewer" GW_OR_RAISE(objects),
            gw_limits_of(arena)->objects);
    }
    for (int i = 0; i < sprite->layers.count && wants_pixels; i++) {
        if (importer->roles[i].use == GW_LAYER_TERRAIN) {
            place.object = sprite->layers.items[i].name;
            gw_fail(arena, GW_BAD_INPUT, place,
                    "a terrain of pixels takes its materials from colours, and not from tags; "
                    "paint the layer in its material's colour, or use gw_load_level");
        }
    }
}

static void warn_of_losses(const gw_sprite_importer *importer)
{
    const gw_sprite *sprite = &importer->sprite;
    gw_report *report = &importer->load->report;
    if (!sprite->has_square_pixels) {
        gw_warn(report, (gw_place){.file = sprite->file},
                "its pixels are not square, and are read as if they were; resize the sprite, with "
                "a pixel ratio of 1:1");
    }
    for (int i = 0; i < sprite->layers.count; i++) {
        const gw_sprite_layer *layer = &sprite->layers.items[i];
        int tileset = layer->is_tilemap ? gw_find_sprite_tileset(sprite, layer) : GW_NONE;
        if (layer->is_tilemap && layer->has_cels &&
            (tileset == GW_NONE || sprite->tilesets.items[tileset].tile_count == 0)) {
            gw_warn(report, (gw_place){.file = sprite->file, .object = layer->name},
                    "its tiles are not in this file, so the layer is empty; save the tileset in "
                    "the sprite");
        }
    }
}

gw_level gw_load_aseprite(gw_request *load)
{
    gw_arena *arena = load->scratch;
    gw_sprite_importer importer = {
        .load = load,
        .arena = arena,
        .options = gw_with_defaults(load->options, GW_IMAGE_TOLERANCE),
        .sprite = gw_read_sprite(arena, load->content, load->file),
    };
    const gw_sprite *sprite = &importer.sprite;
    const gw_load_options *options = &importer.options;
    importer.renderer = gw_begin_rendering(arena, sprite);
    importer.palette = gw_find_materials(arena, load->path, options->materials, &load->report);
    gw_check_image_request(arena, load->file, &importer.palette, options->solid);
    gw_resolve_source_textures(&importer.palette, (gw_image_source){.path = load->path},
                               &load->report);
    gw_span frames = choose_frames(&importer);
    frames.count = options->each_frame ? frames.count : 1;
    gw_check_sprite_frames(&importer.renderer, frames);
    gw_find_layer_roles(&importer);
    check_options(&importer, frames);
    warn_of_losses(&importer);
    if (options->each_frame) {
        gw_note(&load->report, "frames: %d to %d, each a body", frames.first + 1,
                frames.first + frames.count);
    } else if (sprite->frames.count > 1) {
        gw_note(&load->report, "frame: %d of %d", frames.first + 1, sprite->frames.count);
    }

    importer.drawing = (gw_drawing){
        .file = load->file,
        .is_untraced = load->wants_pixels,
        .bounds.max = {sprite->width * options->scale, sprite->height * options->scale},
        .properties = sprite->user_data.properties,
    };
    for (int frame = frames.first; frame < frames.first + frames.count; frame++) {
        int parent = options->each_frame ? add_frame_group(&importer, frame) : GW_NONE;
        gw_draw_sprite_layers(&importer, frame, parent);
        draw_slices(&importer, frame, parent);
    }
    gw_level level = gw_build_level(&importer.drawing, &importer.palette, options, &load->report);
    gw_restack_images(&importer, &level);
    return level;
}
