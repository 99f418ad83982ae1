#include "cell_images.h"

#include "base/parallel.h"
#include "base/text.h"
#include "cell_art.h"
#include "importers/importers.h"
#include "losses.h"
#include "placeholders.h"
#include "reading.h"

#include <fmt/format.h>

#include <algorithm>
#include <iterator>
#include <unordered_map>

namespace mipwright {
namespace {

struct ArtFile {
    std::shared_ptr<const Texture> stored;
    std::shared_ptr<const Texture> painted;
    Role role = Role::Colour;
    Fingerprint fingerprint;
    std::optional<Diagnostic> error;  // Empty for a file that is simply not there.
};

// The smallest sheet that holds the cells of a source.
Size needed_sheet_size(const Project& project, int source) {
    Size size{1, 1};
    for (const Cell& cell : *project.cells) {
        if (cell.source == source && !cell.art.gone) {
            size = {std::max(size.width, cell.art.rect.right()), std::max(size.height, cell.art.rect.bottom())};
        }
    }
    return size;
}

const Cell* find_in(const CellImages& images, CellId id) {
    const auto cell = std::ranges::lower_bound(*images.cells, id, {}, &Cell::id);
    return cell != images.cells->end() && cell->id == id ? &*cell : nullptr;
}

class CellLoader {
public:
    CellLoader(const Project& project, ImageCache& images)
        : project_(project), images_(images), sheets_(project.sources.size()), failed_(project.sources.size()) {
        result_.sources = project.sources;
        result_.cells = project.cells;
        result_.settings = BakeSettings::of(project.settings);
    }

    CellImages load(const CellImages* earlier, Progress& progress) {
        progress.begin("reading images", 0);
        if (earlier != nullptr && earlier->cells.is(project_.cells) && earlier->sources == project_.sources) {
            result_.files.paths = earlier->files.paths;
            result_.file_index = earlier->file_index;
        } else {
            list_files();
        }
        stamp_files();
        for (int source = 0; source < std::ssize(project_.sources); ++source) {
            open_source(source, progress);
        }
        result_.loaded.reserve(project_.cells->size());
        const bool may_share = earlier != nullptr && earlier->settings == result_.settings && result_.errors.empty() &&
                               earlier->errors.empty();
        std::vector<std::size_t> stale;
        for (const Cell& cell : *project_.cells) {
            const LoadedCell* same = may_share ? unchanged_in(*earlier, cell) : nullptr;
            if (same == nullptr) {
                stale.push_back(result_.loaded.size());
                for (const std::size_t file : result_.file_index->by_cell[stale.back()]) {
                    files_.try_emplace((*result_.files.paths)[file]);
                }
            }
            result_.loaded.push_back(same != nullptr ? *same : LoadedCell());
        }
        read_files(progress);
        parallel_for_parts("cutting cells", stale.size(), progress, [&](std::size_t index, Progress& part) {
            const Cell& cell = (*project_.cells)[stale[index]];
            LoadedCell& loaded = result_.loaded[stale[index]] = load_cell(cell, part);
            // A file that has vanished may have been renamed since it was last painted.
            if (const Cell* old = earlier != nullptr ? find_in(*earlier, cell.id) : nullptr;
                old != nullptr && !loaded.fingerprint && old->name == cell.name) {
                loaded.fingerprint = earlier->loaded[old - earlier->cells->data()].fingerprint;
            }
        });
        result_.kept_sheet = project_.keeps_layout() ? sheets_.front() : nullptr;
        return std::move(result_);
    }

private:
    void read_file(const Path& path, ArtFile& file, const Progress& progress) const {
        const MipSettings& settings = project_.settings.mips;
        file.stored = images_.load(path, progress);
        file.role = role_of_file(path, *file.stored, settings, images_.files()).role;
        file.painted = std::make_shared<const Texture>(
            naming_file(path, [&] { return as_painted(*file.stored, file.role, settings); }));
    }

    std::shared_ptr<const Texture> read_sheet(const Source& source, Size needed, const Progress& progress) {
        ArtFile& file = files_[source.path.string()];
        if (source.kind == SourceKind::Sheet) {
            read_file(source.path, file, progress);
        } else {
            file.painted = std::make_shared<const Texture>(Texture::of(draw_test_pattern()));
        }
        std::shared_ptr<const Texture> sheet = file.painted;
        if (!Rect{0, 0, needed.width, needed.height}.fits_in(sheet->size())) {
            throw InputError(
                source.path,
                fmt::format("the sheet is {}, but its cells need {}", to_string(sheet->size()), to_string(needed)),
                "restore the sheet, or sync the atlas");
        }
        return sheet;
    }

