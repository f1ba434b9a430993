#include "options.h"

#include "terminal.h"

#include <math.h>
#include <stdlib.h>

static bool set_flag(const option *row, const char *value, void *target)
{
    (void)row;
    (void)value;
    *(bool *)target = true;
    return true;
}

static bool set_text(const option *row, const char *value, void *target)
{
    (void)row;
    *(const char **)target = value;
    return true;
}

void add_word(word_list *list, const char *word)
{
    list->items = must_have(realloc(list->items, ((size_t)list->count + 1) * sizeof *list->items));
    list->items[list->count++] = word;
}

static bool add_value(const option *row, const char *value, void *target)
{
    (void)row;
    add_word(target, value);
    return true;
}

static bool add_scene(const option *row, const char *value, void *target)
{
    const char *equals = strchr(value, '=');
    if (!equals || !equals[1]) {
        complain(EXIT_BAD_USAGE, "--%s cannot be '%s'; write one like coin=res://coin.tscn",
                 row->name, value);
        return false;
    }
    return add_value(row, value, target);
}

// The program never sets a locale, so strtod takes a decimal point everywhere.
static bool parse_number(const option *row, const char *value, bool whole, double *number)
{
    char *end;
    *number = strtod(value, &end);
    bool in_range = *number >= row->least && *number <= row->most;
    if (end == value || *end || !in_range || (whole && *number != floor(*number))) {
        complain(EXIT_BAD_USAGE, "--%s cannot be '%s'; give a %snumber from %.9g to %.9g%s",
                 row->name, value, whole ? "whole " : "", row->least, row->most,
                 *end == ',' && !whole ? ", with a decimal point" : "");
        return false;
    }
    return true;
}

static bool set_number(const option *row, const char *value, void *target)
{
    return parse_number(row, value, false, target);
}

static bool set_point(const option *row, const char *value, void *target)
{
    gw_vec2 *point = target;
    char *comma;
    point->x = strtod(value, &comma);
    char *end = comma;
    point->y = comma != value && *comma == ',' ? strtod(comma + 1, &end) : NAN;
    if (end <= comma + 1 || *end || !(fabs(point->x) <= row->most && fabs(point->y) <= row->most)) {
        complain(EXIT_BAD_USAGE, "--%s cannot be '%s'; give x and y in pixels, as in 120,48.5",
                 row->name, value);
        return false;
    }
    return true;
}

static bool set_int(const option *row, const char *value, void *target)
{
    double number;
    if (!parse_number(row, value, true, &number)) {
        return false;
    }
    *(int *)target = (int)number;
    return true;
}

static bool set_seed(const option *row, const char *value, void *target)
{
    double number;
    if (!parse_number(row, value, true, &number)) {
        return false;
    }
    gw_recipe_options *recipe = target;
    recipe->seed = (uint64_t)number;
    recipe->has_seed = true;
    return true;
}

static bool set_solid(const option *row, const char *value, void *target)
{
    static const struct {
        const char *name;
        gw_solid mode;
    } modes[] = {
        {"shapes", GW_SOLID_SHAPES}, {"outlines", GW_SOLID_OUTLINES}, {"painted", GW_SOLID_PAINTED},
        {"cells", GW_SOLID_CELLS},   {"auto", GW_SOLID_AUTO},         {"colors", GW_SOLID_COLORS},
        {"alpha", GW_SOLID_ALPHA},   {"dark", GW_SOLID_DARK},
    };
    const char *words[sizeof modes / sizeof modes[0]];
    char names[128] = "";
    for (size_t i = 0; i < sizeof modes / sizeof modes[0]; i++) {
        if (strcmp(value, modes[i].name) == 0) {
            *(gw_solid *)target = modes[i].mode;
            return true;
        }
        words[i] = modes[i].name;
        size_t used = strlen(names);
        snprintf(names + used, sizeof names - used, "%s%s", i > 0 ? ", " : "", modes[i].name);
    }
    const char *meant = gw_suggest_word(value, words, (int)(sizeof words / sizeof words[0]));
    if (meant) {
        complain(EXIT_BAD_USAGE, "--%s cannot be '%s'; did you mean %s?", row->name, value, meant);
    } else {
        complain(EXIT_BAD_USAGE, "--%s cannot be '%s'; use one of %s", row->name, value, names);
    }
    return false;
}

