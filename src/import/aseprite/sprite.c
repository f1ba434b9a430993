// Reads the header, and each frame's chunks. Aseprite's docs/ase-file-specs.md has the layout.
#include "import/aseprite/sprite.h"

#include "base/limits.h"
#include "import/aseprite/cursor.h"

#include <string.h>

enum {
    HEADER_SIZE = 128,
    FRAME_MAGIC = 0xF1FA,
};

enum {
    OLD_PALETTE_CHUNK = 0x0004,
    SIX_BIT_PALETTE_CHUNK = 0x0011,
    LAYER_CHUNK = 0x2004,
    CEL_CHUNK = 0x2005,
    TAGS_CHUNK = 0x2018,
    PALETTE_CHUNK = 0x2019,
    USER_DATA_CHUNK = 0x2020,
    SLICE_CHUNK = 0x2022,
    TILESET_CHUNK = 0x2023,
};

enum {
    RAW_CEL,
    LINKED_CEL,
    PACKED_CEL,
    TILEMAP_CEL,
};

// Of the header, a layer, a slice and a tileset.
enum {
    HAS_LAYER_OPACITY = 1,
    ISOLATES_GROUPS = 2,
    IS_VISIBLE = 1,
    IS_BACKGROUND = 8,
    IS_REFERENCE = 64,
    HAS_CENTER = 1,
    HAS_PIVOT = 2,
    LINKS_TO_FILE = 1,
    HOLDS_TILES = 2,
    ZERO_IS_EMPTY = 4,
};

typedef struct reader {
    gw_sprite_cursor in;
    gw_sprite sprite;
    bool has_layer_opacity;
    bool has_new_palette;
    gw_sprite_palette *palette;
    int palette_frame;   // the one that `palette` was made for
    gw_user_data *owner; // what the next user data belongs to, or NULL
    int next_tag;        // the first that has had no user data yet
    gw_int_array groups; // those that the next layer may lie in, by depth
} reader;

bool gw_looks_like_aseprite(gw_bytes content)
{
    // The colour depth is asked for too, since text or gzip may have the magic number by chance.
    const uint8_t *bytes = content.data;
    return content.size >= 6 && memcmp(bytes + 4, "\xE0\xA5", 2) == 0 &&
           (content.size < 14 || (bytes[13] == 0 && bytes[12] % 8 == 0));
}

static void expect(const reader *r, bool holds, const char *fault)
{
    if (!holds) {
        gw_refuse_sprite(&r->in, fault);
    }
}

static void check_count(const reader *r, int count, int most, const char *what)
{
    if (count >= most) {
        gw_fail(r->in.arena, GW_OVER_LIMIT, (gw_place){.file = r->in.file},
                "the sprite has over %d %s; merge some, or split the file", most, what);
    }
}

// Returns the count of frames.
static int read_header(reader *r)
{
    gw_sprite_cursor *in = &r->in;
    gw_sprite *sprite = &r->sprite;
    gw_take_sprite_bytes(in, 6);
    int frame_count = gw_take_word(in);
    sprite->width = gw_take_word(in);
    sprite->height = gw_take_word(in);
    expect(r, frame_count > 0 && sprite->width > 0 && sprite->height > 0, "has no size or frames");
    int depth = gw_take_word(in);
    expect(r, depth == 8 || depth == 16 || depth == 32, "has an unknown colour mode");
    sprite->pixel_size = depth / 8;
    uint32_t flags = gw_take_dword(in);
    r->has_layer_opacity = flags & HAS_LAYER_OPACITY;
    sprite->isolates_groups = flags & ISOLATES_GROUPS;
    gw_take_sprite_bytes(in, 10);
    sprite->transparent_index = gw_take_byte(in);
    gw_take_sprite_bytes(in, 5);
    int across = gw_take_byte(in);
    int down = gw_take_byte(in);
    sprite->has_square_pixels = across == down || across == 0 || down == 0;
    gw_take_sprite_bytes(in, HEADER_SIZE - in->offset);
    if ((int64_t)sprite->width * sprite->height > gw_limits_of(in->arena)->pixels) {
        gw_fail(in->arena, GW_OVER_LIMIT, (gw_place){.file = in->file},
                "the sprite is %d x %d, and the limit is %d pixels; split the level" GW_OR_RAISE(
                    pixels),
                sprite->width, sprite->height, gw_limits_of(in->arena)->pixels);
    }
    return frame_count;
}

