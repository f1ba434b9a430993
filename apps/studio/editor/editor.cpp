// groundwork edit: the window, its commands and its questions.
#include "gui.h"
#include "layout.h"
#include "panels.h"
#include "viewport.h"

#include "request.h"

extern "C" {
#include "terminal.h"
}

#include <imgui.h>

#include <algorithm>
#include <fstream>

namespace
{

enum class question {
    none,
    closing,
    overwriting,
    losing_comments,
    replacing_export,
};

class editor
{
  public:
    editor(const request &asked, document &recipe)
        : asked_(asked), recipe_(recipe), view_(asked, recipe, chosen_)
    {
    }

    // Returns whether the window is to close.
    bool frame(const window &win)
    {
        take_keys(win);
        gui_status below = status("");
        layout_.fit(win, gui_panel_height(&below));
        draw_panels();
        ask_question();
        keep_selections_in_range();
        view_.follow_recipe(win.last_frame > 0);
        view_.frame(layout_.enter_view(win), layout_.view_corner());
        if (!ImGui::IsAnyItemActive()) {
            recipe_.checkpoint();
        }
        char timings[80];
        snprintf(timings, sizeof timings, "%sgenerated in %.0f ms",
                 view_.is_busy() ? "Working   " : "", view_.shown().ms);
        below = status(timings);
        gui_panel(&below);
        return is_closing_;
    }

  private:
    gui_status status(const char *timings) const
    {
        return {view_.help(), timings, view_.error.c_str(), view_.shown().level.get()};
    }

    void report(const gw_error &error)
    {
        report_error(&error);
        view_.error = error.text;
        closes_after_saving_ = false;
    }

    void write()
    {
        gw_error error;
        if (recipe_.save(&error)) {
            say("saved %s", recipe_.path().c_str());
            is_closing_ = closes_after_saving_;
        } else {
            report(error);
        }
    }

    void save()
    {
        if (recipe_.changed_on_disk()) {
            raise(question::overwriting);
        } else if (recipe_.would_lose_comments()) {
            raise(question::losing_comments);
        } else {
            write();
        }
    }

    std::string export_path() const
    {
        const std::string &path = recipe_.path();
        size_t dot = path.find_last_of("./\\");
        return (dot != std::string::npos && path[dot] == '.' ? path.substr(0, dot) : path) + ".glb";
    }

    void write_export()
    {
        view_.follow_recipe(true);
        const generated &shown = view_.shown();
        if (!shown.level || shown.json != recipe_.json()) {
            return;
        }
        gw_error error;
        gw_mesh_options meshing = gw_default_mesh_options();
        gw_export_options output = gw_default_export_options();
        meshing.smooth = asked_.mesh.smooth;
        meshing.smooth_borders = asked_.mesh.smooth_borders;
        meshing.assets = output.assets = shown.assets.get();
        owned<gw_mesh> mesh(gw_make_mesh(shown.level.get(), &meshing, &error), gw_free);
        if (mesh &&
            gw_save_mesh(mesh.get(), shown.level.get(), export_path().c_str(), &output, &error)) {
            say("exported %s", export_path().c_str());
            has_exported_ = true;
        } else {
            report(error);
        }
    }

    void export_mesh()
    {
        if (!has_exported_ && std::ifstream(export_path())) {
            raise(question::replacing_export);
        } else {
            write_export();
        }
    }

    void raise(question raised)
    {
        question_ = raised;
        say("a question is open");
    }

    void take_keys(const window &win)
    {
        if (win.wants_to_close || (win.control && win.key == SDLK_q)) {
            recipe_.is_modified() ? raise(question::closing)
                                  : static_cast<void>(is_closing_ = true);
        } else if (win.key == SDLK_ESCAPE) {
            gui_close_menus();
            is_cancelled_ = question_ != question::none;
        } else if (!win.control && !view_.is_dragging()) {
            take_tool_keys(win, chosen_);
        } else if (question_ != question::none || view_.is_dragging()) {
            return;
        } else if (win.repeating_key == SDLK_y || (win.repeating_key == SDLK_z && win.shift)) {
            recipe_.redo();
        } else if (win.repeating_key == SDLK_z) {
            recipe_.undo();
        } else if (win.key == SDLK_s) {
            save();
        } else if (win.key == SDLK_e) {
            export_mesh();
        }
    }

    static bool button(const char *label, bool enabled = true)
    {
        ImGui::BeginDisabled(!enabled);
        bool pressed = ImGui::Button(label);
        ImGui::EndDisabled();
        ImGui::SameLine();
        return pressed;
    }