static bool set_limit(const option *row, const char *value, void *target)
{
    gw_limits *limits = target;
    const struct {
        const char *name;
        int *limit;
    } known[] = {
        {"file_bytes", &limits->file_bytes}, {"unpacked_bytes", &limits->unpacked_bytes},
        {"nesting", &limits->nesting},       {"objects", &limits->objects},
        {"dashes", &limits->dashes},         {"vertices", &limits->vertices},
        {"crossings", &limits->crossings},   {"pixels", &limits->pixels},
        {"cells", &limits->cells},           {"voxels", &limits->voxels},
        {"coordinate", &limits->coordinate}, {"megabytes", &limits->megabytes},
    };
    for (size_t i = 0; i < sizeof known / sizeof known[0]; i++) {
        size_t length = strlen(known[i].name);
        if (strncmp(value, known[i].name, length) == 0 && value[length] == '=') {
            return set_int(row, value + length + 1, known[i].limit);
        }
    }
    complain(EXIT_BAD_USAGE,
             "--%s cannot be '%s'; write one like vertices=8000000, and see --help for the names",
             row->name, value);
    return false;
}

static bool set_agent(const option *row, const char *value, void *target)
{
    request *asked = target;
    gw_agent_options *agent = &asked->agent;
    asked->jumps = true;
    const struct {
        const char *name;
        double *setting;
    } known[] = {
        {"width", &agent->width},
        {"height", &agent->height},
        {"corner_radius", &agent->corner_radius},
        {"max_slope", &agent->max_slope},
        {"step_height", &agent->step_height},
        {"speed", &agent->speed},
        {"jump_height", &agent->jump_height},
        {"gravity", &agent->gravity},
        {"max_drop", &agent->max_drop},
        {"margin", &agent->margin},
        {"time_step", &agent->time_step},
    };
    for (size_t i = 0; i < sizeof known / sizeof known[0]; i++) {
        size_t length = strlen(known[i].name);
        if (strncmp(value, known[i].name, length) == 0 && value[length] == '=') {
            return set_number(row, value + length + 1, known[i].setting);
        }
    }
    if (strcmp(value, "ignores_deadly=true") == 0 || strcmp(value, "ignores_deadly=1") == 0) {
        agent->ignores_deadly = true;
        return true;
    }
    complain(EXIT_BAD_USAGE,
             "--%s cannot be '%s'; write one like jump_height=64, and see --help for the names",
             row->name, value);
    return false;
}

#define INTO(member, parser) .offset = offsetof(request, member), .parse = (parser)
#define LOADING .commands = (COMMAND_BUILD | COMMAND_CHECK | COMMAND_PLAY | COMMAND_PATH)
#define DRAWING .commands = (COMMAND_BUILD | COMMAND_CHECK | COMMAND_PLAY)
#define GENERATING .commands = (COMMAND_BUILD | COMMAND_CHECK | COMMAND_PLAY | COMMAND_EDIT)
#define SHOWING .commands = (COMMAND_PLAY | COMMAND_EDIT)
#define WRITING .commands = COMMAND_BUILD