    void open_source(int index, const Progress& progress) {
        const Source& source = project_.sources[index];
        if (!source.is_one_image()) {
            failed_[index] = !stamp_of(source.path).exists && source.kind != SourceKind::Tileset;
            if (failed_[index]) {
                result_.errors.push_back(
                    {Severity::Error, source.path,
                     fmt::format("the {} does not exist", source.kind == SourceKind::Tiles
                                                              ? "folder of tiles"
                                                              : name_in(source_kind_names, source.kind)),
                     "put it back, or mend its path in the project"});
            }
            return;
        }
        const Size needed = needed_sheet_size(project_, index);
        naming_file(source.path, [&] { require_valid_size(needed, "the sheet that the cells need"); });
        try {
            sheets_[index] = read_sheet(source, needed, progress);
        } catch (const InputError& error) {
            result_.errors.push_back(error.diagnostic);
            sheets_[index] = std::make_shared<const Texture>(placeholder(needed, source.cell_size.value_or(needed)));
            failed_[index] = true;
        }
    }

    void list_files() {
        std::vector<std::vector<std::string>> names(project_.cells->size());
        parallel_for(names.size(), [&](std::size_t index) {
            const Cell& cell = (*project_.cells)[index];
            for (const Path& file : cell.art.gone ? std::vector<Path>() : cell.art.files()) {
                names[index].push_back(project_.sources[cell.source].locate(file).string());
            }
        });
        std::vector<std::string> paths;
        FileIndex index;
        const auto position_of = [&](const std::string& path) {
            const auto [entry, is_new] = index.by_path.try_emplace(path, paths.size());
            if (is_new) {
                paths.push_back(path);
            }
            return entry->second;
        };
        for (const Source& source : project_.sources) {
            if (source.is_one_image()) {
                position_of(source.path.string());
            }
        }
        for (const std::vector<std::string>& own : names) {
            std::ranges::transform(own, std::back_inserter(index.by_cell.emplace_back()), position_of);
        }
        result_.files.paths = std::move(paths);
        result_.file_index = std::move(index);
    }

    // Each is stamped before it is read, so that a change in between is seen later.
    void stamp_files() {
        StampedFiles& files = result_.files;
        files.stamps.resize(files.paths->size());
        parallel_for(files.stamps.size(),
                     [&](std::size_t file) { files.stamps[file] = images_.files().stamp((*files.paths)[file]); });
    }

    [[nodiscard]] bool is_as_it_was(const CellImages& earlier, std::size_t file) const {
        const FileStamp& now = result_.files.stamps[file];
        if (earlier.file_index.is(result_.file_index)) {
            return earlier.files.stamps[file] == now;
        }
        const auto old = earlier.file_index->by_path.find((*result_.files.paths)[file]);
        return old != earlier.file_index->by_path.end() && earlier.files.stamps[old->second] == now;
    }

    [[nodiscard]] const LoadedCell* unchanged_in(const CellImages& earlier, const Cell& cell) const {
        const Cell* old = find_in(earlier, cell.id);
        if (old == nullptr || (old != &cell && (old->art != cell.art || old->name != cell.name))) {
            return nullptr;
        }
        const Source& source = project_.sources[cell.source];
        const Source& old_source = earlier.sources[old->source];
        const bool is_same = !source.keep_layout && source.cell_size == old_source.cell_size &&
                             source.path.string() == old_source.path.string() &&
                             std::ranges::all_of(result_.file_index->by_cell[&cell - project_.cells->data()],
                                                 [&](std::size_t file) { return is_as_it_was(earlier, file); });
        return is_same ? &earlier.loaded[old - earlier.cells->data()] : nullptr;
    }

    [[nodiscard]] std::shared_ptr<const Texture> sheet_at(const std::string& name) const {
        for (std::size_t source = 0; source < sheets_.size(); ++source) {
            if (sheets_[source] && project_.sources[source].path.string() == name) {
                return sheets_[source];
            }
        }
        return nullptr;
    }

    void read_files(Progress& progress) {
        std::vector<std::pair<const std::string, ArtFile>*> wanted;
        for (auto& file : files_) {
            if (result_.files.stamps[result_.file_index->by_path.at(file.first)].exists && !sheet_at(file.first)) {
                wanted.push_back(&file);
            }
        }
        parallel_for_parts("reading images", wanted.size(), progress, [&](std::size_t index, Progress& part) {
            try {
                ArtFile& file = wanted[index]->second;
                read_file(wanted[index]->first, file, part);
                file.fingerprint = Fingerprint::of(file.stored->top());
            } catch (const ArchiveError&) {
                throw;
            } catch (const InputError& error) {
                wanted[index]->second.error = error.diagnostic;
            }
        });
    }

