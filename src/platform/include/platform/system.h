#pragma once

#include "base/error.h"

#include <cstdio>
#include <functional>
#include <memory>
#include <vector>

// All that depends on the operating system, apart from the window.
namespace mipwright {

// Differs whenever a file has been written or replaced.
struct FileStamp {
    bool exists = false;
    std::int64_t changed_nanoseconds = 0;
    std::int64_t bytes = 0;
    std::uint64_t node = 0;

    bool operator==(const FileStamp&) const = default;
};

[[nodiscard]] FileStamp stamp_of(const Path& file);

// Lasts until it is dropped or the program ends, however that happens. Null if another program holds it.
[[nodiscard]] std::shared_ptr<void> try_lock(const Path& file);

// Makes the standard streams ready, and returns the program's arguments in UTF-8.
[[nodiscard]] std::vector<std::string> start_program(int count, const char* const* arguments);

[[nodiscard]] int own_process_id();
[[nodiscard]] bool is_running(int process_id);

// On Ctrl-C and its like, runs `last_words` on a thread of its own, and then ends the program as the signal would have.
// Call it before any other thread starts.
void on_interrupt(std::function<void()> last_words);

// Only advice.
void ask_for_huge_pages(void* memory, std::size_t bytes);

// False where a window could not be shown.
[[nodiscard]] bool has_display();
[[nodiscard]] bool is_terminal(std::FILE* stream);
// False where nobody would see the standard error, as after a double click on Windows.
[[nodiscard]] bool shows_errors();

// As one argument of a command that is pasted into the system's shell.
[[nodiscard]] std::string shell_word(const std::string& text);

}  // namespace mipwright
