// WebAssembly has no pointer to a function of JavaScript's, so the library's callbacks come here.
#include <groundwork/groundwork.h>

#include <malloc.h>

#define FROM_JS(name) __attribute__((import_module("callbacks"), import_name(#name)))
#define TO_JS(name) __attribute__((export_name(#name)))

typedef void add_function(void *names, const char *name);

FROM_JS(read) bool js_read_file(const char *path, gw_bytes *content);
FROM_JS(list) bool js_list_folder(const char *path, add_function *add, void *names);
FROM_JS(opening) void js_opening(const char *path);
FROM_JS(progress) bool js_progress(int done, int total);

TO_JS(useFiles) void use_files(gw_host *host, gw_host_extension *extension);
TO_JS(useObserver) void use_observer(gw_host *host);
TO_JS(useCancelFlag) void use_cancel_flag(gw_host_extension *extension, bool *flag);
TO_JS(useProgress) void use_progress(gw_recipe_options *options);
TO_JS(addName) void add_name(add_function *add, void *names, const char *name);
TO_JS(heapInUse) size_t heap_in_use(void);

static bool read_file(void *context, const char *path, gw_bytes *content)
{
    (void)context;
    return js_read_file(path, content);
}

static bool list_folder(void *context, const char *path, add_function *add, void *names)
{
    (void)context;
    return js_list_folder(path, add, names);
}

static void opening(void *context, const char *path)
{
    (void)context;
    js_opening(path);
}

static bool is_set(void *flag)
{
    return *(const bool *)flag;
}

static bool progress(void *context, int done, int total)
{
    (void)context;
    return js_progress(done, total);
}

void use_files(gw_host *host, gw_host_extension *extension)
{
    host->reader = (gw_reader){.read = read_file};
    extension->lister = (gw_lister){.list = list_folder};
}

void use_observer(gw_host *host)
{
    host->observer = (gw_observer){.opening = opening};
}

void use_cancel_flag(gw_host_extension *extension, bool *flag)
{
    extension->canceller = (gw_canceller){is_set, flag};
}

void use_progress(gw_recipe_options *options)
{
    options->progress = progress;
}

void add_name(add_function *add, void *names, const char *name)
{
    add(names, name);
}

size_t heap_in_use(void)
{
    return mallinfo().uordblks;
}
