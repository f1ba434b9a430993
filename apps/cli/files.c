// NOLINTNEXTLINE(bugprone-reserved-identifier): the name is POSIX's
#define _XOPEN_SOURCE 700

#include "files.h"

#include "terminal.h"

#include <errno.h>
#include <limits.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

// Copies the path's folder, and returns the file's own name.
static const char *split_path(const char *path, char folder[PATH_MAX])
{
    const char *slash = strrchr(path, '/');
    const char *name = slash ? slash + 1 : path;
    snprintf(folder, PATH_MAX, "%.*s.", (int)(name - path), path);
    return name;
}

static bool same_existing_file(const char *a, const char *b)
{
    struct stat first;
    struct stat second;
    return stat(a, &first) == 0 && stat(b, &second) == 0 && first.st_dev == second.st_dev &&
           first.st_ino == second.st_ino;
}

bool same_file(const char *a, const char *b)
{
    char a_folder[PATH_MAX];
    char b_folder[PATH_MAX];
    bool same_name = strcmp(split_path(a, a_folder), split_path(b, b_folder)) == 0;
    return same_existing_file(a, b) || (same_name && same_existing_file(a_folder, b_folder));
}

const char *obstacle_to_writing(const char *path)
{
    struct stat status;
    if (stat(path, &status) == 0 && !S_ISREG(status.st_mode)) {
        return S_ISDIR(status.st_mode) ? "it is a folder; name a file" : NULL;
    }
    char folder[PATH_MAX];
    split_path(path, folder);
    if (access(folder, F_OK) != 0) {
        return "its folder does not exist; make the folder first";
    }
    return access(folder, W_OK) != 0 ? "permission denied; check its folder's permissions" : NULL;
}

exit_status write_new_file(const char *path, gw_bytes content)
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

// As both make and ninja read it. Backslashes count double only before a character that is escaped.
static void print_escaped(FILE *file, const char *path)
{
    for (const char *c = path; *c; c++) {
        char after_backslashes = c[strspn(c, "\\")];
        if (*c == '$') {
            fputc('$', file);
        } else if (after_backslashes && strchr(" \t#:", after_backslashes)) {
            fputc('\\', file);
        }
        fputc(*c, file);
    }
}

static void print_rules(FILE *file, word_list outputs, word_list files)
{
    for (int i = 0; i < outputs.count; i++) {
        print_escaped(file, outputs.items[i]);
        fputc(i + 1 < outputs.count ? ' ' : ':', file);
    }
    for (int i = 0; i < files.count; i++) {
        fputc(' ', file);
        print_escaped(file, files.items[i]);
    }
    fputc('\n', file);

    // An empty rule lets make go on after the file has been deleted.
    for (int i = 1; i < files.count; i++) {
        print_escaped(file, files.items[i]);
        fputs(":\n", file);
    }
}

static bool write_rules(const char *path, const char *mode, word_list outputs, word_list files)
{
    FILE *file = fopen(path, mode);
    if (!file) {
        return false;
    }
    print_rules(file, outputs, files);
    bool written = !ferror(file);
    return fclose(file) == 0 && written;
}

exit_status write_depfile(const char *path, word_list outputs, word_list files)
{
    // A link keeps pointing where it did, and a pipe or a device is written to, not replaced.
    char resolved[PATH_MAX];
    const char *target = realpath(path, resolved) ? resolved : path;
    struct stat status;
    bool in_place = stat(target, &status) == 0 && !S_ISREG(status.st_mode);
    char draft[PATH_MAX + 32];
    snprintf(draft, sizeof draft, "%s.%ld.tmp", target, (long)getpid());
    if (in_place ? write_rules(target, "w", outputs, files)
                 : write_rules(draft, "wx", outputs, files) && rename(draft, target) == 0) {
        return EXIT_DONE;
    }
    int cause = errno;
    if (cause != EEXIST) {
        remove(draft);
    }
    print_line(stderr, "%s: error: cannot write the file: %s; check the path and the disk", path,
               strerror(cause));
    return EXIT_BAD_INPUT;
}
