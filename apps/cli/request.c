#include "request.h"

gw_level *load_source(const request *asked, gw_error *error)
{
    gw_load_options options = asked->load;
    options.layers = asked->layers.items;
    options.layer_count = asked->layers.count;
    options.rules = asked->rules.items;
    options.rule_count = asked->rules.count;
    options.host = &asked->host;
    return gw_load_level(asked->source, &options, error);
}