// A palette holds until a later frame changes it.
static gw_color *colors_to_change(reader *r)
{
    if (r->palette_frame != r->sprite.frames.count) {
        r->palette = GW_COPY(r->in.arena, gw_sprite_palette, r->palette, 1);
        r->palette_frame = r->sprite.frames.count;
    }
    return r->palette->colors;
}

static void read_old_palette(reader *r, bool has_six_bits)
{
    gw_color *colors = colors_to_change(r);
    int index = 0;
    for (int packets = gw_take_word(&r->in); packets > 0; packets--) {
        index += gw_take_byte(&r->in);
        for (int left = (gw_take_byte(&r->in) + 255) % 256 + 1; left > 0; left--, index++) {
            uint8_t rgb[3];
            for (int i = 0; i < 3; i++) {
                int value = gw_take_byte(&r->in);
                rgb[i] = (uint8_t)(has_six_bits ? value << 2 | value >> 4 : value);
            }
            if (index < 256) {
                colors[index] = (gw_color){rgb[0], rgb[1], rgb[2], 255};
            }
        }
    }
}

static void read_palette(reader *r)
{
    gw_color *colors = colors_to_change(r);
    r->has_new_palette = true;
    uint32_t size = gw_take_dword(&r->in);
    uint64_t first = gw_take_dword(&r->in);
    uint64_t last = gw_take_dword(&r->in);
    gw_take_sprite_bytes(&r->in, 8);
    for (uint64_t index = first; index <= last; index++) {
        bool has_name = gw_take_word(&r->in) & 1;
        const uint8_t *rgba = gw_take_sprite_bytes(&r->in, 4);
        if (index < 256) {
            colors[index] = (gw_color){rgba[0], rgba[1], rgba[2], rgba[3]};
        }
        gw_take_sprite_bytes(&r->in, has_name ? (uint64_t)gw_take_word(&r->in) : 0);
    }
    for (uint32_t index = size; index < 256; index++) {
        colors[index] = (gw_color){0, 0, 0, 0};
    }
}

static void read_layer(reader *r)
{
    gw_sprite_cursor *in = &r->in;
    gw_sprite *sprite = &r->sprite;
    int index = sprite->layers.count;
    check_count(r, index, GW_MOST_SPRITE_LAYERS, "layers");
    int flags = gw_take_word(in);
    int type = gw_take_word(in);
    int depth = gw_take_word(in);
    expect(r, depth <= r->groups.count, "lies in a group that is not there");
    check_count(r, depth, gw_limits_of(in->arena)->nesting, "groups within one another");
    gw_take_sprite_bytes(in, 4);
    gw_sprite_layer layer = {
        .parent = depth > 0 ? r->groups.items[depth - 1] : GW_NONE,
        .end = index + 1,
        .is_group = type == 1,
        .is_tilemap = type == 2,
        .is_visible = flags & IS_VISIBLE,
        .is_background = flags & IS_BACKGROUND,
        .is_reference = flags & IS_REFERENCE,
        .opacity = 255,
        .user_data.text = "",
    };
    int blend_mode = gw_take_word(in);
    int opacity = gw_take_byte(in);
    if (!layer.is_background && (!layer.is_group || sprite->isolates_groups)) {
        expect(r, blend_mode < GW_BLEND_MODE_COUNT, "has an unknown blend mode");
        layer.blend_mode = blend_mode;
        layer.opacity = r->has_layer_opacity ? opacity : 255;
    }
    gw_take_sprite_bytes(in, 3);
    layer.name = gw_take_sprite_string(in);
    layer.tileset = layer.is_tilemap ? gw_take_dword(in) : 0;
    GW_PUSH(in->arena, sprite->layers, layer);
    r->owner = &sprite->layers.items[index].user_data;
    r->groups.count = depth;
    for (int i = 0; i < depth; i++) {
        sprite->layers.items[r->groups.items[i]].end = index + 1;
    }
    if (layer.is_group) {
        GW_PUSH(in->arena, r->groups, index);
    }
}

