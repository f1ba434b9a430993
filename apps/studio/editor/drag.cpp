#include "drag.h"

#include <algorithm>

value value_of_point(gw_vec3 point)
{
    auto tenths = [](double number) {
        return value::of_number(std::round(10 * number) / 10 + 0.0);
    };
    return value::of_list({tenths(point.x), tenths(point.y), tenths(point.z)});
}

drag::drag(const generated &shown, const choices &chosen, const value *material)
    : volume_(shown.volume.get()), held_(chosen.held)
{
    gw_error error;
    owned<gw_level> level(gw_level_of_volume(shown.level.get(), volume_, &error), gw_free);
    required(level.get(), &error);
    ground_.reset(gw_make_volume(level.get(), nullptr, &error));
    required(ground_.get(), &error);

    blank_.set("mode", value::of_text(name_of(held_)));
    if (material && held_ != tool::carve) {
        blank_.set("material", value::of_text(material->text_of("name")));
        material_ = std::min(chosen.material, level->material_count - 1);
    }
    blank_.set("radius", value::of_number(chosen.radius));
    brush_.radius = static_cast<float>(chosen.radius);
}

owned<gw_volume_report> drag::move_to(gw_vec3 point, float distance)
{
    value kept = value_of_point(point);
    auto part = [&](size_t axis) { return static_cast<float>(kept.members[axis].number); };
    point = {part(0), part(1), part(2)};
    float step = std::hypot(point.x - brush_.to.x, point.y - brush_.to.y, point.z - brush_.to.z);
    if (!is_lifted_ && step < brush_.radius / 2) {
        return {nullptr, gw_free};
    }
    // From a ridge to the ground behind it, the brush jumps and builds no bridge.
    if (is_lifted_ || step > 2 * brush_.radius + distance / 30) {
        strokes_.push_back(blank_);
        brush_.to = point;
        is_lifted_ = false;
    }
    strokes_.back().list("points").members.push_back(kept);
    brush_ = {brush_.to, point, brush_.radius};
    return {held_ == tool::add     ? gw_fill_volume(volume_, brush_, material_, nullptr)
            : held_ == tool::carve ? gw_carve_volume(volume_, brush_, nullptr)
                                   : gw_paint_volume(volume_, brush_, material_, nullptr),
            gw_free};
}
