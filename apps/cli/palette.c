// groundwork palette: a first materials file for a painted level.
#include "system.h"
#include "terminal.h"

enum {
    LONGEST_PATH = 4096
};

static exit_status write_new_file(const char *path, gw_bytes content)
{
    if (is_taken(path)) {
        print_line(stderr,
                   "%s: error: cannot write the file: it exists already; remove it first, or name "
                   "another with -o",
                   path);
        return EXIT_BAD_INPUT;
    }
    gw_error error;
    return gw_save_bytes(content, path, &error) ? EXIT_DONE : report_error(&error);
}

exit_status run_palette(const request *asked)
{
    if (asked->outputs.count > 1) {
        return complain(EXIT_BAD_USAGE, "palette writes one file; give -o once");
    }
    gw_error error;
    gw_bytes *json = gw_suggest_materials(asked->source, &asked->host, &error);
    if (!json) {
        return report_error(&error);
    }
    const char *dot = strrchr(asked->source, '.');
    size_t stem =
        dot && !strpbrk(dot, "/\\") ? (size_t)(dot - asked->source) : strlen(asked->source);
    char beside[LONGEST_PATH];
    snprintf(beside, sizeof beside, "%.*s.materials.json", (int)stem, asked->source);
    const char *path = asked->outputs.count > 0 ? asked->outputs.items[0] : beside;

    exit_status status = EXIT_DONE;
    if (strcmp(path, "-") == 0) {
        fwrite(json->data, 1, json->size, stdout);
    } else if ((status = write_new_file(path, *json)) == EXIT_DONE) {
        print_line(stderr, "Wrote %s. Name its materials there, and say what each does.", path);
    }
    gw_free(json);
    return status;
}
