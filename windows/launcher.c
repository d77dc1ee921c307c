/* Beetle.exe. It runs `beetle home` with no console in sight, and says in a window if that fails. */

#include <stdio.h>
#include <windows.h>

#define LONGEST 32768 /* Of a path or a command line, in characters. */
#define LAST_WORDS 4096 /* The bytes of standard error that are read. */

static const wchar_t NOT_UNPACKED[] =
    L"Beetle needs unpacking first.\n\n"
    L"Right-click Beetle-Windows.zip and choose Extract All. "
    L"Then double-click Beetle in the new folder.\n\n"
    L"If you have done that, put Beetle back beside its folder called \"program\".";
static const wchar_t CANNOT_START[] = L"Beetle could not start.";
static const wchar_t NOT_ALLOWED[] =
    L"Windows would not run Beetle.\n\n"
    L"It needs Windows 10 or later. On a school's or an employer's computer, "
    L"ask whoever looks after it to allow Beetle's folder.";
static const wchar_t BROKEN[] =
    L"Beetle has stopped. Double-click it to try again.\n\n"
    L"If this happens again, some of its files may be missing. Delete Beetle's folder, "
    L"and unpack the zip afresh. Your games are stored elsewhere, and will not be lost.";

static int tell(const wchar_t *news, const wchar_t *label, const wchar_t *detail) {
    static wchar_t words[2 * LAST_WORDS];
    _snwprintf(words, ARRAYSIZE(words) - 1, L"%ls%ls%ls%ls", news, *detail ? L"\n\n" : L"", label, detail);
    MessageBoxW(NULL, words, L"Beetle", MB_ICONWARNING | MB_SETFOREGROUND);
    return 1;
}

static HANDLE open_for_child(const wchar_t *path, DWORD creation, DWORD flags) {
    SECURITY_ATTRIBUTES inherited = {sizeof inherited, NULL, TRUE};
    DWORD sharing = FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE;
    return CreateFileW(path, GENERIC_READ | GENERIC_WRITE, sharing, &inherited, creation, flags, NULL);
}

/* A file that vanishes when closed. It is not beside Beetle, which may be on a read-only stick. */
static HANDLE temporary_file(void) {
    wchar_t folder[MAX_PATH + 1], path[MAX_PATH + 1];
    if (!GetTempPathW(ARRAYSIZE(folder), folder) || !GetTempFileNameW(folder, L"bee", 0, path))
        return NULL;
    return open_for_child(path, CREATE_ALWAYS, FILE_FLAG_DELETE_ON_CLOSE);
}

/* The end of a file in UTF-8, with a line break in front and none behind. */
static wchar_t *last_words(HANDLE file) {
    static char bytes[LAST_WORDS];
    static wchar_t words[LAST_WORDS + 2] = L"\n";
    DWORD count = 0, size = GetFileSize(file, NULL);
    SetFilePointer(file, size > LAST_WORDS ? size - LAST_WORDS : 0, NULL, FILE_BEGIN);
    ReadFile(file, bytes, LAST_WORDS, &count, NULL);
    int length = MultiByteToWideChar(CP_UTF8, 0, bytes, count, words + 1, LAST_WORDS);
    while (length && iswspace(words[length]))
        words[length--] = 0;
    return words;
}

/* Beetle's own faults are a sentence after "beetle: ". Anything else is Python's or Windows'. */
static int explain(wchar_t *said, DWORD status) {
    const wchar_t mark[] = L"\nbeetle: ", *last_line = wcsrchr(said, L'\n') + 1;
    wchar_t *fault = NULL, number[32];
    for (wchar_t *at = said; (at = wcsstr(at, mark)); at++)
        fault = at + wcslen(mark);
    if (fault && status <= 2 && !wcsstr(fault, L"\nTraceback")) {
        CharUpperBuffW(fault, 1);
        return tell(CANNOT_START, L"", fault);
    }
    _snwprintf(number, ARRAYSIZE(number), L"exit status %#lx", status);
    return tell(BROKEN, L"For whoever helps you: ", *last_line && status == 1 ? last_line : number);
}

int WINAPI wWinMain(HINSTANCE self, HINSTANCE previous, wchar_t *arguments, int shown) {
    static wchar_t folder[LONGEST], python[LONGEST], command[LONGEST];
    GetModuleFileNameW(NULL, folder, LONGEST);
    *wcsrchr(folder, L'\\') = 0;
    _snwprintf(python, LONGEST - 1, L"%ls\\program\\python.exe", folder);
    /* A double-click inside the zip takes out this one file, and runs it. */
    if (GetFileAttributesW(python) == INVALID_FILE_ATTRIBUTES)
        return tell(NOT_UNPACKED, L"", L"");

    _snwprintf(command, LONGEST - 1, L"\"%ls\" -m beetle_kiosk home %ls", python, arguments);
    STARTUPINFOW start = {.cb = sizeof start, .dwFlags = STARTF_USESTDHANDLES};
    start.hStdInput = start.hStdOutput = open_for_child(L"NUL", OPEN_EXISTING, 0);
    start.hStdError = temporary_file();
    SetEnvironmentVariableW(L"PYTHONIOENCODING", NULL); /* Beetle then writes UTF-8. */
    SetErrorMode(SEM_FAILCRITICALERRORS); /* Or a missing library gets Windows' window as well. */

    /* This Python has a console, which has no window. Its children share it. Under pythonw.exe,
       which has none, each child that wanted a console would open one. */
    PROCESS_INFORMATION child;
    if (!CreateProcessW(python, command, NULL, NULL, TRUE, CREATE_NO_WINDOW, NULL, NULL, &start, &child)) {
        wchar_t cause[512] = L"";
        DWORD how = FORMAT_MESSAGE_FROM_SYSTEM | FORMAT_MESSAGE_IGNORE_INSERTS;
        FormatMessageW(how, NULL, GetLastError(), 0, cause, ARRAYSIZE(cause), NULL);
        return tell(NOT_ALLOWED, L"Windows said: ", cause);
    }
    AllowSetForegroundWindow(ASFW_ANY); /* The browser should come to the front. */

    DWORD status = 0;
    WaitForSingleObject(child.hProcess, INFINITE);
    GetExitCodeProcess(child.hProcess, &status);
    BOOL signing_out = status == STATUS_CONTROL_C_EXIT || status == DBG_TERMINATE_PROCESS;
    return status && !signing_out ? explain(last_words(start.hStdError), status) : 0;
}
