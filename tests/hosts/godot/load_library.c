/* A Windows program that starts the extension as Godot would. Its exit code is 42 if that works. */
__declspec(dllimport) void *LoadLibraryA(const char *);
__declspec(dllimport) void *GetProcAddress(void *, const char *);
__declspec(dllimport) void ExitProcess(unsigned);

static void *find(const char *name) { return (void *)name; }

void wWinMainCRTStartup(void) {
    _Bool (*start)(void *(*)(const char *), void *, void **) =
        GetProcAddress(LoadLibraryA("bin\\motefx.windows.x86_64.dll"), "motefx_godot_init");
    void *setup[4] = {0};
    ExitProcess(start && start(find, 0, setup) && setup[2] && setup[3] ? 42 : 1);
}
