// groundwork edit: the window, its commands and its questions.
#include "../gui.h"
#include "../volume_view.h"
#include "generator.h"
#include "panels.h"

#include "request.h"

extern "C" {
#include "terminal.h"
}

#include <imgui.h>

#include <fstream>

namespace
{

const int panel_width = 372;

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
        : asked_(asked), recipe_(recipe), generator_(recipe.path(), asked.host, asked.mesh.smooth),
          view_(open_volume_view(), close_volume_view)
    {
    }

    // Returns whether the window is to close.
    bool frame(const window &win)
    {
        take_keys(win);
        draw_panel(win);
        ask_question();
        if (!ImGui::IsAnyItemActive()) {
            recipe_.checkpoint();
        }
        follow_recipe(win.last_frame > 0);
        char timings[80];
        gui_status status = {"Drag orbits   Wheel zooms   W A S D Q E fly   Ctrl+click types a "
                             "number   Ctrl+Z, Y, S, E",
                             timings, error_.c_str(), shown_.level.get()};
        window above = win;
        leave_room_below(&above, gui_panel_height(&status));
        steer_camera(view_.get(), &above, win.left_held || win.right_held, panel_width);
        draw_volume(view_.get(), nullptr, 0);
        snprintf(timings, sizeof timings, "%sgenerated in %.0f ms",
                 generator_.is_busy() ? "Working   " : "", shown_.ms);
        gui_panel(panel_width, &status);
        return is_closing_;
    }

  private:
    void follow_recipe(bool wait)
    {
        std::string json = recipe_.json();
        if (json != generating_) {
            generator_.ask(generating_ = json);
        }
        if (std::optional<generated> result = generator_.take(wait)) {
            error_ = result->error;
            if (result->level) {
                shown_ = std::move(*result);
                show_volume(view_.get(), shown_.level.get(), shown_.volume.get(),
                            shown_.assets.get());
                say("generated");
            }
        }
    }

    void report(const gw_error &error)
    {
        report_error(&error);
        error_ = error.text;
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
        follow_recipe(true);
        if (!shown_.level || !error_.empty()) {
            return;
        }
        gw_error error;
        gw_mesh_options meshing = gw_default_mesh_options();
        gw_export_options output = gw_default_export_options();
        meshing.smooth = asked_.mesh.smooth;
        meshing.assets = output.assets = shown_.assets.get();
        owned<gw_mesh> mesh(gw_make_mesh(shown_.level.get(), &meshing, &error), gw_free);
        if (mesh &&
            gw_save_mesh(mesh.get(), shown_.level.get(), export_path().c_str(), &output, &error)) {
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
        } else if (question_ != question::none || !win.control) {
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
        ImGui::TextDisabled("%s", recipe_.is_modified() ? "not saved" : "saved");
    }

    void draw_panel(const window &win)
    {
        ImGui::SetNextWindowPos({0, 0});
        ImGui::SetNextWindowSize({panel_width, static_cast<float>(win.height)});
        ImGui::Begin("recipe", nullptr, ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoMove);
        draw_commands();
        ImGui::BeginTabBar("tabs");
        if (ImGui::BeginTabItem("Procedures")) {
            procedures_panel(recipe_.root, selected_);
            ImGui::EndTabItem();
        }
        if (ImGui::BeginTabItem("Size, seed and materials")) {
            world_panel(recipe_.root);
            ImGui::EndTabItem();
        }
        ImGui::EndTabBar();
        ImGui::End();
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
            closes_after_saving_ = !answer("Cancel") && closes_after_saving_;
            if (question_ == question::none) {
                ImGui::CloseCurrentPopup();
            }
            ImGui::EndPopup();
        }
    }

    const request &asked_;
    document &recipe_;
    generator generator_;
    std::string generating_, error_;
    generated shown_;
    std::unique_ptr<volume_view, void (*)(volume_view *)> view_;
    int selected_ = 0;
    question question_ = question::none;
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
