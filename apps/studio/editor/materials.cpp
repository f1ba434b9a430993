// The panels of materials.
#include "common.h"
#include "panels.h"
#include "widgets.h"

#include <imgui.h>

#include <algorithm>
#include <cstdio>

namespace
{

constexpr gw_setting row(const char *name, gw_setting_type type, const char *fallback,
                         const char *help, double usual_most = 0)
{
    return {name, type, help, fallback, 0, usual_most > 0 ? 1e9 : 0, 0, usual_most, nullptr, 0};
}

// All but the name and the colour, which have widgets of their own.
constexpr gw_setting rows[] = {
    row("texture", GW_SETTING_TEXT, "\"\"", "a picture, by its path from the recipe's folder"),
    row("texture_spans_level", GW_SETTING_FLAG, "false",
        "the texture covers the level once, and does not repeat each metre"),
    row("friction", GW_SETTING_NUMBER, "0.6", "0 is as slippery as can be", 2),
    row("restitution", GW_SETTING_NUMBER, "0", "how it bounces; above 1 adds energy", 2),
    row("density", GW_SETTING_NUMBER, "1", "how heavy it is", 20),
    row("drag", GW_SETTING_NUMBER, "0", "the rate, per second, at which it slows what touches it",
        10),
    row("sticky", GW_SETTING_FLAG, "false", "a flag for the game"),
    row("deadly", GW_SETTING_FLAG, "false", "a flag for the game"),
    row("indestructible", GW_SETTING_FLAG, "false", "blasts and other edits spare it"),
    row("properties", GW_SETTING_RECORD, "{}", "your own values"),
};

void rename_material(value &within, const std::string &from, const std::string &to)
{
    if (within.key == "material" && within.text == from) {
        within.text = to;
    }
    for (value &member : within.members) {
        if (member.key != "properties") {
            rename_material(member, from, to);
        }
    }
}

bool has_material(const value &materials, const std::string &name)
{
    return std::any_of(materials.members.begin(), materials.members.end(),
                       [&](const value &material) { return material.text_of("name") == name; });
}

// The level knows what a colour's name means, and what a material that has none looks like.
ImColor color_of(const value &material, const gw_level *level)
{
    std::string text = material.text_of("color");
    gw_color color = {128, 128, 128, 255};
    for (int i = 0; level && i < level->material_count; i++) {
        if (material.text_of("name") == level->materials[i]->name) {
            color = level->materials[i]->color;
        }
    }
    if ((text.size() == 7 || text.size() == 9) && text[0] == '#') {
        unsigned long bits = strtoul((text + "ff").substr(1, 8).c_str(), nullptr, 16);
        color = {static_cast<uint8_t>(bits >> 24), static_cast<uint8_t>(bits >> 16),
                 static_cast<uint8_t>(bits >> 8), static_cast<uint8_t>(bits)};
    }
    return {color.r, color.g, color.b, color.a};
}

void edit_color(value &material, const gw_level *level)
{
    ImVec4 color = color_of(material, level);
    if (ImGui::ColorEdit4("##color", &color.x,
                          ImGuiColorEditFlags_DisplayHex | ImGuiColorEditFlags_AlphaBar)) {
        ImU32 packed = ImColor(color);
        char hex[10];
        snprintf(hex, sizeof hex, "#%02x%02x%02x%02x", packed & 255, packed >> 8 & 255,
                 packed >> 16 & 255, packed >> 24);
        material.set("color", value::of_text(std::string(hex, packed >> 24 == 255 ? 7 : 9)));
    }
}

void edit_name(value &recipe, value &material)
{
    std::string name = material.text_of("name");
    if (edit_text("##name", name) && !name.empty() &&
        !has_material(recipe.list("materials"), name)) {
        rename_material(recipe.list("procedures"), material.text_of("name"), name);
        material.set("name", value::of_text(name));
    }
}

value new_material(const value &materials)
{
    size_t number = materials.members.size() + 1;
    while (has_material(materials, "material " + std::to_string(number))) {
        number++;
    }
    return value::of_json(R"({"name": "material )" + std::to_string(number) +
                          R"(", "color": "#c0a080"})");
}

} // namespace

void list_materials(value &recipe, const gw_level *level, int &selected)
{
    std::vector<value> &all = recipe.list("materials").members;
    if (ImGui::Button("Add")) {
        selected = static_cast<int>(all.size());
        all.push_back(new_material(recipe.list("materials")));
    }
    if (button_beside("Remove", selected < static_cast<int>(all.size()))) {
        all.erase(all.begin() + selected);
    }
    ImGui::BeginChild("list");
    for (size_t i = 0; i < all.size(); i++) {
        int index = static_cast<int>(i);
        ImGui::PushID(index);
        ImGui::ColorButton("##color", color_of(all[i], level), ImGuiColorEditFlags_NoTooltip);
        ImGui::SameLine();
        selected = choose_row(all[i].text_of("name"), "", index == selected) ? index : selected;
        ImGui::PopID();
    }
    ImGui::EndChild();
}

void edit_material(value &recipe, const gw_level *level, int selected)
{
    value &materials = recipe.list("materials");
    if (selected >= static_cast<int>(materials.members.size())) {
        return;
    }
    value &material = materials.members[static_cast<size_t>(selected)];
    const gw_setting *members[COUNT_OF(rows)];
    std::transform(rows, rows + COUNT_OF(rows), members,
                   [](const gw_setting &one) { return &one; });
    gw_setting group = {"material", GW_SETTING_GROUP, "", nullptr, 0, 0, 0, 0,
                        members,    COUNT_OF(rows)};

    ImGui::PushID(selected);
    begin_row("name", true, label_width_of(group));
    edit_name(recipe, material);
    begin_row("color", material.find("color"), label_width_of(group));
    edit_color(material, level);
    edit_group(group, material, {materials, false});
    ImGui::PopID();
}
