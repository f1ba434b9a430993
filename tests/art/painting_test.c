// What the triangles show, against what SVG says that each point should be.
#include "support/art.h"

#include "base/text.h"
#include "math/random.h"

#define BOX "width='100' height='100' "
#define BLACK_TO_WHITE "<stop/><stop offset='1' stop-color='white'/>"
#define IN_PIXELS "gradientUnits='userSpaceOnUse' "

TEST(fills_and_strokes_go_in_paint_order)
{
    const gw_level *level =
        ART_OF("<g fill='red' stroke='blue' stroke-width='10' stroke-opacity='.5'><rect " BOX "/>"
               "<rect x='200' " BOX "paint-order='stroke'/></g>");
    assert_painted(level, 2, 50, 127, 0, 128, 255);
    assert_painted(level, -2, 50, 0, 0, 255, 128);
    assert_painted(level, 202, 50, 255, 0, 0, 255);
    assert_int_equal(level->art_mesh_count, 1);
}

TEST(a_group_fades_as_a_whole_even_across_meshes)
{
    const gw_level *level =
        ART_OF("<g opacity='.5'><rect " BOX "fill='red'/><rect id='ignore' x='50' " BOX
               "fill='blue'/><rect y='50' " BOX "fill='lime' fill-opacity='.5'/></g>");
    assert_painted(level, 75, 25, 0, 0, 255, 128);
    assert_painted(level, 25, 75, 128, 128, 0, 128);
    assert_painted(level, 25, 125, 0, 255, 0, 64);
    assert_near(art_area(level), 20000, 0);
}

TEST(a_linear_gradient_is_cut_at_its_stops_and_nowhere_else)
{
    const gw_level *level = ART_OF(
        "<linearGradient id='g'><stop stop-color='red'/><stop offset='25%' "
        "stop-color='blue'/><stop offset='.1' stop-color='lime'/><stop offset='1' "
        "stop-color='lime' stop-opacity='0'/></linearGradient><rect " BOX "fill='url(#g)'/>");
    assert_int_equal(art_triangle_count(level), 4);
    assert_painted(level, 12.5, 30, 128, 0, 128, 255);
    assert_painted(level, 62.5, 30, 0, 255, 0, 128);
}

// The greatest t whose circle passes through the point; not a number if none does.
static double radial_parameter(gw_vec2 point, gw_vec2 focus, double focal_radius)
{
    gw_vec2 drift = gw_sub((gw_vec2){50, 50}, focus), away = gw_sub(point, focus);
    double swell = 30 - focal_radius;
    double a = gw_dot(drift, drift) - swell * swell;
    double b = gw_dot(away, drift) + focal_radius * swell;
    double root = sqrt(b * b - a * (gw_dot(away, away) - focal_radius * focal_radius));
    double t = gw_most((b + root) / a, (b - root) / a);
    t = focal_radius + t * swell >= 0 ? t : gw_least((b + root) / a, (b - root) / a);
    return focal_radius + t * swell >= 0 ? t : NAN;
}

TEST(radial_gradients_follow_their_formula_with_any_focus)
{
    static const struct {
        int x, y, radius;
    } foci[] = {{50, 50, 0}, {65, 40, 0}, {55, 50, 10}, {95, 60, 0}, {50, 45, 45}};
    for (int i = 0; i < 2 * GW_COUNT_OF(foci); i++) {
        int f = i / 2;
        gw_vec2 focus = {foci[f].x, foci[f].y};
        const gw_level *level = ART_OF(
            gw_format_text(arena,
                           "<radialGradient id='g' " IN_PIXELS "cx='50' cy='50' r='30' fx='%d' "
                           "fy='%d' fr='%d' spreadMethod='%s' gradientTransform='matrix(2 0 0 1 0 "
                           "0)'>" BLACK_TO_WHITE "</radialGradient><rect width='200' height='100' "
                           "fill='url(#g)'/>",
                           foci[f].x, foci[f].y, foci[f].radius, i % 2 ? "reflect" : "pad"),
            .art_tolerance = 0.01);
        int tried = 0;
        for (int j = 0; j < 100; j++) {
            gw_vec2 point = {1 + (int)(gw_mix_bits(2U * (unsigned)j + 1) % 98),
                             1 + (int)(gw_mix_bits(2U * (unsigned)j + 2) % 98)};
            double t = radial_parameter(point, focus, foci[f].radius);
            // At the edge of a cone the colour changes without bound.
            double beside =
                radial_parameter(gw_add(point, (gw_vec2){1, 1}), focus, foci[f].radius) +
                radial_parameter(gw_add(point, (gw_vec2){1, -1}), focus, foci[f].radius);
            if (!isnan(t) && !isnan(beside)) {
                double grey = 255 * (i % 2 ? 1 - fabs(fmod(fabs(t), 2) - 1) : gw_clamp(t, 0, 1));
                assert_painted(level, 2 * point.x, point.y, grey, grey, grey, 255);
                tried++;
            }
        }
        assert_true(tried > 30);
    }
}

