// Runs a recipe's procedures in order.
#include "volume/recipe.h"

#include "base/limits.h"
#include "base/table.h"
#include "base/text.h"
#include "volume/query.h"
#include "volume/recipe_cache.h"

static uint64_t mix_in(uint64_t hash, uint64_t word)
{
    return gw_mix_bits(gw_mix_bits(hash) + word);
}

// A procedure's type, with the kind of entity if it places any.
static uint64_t identity_of(const gw_value *procedure)
{
    const gw_setting *type = procedure->variant;
    uint64_t hash = gw_hash_text(GW_HASH_START, type->name);
    for (int i = 0; i < type->member_count; i++) {
        if (gw_same_text(type->members[i]->name, "kind")) {
            hash = gw_hash_text(hash, procedure->members[i].text);
        }
    }
    return hash;
}

// A stream comes from the procedure's identity and its own seed, which by default is how many
// before it have that identity. So no setting of another can change it.
static uint64_t *streams_of(gw_arena *arena, const gw_recipe *recipe, uint64_t seed)
{
    uint64_t *streams = GW_ALLOC(arena, uint64_t, recipe->procedure_count);
    for (int i = 0; i < recipe->procedure_count; i++) {
        streams[i] = identity_of(&recipe->procedures[i].value);
    }
    for (int i = recipe->procedure_count - 1; i >= 0; i--) {
        const gw_value *own = &recipe->procedures[i].value.members[GW_PROCEDURE_SEED];
        uint64_t twins = 0;
        for (int k = 0; k < i; k++) {
            twins += streams[k] == streams[i];
        }
        streams[i] = mix_in(mix_in(streams[i], own->given ? (uint64_t)own->low : twins), seed);
    }
    return streams;
}

static void run_procedure(gw_progress *work, const gw_procedure *procedure, uint64_t stream)
{
    const gw_value *values = procedure->value.members;
    gw_stage stage = {.scratch = gw_arena_open(work->arena),
                      .volume = work->volume,
                      .values = values,
                      .where = gw_where_of(&values[GW_PROCEDURE_WHERE]),
                      .random = {stream}};
    gw_set_subject(work->arena, procedure->place);
    gw_outcome outcome = {0, 0};
    if (values[GW_PROCEDURE_ENABLED].low != 0) {
        outcome = ((const gw_procedure_type *)procedure->value.variant)->run(&stage);
    }
    if (stage.placements.count > gw_limits_of(work->arena)->objects - work->placements.count) {
        gw_fail(work->arena, GW_OVER_LIMIT, procedure->place,
                "the recipe is over the limit of %d entities; place fewer" GW_OR_RAISE(objects),
                gw_limits_of(work->arena)->objects);
    }
    for (int i = 0; i < stage.placements.count; i++) {
        stage.placements.items[i].procedure = work->outcomes.count;
        GW_PUSH(work->arena, work->placements, stage.placements.items[i]);
    }
    GW_PUSH(work->arena, work->outcomes, outcome);
    gw_arena_close(stage.scratch);
}

static void warn_of_shortfall(gw_report *report, const gw_procedure *procedure, gw_outcome outcome)
{
    if (outcome.found == 0 && outcome.wanted > 0) {
        gw_warn(report, procedure->place,
                "\"where\" matches nothing, so the procedure does nothing; widen it, or make that "
                "ground in an earlier procedure");
    } else if (outcome.found < outcome.wanted) {
        gw_warn(report, procedure->place,
                "only %d of its %d points found a place; widen \"where\", or ask for fewer",
                outcome.found, outcome.wanted);
    }
}

static const gw_entity *make_entity(gw_arena *arena, gw_entity entity, int twin,
                                    gw_placement placed)
{
    entity.id = gw_format_text(arena, "%s-%d-%d", entity.kind, twin, placed.index);
    entity.position = (gw_vec2){placed.at.x, placed.at.y};
    entity.z = placed.at.z;
    entity.normal = placed.normal;
    entity.scale = placed.scale;
    entity.angle = placed.turn;
    return GW_COPY(arena, gw_entity, &entity, 1);
}

static void make_entities(const gw_progress *work, const gw_recipe *recipe, gw_report *report)
{
    gw_arena *arena = report->arena;
    const gw_entity **entities = GW_ALLOC(arena, const gw_entity *, work->placements.count);
    gw_table twins = {0};
    int count = 0;
    for (int p = 0, i = 0; p < recipe->procedure_count; p++) {
        const gw_value *procedure = &recipe->procedures[p].value;
        if (procedure->variant != &gw_place_procedure.setting) {
            continue;
        }
        gw_entity pattern = gw_pattern_of_placed(arena, procedure->members);
        int twin = ++*gw_table_slot(work->arena, &twins, pattern.kind);
        for (; i < work->placements.count && work->placements.items[i].procedure == p; i++) {
            gw_placement placed = work->placements.items[i];
            if (!placed.is_grounded || gw_is_on_surface(work->volume, gw_widen(placed.at))) {
                entities[count++] = make_entity(arena, pattern, twin, placed);
            }
        }
    }
    if (count < work->placements.count) {
        gw_note(report, "entities: %d left out, since later procedures buried or undermined them",
                work->placements.count - count);
    }
    work->volume->entities = entities;
    work->volume->entity_count = count;
}

static void tell_progress(gw_arena *arena, const gw_recipe_options *options, int done, int total)
{
    if (options->progress && !options->progress(options->context, done, total)) {
        gw_fail(arena, GW_CANCELLED, GW_NOWHERE, "the recipe was cancelled");
    }
}

gw_level gw_follow_recipe(const gw_recipe *recipe, const gw_recipe_options *options,
                          gw_report *report)
{
    gw_recipe_options chosen = gw_default_recipe_options();
    gw_error error;
    if (!gw_take_options(&chosen, options, &error)) {
        gw_pass_on(report->arena, &error);
    }
    gw_progress work = {.arena = gw_arena_open(report->arena),
                        .volume = gw_begin_volume(report->arena, recipe->size)};
    work.volume->materials = recipe->materials;
    work.volume->material_count = recipe->material_count;
    uint64_t *streams =
        streams_of(work.arena, recipe, chosen.has_seed ? chosen.seed : recipe->seed);
    int changed =
        chosen.cache ? gw_resume_from_cache(chosen.cache, recipe, streams, &work) : GW_NONE;
    for (int i = work.outcomes.count; i < recipe->procedure_count; i++) {
        tell_progress(work.arena, &chosen, i, recipe->procedure_count);
        if (i == changed) {
            gw_keep_in_cache(chosen.cache, &work);
        }
        run_procedure(&work, &recipe->procedures[i], streams[i]);
    }
    tell_progress(work.arena, &chosen, recipe->procedure_count, recipe->procedure_count);
    const char *file = recipe->procedure_count > 0 ? recipe->procedures[0].place.file : NULL;
    gw_set_subject(work.arena, (gw_place){.file = file});
    for (int i = 0; i < work.outcomes.count; i++) {
        warn_of_shortfall(report, &recipe->procedures[i], work.outcomes.items[i]);
    }
    make_entities(&work, recipe, report);
    gw_make_waters(work.volume, recipe, streams, report);
    gw_arena_close(work.arena);
    return gw_bare_level_of_volume(report->arena, work.volume);
}
