#include "ops/image_ops.h"

#include "base/files.h"
#include "codecs/codecs.h"
#include "image/statistics.h"
#include "mips/chain.h"

#include <fmt/core.h>

#include <map>

namespace mipwright {
namespace {

// Where each input's files go: a path that lacks the level and the extension.
struct MipsPlan {
    Container container = Container::Png;
    std::vector<Path> stems;
};

bool names_a_folder(const Path& output) {
    return !output.has_extension() || std::filesystem::is_directory(output);
}

MipsPlan plan_for_file(const MipsRequest& request) {
    const Container container =
        naming_file(request.output, [&] { return parse_container(lower_case_extension(request.output).substr(1)); });
    if (request.container.value_or(container) != container) {
        throw InputError(request.output, "the file's extension and the container differ", "give only one of them");
    }
    if (request.inputs.size() != 1) {
        throw InputError(request.output, fmt::format("one file cannot hold {} images", request.inputs.size()),
                         "name a folder as the output, ending in /");
    }
    return {container, {Path(request.output).replace_extension()}};
}

MipsPlan plan_for_folder(const MipsRequest& request) {
    MipsPlan plan{request.container.value_or(Container::Png)};
    std::map<Path, Path> input_by_stem;
    for (const Path& input : request.inputs) {
        const auto [other, is_new] = input_by_stem.emplace(input.stem(), input);
        if (!is_new) {
            throw InputError(input,
                             fmt::format("its output would have the same name as that of {}", other->second.string()),
                             "rename one, or use two folders");
        }
        plan.stems.push_back(request.output / input.stem());
    }
    return plan;
}

Path level_file(const Path& stem, int level) {
    return fmt::format("{}_mip{}.png", stem.string(), level);
}

Texture chain_of(const Path& input, const MipSettings& settings, Progress& progress) {
    const Texture source = load_texture(input);
    return make_mips(source.levels.front().view(), source.colour_space, settings, progress);
}

}  // namespace

ImageInfo image_info(const Path& file) {
    const Texture texture = load_texture(file);
    return {.size = texture.size(),
            .levels = texture.level_count(),
            .format = texture.format(),
            .colour_space = texture.colour_space,
            .mean = mean_as_stored(texture.levels.front().view())};
}

Container parse_container(std::string_view name) {
    if (name != "png" && name != "ktx2") {
        throw InputError({}, fmt::format("writing \"{}\" is not supported", name),
                         "use ktx2 or png, or a folder ending in /");
    }
    return name == "png" ? Container::Png : Container::Ktx2;
}

Path first_mips_file(const Path& output) {
    return lower_case_extension(output) == ".png" ? level_file(Path(output).replace_extension(), 0) : output;
}

Written write_mips(const MipsRequest& request, Progress& progress) {
    const bool to_folder = names_a_folder(request.output);
    const MipsPlan plan = to_folder ? plan_for_folder(request) : plan_for_file(request);
    Written written;
    StagedFiles staged;
    for (std::size_t index = 0; index < request.inputs.size(); ++index) {
        const Texture chain = chain_of(request.inputs[index], request.settings, progress);
        const std::string stem = plan.stems[index].string();
        if (plan.container == Container::Ktx2) {
            const Path file = to_folder ? Path(stem + ".ktx2") : request.output;
            require_not_an_input(file, request.inputs);
            staged.add(file, encode_ktx2(chain));
            append(written.warnings, ktx2_warnings(chain, file));
            continue;
        }
        for (int level = 0; level < chain.level_count(); ++level) {
            const Path file = level_file(stem, level);
            require_not_an_input(file, request.inputs);
            staged.add(file, encode_png(chain.levels[level].view(), progress));
        }
    }
    written.files = staged.commit();
    return written;
}

}  // namespace mipwright