TEST(a_gradient_repeats_and_one_finer_than_the_tolerance_is_its_mean)
{
    const char *format =
        "<linearGradient id='g' " IN_PIXELS "x2='%s' spreadMethod='repeat'>" BLACK_TO_WHITE
        "</linearGradient><rect " BOX "fill='url(#g)'/>";
    assert_painted(ART_OF(gw_format_text(arena, format, "20")), 65, 9, 64, 64, 64, 255);
    const gw_level *fine = ART_OF(gw_format_text(arena, format, "1e-9"));
    assert_painted(fine, 65, 9, 128, 128, 128, 255);
    assert_int_equal(art_triangle_count(fine), 2);
}

TEST(a_soft_mask_multiplies_a_gradient)
{
    const gw_level *level =
        ART_OF("<linearGradient id='a'><stop stop-opacity='0'/><stop offset='1'/></linearGradient>"
               "<linearGradient id='b' x2='0' y2='1'>" BLACK_TO_WHITE "</linearGradient>"
               "<mask id='m'><rect " BOX "fill='url(#b)'/></mask><rect " BOX
               "fill='url(#a)' mask='url(#m)'/>");
    for (int x = 7; x < 100; x += 13) {
        for (int y = 3; y < 100; y += 17) {
            assert_painted(level, x, y, 0, 0, 0, 255 * x * y / 1e4);
        }
    }
    assert_contains(warnings_of(arena, level), "soft masks");
    assert_near(terrain_area(level), 10000, 0);
}

TEST(clips_and_flat_masks_cut_the_art)
{
    const gw_level *level =
        ART_OF("<clipPath id='c'><path d='M0 0H100L0 100z'/></clipPath><mask id='m'><rect " BOX
               "fill='white'/><rect width='20' height='100' fill='#444'/></mask>"
               "<g clip-path='url(#c)'><rect " BOX "mask='url(#m)'/></g>");
    assert_near(art_area(level), 5000, 0);
    assert_painted(level, 10, 10, 0, 0, 0, 68);
    assert_painted(level, 30, 10, 0, 0, 0, 255);
}

TEST(a_pattern_repeats_within_its_tiles_and_its_shape)
{
    const gw_level *level =
        ART_OF("<pattern id='p' x='5' width='20' height='20' patternUnits='userSpaceOnUse'>"
               "<rect x='10' width='50' height='10' fill='red'/></pattern>"
               "<rect " BOX "fill='url(#p)' fill-opacity='.5'/>");
    assert_near(art_area(level), 2500, 0);
    assert_painted(level, 2, 45, 255, 0, 0, 128);
    assert_painted(level, 8, 45, 0, 0, 0, 0);
}

