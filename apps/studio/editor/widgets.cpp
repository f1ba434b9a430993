#include "widgets.h"

#include <imgui.h>

#include <algorithm>
#include <cmath>
#include <cstdio>
#include <utility>

namespace
{

bool is_range(const value &number)
{
    return number.type == GW_VALUE_LIST && number.members.size() == 2;
}

bool slide(const gw_setting &setting, const char *id, double &number)
{
    bool is_whole = setting.type == GW_SETTING_COUNT;
    double slid = number;
    if (!slider(id, slid, setting.usual_least, setting.usual_most, is_whole ? "%.0f" : "%.5g")) {
        return false;
    }
    double steps = is_whole ? 1 : setting.usual_most - setting.usual_least > 20 ? 10 : 100;
    slid = std::clamp(std::round(slid * steps) / steps, setting.least, setting.most);
    return std::exchange(number, slid) != slid;
}

bool edit_range(const gw_setting &setting, value &range, float width)
{
    double &low = range.members[0].number;
    double &high = range.members[1].number;
    ImGui::SetNextItemWidth((width - 4) / 2);
    bool changed = slide(setting, "##low", low);
    high = changed ? std::max(low, high) : high;
    ImGui::SameLine(0, 4);
    ImGui::SetNextItemWidth((width - 4) / 2);
    if (slide(setting, "##high", high)) {
        low = std::min(low, high);
        changed = true;
    }
    return changed;
}

bool edit_number(const gw_setting &setting, value &number, bool may_be_range)
{
    const float button = 22;
    float width = ImGui::GetContentRegionAvail().x - (may_be_range ? button + 4 : 0);
    ImGui::SetNextItemWidth(width);
    bool changed = is_range(number) ? edit_range(setting, number, width)
                                    : slide(setting, "##number", number.number);
    if (changed && !is_range(number)) {
        number = value::of_number(number.number);
    }
    if (!may_be_range) {
        return changed;
    }
    ImGui::SameLine(0, 4);
    if (ImGui::Button(is_range(number) ? "=" : "~", {button, 0})) {
        value one = value::of_number(is_range(number) ? number.members[0].number : number.number);
        number = is_range(number) ? one : value::of_list({one, one});
        changed = true;
    }
    if (ImGui::IsItemHovered()) {
        ImGui::SetTooltip("One number, or a range to draw from");
    }
    return changed;
}

bool edit_vector(const gw_setting &setting, value &vector)
{
    if (vector.type != GW_VALUE_LIST || vector.members.size() != 3) {
        vector = value::of_list(std::vector<value>(3, value::of_number(vector.number)));
    }
    bool changed = false;
    ImGui::BeginGroup();
    for (value &part : vector.members) {
        auto axis = static_cast<int>(&part - vector.members.data());
        ImGui::PushID(axis);
        label_axis(axis);
        changed |= edit_number(setting, part, true);
        ImGui::PopID();
    }
    ImGui::EndGroup();
    return changed;
}

// As it would be typed. A list or an object gives its members' texts.
std::string text_for(const value &shown)
{
    char number[32];
    snprintf(number, sizeof number, "%.15g", shown.number);
    std::string text = shown.type == GW_VALUE_NUMBER ? number : shown.text;
    for (const value &member : shown.members) {
        text += (text.empty() ? "" : ", ") + (member.members.empty() ? text_for(member) : "...");
    }
    return shown.type == GW_VALUE_BOOL ? (shown.number != 0 ? "true" : "false") : text;
}

value value_typed(const std::string &text)
{
    char *end = nullptr;
    double number = strtod(text.c_str(), &end);
    if (!text.empty() && !*end && std::isfinite(number)) {
        return value::of_number(number);
    }
    return text == "true" || text == "false" ? value::of_json(text) : value::of_text(text);
}

// At the end of a row. Returns whether it was pressed.
bool remove_button()
{
    float side = ImGui::GetFrameHeight();
    ImGui::SameLine(ImGui::GetContentRegionMax().x - side);
    return ImGui::Button("x", {side, side});
}

// Points, or groups: each is a line that opens.
void edit_items(const gw_setting &setting, value &list, const form &within)
{
    bool has_points = setting.type == GW_SETTING_POINTS;
    std::vector<value> &items = list.members;
    for (size_t i = 0; i < items.size(); i++) {
        ImGui::PushID(static_cast<int>(i));
        ImGui::AlignTextToFramePadding();
        bool is_open = ImGui::TreeNodeEx("item", ImGuiTreeNodeFlags_AllowItemOverlap, "%zu:  %s",
                                         i + 1, text_for(items[i]).c_str());
        bool is_removed = remove_button();
        if (is_open) {
            has_points ? static_cast<void>(edit_vector(setting, items[i]))
                       : edit_group(setting, items[i], within);
            ImGui::TreePop();
        }
        if (is_removed) {
            items.erase(items.begin() + static_cast<long>(i));
        }
        ImGui::PopID();
    }
    if (ImGui::Button("Add one")) {
        items.push_back(items.empty() ? value::of_json(has_points ? "[64, 32, 64]" : "{}")
                                      : items.back());
        list.type = GW_VALUE_LIST;
    }
}

// A key and a value in each row. Lists and objects within it are only shown.
void edit_record(value &record)
{
    float width = (ImGui::GetContentRegionAvail().x - ImGui::GetFrameHeight() - 8) / 2;
    for (size_t i = 0; i < record.members.size(); i++) {
        value &member = record.members[i];
        std::string key = member.key;
        std::string text = text_for(member);
        ImGui::PushID(static_cast<int>(i));
        ImGui::SetNextItemWidth(width);
        if (edit_text("##key", key) && !key.empty() && !record.find(key)) {
            member.key = key;
        }
        ImGui::SameLine(0, 4);
        ImGui::SetNextItemWidth(width);
        ImGui::BeginDisabled(member.type == GW_VALUE_LIST || member.type == GW_VALUE_RECORD);
        if (edit_text("##value", text)) {
            record.set(member.key, value_typed(text));
        }
        ImGui::EndDisabled();
        if (remove_button()) {
            record.members.erase(record.members.begin() + static_cast<long>(i));
        }
        ImGui::PopID();
    }
    if (ImGui::Button("Add one")) {
        std::string key = "key";
        for (int number = 2; record.find(key); number++) {
            key = "key" + std::to_string(number);
        }
        record.set(key, value::of_text(""));
    }
}

std::vector<std::string> words_for(const gw_setting &setting, const value &materials)
{
    std::vector<std::string> words;
    words.reserve(materials.members.size());
    for (int i = 0; i < setting.member_count; i++) {
        words.emplace_back(setting.members[i]->name);
    }
    for (size_t i = 0; setting.type == GW_SETTING_MATERIAL && i < materials.members.size(); i++) {
        words.push_back(materials.members[i].text_of("name"));
    }
    return words;
}

// Its default; or where it has none, something to start from.
value first_value(const gw_setting &setting, const value &materials)
{
    if (setting.fallback) {
        return value::of_json(setting.fallback);
    }
    if (setting.type == GW_SETTING_INTERVAL) {
        return value::of_list(
            {value::of_number(setting.usual_least), value::of_number(setting.usual_most)});
    }
    if (setting.most > setting.least) {
        return value::of_number(
            std::round(setting.usual_least + (setting.usual_most - setting.usual_least) / 4));
    }
    std::vector<std::string> words = words_for(setting, materials);
    return value::of_text(words.empty() ? "" : words[0]);
}

// Another type keeps the settings that both have, and all that neither knows.
void edit_variant(const gw_setting &setting, value &object, const form &within)
{
    std::string type = object.text_of("type");
    const gw_setting *group = member_named(setting, type);
    begin_row("type", true, label_width_of(group ? *group : setting));
    if (choose(words_for(setting, within.materials), type)) {
        const gw_setting *old = std::exchange(group, member_named(setting, type));
        for (int i = 0; old && group && i < old->member_count; i++) {
            if (!member_named(*group, old->members[i]->name)) {
                object.erase(old->members[i]->name);
            }
        }
        object.set("type", value::of_text(type));
    }
    if (group) {
        edit_group(*group, object, within);
    }
}

bool edit_value(const gw_setting &setting, value &edited, const form &within)
{
    switch (setting.type) {
    case GW_SETTING_FLAG: {
        bool flag = edited.number != 0;
        bool changed = ImGui::Checkbox("##flag", &flag);
        edited = {"", GW_VALUE_BOOL, flag ? 1.0 : 0.0, "", {}};
        return changed;
    }
    case GW_SETTING_NUMBER:
    case GW_SETTING_COUNT:
        return edit_number(setting, edited, within.has_ranges);
    case GW_SETTING_INTERVAL:
        edited = is_range(edited) ? edited : first_value(setting, within.materials);
        return edit_range(setting, edited, ImGui::GetContentRegionAvail().x);
    case GW_SETTING_VECTOR:
        return edit_vector(setting, edited);
    case GW_SETTING_MATERIAL:
    case GW_SETTING_CHOICE:
        edited = value::of_text(edited.text);
        ImGui::SetNextItemWidth(-1);
        return choose(words_for(setting, within.materials), edited.text);
    default: // text, or a path
        edited = value::of_text(edited.text);
        ImGui::SetNextItemWidth(-1);
        return edit_text("##text", edited.text);
    }
}

void show_help(const gw_setting &setting)
{
    if (ImGui::IsItemHovered()) {
        ImGui::SetTooltip("%s", help_of(setting).c_str());
    }
}

void edit_part(const gw_setting &setting, value &object, const form &within)
{
    bool is_open = ImGui::CollapsingHeader(setting.name, ImGuiTreeNodeFlags_DefaultOpen);
    show_help(setting);
    if (is_open) {
        const value *given = object.find(setting.name);
        value before = given ? *given : first_value(setting, within.materials);
        value edited = before;
        switch (setting.type) {
        case GW_SETTING_GROUP:
            edit_group(setting, edited, within);
            break;
        case GW_SETTING_VARIANT:
            edit_variant(setting, edited, within);
            break;
        case GW_SETTING_RECORD:
            edit_record(edited);
            break;
        default:
            edit_items(setting, edited, within);
        }
        if (!(edited == before)) {
            object.set(setting.name, edited);
        }
    }
}

bool is_path(const gw_setting &setting)
{
    return setting.type == GW_SETTING_DRAWING || setting.type == GW_SETTING_MODEL ||
           setting.type == GW_SETTING_HEIGHTS;
}

// A setting that has no default has a box to tick.
void edit_row(const gw_setting &setting, value &object, const form &within, float label_width)
{
    const value *given = object.find(setting.name);
    value edited = given ? *given : first_value(setting, within.materials);
    bool is_optional = !setting.fallback && !is_path(setting);
    bool is_set = given;
    begin_row(setting.name, given, label_width);
    show_help(setting);
    bool changed = false;
    if (is_optional) {
        changed = ImGui::Checkbox("##given", &is_set);
        if (!is_set) {
            object.erase(setting.name);
            return;
        }
        ImGui::SameLine(0, 4);
    }
    if (edit_value(setting, edited, within) || changed) {
        object.set(setting.name, edited);
    }
}

// Rows come first, then the parts that have a heading, and last those that can be long.
int rank_of(const gw_setting &setting)
{
    switch (setting.type) {
    case GW_SETTING_VARIANT:
        return setting.name == std::string("sampler") ? 3 : 1; // it may list points
    case GW_SETTING_GROUP:
        return 2;
    case GW_SETTING_POINTS:
    case GW_SETTING_LIST:
    case GW_SETTING_RECORD:
        return 3;
    default:
        return 0;
    }
}

} // namespace

