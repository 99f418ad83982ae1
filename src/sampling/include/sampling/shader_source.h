#pragma once

#include "base/templates.h"
#include "sampling/sampler.h"

namespace mipwright {

enum class ShaderLanguage { Glsl, Hlsl };

struct ShaderOptions {
    ShaderLanguage language = ShaderLanguage::Glsl;
    bool cells = true;  // Reads are held inside a cell's bounds.
    bool array = false;
    bool premultiplied = false;
    bool alpha_is_data = false;
};

// What the templates in `shaders` need. Their numbers are literals, which a caller may replace with uniforms' names.
[[nodiscard]] TemplateData shader_data(const Sampler& sampler, const ShaderOptions& options);

// Fills in a template that is written in GLSL, and translates it if `data` is for HLSL.
[[nodiscard]] std::string shader_source(const std::string& glsl_template, TemplateData data);

// With a decimal point, as shaders need it.
[[nodiscard]] std::string float_literal(double value);

}  // namespace mipwright
