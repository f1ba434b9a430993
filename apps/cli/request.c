#include "request.h"

#include "progress.h"

gw_load_options load_options_of(const request *asked)
{
    gw_load_options options = asked->load;
    options.layers = asked->layers.items;
    options.layer_count = asked->layers.count;
    options.rules = asked->rules.items;
    options.rule_count = asked->rules.count;
    options.host = &asked->host;
    options.recipe = &asked->recipe;
    options.seed = asked->recipe.seed;
    return options;
}

gw_level *load_source(const request *asked, gw_error *error)
{
    gw_load_options options = load_options_of(asked);
    gw_recipe_options recipe = asked->recipe;
    progress_bar bar = begin_progress();
    recipe.progress = asked->sources.count == 1 ? show_progress : NULL;
    recipe.context = &bar;
    options.recipe = &recipe;
    gw_level *level = gw_load_level(asked->source, &options, error);
    end_progress(&bar);
    return level;
}
