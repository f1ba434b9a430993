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

static void enter_class(gw_tiled_node definition, gw_tiled_use use)
{
    gw_tiled_reader *reader = definition.file->reader;
    gw_tiled_enter(&reader->classes[use], gw_tiled_text(definition, "name"), definition);
    if (use == GW_TILED_FOR_VALUE) {
        GW_TILED_EACH (member, gw_tiled_child(definition, "properties"), "property") {
            gw_tiled_enter(&reader->members, member_key(definition, gw_tiled_text(member, "name")),
                           member);
        }
    }
}

// Before Tiled 1.9 a class did not list its uses, and was only for values.
static void define_class(gw_tiled_node definition)
{
    static const char *const words[GW_TILED_USE_COUNT] = {
        [GW_TILED_FOR_VALUE] = "property", [GW_TILED_FOR_MAP] = "map",
        [GW_TILED_FOR_LAYER] = "layer",    [GW_TILED_FOR_OBJECT] = "object",
        [GW_TILED_FOR_TILE] = "tile",
    };
    gw_tiled_node uses = gw_tiled_child(definition, "uses");
    for (int use = 0; use < GW_TILED_USE_COUNT; use++) {
        if (uses.element ? gw_tiled_has(uses, words[use]) : use == GW_TILED_FOR_VALUE) {
            enter_class(definition, (gw_tiled_use)use);
        }
    }
}

// Before Tiled 1.9, the defaults of objects and tiles were in a file of their own.
static void read_object_types(gw_tiled_node project, const char *reference)
{
    gw_tiled_reader *reader = project.file->reader;
    gw_tiled_node types = gw_tiled_try_open(reader->scratch, project, reference, "objecttypes");
    if (!types.element) {
        gw_warn(reader->report, gw_tiled_place(project),
                "the object types file '%s' is missing, so its defaults are left out; put it "
                "there, or take it out of the project",
                reference);
    }
    GW_TILED_EACH (definition, types, "objecttype") {
        enter_class(definition, GW_TILED_FOR_OBJECT);
        enter_class(definition, GW_TILED_FOR_TILE);
    }
}

static void read_project(gw_tiled_node project)
{
    GW_TILED_EACH (definition, project, "definition") {
        if (!gw_tiled_is(definition, "type", "enum")) {
            define_class(definition);
        }
    }
    if (gw_tiled_has(project, "objectTypesFile")) {
        read_object_types(project, gw_tiled_text(project, "objectTypesFile"));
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
    // A host's own folders end where its lister says so, and the disk's at the root.
    bool is_hosted = gw_host_of(scratch)->reader.read != NULL;
    if (is_hosted && !gw_extension_of(scratch)->lister.list) {
        gw_note(reader->report, "classes: no project was looked for, since the host has no lister");
        return;
    }
    bool exists = is_hosted || gw_system_same_file(below, below);
    for (int i = 0; exists && i < MOST_FOLDERS_UP; i++) {
        const char *here =
            gw_path_beside(scratch, reader->first_path, gw_format_text(scratch, "%s.", folder));
        gw_string_array names = {0};
        bool is_past_root = !is_hosted && gw_system_same_file(here, below);
        if (is_past_root || !gw_tiled_list_folder(reader, folder, &names)) {
            return;
        }
        const char *name = project_among(reader, names);
        if (name) {
            const char *path = gw_format_text(scratch, "%s%s", folder, name);
            gw_tiled_node from = {&first, user.element};
            read_project(gw_tiled_open(scratch, from, path, "project"));
            gw_note(reader->report, "classes: from the project %s", path);
            return;
        }
        below = here;
        folder = gw_format_text(scratch, "../%s", folder);
    }
}

gw_tiled_node gw_tiled_find_class(gw_tiled_node user, gw_tiled_use use, const char *name)
{
    gw_tiled_reader *reader = user.file->reader;
    if (!*name) {
        return (gw_tiled_node){0};
    }
    if (!reader->has_sought_project) {
        reader->has_sought_project = true;
        seek_project(user);
    }
    return gw_tiled_find(&reader->classes[use], name);
}

gw_tiled_node gw_tiled_find_member(gw_tiled_node definition, const char *name)
{
    return definition.element
               ? gw_tiled_find(&definition.file->reader->members, member_key(definition, name))
               : definition;
}
