#include "viewport.h"

#include "procedures.h"

#include "request.h"

#include <imgui.h>

#include <algorithm>

namespace
{

const float farthest = 20000;     // that a click reaches, in voxels
const double pixels_per_step = 3; // of a drag, however far the mouse went in a frame

gw_vec3 moved(gw_vec3 from, float factor, gw_vec3 way)
{
    return {from.x + factor * way.x, from.y + factor * way.y, from.z + factor * way.z};
}

gw_vec3 cross(gw_vec3 a, gw_vec3 b)
{
    return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

} // namespace

viewport::viewport(const request &asked, document &recipe, choices &chosen)
    : recipe_(recipe), chosen_(chosen), generator_(recipe.path(), asked.host, asked.mesh.smooth),
      view_(open_volume_view(), close_volume_view)
{
}

viewport::~viewport()
{
    clear_debris(&debris_);
}

const char *viewport::help() const
{
    return walker_ ? WALKER_HELP "   Click blasts   R mends   Esc stops" : help_for(chosen_.held);
}

void viewport::follow_recipe(bool wait)
{
    if (recipe_.json() != generating_) {
        generator_.ask(generating_ = recipe_.json());
    }
    std::optional<generated> result = drag_ ? std::nullopt : generator_.take(wait);
    if (!result || (is_ahead_ && result->json != generating_)) {
        return;
    }
    error = result->error;
    is_broken_ = !result->level;
    if (result->level) {
        unblasted_.reset();
        clear_debris(&debris_);
        shown_ = std::move(*result);
        show_volume(view_.get(), shown_.level.get(), shown_.volume.get(), shown_.assets.get());
        is_ahead_ = false;
        highlight_is_stale_ = true;
        highlight_.clear();
        say("generated: checksum %016llx",
            static_cast<unsigned long long>(gw_volume_checksum(shown_.volume.get())));
    }
}

// The step is asked for again only if the recipe has changed up to that procedure.
void viewport::follow_selection()
{
    int selected = chosen_.procedure;
    if (highlighted_.second != selected || highlighted_.first != recipe_.json()) {
        highlighted_ = {recipe_.json(), selected};
        wanted_step_ = {json_of_first(recipe_.root, selected),
                        json_of_first(recipe_.root, selected + 1)};
        highlight_is_stale_ = true;
        highlight_.clear();
        if (step_.asked != wanted_step_) {
            generator_.ask_for_step(wanted_step_);
        }
    }
    if (std::optional<generated_step> step = generator_.take_step();
        step && step->asked == wanted_step_) {
        step_ = std::move(*step);
    }
    if (highlight_is_stale_ && step_.asked == wanted_step_ && shown_.json == recipe_.json()) {
        highlight_.find(shown_, step_);
        highlight_is_stale_ = false;
    }
}

std::optional<viewport::aim> viewport::aim_at(const window &pane, gw_vec2 point) const
{
    gw_vec3 way;
    gw_vec3 eye = ray_through(view_.get(), &pane, point, &way);
    gw_volume_hit hit;
    if (!gw_cast_volume_ray(drag_ ? drag_->ground() : shown_.volume.get(), eye,
                            moved(eye, farthest, way), &hit)) {
        return std::nullopt;
    }
    return aim{hit, farthest * hit.fraction};
}

void viewport::follow_edit(const gw_volume_report *report)
{
    if (report) {
        follow_entities(view_.get(), report);
    }
}

void viewport::remesh()
{
    gw_error fault;
    owned<gw_volume_uploads> uploads(gw_remesh_volume(shown_.volume.get(), &fault), gw_free);
    required(uploads.get(), &fault);
    upload_changes(view_.get(), uploads.get());
}

// A recipe's strokes spare nothing, so neither may the brush that shows them. The volume that the
// recipe makes after the drag has its materials as they were.
void viewport::make_destructible()
{
    gw_level level = *shown_.level;
    if (std::none_of(level.materials, level.materials + level.material_count,
                     [](const gw_material *material) { return material->indestructible; })) {
        return;
    }
    std::vector<gw_material> materials(static_cast<size_t>(level.material_count));
    std::vector<const gw_material *> pointers(materials.size());
    for (size_t i = 0; i < materials.size(); i++) {
        materials[i] = *level.materials[i];
        materials[i].indestructible = false;
        pointers[i] = &materials[i];
    }
    level.materials = pointers.data();
    gw_error fault;
    shown_.volume = generator_.volume_of(level, &fault);
    required(shown_.volume.get(), &fault);
    show_volume(view_.get(), shown_.level.get(), shown_.volume.get(), shown_.assets.get());
}

void viewport::follow_drag(const window &pane)
{
    gw_vec2 from = std::exchange(dragged_to_, pane.mouse);
    gw_vec2 way = {pane.mouse.x - from.x, pane.mouse.y - from.y};
    int steps = std::max(1, static_cast<int>(std::hypot(way.x, way.y) / pixels_per_step));
    for (int i = 1; drag_ && i <= steps; i++) {
        if (auto target = aim_at(pane, {from.x + way.x * i / steps, from.y + way.y * i / steps})) {
            follow_edit(drag_->move_to(target->hit.point, target->distance).get());
        } else {
            drag_->lift();
        }
    }
    if (drag_ && !pane.left_held) {
        for (const value &stroke : drag_->strokes()) {
            add_stroke(recipe_.root.list("procedures").members, stroke, chosen_.procedure);
        }
        say("sculpted: checksum %016llx",
            static_cast<unsigned long long>(gw_volume_checksum(shown_.volume.get())));
        drag_.reset();
        is_ahead_ = true;
    }
}

void viewport::blast(gw_vec3 point)
{
    if (!unblasted_) {
        unblasted_.reset(gw_snapshot_volume(shown_.volume.get(), nullptr));
    }
    gw_capsule ball = {point, point, static_cast<float>(chosen_.radius)};
    owned<gw_volume_report> report(
        unblasted_ ? gw_carve_volume(shown_.volume.get(), ball, nullptr) : nullptr, gw_free);
    if (report) {
        follow_edit(report.get());
        say("blast: %d voxels", report->voxel_count);
        free_islands(&debris_, shown_.volume.get(), view_.get(), report.get(), point);
    }
}

void viewport::mend()
{
    if (unblasted_) {
        owned<gw_volume_report> report(
            gw_restore_volume(shown_.volume.get(), unblasted_.get(), nullptr), gw_free);
        follow_edit(report.get());
        unblasted_.reset();
        clear_debris(&debris_);
        say("mended: checksum %016llx",
            static_cast<unsigned long long>(gw_volume_checksum(shown_.volume.get())));
    }
}

void viewport::use_tool(const window &pane, const aim &target)
{
    const std::vector<value> &materials = recipe_.root.list("materials").members;
    if (is_brush(chosen_.held)) {
        if (!is_ahead_) {
            make_destructible();
        }
        drag_.emplace(shown_, chosen_,
                      materials.empty() ? nullptr
                                        : &materials[static_cast<size_t>(chosen_.material)]);
        dragged_to_ = pane.mouse;
    } else if (chosen_.held == tool::place) {
        add_point(recipe_.root.list("procedures").members, value_of_point(target.hit.point),
                  chosen_.procedure);
        say("placed");
    } else if (chosen_.held == tool::blast || walker_) {
        blast(target.hit.point);
    } else {
        walker_ = walker_at(shown_.volume.get(), target.hit.point);
    }
}

void viewport::steer(const window &pane)
{
    if (chosen_.held != tool::walk || pane.key == SDLK_ESCAPE) {
        walker_.reset();
    }
    if (walker_) {
        steer_walker(&*walker_, shown_.level.get(), shown_.volume.get(), &pane, pane.steps);
        show_walker(&*walker_, shown_.level.get(), shown_.volume.get(), view_.get(), &pane);
    } else {
        bool turns = pane.right_held || (chosen_.held == tool::orbit && pane.left_held);
        steer_camera(view_.get(), &pane, turns);
    }
}

// Rings round the highlighted entities, and the brush's outline on the ground.
void viewport::draw_marks(const window &pane, gw_vec2 corner,
                          const std::optional<aim> &target) const
{
    const float *m = camera_matrix(view_.get());
    auto on_screen = [&](gw_vec3 at, ImVec2 &pixel) {
        auto row = [&](int i) {
            return m[i] * at.x + m[4 + i] * at.y + m[8 + i] * at.z + m[12 + i];
        };
        pixel = {static_cast<float>(corner.x) +
                     (1 + row(0) / row(3)) * static_cast<float>(pane.width) / 2,
                 static_cast<float>(corner.y) +
                     (1 - row(1) / row(3)) * static_cast<float>(pane.height) / 2};
        return row(3) > 0;
    };
    ImDrawList *list = ImGui::GetBackgroundDrawList();
    ImVec2 pixel;
    for (gw_vec3 entity : highlight_.entities()) {
        if (on_screen(entity, pixel)) {
            list->AddCircle(pixel, 4, IM_COL32(255, 115, 0, 255), 8, 1.5F);
        }
    }
    if (!target || walker_) {
        return;
    }
    gw_vec3 normal = target->hit.normal;
    gw_vec3 u = cross(normal, fabsf(normal.y) < 0.9F ? gw_vec3{0, 1, 0} : gw_vec3{1, 0, 0});
    gw_vec3 v = cross(normal, u);
    bool has_radius = is_brush(chosen_.held) || chosen_.held == tool::blast;
    float scale = (has_radius ? static_cast<float>(chosen_.radius) : 1) / std::hypot(u.x, u.y, u.z);
    for (int i = 0; i < 32; i++) {
        float angle = static_cast<float>(i * M_PI / 16);
        if (on_screen(
                moved(moved(target->hit.point, scale * cosf(angle), u), scale * sinf(angle), v),
                pixel)) {
            list->PathLineTo(pixel);
        }
    }
    list->PathStroke(IM_COL32_WHITE, ImDrawFlags_Closed, 2);
}

void viewport::frame(const window &pane, gw_vec2 corner)
{
    bool orbits = chosen_.held == tool::orbit;
    bool tests = chosen_.held == tool::blast || chosen_.held == tool::walk;
    steer(pane);
    if (!tests || (pane.key == SDLK_r && !pane.control)) {
        mend();
    }
    std::optional<aim> target;
    bool is_over = pane.mouse.x >= 0 && pane.mouse.x < pane.width && pane.mouse.y >= 0 &&
                   pane.mouse.y < pane.height && !ImGui::GetIO().WantCaptureMouse;
    if (shown_.volume && !orbits && is_over && (tests || !is_broken_)) {
        target = aim_at(pane, pane.mouse);
    }
    if (target && pane.pressed) {
        use_tool(pane, *target);
    }
    if (drag_) {
        follow_drag(pane);
    }
    if (shown_.volume) {
        run_debris(&debris_, shown_.level.get(), shown_.volume.get(), view_.get(), pane.steps);
        remesh();
    }
    draw_volume(view_.get(), nullptr, 0);
    if (shown_.volume && orbits && chosen_.highlights && !chosen_.shows_materials &&
        chosen_.procedure >= 0) {
        follow_selection();
        highlight_.draw(camera_matrix(view_.get()));
    } else {
        highlight_.clear();
        highlight_is_stale_ = true;
    }
    draw_marks(pane, corner, target);
}
