// Building a drawing's colliders, and its art, beside merely painting it. Both are timed as whole
// processes.
#include "bench.h"

#include "base/file.h"
#include "base/text.h"

static double our_build(void *path)
{
    return run_program(
        (const char *[]){COMMAND, "build", *(const char **)path, "--threads=1", NULL});
}

static double our_build_with_art(void *path)
{
    return run_program(
        (const char *[]){COMMAND, "build", *(const char **)path, "--art", "--threads=1", NULL});
}

static double peer_paint(void *path)
{
    return run_program((const char *[]){"rsvg-convert", "--width=1000", "--keep-aspect-ratio",
                                        *(const char **)path, NULL});
}

static gw_string_array drawings(gw_arena *arena)
{
    gw_string_array paths = files_matching(arena, CORPUS "/svg/real/*.svg");
    if (paths.count == 0) {
        paths = files_matching(arena, PROJECT_FOLDER "/examples/levels/*.svg");
    }
    return paths;
}

void bench_svg(gw_arena *arena)
{
    gw_string_array paths = drawings(arena);
    for (int i = 0; i < paths.count; i++) {
        timing result = race(our_build, peer_paint, &paths.items[i], 5);
        gw_bytes content;
        gw_read_file(arena, paths.items[i], &content);
        print_row(gw_format_text(arena, "svg/%s", gw_file_name(paths.items[i])), "rsvg-convert",
                  result, "%zu bytes", content.size);
    }
}

int art_triangles(const gw_level *level)
{
    int count = 0;
    for (int i = 0; i < level->art_mesh_count; i++) {
        count += level->art_meshes[i]->triangle_count;
    }
    return count;
}

void bench_art(gw_arena *arena)
{
    gw_string_array paths = drawings(arena);
    gw_load_options options = gw_default_load_options();
    options.art = true;
    for (int i = 0; i < paths.count; i++) {
        timing result = race(our_build_with_art, peer_paint, &paths.items[i], 5);
        gw_error error;
        gw_level *level = required(gw_load_level(paths.items[i], &options, &error), &error);
        print_row(gw_format_text(arena, "art/%s", gw_file_name(paths.items[i])), "rsvg-convert",
                  result, "colliders, and %d triangles in %d meshes", art_triangles(level),
                  level->art_mesh_count);
        gw_free(level);
    }
}
