// Turns clip paths into the drawing's clips.
#include "import/svg/importer.h"

typedef GW_ARRAY(gw_clip_shape) shape_list;

// A clip path's latest use. Neighbours that share a clip path mostly share the clip too.
typedef struct gw_svg_last_clip {
    gw_transform transform;
    gw_vec2 viewport;
    int within, clip;
} gw_svg_last_clip;

static int add_union(gw_svg_importer *importer, const gw_clip_shape *shapes, int count, int within)
{
    gw_drawing *drawing = &importer->drawing;
    gw_clip clip = {.shapes = {drawing->clip_shapes.count, count}, .within = within};
    for (int i = 0; i < count; i++) {
        GW_PUSH(importer->arena, drawing->clip_shapes, shapes[i]);
    }
    GW_PUSH(importer->arena, drawing->clips, clip);
    return drawing->clips.count - 1;
}

int gw_svg_add_path_clip(gw_svg_importer *importer, gw_clip_shape shape, int within)
{
    return add_union(importer, &shape, shape.path.count > 0, within);
}

int gw_svg_add_mask_clip(gw_svg_importer *importer, const gw_mask *mask, gw_transform transform,
                         int within)
{
    gw_clip clip = {.within = within, .mask = mask, .mask_transform = transform};
    GW_PUSH(importer->arena, importer->drawing.clips, clip);
    return importer->drawing.clips.count - 1;
}

// Reads a clip path's child, or what such a child refers to. `outer` leads to level space from the
// space that it stands in. Returns false if it adds nothing.
static bool read_child(gw_svg_importer *importer, const gw_svg_instance *child, gw_transform outer,
                       gw_clip_shape *shape, gw_bounds *bounds);

static bool read_shape(gw_svg_importer *importer, const gw_svg_instance *child, gw_transform outer,
                       gw_clip_shape *shape, gw_bounds *bounds)
{
    shape->path = gw_svg_outline(importer, child, bounds);
    shape->transform = gw_compose(outer, gw_svg_own_transform(child, *bounds));
    shape->fill_rule = (gw_fill_rule)child->style.clip_rule;
    shape->clip = GW_NONE;
    gw_svg_check_transform(importer, child->element, shape->transform);
    return shape->path.count > 0 && !child->style.invisible && child->kind != GW_SVG_LINE &&
           !gw_svg_collapses(shape->transform);
}

static bool read_copy(gw_svg_importer *importer, const gw_svg_instance *use, gw_transform own,
                      gw_clip_shape *shape, gw_bounds *bounds)
{
    const gw_xml_element *target = gw_svg_use_target(importer, use->element);
    if (!target) {
        return false;
    }
    gw_svg_instance original = gw_svg_instantiate(importer, target, &use->style, use->viewport);
    if (!read_child(importer, &original, own, shape, bounds)) {
        return false;
    }
    *bounds = gw_transform_bounds(gw_svg_own_transform(&original, *bounds), *bounds);
    return true;
}

static bool read_child(gw_svg_importer *importer, const gw_svg_instance *child, gw_transform outer,
                       gw_clip_shape *shape, gw_bounds *bounds)
{
    if (child->style.own.undisplayed || !gw_svg_passes_conditions(child->element)) {
        return false;
    }
    if (!gw_svg_is_shape(child->kind) && child->kind != GW_SVG_USE) {
        gw_svg_warn(&importer->source, child->element,
                    "a <%.40s> in a clip path lets nothing through; %s", child->element->name,
                    child->kind == GW_SVG_TEXT ? "convert the text to paths"
                                               : "put plain shapes there");
        return false;
    }
    gw_svg_enter(importer, child->element);
    bool is_copy = child->kind == GW_SVG_USE;
    gw_transform own = gw_compose(outer, gw_svg_own_transform(child, GW_NO_BOUNDS));
    bool adds = is_copy ? read_copy(importer, child, own, shape, bounds)
                        : read_shape(importer, child, outer, shape, bounds);
    if (adds && child->style.own.clip_path) {
        gw_svg_clipped clipped = gw_svg_boxes(child, *bounds);
        shape->clip =
            gw_svg_add_clip(importer, &clipped, is_copy ? own : shape->transform, shape->clip);
    }
    gw_svg_leave(importer, child->element);
    return adds;
}

