#include "pipeline/cook.h"

#include "base/parallel.h"
#include "base/text.h"
#include "base/version.h"
#include "cook_record.h"
#include "depfile.h"
#include "digests.h"
#include "input_files.h"
#include "known_digests.h"
#include "pipeline/command_lines.h"
#include "pipeline/library.h"
#include "pipeline/recipe.h"
#include "platform/unicode.h"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>

namespace mipwright {
namespace {

// What a build tool takes for the cook's result.
constexpr std::string_view cooked_stamp_name = ".mipwright-cooked";

void require_cookable(const Project& project, const Path& folder) {
    const CookSettings& settings = project.settings.cook;
    if (settings.container == CookedContainer::Dds && settings.target == Target::Mobile) {
        throw InputError(folder, "DDS cannot hold ASTC, which the mobile target needs", "write KTX2");
    }
    if (settings.container == CookedContainer::Dds && settings.zstd) {
        throw InputError(folder, "only KTX2 is packed with zstd", "write KTX2, or leave zstd out");
    }
    if (!project.has_textures()) {
        throw InputError({}, "the project has no textures to cook", "add a texture folder; `export` writes an atlas");
    }
    for (const TextureFolder& textures : project.texture_folders) {
        if (is_same_file(textures.path, folder)) {
            throw InputError(folder, "the outputs would lie among their sources", "cook into another folder");
        }
    }
}

// The sources of a project that has no folder lie beside its first texture.
Path origin_of(const Project& project) {
    return resolved(project.texture_folders.empty() ? project.textures->front().path.parent_path()
                                                    : project.texture_folders.front().path);
}

class Cook {
public:
    Cook(const Project& project, const CookRequest& request, Library library)
        : project_(project), request_(request), library_(std::move(library)), record_(request.folder),
          digests_(request.folder),
          origin_(origin_of(project).lexically_proximate(resolved(request.folder)).generic_string()) {}

    Cooked run(Progress& progress) {
        list_items();
        // The largest come first, so that no core waits for one at the end.
        std::vector<std::pair<std::int64_t, Item*>> queue;
        for (Item& item : items_) {
            queue.emplace_back(-stamp_of(item.entry->file).bytes, &item);
        }
        std::ranges::sort(queue);
        std::atomic<std::size_t> next = 0;
        parallel_for_parts("cooking", queue.size(), progress, [&](std::size_t /*index*/, Progress& part) {
            Item& item = *queue[next++].second;
            try {
                naming_file(item.entry->file, [&] { update(item, part); });
            } catch (const InputError& error) {
                item.failure = std::make_unique<Diagnostic>(error.diagnostic);
            }
        });
        Cooked cooked{.target = project_.settings.cook.target, .warnings = library_.warnings};
        CookRecord::Lines lines = clear_away(cooked, progress);
        report(cooked, lines);
        record_.replace_with(lines);
        digests_.save();
        if (!request_.depfile.empty()) {
            write_depfile(cooked.failures.empty());
        }
        return cooked;
    }

private:
    struct Item {
        const LibraryEntry* entry = nullptr;
        std::string name;  // Of its output.
        const Item* rival = nullptr;
        CookedLine line;
        std::unique_ptr<Diagnostic> failure;
        std::string replaced_origin;
    };

    [[nodiscard]] Container container() const {
        return project_.settings.cook.container == CookedContainer::Dds ? Container::Dds : Container::Ktx2;
    }

    void list_items() {
        for (const LibraryEntry& entry : library_.entries) {
            if (!Library::texture_of(entry, project_).skip) {
                items_.push_back(
                    {&entry,
                     Path(entry.name).replace_extension(name_in(container_names, container())).generic_string()});
            }
        }
        for (Item& item : items_) {
            if (const auto [other, is_new] = by_output_.emplace(item.name, &item); !is_new) {
                item.rival = other->second;
                other->second->rival = &item;
            }
        }
    }

    // Neither a path nor a date goes into it.
    std::string key_of(const LooseTexture& texture, const LibraryEntry& entry, Progress& progress) {
        const SamplerSettings& sampler = texture.sampler;
        const Settings settings{.mips = texture.mips,
                                .sampler = {.reads = sampler.reads,
                                            .no_mips = sampler.no_mips,
                                            .alpha_mode = sampler.alpha_mode,
                                            .alpha_cutoff = sampler.alpha_cutoff},
                                .cook = project_.settings.cook};
        std::string text = fmt::format("{} {} {}", version(), flags_text(differences({}, settings)), entry.set);
        const auto add = [&](const Path& file, char use) {
            text += fmt::format(" {}{}", use, file.empty() ? "" : digests_.of(holder_of(file), progress));
        };
        add(texture.path, '.');
        add(texture.roughness_from, '!');
        add(library_.normals_of(entry), '?');
        for (const auto& [level, file] : texture.painted) {
            add(file, static_cast<char>('A' + level));
        }
        for (const Path& face : texture.other_faces) {
            add(face, '+');
        }
        if (!texture.islands_from.empty()) {
            const std::shared_ptr<const IndexedMesh> model = shared_images_.load_mesh(texture.islands_from, progress);
            for (const auto& part : model->files) {
                add(part.first, '#');
            }
        }
        for (const std::optional<ChannelSource>& source : texture.packed) {
            add(source ? source->file : Path(), source ? source->channel : '-');
        }
        return digest_of(std::array{ByteSpan(reinterpret_cast<const std::uint8_t*>(text.data()), text.size())}, false);
    }

