// Reads an element's mask.
#include "import/svg/paint/paint.h"

// A mask that is always closed.
static const gw_scene empty_scene;

static gw_bounds region_of(gw_svg_importer *importer, const gw_xml_element *mask, gw_vec2 viewport,
                           gw_bounds bounds)
{
    bool fits_box = !gw_svg_says(mask, "maskUnits", "userSpaceOnUse");
    gw_vec2 whole = fits_box ? (gw_vec2){1, 1} : viewport;
    gw_svg_box box;
    box.corner.x = gw_svg_length_of(importer, mask, "x", whole.x, -10);
    box.corner.y = gw_svg_length_of(importer, mask, "y", whole.y, -10);
    box.size.x = gw_svg_length_of(importer, mask, "width", whole.x, 120);
    box.size.y = gw_svg_length_of(importer, mask, "height", whole.y, 120);
    return gw_transform_bounds(fits_box ? gw_svg_box_space(bounds) : GW_IDENTITY,
                               gw_svg_box_bounds(box));
}

// `user` is the element whose property `reference` is: the masked one, or a mask of it.
static const gw_mask *read_mask(gw_svg_importer *importer, const gw_xml_element *user,
                                const char *reference, gw_vec2 viewport, gw_bounds bounds)
{
    gw_svg_source *source = &importer->source;
    const gw_xml_element *element = gw_svg_find_url(source, reference, GW_SVG_MASK);
    if (!element) {
        gw_svg_warn(source, user,
                    "'%.60s' is no mask of this file, so nothing is masked; set the mask again, or "
                    "release it",
                    reference);
        return NULL;
    }
    const gw_svg_style *style = gw_svg_style_in_place(importer, element);
    bool fits_box = gw_svg_says(element, "maskContentUnits", "objectBoundingBox");
    gw_view view = {
        .scene = gw_svg_scene_of(importer, element, viewport, NULL),
        .content = fits_box ? gw_svg_box_space(bounds) : GW_IDENTITY,
        .window = region_of(importer, element, viewport, bounds),
        .transform = GW_IDENTITY,
    };
    if (!view.scene) {
        return NULL;
    }
    view.scene = gw_bounds_empty(view.window) ? &empty_scene : view.scene;
    gw_mask mask = {view, style->own.masks_by_alpha, NULL};
    if (style->own.mask) {
        gw_svg_enter(importer, element);
        mask.mask = read_mask(importer, element, style->own.mask, viewport, bounds);
        gw_svg_leave(importer, element);
    }
    return GW_COPY(importer->arena, gw_mask, &mask, 1);
}

const gw_mask *gw_svg_read_mask(gw_svg_importer *importer, const gw_svg_instance *instance,
                                gw_bounds bounds)
{
    return read_mask(importer, instance->element, instance->style.own.mask, instance->viewport,
                     bounds);
}
