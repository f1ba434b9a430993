// Finds and opens the files that Tiled's files refer to.
#include "base/encoding.h"
#include "base/file.h"
#include "base/limits.h"
#include "base/text.h"
#include "codec/inflate.h"
#include "codec/png_reader.h"
#include "import/tiled/reader.h"
#include "math/vector.h"

#include <string.h>

const gw_tiled_file *gw_tiled_start(gw_arena *arena, const char *path, gw_report *report)
{
    gw_arena *scratch = gw_arena_open(arena);
    gw_tiled_reader reader = {.arena = arena,
                              .scratch = scratch,
                              .report = report,
                              .first_path = gw_copy_text(arena, path)};
    gw_tiled_file file = {GW_COPY(scratch, gw_tiled_reader, &reader, 1), reader.first_path,
                          gw_file_name(reader.first_path)};
    return GW_COPY(scratch, gw_tiled_file, &file, 1);
}

// Takes out each "./" and "folder/../", by the text alone, as Tiled does.
static void tidy(char *path)
{
    char *fixed = path + strspn(path, "/"); // no ".." undoes what lies before this
    char *end = fixed;
    for (const char *part = fixed; *part;) {
        size_t length = strcspn(part, "/");
        length += part[length] == '/';
        bool goes_up = gw_starts_with(part, "../");
        if (goes_up && end > fixed) {
            do {
                end--;
            } while (end > fixed && end[-1] != '/');
        } else if (*part != '/' && !gw_starts_with(part, "./")) {
            memmove(end, part, length);
            end += length;
            fixed = goes_up ? end : fixed;
        }
        part += length;
    }
    *end = '\0';
}

const char *gw_tiled_path(gw_arena *arena, const gw_tiled_file *file, const char *reference)
{
    if (!*reference || gw_starts_with(reference, "data:") || strstr(reference, "://")) {
        return gw_copy_text(arena, reference);
    }
    char *path =
        gw_copy_text(arena, gw_path_beside(file->reader->scratch, file->relative, reference));
    tidy(path);
    return path;
}

static const gw_tiled_file *locate(const gw_tiled_file *from, const char *reference)
{
    gw_tiled_reader *reader = from->reader;
    const char *relative = gw_tiled_path(reader->scratch, from, reference);
    gw_tiled_file file = {reader, gw_path_beside(reader->arena, reader->first_path, relative),
                          relative};
    return GW_COPY(reader->scratch, gw_tiled_file, &file, 1);
}

// Returns NULL if the file is missing.
static const gw_tiled_file *fetch(gw_arena *arena, gw_tiled_node from, const char *reference,
                                  const char *kind, gw_bytes *content)
{
    gw_report *report = from.file->reader->report;
    const gw_tiled_file *file = locate(from.file, reference);
    if (gw_read_reported(report, arena, file->path, content)) {
        return file;
    }
    // A path that holds only on the designer's machine.
    const char *name = gw_file_name(reference);
    const gw_tiled_file *beside = locate(from.file, name);
    if (!*name || !gw_read_reported(report, arena, beside->path, content)) {
        return NULL;
    }
    gw_warn(report, gw_tiled_place(from),
            "the %s '%s' is missing, so the '%s' beside this file is used; locate it in Tiled, "
            "and save",
            kind, reference, name);
    return beside;
}

gw_tiled_node gw_tiled_try_open(gw_arena *arena, gw_tiled_node from, const char *reference,
                                const char *kind)
{
    gw_bytes content;
    gw_tiled_node root = {.file = fetch(arena, from, reference, kind, &content)};
    if (!root.file) {
        return root;
    }
    const char *path = root.file->path;
    if (gw_is_gzip(content)) {
        content = gw_inflate(arena, content, (gw_place){.file = path});
    }
    gw_bytes text = gw_decode_text(arena, content);
    char first = *gw_skip_space(text.data);
    if (first == '<') {
        root.element = gw_parse_xml(arena, content, path).root;
    } else if (first == '{' || first == '[' || first == '/') {
        root.element = gw_tiled_json_tree(arena, text, path);
    }
    if (!root.element || !gw_same_text(root.element->name, kind)) {
        GW_TILED_FAIL(from,
                      "'%s' is not a Tiled %s; save it again from Tiled, or name another file",
                      path, kind);
    }
    return root;
}

gw_tiled_node gw_tiled_open(gw_arena *arena, gw_tiled_node from, const char *reference,
                            const char *kind)
{
    gw_tiled_node root = gw_tiled_try_open(arena, from, reference, kind);
    if (!root.element) {
        gw_fail(arena, GW_FILE_ERROR, gw_tiled_place(from),
                "the %s '%s' is missing; put it there, or open '%s' in Tiled and locate it", kind,
                locate(from.file, reference)->path, gw_file_name(from.file->path));
    }
    return root;
}

gw_tiled_node gw_tiled_open_part(gw_tiled_node from, const char *reference, const char *kind)
{
    gw_tiled_reader *reader = from.file->reader;
    const char *path = gw_tiled_path(reader->scratch, from.file, reference);
    gw_tiled_node root = gw_tiled_find(&reader->parts, path);
    if (!root.element || !gw_same_text(root.element->name, kind)) {
        root = gw_tiled_open(reader->scratch, from, reference, kind);
        gw_tiled_enter(&reader->parts, path, root);
    }
    return root;
}

bool gw_tiled_list_folder(gw_tiled_reader *reader, const char *folder, gw_string_array *names)
{
    const char *path = gw_path_beside(reader->scratch, reader->first_path, folder);
    return gw_list_folder(reader->scratch, *path ? path : ".", names);
}

gw_vec2 gw_tiled_picture_size(gw_arena *arena, const char *file, const char *source,
                              gw_report *report)
{
    gw_arena *work = gw_arena_open(arena);
    gw_bytes content;
    double sides[2] = {0, 0};
    if (!gw_starts_with(source, "data:") &&
        gw_read_reported(report, work, gw_path_beside(work, file, source), &content) &&
        content.size >= 24 && gw_looks_like_png(content)) {
        const uint8_t *header = (const uint8_t *)content.data + 16;
        for (int i = 0; i < 8; i++) {
            sides[i / 4] = 256 * sides[i / 4] + header[i];
        }
    }
    gw_arena_close(work);
    bool is_sane = gw_most(sides[0], sides[1]) <= GW_MOST_IMAGE_SIDE;
    return is_sane ? (gw_vec2){sides[0], sides[1]} : (gw_vec2){0, 0};
}
