// groundwork palette: a first materials file for a painted level.
#include "terminal.h"

#include <errno.h>

enum {
    LONGEST_PATH = 4096
};

// Writes a file that does not exist yet, or else complains and leaves none.
static exit_status write_new_file(const char *path, gw_bytes content)
{
    FILE *file = fopen(path, "wbx");
    bool written = file && fwrite(content.data, 1, content.size, file) == content.size;
    if (file && fclose(file) == 0 && written) {
        return EXIT_DONE;
    }
    int cause = errno;
    if (file) {
        remove(path);
    }
    print_line(stderr, "%s: error: cannot write the file: %s; %s", path, strerror(cause),
               cause == EEXIST ? "remove it first, or name another with -o"
                               : "check the path and the disk");
    return EXIT_BAD_INPUT;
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
