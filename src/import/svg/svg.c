// Walks the document in painter's order, and makes an object of each element that is drawn.
#include "import/svg/svg.h"

#include "import/svg/importer.h"
#include "import/svg/names.h"
#include "import/svg/pages.h"
#include "import/svg/paint/picture_frame.h"

#include <string.h>

// What an element's children are drawn within.
typedef struct surroundings {
    const gw_svg_instance *parent;
    int group; // the parent's object
    gw_vec2 viewport;
    double opacity;
    bool hidden, copied;
} surroundings;

// Returns the bounding box of what it drew, in the space of the surroundings.
static gw_bounds draw(gw_svg_importer *importer, const gw_xml_element *element,
                      const surroundings *around);

static const char *or_empty(const char *text)
{
    return text ? text : "";
}

// An object that has only its names. All copies of an element share them.
static gw_object named_object(gw_svg_importer *importer, const gw_xml_element *element)
{
    gw_svg_memo *memo = &importer->memos[element->index];
    if (!memo->names) {
        const gw_xml_element *description = gw_xml_child(element, "desc");
        gw_svg_names names = {
            gw_svg_label(importer->arena, element, &importer->source.element_of_id),
            description ? description->text : "",
            gw_svg_data_attributes(importer->arena, element),
        };
        memo->names = GW_COPY(importer->source.arena, gw_svg_names, &names, 1);
    }
    return (gw_object){
        .line = element->line,
        .label = memo->names->label,
        .key = or_empty(gw_xml_value(element, "id")),
        .element = element->name,
        .classes = or_empty(gw_xml_value(element, "class")),
        .description = memo->names->description,
        .attributes = memo->names->attributes,
        .source = "",
    };
}

// Of CSS's modes, three darken and the next four lighten. The rest depend on the backdrop.
static gw_art_blend nearest_blend(int mode)
{
    return mode >= 1 && mode <= 3   ? GW_BLEND_MULTIPLY
           : mode >= 4 && mode <= 7 ? GW_BLEND_SCREEN
                                    : GW_BLEND_NORMAL;
}

static gw_figure *new_figure(gw_svg_importer *importer, const gw_svg_style *style)
{
    gw_figure *figure = GW_ZEROED(importer->source.arena, gw_figure, 1);
    figure->opacity = 1 - style->own.transparency;
    figure->blend = nearest_blend(style->own.blend_mode);
    figure->filter = style->own.filter ? gw_svg_read_filter(importer, style) : NULL;
    memcpy(figure->paint_order, style->paint_order, sizeof figure->paint_order);
    return figure;
}

static int add_object(gw_svg_importer *importer, const gw_svg_instance *instance,
                      const surroundings *around)
{
    const gw_svg_style *style = &instance->style;
    gw_object object = named_object(importer, instance->element);
    object.parent = around->group;
    const gw_svg_memo *memo = &importer->memos[instance->element->index];
    object.is_layer = !around->copied && memo->is_layer;
    object.is_declared_layer = object.is_layer && memo->is_declared_layer;
    object.hidden = style->own.undisplayed && instance->kind != GW_SVG_SYMBOL;
    object.invisible = style->invisible;
    object.opacity = around->opacity * (1 - style->own.transparency);
    GW_PUSH(importer->arena, importer->drawing.objects, object);
    GW_PUSH(importer->source.arena, importer->pending,
            (gw_svg_pending){.element = instance->element,
                             .figure = importer->paints ? new_figure(importer, style) : NULL,
                             .non_scaling_stroke = style->own.non_scaling_stroke});
    return importer->drawing.objects.count - 1;
}

static bool has_markers(const gw_svg_instance *instance)
{
    const char *const *markers = instance->style.markers;
    bool takes_markers = instance->kind == GW_SVG_PATH || instance->kind == GW_SVG_LINE ||
                         instance->kind == GW_SVG_POLYLINE || instance->kind == GW_SVG_POLYGON;
    return takes_markers && (markers[0] || markers[1] || markers[2]);
}