static gw_bytes take_block(gw_sprite_cursor *in, uint64_t size)
{
    return (gw_bytes){gw_take_sprite_bytes(in, size), (size_t)size};
}

static void read_cel_image(reader *r, gw_cel *cel, int type)
{
    gw_sprite_cursor *in = &r->in;
    gw_sprite_image *image = &cel->image;
    image->width = gw_take_word(in);
    image->height = gw_take_word(in);
    image->item_size = r->sprite.pixel_size;
    image->is_packed = type != RAW_CEL;
    cel->is_tilemap = type == TILEMAP_CEL;
    if (cel->is_tilemap) {
        int bits = gw_take_word(in);
        expect(r, bits == 8 || bits == 16 || bits == 32, "has tiles of an unknown size");
        image->item_size = bits / 8;
        cel->masks.number = gw_take_dword(in);
        cel->masks.flip_x = gw_take_dword(in);
        cel->masks.flip_y = gw_take_dword(in);
        cel->masks.flip_diagonal = gw_take_dword(in);
        gw_take_sprite_bytes(in, 10);
    }
    uint64_t size = (uint64_t)image->width * (uint64_t)image->height * (uint64_t)image->item_size;
    image->bytes = take_block(in, image->is_packed ? in->end - in->offset : size);
}

static void read_cel(reader *r)
{
    gw_sprite_cursor *in = &r->in;
    gw_sprite *sprite = &r->sprite;
    check_count(r, sprite->cels.count, gw_limits_of(in->arena)->objects, "cels");
    gw_cel cel = {.frame = sprite->frames.count,
                  .layer = gw_take_word(in),
                  .link = GW_NONE,
                  .user_data.text = ""};
    expect(r, cel.layer < sprite->layers.count && !sprite->layers.items[cel.layer].is_group,
           "belongs to no layer");
    cel.x = (int)gw_take_signed(in, 2);
    cel.y = (int)gw_take_signed(in, 2);
    cel.opacity = gw_take_byte(in);
    int type = gw_take_word(in);
    expect(r, type <= TILEMAP_CEL, "is of an unknown type");
    cel.z_index = (int)gw_take_signed(in, 2);
    gw_take_sprite_bytes(in, 5);
    gw_sprite_layer *layer = &sprite->layers.items[cel.layer];
    if (type == LINKED_CEL) {
        cel.link = gw_take_word(in);
        expect(r, cel.link < cel.frame, "links to no earlier frame");
    } else {
        expect(r, layer->is_tilemap == (type == TILEMAP_CEL), "is not of its layer's kind");
        read_cel_image(r, &cel, type);
    }
    if (!layer->is_reference) {
        layer->has_cels = true;
        GW_PUSH(in->arena, sprite->cels, cel);
        r->owner = &sprite->cels.items[sprite->cels.count - 1].user_data;
    }
}

static void read_tags(reader *r, int frame_count)
{
    gw_sprite_cursor *in = &r->in;
    int count = gw_take_word(in);
    gw_take_sprite_bytes(in, 8);
    for (int i = 0; i < count; i++) {
        // A tag may reach past the last frame, where frames were deleted by a script.
        int first = gw_min(gw_take_word(in), frame_count - 1);
        int last = gw_min(gw_take_word(in), frame_count - 1);
        gw_take_sprite_bytes(in, 13);
        gw_sprite_tag tag = {
            gw_take_sprite_string(in), {first, gw_max(last - first + 1, 1)}, {.text = ""}};
        check_count(r, r->sprite.tags.count, GW_MOST_SPRITE_LAYERS, "tags");
        GW_PUSH(in->arena, r->sprite.tags, tag);
    }
}

static gw_vec2 take_point(gw_sprite_cursor *in)
{
    double x = (double)gw_take_signed(in, 4);
    return (gw_vec2){x, (double)gw_take_signed(in, 4)};
}

static gw_bounds take_rectangle(gw_sprite_cursor *in)
{
    gw_vec2 corner = take_point(in);
    gw_vec2 size = take_point(in);
    return (gw_bounds){corner, {corner.x + size.x, corner.y + size.y}};
}

