// Paths are UTF-8 here as everywhere, so every call goes through Windows's wide functions.
#include "base/system.h"

#ifdef _WIN32

#include <errno.h>
#include <fcntl.h>
#include <io.h>
#include <process.h>
#include <stdlib.h>
#include <string.h>
#include <wchar.h>
#include <windows.h>

enum {
    MOST_THREADS = MAXIMUM_WAIT_OBJECTS,
    MOST_TEMPORARY_NAMES = 1000,
    SHARE_ALL = FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE,
    PATIENCE_MS = 1000, // with a program that holds a file open
    PAUSE_MS = 10,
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
        return EACCES;
    case ERROR_SHARING_VIOLATION:
        return EBUSY;
    case ERROR_DISK_FULL:
    case ERROR_HANDLE_DISK_FULL:
        return ENOSPC;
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

// Opens a file or a folder, and stands in no other program's way: the file can still be written,
// replaced or deleted. An `access` of 0 is enough to ask about it.
static HANDLE open_shared(const char *path, DWORD access)
{
    wide_path wide;
    return CreateFileW(widen(&wide, path), access, SHARE_ALL, NULL, OPEN_EXISTING,
                       FILE_FLAG_BACKUP_SEMANTICS, NULL);
}

// The same, but waits a little for a program that does not share the file. Editors, games and virus
// scanners mostly hold one only for a moment.
static HANDLE open_patiently(const char *path, DWORD access)
{
    ULONGLONG start = GetTickCount64();
    HANDLE file = open_shared(path, access);
    while (file == INVALID_HANDLE_VALUE && last_errno() == EBUSY &&
           GetTickCount64() - start < PATIENCE_MS) {
        Sleep(PAUSE_MS);
        file = open_shared(path, access);
    }
    return file;
}

static bool describe(const char *path, BY_HANDLE_FILE_INFORMATION *about)
{
    HANDLE file = open_shared(path, 0);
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
    if (!describe(path, &about)) {
        return NULL;
    }
    if (about.dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY) {
        errno = EISDIR;
        return NULL;
    }
    HANDLE handle = open_patiently(path, GENERIC_READ);
    if (handle == INVALID_HANDLE_VALUE) {
        errno = last_errno();
        return NULL;
    }
    int descriptor = _open_osfhandle((intptr_t)handle, _O_RDONLY | _O_BINARY);
    FILE *file = descriptor >= 0 ? _fdopen(descriptor, "rb") : NULL;
    if (descriptor < 0) {
        CloseHandle(handle);
    } else if (!file) {
        _close(descriptor);
    }
    return file;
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

// The result starts with \\?\, which lifts the limit on its length.
static bool final_path(const char *path, char resolved[GW_LONGEST_PATH])
{
    HANDLE file = open_shared(path, 0);
    if (file == INVALID_HANDLE_VALUE) {
        return false;
    }
    wide_path wide;
    DWORD length = GetFinalPathNameByHandleW(file, wide.text, GW_LONGEST_PATH, 0);
    CloseHandle(file);
    return length > 0 && length < GW_LONGEST_PATH && narrow(wide.text, resolved, GW_LONGEST_PATH);
}

// That prefix goes, since after it Windows takes neither a forward slash nor "..".
bool gw_system_resolve(const char *path, char resolved[GW_LONGEST_PATH])
{
    static const char share[] = "\\\\?\\UNC\\";
    static const char drive[] = "\\\\?\\";
    char whole[GW_LONGEST_PATH];
    if (!final_path(path, whole)) {
        return false;
    }
    bool is_shared = strncmp(whole, share, strlen(share)) == 0;
    strcpy(resolved, is_shared ? "\\\\" : "");
    strcat(resolved, whole + strlen(is_shared ? share : drive));
    return true;
}

void gw_system_make_folder(const char *path)
{
    wide_path wide;
    CreateDirectoryW(widen(&wide, path), NULL);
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

// Waits for the file to be free to replace. Returns 0 if it is, or if there is none; else an errno.
static int wait_until_replaceable(const char *path)
{
    HANDLE file = open_patiently(path, DELETE);
    if (file == INVALID_HANDLE_VALUE) {
        return last_errno() == ENOENT ? 0 : last_errno();
    }
    CloseHandle(file);
    return 0;
}

int gw_system_check_writable(const char *path, const char *folder)
{
    BY_HANDLE_FILE_INFORMATION about;
    if (!describe(path, &about)) {
        return describe(folder, &about) ? 0 : errno;
    }
    if (about.dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY) {
        return EISDIR;
    }
    return about.dwFileAttributes & FILE_ATTRIBUTE_READONLY ? EACCES : wait_until_replaceable(path);
}

static int write_all(HANDLE file, gw_bytes content)
{
    for (size_t done = 0; done < content.size;) {
        DWORD part = content.size - done < 1U << 30 ? (DWORD)(content.size - done) : 1U << 30;
        DWORD written = 0;
        if (!WriteFile(file, (const char *)content.data + done, part, &written, NULL)) {
            return last_errno();
        }
        done += written;
    }
    return 0;
}

// A file that is open cannot be renamed over. If its readers share it for deleting, as ours do, it
// can be renamed away, and they keep the old bytes. The name is then missing for an instant.
static int move_over(const char *temporary, const char *target)
{
    wide_path from;
    wide_path to;
    wide_path aside;
    widen(&from, temporary);
    widen(&to, target);
    if (MoveFileExW(from.text, to.text, MOVEFILE_REPLACE_EXISTING)) {
        return 0;
    }
    int failure = gw_system_check_writable(target, temporary);
    if (failure != 0 || MoveFileExW(from.text, to.text, MOVEFILE_REPLACE_EXISTING)) {
        return failure;
    }
    // An earlier version may lie aside still, until its last reader closes it.
    bool is_aside = false;
    for (int i = 0; !is_aside && i < MOST_TEMPORARY_NAMES; i++) {
        char name[GW_LONGEST_PATH + 32];
        snprintf(name, sizeof name, GW_TEMPORARY_NAME, target, i);
        is_aside = MoveFileExW(to.text, widen(&aside, name), 0);
    }
    if (!is_aside) {
        return last_errno();
    }
    if (!MoveFileExW(from.text, to.text, 0)) {
        failure = last_errno();
        MoveFileExW(aside.text, to.text, 0);
        return failure;
    }
    DeleteFileW(aside.text);
    return 0;
}

// The lock on a temporary file is that its writer does not share it for writing.
int gw_system_replace_file(const char *path, gw_bytes content)
{
    char resolved[GW_LONGEST_PATH];
    const char *target = final_path(path, resolved) ? resolved : path;
    char temporary[GW_LONGEST_PATH + 32];
    wide_path wide;
    HANDLE file = INVALID_HANDLE_VALUE;
    for (int i = 0; file == INVALID_HANDLE_VALUE; i++) {
        snprintf(temporary, sizeof temporary, GW_TEMPORARY_NAME, target, i);
        file =
            CreateFileW(widen(&wide, temporary), GENERIC_WRITE, FILE_SHARE_READ | FILE_SHARE_DELETE,
                        NULL, CREATE_ALWAYS, FILE_ATTRIBUTE_NORMAL, NULL);
        // Access is denied to a file that is deleted but still open, too.
        if (file == INVALID_HANDLE_VALUE &&
            ((last_errno() != EBUSY && last_errno() != EACCES) || i == MOST_TEMPORARY_NAMES)) {
            return last_errno();
        }
    }
    int failure = write_all(file, content);
    failure = failure != 0 ? failure : move_over(temporary, target);
    if (failure != 0) {
        DeleteFileW(wide.text);
    }
    CloseHandle(file);
    return failure;
}

#endif
