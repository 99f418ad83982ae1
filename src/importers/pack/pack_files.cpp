#include "pack_files.h"

#include "codecs/codecs.h"

#include <algorithm>

namespace mipwright {
namespace {

// A file at "assets/SPACE/KIND/REST".
struct Asset {
    Path file;
    std::size_t depth = 0;  // Of its assets folder.
    std::string kind;
    std::string resource;  // "SPACE:REST", without the extension.
};

std::optional<Asset> asset_at(const Path& file, bool is_in_assets) {
    const std::string text = (is_in_assets ? "/assets/" : "/") + file.generic_string();
    constexpr std::string_view assets = "/assets/";
    for (std::size_t at = text.find(assets); at != std::string::npos; at = text.find(assets, at + 1)) {
        const std::size_t space = at + assets.size();
        const std::size_t kind = text.find('/', space) + 1;
        const std::size_t rest = kind > 0 ? text.find('/', kind) + 1 : 0;
        const std::string folder = rest > 0 ? text.substr(kind, rest - kind - 1) : "";
        if (folder == "textures" || folder == "models" || folder == "blockstates") {
            return Asset{
                file,
                static_cast<std::size_t>(std::count(text.begin(), text.begin() + static_cast<std::ptrdiff_t>(at), '/')),
                folder,
                text.substr(space, kind - space - 1) + ':' +
                    text.substr(rest, text.size() - rest - file.extension().string().size())};
        }
    }
    return std::nullopt;
}

// A repository that has been built or run holds stale copies of its assets.
bool is_build_output(const Asset& asset) {
    const auto end = std::next(asset.file.begin(), static_cast<std::ptrdiff_t>(asset.depth));
    return std::any_of(asset.file.begin(), end, [](const Path& folder) {
        return folder == "build" || folder == "bin" || folder == "out" || folder == "run";
    });
}

bool is_of_a_block(const std::string& resource) {
    const std::string_view rest = std::string_view(resource).substr(resource.find(':') + 1);
    return rest.starts_with("block/") || rest.starts_with("blocks/");
}

}  // namespace

std::string resource_name(const std::string& text) {
    return text.find(':') == std::string::npos ? std::string(game_namespace) + ':' + text : text;
}

std::string namespace_of(const std::string& resource) {
    return resource.substr(0, resource.find(':'));
}

std::string short_name(const std::string& resource) {
    return resource.substr(resource.find(is_of_a_block(resource) ? '/' : ':') + 1);
}

// Where several assets folders have one resource, the shallowest wins.
void PackFiles::add_pack(const Path& root, const Path& prefix, bool is_own, SourceFiles& files, Progress& progress) {
    std::vector<Asset> assets;
    const bool is_in_assets = resolved(root).filename() == "assets";
    for (const Path& file : files.below(root, progress)) {
        if (std::optional<Asset> asset = asset_at(file, is_in_assets)) {
            assets.push_back(*std::move(asset));
        }
    }
    if (assets.empty()) {
        throw InputError(root, "this is no resource pack, since it lacks assets/NAMESPACE/textures",
                         is_own ? "take a plain folder of images as tiles" : "");
    }
    if (!std::ranges::all_of(assets, is_build_output)) {
        std::erase_if(assets, is_build_output);
    }
    std::ranges::stable_sort(assets, {}, &Asset::depth);
    if (is_own && !is_in_assets) {
        std::for_each_n(assets.front().file.begin(), assets.front().depth + 1,
                        [&](const Path& folder) { assets_ /= folder; });
    }
    for (const Asset& asset : assets) {
        const Path file = prefix / asset.file;
        const std::string extension = lower_case_extension(file);
        if (extension == ".mcmeta") {
            notes.push_back(file);
        } else if (asset.kind == "textures" && (has_image_extension(file) || has_unsupported_image_extension(file))) {
            // The game reads only PNG, so a painter's own file beside one is passed over.
            const auto [image, is_new] = all_images_.try_emplace(asset.resource, file);
            const bool is_better = is_new || (extension == ".png" && image->second.parent_path() == file.parent_path());
            image->second = is_better ? file : image->second;
            if (is_better && is_own && is_of_a_block(asset.resource)) {
                block_images[asset.resource] = file;
            }
        } else if (asset.kind == "models" && extension == ".json" && all_models_.emplace(asset.resource, file).second &&
                   is_own && asset.resource.find(":item/") == std::string::npos) {
            models[asset.resource] = file;
        } else if (asset.kind == "blockstates" && extension == ".json" && is_own) {
            states.emplace(asset.resource, file);
        }
    }
}

void PackFiles::add_bases(SourceFiles& files, Progress& progress) {
    for (std::size_t base = 0; base < source_->bases.size(); ++base) {
        add_pack(source_->bases[base], Source::base_folder(base), false, files, progress);
    }
    std::ranges::sort(notes, {}, [](const Path& file) { return file.generic_string(); });
}

PackFiles PackFiles::of_pack(const Source& source, SourceFiles& files, Progress& progress) {
    PackFiles pack(source);
    pack.add_pack(source.path, {}, true, files, progress);
    pack.add_bases(files, progress);
    return pack;
}

PackFiles PackFiles::round_model(const Source& source, SourceFiles& files, Progress& progress) {
    PackFiles pack(source);
    Path up;
    for (Path folder = resolved(source.path).parent_path(); folder.has_relative_path();
         folder = folder.parent_path(), up /= "..") {
        if (folder.filename() == "assets" && asset_at(resolved(source.path).lexically_relative(folder), true)) {
            pack.add_pack(folder, pack.assets_ = up, false, files, progress);
            break;
        }
    }
    pack.add_bases(files, progress);
    return pack;
}

std::optional<Path> PackFiles::find(const std::map<std::string, Path>& all, const std::string& resource,
                                    const char* extension) const {
    if (const auto found = all.find(resource); found != all.end()) {
        return found->second;
    }
    const Path beside = resource.substr(resource.find_last_of(":/\\") + 1) + extension;
    return source_->kind == SourceKind::Model && is_plain_file(source_->locate(beside)) ? std::optional(beside)
                                                                                        : std::nullopt;
}

std::optional<Path> PackFiles::find_image(const std::string& resource) const {
    return find(all_images_, resource, ".png");
}

std::optional<Path> PackFiles::find_model(const std::string& resource) const {
    return find(all_models_, resource, ".json");
}

Path PackFiles::place_for_image(const std::string& resource) const {
    return assets_ / namespace_of(resource) / "textures" / (resource.substr(resource.find(':') + 1) + ".png");
}

}  // namespace mipwright
