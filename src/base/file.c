#include "base/file.h"

#include "base/confine.h"
#include "base/limits.h"
#include "base/sort.h"
#include "base/system.h"
#include "base/text.h"

#include <errno.h>
#include <limits.h>
#include <string.h>

enum {
    READ_SIZE = 64 * 1024
};

static void check_size(gw_arena *arena, const char *path, size_t size)
{
    if (size > (size_t)gw_limits_of(arena)->file_bytes) {
        gw_fail(arena, GW_OVER_LIMIT, (gw_place){.file = path},
                "the file is over the limit of %d bytes; split it" GW_OR_RAISE(file_bytes),
                gw_limits_of(arena)->file_bytes);
    }
}

// Content that the host's reader has lent us.
typedef struct loan {
    gw_reader reader;
    gw_bytes content;
} loan;

static void return_loan(void *resource)
{
    const loan *lent = resource;
    if (lent->reader.release) {
        lent->reader.release(lent->reader.context, lent->content);
    }
}

static bool read_from_host(gw_arena *scratch, const char *path, gw_buffer *buffer)
{
    loan *lent = GW_ZEROED(scratch, loan, 1);
    lent->reader = gw_host_of(scratch)->reader;
    if (!lent->reader.read(lent->reader.context, path, &lent->content)) {
        return false;
    }
    gw_arena_defer(scratch, return_loan, lent);
    check_size(scratch, path, lent->content.size);
    gw_append_bytes(buffer, lent->content.data, lent->content.size);
    return true;
}

static void close_file(void *file)
{
    fclose(file);
}

// strerror would speak the locale's language, and need not be safe on threads.
static const char *cause_of(int code)
{
    switch (code) {
    case EACCES:
    case EPERM:
    case EROFS:
        return "permission denied; check its permissions and its folder's";
    case ENOENT:
    case ENOTDIR:
        return "its folder does not exist; make the folder first";
    case EISDIR:
        return "it is a folder; name a file";
    case ENODEV:
        return "it is a device; name a file";
    case EBUSY:
        return "another program is holding it open; close it there";
    case ENOSPC:
    case EFBIG:
        return "the disk is full; free some space";
    case ENAMETOOLONG:
        return "the path is too long; shorten it";
    default:
        return "the system reported a fault; check the path and the disk";
    }
}

static bool read_from_disk(gw_arena *scratch, const char *path, gw_buffer *buffer)
{
    FILE *file = gw_system_open(path);
    if (!file && (errno == ENOENT || errno == ENOTDIR)) {
        return false;
    }
    if (file) {
        gw_arena_defer(scratch, close_file, file);
        int64_t size = gw_system_file_version(path).size;
        check_size(scratch, path, size > INT_MAX ? INT_MAX : size > 0 ? (size_t)size : 0);
        while (!feof(file) && !ferror(file)) {
            char *end = gw_buffer_reserve(buffer, READ_SIZE);
            size_t count = fread(end, 1, READ_SIZE, file);
            end[count] = '\0';
            buffer->size += count;
            check_size(scratch, path, buffer->size);
        }
    }
    if (!file || ferror(file)) {
        gw_fail(scratch, GW_FILE_ERROR, (gw_place){.file = path}, "cannot read the file: %s",
                cause_of(errno));
    }
    return true;
}

bool gw_read_file(gw_arena *arena, const char *path, gw_bytes *content)
{
    if (!gw_is_within_confines(arena, path)) {
        gw_fail(arena, GW_FILE_ERROR, (gw_place){.file = path},
                "the file lies outside the folder that the level is confined to; move it there");
    }
    gw_observer observer = gw_host_of(arena)->observer;
    if (observer.opening) {
        observer.opening(observer.context, path);
    }
    gw_arena *scratch = gw_arena_open(arena);
    gw_buffer buffer = {.arena = arena};
    bool found = gw_host_of(arena)->reader.read ? read_from_host(scratch, path, &buffer)
                                                : read_from_disk(scratch, path, &buffer);
    gw_arena_close(scratch);
    *content = (gw_bytes){gw_buffer_text(&buffer), buffer.size};
    return found;
}

static bool name_precedes(const void *context, int a, int b)
{
    const gw_string_array *names = context;
    return strcmp(names->items[a], names->items[b]) < 0;
}

// The names that a folder has given so far.
typedef struct listing {
    gw_arena *arena;
    gw_string_array names;
    const char *next;
    bool failed;
} listing;

static void keep_name(gw_arena *arena, void *context)
{
    listing *list = context;
    GW_PUSH(arena, list->names, gw_copy_text(arena, list->next));
}

// A failure must not jump through the host's code, so it waits until the listing ends.
static void add_name(void *context, const char *name)
{
    listing *list = context;
    list->next = name;
    list->failed = list->failed || !gw_try(list->arena, keep_name, list);
}

bool gw_list_folder(gw_arena *arena, const char *path, gw_string_array *names)
{
    *names = (gw_string_array){0};
    gw_lister lister = gw_extension_of(arena)->lister;
    if (!gw_is_within_confines(arena, path) || (gw_host_of(arena)->reader.read && !lister.list)) {
        return false;
    }
    listing list = {.arena = arena};
    bool found = lister.list ? lister.list(lister.context, path, add_name, &list)
                             : gw_system_list_folder(path, add_name, &list);
    if (list.failed) {
        gw_rethrow(arena);
    }
    gw_arena *scratch = gw_arena_open(arena);
    int *order = GW_ALLOC(scratch, int, list.names.count);
    for (int i = 0; i < list.names.count; i++) {
        order[i] = i;
    }
    gw_sort_indices(scratch, order, list.names.count, name_precedes, &list.names);
    for (int i = 0; found && i < list.names.count; i++) {
        GW_PUSH(arena, *names, list.names.items[order[i]]);
    }
    gw_arena_close(scratch);
    return found;
}

static void check_writing(gw_arena *arena, const char *path, int failure)
{
    if (failure != 0) {
        gw_fail(arena, GW_FILE_ERROR, (gw_place){.file = path}, "cannot write the file: %s",
                cause_of(failure));
    }
}

void gw_check_writable(gw_arena *arena, const char *path)
{
    check_writing(arena, path, gw_system_check_writable(path, gw_path_beside(arena, path, ".")));
}

void gw_write_file(gw_arena *arena, const char *path, gw_bytes content)
{
    check_writing(arena, path, gw_system_replace_file(path, content));
}

const char *gw_file_name(const char *path)
{
    const char *name = path + strlen(path);
    while (name > path && name[-1] != '/' && name[-1] != '\\') {
        name--;
    }
    return name;
}

const char *gw_file_extension(const char *path)
{
    const char *dot = strrchr(gw_file_name(path), '.');
    return dot ? dot : path + strlen(path);
}

const char *gw_path_beside(gw_arena *arena, const char *path, const char *reference)
{
    // On Windows, two slashes would name another machine.
    size_t slashes = strspn(reference, "/\\");
    reference += slashes > 1 ? slashes - 1 : 0;
    bool has_drive = gw_is_letter(reference[0]) && reference[1] == ':';
    bool is_absolute = has_drive || reference[0] == '/' || reference[0] == '\\';
    int folder_length = is_absolute ? 0 : (int)(gw_file_name(path) - path);
    char *joined = gw_format_text(arena, "%.*s%s", folder_length, path, reference);
    for (char *c = strchr(joined + folder_length, '\\'); c; c = strchr(c, '\\')) {
        *c = '/';
    }
    return joined;
}
