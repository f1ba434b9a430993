#include "request.h"

#include "progress.h"

gw_level *load_source(const request *asked, gw_error *error)
{
    gw_load_options options = asked->load;
    options.layers = asked->layers.items;
    options.layer_count = asked->layers.count;
    options.rules = asked->rules.items;
    options.rule_count = asked->rules.count;
    options.host = &asked->host;
    gw_recipe_options recipe = asked->recipe;
    progress_bar bar = begin_progress();
    recipe.progress = show_progress;
    recipe.context = &bar;
    options.recipe = &recipe;
    options.seed = recipe.seed;
    gw_level *level = gw_load_level(asked->source, &options, error);
    end_progress(&bar);
    return level;
}
