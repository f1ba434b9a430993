// The view between the panels: it follows the recipe, and the tools act in it.
#pragma once

#include "drag.h"
#include "highlight.h"
#include "voxels/debris.h"
#include "voxels/walker.h"

struct request;

class viewport
{
  public:
    viewport(const request &asked, document &recipe, choices &chosen);
    ~viewport();
    viewport(const viewport &) = delete;
    viewport &operator=(const viewport &) = delete;

    // Asks for what the recipe now makes, and shows any result. With `wait`, the last one.
    void follow_recipe(bool wait);

    // `pane` is the window as if it were only the view, whose top left is at `corner`.
    void frame(const window &pane, gw_vec2 corner);

    const generated &shown() const
    {
        return shown_;
    }

    bool is_dragging() const
    {
        return drag_.has_value();
    }

    bool is_busy()
    {
        return generator_.is_busy();
    }

    const char *help() const;

    std::string error; // the last, or empty

  private:
    struct aim {
        gw_volume_hit hit;
        float distance; // from the eye
    };

    std::optional<aim> aim_at(const window &pane, gw_vec2 point) const;
    void steer(const window &pane);
    void use_tool(const window &pane, const aim &target);
    void make_destructible();
    void follow_drag(const window &pane);
    void blast(gw_vec3 point);
    void mend();
    void follow_edit(const gw_volume_report *report);
    void remesh();
    void follow_selection();
    void draw_marks(const window &pane, gw_vec2 corner, const std::optional<aim> &target) const;

    document &recipe_;
    choices &chosen_;
    generator generator_;
    std::string generating_;
    generated shown_;
    bool is_broken_ = false; // the recipe has an error, so what is shown is older
    std::unique_ptr<volume_view, void (*)(volume_view *)> view_;

    std::optional<drag> drag_;
    gw_vec2 dragged_to_{};
    bool is_ahead_ = false; // the volume has strokes that the level it was made of lacks
    owned<gw_volume_snapshot> unblasted_{nullptr, gw_free};
    debris debris_{};
    std::optional<walker> walker_;

    highlight highlight_;
    std::pair<std::string, int> highlighted_; // the recipe and the procedure last asked about
    generated_step step_;
    step_request wanted_step_;
    bool highlight_is_stale_ = false;
};