const option option_table[] = {
    {"output", "FILE",
     "write this file: .json for the level, .glb for its mesh, .tscn for Godot, .lua for LOVE, "
     ".gwv for its "
     "voxels, .svg or .png for a picture of its colliders (.png of a recipe, or with --depth or "
     "--light: of its mesh). A % stands for the source's name; repeatable",
     INTO(outputs, add_value), .commands = COMMAND_BUILD | COMMAND_PALETTE, .letter = 'o'},
    {"solid", "MODE",
     "what is solid. SVG: shapes (closed shapes; the default), outlines (only their edges) or "
     "painted (fills and strokes). Tiled: auto (the default), cells (every tile's cell) or shapes "
     "(tiles' collision shapes). LDtk: auto (the default) or cells (every IntGrid cell). PNG and "
     "Aseprite: colors (the default with a materials file), "
     "alpha (the "
     "default with transparency) or dark",
     INTO(load.solid, set_solid), LOADING},
    {"layer", "NAME", "only this layer or group, hidden or not; repeatable",
     INTO(layers, add_value), LOADING},
    {"level", "NAME", "LDtk: only this level, at the origin; or this world, or depth=N",
     INTO(load.level, set_text), LOADING},
    {"frame", "N|TAG", "Aseprite: read this frame, from 1, or the first frame of this tag",
     INTO(load.frame, set_text), LOADING},
    {"each-frame", NULL, "Aseprite: make a body of each frame of that tag, or of the whole sprite",
     INTO(load.each_frame, set_flag), LOADING},
    {"materials", "FILE",
     "the materials file (default: NAME.materials.json, else materials.json, beside the source)",
     INTO(load.materials, set_text), LOADING},
    {"tag", "'MATCH -> TAGS'", "a rule, such as 'class=pickup -> entity=coin'; repeatable",
     INTO(rules, add_value), LOADING},
    {"no-tags", NULL, "read no tags from names", INTO(load.no_tags, set_flag), LOADING},
    {"scale", "S", "enlarge the source before anything else (default: 1)",
     INTO(load.scale, set_number), LOADING, .least = 1e-6, .most = 1e6},
    {"invert", NULL, "the terrain is the canvas less what is drawn, for caves",
     INTO(load.invert, set_flag), LOADING},
    {"tolerance", "PIXELS",
     "how far an outline may stray from the true edge; 0 is as fine as the grid allows "
     "(default: 0.2; PNG: 0.75)",
     INTO(load.tolerance, set_number), LOADING, .least = 0, .most = 1e6},
    {"round", "PIXELS", "round the terrain's corners, convex and concave, to this radius",
     INTO(load.round, set_number), LOADING, .least = 0, .most = 1e6},
    {"roughen", "PIXELS", "make the terrain's outline wobble by up to this much",
     INTO(load.roughen, set_number), LOADING, .least = 0, .most = 1e6},
    {"seed", "N", "another wobble, or another world from a recipe", INTO(recipe, set_seed), LOADING,
     .least = 0, .most = 9007199254740991.0},
    {"edits", "FILE", "apply an edit log, as a running game would", INTO(load.edits, set_text),
     LOADING},
    {"pixels-per-meter", "N", "the physics scale (default: 32)",
     INTO(load.pixels_per_meter, set_number), LOADING, .least = 1e-3, .most = 1e6},
    {"triangles", NULL, "add each region's triangles", INTO(load.triangles, set_flag), DRAWING},
    {"navigation", "RADIUS", "add where a circle of this radius can be, as convex polygons",
     INTO(load.navigation, set_number), .commands = COMMAND_BUILD | COMMAND_CHECK, .least = 1e-3,
     .most = 1e6},
    {"art", NULL, "add what the source paints: shapes as triangles, text, images and tile layers",
     INTO(load.art, set_flag), DRAWING},
    {"generated-art", NULL,
     "add art from the materials, in place of the source's: fills, edges and corners",
     INTO(load.generated_art, set_flag), DRAWING},
    {"feather", "PIXELS", "with --art, fade edges out over this width, to smooth them (default: 0)",
     INTO(load.feather, set_number), DRAWING, .least = 0, .most = 1e6},
    {"depth", "PIXELS", "the mesh's thickness (default: 0, flat)", INTO(mesh.depth, set_number),
     DRAWING, .least = 0, .most = 1e6},
    {"bevel", "PIXELS", "the width of the mesh's rounded border (default: 0)",
     INTO(mesh.bevel, set_number), DRAWING, .least = 0, .most = 1e6},
    {"chunk", "PIXELS",
     "cut the mesh into squares of this side, for culling (default: 0, one chunk; a volume's are "
     "32 voxels)",
     INTO(mesh.chunk, set_number), DRAWING, .least = 0, .most = 1e9},
    {"light", NULL, "bake sun, shadows, occlusion and light entities into the mesh's colours",
     INTO(mesh.light, set_flag), DRAWING},
    {"smooth", NULL, "a recipe's mesh has shared vertices and smooth normals, in place of facets",
     INTO(mesh.smooth, set_flag), GENERATING},
    {"smooth-borders", NULL, "a recipe's materials meet along smooth lines, with more triangles",
     INTO(mesh.smooth_borders, set_flag), GENERATING},
    {"mesh-tolerance", "PIXELS", "draw finer or coarser than the colliders (default: --tolerance)",
     INTO(mesh.tolerance, set_number), DRAWING, .least = 0, .most = 1e6},
    {"max-triangles", "N", "coarsen light, bevel, curves, art and volumes to fit, or say why not",
     INTO(mesh.max_triangles, set_int), DRAWING, .least = 1, .most = 1e9},
    {"occluders", NULL, "add the outlines that cast shadows", INTO(output.occluders, set_flag),
     WRITING},
    {"jumps", NULL, "draw in pictures where a platformer's agent can stand, drop and jump",
     INTO(jumps, set_flag), WRITING},
    {"agent", "NAME=N",
     "as --jumps, but change the agent's width, height, corner_radius, max_slope, step_height, "
     "speed, jump_height, gravity, max_drop, margin or time_step, or give ignores_deadly=true; "
     "repeatable",
     .parse = set_agent, WRITING, .least = 0, .most = 1e6},
    {"y-up", NULL, "negate y in the JSON, and in a path's two ends; windings stay as promised",
     INTO(output.y_up, set_flag), .commands = COMMAND_BUILD | COMMAND_PATH},
    {"godot", "VERSION", "write a .tscn for Godot 3 or 4 (default: 4)", INTO(output.godot, set_int),
     WRITING, .least = 3, .most = 4},
    {"godot-addon", NULL,
     "put the add-on, which joints and mechanisms need, into the scene's Godot project",
     INTO(output.godot_addon, set_flag), WRITING},
    {"godot-scene", "KIND=SCENE",
     "entities of this kind are instances of the game's scene, as in coin=res://coin.tscn; "
     "repeatable",
     INTO(godot_scenes, add_scene), WRITING},
    {"picture-size", "PIXELS", "a picture's longer side (default: 1600)",
     INTO(output.picture_size, set_int), WRITING, .least = 64, .most = 8192},
    {"depfile", "FILE", "list every file that was read, for make and ninja",
     INTO(depfile, set_text), WRITING},
    {"watch", NULL, "keep running, and build again on every save", INTO(watch, set_flag), WRITING},
    {"frames", "N", "close the window after this many fixed steps", INTO(frames, set_int), SHOWING,
     .least = 1, .most = 1e9},
    {"screenshot", "FILE", "save the window's last frame as a PNG", INTO(screenshot, set_text),
     SHOWING},
    {"gravity", "G", "in metres a second, each second (default: the level's, else 24)",
     INTO(gravity, set_number), .commands = COMMAND_PLAY, .least = 0, .most = MOST_GRAVITY},
    {"top-down", NULL,
     "the level is seen from above: nothing falls, and the player walks every way",
     INTO(top_down, set_flag), .commands = COMMAND_PLAY},
    {"from", "X,Y", "where the agent's centre starts", INTO(from, set_point),
     .commands = COMMAND_PATH, .most = 1e9},
    {"to", "X,Y", "where it is to go", INTO(to, set_point), .commands = COMMAND_PATH, .most = 1e9},
    {"radius", "R", "the agent's radius, in pixels", INTO(radius, set_number),
     .commands = COMMAND_PATH, .least = 1e-3, .most = 1e6},
    {"nearest", NULL, "where an end is blocked or out of reach, take the nearest point that is not",
     INTO(nearest, set_flag), .commands = COMMAND_PATH},
    {"limit", "NAME=N",
     "change a limit: file_bytes, unpacked_bytes, nesting, objects, dashes, vertices, crossings, "
     "pixels, cells, voxels, coordinate or megabytes; repeatable",
     INTO(limits, set_limit), GENERATING | COMMAND_PATH, .least = 1, .most = 1 << 30},
    {"confine", "FOLDER", "read no file outside this folder", INTO(limits.folder, set_text),
     .commands = COMMAND_BUILD | COMMAND_CHECK | COMMAND_PATH},
    {"threads", "N", "the most threads to use; never changes the output (default: 0, all cores)",
     INTO(host.threads, set_int), GENERATING | COMMAND_PATH, .least = 0, .most = 1024},
};

const int option_count = (int)(sizeof option_table / sizeof option_table[0]);
