#pragma once

#include "base/json_text.h"
#include "pack_files.h"

namespace mipwright {

// What a model says of one of its faces.
struct ModelFace {
    std::string texture;  // "#VARIABLE", or a resource name.
    bool tinted = false;
    bool shaded = true;

    bool operator==(const ModelFace&) const = default;
};

struct ModelElements {
    Shared<Model> model = Model::of({});
    std::map<std::string, ModelFace> faces;
};

// A model in Minecraft's format, without what it inherits.
struct ModelFile {
    std::string parent;
    std::map<std::string, std::string> variables;
    std::optional<ModelElements> elements;
    std::optional<AlphaMode> alpha_mode;

    // Throws for JSON that is not a model's.
    [[nodiscard]] static ModelFile of(const Json& json);
};

// A model with what it inherits. Its faces have resource names, or nothing where a variable leads nowhere.
struct ModelLook : ModelElements {
    std::optional<AlphaMode> alpha_mode;
    std::string particle;
    std::string unknown_parent;
    bool is_guessed = false;          // It has no elements without that parent, and is taken to be a cube.
    std::optional<Diagnostic> fault;  // Only for a model that a block uses: a parent may leave variables open.
};

// The block models of a pack and its bases, and those that packs leave to the game.
class PackModels {
public:
    // Reads the pack's own. Throws InputError for one that is wrong.
    PackModels(const Source& source, const PackFiles& pack, SourceFiles& files, Diagnostics& warnings,
               Progress& progress);

    // Null for a model that nobody has. Throws InputError for a cycle of parents.
    [[nodiscard]] const ModelLook* look_of(const std::string& name);
    [[nodiscard]] bool is_read(const std::string& name) const { return models_.contains(name); }
    [[nodiscard]] bool is_a_parent(const std::string& name) const { return parents_.contains(name); }

    // The name of the model that is the source's own file.
    static constexpr const char* source_model = ":source";

private:
    [[nodiscard]] std::optional<Path> file_of(const std::string& name) const;
    [[nodiscard]] const ModelFile* find(const std::string& name);

    const Source& source_;
    const PackFiles& pack_;
    SourceFiles& files_;
    Diagnostics& warnings_;
    std::map<std::string, std::optional<ModelFile>> models_;
    std::map<std::string, ModelLook> looks_;
    std::set<std::string> parents_;
};

// The whole number of quarter turns in a JSON object's key, from 0 to 3.
[[nodiscard]] int quarter_turns_at(const Json& json, const char* key);

}  // namespace mipwright