    void update(Item& item, Progress& progress) {
        if (item.rival != nullptr) {
            throw InputError(
                {}, fmt::format("its output, {}, would also be that of {}", item.name, item.rival->entry->file),
                "rename or skip one");
        }
        if (!is_utf8(item.name)) {
            throw InputError({}, "its name is not UTF-8", "rename it");
        }
        const LooseTexture texture = Library::texture_of(*item.entry, project_);
        const std::string key = key_of(texture, *item.entry, progress);
        const std::string present = digests_.of(request_.folder / item.name, progress);
        for (auto [known, end] = record_.lines().equal_range(item.name); known != end; ++known) {
            if (known->second.key == key && known->second.digest == present) {
                item.line = known->second;
                item.line.origin = origin_;
                return;
            }
        }
        item.line = {origin_, key};
        make(texture, present, item, progress);
    }

    void make(const LooseTexture& texture, const std::string& present, Item& item, Progress& progress) {
        const Path output = request_.folder / item.name;
        ImageCache images = ImageCache::for_part_of(shared_images_);
        const Recipe recipe =
            recipe_for(texture, library_.normals_of(*item.entry), project_.settings.cook.target, images, progress);
        MipInput input(recipe.texture, images, progress);
        input.fit_to(container());
        TextureLayers made = input.all_chains(progress);
        // An engine then reads all of a cook's colour in one way.
        made.states_space = true;
        const ByteParts contents =
            container() == Container::Dds ? encode_dds(made) : encode_ktx2(made, project_.settings.cook.zstd, progress);

        CookedLine& line = item.line;
        line.digest = digest_of(contents.parts(), false);
        line.file = {{}, {}, recipe.role.role, recipe.format, recipe.reason, recipe.trial_psnr, made.byte_size(), true};
        for (const Diagnostics& warnings :
             {recipe.warnings, input.warnings(made.first()), colour_warnings(container(), made.first(), output)}) {
            for (const Diagnostic& one : warnings) {
                line.warnings.emplace_back(one.cause, one.remedy);
            }
        }
        if (stamp_of(output).exists && !record_.lines().contains(item.name)) {
            guarded_sources().require_safe_from(output);
            if (present != line.digest && !request_.force) {
                throw InputError({}, fmt::format("{} exists, and no cook wrote it", output.string()),
                                 "move it away, or add --force to replace it");
            }
        }
        if (const auto old = record_.lines().find(item.name);
            old != record_.lines().end() && is_of_another_origin(old->second)) {
            item.replaced_origin = old->second.origin;
        }
        record_.add(item.name, line);
        StagedFiles staged(StagedFiles::Flushing::Started);
        staged.add(output, contents.parts());
        staged.commit();
        digests_.learn(output, line.digest);
    }

    // One that has gone may have moved here.
    [[nodiscard]] bool is_of_another_origin(const CookedLine& line) const {
        return line.origin != origin_ && is_folder(request_.folder / line.origin);
    }

    // Returns the lines that still hold, apart from those of the outputs that are now up to date.
    CookRecord::Lines clear_away(Cooked& cooked, Progress& progress) {
        CookRecord::Lines kept;
        std::set<Path> folders;
        std::set<Path> edited;
        StagedFiles staged;
        for (const auto& [name, line] : record_.lines()) {
            const Path output = request_.folder / name;
            folders.insert(output.parent_path());
            const auto item = by_output_.find(name);
            if ((item != by_output_.end() && !item->second->failure) || !is_plain_file(output) || kept.contains(name)) {
                continue;
            }
            if (item != by_output_.end() || is_of_another_origin(line)) {
                const bool is_last = std::prev(record_.lines().upper_bound(name))->second.key == line.key;
                if (is_last || digests_.of(output, progress) == line.digest) {
                    kept.emplace(name, line);
                }
            } else if (digests_.of(output, progress) != line.digest) {
                edited.insert(output);
            } else if (cooked.removed.empty() || cooked.removed.back() != output) {
                staged.remove(cooked.removed.emplace_back(output));
            }
        }
        folders.insert(request_.folder);
        for (const Path& folder : folders) {
            if (is_folder(folder)) {
                staged.remove_abandoned_parts(folder);
            }
        }
        staged.commit();
        for (const Path& output : cooked.removed) {
            edited.erase(output);
            for (Path folder = output.parent_path();
                 !is_same_file(folder, request_.folder) && is_empty_folder(folder) && remove_file(folder);) {
                folder = folder.parent_path();
            }
        }
        for (const Path& output : edited) {
            cooked.warnings.push_back(
                warning(output, "its source has gone, but it stays, since it was changed after it was cooked"));
        }
        return kept;
    }

