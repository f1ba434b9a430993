// Finds the Tiled project that a map lies in, for the classes that it defines.
#include "base/file.h"
#include "base/system.h"
#include "base/text.h"
#include "import/tiled/reader.h"

enum {
    MOST_FOLDERS_UP = 32
};

static const char *member_key(gw_tiled_node definition, const char *name)
{
    return gw_format_text(definition.file->reader->scratch, "%s\n%s",
                          gw_tiled_text(definition, "name"), name);
}

static void define_classes(gw_tiled_node root, const char *element_name)
{
    gw_tiled_reader *reader = root.file->reader;
    GW_TILED_EACH (definition, root, element_name) {
        if (gw_tiled_is(definition, "type", "enum")) {
            continue;
        }
        gw_tiled_enter(&reader->classes, gw_tiled_text(definition, "name"), definition);
        GW_TILED_EACH (member, gw_tiled_child(definition, "properties"), "property") {
            gw_tiled_enter(&reader->members, member_key(definition, gw_tiled_text(member, "name")),
                           member);
        }
    }
}

// The name of the project in a folder, or NULL.
static const char *project_among(gw_tiled_reader *reader, gw_string_array names)
{
    const char *chosen = NULL;
    for (int i = 0; i < names.count; i++) {
        if (!gw_same_text_any_case(gw_file_extension(names.items[i]), ".tiled-project") ||
            gw_starts_with(names.items[i], "._")) {
            continue;
        }
        if (chosen) {
            gw_warn(reader->report, (gw_place){.file = reader->first_path},
                    "classes come from '%s', and not from '%s' beside it; keep one project in a "
                    "folder",
                    chosen, names.items[i]);
        } else {
            chosen = names.items[i];
        }
    }
    return chosen;
}

static void seek_project(gw_tiled_node user)
{
    gw_tiled_reader *reader = user.file->reader;
    gw_arena *scratch = reader->scratch;
    gw_tiled_file first = {reader, reader->first_path, ""};
    const char *folder = "";
    const char *below = reader->first_path;
    bool is_on_disk = gw_system_same_file(below, below);
    for (int i = 0; is_on_disk && i < MOST_FOLDERS_UP; i++) {
        const char *here =
            gw_path_beside(scratch, reader->first_path, gw_format_text(scratch, "%s.", folder));
        gw_string_array names = {0};
        if (gw_system_same_file(here, below) || !gw_tiled_list_folder(reader, folder, &names)) {
            return;
        }
        const char *name = project_among(reader, names);
        if (name) {
            const char *path = gw_format_text(scratch, "%s%s", folder, name);
            gw_tiled_node from = {&first, user.element};
            define_classes(gw_tiled_open(scratch, from, path, "project"), "definition");
            gw_note(reader->report, "classes: from the project %s", path);
            return;
        }
        below = here;
        folder = gw_format_text(scratch, "../%s", folder);
    }
}

gw_tiled_node gw_tiled_find_class(gw_tiled_node user, const char *name)
{
    gw_tiled_reader *reader = user.file->reader;
    if (!*name) {
        return (gw_tiled_node){0};
    }
    if (!reader->has_sought_project) {
        reader->has_sought_project = true;
        seek_project(user);
    }
    return gw_tiled_find(&reader->classes, name);
}

gw_tiled_node gw_tiled_find_member(gw_tiled_node definition, const char *name)
{
    return definition.element
               ? gw_tiled_find(&definition.file->reader->members, member_key(definition, name))
               : definition;
}