    // Null, with a warning, where there is none.
    std::shared_ptr<const Texture> image_of(const Path& path, bool is_colour, const std::string& outcome,
                                            LoadedCell& loaded) const {
        if (std::shared_ptr<const Texture> sheet = sheet_at(path.string())) {
            return sheet;
        }
        const ArtFile& file = files_.at(path.string());
        std::shared_ptr<const Texture> image = is_colour ? file.painted : file.stored;
        if (!image) {
            loaded.faults.push_back(
                file.error.value_or(warning(path, "the tile is missing", "put the file back, or sync the atlas")));
            loaded.warnings.push_back(loaded.faults.back().as_warning(outcome));
        }
        return image;
    }

    [[nodiscard]] CellTexels stand_in(const Cell& cell) const {
        if (const Size size = project_.size_of(cell); !project_.keeps_layout()) {
            return {.colour = CellImage::of(project_.is_borrowed(cell) ? labelled_placeholder(size, cell.name)
                                                                       : placeholder(size, size)),
                    .missing = true};
        }
        // The page is the sheet, which may have shrunk.
        const Size sheet = sheets_.front()->size();
        const Size size{std::min(cell.art.rect.width, sheet.width), std::min(cell.art.rect.height, sheet.height)};
        const CellImage part{sheets_.front(),
                             {std::min(cell.art.rect.x, sheet.width - size.width),
                              std::min(cell.art.rect.y, sheet.height - size.height), size.width, size.height}};
        return {.colour = part, .alpha = alpha_kind(part.view()), .missing = true};
    }

    LoadedCell load_cell(const Cell& cell, Progress& progress) const {
        const Source& source = project_.sources[cell.source];
        const Path file = project_.image_of(cell);
        if (cell.lost) {
            const Diagnostics faults{warning({}, fmt::format("a merge has dropped the cell \"{}\"", cell.name),
                                             "run `atlas sync` to find its tile again, or give its faces another",
                                             {Topic::Kind::Cell, cell.name})};
            return {stand_in(cell), faults, {}, faults};
        }
        if (failed_[cell.source] || project_.is_borrowed(cell)) {
            return {stand_in(cell)};
        }
        if (cell.art.gone) {
            return {
                stand_in(cell),
                {warning(file, fmt::format("the cell \"{}\" is missing, so it shows a placeholder", cell.name),
                         "put it back and sync, or delete the blocks that use it", {Topic::Kind::Cell, cell.name})}};
        }
        LoadedCell loaded;
        std::shared_ptr<const Texture> image = image_of(file, true, "its cell shows a placeholder", loaded);
        if (image && cell.art.is_part &&
            !(cell.art.rect.fits_in(image->size()) && cell.art.blended_rect().fits_in(image->size()))) {
            loaded.warnings =
                loaded.faults = {warning(file, fmt::format("the image is too small for \"{}\"", cell.name),
                                         "sync the atlas", {Topic::Kind::Cell, cell.name})};
            image = nullptr;
        }
        if (!image) {
            loaded.texels = stand_in(cell);
            return loaded;
        }
        const ArtFiles others = [&](const Path& other, bool is_colour) {
            return image_of(source.locate(other), is_colour, "it is left out", loaded);
        };
        CellTexels& texels = loaded.texels = texels_of(cell.art, image, others, progress);
        texels.role = files_.at(file.string()).role;
        const MipSettings mips = result_.settings.for_cell(texels);
        append(loaded.warnings, loss_warnings(texels.colour.view(), mips.format.value(), mips, file));
        if (const Size size = texels.colour.rect.size(); source.cell_size.value_or(size) != size) {
            loaded.warnings.push_back(scaling_warning(file, size, *source.cell_size));
            texels.colour = scaled_cell(texels, *source.cell_size, result_.settings, progress);
            texels.alpha = alpha_kind(texels.colour.view());
        }
        loaded.fingerprint = files_.at(file.string()).fingerprint;
        return loaded;
    }

    const Project& project_;
    ImageCache& images_;
    CellImages result_;
    std::vector<std::shared_ptr<const Texture>> sheets_;  // For each source. Null unless it is one image.
    std::vector<bool> failed_;

    std::unordered_map<std::string, ArtFile> files_;  // Those of the cells that are loaded anew.
};

}  // namespace

CellImages load_cell_images(const Project& project, const CellImages* earlier, ImageCache& images, Progress& progress) {
    std::size_t texels = 0;
    for (const Cell& cell : *project.cells) {
        texels += project.size_of(cell).area();
    }
    require_room_for_texels(texels);
    return CellLoader(project, images).load(earlier, progress);
}

}  // namespace mipwright
