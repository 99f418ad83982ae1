#pragma once

#include "source_importers.h"

namespace mipwright {

// Where a resource pack and its bases keep what blocks need. Everything goes by its resource name, and files count
// from the source.
class PackFiles {
public:
    // Throws InputError if the source, or a base, is no pack.
    [[nodiscard]] static PackFiles of_pack(const Source& source, SourceFiles& files, Progress& progress);
    // A model by itself borrows from the pack that it lies in, from its bases, and from its own folder.
    [[nodiscard]] static PackFiles round_model(const Source& source, SourceFiles& files, Progress& progress);

    [[nodiscard]] std::optional<Path> find_image(const std::string& resource) const;
    [[nodiscard]] std::optional<Path> find_model(const std::string& resource) const;
    // Where an image that is missing would belong.
    [[nodiscard]] Path place_for_image(const std::string& resource) const;

    // These leave out the bases.
    std::map<std::string, Path> block_images;
    std::map<std::string, Path> models;
    std::map<std::string, Path> states;

    std::vector<Path> notes;  // Every .mcmeta, sorted.

private:
    explicit PackFiles(const Source& source) : source_(&source) {}

    void add_pack(const Path& root, const Path& prefix, bool is_own, SourceFiles& files, Progress& progress);
    void add_bases(SourceFiles& files, Progress& progress);
    [[nodiscard]] std::optional<Path> find(const std::map<std::string, Path>& all, const std::string& resource,
                                           const char* extension) const;

    const Source* source_;
    std::map<std::string, Path> all_images_;
    std::map<std::string, Path> all_models_;
    Path assets_;
};

// "block/stone" and "minecraft:block/stone" are both "minecraft:block/stone".
[[nodiscard]] std::string resource_name(const std::string& text);
[[nodiscard]] std::string namespace_of(const std::string& resource);
// "minecraft:block/ore/coal" is "ore/coal".
[[nodiscard]] std::string short_name(const std::string& resource);

inline constexpr std::string_view game_namespace = "minecraft";

}  // namespace mipwright
