#include "digests.h"

#include "platform/files.h"

#include <fmt/core.h>
#include <xxhash.h>

#include <algorithm>

namespace mipwright {
namespace {

class Digest {
public:
    explicit Digest(bool is_text) : is_text_(is_text) { XXH3_64bits_reset(state_.get()); }

    void add(std::string_view bytes) {
        while (!bytes.empty()) {
            const std::string_view run = bytes.substr(0, is_text_ ? bytes.find('\r') : bytes.size());
            XXH3_64bits_update(state_.get(), run.data(), run.size());
            bytes.remove_prefix(std::min(run.size() + 1, bytes.size()));
        }
    }

    [[nodiscard]] std::string text() const { return fmt::format("{:016x}", XXH3_64bits_digest(state_.get())); }

private:
    bool is_text_;
    std::unique_ptr<XXH3_state_t, XXH_errorcode (*)(XXH3_state_t*)> state_{XXH3_createState(), XXH3_freeState};
};

}  // namespace

bool is_text_file(const Path& name) {
    const std::string extension = lower_case_extension(name);
    return extension != ".png" && extension != ".ktx2" && extension != ".dds" && extension != ".glb";
}

std::string digest_of(std::span<const ByteSpan> parts, bool is_text) {
    Digest digest(is_text);
    for (const ByteSpan part : parts) {
        digest.add(as_text(part));
    }
    return digest.text();
}

std::string digest_on_disk(const Path& file, bool is_text, Progress& progress) {
    if (!is_plain_file(file)) {
        return {};
    }
    Digest digest(is_text);
    auto stream = stream_of(file);
    if (!stream) {
        return {};
    }
    std::string piece(std::size_t{1} << 18U, '\0');
    while (stream.read(piece.data(), std::ssize(piece)).gcount() > 0) {
        digest.add(std::string_view(piece).substr(0, stream.gcount()));
        progress.advance(0);
    }
    return digest.text();
}

}  // namespace mipwright
