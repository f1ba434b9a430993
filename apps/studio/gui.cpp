#include "gui.h"

#include "flags.h"

#include <backends/imgui_impl_opengl3.h>
#include <backends/imgui_impl_sdl.h>
#include <imgui.h>
#include <imgui_internal.h>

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
            ImGui::GetIO().Fonts->AddFontFromFileTTF(path, 40, nullptr, letters);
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

const int bar_height = 44; // the help and the timings
const int row_height = 19;
const int most_rows = 6;
const int most_warnings = 200;

int warning_count(const gui_status *status)
{
    return status->level ? std::min(status->level->warning_count, most_warnings) : 0;
}

void list_problem(ImVec4 color, std::string text)
{
    spell_as_flags(text.data());
    ImGui::TextColored(color, "%s", text.c_str());
}

void list_problems(const gui_status *status)
{
    ImGui::PushTextWrapPos();
    if (*status->error) {
        list_problem({1, 0.5F, 0.45F, 1}, status->error);
    }
    for (int i = 0; i < warning_count(status); i++) {
        const gw_problem *problem = status->level->warnings[i];
        size_t folder = std::string(problem->file).find_last_of("/\\") + 1;
        list_problem({1, 0.85F, 0.5F, 1},
                     std::to_string(i + 1) + ". " +
                         (problem->text + std::min(folder, strlen(problem->text))));
    }
    ImGui::PopTextWrapPos();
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
    style.WindowMinSize = {1, 1};
    style.ItemSpacing = {6, 3};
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

void gui_close_menus(void)
{
    ImGui::ClosePopupsExceptModals();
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

void gui_banner(const char *text)
{
    ImVec2 size = ImGui::GetIO().DisplaySize;
    ImGui::PushFont(ImGui::GetIO().Fonts->Fonts.back());
    boxed_text({size.x / 2, size.y / 5}, {0.5F, 0.5F}, shade, text);
    ImGui::PopFont();
}

// A row is spared for a message that wraps.
int gui_panel_height(const gui_status *status)
{
    int problems = warning_count(status) + (*status->error ? 1 : 0);
    return bar_height + (problems > 0 ? row_height * std::min(problems + 1, most_rows) : 0);
}

void gui_panel(const gui_status *status)
{
    ImVec2 size = ImGui::GetIO().DisplaySize;
    auto height = static_cast<float>(gui_panel_height(status));
    ImGui::SetNextWindowPos({0, size.y - height});
    ImGui::SetNextWindowSize({size.x, height});
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {8, 5});
    ImGui::Begin("Status", nullptr,
                 ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoMove |
                     ImGuiWindowFlags_NoFocusOnAppearing | ImGuiWindowFlags_NoScrollWithMouse);
    if (height > bar_height) {
        ImGui::BeginChild("Problems", {0, height - bar_height - ImGui::GetStyle().ItemSpacing.y});
        list_problems(status);
        ImGui::EndChild();
    }
    ImGui::TextUnformatted(status->help);
    ImGui::TextDisabled("%s", status->timings);
    ImGui::End();
    ImGui::PopStyleVar();
}

// ImGui's size of a font is the height of its line, which is more than an em.
double gui_lay_out_text(const char *text, gui_glyph_visitor *add, void *context)
{
    const ImFont *font = ImGui::GetIO().Fonts->Fonts.back();
    double ems = 1.16 / static_cast<double>(font->FontSize);
    auto in_ems = [ems](float x, float y) {
        return gw_vec2{ems * static_cast<double>(x), ems * static_cast<double>(y)};
    };
    float pen = 0;
    while (*text) {
        unsigned code = 0;
        text += std::max(ImTextCharFromUtf8(&code, text, nullptr), 1);
        const ImFontGlyph *glyph = font->FindGlyph(static_cast<ImWchar>(code));
        if (add && glyph->Visible) {
            add(context,
                {in_ems(pen + glyph->X0, glyph->Y0 - font->Ascent),
                 in_ems(pen + glyph->X1, glyph->Y1 - font->Ascent)},
                {{glyph->U0, glyph->V0}, {glyph->U1, glyph->V1}});
        }
        pen += glyph->AdvanceX;
    }
    return in_ems(pen, 0).x;
}

unsigned gui_font_texture(void)
{
    return static_cast<unsigned>(reinterpret_cast<uintptr_t>(ImGui::GetIO().Fonts->TexID));
}
