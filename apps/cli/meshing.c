#include "meshing.h"

#include "terminal.h"

exit_status load_assets(const request *asked, const gw_level *level, meshing *made)
{
    gw_error error;
    made->assets = gw_load_assets(level, &asked->host, &error);
    if (!made->assets) {
        return report_error(&error);
    }
    print_warnings(made->assets->warnings, made->assets->warning_count);
    return EXIT_DONE;
}

exit_status make_mesh(const request *asked, const gw_level *level, meshing *made)
{
    gw_error error;
    gw_mesh_options options = asked->mesh;
    options.host = &asked->host;
    if (options.tolerance >= 0 && options.tolerance < level->tolerance) {
        request finer = *asked;
        finer.load.tolerance = options.tolerance;
        level = made->finer = load_source(&finer, &error);
    }
    options.tolerance = options.tolerance < 0 ? 0 : options.tolerance;
    exit_status status = level ? load_assets(asked, level, made) : report_error(&error);
    if (status != EXIT_DONE) {
        return status;
    }
    options.assets = made->assets;
    made->mesh = gw_make_mesh(level, &options, &error);
    if (!made->mesh) {
        return report_error(&error);
    }
    print_warnings(made->mesh->warnings, made->mesh->warning_count);
    return EXIT_DONE;
}

void free_meshing(meshing *made)
{
    gw_free(made->mesh);
    gw_free(made->assets);
    gw_free(made->finer);
}