    void report(Cooked& cooked, CookRecord::Lines& lines) {
        for (Item& item : items_) {
            if (item.failure) {
                cooked.failures.emplace_back(item.entry->file, *item.failure);
                continue;
            }
            CookedFile& file = cooked.files.emplace_back(item.line.file);
            file.source = item.entry->file;
            file.output = (request_.folder / item.name).string();
            for (const auto& [cause, remedy] : item.line.warnings) {
                cooked.warnings.push_back(warning(file.source, cause, remedy));
            }
            if (!item.replaced_origin.empty()) {
                cooked.warnings.push_back(
                    warning(file.output, "it had been cooked from " +
                                             (request_.folder / item.replaced_origin).lexically_normal().string()));
            }
            lines.emplace(item.name, std::move(item.line));
        }
    }

    [[nodiscard]] std::vector<Path> sources() const {
        std::vector<Path> files = project_.image_files();
        std::ranges::transform(library_.entries, std::back_inserter(files), &LibraryEntry::file);
        return files;
    }

    // Most cooks meet no file that the record lacks, and so never ask.
    [[nodiscard]] const InputFiles& guarded_sources() {
        std::call_once(sources_guarded_, [&] { guarded_sources_ = std::make_unique<InputFiles>(sources()); });
        return *guarded_sources_;
    }

    // Without its stamp, a cook that had failures is run again.
    void write_depfile(bool is_whole) {
        const Path stamp = request_.folder / cooked_stamp_name;
        std::vector<Path> inputs = sources();
        inputs.push_back(request_.project_file);
        require_not_an_input(request_.depfile, inputs);
        std::erase_if(inputs, [&](const Path& file) {
            return !stamp_of(file).exists && !project_.name_in_folders(file).empty();
        });
        Dependencies dependencies = dependencies_among(inputs);
        std::ranges::transform(library_.folders, std::inserter(dependencies, dependencies.end()), from_working_folder);
        StagedFiles staged;
        staged.add(request_.depfile, depfile_text(stamp, dependencies));
        is_whole ? staged.add(stamp, std::string_view()) : staged.remove(stamp);
        staged.commit();
        if (is_whole) {
            bring_up_to_date(stamp, dependencies);
        }
    }

    const Project& project_;
    const CookRequest& request_;
    Library library_;
    CookRecord record_;
    KnownDigests digests_;
    std::string origin_;
    ImageCache shared_images_;
    std::vector<Item> items_;
    std::unordered_map<std::string_view, Item*> by_output_;
    std::once_flag sources_guarded_;
    std::unique_ptr<InputFiles> guarded_sources_;
};

}  // namespace

std::size_t Cooked::gpu_bytes() const {
    return std::transform_reduce(files.begin(), files.end(), std::size_t{0}, std::plus<>(),
                                 std::mem_fn(&CookedFile::gpu_bytes));
}

std::string Cooked::summary() const {
    return fmt::format(
        "Cooked {} of {} for {}{}{}. They take {} on the GPU.", std::ranges::count_if(files, &CookedFile::was_cooked),
        counted(files.size() + failures.size(), "texture"), name_in(target_names, target),
        failures.empty() ? "" : fmt::format(", {} failed", failures.size()),
        removed.empty() ? "" : ", and removed " + counted(removed.size(), "old file"), byte_count(gpu_bytes()));
}

Cooked cook(const Project& project, const CookRequest& request, Progress& progress) {
    require_cookable(project, request.folder);
    Library library = list_library(project, progress);
    // The folder may lie among the sources, and not have its record yet.
    const TextureFolder cooked{resolved(request.folder)};
    if (!TextureFolder{origin_of(project)}.name_of(cooked.path).empty() &&
        std::ranges::any_of(library.entries,
                            [&](const LibraryEntry& entry) { return !cooked.name_of(resolved(entry.file)).empty(); })) {
        throw InputError(request.folder, "the folder holds textures that are to be cooked", "cook into another folder");
    }
    if (library.entries.empty() && !stamp_of(request.folder / cook_record_name).exists) {
        throw InputError(origin_of(project), "the folder has no images to cook");
    }
    StagedFiles turn;
    progress.begin("waiting for another cook", 0);
    turn.lock(request.folder);
    return Cook(project, request, std::move(library)).run(progress);
}

}  // namespace mipwright
