// Inkscape measures a page in the viewBox's units, but from the corner of the canvas.
#include "import/svg/pages.h"

// Each shape is compared with each page.
#define MOST_PAGES 256

static double number_of(const gw_xml_element *page, const char *name)
{
    const char *text = gw_xml_value(page, name);
    double number;
    return text && gw_svg_parse_number(text, &number) ? number : 0;
}

void gw_svg_find_pages(gw_svg_importer *importer, double scale)
{
    const gw_xml_document *document = importer->source.document;
    gw_transform units = importer->canvas.content;
    gw_transform to_level = gw_scaling(units.x.x * scale, units.y.y * scale);
    for (int i = 0; i < document->element_count; i++) {
        const gw_xml_element *page = document->elements[i];
        if (!gw_same_text(page->name, "page") ||
            !gw_same_text(page->space, GW_INKSCAPE_NAMESPACE)) {
            continue;
        }
        if (importer->drawing.pages.count == MOST_PAGES) {
            gw_svg_warn(&importer->source, page,
                        "backgrounds are looked for on the first %d pages only; tag the others "
                        "'ignore'",
                        MOST_PAGES);
            return;
        }
        gw_svg_box box = {{number_of(page, "x"), number_of(page, "y")},
                          {number_of(page, "width"), number_of(page, "height")}};
        if (gw_svg_has_area(box.size)) {
            GW_PUSH(importer->arena, importer->drawing.pages,
                    gw_transform_bounds(to_level, gw_svg_box_bounds(box)));
        }
    }
}
