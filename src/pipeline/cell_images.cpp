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
        if (cell.source == source && !cell.art.gone && !cell.art.is_own) {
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
        const auto art_of = [](const Cell& cell) { return std::tie(cell.id, cell.source, cell.art); };
        const bool has_same_art = earlier != nullptr && earlier->sources == project_.sources &&
                                  (earlier->cells.is(project_.cells) ||
                                   std::ranges::equal(*earlier->cells, *project_.cells, {}, art_of, art_of));
        if (has_same_art) {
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
        std::vector<std::size_t> stacks;
        for (const Cell& cell : *project_.cells) {
            const LoadedCell* same = may_share ? unchanged_in(*earlier, cell, has_same_art) : nullptr;
            if (same == nullptr) {
                stale.push_back(result_.loaded.size());
            }
            if (cell.art.is_layered()) {
                stacks.push_back(result_.loaded.size());
            }
            result_.loaded.push_back(same != nullptr ? *same : LoadedCell());
        }
        // A stack is made after its layers, and again whenever one of them may have changed.
        stacks.resize(stale.empty() ? 0 : stacks.size());
        std::erase_if(stale, [&](std::size_t cell) { return std::ranges::binary_search(stacks, cell); });
        for (const std::vector<std::size_t>& cells : {stale, stacks}) {
            for (const std::size_t cell : cells) {
                for (const std::size_t file : result_.file_index->by_cell[cell]) {
                    files_.try_emplace((*result_.files.paths)[file]);
                }
            }
        }
        read_files(progress);
        load_cells(stale, earlier, progress);
        for (std::size_t index = 0; !stacks.empty() && index < project_.cells->size(); ++index) {
            if (const Cell& cell = (*project_.cells)[index]; !cell.art.is_layered()) {
                layers_[cell.uid] = index;
            }
        }
        load_cells(stacks, earlier, progress);
        result_.kept_sheet = project_.keeps_layout() ? sheets_.front() : nullptr;
        return std::move(result_);
    }

private:
    void load_cells(const std::vector<std::size_t>& stale, const CellImages* earlier, Progress& progress) {
        parallel_for_parts("cutting cells", stale.size(), progress, [&](std::size_t index, Progress& part) {
            const Cell& cell = (*project_.cells)[stale[index]];
            LoadedCell& loaded = result_.loaded[stale[index]] = load_cell(cell, part);
            // A file that has vanished may have been renamed since it was last painted.
            if (const Cell* old = earlier != nullptr ? find_in(*earlier, cell.id) : nullptr;
                old != nullptr && !loaded.fingerprint && old->name == cell.name) {
                loaded.fingerprint = earlier->loaded[old - earlier->cells->data()].fingerprint;
            }
        });
    }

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

    [[nodiscard]] const LoadedCell* unchanged_in(const CellImages& earlier, const Cell& cell, bool has_same_art) const {
        const Cell* old = find_in(earlier, cell.id);
        if (old == nullptr || old->name != cell.name || (!has_same_art && old->art != cell.art)) {
            return nullptr;
        }
        const Source& source = project_.sources[cell.source];
        const Source& old_source = earlier.sources[old->source];
        const bool is_same =
            !source.keep_layout &&
            (has_same_art || (source.cell_size == old_source.cell_size && source.path == old_source.path)) &&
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
        const Rect rect = cell.art.cut.piece_of(cell.art.rect);
        const Size size{std::min(rect.width, sheet.width), std::min(rect.height, sheet.height)};
        const CellImage part{sheets_.front(),
                             {std::min(rect.x, sheet.width - size.width), std::min(rect.y, sheet.height - size.height),
                              size.width, size.height}};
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
        if ((failed_[cell.source] && !cell.art.is_own) || project_.is_borrowed(cell)) {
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
        const ArtCells layers = [&](const std::string& uid) {
            const auto layer = layers_.find(uid);
            return layer != layers_.end() ? &result_.loaded[layer->second].texels : nullptr;
        };
        CellTexels& texels = loaded.texels = texels_of(cell.art, image, others, layers, progress);
        texels.role = files_.at(file.string()).role;
        const MipSettings mips = result_.settings.for_cell(texels);
        append(loaded.warnings, loss_warnings(texels.colour.view(), mips.format.value(), mips, file));
        if (const Size size = texels.colour.rect.size(); source.cell_size && project_.size_of(cell) != size) {
            loaded.warnings.push_back(scaling_warning(file, size, project_.size_of(cell)));
            texels.colour = scaled_cell(texels, project_.size_of(cell), result_.settings, progress);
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
    std::unordered_map<std::string_view, std::size_t> layers_;  // By `uid`, the cells that a stack may show.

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
