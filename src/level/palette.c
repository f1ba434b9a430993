// The values and colour of a material that nobody declared.
#include "level/palette.h"

#include "base/table.h"
#include "base/text.h"
#include "level/properties.h"
#include "math/random.h"

static const struct {
    const char *name;
    uint32_t rgb;
} familiar[] = {
    {"ground", 0x8A6A4B}, {"dirt", 0x7A5638},   {"earth", 0x7A5638},  {"mud", 0x5E4632},
    {"grass", 0x6AB04C},  {"moss", 0x4F7F45},   {"sand", 0xE3C98A},   {"snow", 0xE8F0F6},
    {"ice", 0xA8DCEF},    {"water", 0x4A90D9},  {"glass", 0xBFE3E0},  {"lava", 0xE8542B},
    {"fire", 0xF28C28},   {"wood", 0xC08F52},   {"stone", 0x8D9299},  {"rock", 0x73716E},
    {"brick", 0xB25A44},  {"metal", 0x9BA7B4},  {"steel", 0x7F8C9B},  {"gold", 0xE6B837},
    {"rubber", 0x45474D}, {"bouncy", 0xE06FB4}, {"sticky", 0xD9C545}, {"slime", 0x8FD14F},
};

// A soft colour: one channel is high, another low, and the third anywhere between.
static gw_color color_of_hash(uint64_t hash)
{
    int high = (int)(hash % 3);
    int low = (high + 1 + (int)(hash >> 8 & 1)) % 3;
    uint8_t channels[3];
    channels[high] = (uint8_t)(180 + (hash >> 16) % 45);
    channels[low] = (uint8_t)(80 + (hash >> 28) % 35);
    channels[3 - high - low] = (uint8_t)(90 + (hash >> 40) % 110);
    return (gw_color){channels[0], channels[1], channels[2], 255};
}

static gw_color color_of_name(const char *name)
{
    for (int i = 0; i < GW_COUNT_OF(familiar); i++) {
        if (gw_same_text_any_case(name, familiar[i].name)) {
            uint32_t rgb = familiar[i].rgb;
            return (gw_color){(uint8_t)(rgb >> 16), (uint8_t)(rgb >> 8), (uint8_t)rgb, 255};
        }
    }
    return color_of_hash(gw_mix_bits(gw_hash_text(GW_HASH_START, name)));
}

gw_material gw_default_material(const char *name)
{
    return (gw_material){
        .name = name,
        .color = color_of_name(name),
        .texture = "",
        .friction = 0.6,
        .density = 1,
    };
}

gw_material *gw_copy_material(gw_arena *arena, const gw_material *material)
{
    gw_material *copy = GW_COPY(arena, gw_material, material, 1);
    copy->name = gw_copy_text(arena, material->name);
    copy->texture = gw_copy_text(arena, material->texture);
    const gw_edge_art **edge_art = GW_ALLOC(arena, const gw_edge_art *, material->edge_art_count);
    for (int i = 0; i < material->edge_art_count; i++) {
        gw_edge_art art = *material->edge_art[i];
        art.texture = gw_copy_text(arena, art.texture);
        edge_art[i] = GW_COPY(arena, gw_edge_art, &art, 1);
    }
    copy->edge_art = edge_art;
    copy->properties = gw_copy_properties(arena, material->properties);
    return copy;
}
