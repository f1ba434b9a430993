// Paths are UTF-8 here as everywhere, so every call goes through Windows's wide functions.
#include "base/system.h"

#ifdef _WIN32

#include <errno.h>
#include <process.h>
#include <stdlib.h>
#include <wchar.h>
#include <windows.h>

enum {
    MOST_THREADS = MAXIMUM_WAIT_OBJECTS,
    MOST_TEMPORARY_NAMES = 1000,
};

typedef struct wide_path {
    wchar_t text[GW_LONGEST_PATH];
} wide_path;

// A path that is too long, or is not UTF-8, becomes the empty one, which names nothing.
static const wchar_t *widen(wide_path *wide, const char *path)
{
    if (!MultiByteToWideChar(CP_UTF8, MB_ERR_INVALID_CHARS, path, -1, wide->text,
                             GW_LONGEST_PATH)) {
        wide->text[0] = 0;
    }
    return wide->text;
}

static bool narrow(const wchar_t *wide, char *path, size_t capacity)
{
    return WideCharToMultiByte(CP_UTF8, 0, wide, -1, path, (int)capacity, NULL, NULL) > 0;
}

static int last_errno(void)
{
    switch (GetLastError()) {
    case ERROR_FILE_NOT_FOUND:
    case ERROR_PATH_NOT_FOUND:
    case ERROR_INVALID_NAME:
        return ENOENT;
    case ERROR_ACCESS_DENIED:
    case ERROR_SHARING_VIOLATION:
        return EACCES;
    case ERROR_DISK_FULL:
    case ERROR_HANDLE_DISK_FULL:
        return ENOSPC;
    case ERROR_FILE_EXISTS:
        return EEXIST;
    default:
        return EIO;
    }
}

int gw_system_core_count(void)
{
    SYSTEM_INFO system;
    GetSystemInfo(&system);
    return (int)system.dwNumberOfProcessors;
}

typedef struct task_queue {
    void (*task)(void *data, int index);
    void *data;
    int count;
    volatile LONG taken;
} task_queue;

static unsigned __stdcall drain(void *context)
{
    task_queue *queue = context;
    for (LONG i; (i = InterlockedIncrement(&queue->taken)) <= queue->count;) {
        queue->task(queue->data, (int)i - 1);
    }
    return 0;
}

void gw_system_run_tasks(int threads, int count, void (*task)(void *data, int index), void *data)
{
    task_queue queue = {task, data, count, 0};
    HANDLE helpers[MOST_THREADS];
    int started = 0;
    while (started + 1 < threads && started + 1 < count && started < MOST_THREADS &&
           (helpers[started] = (HANDLE)_beginthreadex(NULL, 0, drain, &queue, 0, NULL))) {
        started++;
    }
    drain(&queue);
    for (int i = 0; i < started; i++) {
        WaitForSingleObject(helpers[i], INFINITE);
        CloseHandle(helpers[i]);
    }
}

// Only to ask about a file or a folder. It stands in no other program's way.
static HANDLE look_at(const char *path)
{
    wide_path wide;
    return CreateFileW(widen(&wide, path), 0,
                       FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE, NULL, OPEN_EXISTING,
                       FILE_FLAG_BACKUP_SEMANTICS, NULL);
}

static bool describe(const char *path, BY_HANDLE_FILE_INFORMATION *about)
{
    HANDLE file = look_at(path);
    if (file == INVALID_HANDLE_VALUE) {
        errno = last_errno();
        return false;
    }
    bool is_known = GetFileType(file) == FILE_TYPE_DISK && GetFileInformationByHandle(file, about);
    CloseHandle(file);
    errno = ENODEV;
    return is_known;
}

FILE *gw_system_open(const char *path)
{
    BY_HANDLE_FILE_INFORMATION about;
    wide_path wide;
    if (!describe(path, &about)) {
        return NULL;
    }
    errno = EISDIR;
    return about.dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY ? NULL
                                                             : _wfopen(widen(&wide, path), L"rb");
}

static uint64_t joined(DWORD high, DWORD low)
{
    return (uint64_t)high << 32 | low;
}

// From 1970, where a double still holds microseconds.
static double seconds_of(FILETIME time)
{
    return (double)((int64_t)joined(time.dwHighDateTime, time.dwLowDateTime) -
                    INT64_C(116444736000000000)) /
           1e7;
}

