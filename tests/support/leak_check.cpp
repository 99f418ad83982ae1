// Linked under AddressSanitizer into the programs that open windows, so that it reports only our own leaks.

#pragma GCC visibility push(default)

// What the graphics driver still holds would seem lost once it was unloaded.
extern "C" int dlclose(void* /*library*/) {
    return 0;
}

// SDL leaves its connection to D-Bus open, and Fontconfig keeps its rules behind offsets instead of pointers.
// NOLINTNEXTLINE(bugprone-reserved-identifier,readability-identifier-naming): LeakSanitizer's name.
extern "C" const char* __lsan_default_suppressions() {
    return "leak:libdbus-1.so\nleak:libfontconfig.so";
}

// NOLINTNEXTLINE(bugprone-reserved-identifier,readability-identifier-naming): LeakSanitizer's name.
extern "C" const char* __lsan_default_options() {
    return "print_suppressions=0";
}

// GCC 12's runtime misreads some of the driver's thread-local blocks, and then crashes in its search for leaks.
// NOLINTNEXTLINE(bugprone-reserved-identifier,readability-identifier-naming): AddressSanitizer's name.
extern "C" const char* __asan_default_options() {
    return "intercept_tls_get_addr=0";
}

#pragma GCC visibility pop
