#include "pipeline/mip_files.h"

#include "base/parallel.h"
#include "base/text.h"
#include "input_files.h"
#include "pipeline/mip_input.h"
#include "platform/files.h"

#include <fmt/core.h>

#include <algorithm>
#include <map>

namespace mipwright {
namespace {

// The inputs that go into one file, or into one file for each level.
struct MipsOutput {
    std::span<const LooseTexture> inputs;
    Path stem;  // Lacks the level and the extension.
    std::optional<Container> container;
    std::string extension;  // As the user typed it, if at all.

    [[nodiscard]] Path file(Container kind, const std::string& suffix) const {
        const std::string ending = !extension.empty() ? extension : fmt::format(".{}", name_in(container_names, kind));
        return stem.string() + (holds_chains(kind) ? "" : suffix) + ending;
    }

    [[nodiscard]] Path level_file(Container kind, std::optional<std::size_t> layer, std::size_t level) const {
        return file(kind, fmt::format("{}_mip{}", layer ? fmt::format("_layer{}", *layer) : "", level));
    }
};

// The files of an earlier chain that was longer, or had other layers.
std::vector<Path> outdated_levels(const MipsOutput& output, Container container, const TextureLayers& texture) {
    std::vector<Path> files;
    const auto add_from = [&](std::optional<std::size_t> layer, std::size_t level) {
        for (; stamp_of(output.level_file(container, layer, level)).exists; ++level) {
            files.push_back(output.level_file(container, layer, level));
        }
    };
    const std::size_t levels = texture.first().levels.size();
    const std::size_t layers = texture.layers.size() > 1 ? texture.layers.size() : 0;
    add_from({}, layers == 0 ? levels : 0);
    for (std::size_t layer = 0; layer < layers || stamp_of(output.level_file(container, layer, 0)).exists; ++layer) {
        add_from(layer, layer < layers ? levels : 0);
    }
    return files;
}

PngColour png_colour_of(const TextureLayers& texture) {
    if (texture.first().colour_space == ColourSpace::Srgb) {
        return PngColour::Srgb;
    }
    return texture.states_space ? PngColour::Light : PngColour::Data;
}

bool names_a_folder(const Path& output) {
    return !output.has_extension() || is_folder(output);
}

MipsOutput output_to_file(const MipsRequest& request) {
    const Container container =
        naming_file(request.output, [&] { return parse_container(lower_case_extension(request.output).substr(1)); });
    if (request.container.value_or(container) != container) {
        throw InputError(request.output, "the file's extension and the container differ", "give only one of them");
    }
    if (request.inputs.size() != 1 && !request.array) {
        throw InputError(request.output, fmt::format("one file cannot hold {} images", request.inputs.size()),
                         "make it an array, or name a folder as the output, ending in /");
    }
    return {request.inputs, Path(request.output).replace_extension(), container, request.output.extension().string()};
}

std::vector<MipsOutput> outputs_to_folder(const MipsRequest& request) {
    std::vector<MipsOutput> outputs;
    std::map<Path, Path> input_by_stem;
    for (const LooseTexture& input : request.inputs) {
        const auto [other, is_new] = input_by_stem.emplace(input.path.stem(), input.path);
        if (!is_new) {
            throw InputError(input.path,
                             fmt::format("its output would have the same name as that of {}", other->second.string()),
                             "rename one, or use two folders");
        }
        outputs.push_back({{&input, 1}, request.output / input.path.stem(), request.container});
    }
    return outputs;
}

std::vector<MipsOutput> outputs_of(const MipsRequest& request) {
    const bool to_folder = names_a_folder(request.output);
    std::vector<MipsOutput> outputs = to_folder ? outputs_to_folder(request) : std::vector{output_to_file(request)};
    const Container container = outputs.front().container.value_or(Container::Png);
    if (request.array && (to_folder || !holds_chains(container))) {
        throw InputError(request.output, "an array is one DDS or KTX2 file", "end the output's name in .dds or .ktx2");
    }
    if (request.zstd && container != Container::Ktx2) {
        throw InputError(request.output, "only KTX2 is packed with zstd", "write KTX2, or leave zstd out");
    }
    return outputs;
}

std::string description_of(const TextureLayers& texture) {
    const Texture& first = texture.first();
    return fmt::format("{}{} {}{} {} in {} levels", texture.cube ? "a cube map of " : "", to_string(first.size()),
                       first.premultiplied ? "premultiplied " : "", name_in(colour_space_names, first.colour_space),
                       name_of(first.format()), first.level_count());
}

TextureLayers joined(const std::vector<TextureLayers>& parts, std::span<const LooseTexture> inputs) {
    TextureLayers whole{{}, parts.front().cube, parts.front().array, parts.front().states_space};
    for (std::size_t index = 0; index < parts.size(); ++index) {
        if (description_of(parts[index]) != description_of(parts.front())) {
            throw InputError(inputs[index].path,
                             fmt::format("it gives {}, but {} gives {}", description_of(parts[index]),
                                         inputs.front().path.string(), description_of(parts.front())),
                             "an array's layers need one size, format and kind of colour");
        }
        whole.layers.insert(whole.layers.end(), parts[index].layers.begin(), parts[index].layers.end());
        if (whole.layers.size() > TextureLayers::limit) {
            throw InputError(inputs[index].path, fmt::format("an array holds at most {} layers", TextureLayers::limit));
        }
    }
    return whole;
}

std::vector<Path> files_of(std::span<const LooseTexture> textures) {
    std::vector<Path> files;
    for (const LooseTexture& texture : textures) {
        std::ranges::copy(texture.files(), std::back_inserter(files));
    }
    return files;
}

class MipsWriter {
public:
    MipsWriter(const MipsRequest& request, ImageCache& images)
        : request_(request), images_(images), input_files_(files_of(request.inputs)) {}

