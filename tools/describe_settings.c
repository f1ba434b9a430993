// Prints what the library's table says of recipes' settings: the manual's reference, or the part of
// the recipe's JSON Schema that describes a procedure. Tests compare both with the tracked files.
//
//     describe_settings manual > docs/recipe-settings.md
//     describe_settings schema > schemas/procedure.schema.json
#include <groundwork/recipe.h>

#include <stdio.h>

static bool has_numbers(const gw_setting *setting)
{
    return setting->most > setting->least;
}

static void print_value(const gw_setting *setting)
{
    static const char *const names[] = {
        [GW_SETTING_FLAG] = "flag",     [GW_SETTING_NUMBER] = "number",
        [GW_SETTING_COUNT] = "count",   [GW_SETTING_INTERVAL] = "`[low, high]`",
        [GW_SETTING_VECTOR] = "vector", [GW_SETTING_POINTS] = "list of vectors",
        [GW_SETTING_TEXT] = "text",     [GW_SETTING_MATERIAL] = "material",
        [GW_SETTING_DRAWING] = "path",  [GW_SETTING_RECORD] = "object",
        [GW_SETTING_MODEL] = "path",    [GW_SETTING_HEIGHTS] = "path",
    };
    if (setting->type == GW_SETTING_CHOICE) {
        for (int i = 0; i < setting->member_count; i++) {
            printf("%s`%s` (%s)", i > 0 ? ", " : "", setting->members[i]->name,
                   setting->members[i]->help);
        }
    } else if (setting->member_count > 0) {
        printf("%s[%s](#%s)", setting->type == GW_SETTING_LIST ? "list of " : "", setting->name,
               setting->name);
    } else {
        printf("%s", names[setting->type]);
    }
    if (has_numbers(setting)) {
        printf(", %.10g to %.10g", setting->least, setting->most);
    }
}

static void print_table(const gw_setting *group, int first, int end)
{
    puts("\n| setting | value | default | meaning |\n| --- | --- | --- | --- |");
    for (int i = first; i < end; i++) {
        const gw_setting *setting = group->members[i];
        const char *quote = setting->fallback ? "`" : "";
        printf("| `%s` | ", setting->name);
        print_value(setting);
        printf(" | %s%s%s | %s |\n", quote, setting->fallback ? setting->fallback : "", quote,
               setting->help);
    }
}

static void print_variant(const gw_setting *variant)
{
    const gw_setting *first = variant->members[0];
    int common = 0;
    while (common < first->member_count &&
           first->members[common] == variant->members[1]->members[common]) {
        common++;
    }
    printf("\n## %s\n\nIts `type` is one of those below.%s\n", variant->name,
           common > 0 ? " All have these settings." : "");
    if (common > 0) {
        print_table(first, 0, common);
    }
    for (int i = 0; i < variant->member_count; i++) {
        const gw_setting *group = variant->members[i];
        printf("\n### `%s`: %s\n", group->name, group->help);
        print_table(group, common, group->member_count);
    }
}

// Calls `visit` once for each group, variant or list that any procedure has among its settings.
static void for_each_part(void (*visit)(const gw_setting *part))
{
    const gw_setting *procedure = gw_procedure_settings();
    const gw_setting *seen[16];
    int count = 0;
    for (int p = 0; p < procedure->member_count; p++) {
        for (int i = 0; i < procedure->members[p]->member_count; i++) {
            const gw_setting *setting = procedure->members[p]->members[i];
            bool is_new = setting->member_count > 0 && setting->type != GW_SETTING_CHOICE;
            for (int k = 0; k < count; k++) {
                is_new = is_new && seen[k] != setting;
            }
            if (is_new && count < 16) {
                visit(seen[count++] = setting);
            }
        }
    }
}

static void print_part(const gw_setting *part)
{
    if (part->type == GW_SETTING_VARIANT) {
        print_variant(part);
    } else {
        printf("\n## %s\n", part->name);
        print_table(part, 0, part->member_count);
    }
}

static void print_manual(void)
{
    puts("# Recipe settings\n\n"
         "<!-- Made by tools/describe_settings.c, from the tables in src/volume. -->\n\n"
         "The reference for [recipes](recipes.md). Lengths are in voxels. A number or a count may "
         "be\n"
         "a range, `[low, high]`. A vector is `[x, y, z]` of those, or one number for all three.");
    print_variant(gw_procedure_settings());
    for_each_part(print_part);
}