const gw_setting *member_named(const gw_setting &setting, const std::string &name)
{
    for (int i = 0; i < setting.member_count; i++) {
        if (name == setting.members[i]->name) {
            return setting.members[i];
        }
    }
    return nullptr;
}

// The library's help marks keys as Markdown does.
std::string help_of(const gw_setting &setting)
{
    std::string help = setting.help;
    std::replace(help.begin(), help.end(), '`', '"');
    return help;
}

float label_width_of(const gw_setting &group)
{
    float width = ImGui::CalcTextSize("wavelength").x;
    for (int i = 0; i < group.member_count; i++) {
        width = std::max(width, ImGui::CalcTextSize(group.members[i]->name).x);
    }
    return width + 8;
}

// The list has the box for `enabled`.
void edit_group(const gw_setting &group, value &object, const form &within)
{
    for (int rank = 0; rank <= 3; rank++) {
        for (int i = 0; i < group.member_count; i++) {
            const gw_setting &setting = *group.members[i];
            if (rank_of(setting) == rank && setting.name != std::string("enabled")) {
                ImGui::PushID(setting.name);
                rank == 0 ? edit_row(setting, object, within, label_width_of(group))
                          : edit_part(setting, object, within);
                ImGui::PopID();
            }
        }
    }
}

void begin_row(const char *label, bool is_given, float label_width)
{
    float start = ImGui::GetCursorPosX();
    ImGui::AlignTextToFramePadding();
    is_given ? ImGui::Text("%s", label) : ImGui::TextDisabled("%s", label);
    ImGui::SameLine(start + label_width);
    ImGui::SetNextItemWidth(-1);
}

