// Where the editor's parts lie: a bar along the top, and below it a list, the view and settings.
#pragma once

#include "window.h"

class layout
{
  public:
    // Once a frame, before the rest. Lets the user drag the two borders of the view.
    void fit(const window &win, int status_height);

    // Each needs its ImGui::End.
    void begin_bar() const;
    void begin_list() const;
    void begin_settings() const;

    // Keeps OpenGL within the view, and returns the window as if it were only that.
    window enter_view(const window &win) const;
    gw_vec2 view_corner() const;

  private:
    float list_width_ = 252, settings_width_ = 320; // as the user wants them
    float left_ = 0, right_ = 0, bottom_ = 0;       // of the view
};
