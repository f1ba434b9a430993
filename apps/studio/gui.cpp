#include "gui.h"

#include <backends/imgui_impl_opengl3.h>
#include <backends/imgui_impl_sdl.h>
#include <imgui.h>

#include <algorithm>
#include <fstream>
#include <string>

namespace
{

const ImU32 shade = IM_COL32(20, 22, 32, 190);
const ImU32 paper = IM_COL32(240, 242, 248, 255);

// ImGui's own font has only Latin-1, so one of the system's is better where there is one.
void add_fonts()
{
    static const char *const paths[] = {
        "/usr/share/fonts/truetype/dejavu/DejaVuSans.ttf",
        "/usr/share/fonts/dejavu-sans-fonts/DejaVuSans.ttf",
        "/usr/share/fonts/TTF/DejaVuSans.ttf",
        "/System/Library/Fonts/Supplemental/Arial.ttf",
        "C:/Windows/Fonts/segoeui.ttf",
    };
    static const ImWchar letters[] = {0x20, 0x52F, 0x2010, 0x2026, 0};
    for (const char *path : paths) {
        if (std::ifstream(path)) {
            ImGui::GetIO().Fonts->AddFontFromFileTTF(path, 15, nullptr, letters);
            ImGui::GetIO().Fonts->AddFontFromFileTTF(path, 40);
            return;
        }
    }
}

// `align` is the point of the text's box, from 0 to 1 each way, that lies at `at`.
void boxed_text(ImVec2 at, ImVec2 align, ImU32 background, const char *text)
{
    ImVec2 size = ImGui::CalcTextSize(text);
    ImVec2 corner(floorf(at.x - align.x * size.x), floorf(at.y - align.y * size.y));
    float pad = size.y / 4;
    ImDrawList *list = ImGui::GetBackgroundDrawList();
    list->AddRectFilled({corner.x - 2 * pad, corner.y - pad},
                        {corner.x + size.x + 2 * pad, corner.y + size.y + pad}, background, pad);
    list->AddText(ImGui::GetFont(), ImGui::GetFontSize(), corner, paper, text);
}

} // namespace

void gui_open(SDL_Window *handle, SDL_GLContext context)
{
    ImGui::CreateContext();
    ImGui::GetIO().IniFilename = nullptr;
    add_fonts();
    ImGuiStyle &style = ImGui::GetStyle();
    style.FrameRounding = style.GrabRounding = style.PopupRounding = 3;
    style.WindowBorderSize = 0;
    style.Colors[ImGuiCol_WindowBg] = ImVec4(0.09F, 0.1F, 0.13F, 1);
    ImGui_ImplSDL2_InitForOpenGL(handle, context);
    ImGui_ImplOpenGL3_Init("#version 330 core");
}

void gui_close(void)
{
    ImGui_ImplOpenGL3_Shutdown();
    ImGui_ImplSDL2_Shutdown();
    ImGui::DestroyContext();
}

void gui_take_event(const SDL_Event *event)
{
    ImGui_ImplSDL2_ProcessEvent(event);
}

void gui_begin_frame(void)
{
    ImGui_ImplOpenGL3_NewFrame();
    ImGui_ImplSDL2_NewFrame();
    ImGui::NewFrame();
}

void gui_end_frame(void)
{
    ImGui::Render();
    ImGui_ImplOpenGL3_RenderDrawData(ImGui::GetDrawData());
}

bool gui_wants_mouse(void)
{
    return ImGui::GetIO().WantCaptureMouse;
}

bool gui_wants_keys(void)
{
    return ImGui::GetIO().WantTextInput;
}

void gui_label(gw_vec2 at, gw_color background, const char *text)
{
    boxed_text({static_cast<float>(at.x), static_cast<float>(at.y)}, {0.5F, 0.5F},
               IM_COL32(background.r, background.g, background.b, background.a), text);
}

void gui_help(const char *help)
{
    ImVec2 size = ImGui::GetIO().DisplaySize;
    boxed_text({size.x - 14, size.y - 10}, {1, 1}, shade, help);
}

void gui_timings(const char *timings)
{
    boxed_text({ImGui::GetIO().DisplaySize.x - 14, 10}, {1, 0}, shade, timings);
}

void gui_banner(const char *text)
{
    ImVec2 size = ImGui::GetIO().DisplaySize;
    ImGui::PushFont(ImGui::GetIO().Fonts->Fonts.back());
    boxed_text({size.x / 2, size.y / 5}, {0.5F, 0.5F}, shade, text);
    ImGui::PopFont();
}

void gui_problems(float left, const char *error, const gw_level *level)
{
    int warnings = level ? level->warning_count : 0;
    if (!*error && warnings == 0) {
        return;
    }
    ImGui::SetNextWindowPos({left, 40});
    ImGui::SetNextWindowSizeConstraints({520, 0}, {520, 200});
    ImGui::SetNextWindowBgAlpha(0.88F);
    if (*error) {
        ImGui::SetNextWindowCollapsed(false);
    }
    if (ImGui::Begin("Problems", nullptr,
                     ImGuiWindowFlags_AlwaysAutoResize | ImGuiWindowFlags_NoFocusOnAppearing)) {
        ImGui::PushTextWrapPos();
        if (*error) {
            ImGui::TextColored({1, 0.5F, 0.45F, 1}, "%s", error);
        }
        for (int i = 0; i < warnings && i < 200; i++) {
            const gw_problem *problem = level->warnings[i];
            size_t folder = std::string(problem->file).find_last_of("/\\") + 1;
            ImGui::TextColored({1, 0.85F, 0.5F, 1}, "%d. %s", i + 1,
                               problem->text + std::min(folder, strlen(problem->text)));
        }
        ImGui::PopTextWrapPos();
    }
    ImGui::End();
}
