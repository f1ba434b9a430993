// Reads the properties of entities for the mesh.
#include "mesh/settings.h"

#include "base/number.h"

#define LARGEST_SETTING 1e6

gw_place gw_entity_place(const gw_level *level, const gw_entity *entity)
{
    return (gw_place){.file = level->file_count > 0 ? level->files[0] : NULL,
                      .object = *entity->name ? entity->name : entity->id,
                      .located = true,
                      .position = entity->position};
}

double gw_entity_number(const gw_level *level, const gw_entity *entity, const char *key,
                        double least, double otherwise, gw_report *report)
{
    const gw_property *property = gw_find_property(entity->properties, key);
    if (!property) {
        return otherwise;
    }
    double number = property->number;
    bool is_number = property->type == GW_VALUE_NUMBER ||
                     (property->type == GW_VALUE_TEXT && gw_parse_number(property->text, &number));
    if (is_number && number >= least && number <= LARGEST_SETTING) {
        return number;
    }
    gw_warn(report, gw_entity_place(level, entity),
            "its %s is ignored; give a number from %s to 1000000", key,
            gw_number_text(report->arena, least));
    return otherwise;
}
