// Finds the layers: Inkscape's own, and the groups at the top of the drawing.
//
// Figma, Sketch and Affinity wrap a whole drawing in a frame, page or artboard, and show the groups
// in that as its top. So the top goes down through a group that stands alone and is such a wrapper.
#include "import/svg/importer.h"

#include "import/svg/names.h"

static bool has_value(const gw_xml_element *element, const char *name, const char *wanted)
{
    const char *value = gw_xml_value(element, name);
    return value && gw_same_text(value, wanted);
}

static bool is_inkscape_layer(const gw_xml_element *element)
{
    const char *mode = gw_xml_value_in(element, GW_INKSCAPE_NAMESPACE, "groupmode");
    return mode && gw_same_text(mode, "layer");
}

static bool is_wrapper(gw_svg_source *source, const gw_xml_element *group)
{
    if (is_inkscape_layer(group)) {
        return false;
    }
    const gw_xml_element *parent = group->parent;
    const char *label = gw_svg_label(source->arena, group, &source->element_of_id);
    const char *parent_id = gw_xml_value(parent, "id");
    bool figma_frame = !parent->parent && has_value(parent, "fill", "none");
    bool sketch_page = !parent->parent && has_value(group, "fill", "none") &&
                       has_value(group, "fill-rule", "evenodd");
    bool artboard = gw_starts_with(label, "Artboard") ||
                    (parent->parent && parent_id && gw_starts_with(parent_id, "Page"));
    bool affinity_artboard = gw_xml_value_in(group, GW_SERIF_NAMESPACE, "id") &&
                             gw_xml_child(group, "clipPath") && gw_xml_child(group, "rect");
    return !*label || figma_frame || sketch_page || artboard || affinity_artboard;
}

// Marks the groups in `parent`. Returns the only one, if nothing but backdrops stands beside it.
static const gw_xml_element *mark_groups(gw_svg_importer *importer, const gw_xml_element *parent)
{
    const gw_xml_element *group = NULL;
    int others = 0;
    for (const gw_xml_element *child = parent->first_child; child; child = child->next) {
        gw_svg_kind kind = gw_svg_kind_of(&importer->source, child);
        if (!gw_svg_is_drawn(kind) || !gw_svg_passes_conditions(child)) {
            continue;
        }
        importer->memos[child->index].is_layer = gw_same_text(child->name, "g");
        if (!group && (kind == GW_SVG_GROUP || kind == GW_SVG_SWITCH)) {
            group = child;
        } else {
            others += group || kind != GW_SVG_RECT;
        }
    }
    return others == 0 ? group : NULL;
}

void gw_svg_find_layers(gw_svg_importer *importer)
{
    const gw_xml_document *document = importer->source.document;
    const gw_xml_element *alone = mark_groups(importer, document->root);
    while (alone && is_wrapper(&importer->source, alone)) {
        alone = mark_groups(importer, alone);
    }
    for (int i = 0; i < document->element_count; i++) {
        if (importer->source.kinds[i] == GW_SVG_GROUP && is_inkscape_layer(document->elements[i])) {
            importer->memos[i].is_layer = importer->memos[i].is_declared_layer = true;
        }
    }
}
