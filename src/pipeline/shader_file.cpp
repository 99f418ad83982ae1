#include "pipeline/shader_file.h"

#include "base/text.h"
#include "platform/files.h"
#include "sampling/shader_source.h"
#include "sampling/texts.h"

#include <algorithm>

namespace mipwright {

OutputFiles write_shader(const Path& file, const MipSettings& mips, const SamplerSettings& settings) {
    const std::string extension = lower_case_extension(file);
    if (std::ranges::count(shader_extensions, extension) == 0) {
        throw InputError(file, "this command writes a shader", "end the name in .glsl, .hlsl or .gdshaderinc");
    }
    Sampler sampler = Sampler::of(settings, Sampling::Linear, full_level_count({max_image_side, 1}) - 1);
    sampler.reads = settings.reads_for(true);
    TemplateData data =
        shader_data(sampler, {.language = extension == ".hlsl" ? ShaderLanguage::Hlsl : ShaderLanguage::Glsl,
                              .cells = false,
                              .premultiplied = mips.premultiply,
                              .alpha_is_data = mips.alpha_is_data || mips.holds_normals()});
    // The name stands in a comment, which it must not end.
    std::string name = file.filename().string();
    std::ranges::replace_if(
        name, [](char letter) { return letter == '\n' || letter == '\r' || letter == '"'; }, '_');
    data.set("file", name);
    data.set("glsl", extension == ".glsl");
    data.set("godot", extension == ".gdshaderinc");
    data.set("dithers", sampler.reads > 0 && settings.alpha_mode && is_cut_out(*settings.alpha_mode));
    data.set("covers_samples", settings.multisample || settings.alpha_mode == AlphaMode::Coverage);
    data.set("read_count", counted(std::max(sampler.reads, 1), "read"));
    data.set("reads_flag", std::to_string(sampler.reads));
    StagedFiles staged;
    staged.add(file, shader_source(texts::mw_sample_glsl, data));
    return {staged.commit()};
}

}  // namespace mipwright