TEST(markers_turn_with_the_path_and_take_its_paint)
{
    const gw_level *level =
        ART_OF("<marker id='m' orient='auto-start-reverse' markerWidth='10' refY='1'>"
               "<rect width='99' height='2' fill='context-stroke'/></marker>"
               "<g fill='none' stroke-width='2' style='marker:url(#m)'>"
               "<path d='M50 50H100V100' stroke='red'/><path d='M50 200H100' stroke='blue'/></g>");
    assert_painted(level, 31, 50, 255, 0, 0, 255);
    assert_painted(level, 29, 50, 0, 0, 0, 0);
    assert_painted(level, 110, 60, 255, 0, 0, 255);
    assert_painted(level, 100, 119, 255, 0, 0, 255);
    assert_painted(level, 119, 200, 0, 0, 255, 255);
}

TEST(a_blur_is_near_the_gaussian_and_leaves_the_geometry)
{
    const gw_level *level = ART_OF("<filter id='f'><feGaussianBlur stdDeviation='5'/></filter>"
                                   "<rect " BOX "fill='red' filter='url(#f)'/>");
    for (int x = -15; x < 20; x++) {
        gw_rgba color = painted_at(level, x, 50);
        assert_near(color.a, erfc(-x / (5 * sqrt(2))) / 2, 0.03);
        assert_true(color.a < 0.01 || color.r > 0.99);
    }
    assert_near(terrain_area(level), 10000, 0);
    assert_contains(warnings_of(arena, level), "only blurs and drop shadows");
}

TEST(a_drop_shadow_lies_under_its_shape_however_it_is_written)
{
    static const char *const filters[] = {
        "<feDropShadow dx='20' dy='0' stdDeviation='0' flood-color='blue' flood-opacity='.5'/>",
        "<feOffset in='SourceAlpha' dx='20'/><feColorMatrix values='0 0 0 0 0 0 0 0 0 0 0 0 0 0 1 "
        "0 "
        "0 0 .5 0' result='s'/><feBlend in='SourceGraphic' in2='s'/>",
        NULL};
    for (int i = 0; i < GW_COUNT_OF(filters); i++) {
        const gw_level *level = ART_OF(
            gw_format_text(arena, "<filter id='f'>%s</filter><rect " BOX "fill='red' filter='%s'/>",
                           filters[i] ? filters[i] : "",
                           filters[i] ? "url(#f)" : "drop-shadow(20px 0 rgba(0, 0, 255, .5))"));
        assert_painted(level, 90, 50, 255, 0, 0, 255);
        assert_painted(level, 110, 50, 0, 0, 255, 128);
    }
}

TEST(shadows_within_shadows_do_not_multiply)
{
    const char *drawing = "";
    for (int i = 0; i < 40; i++) {
        drawing = gw_format_text(arena,
                                 "<g filter='drop-shadow(0 20px 8px blue)'><rect x='%d' width='20' "
                                 "height='20' fill='red'/>%s</g>",
                                 20 * i, drawing);
    }
    const gw_level *level = ART_OF(drawing);
    assert_painted(level, 10, 10, 255, 0, 0, 255);
    assert_true(painted_at(level, 790, 30).a > 0.3);
    assert_true(art_triangle_count(level) < 50000);
}

TEST(multiply_and_screen_are_exact_on_mid_grey)
{
    const gw_level *level =
        ART_OF("<rect width='200' height='100' fill='#808080'/><g fill='#c08040'>"
               "<rect " BOX "style='mix-blend-mode:multiply'/>"
               "<rect x='100' " BOX "style='mix-blend-mode:screen'/></g>");
    assert_painted(level, 50, 50, 96, 64, 32, 255);
    assert_painted(level, 150, 50, 224, 192, 160, 255);
    assert_int_equal(level->warning_count, 1);
}

TEST(a_feathered_rim_fades_outwards_and_not_between_stops)
{
    const gw_level *level =
        ART_OF("<linearGradient id='g'><stop offset='.5' stop-color='red' stop-opacity='.5'/><stop "
               "offset='.5' stop-color='blue' stop-opacity='.5'/></linearGradient><rect " BOX
               "fill='url(#g)'/>",
               .feather = 2);
    assert_near(art_area(level), 104 * 104, 0);
    assert_painted(level, -1, 50, 255, 0, 0, 64);
    assert_painted(level, 49, 50, 255, 0, 0, 128);
}

