// Clip paths, judged by the bounds of what they let through.
#include "support/svg_import.h"

#include "geometry/path/path.h"

static gw_bounds within_clip(const gw_drawing *drawing, int index, gw_bounds bounds)
{
    if (index == GW_NONE) {
        return bounds;
    }
    gw_clip clip = drawing->clips.items[index];
    require(clip.within < index);
    bounds = within_clip(drawing, clip.within, bounds);
    gw_bounds all = GW_NO_BOUNDS;
    for (int i = 0; i < clip.shapes.count; i++) {
        gw_clip_shape shape = drawing->clip_shapes.items[clip.shapes.first + i];
        require(shape.clip < index);
        gw_bounds own = gw_path_bounds(shape.path, shape.transform);
        gw_bounds both = {{gw_most(own.min.x, bounds.min.x), gw_most(own.min.y, bounds.min.y)},
                          {gw_least(own.max.x, bounds.max.x), gw_least(own.max.y, bounds.max.y)}};
        all = gw_bounds_union(all, within_clip(drawing, shape.clip, both));
    }
    return all;
}

static void check_shown(gw_arena *arena, const char *content, const char *wanted)
{
    imported svg = import_content(arena, content);
    const gw_object *object = object_of(&svg, "r");
    gw_bounds shown =
        within_clip(&svg.drawing, object->clip, gw_path_bounds(object->path, object->transform));
    const char *got = gw_bounds_empty(shown) ? "nothing" : extent_text(arena, shown);
    if (!gw_same_text(got, wanted)) {
        FAIL("%s shows %s, not %s", content, got, wanted);
    }
}

TEST(clip_paths)
{
    static const char *const cases[][2] = {
        {"><circle r='30'/>", "10 10 30 30"},
        {"transform='translate(50 50)'><circle r='5' transform='scale(2)'/>", "40 40 60 60"},
        {"clipPathUnits='objectBoundingBox'><rect width='.5' height='.25'/>", "10 10 50 30"},
        {"clipPathUnits='objectBoundingBox'><rect width='.25%' height='1'/>", "10 10 50 90"},
        {"clip-path='url(#left)' transform='scale(2)'><circle r='30'/>", "10 10 20 60"},
        {"clip-path='url(#left)'><circle r='30'/>", "10 10 20 30"},
        {"><circle r='30' clip-path='url(#left)' transform='scale(2)'/>", "10 10 40 60"},
        {"><use href='#dot' x='40' y='50'/>", "35 45 45 55"},
        {"clip-path='url(#c)'><circle r='30' clip-path='url(#c)'/>", "10 10 30 30"},
        {"><circle r='30'/><circle r='50' visibility='hidden'/>", "10 10 30 30"},
        {"><g><circle r='30'/></g><line x2='50' y2='50'/>", "nothing"},
        {">", "nothing"},
    };
    for (int i = 0; i < GW_COUNT_OF(cases); i++) {
        check_shown(arena,
                    gw_format_text(arena,
                                   "<circle id='dot' r='5'/><clipPath id='c' %s</clipPath>"
                                   "<clipPath id='left'><rect width='20' height='99'/></clipPath>"
                                   "<g clip-path='url( \"#c\" )'><circle r='99' display='none'/>"
                                   "<path id='r' d='M10 10h80v80z'/></g>",
                                   cases[i][0]),
                    cases[i][1]);
    }
}

TEST(css_shapes)
{
    static const char *const cases[][2] = {
        {"circle(10px)", "40 20 60 40"},
        {"circle()", "30 10 70 50"},
        {"ellipse(25% 5px at left top)", "10 10 30 15"},
        {"inset(5px 25% round 2px)", "30 15 70 45"},
        {"polygon(evenodd, 0 0, 50% 0, 0 50%)", "10 10 50 30"},
        {"path(\"M0 0h20v30z\") view-box", "10 10 20 30"},
        {"url(#missing)", "10 10 90 50"},
        {"circle(", "10 10 90 50"},
    };
    for (int i = 0; i < GW_COUNT_OF(cases); i++) {
        check_shown(
            arena,
            gw_format_text(arena, "<path id='r' d='M10 10h80v40z' clip-path='%s'/>", cases[i][0]),
            cases[i][1]);
    }
}

TEST(viewports_clip_unless_they_overflow)
{
    check_shown(arena, "<svg x='5' width='9' height='9'><circle id='r' r='20'/></svg>", "5 0 14 9");
    check_shown(arena, "<svg width='9' overflow='auto'><circle id='r' r='20'/></svg>",
                "-20 -20 20 20");
    check_shown(arena, "<svg width='9' overflow='inherit'><circle id='r' r='20'/></svg>",
                "-20 -20 20 20");
    check_shown(arena, "<symbol id='s'><circle id='r' r='20'/></symbol><use href='#s' width='9'/>",
                "0 0 9 20");
}

TEST(neighbours_share_a_clip_that_inherits_where_it_stands)
{
    imported svg = import_content(
        arena, "<defs clip-rule='evenodd'><clipPath id='c'><circle r='5'/></clipPath></defs>"
               "<circle r='1' clip-path='url(#c)'/><circle r='2' clip-path='url(#c)'/>");
    require(svg.drawing.clips.count == 1);
    assert_int_equal(svg.drawing.clip_shapes.items[0].fill_rule, GW_FILL_EVEN_ODD);
}

TEST(a_clip_in_box_units_is_ignored_where_the_box_is_flat)
{
    check_shown(arena,
                "<clipPath id='c' clipPathUnits='objectBoundingBox'><circle r='.5'/></clipPath>"
                "<path id='r' d='M0 5h80' clip-path='url(#c)'/>",
                "0 5 80 5");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(clip_paths),
        cmocka_unit_test(css_shapes),
        cmocka_unit_test(viewports_clip_unless_they_overflow),
        cmocka_unit_test(neighbours_share_a_clip_that_inherits_where_it_stands),
        cmocka_unit_test(a_clip_in_box_units_is_ignored_where_the_box_is_flat),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
