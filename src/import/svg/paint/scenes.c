// Gathers figures into scenes: the drawing's own, and those of patterns, markers and masks.
#include "import/svg/paint/paint.h"

#include <string.h>

enum {
    SCENE_STEPS = 4096 // what making one costs, which is mostly memory
};

// The scene that an element's content made last. Most uses of it can share that.
typedef struct gw_svg_last_scene {
    gw_vec2 viewport;
    const gw_scene *scene;
} gw_svg_last_scene;

static bool is_soft(const gw_art_brush *brush)
{
    return brush && brush->type != GW_BRUSH_COLOR &&
           (brush->type != GW_BRUSH_PATTERN || brush->tile->scene->is_soft);
}

bool gw_svg_is_soft_mask(const gw_mask *mask)
{
    while (mask && !mask->view.scene->is_soft) {
        mask = mask->mask;
    }
    return mask != NULL;
}

static bool has_soft_paint(const gw_figure *figure)
{
    bool soft = is_soft(figure->fill) || is_soft(figure->stroke);
    for (int i = 0; i < figure->marker_count; i++) {
        soft = soft || figure->markers[i].scene->is_soft;
    }
    return soft || gw_svg_is_soft_mask(figure->mask);
}

gw_scene gw_svg_gather_scene(gw_svg_importer *importer, bool drops_hidden)
{
    gw_object_array objects = importer->drawing.objects;
    gw_figure *figures = GW_ALLOC(importer->arena, gw_figure, objects.count);
    gw_scene scene = {.figures = figures, .count = objects.count};
    for (int i = 0; i < objects.count; i++) {
        const gw_object *object = &objects.items[i];
        gw_figure *figure = &figures[i];
        *figure = *importer->pending.items[i].figure;
        figure->end = i + 1;
        figure->clip = object->clip;
        figure->path_transform = object->transform;
        if (object->type == GW_OBJECT_SHAPE) {
            figure->path = object->path;
            figure->fill_rule = object->fill_rule;
            figure->pen = object->pen;
        }
        if (drops_hidden && (object->hidden || (object->invisible && !gw_holds_objects(object)))) {
            figure->opacity = 0;
        }
        scene.is_soft = scene.is_soft || (figure->opacity > 0 && has_soft_paint(figure));
    }
    for (int i = objects.count - 1; i >= 0; i--) {
        int parent = objects.items[i].parent;
        if (parent != GW_NONE) {
            figures[parent].end = gw_max(figures[parent].end, figures[i].end);
        }
    }
    return scene;
}

// The objects in hand are set aside meanwhile. Clips are not, since all scenes share those.
static gw_scene draw_apart(gw_svg_importer *importer, const gw_svg_instance *holder)
{
    gw_object_array objects = importer->drawing.objects;
    gw_svg_pending_array pending = importer->pending;
    bool painted = importer->paints;
    importer->drawing.objects = (gw_object_array){0};
    importer->pending = (gw_svg_pending_array){0};
    importer->paints = true;

    gw_svg_enter(importer, holder->element);
    gw_svg_draw_held(importer, holder);
    gw_svg_place_objects(importer, 1);
    gw_svg_leave(importer, holder->element);
    gw_scene scene = gw_svg_gather_scene(importer, true);

    importer->drawing.objects = objects;
    importer->pending = pending;
    importer->paints = painted;
    return scene;
}

const gw_scene *gw_svg_scene_of(gw_svg_importer *importer, const gw_xml_element *holder,
                                gw_vec2 viewport, const gw_svg_style *context)
{
    gw_svg_memo *memo = &importer->memos[holder->index];
    if (memo->open) {
        gw_svg_warn(&importer->source, holder,
                    "this <%s> is used within itself, where it is ignored; take it out there",
                    holder->name);
        return NULL;
    }
    if (memo->last_scene && gw_same_vec2(memo->last_scene->viewport, viewport)) {
        return memo->last_scene->scene;
    }
    gw_svg_instance instance = {holder, gw_svg_kind_of(&importer->source, holder),
                                *gw_svg_style_in_place(importer, holder), viewport};
    instance.style.context = context;
    gw_svg_spend(&importer->source, holder, SCENE_STEPS);
    int context_uses = importer->context_uses;
    gw_scene scene = draw_apart(importer, &instance);
    gw_svg_last_scene last = {viewport, GW_COPY(importer->arena, gw_scene, &scene, 1)};
    if (importer->context_uses == context_uses) {
        memo->last_scene = GW_COPY(importer->source.arena, gw_svg_last_scene, &last, 1);
    }
    return last.scene;
}

double gw_svg_length_of(gw_svg_importer *importer, const gw_xml_element *element, const char *name,
                        double whole, double otherwise)
{
    const char *text = gw_xml_value(element, name);
    gw_svg_length length;
    if (!text) {
        return otherwise * whole / 100;
    }
    gw_svg_spend(&importer->source, element, GW_SVG_VALUE_BYTE_STEPS * strlen(text));
    if (!gw_svg_parse_length(text, &gw_svg_style_in_place(importer, element)->units, &length)) {
        gw_svg_warn_of_value(&importer->source, element, name, text);
        return otherwise * whole / 100;
    }
    return gw_svg_pixels(length, whole);
}

bool gw_svg_says(const gw_xml_element *element, const char *name, const char *value)
{
    const char *text = gw_xml_value(element, name);
    return text && gw_same_text(text, value);
}

gw_transform gw_svg_box_space(gw_bounds bounds)
{
    gw_svg_box box = gw_svg_box_of(bounds);
    return (gw_transform){{box.size.x, 0}, {0, box.size.y}, box.corner};
}