    void draw_commands()
    {
        if (button("Save", recipe_.is_modified())) {
            save();
        }
        if (button("Undo", recipe_.can_undo())) {
            recipe_.undo();
        }
        if (button("Redo", recipe_.can_redo())) {
            recipe_.redo();
        }
        if (button("Export .glb")) {
            export_mesh();
        }
    }

    void draw_panels()
    {
        value &root = recipe_.root;
        const gw_level *level = view_.shown().level.get();
        layout_.begin_bar();
        draw_commands();
        keep_selections_in_range();
        ImGui::SameLine(0, 24);
        tool_bar(root.list("materials"), chosen_);
        ImGui::End();

        layout_.begin_list();
        ImGui::BeginTabBar("tabs");
        if (ImGui::BeginTabItem("Procedures")) {
            list_procedures(root, chosen_.procedure);
            chosen_.shows_materials = false;
            ImGui::EndTabItem();
        }
        if (ImGui::BeginTabItem("Materials")) {
            list_materials(root, level, chosen_.material);
            chosen_.shows_materials = true;
            ImGui::EndTabItem();
        }
        ImGui::EndTabBar();
        ImGui::End();

        keep_selections_in_range();
        layout_.begin_settings();
        chosen_.shows_materials ? edit_material(root, level, chosen_.material)
                                : edit_procedure(root, chosen_.procedure);
        ImGui::End();
    }

    // Undo and Remove may have shortened either list.
    void keep_selections_in_range()
    {
        auto last_of = [this](const char *list) {
            return static_cast<int>(recipe_.root.list(list).members.size()) - 1;
        };
        chosen_.procedure = std::min(chosen_.procedure, last_of("procedures"));
        chosen_.material = std::max(std::min(chosen_.material, last_of("materials")), 0);
    }

    bool answer(const char *label)
    {
        bool chosen = button(label);
        question_ = chosen ? question::none : question_;
        return chosen;
    }

    void offer_answers()
    {
        gw_error error;
        switch (question_) {
        case question::closing:
            ImGui::TextUnformatted("The recipe has changes that are not saved.");
            if (answer("Save and close")) {
                closes_after_saving_ = true;
                save();
            }
            is_closing_ = answer("Close without saving") || is_closing_;
            break;
        case question::overwriting:
            ImGui::TextUnformatted("Another program has changed the file since it was opened.");
            if (answer("Overwrite it")) {
                write();
            }
            if (answer("Load it; undo brings yours back")) {
                closes_after_saving_ = false;
                recipe_.open(recipe_.path(), &error) ? void() : report(error);
            }
            break;
        case question::losing_comments:
            ImGui::TextUnformatted("The file has comments, which saving would remove.");
            if (answer("Save without them")) {
                write();
            }
            break;
        default:
            ImGui::Text("%s is there already.", export_path().c_str());
            if (answer("Replace it")) {
                write_export();
            }
        }
    }

    void ask_question()
    {
        if (question_ == question::none) {
            return;
        }
        ImGui::OpenPopup("Groundwork");
        ImVec2 size = ImGui::GetIO().DisplaySize;
        ImGui::SetNextWindowPos({size.x / 2, size.y / 2}, ImGuiCond_Always, {0.5F, 0.5F});
        if (ImGui::BeginPopupModal("Groundwork", nullptr, ImGuiWindowFlags_AlwaysAutoResize)) {
            offer_answers();
            if (answer("Cancel") || std::exchange(is_cancelled_, false)) {
                question_ = question::none;
                closes_after_saving_ = false;
            }
            if (question_ == question::none) {
                ImGui::CloseCurrentPopup();
            }
            ImGui::EndPopup();
        }
    }

    const request &asked_;
    document &recipe_;
    choices chosen_;
    viewport view_;
    layout layout_;
    question question_ = question::none;
    bool is_cancelled_ = false; // by Esc
    bool is_closing_ = false, closes_after_saving_ = false, has_exported_ = false;
};

} // namespace

exit_status run_edit(const request *asked)
{
    document recipe;
    gw_error error;
    if (!recipe.open(asked->source, &error)) {
        return report_error(&error);
    }
    window win;
    if (!open_window(&win, asked->source, asked->frames, asked->screenshot)) {
        return EXIT_BAD_INPUT;
    }
    {
        editor session(*asked, recipe);
        do {
            begin_frame(&win);
        } while (end_frame(&win, session.frame(win)));
    }
    close_window(&win);
    return win.failed ? EXIT_BAD_INPUT : EXIT_DONE;
}