static int add_children(gw_svg_importer *importer, const gw_svg_instance *clip_path,
                        gw_transform transform, int within)
{
    gw_svg_source *source = &importer->source;
    shape_list shapes = {0};
    for (const gw_xml_element *child = clip_path->element->first_child; child;
         child = child->next) {
        gw_svg_spend(source, child, 1);
        if (!gw_svg_is_drawn(gw_svg_kind_of(source, child))) {
            continue;
        }
        gw_svg_instance instance =
            gw_svg_instantiate(importer, child, &clip_path->style, clip_path->viewport);
        gw_clip_shape shape;
        gw_bounds bounds;
        if (read_child(importer, &instance, transform, &shape, &bounds)) {
            GW_PUSH(source->arena, shapes, shape);
        }
    }
    return add_union(importer, shapes.items, shapes.count, within);
}

static bool is_same_use(const gw_svg_last_clip *a, const gw_svg_last_clip *b)
{
    return a->within == b->within && gw_same_vec2(a->viewport, b->viewport) &&
           gw_same_vec2(a->transform.x, b->transform.x) &&
           gw_same_vec2(a->transform.y, b->transform.y) &&
           gw_same_vec2(a->transform.origin, b->transform.origin);
}

static int add_clip_path(gw_svg_importer *importer, const gw_xml_element *element,
                         const gw_svg_clipped *clipped, gw_transform transform, int within)
{
    gw_svg_instance clip_path = {element, GW_SVG_CLIP_PATH,
                                 *gw_svg_style_in_place(importer, element), clipped->viewport};
    const char *units = gw_xml_value(element, "clipPathUnits");
    bool fits_box = units && gw_same_text(units, "objectBoundingBox");
    gw_svg_box box = gw_svg_box_of(clipped->bounds);
    if (fits_box && !gw_svg_has_area(box.size)) {
        return within;
    }
    gw_svg_enter(importer, element);
    // Its own clip path clips the same element once more, so it keeps that element's space and box.
    if (clip_path.style.own.clip_path) {
        gw_svg_clipped in_turn = *clipped;
        in_turn.element = element;
        in_turn.clip_path = clip_path.style.own.clip_path;
        within = gw_svg_add_clip(importer, &in_turn, transform, within);
    }
    transform = gw_compose(transform, gw_svg_own_transform(&clip_path, clipped->bounds));
    if (fits_box) {
        transform =
            gw_compose(transform, (gw_transform){{box.size.x, 0}, {0, box.size.y}, box.corner});
    }

    gw_svg_memo *memo = &importer->memos[element->index];
    gw_svg_last_clip use = {transform, clip_path.viewport, within, GW_NONE};
    if (!memo->last_clip || !is_same_use(memo->last_clip, &use)) {
        use.clip = add_children(importer, &clip_path, transform, within);
        memo->last_clip = GW_COPY(importer->source.arena, gw_svg_last_clip, &use, 1);
    }
    gw_svg_leave(importer, element);
    if (importer->drawing.clips.items[memo->last_clip->clip].shapes.count == 0) {
        gw_svg_warn(&importer->source, clipped->element,
                    "its clip path is empty, which hides all of it; release the clip to keep it");
    }
    return memo->last_clip->clip;
}

int gw_svg_add_clip(gw_svg_importer *importer, const gw_svg_clipped *clipped,
                    gw_transform transform, int within)
{
    gw_svg_source *source = &importer->source;
    const char *c = clipped->clip_path;
    const char *url = NULL;
    gw_clip_shape shape = {.transform = transform, .clip = GW_NONE};
    if (!gw_svg_scan_url(source->arena, &c, &url) &&
        gw_svg_parse_clip_shape(importer->arena, clipped, &shape)) {
        gw_svg_spend(source, clipped->element, sizeof(gw_step) * (size_t)shape.path.count);
        return gw_svg_add_path_clip(importer, shape, within);
    }
    const gw_xml_element *element = gw_svg_find(source, url);
    if (!element || gw_svg_kind_of(source, element) != GW_SVG_CLIP_PATH) {
        gw_svg_warn(source, clipped->element,
                    "'%.60s' is no clip path of this file, so nothing is clipped; set the clip "
                    "again, or release it",
                    clipped->clip_path);
        return within;
    }
    if (importer->memos[element->index].open) {
        gw_svg_warn(source, clipped->element,
                    "the clip path '%.60s' is clipped by itself, which is ignored; release that",
                    url);
        return within;
    }
    return add_clip_path(importer, element, clipped, transform, within);
}
