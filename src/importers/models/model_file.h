#pragma once

#include "base/json_text.h"
#include "importers/importers.h"

#include <nlohmann/json.hpp>

namespace mipwright {

using EmbeddedImages = std::map<std::string, Bytes>;
// Every model is taken to embed it, for its faces without a picture.
inline constexpr const char* white_image = "white.png";

// Returns the picture's path.
Path embed(EmbeddedImages& embedded, const std::string& name, Bytes image);

// What a modeller's file holds for a block.
// NOLINTBEGIN(bugprone-exception-escape): Json frees nested values through a list.
struct ReadModel {
    struct Picture {
        Path file;  // From the model's folder, or embedded. Empty: plain white.
        Path normal_map;
        Json animation;  // As in a .mcmeta. Null: it is no strip.
    };
    struct Surface {
        Picture picture;
        Tint tint = no_tint;
        bool shaded = true;
    };

    std::vector<ModelBox> boxes;
    std::map<std::string, std::vector<Corner>> triangles;  // By face.
    std::map<std::string, Surface> faces;
    EmbeddedImages embedded;
    Diagnostics warnings;
    std::optional<AlphaMode> alpha_mode;
    bool needs_placing = false;  // Its format does not say where the block is.

    // Its UVs may run over many repeats of the picture. Throws InputError past the limit, or if it is not finite.
    void add_triangle(const std::string& face, const std::array<Corner, 3>& corners);

private:
    std::size_t triangle_count_ = 0;
};
// NOLINTEND(bugprone-exception-escape)

// These throw InputError.
[[nodiscard]] ReadModel read_bbmodel(const Path& file, SourceFiles& files);
// A glTF or an OBJ.
[[nodiscard]] ReadModel read_mesh_as_block(const Path& file, SourceFiles& files);

}  // namespace mipwright
