// Building a drawing's colliders, beside merely painting it. Both are timed as whole processes.
#include "bench.h"

#include "base/file.h"
#include "base/text.h"

static double our_build(void *path)
{
    return run_program(
        (const char *[]){COMMAND, "build", *(const char **)path, "--threads=1", NULL});
}

static double peer_paint(void *path)
{
    return run_program((const char *[]){"rsvg-convert", "--width=1000", "--keep-aspect-ratio",
                                        *(const char **)path, NULL});
}

void bench_svg(gw_arena *arena)
{
    gw_string_array paths = files_matching(arena, CORPUS "/svg/real/*.svg");
    if (paths.count == 0) {
        paths = files_matching(arena, PROJECT_FOLDER "/examples/levels/*.svg");
    }
    for (int i = 0; i < paths.count; i++) {
        timing result = race(our_build, peer_paint, &paths.items[i], 5);
        gw_bytes content;
        gw_read_file(arena, paths.items[i], &content);
        print_row(gw_format_text(arena, "svg/%s", gw_file_name(paths.items[i])), "rsvg-convert",
                  result, "%zu bytes", content.size);
    }
}
