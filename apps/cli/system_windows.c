#include "system.h"

#ifdef _WIN32

#include <fcntl.h>
#include <io.h>
#include <stdio.h>
#include <stdlib.h>
#include <windows.h>

enum {
    LONGEST_PATH = 4096
};

// Windows's shells leave levels/*.tmx for the program to expand. This asks MinGW's start-up code to
// do so, as linking wsetargv.obj asks Microsoft's.
#ifdef __MINGW32__
int _dowildcard = -1;
#endif

static bool widen(const char *path, wchar_t wide[LONGEST_PATH])
{
    return MultiByteToWideChar(CP_UTF8, 0, path, -1, wide, LONGEST_PATH) > 0;
}

bool is_taken(const char *path)
{
    wchar_t wide[LONGEST_PATH];
    return widen(path, wide) && GetFileAttributesW(wide) != INVALID_FILE_ATTRIBUTES;
}

bool errors_go_to_terminal(void)
{
    DWORD mode;
    return GetConsoleMode(GetStdHandle(STD_ERROR_HANDLE), &mode);
}

void sleep_briefly(void)
{
    Sleep(10);
}

// A process cannot become another here, so this one waits. It hands on its command line as it came,
// which spares quoting the arguments again.
void become_program(const char *name, char **arguments)
{
    (void)arguments;
    wchar_t wide[LONGEST_PATH];
    wchar_t path[LONGEST_PATH];
    STARTUPINFOW startup = {.cb = sizeof startup};
    PROCESS_INFORMATION child;
    SetSearchPathMode(BASE_SEARCH_PATH_ENABLE_SAFE_SEARCHMODE);
    DWORD length =
        widen(name, wide) ? SearchPathW(NULL, wide, L".exe", LONGEST_PATH, path, NULL) : 0;
    if (length > 0 && length < LONGEST_PATH &&
        CreateProcessW(path, GetCommandLineW(), NULL, NULL, TRUE, 0, NULL, NULL, &startup,
                       &child)) {
        DWORD status = 1;
        WaitForSingleObject(child.hProcess, INFINITE);
        GetExitCodeProcess(child.hProcess, &status);
        exit((int)status);
    }
}

// The console outlives the program, and keeps the code page that it was left with.
static UINT old_code_page;

static void restore_console(void)
{
    fflush(NULL);
    SetConsoleOutputCP(old_code_page);
}

static BOOL WINAPI on_interrupt(DWORD event)
{
    (void)event;
    SetConsoleOutputCP(old_code_page);
    return FALSE;
}

char **start_on_windows(int count, wchar_t **arguments)
{
    _setmode(_fileno(stdout), _O_BINARY);
    _setmode(_fileno(stderr), _O_BINARY);
    old_code_page = GetConsoleOutputCP();
    if (old_code_page != 0 && SetConsoleOutputCP(CP_UTF8)) {
        atexit(restore_console);
        SetConsoleCtrlHandler(on_interrupt, TRUE);
    }

    char **words = calloc((size_t)count + 1, sizeof *words);
    for (int i = 0; words && i < count; i++) {
        int size = WideCharToMultiByte(CP_UTF8, 0, arguments[i], -1, NULL, 0, NULL, NULL);
        words[i] = malloc((size_t)size);
        if (!words[i]) {
            return NULL;
        }
        WideCharToMultiByte(CP_UTF8, 0, arguments[i], -1, words[i], size, NULL, NULL);
    }
    return words;
}

#endif
