#include "panels.h"

#include "procedures.h"
#include "widgets.h"

#include <imgui.h>

#include <algorithm>
#include <cmath>
#include <numeric>

namespace
{

void add_menu(procedure_list &all, int &selected)
{
    if (ImGui::Button("Add")) {
        ImGui::OpenPopup("add");
    }
    if (ImGui::BeginPopup("add")) {
        const gw_setting *types = gw_procedure_settings();
        for (int i = 0; i < types->member_count; i++) {
            if (ImGui::MenuItem(types->members[i]->name, help_of(*types->members[i]).c_str())) {
                value procedure;
                procedure.set("type", value::of_text(types->members[i]->name));
                if (procedure.text_of("type") == "stamp") {
                    procedure.set("where", value::of_json(R"({"surface": "floor"})"));
                }
                insert(all, procedure, selected);
            }
        }
        ImGui::EndPopup();
    }
}

void list_buttons(procedure_list &all, int &selected)
{
    add_menu(all, selected);
    int count = static_cast<int>(all.size());
    auto at = static_cast<size_t>(selected);
    std::vector<size_t> order(all.size());
    std::iota(order.begin(), order.end(), 0);
    bool duplicates = button_beside("Copy", selected >= 0);
    bool removes = button_beside("Remove", selected >= 0);
    bool rises = button_beside("Up", selected > 0);
    bool sinks = button_beside("Down", selected >= 0 && selected + 1 < count);
    if (duplicates) {
        insert(all, all[at], selected);
    } else if (removes) {
        order.erase(order.begin() + selected);
        rearrange(all, order);
    } else if (rises || sinks) {
        selected += sinks ? 1 : -1;
        std::swap(order[at], order[static_cast<size_t>(selected)]);
        rearrange(all, order);
    }
}

void list_row(value &procedure, int index, int &selected)
{
    bool enabled = is_enabled(procedure);
    if (ImGui::Checkbox("##enabled", &enabled)) {
        enabled ? procedure.erase("enabled")
                : static_cast<void>(procedure.set("enabled", value::of_json("false")));
    }
    ImGui::SameLine();
    std::string name = std::to_string(index + 1) + "  " + procedure.text_of("name");
    selected = choose_row(name, procedure.text_of("type"), index == selected) ? index : selected;
}

void edit_size_and_seed(value &recipe)
{
    const float label_width = 50;
    const value *given = recipe.find("size");
    int size[] = {128, 64, 128};
    for (size_t i = 0; given && i < 3 && i < given->members.size(); i++) {
        size[i] = static_cast<int>(std::clamp(given->members[i].number, 1.0, 4096.0));
    }
    bool is_resized = false;
    for (int i = 0; i < 3; i++) {
        ImGui::PushID(i);
        begin_row(i == 0 ? "size" : "", true, label_width);
        label_axis(i);
        ImGui::SetNextItemWidth(-1);
        is_resized |= ImGui::DragInt("##size", &size[i], 1, 1, 1024);
        ImGui::PopID();
    }
    if (is_resized) {
        recipe.set("size", value::of_list({value::of_number(size[0]), value::of_number(size[1]),
                                           value::of_number(size[2])}));
    }
    double seed = recipe.find("seed") ? recipe.find("seed")->number : 0;
    begin_row("seed", true, label_width);
    if (ImGui::InputDouble("##seed", &seed, 1, 100, "%.0f")) {
        recipe.set("seed", value::of_number(std::max(floor(seed), 0.0)));
    }
}

} // namespace

void list_procedures(value &recipe, int &selected)
{
    procedure_list &all = recipe.list("procedures").members;
    list_buttons(all, selected);
    ImGui::BeginChild("list");
    selected = choose_row("Size and seed", "", selected < 0) ? -1 : selected;
    for (size_t i = 0; i < all.size(); i++) {
        ImGui::PushID(static_cast<int>(i));
        list_row(all[i], static_cast<int>(i), selected);
        ImGui::PopID();
    }
    ImGui::EndChild();
}

void edit_procedure(value &recipe, int selected)
{
    value *procedure = procedure_at(recipe.list("procedures").members, selected);
    if (!procedure) {
        edit_size_and_seed(recipe);
    } else if (const gw_setting *type =
                   member_named(*gw_procedure_settings(), procedure->text_of("type"))) {
        ImGui::PushID(selected);
        edit_group(*type, *procedure, {recipe.list("materials"), true});
        ImGui::PopID();
    }
}