static void print_range_schema(const gw_setting *setting)
{
    const char *type = setting->type == GW_SETTING_COUNT ? "integer" : "number";
    char bounds[100];
    snprintf(bounds, sizeof bounds, "\"minimum\": %.10g, \"maximum\": %.10g", setting->least,
             setting->most);
    printf("\"type\": [\"array\"%s%s%s], %s, \"minItems\": 2, \"maxItems\": 2, "
           "\"items\": {\"type\": \"%s\", %s}",
           setting->type == GW_SETTING_INTERVAL ? "" : ", \"",
           setting->type == GW_SETTING_INTERVAL ? "" : type,
           setting->type == GW_SETTING_INTERVAL ? "" : "\"", bounds, type, bounds);
}

static void print_value_schema(const gw_setting *setting)
{
    if (setting->type == GW_SETTING_VECTOR || setting->type == GW_SETTING_POINTS) {
        bool is_list = setting->type == GW_SETTING_POINTS;
        printf("\"type\": %s, \"minItems\": 3, \"maxItems\": 3, \"items\": {",
               is_list ? "\"array\", \"items\": {\"type\": \"array\"" : "[\"array\", \"number\"]");
        print_range_schema(setting);
        printf(is_list ? "}}" : "}");
    } else if (has_numbers(setting)) {
        print_range_schema(setting);
    } else if (setting->type == GW_SETTING_CHOICE) {
        for (int i = 0; i < setting->member_count; i++) {
            printf("%s\"%s\"", i > 0 ? ", " : "\"enum\": [", setting->members[i]->name);
        }
        printf("]");
    } else if (setting->type == GW_SETTING_LIST) {
        printf("\"type\": \"array\", \"items\": {\"$ref\": \"#/definitions/%s\"}", setting->name);
    } else if (setting->member_count > 0) {
        printf("\"allOf\": [{\"$ref\": \"#/definitions/%s\"}]", setting->name);
    } else {
        printf("\"type\": \"%s\"", setting->type == GW_SETTING_FLAG     ? "boolean"
                                   : setting->type == GW_SETTING_RECORD ? "object"
                                                                        : "string");
    }
}

static void print_group_schema(const gw_setting *group, bool has_type)
{
    printf("\"additionalProperties\": false, \"properties\": {%s",
           has_type ? "\"type\": true," : "");
    for (int i = 0; i < group->member_count; i++) {
        const gw_setting *setting = group->members[i];
        printf("%s\n      \"%s\": {\"description\": \"%s\", ", i > 0 ? "," : "", setting->name,
               setting->help);
        if (setting->fallback) {
            printf("\"default\": %s, ", setting->fallback);
        }
        print_value_schema(setting);
        printf("}");
    }
    printf("}");
}

static void print_definition(const gw_setting *part)
{
    printf("%s\n  \"%s\": {\"type\": \"object\", ", part == gw_procedure_settings() ? "" : ",",
           part->name);
    if (part->type != GW_SETTING_VARIANT) {
        print_group_schema(part, false);
        printf("}");
        return;
    }
    printf("\"required\": [\"type\"], \"properties\": {\"type\": {\"enum\": [");
    for (int i = 0; i < part->member_count; i++) {
        printf("%s\"%s\"", i > 0 ? ", " : "", part->members[i]->name);
    }
    printf("]}}, \"allOf\": [");
    for (int i = 0; i < part->member_count; i++) {
        printf("%s\n    {\"if\": {\"properties\": {\"type\": {\"const\": \"%s\"}}}, \"then\": {",
               i > 0 ? "," : "", part->members[i]->name);
        print_group_schema(part->members[i], true);
        printf("}}");
    }
    printf("]}");
}

static void print_schema(void)
{
    printf("{\"$schema\": \"http://json-schema.org/draft-07/schema#\",\n"
           " \"$comment\": \"Made by tools/describe_settings.c, from the tables in src/volume.\",\n"
           " \"title\": \"A procedure of a Groundwork recipe\",\n"
           " \"allOf\": [{\"$ref\": \"#/definitions/procedure\"}],\n \"definitions\": {");
    print_definition(gw_procedure_settings());
    for_each_part(print_definition);
    puts("}}");
}

int main(int argc, char **argv)
{
    if (argc == 2 && strcmp(argv[1], "manual") == 0) {
        print_manual();
    } else if (argc == 2 && strcmp(argv[1], "schema") == 0) {
        print_schema();
    } else {
        fputs("usage: describe_settings manual|schema\n", stderr);
        return 2;
    }
    return 0;
}
