#include "tools.h"

#include "widgets.h"

#include <imgui.h>

#include <algorithm>

namespace
{

const double least_radius = 1, most_radius = 32;

#define CAMERA_HELP "Right button orbits   Wheel zooms   W A S D Q E fly"

// In the order of the enum, and of the keys from 1.
const struct {
    const char *name, *label, *help;
} tools[] = {
    {"orbit", "1 Orbit", "Drag orbits   Wheel zooms   W A S D Q E fly   Ctrl+click types a number"},
    {"add", "2 Add", "Drag adds ground   [ and ] size the brush   " CAMERA_HELP},
    {"carve", "3 Carve", "Drag carves   [ and ] size the brush   " CAMERA_HELP},
    {"paint", "4 Paint", "Drag paints   [ and ] size the brush   " CAMERA_HELP},
    {"place", "5 Place", "Click puts down one of the selected stamp or place   " CAMERA_HELP},
    {"blast", "6 Blast", "Click blasts, but not the recipe   R mends it all   " CAMERA_HELP},
    {"walk", "7 Walk", "Click where to begin   " CAMERA_HELP},
};

void hold(tool taken, choices &chosen)
{
    chosen.held = taken;
    say("tool: %s", name_of(taken));
}

void choose_material(const value &materials, int &index)
{
    std::vector<std::string> names;
    names.reserve(materials.members.size());
    for (const value &material : materials.members) {
        names.push_back(material.text_of("name"));
    }
    std::string name = names.empty() ? "ground" : names[static_cast<size_t>(index)];
    if (choose(names, name)) {
        index = static_cast<int>(std::find(names.begin(), names.end(), name) - names.begin());
    }
}

} // namespace

bool is_brush(tool held)
{
    return held == tool::add || held == tool::carve || held == tool::paint;
}

const char *name_of(tool held)
{
    return tools[static_cast<int>(held)].name;
}

const char *help_for(tool held)
{
    return tools[static_cast<int>(held)].help;
}

// By their place, since some layouts need Shift or AltGr for these.
void take_tool_keys(const window &win, choices &chosen)
{
    int number = win.key_place - SDL_SCANCODE_1;
    if (number >= 0 && number < COUNT_OF(tools)) {
        hold(static_cast<tool>(number), chosen);
    } else if (win.key_place == SDL_SCANCODE_LEFTBRACKET) {
        chosen.radius =
            std::max(std::min(chosen.radius - 1, std::round(chosen.radius * 0.8)), least_radius);
    } else if (win.key_place == SDL_SCANCODE_RIGHTBRACKET) {
        chosen.radius =
            std::min(std::max(chosen.radius + 1, std::round(chosen.radius * 1.25)), most_radius);
    } else if (win.key == SDLK_h) {
        chosen.highlights = !chosen.highlights;
    }
}

void tool_bar(const value &materials, choices &chosen)
{
    for (int i = 0; i < COUNT_OF(tools); i++) {
        bool is_held = chosen.held == static_cast<tool>(i);
        ImGui::PushStyleColor(ImGuiCol_Button, is_held ? IM_COL32(205, 105, 20, 255)
                                                       : ImGui::GetColorU32(ImGuiCol_Button));
        if (ImGui::Button(tools[i].label)) {
            hold(static_cast<tool>(i), chosen);
        }
        ImGui::PopStyleColor();
        ImGui::SameLine(0, i + 1 < COUNT_OF(tools) ? 2 : 16);
    }
    if (chosen.held == tool::orbit) {
        ImGui::Checkbox("Highlight the selected procedure", &chosen.highlights);
    } else if (is_brush(chosen.held) || chosen.held == tool::blast) {
        ImGui::SetNextItemWidth(130);
        if (slider("##radius", chosen.radius, least_radius, most_radius, "radius %.3g")) {
            chosen.radius =
                std::clamp(std::round(2 * chosen.radius) / 2, least_radius, most_radius);
        }
    }
    if (chosen.held == tool::add || chosen.held == tool::paint) {
        ImGui::SameLine();
        ImGui::SetNextItemWidth(130);
        choose_material(materials, chosen.material);
    }
}
