// Takes the objects from their parents' spaces into level space, and clips them.
#include "import/svg/importer.h"

// What a group hands down.
typedef struct frame {
    gw_transform transform;
    int clip;
} frame;

static void scale_pen(gw_arena *arena, gw_pen *pen, double factor)
{
    double *dashes = GW_ALLOC(arena, double, pen->dash_count);
    for (int i = 0; i < pen->dash_count; i++) {
        dashes[i] = pen->dashes[i] * factor;
    }
    pen->dashes = dashes;
    pen->dash_offset *= factor;
    pen->width *= factor;
}

// A non-scaling stroke is measured on the canvas. Where the transform stretches all ways alike, a
// smaller pen does that; otherwise the path itself has to move to the canvas.
static void unscale_stroke(gw_svg_importer *importer, const gw_xml_element *element,
                           gw_object *shape, double scale)
{
    gw_transform t = shape->transform;
    double stretch = gw_largest_stretch(t);
    if (stretch > 1e-30 && fabs(gw_cross(t.x, t.y)) > stretch * stretch * (1 - 1e-6)) {
        scale_pen(importer->arena, &shape->pen, scale / stretch);
        return;
    }
    gw_svg_spend(&importer->source, element, sizeof(gw_step) * (size_t)shape->path.count);
    gw_step *steps = GW_COPY(importer->arena, gw_step, shape->path.steps, shape->path.count);
    for (int i = 0; i < shape->path.count; i++) {
        steps[i].to = gw_transform_point(t, steps[i].to);
        steps[i].a = gw_transform_point(t, steps[i].a);
        steps[i].b = gw_transform_point(t, steps[i].b);
    }
    shape->path.steps = steps;
    shape->transform = GW_IDENTITY;
    scale_pen(importer->arena, &shape->pen, scale);
}

static frame open_viewport(gw_svg_importer *importer, const gw_svg_viewport *viewport, frame own)
{
    if (viewport->clips) {
        gw_step_array steps = {0};
        gw_add_rectangle(importer->arena, &steps, gw_svg_box_bounds(viewport->box),
                         (gw_vec2){0, 0});
        gw_clip_shape shape = {{steps.items, steps.count}, own.transform, GW_FILL_NONZERO, GW_NONE};
        own.clip = gw_svg_add_path_clip(importer, shape, own.clip);
    }
    return (frame){gw_compose(own.transform, viewport->content), own.clip};
}

void gw_svg_place_objects(gw_svg_importer *importer, double scale)
{
    gw_drawing *drawing = &importer->drawing;
    frame *frames = GW_ALLOC(importer->source.arena, frame, drawing->objects.count);
    for (int i = 0; i < drawing->objects.count; i++) {
        gw_object *object = &drawing->objects.items[i];
        const gw_svg_pending *pending = &importer->pending.items[i];
        frame own = object->parent == GW_NONE ? (frame){gw_scaling(scale, scale), GW_NONE}
                                              : frames[object->parent];
        own.transform = gw_compose(own.transform, object->transform);
        gw_svg_check_transform(importer, pending->element, own.transform);
        if (pending->clipped) {
            own.clip = gw_svg_add_clip(importer, pending->clipped, own.transform, own.clip);
        }
        if (pending->mask && !gw_svg_is_soft_mask(pending->mask)) {
            own.clip = gw_svg_add_mask_clip(importer, pending->mask, own.transform, own.clip);
        }
        if (pending->figure) {
            pending->figure->transform = own.transform;
            pending->figure->mask = pending->mask;
        }
        frames[i] = pending->viewport ? open_viewport(importer, pending->viewport, own) : own;
        object->transform = own.transform;
        object->clip = frames[i].clip;
        if (pending->non_scaling_stroke && object->stroke.painted) {
            unscale_stroke(importer, pending->element, object, scale);
        }
    }
}