    OutputFiles write(const MipsOutput& output, Progress& progress) const {
        std::vector<TextureLayers> parts(output.inputs.size());
        std::vector<OutputFiles> remarks(parts.size());
        const auto container_for = [&](PixelFormat format) {
            return output.container.value_or(is_float(format) ? Container::Exr : Container::Png);
        };
        parallel_for_parts("making layers", parts.size(), progress, [&](std::size_t index, Progress& part) {
            MipInput input(output.inputs[index], images_, part);
            input.fit_to(container_for(input.format()));
            parts[index] = input.all_chains(part);
            remarks[index] = {.warnings = input.warnings(parts[index].first()),
                              .notes = input.role().notes(output.inputs[index].path)};
        });
        TextureLayers texture = joined(parts, output.inputs);
        texture.array = texture.array || request_.array;

        const Container container = container_for(texture.first().format());
        StagedFiles staged;
        holds_chains(container) ? stage_chains(output, container, texture, staged, progress)
                                : stage_levels(output, container, texture, staged, progress);
        progress.advance(0);
        OutputFiles written{staged.commit()};
        for (const OutputFiles& own : remarks) {
            written.add(own);
        }
        append(written.warnings, colour_warnings(container, texture.first(), written.files.front()));
        return written;
    }

private:
    void stage_chains(const MipsOutput& output, Container container, const TextureLayers& texture, StagedFiles& staged,
                      Progress& progress) const {
        const Path file = output.file(container, "");
        input_files_.require_safe_from(file);
        const ByteParts contents =
            container == Container::Dds ? encode_dds(texture) : encode_ktx2(texture, request_.zstd, progress);
        progress.begin("writing", 0);
        staged.add(file, contents.parts());
    }

    void stage_levels(const MipsOutput& output, Container container, const TextureLayers& texture, StagedFiles& staged,
                      Progress& progress) const {
        for (std::size_t layer = 0; layer < texture.layers.size(); ++layer) {
            const std::vector<Image>& levels = texture.layers[layer].levels;
            std::vector<Bytes> contents(levels.size());
            parallel_for(levels.size(), [&](std::size_t level) {
                // Level 0 takes longer than all the others together, so it speaks for them.
                Progress part = Progress::part_of(progress);
                Progress& told = level == 0 ? progress : part;
                contents[level] = container == Container::Png
                                      ? encode_png(levels[level].view(), told, png_colour_of(texture))
                                      : encode_exr(levels[level].view(), told);
            });
            const auto own_layer = texture.layers.size() > 1 ? std::optional(layer) : std::nullopt;
            for (std::size_t level = 0; level < levels.size(); ++level) {
                const Path file = output.level_file(container, own_layer, level);
                input_files_.require_safe_from(file);
                staged.add(file, contents[level]);
            }
        }
        for (const Path& file : outdated_levels(output, container, texture)) {
            if (!input_files_.has(file)) {
                staged.remove(file);
            }
        }
    }

    const MipsRequest& request_;
    ImageCache& images_;
    InputFiles input_files_;
};

}  // namespace

void OutputFiles::add(const OutputFiles& other) {
    std::ranges::copy(other.files, std::back_inserter(files));
    std::ranges::copy(other.failures, std::back_inserter(failures));
    append(warnings, other.warnings);
    append(notes, other.notes);
}

Container parse_container(std::string_view name) {
    const auto* match = std::ranges::find(container_names, name);
    if (match == container_names.end()) {
        throw InputError({}, fmt::format("writing \"{}\" is not supported", name),
                         "use dds, ktx2, png or exr, or a folder ending in /");
    }
    return static_cast<Container>(match - container_names.begin());
}

std::vector<Path> first_mips_files(const MipsRequest& request) {
    std::vector<Path> files;
    for (const MipsOutput& output : outputs_of(request)) {
        files.push_back(output.file(output.container.value_or(Container::Png), "_mip0"));
    }
    return files;
}

OutputFiles write_mips(const MipsRequest& request, ImageCache& images, Progress& progress) {
    const std::vector<MipsOutput> outputs = outputs_of(request);
    const MipsWriter writer(request, images);
    if (outputs.size() == 1) {
        return writer.write(outputs.front(), progress);
    }
    std::vector<OutputFiles> reports(outputs.size());
    parallel_for_parts("making mips", outputs.size(), progress, [&](std::size_t index, Progress& part) {
        try {
            reports[index] = writer.write(outputs[index], part);
        } catch (const InputError& error) {
            reports[index].failures.emplace_back(request.inputs[index].path, error.diagnostic);
        }
    });
    OutputFiles all;
    for (const OutputFiles& report : reports) {
        all.add(report);
    }
    return all;
}

}  // namespace mipwright
