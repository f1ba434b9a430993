// Holds a file open on Windows, as a game might, until the file "release" appears.
//
//     hold fopen FILE     as the C library does, which lets nobody replace it
//     hold shared FILE    with FILE_SHARE_DELETE
//
// The file "held" appears once it is open. At the end, what can still be read of it is printed.
#include <stdio.h>
#include <string.h>

#ifdef _WIN32

#include <windows.h>

int main(int argc, char **argv)
{
    if (argc != 3) {
        return 2;
    }
    DWORD sharing = FILE_SHARE_READ | FILE_SHARE_WRITE;
    sharing |= strcmp(argv[1], "shared") == 0 ? FILE_SHARE_DELETE : 0;
    HANDLE file = CreateFileA(argv[2], GENERIC_READ, sharing, NULL, OPEN_EXISTING, 0, NULL);
    if (file == INVALID_HANDLE_VALUE || fclose(fopen("held", "wb")) != 0) {
        return 1;
    }
    for (int i = 0; i < 6000 && GetFileAttributesA("release") == INVALID_FILE_ATTRIBUTES; i++) {
        Sleep(10);
    }
    char bytes[4096];
    for (DWORD size; ReadFile(file, bytes, sizeof bytes, &size, NULL) && size > 0;) {
        WriteFile(GetStdHandle(STD_OUTPUT_HANDLE), bytes, size, &size, NULL);
    }
    return !CloseHandle(file);
}

#endif
