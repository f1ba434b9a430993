// groundwork path: the shortest path between two points, as JSON.
#include "terminal.h"

#include <math.h>
#include <stdlib.h>

// With the fewest digits that read back as the same number.
static void print_number(const char *before, double number)
{
    char text[32];
    for (int digits = 15; digits <= 17; digits++) {
        snprintf(text, sizeof text, "%.*g", digits, number);
        if (strtod(text, NULL) == number) {
            break;
        }
    }
    printf("%s%s", before, text);
}

// From level space to the user's, or back. Subtracting from 0 never gives -0.
static gw_vec2 turned(const request *asked, gw_vec2 point)
{
    return (gw_vec2){point.x, asked->output.y_up ? 0 - point.y : point.y};
}

static void print_route(const request *asked, const gw_route *route)
{
    fputs("{\"points\": [", stdout);
    for (int i = 0; i < route->point_count; i++) {
        gw_vec2 point = turned(asked, route->points[i]);
        print_number(i > 0 ? ", [" : "[", point.x);
        print_number(", ", point.y);
        fputs("]", stdout);
    }
    print_number("], \"length\": ", route->length);
    puts(asked->output.y_up ? ", \"y_up\": true}" : "}");
}

static void warn_of_end(const request *asked, const gw_navigation *navigation, const char *option,
                        gw_vec2 end)
{
    gw_vec2 nearest;
    if (gw_nearest_free_point(navigation, turned(asked, end), INFINITY, &nearest)) {
        nearest = turned(asked, nearest);
        print_line(stderr,
                   "%s: warning: %s %.9g,%.9g is within %.9g of a wall or outside the level; the "
                   "nearest free point is %.9g,%.9g, which --nearest takes",
                   asked->source, option, end.x, end.y, asked->radius, nearest.x, nearest.y);
    } else {
        print_line(stderr,
                   "%s: warning: an agent of radius %.9g fits nowhere in the level; give a smaller "
                   "--radius, or see what is solid with groundwork check",
                   asked->source, asked->radius);
    }
}

static exit_status find_path(const request *asked, const gw_navigation *navigation,
                             gw_pathfinder *pathfinder)
{
    gw_vec2 from = turned(asked, asked->from), to = turned(asked, asked->to);
    const gw_route *route = asked->nearest ? gw_find_path_towards(pathfinder, from, to)
                                           : gw_find_path(pathfinder, from, to);
    if (route->status == GW_ROUTE_OUT_OF_MEMORY) {
        return complain(EXIT_BAD_INPUT, "out of memory");
    }
    print_route(asked, route);
    if (route->point_count > 0) {
        return EXIT_DONE;
    }
    if (route->status == GW_ROUTE_START_BLOCKED) {
        warn_of_end(asked, navigation, "--from", asked->from);
    } else if (route->status == GW_ROUTE_GOAL_BLOCKED) {
        warn_of_end(asked, navigation, "--to", asked->to);
    } else {
        print_line(stderr,
                   "%s: warning: no way between the two points is wide enough for a radius of "
                   "%.9g; --nearest goes as near as it can",
                   asked->source, asked->radius);
    }
    return EXIT_DONE;
}

exit_status run_path(const request *asked)
{
    const char *missing = isnan(asked->from.x) ? "--from X,Y"
                          : isnan(asked->to.x) ? "--to X,Y"
                          : asked->radius == 0 ? "--radius R"
                                               : NULL;
    if (missing) {
        return complain(EXIT_BAD_USAGE, "path needs %s; see groundwork path --help", missing);
    }
    gw_error error;
    gw_level *level = load_source(asked, &error);
    if (!level) {
        return report_error(&error);
    }
    print_warnings(level->warnings, level->warning_count);
    gw_navigation_options options = gw_default_navigation_options();
    options.host = &asked->host;
    gw_navigation *navigation = gw_make_navigation(level, asked->radius, &options, &error);
    gw_pathfinder *pathfinder = navigation ? gw_make_pathfinder(navigation, &error) : NULL;
    exit_status status =
        pathfinder ? find_path(asked, navigation, pathfinder) : report_error(&error);
    gw_free(pathfinder);
    gw_free(navigation);
    gw_free(level);
    return status;
}
