#include "godot.h"

#include "terminal.h"

bool writes_scene(const request *asked)
{
    bool found = false;
    for (int i = 0; i < asked->outputs.count; i++) {
        found |= gw_format_of_path(asked->outputs.items[i]) == GW_FORMAT_TSCN;
    }
    return found;
}

bool is_flat_scene(const gw_level *level, const char *path)
{
    return gw_format_of_path(path) == GW_FORMAT_TSCN && !level->volume;
}

scene_art load_scene_art(const request *asked, const gw_level *level)
{
    scene_art art = {0};
    if (!writes_scene(asked) || asked->output.godot == 3 || level->volume || asked->load.art ||
        asked->load.generated_art) {
        return art;
    }
    request with_art = *asked;
    with_art.load.art = true;
    gw_error error;
    art.level = load_source(&with_art, &error);
    art.assets = art.level ? gw_load_assets(art.level, &asked->host, &error) : NULL;
    if (!art.assets) {
        print_line(stderr,
                   "%s: warning: the scene has plain colours, since its art cannot be loaded; add "
                   "--art to see why",
                   asked->source);
        free_scene_art(&art);
    }
    return art;
}

void free_scene_art(scene_art *art)
{
    gw_free(art->assets);
    gw_free(art->level);
    *art = (scene_art){0};
}

exit_status save_scene(const request *asked, const gw_level *level, const scene_art *art,
                       const char *path, gw_export_options options)
{
    if (art->level) {
        print_warnings(art->assets->warnings, art->assets->warning_count);
        level = art->level;
        options.assets = art->assets;
        options.art = true;
    }
    gw_error error;
    gw_godot_scene *scene = gw_make_godot_scene(level, &options, &error);
    // The add-on goes first, since an open editor loads the scene as soon as it appears.
    bool is_saved = scene && (!asked->output.godot_addon || gw_save_godot_addon(path, &error)) &&
                    gw_save_bytes(scene->content, path, &error);
    if (is_saved) {
        print_warnings(scene->warnings, scene->warning_count);
    }
    if (is_saved && scene->needs_addon && !gw_has_godot_addon(path)) {
        print_line(stderr,
                   "%s: warning: the scene needs this version of Groundwork's add-on; write it "
                   "into a Godot project, with --godot-addon",
                   path);
    }
    gw_free(scene);
    return is_saved ? EXIT_DONE : report_error(&error);
}
