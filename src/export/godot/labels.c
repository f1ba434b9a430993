// A line of text as a row of labels, in the player's system's fonts.
#include "export/godot/writer.h"

#include <string.h>

// A label is placed by its box and not its baseline. In most fonts, the middle of the box lies
// about this many ems above that.
#define MIDDLE_OF_LINE 0.38
#define LARGEST_FONT_SIZE 256 // larger text is scaled

static int add_font(gw_scene_text *scene, const gw_text_run *run)
{
    gw_buffer *out = &scene->resources;
    int id = gw_begin_resource(scene, "SystemFont");
    gw_append(out, "font_names = PackedStringArray(");
    for (const char *family = run->font; *(family += strspn(family, " ,'\""));) {
        size_t length = strcspn(family, ",'\"");
        gw_append_quoted(out, gw_copy_slice(scene->arena, family, length));
        gw_append(out, ", ");
        family += length;
    }
    gw_append(out, "\"sans-serif\")\n");
    gw_set_number(out, "font_weight", run->weight);
    gw_set_flag(out, "font_italic", run->italic);
    return id;
}

void gw_add_label(gw_scene_text *scene, const char *parent, gw_transform to_parent,
                  const gw_text_run *const *runs, int count)
{
    static const int grow_directions[] = {
        [GW_ANCHOR_START] = 1, [GW_ANCHOR_MIDDLE] = 2, [GW_ANCHOR_END] = 0};
    gw_buffer *out = &scene->nodes;
    // Font sizes are whole, so the frame takes up the rest.
    gw_transform frame = {runs[0]->across, runs[0]->down, runs[0]->origin};
    double em =
        gw_clamp(floor(runs[0]->size * gw_largest_stretch(frame) + 0.5), 8, LARGEST_FONT_SIZE);
    double unit = runs[0]->size > 0 ? runs[0]->size / em : 1;
    gw_set_transform(out, gw_compose(to_parent, gw_compose(frame, gw_scaling(unit, unit))));
    const char *line = gw_begin_node(scene, parent, "line", "HBoxContainer");
    gw_set_number(out, "offset_top", -MIDDLE_OF_LINE * em);
    gw_set_number(out, "offset_bottom", -MIDDLE_OF_LINE * em);
    gw_set_number(out, "grow_horizontal", grow_directions[runs[0]->anchor]);
    gw_append(out, "grow_vertical = 2\nmouse_filter = 2\nlayout_direction = "
                   "2\ntheme_override_constants/separation = 0\n");
    for (int i = 0; i < count && (i == 0 || runs[i]->continues); i++) {
        const gw_text_run *run = runs[i];
        gw_begin_node(scene, line, "label", "Label");
        gw_set_resource(scene, "theme_override_fonts/font", add_font(scene, run));
        gw_set_number(out, "theme_override_font_sizes/font_size",
                      gw_clamp(floor(run->size / unit + 0.5), 1, 4 * LARGEST_FONT_SIZE));
        gw_set_color(out, "theme_override_colors/font_color", run->color);
        gw_append(out, "text = ");
        gw_append_quoted(out, run->text);
        gw_append_char(out, '\n');
    }
}
