// What one procedure makes, of all that the view shows.
#pragma once

#include "generator.h"

#include <vector>

class highlight
{
  public:
    highlight();
    ~highlight();
    highlight(const highlight &) = delete;
    highlight &operator=(const highlight &) = delete;

    // The triangles and entities of `shown` that are owed to the step.
    void find(const generated &shown, const generated_step &step);
    void clear();

    // Over a view that has just been drawn with that matrix.
    void draw(const float *matrix) const;

    const std::vector<gw_vec3> &entities() const
    {
        return entities_;
    }

  private:
    unsigned program_, array_ = 0, buffer_ = 0;
    int vertex_count_ = 0;
    std::vector<gw_vec3> entities_;
};
