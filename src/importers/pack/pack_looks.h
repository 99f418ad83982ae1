#pragma once

#include "pack_cells.h"
#include "pack_models.h"
#include "pack_states.h"
#include "plain_shapes.h"

namespace mipwright {

// Puts a pack's blocks together from its blockstates, models and cells.
class PackLooks {
public:
    PackLooks(PackModels& models, PackCells& cells, PackTints& tints, const ImportResult& import_result)
        : models_(models), cells_(cells), tints_(tints), import_result_(import_result) {}

    // Empty if none of its models can be had. Throws InputError for one that is wrong.
    [[nodiscard]] std::optional<Appearance> appearance_of(const std::string& block, const StateFile& file);

    std::set<std::string> missing_models;
    std::set<std::string> guessed_blocks;
    std::set<std::string> empty_blocks;

private:
    // A model with a cell on each face.
    struct Painted {
        Shared<Model> model;
        std::map<std::string, Face> faces;
        std::optional<AlphaMode> alpha_mode;
    };
    struct Chosen {
        const ModelChoice* choice;
        const Painted* painted;
    };
    using Choices = std::vector<Chosen>;

    [[nodiscard]] Painted painted(const ModelLook& look, const std::string& block);
    [[nodiscard]] std::optional<Painted> painted_by_name(const std::string& name, const std::string& block,
                                                         const ModelLook* sibling);
    [[nodiscard]] std::optional<Painted> painted_for(const ModelChoice& choice, const std::vector<ModelChoice>& others,
                                                     const std::string& block, const StateFile& file);
    [[nodiscard]] Variant variant_of(const Choices& parts);
    [[nodiscard]] Variant made_plain(Variant variant);
    [[nodiscard]] std::vector<Variant> variants_of(const std::vector<const Choices*>& parts);

    PackModels& models_;
    PackCells& cells_;
    PackTints& tints_;
    const ImportResult& import_result_;
    ShapeMaker shapes_;
    std::map<const Shape*, std::optional<PlainFit>> fits_;
};

}  // namespace mipwright
