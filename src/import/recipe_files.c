#include "import/recipe_files.h"

#include "base/file.h"
#include "base/text.h"
#include "codec/png_reader.h"
#include "import/vox/vox.h"
#include "store/recipe_reader.h"
#include "volume/height_image.h"

typedef struct named_model {
    gw_voxel_model *model;
    const char *file;
} named_model;

typedef struct file_loader {
    gw_request *load;
    GW_ARRAY(named_model) models;
} file_loader;

// Rec. 601 luma, of the colour over black.
static uint16_t height_of(gw_samples color)
{
    uint32_t luma = (299 * color.r + 587 * color.g + 114 * color.b + 500) / 1000;
    return (uint16_t)(luma * color.a / GW_FULL_SAMPLE);
}

static const gw_height_image *read_heights(gw_arena *arena, gw_bytes content, const char *file)
{
    if (!gw_looks_like_png(content)) {
        gw_fail(arena, GW_BAD_INPUT, (gw_place){.file = file},
                "the heightmap is not a PNG; save it as one, in grey of 8 or 16 bits");
    }
    gw_arena *scratch = gw_arena_open(arena);
    gw_png *png = gw_open_png(scratch, content, file, 1);
    uint16_t *samples = GW_ALLOC(arena, uint16_t, png->width * png->height);
    gw_height_image image = {png->width, png->height, samples};
    for (int y = 0; y < png->height; y++) {
        const uint8_t *row = gw_next_png_row(png);
        for (int x = 0; x < png->width; x++) {
            *samples++ = height_of(gw_png_samples(png, gw_png_pixel(png, row, x)));
        }
    }
    gw_arena_close(scratch);
    return GW_COPY(arena, gw_height_image, &image, 1);
}

// Tells the designer what each colour became, and so which materials the recipe lacks.
static void note_colors(gw_request *load, const char *file, const gw_voxel_model *model,
                        const gw_recipe *recipe)
{
    bool is_used[GW_MODEL_COLORS] = {false};
    for (int i = 0; i < model->size.x * model->size.y * model->size.z; i++) {
        is_used[model->cells[i]] = true;
    }
    gw_buffer list = {.arena = load->scratch};
    for (int i = 1; i < GW_MODEL_COLORS; i++) {
        gw_color color = model->colors[i];
        if (is_used[i]) {
            gw_append_format(&list, "%s#%02x%02x%02x is nearest to %s", list.size ? ", " : "",
                             color.r, color.g, color.b,
                             recipe->materials[model->materials[i]]->name);
        }
    }
    gw_note(&load->report, "%s: %d x %d x %d cubes; %s", gw_file_name(file), model->size.x,
            model->size.y, model->size.z, gw_buffer_text(&list));
}

static void load_file(void *context, gw_setting_type type, gw_value *value, gw_place place)
{
    file_loader *loader = context;
    gw_request *load = loader->load;
    if (type == GW_SETTING_DRAWING) {
        value->drawing = gw_load_shape(load, value->text, place);
        return;
    }
    const char *file = gw_path_beside(load->scratch, load->path ? load->path : "", value->text);
    gw_arena *scratch = gw_arena_open(load->scratch);
    gw_bytes content;
    if (!gw_read_reported(&load->report, scratch, file, &content)) {
        gw_fail(scratch, GW_FILE_ERROR, place,
                "there is no file '%s'; give its path from the recipe's folder", file);
    }
    if (type == GW_SETTING_HEIGHTS) {
        value->heights = read_heights(load->scratch, content, file);
    } else {
        gw_voxel_model *model = gw_read_vox(load->scratch, content, file);
        GW_PUSH(load->scratch, loader->models, (named_model){model, file});
        value->model = model;
    }
    gw_arena_close(scratch);
}

gw_recipe gw_read_recipe_and_files(gw_request *load)
{
    file_loader loader = {.load = load};
    gw_recipe recipe =
        gw_read_recipe(load->scratch, load->content, load->file, load_file, &loader, &load->report);
    bool is_water[GW_MOST_VOLUME_MATERIALS] = {false};
    gw_mark_water_materials(&recipe, is_water);
    for (int i = 0; i < loader.models.count; i++) {
        named_model one = loader.models.items[i];
        gw_match_model_colors(one.model, recipe.materials, recipe.material_count, is_water);
        note_colors(load, one.file, one.model, &recipe);
    }
    return recipe;
}