void label_axis(int axis)
{
    static const ImVec4 colors[] = {
        {1, 0.55F, 0.5F, 1}, {0.6F, 0.9F, 0.5F, 1}, {0.55F, 0.7F, 1, 1}};
    ImGui::AlignTextToFramePadding();
    ImGui::TextColored(colors[axis], "%c", 'x' + axis);
    ImGui::SameLine(0, 16 - ImGui::GetItemRectSize().x);
}

// A bar that fills from zero and lies under the number, in place of a handle that would cover it.
bool slider(const char *id, double &number, double least, double most, const char *format)
{
    ImVec2 start = ImGui::GetCursorScreenPos();
    ImVec2 size(ImGui::CalcItemWidth(), ImGui::GetFrameHeight());
    auto place_of = [&](double at) {
        return start.x +
               size.x * static_cast<float>(std::clamp((at - least) / (most - least), 0.0, 1.0));
    };
    auto [left, right] = std::minmax({place_of(0), place_of(number)});
    if (right > left) {
        ImGui::GetWindowDrawList()->AddRectFilled({left, start.y}, {right, start.y + size.y},
                                                  IM_COL32(60, 130, 220, 255),
                                                  ImGui::GetStyle().FrameRounding);
    }
    ImGui::PushStyleColor(ImGuiCol_SliderGrab, 0);
    ImGui::PushStyleColor(ImGuiCol_SliderGrabActive, 0);
    ImGui::PushStyleVar(ImGuiStyleVar_GrabMinSize, 1);
    bool changed = ImGui::SliderScalar(id, ImGuiDataType_Double, &number, &least, &most, format,
                                       ImGuiSliderFlags_NoRoundToFormat);
    ImGui::PopStyleVar();
    ImGui::PopStyleColor(2);
    return changed;
}

