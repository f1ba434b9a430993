// Lays out the levels of a project's worlds, and chooses among them.
#include "import/ldtk/importer.h"

#include "base/encoding.h"
#include "base/number.h"
#include "level/builder.h"

#include <assert.h>
#include <string.h>

#define DEPTH_PREFIX "depth="

static const char *identifier_of(const gw_ldtk_importer *importer, const gw_ldtk_node *node)
{
    return gw_ldtk_text(importer->scratch, node, "identifier");
}

// In a linear world, the file gives only the order. Each level begins where the last one ends.
static void lay_out_world(gw_ldtk_importer *importer, const gw_ldtk_node *world)
{
    gw_arena *scratch = importer->scratch;
    const char *layout = gw_ldtk_text(scratch, world, "worldLayout");
    gw_vec2 step = {gw_same_text(layout, "LinearHorizontal"),
                    gw_same_text(layout, "LinearVertical")};
    gw_vec2 next = {0, 0};
    GW_LDTK_EACH (node, scratch, world, "levels") {
        if (importer->levels.count == GW_MOST_MAPS) {
            gw_fail(scratch, GW_OVER_LIMIT, gw_ldtk_place(node),
                    "the project has over %d levels; split it", GW_MOST_MAPS);
        }
        gw_ldtk_level level = {.node = node, .world = world};
        level.size.x = gw_ldtk_int(scratch, node, "pxWid", 1);
        level.size.y = gw_ldtk_int(scratch, node, "pxHei", 1);
        level.depth = (int)gw_ldtk_number(scratch, node, "worldDepth", 0);
        level.position =
            step.x + step.y > 0 ? next : gw_ldtk_pair(scratch, node, "worldX", "worldY");
        next = gw_add(next, (gw_vec2){step.x * level.size.x, step.y * level.size.y});
        const char *uid = gw_number_text(scratch, gw_ldtk_number(scratch, node, "uid", -1));
        *gw_table_slot(scratch, &importer->level_of_id, uid) = importer->levels.count;
        *gw_table_slot(scratch, &importer->level_of_id, gw_ldtk_text(scratch, node, "iid")) =
            importer->levels.count;
        GW_PUSH(scratch, importer->levels, level);
    }
}

// The first level of that name or iid, or else of that name in another letter case.
static const gw_ldtk_level *find_level(const gw_ldtk_importer *importer, const char *wanted)
{
    const gw_ldtk_level *alike = NULL;
    for (int i = 0; i < importer->levels.count; i++) {
        const gw_ldtk_level *level = &importer->levels.items[i];
        const char *name = identifier_of(importer, level->node);
        if (gw_same_text(wanted, name) ||
            gw_same_text(wanted, gw_ldtk_text(importer->scratch, level->node, "iid"))) {
            return level;
        }
        alike = !alike && gw_same_text_any_case(wanted, name) ? level : alike;
    }
    return alike;
}

// The levels of a world that is named, or of the first world at the depth that is named.
static gw_ldtk_level_array find_levels(const gw_ldtk_importer *importer, const char *wanted)
{
    gw_ldtk_level_array chosen = {0};
    double depth = 0;
    bool has_depth = gw_starts_with(wanted, DEPTH_PREFIX) &&
                     gw_parse_number(wanted + strlen(DEPTH_PREFIX), &depth);
    for (int i = 0; i < importer->levels.count; i++) {
        gw_ldtk_level level = importer->levels.items[i];
        bool is_in_first = level.world == importer->levels.items[0].world;
        if (has_depth ? is_in_first && level.depth == depth
            : *wanted ? gw_same_text_any_case(wanted, identifier_of(importer, level.world))
                      : is_in_first) {
            GW_PUSH(importer->scratch, chosen, level);
        }
    }
    return chosen;
}

static _Noreturn void refuse_name(const gw_ldtk_importer *importer, const char *wanted)
{
    gw_string_array names = {0};
    for (int i = 0; i < importer->levels.count; i++) {
        GW_PUSH(importer->scratch, names, identifier_of(importer, importer->levels.items[i].node));
    }
    assert(names.count > 0);
    int nearest = gw_nearest_word(wanted, names.items, names.count);
    gw_fail(importer->scratch, GW_BAD_INPUT, (gw_place){.file = importer->drawing.file},
            "there is no level, world or depth named '%s'; %s", wanted,
            nearest == GW_NONE
                ? gw_format_text(importer->scratch, "choose among %s",
                                 gw_list_names(importer->scratch, names))
                : gw_format_text(importer->scratch, "did you mean '%s'?", names.items[nearest]));
}

static void warn_of_other_worlds(const gw_ldtk_importer *importer, int chosen_count)
{
    gw_string_array names = {0};
    for (int i = chosen_count; i < importer->levels.count; i++) {
        GW_PUSH(importer->scratch, names, identifier_of(importer, importer->levels.items[i].world));
    }
    if (names.count > 0) {
        gw_warn(importer->report, (gw_place){.file = importer->drawing.file},
                "the project has several worlds, so '%s' is loaded and not %s; name a world with "
                "the option 'level'",
                identifier_of(importer, importer->levels.items[0].world),
                gw_list_names(importer->scratch, names));
    }
}

static gw_bounds inside_of(gw_ldtk_level level)
{
    return gw_bounds_grow((gw_bounds){level.position, gw_add(level.position, level.size)}, -0.25);
}

static void warn_of_stacked_levels(const gw_ldtk_importer *importer, gw_ldtk_level_array levels)
{
    bool has_depths = false;
    for (int i = 0; i < levels.count; i++) {
        has_depths |= levels.items[i].depth != levels.items[0].depth;
    }
    for (int i = 0; has_depths && i < levels.count; i++) {
        for (int j = 0; j < i; j++) {
            gw_ldtk_level a = levels.items[i];
            gw_ldtk_level b = levels.items[j];
            if (a.depth != b.depth && gw_bounds_overlap(inside_of(a), inside_of(b))) {
                gw_warn(importer->report, gw_ldtk_place(a.node),
                        "it overlaps '%s' at another depth, and their ground merges; load one "
                        "depth, with the option 'level' set to '" DEPTH_PREFIX "%d'",
                        identifier_of(importer, b.node), b.depth);
                return;
            }
        }
    }
}

gw_ldtk_level_array gw_ldtk_choose_levels(gw_ldtk_importer *importer, const gw_ldtk_node *project,
                                          bool *is_one)
{
    gw_arena *scratch = importer->scratch;
    lay_out_world(importer, project);
    GW_LDTK_EACH (world, scratch, project, "worlds") {
        lay_out_world(importer, world);
    }
    if (importer->levels.count == 0) {
        gw_fail(scratch, GW_BAD_INPUT, (gw_place){.file = project->file},
                "the project has no levels; add one in LDtk");
    }
    const char *option = importer->options->level;
    const char *wanted = gw_is_blank(option) ? "" : gw_decode_option(scratch, option);
    const gw_ldtk_level *one = *wanted ? find_level(importer, wanted) : NULL;
    gw_ldtk_level_array chosen = {0};
    *is_one = one != NULL;
    if (one) {
        GW_PUSH(scratch, chosen, *one);
        chosen.items[0].position = (gw_vec2){0, 0};
        return chosen;
    }
    chosen = find_levels(importer, wanted);
    if (chosen.count == 0) {
        refuse_name(importer, wanted);
    }
    if (!*wanted) {
        warn_of_other_worlds(importer, chosen.count);
    }
    warn_of_stacked_levels(importer, chosen);
    return chosen;
}
