#include "pack_files.h"

#include "codecs/codecs.h"
#include "pack_json.h"

namespace mipwright {
namespace {

// A file at "assets/SPACE/KIND/REST".
struct Asset {
    Path assets;
    std::string kind;
    std::string resource;  // "SPACE:REST", without the extension.
};

std::optional<Asset> asset_at(const Path& file) {
    const std::vector<Path> parts(file.begin(), file.end());
    Path assets;
    for (std::size_t at = 0; at + 3 < parts.size(); ++at) {
        assets /= parts[at];
        const std::string kind = parts[at + 2].string();
        if (parts[at] == "assets" && (kind == "textures" || kind == "models" || kind == "blockstates")) {
            Path rest = file.lexically_relative(assets / parts[at + 1] / kind);
            return Asset{assets, kind, parts[at + 1].string() + ":" + rest.replace_extension().generic_string()};
        }
    }
    return std::nullopt;
}

bool is_of_a_block(const std::string& resource) {
    const std::string_view rest = std::string_view(resource).substr(resource.find(':') + 1);
    return rest.starts_with("block/") || rest.starts_with("blocks/");
}

// A pack may lie in a wrapping folder, and may hold further packs deeper down.
Path shallowest_assets(const std::vector<Path>& listing) {
    Path assets;
    for (const Path& file : listing) {
        if (const std::optional<Asset> asset = asset_at(file);
            asset && (assets.empty() || asset->assets.string().size() < assets.string().size())) {
            assets = asset->assets;
        }
    }
    if (assets.empty()) {
        throw InputError({}, "this is no resource pack, since it lacks assets/NAMESPACE/textures",
                         "take a plain folder of images as tiles");
    }
    return assets;
}

// The game's own namespace has the first right to a name.
void name_cells(const Source& source, const std::vector<std::pair<std::string, Path>>& textures, PackFiles& pack,
                Diagnostics& warnings) {
    std::map<std::string, std::string> owners;
    for (const bool of_the_game : {true, false}) {
        for (const auto& [resource, file] : textures) {
            if (resource.starts_with("minecraft:") == of_the_game) {
                const bool is_own = owners.emplace(short_name(resource), resource).first->second == resource;
                const std::string name =
                    is_own ? short_name(resource) : resource.substr(0, resource.find(':') + 1) + short_name(resource);
                list_tile(source, name, file, pack.tiles, warnings);
                pack.cell_names[resource] = name;
            }
        }
    }
}

}  // namespace

std::string short_name(const std::string& resource) {
    return resource.substr(resource.find(is_of_a_block(resource) ? '/' : ':') + 1);
}

PackFiles PackFiles::read(const Source& source, SourceFiles& files, Diagnostics& warnings, Progress& progress) {
    PackFiles pack{.listing = files.below(source.path, progress)};
    pack.assets = shallowest_assets(pack.listing);
    std::vector<std::pair<std::string, Path>> textures;
    progress.begin("reading models", pack.listing.size());
    for (const Path& file : pack.listing) {
        progress.advance();
        const std::optional<Asset> asset = asset_at(file);
        if (!asset || asset->assets != pack.assets) {
            continue;
        }
        const bool is_json = lower_case_extension(file) == ".json";
        if (asset->kind == "textures" && (has_image_extension(file) || has_unsupported_image_extension(file))) {
            pack.images[asset->resource] = file;
            if (is_of_a_block(asset->resource)) {
                textures.emplace_back(asset->resource, file);
            }
        } else if (asset->kind == "models" && is_json && asset->resource.find(":item/") == std::string::npos) {
            read_pack_json(source.locate(file), files, warnings,
                           [&](const Json& json) { pack.models.add(asset->resource, json); });
        } else if (asset->kind == "blockstates" && is_json) {
            read_pack_json(source.locate(file), files, warnings,
                           [&](const Json& json) { pack.states[asset->resource] = BlockStates::of(json); });
        }
    }
    name_cells(source, textures, pack, warnings);
    return pack;
}

}  // namespace mipwright