static void warn_of_losses(gw_svg_importer *importer, const gw_svg_instance *instance, int index)
{
    gw_svg_source *source = &importer->source;
    const gw_svg_style *style = &instance->style;
    if (has_markers(instance)) {
        gw_svg_warn_once(source, instance->element,
                         "markers, such as arrowheads, give no geometry, here or elsewhere; "
                         "convert the stroke to a path if they should");
    }
    if (gw_svg_is_soft_mask(importer->pending.items[index].mask)) {
        gw_svg_warn_once(source, instance->element,
                         "soft masks, with a gradient or a picture in them, trim no geometry, here "
                         "or elsewhere, and in the art such a picture counts as white; use flat "
                         "colours or a clip path to trim a shape");
    }
    if (style->own.blend_mode != 0 && importer->options.art) {
        gw_svg_warn_once(source, instance->element,
                         "blend modes, here and elsewhere, are only imitated with transparency; "
                         "use plain opacity where the colours must be exact");
    }
    if (style->own.filter && importer->options.art) {
        gw_svg_warn_once(
            source, instance->element,
            "filters give no geometry, here or elsewhere, and in the art only blurs and drop "
            "shadows are imitated; use a picture where an effect must be exact");
    } else if (style->own.filter && instance->kind != GW_SVG_IMAGE &&
               instance->kind != GW_SVG_TEXT) {
        gw_svg_warn_once(source, instance->element,
                         "filters are ignored, here and elsewhere, so a shape keeps its plain "
                         "outline; draw what should be solid as a shape");
    }
}

// Returns false if there is nothing to draw.
static bool draw_leaf(gw_svg_importer *importer, const gw_svg_instance *instance, int index,
                      gw_bounds *bounds)
{
    gw_object *object = &importer->drawing.objects.items[index];
    gw_figure *figure = importer->pending.items[index].figure;
    object->path = gw_svg_outline(importer, instance, bounds);
    if (object->path.count == 0) {
        gw_svg_warn(&importer->source, instance->element,
                    "this <%s> has no size or no points, and is left out; draw it again, or delete "
                    "it",
                    instance->element->name);
        return false;
    }
    if (instance->kind == GW_SVG_IMAGE) {
        object->type = GW_OBJECT_IMAGE;
        object->source = gw_skip_space(or_empty(gw_svg_href(instance->element)));
        if (!gw_starts_with(object->source, "data:")) {
            object->source = gw_svg_unescaped(importer->arena, object->source);
        }
        object->frame = gw_svg_read_frame(importer, instance);
        if (figure && *object->source) {
            gw_svg_fit_picture(importer, instance->element, object, figure);
        }
    } else if (instance->kind == GW_SVG_TEXT) {
        object->type = GW_OBJECT_TEXT;
        object->words = gw_svg_read_text(importer, instance, figure);
        gw_svg_paint_shape(importer, instance, *bounds, object, NULL);
    } else {
        object->type = GW_OBJECT_SHAPE;
        gw_svg_paint_shape(importer, instance, *bounds, object, figure);
        if (figure && has_markers(instance)) {
            gw_svg_place_markers(importer, instance, object->path, figure);
        }
    }
    return true;
}

static gw_bounds draw_children(gw_svg_importer *importer, const surroundings *inside)
{
    gw_bounds bounds = GW_NO_BOUNDS;
    const gw_svg_instance *parent = inside->parent;
    for (const gw_xml_element *child = parent->element->first_child; child; child = child->next) {
        gw_svg_spend(&importer->source, child, 1 + (size_t)child->attribute_count);
        gw_svg_kind kind = gw_svg_kind_of(&importer->source, child);
        if (!gw_svg_is_drawn(kind) || !gw_svg_passes_conditions(child)) {
            continue;
        }
        bounds = gw_bounds_union(bounds, draw(importer, child, inside));
        if (parent->kind == GW_SVG_SWITCH && kind != GW_SVG_UNREADABLE) {
            break;
        }
    }
    return bounds;
}

void gw_svg_draw_held(gw_svg_importer *importer, const gw_svg_instance *holder)
{
    surroundings inside = {.parent = holder,
                           .group = GW_NONE,
                           .viewport = holder->viewport,
                           .opacity = 1,
                           .copied = true};
    draw_children(importer, &inside);
}

static gw_bounds draw_in_viewport(gw_svg_importer *importer, const gw_svg_viewport *viewport,
                                  surroundings inside)
{
    importer->pending.items[inside.group].viewport =
        GW_COPY(importer->source.arena, gw_svg_viewport, viewport, 1);
    inside.viewport = viewport->inner_size;
    return gw_transform_bounds(viewport->content, draw_children(importer, &inside));
}

