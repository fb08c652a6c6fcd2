/*
 * Stands in for Windows around talus.exe. `explorer click PROGRAM` starts it as a double
 * click does, in a console of its own; once a line comes on standard input, it prints
 * what that window shows, presses Ctrl-C there, and prints the exit code.
 * `explorer FILE ADDRESS` is the browser, which writes the address in the file.
 */
#include <stdio.h>
#include <string.h>
#include <windows.h>

static void print_window(FILE *out)
{
    HANDLE window = CreateFileA("CONOUT$", GENERIC_READ | GENERIC_WRITE, FILE_SHARE_WRITE,
                                NULL, OPEN_EXISTING, 0, NULL);
    wchar_t shown[2000];
    char text[3 * 2000];
    DWORD length = 0;
    ReadConsoleOutputCharacterW(window, shown, 2000, (COORD){0, 0}, &length);
    const int size = WideCharToMultiByte(CP_UTF8, 0, shown, (int)length, text,
                                         sizeof text, NULL, NULL);
    fprintf(out, "%.*s\n", size, text);
}

static int click(char *program)
{
    STARTUPINFOA start = {.cb = sizeof start};
    PROCESS_INFORMATION started;
    if (!CreateProcessA(NULL, program, NULL, NULL, FALSE, CREATE_NO_WINDOW, NULL, NULL,
                        &start, &started)) {
        return 1;
    }
    getchar();
    FreeConsole();
    AttachConsole(started.dwProcessId);
    print_window(stdout);
    SetConsoleCtrlHandler(NULL, TRUE);
    GenerateConsoleCtrlEvent(CTRL_C_EVENT, 0);
    DWORD code = 0;
    WaitForSingleObject(started.hProcess, 60000);
    GetExitCodeProcess(started.hProcess, &code);
    TerminateProcess(started.hProcess, 1);
    printf("exit %lu\n", code);
    return 0;
}

int main(int argc, char **argv)
{
    if (argc != 3) {
        return 2;
    }
    if (strcmp(argv[1], "click") == 0) {
        return click(argv[2]);
    }
    FILE *file = fopen(argv[1], "w");
    return !file || fputs(argv[2], file) < 0 || fclose(file) != 0;
}