static void read_slice(reader *r)
{
    gw_sprite_cursor *in = &r->in;
    check_count(r, r->sprite.slices.count, gw_limits_of(in->arena)->objects, "slices");
    uint32_t count = gw_take_dword(in);
    uint32_t flags = gw_take_dword(in);
    gw_take_dword(in);
    gw_slice slice = {.name = gw_take_sprite_string(in),
                      .has_center = flags & HAS_CENTER,
                      .has_pivot = flags & HAS_PIVOT,
                      .user_data.text = ""};
    for (uint32_t i = 0; i < count; i++) {
        gw_slice_key key = {.frame = gw_take_dword(in)};
        key.bounds = take_rectangle(in);
        key.center = slice.has_center ? take_rectangle(in) : key.center;
        key.pivot = slice.has_pivot ? take_point(in) : key.pivot;
        GW_PUSH(in->arena, slice.keys, key);
    }
    GW_PUSH(in->arena, r->sprite.slices, slice);
    r->owner = &r->sprite.slices.items[r->sprite.slices.count - 1].user_data;
}

static void read_tileset(reader *r)
{
    gw_sprite_cursor *in = &r->in;
    check_count(r, r->sprite.tilesets.count, GW_MOST_SPRITE_LAYERS, "tilesets");
    gw_sprite_tileset tileset = {.id = gw_take_dword(in)};
    uint32_t flags = gw_take_dword(in);
    int64_t count = gw_take_dword(in);
    tileset.zero_is_empty = flags & ZERO_IS_EMPTY;
    tileset.image = (gw_sprite_image){
        .width = gw_take_word(in), .item_size = r->sprite.pixel_size, .is_packed = true};
    tileset.tile_height = gw_take_word(in);
    expect(r, tileset.image.width > 0 && tileset.tile_height > 0, "has tiles of no size");
    expect(r, count * tileset.tile_height <= INT32_MAX, "has too many tiles");
    gw_take_sprite_bytes(in, 16);
    tileset.name = gw_take_sprite_string(in);
    gw_take_sprite_bytes(in, flags & LINKS_TO_FILE ? 8 : 0);
    if (flags & HOLDS_TILES) {
        tileset.tile_count = (int)count;
        tileset.image.height = tileset.tile_count * tileset.tile_height;
        tileset.image.bytes = take_block(in, gw_take_dword(in));
    }
    GW_PUSH(in->arena, r->sprite.tilesets, tileset);
}

// User data belongs to the chunk before it. After the first frame's palette, it is the sprite's,
// and after the list of tags comes one for each tag.
static void read_chunk(reader *r, int type, int frame_count)
{
    gw_user_data *owner = r->owner;
    gw_user_data *own = r->sprite.frames.count == 0 ? &r->sprite.user_data : NULL;
    r->owner = NULL;
    r->next_tag = type == USER_DATA_CHUNK ? r->next_tag : r->sprite.tags.count;
    switch (type) {
    case OLD_PALETTE_CHUNK:
    case SIX_BIT_PALETTE_CHUNK:
        r->in.part = "a palette";
        r->owner = own;
        if (!r->has_new_palette) {
            read_old_palette(r, type == SIX_BIT_PALETTE_CHUNK);
        }
        break;
    case PALETTE_CHUNK:
        r->in.part = "a palette";
        r->owner = own;
        read_palette(r);
        break;
    case LAYER_CHUNK:
        r->in.part = "a layer";
        read_layer(r);
        break;
    case CEL_CHUNK:
        r->in.part = "a cel";
        read_cel(r);
        break;
    case TAGS_CHUNK:
        r->in.part = "the list of tags";
        read_tags(r, frame_count);
        break;
    case SLICE_CHUNK:
        r->in.part = "a slice";
        read_slice(r);
        break;
    case TILESET_CHUNK:
        r->in.part = "a tileset";
        read_tileset(r);
        break;
    case USER_DATA_CHUNK:
        r->in.part = "some user data";
        if (r->next_tag < r->sprite.tags.count) {
            owner = &r->sprite.tags.items[r->next_tag++].user_data;
        }
        if (owner) {
            *owner = gw_take_user_data(&r->in);
        }
        break;
    default:
        break;
    }
}