TEST(a_feathered_rim_leaves_no_seam_in_a_faded_group)
{
    const gw_level *level = ART_OF(
        "<g opacity='.5' fill='red'><rect " BOX "/><rect x='50' " BOX "/></g>", .feather = 2);
    assert_painted(level, 49, 50, 255, 0, 0, 128);
    assert_painted(level, 151, 50, 255, 0, 0, 64);
}

TEST(art_is_coarsened_to_fit_a_budget_or_refused)
{
    const char *ball = "<radialGradient id='g'>" BLACK_TO_WHITE "</radialGradient>"
                       "<circle cx='150' cy='150' r='140' fill='url(#g)' stroke='red'/>";
    assert_true(art_triangle_count(ART_OF(ball)) > 150);
    const gw_level *coarse = ART_OF(ball, .max_art_triangles = 120);
    assert_in_range(art_triangle_count(coarse), 40, 120);
    assert_contains(notes_of(arena, coarse), "to fit into 120 triangles");
    assert_near(terrain_area(coarse), terrain_area(level_of(arena, ball, NULL)), 0);
    gw_error error = refusal_of(arena, ball, OPTIONS(.art = true, .max_art_triangles = 2));
    assert_contains(error.text, "only 2 are allowed");
}

TEST(what_multiplies_without_end_meets_the_limit)
{
    gw_buffer markers = {.arena = arena};
    for (int i = 0; i < 30; i++) {
        gw_append_format(&markers,
                         "<marker id='m%d'><path d='M0 0 1 1 2 0 3 1' fill='none' "
                         "marker-mid='url(#m%d)'/></marker>",
                         i, i + 1);
    }
    gw_append(&markers, "<path d='M0 0H9' marker-end='url(#m0)'/>");
    const char *const drawings[] = {
        markers.data,
        "<pattern id='p' width='1e-6' height='1e-6'><rect " BOX "/></pattern><rect " BOX
        "fill='url(#p)'/>",
        "<linearGradient id='g' " IN_PIXELS "x2='.3' spreadMethod='repeat'>" BLACK_TO_WHITE
        "</linearGradient><rect width='900000' height='9' fill='url(#g)'/>",
    };
    for (int i = 0; i < GW_COUNT_OF(drawings); i++) {
        gw_error error = refusal_of(arena, drawings[i], OPTIONS(.art = true));
        assert_int_equal(error.status, GW_OVER_LIMIT);
        assert_contains(error.text, "the limit 'vertices'");
        assert_int_equal(level_of(arena, drawings[i], NULL)->art_mesh_count, 0);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(fills_and_strokes_go_in_paint_order),
        cmocka_unit_test(a_group_fades_as_a_whole_even_across_meshes),
        cmocka_unit_test(a_linear_gradient_is_cut_at_its_stops_and_nowhere_else),
        cmocka_unit_test(radial_gradients_follow_their_formula_with_any_focus),
        cmocka_unit_test(a_gradient_repeats_and_one_finer_than_the_tolerance_is_its_mean),
        cmocka_unit_test(a_soft_mask_multiplies_a_gradient),
        cmocka_unit_test(clips_and_flat_masks_cut_the_art),
        cmocka_unit_test(a_pattern_repeats_within_its_tiles_and_its_shape),
        cmocka_unit_test(markers_turn_with_the_path_and_take_its_paint),
        cmocka_unit_test(a_blur_is_near_the_gaussian_and_leaves_the_geometry),
        cmocka_unit_test(a_drop_shadow_lies_under_its_shape_however_it_is_written),
        cmocka_unit_test(shadows_within_shadows_do_not_multiply),
        cmocka_unit_test(multiply_and_screen_are_exact_on_mid_grey),
        cmocka_unit_test(a_feathered_rim_fades_outwards_and_not_between_stops),
        cmocka_unit_test(a_feathered_rim_leaves_no_seam_in_a_faded_group),
        cmocka_unit_test(art_is_coarsened_to_fit_a_budget_or_refused),
        cmocka_unit_test(what_multiplies_without_end_meets_the_limit),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
