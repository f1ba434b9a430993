// Looking things up in a tree of elements.
#include "codec/xml.h"

#include "base/text.h"

#include <string.h>

const char *gw_xml_value(const gw_xml_element *element, const char *name)
{
    return gw_xml_value_in(element, "", name);
}

const char *gw_xml_value_in(const gw_xml_element *element, const char *space, const char *name)
{
    for (int i = 0; i < element->attribute_count; i++) {
        const gw_xml_attribute *attribute = &element->attributes[i];
        if (attribute->name[0] == name[0] && strcmp(attribute->name, name) == 0 &&
            strcmp(attribute->space, space) == 0) {
            return attribute->value;
        }
    }
    return NULL;
}

const gw_xml_element *gw_xml_child(const gw_xml_element *element, const char *name)
{
    const gw_xml_element *child = element->first_child;
    while (child &&
           !(gw_same_text(child->name, name) && gw_same_text(child->space, element->space))) {
        child = child->next;
    }
    return child;
}