gw_file_version gw_system_file_version(const char *path)
{
    BY_HANDLE_FILE_INFORMATION about;
    if (!describe(path, &about) || about.dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY) {
        return (gw_file_version){.size = -1};
    }
    return (gw_file_version){(int64_t)joined(about.nFileSizeHigh, about.nFileSizeLow),
                             joined(about.nFileIndexHigh, about.nFileIndexLow),
                             seconds_of(about.ftLastWriteTime)};
}

double gw_system_time(void)
{
    FILETIME now;
    GetSystemTimeAsFileTime(&now);
    return seconds_of(now);
}

double gw_system_seconds(void)
{
    return (double)GetTickCount64() / 1000;
}

bool gw_system_list_folder(const char *path, void (*add)(void *names, const char *name),
                           void *names)
{
    char text[GW_LONGEST_PATH];
    snprintf(text, sizeof text, "%s/*", path);
    wide_path wide;
    WIN32_FIND_DATAW entry;
    HANDLE search = FindFirstFileW(widen(&wide, text), &entry);
    if (search == INVALID_HANDLE_VALUE) {
        return false;
    }
    do {
        if (narrow(entry.cFileName, text, sizeof text)) {
            add(names, text);
        }
    } while (FindNextFileW(search, &entry));
    FindClose(search);
    return true;
}

bool gw_system_working_folder(char *path, size_t capacity)
{
    wide_path wide;
    DWORD length = GetCurrentDirectoryW(GW_LONGEST_PATH, wide.text);
    return length > 0 && length < GW_LONGEST_PATH && narrow(wide.text, path, capacity);
}

bool gw_system_resolve(const char *path, char resolved[GW_LONGEST_PATH])
{
    HANDLE file = look_at(path);
    if (file == INVALID_HANDLE_VALUE) {
        return false;
    }
    wide_path wide;
    DWORD length = GetFinalPathNameByHandleW(file, wide.text, GW_LONGEST_PATH, 0);
    CloseHandle(file);
    return length > 0 && length < GW_LONGEST_PATH && narrow(wide.text, resolved, GW_LONGEST_PATH);
}

bool gw_system_same_file(const char *a, const char *b)
{
    BY_HANDLE_FILE_INFORMATION first;
    BY_HANDLE_FILE_INFORMATION second;
    return describe(a, &first) && describe(b, &second) &&
           first.dwVolumeSerialNumber == second.dwVolumeSerialNumber &&
           first.nFileIndexHigh == second.nFileIndexHigh &&
           first.nFileIndexLow == second.nFileIndexLow;
}

static int write_and_close(HANDLE file, gw_bytes content)
{
    int failure = 0;
    for (size_t done = 0; done < content.size && failure == 0;) {
        DWORD part = content.size - done < 1U << 30 ? (DWORD)(content.size - done) : 1U << 30;
        DWORD written = 0;
        failure = WriteFile(file, (const char *)content.data + done, part, &written, NULL)
                      ? 0
                      : last_errno();
        done += written;
    }
    return !CloseHandle(file) && failure == 0 ? last_errno() : failure;
}

int gw_system_replace_file(const char *path, gw_bytes content)
{
    char resolved[GW_LONGEST_PATH];
    const char *target = gw_system_resolve(path, resolved) ? resolved : path;
    wide_path temporary;
    HANDLE file = INVALID_HANDLE_VALUE;
    for (int i = 0; file == INVALID_HANDLE_VALUE; i++) {
        char name[GW_LONGEST_PATH + 32];
        snprintf(name, sizeof name, "%s.%d.tmp", target, i);
        file = CreateFileW(widen(&temporary, name), GENERIC_WRITE, 0, NULL, CREATE_NEW,
                           FILE_ATTRIBUTE_NORMAL, NULL);
        if (file == INVALID_HANDLE_VALUE && (last_errno() != EEXIST || i == MOST_TEMPORARY_NAMES)) {
            return last_errno();
        }
    }
    int failure = write_and_close(file, content);
    wide_path wide;
    if (failure == 0 &&
        !MoveFileExW(temporary.text, widen(&wide, target), MOVEFILE_REPLACE_EXISTING)) {
        failure = last_errno();
    }
    if (failure != 0) {
        DeleteFileW(temporary.text);
    }
    return failure;
}

#endif
