#include "layout.h"

#include <epoxy/gl.h>
#include <imgui.h>

#include <algorithm>

namespace
{

const float bar_height = 37;
const float border_width = 6;
const float narrowest = 160; // panel

void begin_panel(const char *name, ImVec2 min, ImVec2 max, ImGuiWindowFlags flags = 0)
{
    ImGui::SetNextWindowPos(min);
    ImGui::SetNextWindowSize({max.x - min.x, max.y - min.y});
    ImGui::Begin(name, nullptr,
                 flags | ImGuiWindowFlags_NoTitleBar | ImGuiWindowFlags_NoResize |
                     ImGuiWindowFlags_NoMove | ImGuiWindowFlags_NoFocusOnAppearing);
}

// Returns whether it is being dragged.
bool border(const char *name, float left, float bottom)
{
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {0, 0});
    begin_panel(name, {left, bar_height}, {left + border_width, bottom},
                ImGuiWindowFlags_NoScrollbar);
    ImGui::PushStyleColor(ImGuiCol_Button, IM_COL32(44, 48, 60, 255));
    ImGui::Button("##border", ImGui::GetWindowSize());
    bool is_dragged = ImGui::IsItemActive();
    if (is_dragged || ImGui::IsItemHovered()) {
        ImGui::SetMouseCursor(ImGuiMouseCursor_ResizeEW);
    }
    ImGui::PopStyleColor();
    ImGui::End();
    ImGui::PopStyleVar();
    return is_dragged && ImGui::IsMousePosValid();
}

} // namespace

void layout::fit(const window &win, int status_height)
{
    auto width = static_cast<float>(win.width);
    auto within_limits = [width](float wanted) {
        return floorf(std::min(std::max(wanted, narrowest), 0.45F * width));
    };
    left_ = within_limits(list_width_);
    right_ = width - within_limits(settings_width_);
    bottom_ = std::max(static_cast<float>(win.height - status_height), bar_height + 1);
    if (border("left border", left_ - border_width, bottom_)) {
        list_width_ = ImGui::GetMousePos().x + border_width / 2;
    }
    if (border("right border", right_, bottom_)) {
        settings_width_ = width - ImGui::GetMousePos().x + border_width / 2;
    }
}

void layout::begin_bar() const
{
    begin_panel("bar", {0, 0}, {ImGui::GetIO().DisplaySize.x, bar_height},
                ImGuiWindowFlags_NoScrollbar);
}

void layout::begin_list() const
{
    begin_panel("list", {0, bar_height}, {left_ - border_width, bottom_});
}

void layout::begin_settings() const
{
    begin_panel("settings", {right_ + border_width, bar_height},
                {ImGui::GetIO().DisplaySize.x, bottom_});
}

gw_vec2 layout::view_corner() const
{
    return {left_, bar_height};
}

window layout::enter_view(const window &win) const
{
    ImVec2 scale = ImGui::GetIO().DisplayFramebufferScale;
    glViewport(static_cast<int>(scale.x * left_),
               static_cast<int>(scale.y * (static_cast<float>(win.height) - bottom_)),
               static_cast<int>(scale.x * (right_ - left_)),
               static_cast<int>(scale.y * (bottom_ - bar_height)));
    window pane = win;
    pane.width = static_cast<int>(right_ - left_);
    pane.height = static_cast<int>(bottom_ - bar_height);
    pane.mouse = {win.mouse.x - view_corner().x, win.mouse.y - view_corner().y};
    return pane;
}
