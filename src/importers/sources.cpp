#include "base/text.h"
#include "codecs/codecs.h"
#include "source_importers.h"

#include <fmt/format.h>

namespace mipwright {
namespace {

// It has an assets folder with blockstates, as deep down as a mod's repository keeps them.
bool is_a_mod(const Path& folder, int depth = 0) {
    constexpr int deepest = 6;
    constexpr std::array ways{"assets", "src",   "main", "resources", "generated", "generatedResources",
                              "common", "client"};
    if (depth > 0 && folder.filename() == "assets") {
        return std::ranges::any_of(*SourceFiles().names_beside(folder / "any"),
                                   [&](const std::string& space) { return is_folder(folder / space / "blockstates"); });
    }
    return depth < deepest && std::ranges::any_of(ways, [&](const char* way) {
               return is_folder(folder / way) && is_a_mod(folder / way, depth + 1);
           });
}

ImportResult import_by_kind(const Source& source, const SourceReader& reader, Progress& progress) {
    switch (source.kind) {
    case SourceKind::Tiles:
        return import_folder(source, reader, progress);
    case SourceKind::Sheet:
        return import_sheet(source, reader);
    case SourceKind::Tileset:
        return import_tileset(source, reader, progress);
    case SourceKind::Pack:
        return import_pack(source, reader, progress);
    case SourceKind::Model:
        return (lower_case_extension(source.path) == ".json" ? import_pack_model : import_model)(source, reader,
                                                                                                 progress);
    case SourceKind::TestPattern:
        break;
    }
    return import_test_pattern();
}

}  // namespace

KnownFiles KnownFiles::of(const Project& project, int source, bool trusts_tiles) {
    KnownFiles known;
    for (const Cell& cell : *project.cells) {
        if (cell.source == source && cell.made_from.empty()) {
            const CellArt& art = cell.original_art();
            (art.is_part ? known.cut : known.whole).insert(art.file);
            if (trusts_tiles && !art.is_part && !cell.original && cell.fingerprint) {
                known.trusted[art.file] = {art.rect, cell.fingerprint};
            }
            for (const auto& map : art.maps) {
                known.maps.insert(map.second);
            }
        }
    }
    return known;
}

ImportResult import_source(const Source& source, const SourceReader& reader, Progress& progress) {
    return naming_file(source.path, [&] { return import_by_kind(source, reader, progress); });
}

Diagnostics borrowed_texture_warnings(const Project& project) {
    std::map<int, std::vector<std::string>> names;
    for (const Cell& cell : *project.cells) {
        if (project.is_borrowed(cell)) {
            names[cell.source].push_back(cell.name);
        }
    }
    Diagnostics warnings;
    for (auto& [index, missing] : names) {
        constexpr std::size_t most_listed = 100;
        const Source& source = project.sources[index];
        const bool takes_bases = source.kind == SourceKind::Pack || lower_case_extension(source.path) == ".json";
        std::ranges::sort(missing);
        warnings.push_back(
            warning(source.path,
                    fmt::format("labelled placeholders stand for {} that it names but lacks: {}{}",
                                counted(missing.size(), "texture"),
                                fmt::join(std::span(missing).first(std::min(missing.size(), most_listed)), ", "),
                                missing.size() > most_listed ? " and others" : ""),
                    takes_bases ? std::string(base_remedy) : "put them where the model looks for them",
                    // Without a topic it leads to the sources, where bases are added.
                    takes_bases ? Topic() : Topic{Topic::Kind::Cell, missing.front()}));
    }
    return warnings;
}

std::vector<std::string> source_extensions() {
    std::vector<std::string> all = image_extensions();
    all.insert(all.end(), model_extensions.begin(), model_extensions.end());
    all.insert(all.end(), zip_extensions.begin(), zip_extensions.end());
    all.emplace_back(".tsx");
    return all;
}

std::optional<SourceKind> source_kind_of(const Path& path) {
    if (is_folder(path)) {
        const bool is_pack =
            stamp_of(path / "pack.mcmeta").exists || stamp_of(path / "assets/minecraft").exists || is_a_mod(path);
        return is_pack ? SourceKind::Pack : SourceKind::Tiles;
    }
    if (has_model_extension(path)) {
        return SourceKind::Model;
    }
    if (has_zip_extension(path)) {
        return SourceKind::Pack;
    }
    return lower_case_extension(path) == ".tsx" ? std::optional(SourceKind::Tileset) : std::nullopt;
}

}  // namespace mipwright
