#include "base/parallel.h"
#include "base/some_of.h"
#include "base/text.h"
#include "pack_json.h"
#include "pack_looks.h"
#include "project/block_edits.h"

#include <fmt/format.h>

#include <algorithm>

namespace mipwright {
namespace {

class PackReader {
public:
    PackReader(const Source& source, PackFiles pack, const SourceReader& reader, Progress& progress)
        : source_(source), reader_(reader), progress_(progress), pack_(std::move(pack)),
          models_(source, pack_, reader.files, import_result_.warnings, progress) {}

    ImportResult read_pack() {
        read_state_files();
        add_loose_models();
        return read_blocks();
    }

    ImportResult read_model() {
        const ModelLook* look = models_.look_of(PackModels::source_model);
        if (look == nullptr || look->faces.empty()) {
            throw InputError(source_.path,
                             "this is no block model, since neither it nor a parent has elements with faces");
        }
        wanted_[source_.path.stem().string()] = StateFile::of_model(PackModels::source_model);
        return read_blocks();
    }

private:
    // Old packs leave the folder "block" out.
    [[nodiscard]] StateFile with_models_found(StateFile file) const {
        for (std::vector<ModelChoice>& part : file.parts) {
            for (ModelChoice& choice : part) {
                if (choice.model.find(":block/") == std::string::npos && !pack_.find_model(choice.model)) {
                    choice.model.insert(choice.model.find(':') + 1, "block/");
                }
            }
        }
        return file;
    }

    void read_state_files() {
        const std::vector<std::pair<std::string, Path>> files(pack_.states.begin(), pack_.states.end());
        std::vector<std::pair<std::optional<StateFile>, Diagnostics>> read(files.size());
        std::atomic<std::size_t> states = 0;
        parallel_for_parts("reading blockstates", files.size(), progress_, [&](std::size_t index, Progress& /*part*/) {
            read_pack_json(source_.locate(files[index].second), reader_.files, read[index].second,
                           [&](const Json& json) { read[index].first = StateFile::of(json); });
            if ((states += read[index].first ? read[index].first->states.size() : 0) > most_states) {
                throw InputError(source_.path,
                                 fmt::format("the blocks are over the limit of {} states in all", most_states));
            }
        });
        for (std::size_t index = 0; index < files.size(); ++index) {
            const std::string& resource = files[index].first;
            append(import_result_.warnings, read[index].second);
            if (read[index].first) {
                const std::string name = wanted_.contains(short_name(resource)) ? resource : short_name(resource);
                wanted_[name] = with_models_found(*std::move(read[index].first));
                keys_[name] = namespace_of(resource) == game_namespace ? short_name(resource) : resource;
            }
            if (namespace_of(resource) != game_namespace) {
                mods_.insert(namespace_of(resource));
            }
        }
    }

    [[nodiscard]] std::set<std::string> wanted_models() const {
        std::set<std::string> names;
        for (const auto& [block, file] : wanted_) {
            for (const std::vector<ModelChoice>& part : file.parts) {
                std::ranges::transform(part, std::inserter(names, names.end()), &ModelChoice::model);
            }
        }
        return names;
    }

    // A pack may change a block of the game's by its model alone. A mod's blocks have blockstates, though, so its other
    // models are mostly templates and items.
    void add_loose_models() {
        const std::set<std::string> in_states = wanted_models();
        for (const auto& [resource, file] : pack_.models) {
            const ModelLook* look = models_.is_read(resource) ? models_.look_of(resource) : nullptr;
            const bool serves_others = mods_.contains(namespace_of(resource)) &&
                                       (models_.is_a_parent(resource) || resource.ends_with("_inventory"));
            if (look != nullptr && !in_states.contains(resource) && !serves_others && !look->faces.empty() &&
                std::ranges::none_of(look->faces, [](const auto& face) { return face.second.texture.empty(); })) {
                wanted_.try_emplace(short_name(resource), StateFile::of_model(resource));
            }
        }
    }

    [[nodiscard]] std::set<std::string> wanted_textures() {
        std::set<std::string> textures;
        for (const std::string& model : wanted_models()) {
            const ModelLook* look = models_.look_of(model);
            if (look == nullptr) {
                continue;
            }
            for (const auto& face : look->faces) {
                textures.insert(face.second.texture);
            }
            textures.insert(look->faces.empty() ? look->particle : "");
        }
        textures.erase("");
        return textures;
    }

    ImportResult read_blocks() {
        PackTints tints(source_, pack_, reader_, import_result_.warnings);
        PackCells cells(source_, pack_, wanted_textures(), reader_, import_result_, progress_);
        PackLooks looks(models_, cells, tints, import_result_);
        std::map<std::string, ImportedBlock> blocks;
        std::set<std::string> names;
        std::set<std::string> left_out;
        progress_.begin("making blocks", wanted_.size());
        for (const auto& [name, file] : wanted_) {
            if (std::optional<Appearance> appearance = looks.appearance_of(name, file)) {
                blocks[*names.insert(name).first] = {.key = keys_.contains(name) ? keys_[name] : name,
                                                     .name = name,
                                                     .appearance = *std::move(appearance),
                                                     .described = true};
            } else {
                left_out.insert(name);
            }
            progress_.advance();
        }
        for (auto& [wanted, appearance] : blocks_by_tile_names(cells.unused(mods_))) {
            const std::string name = unique_name(wanted, names);
            for (Face& face : appearance.states.front().variants.front().faces) {
                face.tint = tints.guess(name, import_result_[face.cell]);
            }
            blocks[name] = {name, name, std::move(appearance)};
        }
        for (auto& block : blocks) {
            import_result_.blocks.push_back(std::move(block.second));
        }
        warn_of_models(looks, left_out);
        return std::move(import_result_);
    }

    void warn_of_models(const PackLooks& looks, const std::set<std::string>& left_out) {
        std::vector<std::string> parts;
        for (const auto& [names, noun, outcome] :
             {std::tuple(&looks.missing_models, "model", "in no pack"),
              {&looks.guessed_blocks, "block", "drawn as a cube for want of one"},
              {&looks.empty_blocks, "block", "without a shape, for want of the code of the game or a mod loader"},
              {&left_out, "block", "left out, with nothing to draw"}}) {
            if (!names->empty()) {
                parts.push_back(fmt::format("{} {}: {}", counted(names->size(), noun), outcome, some_of(*names)));
            }
        }
        if (!parts.empty()) {
            import_result_.warnings.push_back(warning(source_.path, fmt::format("{}", fmt::join(parts, "; ")),
                                                      looks.missing_models.empty() ? "" : std::string(base_remedy)));
        }
    }

    const Source& source_;
    const SourceReader& reader_;
    Progress& progress_;
    ImportResult import_result_;
    PackFiles pack_;
    PackModels models_;
    std::map<std::string, StateFile> wanted_;  // By the names of their blocks.
    std::map<std::string, std::string>
        keys_;                    // Which namespace gets a short name can change, so a mod's block is known in full.
    std::set<std::string> mods_;  // The namespaces with blockstates, besides the game's.
};

}  // namespace

ImportResult import_pack(const Source& source, const SourceReader& reader, Progress& progress) {
    return PackReader(source, PackFiles::of_pack(source, reader.files, progress), reader, progress).read_pack();
}

ImportResult import_pack_model(const Source& source, const SourceReader& reader, Progress& progress) {
    return PackReader(source, PackFiles::round_model(source, reader.files, progress), reader, progress).read_model();
}

}  // namespace mipwright
