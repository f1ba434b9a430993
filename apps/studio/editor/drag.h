// One drag of a brush. It changes the shown volume at once, and keeps the strokes that will make a
// recipe do the same.
#pragma once

#include "generator.h"
#include "tools.h"

// As a recipe has it: to a tenth of a voxel.
value value_of_point(gw_vec3 point);

class drag
{
  public:
    // `material` is null for the recipe's first. `shown` must outlive the drag.
    drag(const generated &shown, const choices &chosen, const value *material);

    // As it was when the drag began. A brush that followed what it adds would climb to the eye.
    const gw_volume *ground() const
    {
        return ground_.get();
    }

    // Takes the brush to a point, which is `distance` from the eye. Null if it changed nothing.
    owned<gw_volume_report> move_to(gw_vec3 point, float distance);

    // The next point begins another stroke.
    void lift()
    {
        is_lifted_ = true;
    }

    const std::vector<value> &strokes() const
    {
        return strokes_;
    }

  private:
    gw_volume *volume_;
    owned<gw_volume> ground_{nullptr, gw_free};
    tool held_;
    int material_ = 0;
    gw_capsule brush_{};
    bool is_lifted_ = true;
    value blank_; // a stroke with no points yet
    std::vector<value> strokes_;
};
