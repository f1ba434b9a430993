// Recognises sources, and the files that people mistake for them.
#include "import/source_kind.h"

#include "base/array.h"
#include "base/encoding.h"
#include "base/text.h"
#include "codec/png_reader.h"
#include "import/aseprite/sprite.h"
#include "store/volume_file.h"

#define SAVE_AS_SVG "save the drawing as SVG, and use that file"
#define SAVE_AS_PNG "save it as PNG, and use that file"

static const struct {
    size_t offset;
    const char *signature, *what, *advice;
} strangers[] = {
    {0, "\xFF\xD8\xFF", "a JPEG image", SAVE_AS_PNG},
    {0, "GIF8", "a GIF image", SAVE_AS_PNG},
    {8, "WEBP", "a WebP image", SAVE_AS_PNG},
    {0, "BM", "a BMP image", SAVE_AS_PNG},
    {0, "II*", "a TIFF image", SAVE_AS_PNG},
    {0, "%PDF", "a PDF or Illustrator document", SAVE_AS_SVG},
    {0, "%!PS", "a PostScript document", SAVE_AS_SVG},
    {0, "\xC5\xD0\xD3\xC6", "a PostScript document", SAVE_AS_SVG},
    {0, "8BPS", "a Photoshop document", SAVE_AS_PNG},
    {0, "gimp xcf", "a GIMP document", SAVE_AS_PNG},
    {1, "\xFFKA", "an Affinity document", SAVE_AS_SVG},
    {0, "fig-kiwi", "a Figma document", SAVE_AS_SVG},
    {0, "PK\x03\x04", "a ZIP archive, or an editor's own document", "unpack it, or " SAVE_AS_SVG},
    {0, "\x1F\x8B", "compressed twice", "unpack it once"},
    {0, "VOX ", "a MagicaVoxel model", "stamp it in a recipe, as a shape of the type \"model\""},
    {0, "glTF", "a glTF model", "use the drawing that it was built from"},
    {0, "version https://git-lfs", "a Git LFS pointer", "fetch the real file with 'git lfs pull'"},
};

gw_source_kind gw_kind_of_source(gw_arena *arena, gw_bytes content, const char *file)
{
    gw_place place = {.file = file};
    if (gw_looks_like_png(content)) {
        return GW_SOURCE_PNG;
    }
    if (gw_looks_like_aseprite(content)) {
        return GW_SOURCE_ASEPRITE;
    }
    if (gw_is_saved_volume(content)) {
        return GW_SOURCE_VOLUME;
    }
    for (int i = 0; i < GW_COUNT_OF(strangers); i++) {
        size_t offset = strangers[i].offset;
        if (offset < content.size &&
            gw_starts_with((const char *)content.data + offset, strangers[i].signature)) {
            gw_fail(arena, GW_BAD_INPUT, place, "the file is %s, which is not a level; %s",
                    strangers[i].what, strangers[i].advice);
        }
    }
    gw_arena *scratch = gw_arena_open(arena);
    gw_bytes text = gw_decode_text(scratch, content);
    const char *start = gw_skip_space(text.data);
    char first = *start;
    if (start == (const char *)text.data + text.size) {
        gw_fail(arena, GW_BAD_INPUT, place, "the file is empty; save the level again");
    }
    bool is_comment = gw_starts_with(start, "//") || gw_starts_with(start, "/*");
    if (first != '<' && first != '{' && !is_comment) {
        gw_fail(arena, GW_BAD_INPUT, place,
                "the file is not an SVG drawing, a Tiled map, an LDtk project, a PNG, an Aseprite "
                "file, a recipe or a level's JSON; " SAVE_AS_SVG);
    }
    gw_arena_close(scratch);
    return first == '<' ? GW_SOURCE_XML : GW_SOURCE_JSON;
}

const char *gw_advise_on_json_key(const char *key, const char *otherwise)
{
    static const char *const signs[][2] = {
        {"materials", "it looks like a materials file, so give the level that it goes with"},
        {"frames", "it looks like the data of a sprite sheet, so give the Aseprite file itself"},
        {"neighbourLevels", "it looks like LDtk's simplified export, so give the .ldtk file"},
        {"asset", "it looks like a glTF model, so give the drawing that it was built from"},
        {"op", "it looks like an edit log, so give it as the option 'edits'"},
    };
    for (int i = 0; i < GW_COUNT_OF(signs); i++) {
        if (gw_same_text(key, signs[i][0])) {
            return signs[i][1];
        }
    }
    return otherwise;
}