static gw_bounds draw_copy(gw_svg_importer *importer, surroundings inside)
{
    const gw_xml_element *target = gw_svg_use_target(importer, inside.parent->element);
    if (!target || !gw_svg_passes_conditions(target)) {
        return GW_NO_BOUNDS;
    }
    gw_svg_instance use = *inside.parent;
    use.style.context = &inside.parent->style;
    inside.parent = &use;
    inside.copied = true;
    return draw(importer, target, &inside);
}

// Returns the bounding box in the group's own space.
static gw_bounds draw_content(gw_svg_importer *importer, const gw_svg_instance *instance, int group,
                              const surroundings *around)
{
    const gw_object *object = &importer->drawing.objects.items[group];
    surroundings inside = {
        instance,      group, around->viewport, object->opacity, around->hidden || object->hidden,
        around->copied};
    if (instance->kind == GW_SVG_USE) {
        return draw_copy(importer, inside);
    }
    if (instance->kind != GW_SVG_SVG && instance->kind != GW_SVG_SYMBOL) {
        return draw_children(importer, &inside);
    }
    if (!around->parent) {
        return draw_in_viewport(importer, &importer->canvas, inside);
    }
    const gw_svg_instance *use = around->parent->kind == GW_SVG_USE ? around->parent : NULL;
    gw_svg_viewport viewport;
    return gw_svg_nested_viewport(&importer->source, instance, use, &viewport)
               ? draw_in_viewport(importer, &viewport, inside)
               : GW_NO_BOUNDS;
}

// Gives an object its transform, clip path and mask, which may depend on the bounds of its content.
// Returns false if that leaves nothing to draw.
static bool finish_object(gw_svg_importer *importer, const gw_svg_instance *instance, int index,
                          gw_bounds bounds)
{
    gw_transform transform = gw_svg_own_transform(instance, bounds);
    gw_svg_check_transform(importer, instance->element, transform);
    importer->drawing.objects.items[index].transform = transform;
    if (gw_svg_collapses(transform)) {
        gw_svg_warn(
            &importer->source, instance->element,
            "its transform flattens it to nothing, so it is left out; correct the transform");
        return false;
    }
    if (instance->style.own.clip_path) {
        gw_svg_clipped clipped = gw_svg_boxes(instance, bounds);
        importer->pending.items[index].clipped =
            GW_COPY(importer->source.arena, gw_svg_clipped, &clipped, 1);
    }
    if (instance->style.own.mask) {
        const gw_mask *mask = gw_svg_read_mask(importer, instance, bounds);
        importer->pending.items[index].mask = mask;
    }
    return true;
}

static gw_bounds draw(gw_svg_importer *importer, const gw_xml_element *element,
                      const surroundings *around)
{
    gw_svg_source *source = &importer->source;
    if (gw_svg_kind_of(source, element) == GW_SVG_UNREADABLE) {
        gw_svg_warn(source, element,
                    "a <%.40s> gives no geometry; draw it with shapes if it should", element->name);
        return GW_NO_BOUNDS;
    }
    gw_svg_enter(importer, element);
    const gw_svg_style *inherited = around->parent ? &around->parent->style : &importer->initial;
    gw_svg_instance instance = gw_svg_instantiate(importer, element, inherited, around->viewport);
    int index = add_object(importer, &instance, around);
    bool hidden = importer->drawing.objects.items[index].hidden;

    gw_bounds bounds;
    bool drawn = true;
    if (instance.kind <= GW_SVG_TEXT) {
        drawn = draw_leaf(importer, &instance, index, &bounds);
    } else {
        bounds = draw_content(importer, &instance, index, around);
    }
    drawn = drawn && finish_object(importer, &instance, index, bounds);
    gw_svg_leave(importer, element);
    if (!hidden && !around->hidden) {
        warn_of_losses(importer, &instance, index);
    }
    if (!drawn) {
        importer->drawing.objects.count = importer->pending.count = index;
    }
    return !drawn || hidden
               ? GW_NO_BOUNDS
               : gw_transform_bounds(importer->drawing.objects.items[index].transform, bounds);
}