// ImGui would hide what follows "##" in a label, so users' words are drawn apart from the widget.
bool choose(const std::vector<std::string> &words, std::string &chosen)
{
    ImVec2 start = ImGui::GetCursorScreenPos();
    ImDrawList *panel = ImGui::GetWindowDrawList();
    ImVec4 room(start.x, start.y, start.x + ImGui::CalcItemWidth() - ImGui::GetFrameHeight(),
                start.y + ImGui::GetFrameHeight());
    bool changed = false;
    if (ImGui::BeginCombo("##choice", "")) {
        for (const std::string &word : words) {
            ImGui::PushID(word.c_str());
            if (ImGui::Selectable("##word", word == chosen)) {
                changed = std::exchange(chosen, word) != word;
            }
            ImGui::SameLine();
            ImGui::TextUnformatted(word.c_str());
            ImGui::PopID();
        }
        ImGui::EndCombo();
    }
    ImVec2 padding = ImGui::GetStyle().FramePadding;
    panel->AddText(nullptr, 0, {start.x + padding.x, start.y + padding.y},
                   ImGui::GetColorU32(ImGuiCol_Text), chosen.c_str(), nullptr, 0, &room);
    return changed;
}

bool choose_row(const std::string &name, const std::string &remark, bool is_selected)
{
    ImVec2 start = ImGui::GetCursorPos();
    ImGui::NewLine(); // or the box before it would push it down to its text's baseline
    ImGui::SetCursorPos(start);
    bool pressed = ImGui::Selectable("##row", is_selected, 0, {0, ImGui::GetFrameHeight()});
    ImGui::SetCursorPos({start.x + 2, start.y});
    ImGui::AlignTextToFramePadding();
    ImGui::TextUnformatted(name.c_str());
    ImGui::SameLine();
    ImGui::TextColored({1, 1, 1, is_selected ? 0.7F : 0.45F}, "%s", remark.c_str());
    return pressed;
}

bool button_beside(const char *label, bool enabled)
{
    ImGui::SameLine();
    ImGui::BeginDisabled(!enabled);
    bool pressed = ImGui::Button(label);
    ImGui::EndDisabled();
    return pressed;
}

bool edit_text(const char *label, std::string &text)
{
    std::vector<char> room(text.begin(), text.end());
    room.resize(text.size() + 256);
    bool changed = ImGui::InputText(label, room.data(), room.size());
    text = room.data();
    return changed;
}
