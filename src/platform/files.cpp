#include "platform/files.h"

#include "base/text.h"
#include "disk.h"
#include "platform/unicode.h"

#include <fmt/core.h>

#include <array>
#include <cerrno>

namespace mipwright {

std::string cause_of(std::error_code error) {
    return lower_case(error ? error.message() : std::generic_category().message(errno));
}

Bytes read_file(const Path& file, std::uint64_t most_bytes) {
    const EntryFacts facts = facts_of(file);
    if (facts.error) {
        throw InputError(file, "the file cannot be read: " + cause_of(facts.error));
    }
    if (facts.kind != EntryFacts::Kind::File) {
        constexpr std::array<std::string_view, 4> causes{"the file does not exist", "", "this is a folder, not a file",
                                                         "the file cannot be read: it is a device or a pipe"};
        throw InputError(file, std::string(name_in(causes, facts.kind)));
    }
    const std::uint64_t size = facts.bytes;
    if (size == 0) {
        throw InputError(file, "the file is empty");
    }
    if (size > most_bytes) {
        throw InputError(file,
                         fmt::format("the file is {}, over the limit of {}", byte_count(size), byte_count(most_bytes)));
    }
    Bytes contents(size);
    std::error_code error;
    const File stream = open_file(file, FileUse::Read, error);
    if (!stream || std::fread(contents.data(), 1, size, stream.get()) != size) {
        throw InputError(file, "the file cannot be read: " + cause_of(error));
    }
    if (as_text(contents).starts_with("version https://git-lfs")) {
        throw InputError(file, "this is a Git LFS pointer, not the file itself", "run `git lfs pull`");
    }
    return contents;
}

std::ifstream stream_of(const Path& file) {
    return std::ifstream(openable(file), std::ios::binary);
}

void replace_quickly(const Path& file, std::string_view text) {
    const Path staged = file.string() + ".part";
    std::ofstream stream(openable(staged), std::ios::binary);
    stream << text;
    stream.close();
    if (!stream) {
        const std::string cause = cause_of({});
        delete_entry(staged);
        throw MachineError(file, "the file cannot be written: " + cause);
    }
    if (const std::error_code error = move_entry(staged, file)) {
        throw MachineError(file, "the file cannot be replaced: " + cause_of(error));
    }
}

void append_to_file(const Path& file, std::string_view text) {
    std::error_code error;
    const File stream = open_file(file, FileUse::Append, error);
    if (!stream || std::fwrite(text.data(), 1, text.size(), stream.get()) != text.size() ||
        std::fflush(stream.get()) != 0) {
        throw MachineError(file, "the file cannot be written: " + cause_of(error));
    }
}

std::string lower_case_extension(const Path& file) {
    return lower_case(file.extension().string());
}

Path resolved(const Path& path) {
    std::error_code error;
    const Path full = followed(as_spelt_on_disk(from_working_folder(path.empty() ? "." : path)), error);
    if (error) {
        throw InputError(path, "the path cannot be followed: " + cause_of(error));
    }
    return full.has_filename() ? full : full.parent_path();
}

void require_not_an_input(const Path& output, std::span<const Path> inputs) {
    if (!stamp_of(output).exists) {
        return;
    }
    for (const Path& input : inputs) {
        if (is_same_file(output, input)) {
            throw InputError(output, "this output would overwrite an input", "write it somewhere else");
        }
    }
}

}  // namespace mipwright