static void warn_of_document(gw_svg_source *source)
{
    const gw_xml_document *document = source->document;
    if (document->unread_entity_line > 0) {
        gw_warn(source->report,
                (gw_place){.file = document->file, .line = document->unread_entity_line},
                "entities from other files are not read; declare them in this file's DOCTYPE");
    }
    if (document->style_sheet_line > 0) {
        gw_warn(source->report,
                (gw_place){.file = document->file, .line = document->style_sheet_line},
                "a linked style sheet is not read; put its rules in a <style> element");
    }
    for (int i = 0; i < document->element_count; i++) {
        if (source->kinds[i] == GW_SVG_ANIMATION) {
            gw_svg_warn_once(source, document->elements[i],
                             "animations are ignored, here and elsewhere; tag what moves as "
                             "kinematic, and move it from the game");
        }
    }
}

// The root is no object to the designer, so it goes. But Illustrator makes it of a drawing's only
// layer, so it stays if its name holds a `key=value`, as it does if it hides everything.
static void dissolve_root(gw_drawing *drawing)
{
    gw_object *root = drawing->objects.items;
    if (drawing->objects.count == 0) {
        return;
    }
    if (root->hidden || strchr(root->label, '=')) {
        root->is_layer = true;
        root->description = "";
        return;
    }
    drawing->objects.count--;
    for (int i = 0; i < drawing->objects.count; i++) {
        drawing->objects.items[i] = drawing->objects.items[i + 1];
        drawing->objects.items[i].parent--;
    }
}

// Once the root is gone, so that the objects keep their indices.
static void pair_twins(gw_svg_importer *importer)
{
    gw_object_array objects = importer->drawing.objects;
    const gw_svg_pending *pending = importer->pending.items;
    int dissolved = importer->pending.count - objects.count;
    for (int i = 0; i < objects.count; i++) {
        gw_svg_memo *memo = &importer->memos[pending[i + dissolved].element->index];
        objects.items[i].twin = memo->twin;
        memo->twin = i;
    }
}

// A side that the root leaves open reaches as far as the content does.
static gw_bounds canvas_bounds(gw_vec2 size, gw_bounds content, double scale)
{
    gw_bounds bounds = gw_bounds_include(content, (gw_vec2){0, 0});
    if (size.x > 0) {
        bounds.min.x = 0;
        bounds.max.x = size.x;
    }
    if (size.y > 0) {
        bounds.min.y = 0;
        bounds.max.y = size.y;
    }
    return (gw_bounds){gw_mul(bounds.min, scale), gw_mul(bounds.max, scale)};
}

gw_drawing gw_import_svg(gw_arena *arena, const gw_xml_document *document, gw_svg_options options,
                         gw_report *report)
{
    double scale = options.scale;
    gw_arena *scratch = gw_arena_open(arena);
    gw_svg_importer importer = {
        .arena = arena,
        .options = options,
        .paints = options.art,
        .source = gw_svg_index(scratch, document, report),
        .initial = gw_svg_initial_style(),
        .drawing.file = document->file,
        .drawing.tracer = gw_svg_image_tracer(arena, report, options.path),
    };
    importer.source.reads_paint |= options.art;
    importer.memos = GW_ZEROED(scratch, gw_svg_memo, document->element_count);
    GW_RESERVE(arena, importer.drawing.objects, document->element_count);
    warn_of_document(&importer.source);
    importer.cascade = gw_css_read_sheets(&importer.source);
    gw_svg_find_layers(&importer);

    const gw_xml_element *root = document->root;
    gw_svg_instance unsized =
        gw_svg_instantiate(&importer, root, &importer.initial, (gw_vec2){0, 0});
    importer.canvas = gw_svg_root_viewport(&importer.source, &unsized);
    gw_vec2 size = importer.canvas.box.size;
    importer.initial.units.canvas = gw_svg_has_area(size) ? size : importer.canvas.inner_size;

    surroundings page = {.group = GW_NONE, .viewport = importer.initial.units.canvas, .opacity = 1};
    gw_bounds content =
        gw_svg_passes_conditions(root) ? draw(&importer, root, &page) : GW_NO_BOUNDS;
    importer.drawing.bounds = canvas_bounds(size, content, scale);
    gw_svg_find_pages(&importer, scale);
    gw_svg_place_objects(&importer, scale);
    if (options.art) {
        importer.drawing.scene = gw_svg_gather_scene(&importer, false);
    }
    dissolve_root(&importer.drawing);
    pair_twins(&importer);
    gw_arena_close(scratch);
    return importer.drawing;
}