// Narrows the cursor to a frame or a chunk, which begins with its size. Returns its end.
static size_t enter_block(gw_sprite_cursor *in, const char *part)
{
    in->part = part;
    size_t start = in->offset;
    uint32_t size = gw_take_dword(in);
    if (size < 6 || size > in->end - start) {
        in->offset = start;
        gw_refuse_sprite(in, size < 6 ? "has no size" : "is cut short");
    }
    return in->end = start + size;
}

static void read_frame(reader *r, int frame_count)
{
    gw_sprite_cursor *in = &r->in;
    size_t file_end = in->end;
    size_t frame_end = enter_block(in, "a frame");
    expect(r, gw_take_word(in) == FRAME_MAGIC, "is damaged");
    uint32_t old_count = (uint32_t)gw_take_word(in);
    int milliseconds = gw_take_word(in);
    gw_take_word(in);
    uint32_t new_count = gw_take_dword(in);
    for (uint32_t left = new_count ? new_count : old_count; left > 0; left--) {
        size_t chunk_end = enter_block(in, "a chunk");
        read_chunk(r, gw_take_word(in), frame_count);
        in->offset = chunk_end;
        in->end = frame_end;
    }
    in->offset = frame_end;
    in->end = file_end;
    GW_PUSH(in->arena, r->sprite.frames, (gw_sprite_frame){milliseconds, r->palette});
}

static uint64_t key_of_cel(int frame, int layer)
{
    return (uint64_t)frame * GW_MOST_SPRITE_LAYERS + (uint64_t)layer;
}

const gw_cel *gw_find_cel(const gw_sprite *sprite, int frame, int layer)
{
    uint64_t key = key_of_cel(frame, layer);
    int at = gw_find_keyed(sprite->cel_order, sprite->cels.count, key);
    bool found = at < sprite->cels.count && sprite->cel_order[at].key == key;
    return found ? &sprite->cels.items[sprite->cel_order[at].index] : NULL;
}

int gw_find_sprite_tileset(const gw_sprite *sprite, const gw_sprite_layer *layer)
{
    for (int i = 0; i < sprite->tilesets.count; i++) {
        if (sprite->tilesets.items[i].id == layer->tileset) {
            return i;
        }
    }
    return GW_NONE;
}

// Links lead to earlier frames, so the cel at the other end has its image already.
static void follow_links(gw_arena *arena, gw_sprite *sprite)
{
    sprite->cel_order = GW_ALLOC(arena, gw_keyed, sprite->cels.count);
    for (int i = 0; i < sprite->cels.count; i++) {
        const gw_cel *cel = &sprite->cels.items[i];
        sprite->cel_order[i] = (gw_keyed){key_of_cel(cel->frame, cel->layer), i};
    }
    gw_sort_keyed(arena, sprite->cel_order, sprite->cels.count);
    for (int i = 0; i < sprite->cels.count; i++) {
        gw_cel *cel = &sprite->cels.items[i];
        const gw_cel *original =
            cel->link == GW_NONE ? cel : gw_find_cel(sprite, cel->link, cel->layer);
        if (!original) {
            gw_place place = {.file = sprite->file,
                              .object = sprite->layers.items[cel->layer].name};
            gw_fail(arena, GW_BAD_INPUT, place,
                    "its cel in frame %d links to frame %d, which is empty; unlink the cel",
                    cel->frame + 1, cel->link + 1);
        }
        cel->is_tilemap = original->is_tilemap;
        cel->masks = original->masks;
        cel->image = original->image;
        cel->user_data = original->user_data;
    }
}

gw_sprite gw_read_sprite(gw_arena *arena, gw_bytes content, const char *file)
{
    reader r = {
        .in = {arena, file, content.data, 0, content.size, "the Aseprite file", 0},
        .sprite = {.file = file, .user_data.text = ""},
        .palette = GW_ZEROED(arena, gw_sprite_palette, 1),
    };
    int frame_count = read_header(&r);
    for (int i = 0; i < frame_count; i++) {
        read_frame(&r, frame_count);
    }
    follow_links(arena, &r.sprite);
    return r.sprite;
}
