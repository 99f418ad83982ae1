#include "pack_models.h"

#include "base/parallel.h"
#include "base/text.h"
#include "game_models.h"
#include "pack_json.h"
#include "project/block_edits.h"

#include <fmt/format.h>

#include <algorithm>

namespace mipwright {
namespace {

using Variables = decltype(ModelFile::variables);

constexpr std::size_t most_parents = 64;

// Blockbench writes this for a face that was left without a texture, and many mods are published so.
constexpr std::string_view untextured = "#missing";

// Empty where the variables lead nowhere. `last` is then the variable at which they stop.
std::string texture_behind(std::string text, const Variables& variables, std::string& last) {
    for (std::size_t step = 0; step <= variables.size(); ++step) {
        if (!text.starts_with('#')) {
            return text.empty() ? text : resource_name(text);
        }
        const auto variable = variables.find((last = text).substr(1));
        text = variable != variables.end() ? variable->second : "";
    }
    return {};
}

class ElementReader {
public:
    ModelElements read(const Json& elements) {
        require_room_for_boxes(elements.size());
        std::vector<ModelBox> boxes;
        for (const Json& element : elements) {
            boxes.push_back(box_of(element));
        }
        return {Model::of(std::move(boxes)), std::move(faces_)};
    }

private:
    // A face is named after its variable, and never after a texture, so that models which differ only in those are one.
    std::string name_of(const ModelFace& face) {
        const auto [known, is_new] = names_.try_emplace({face.texture, face.tinted, face.shaded});
        if (is_new) {
            const bool has_a_name = face.texture.starts_with('#') && face.texture.size() > 1;
            known->second = unique_name(has_a_name ? face.texture.substr(1) : "texture", taken_);
            faces_[known->second] = face;
        }
        return known->second;
    }

    BoxSide side_of(const Json& json, bool shaded) {
        auto texture = json.value("texture", std::string(untextured));
        texture.insert(0, texture.find_first_of("#/:") == std::string::npos ? "#" : "");
        const std::string cull = json.value("cullface", "");
        return {name_of({texture, json.value("tintindex", -1) >= 0, shaded}),
                json.contains("uv") ? std::optional(vector_of<4>(json["uv"])) : std::nullopt,
                quarter_turns_at(json, "rotation"), cull == "bottom" ? Direction::Down : direction_named(cull)};
    }

    static void read_rotation(const Json& json, ModelBox& box) {
        box.origin = json.contains("origin") ? vector_of<3>(json["origin"]) : box.origin;
        box.rescale = json.value("rescale", false);
        for (int axis = 0; axis < 3; ++axis) {
            const std::string name(1, "xyz"[axis]);
            const std::string key = lower_case(json.value("axis", "")) == name ? "angle" : name;
            box.degrees[axis] = json.contains(key) ? float_of(json[key]) : 0;
        }
    }

    ModelBox box_of(const Json& json) {
        ModelBox box{vector_of<3>(json.at("from")), vector_of<3>(json.at("to"))};
        if (json.contains("rotation")) {
            read_rotation(json["rotation"], box);
        }
        const auto faces = json.find("faces");
        for (const Direction direction : directions) {
            if (const std::string name(name_in(direction_names, direction));
                faces != json.end() && faces->contains(name)) {
                box.sides.at(index_of(direction)) = side_of((*faces)[name], json.value("shade", true));
            }
        }
        return box;
    }

    std::map<std::tuple<std::string, bool, bool>, std::string> names_;
    std::set<std::string> taken_;
    std::map<std::string, ModelFace> faces_;
};

std::optional<AlphaMode> alpha_mode_of(const std::string& render_type) {
    const std::string_view name = std::string_view(render_type).substr(render_type.find(':') + 1);
    if (name.starts_with("cutout")) {
        return AlphaMode::Cutout;
    }
    if (name.starts_with("translucent") || name == "tripwire") {
        return AlphaMode::Blend;
    }
    return name == "solid" ? std::optional(AlphaMode::Opaque) : std::nullopt;
}

std::optional<ModelFile> read_model_file(const Path& file, SourceFiles& files, Diagnostics& warnings) {
    std::optional<ModelFile> model;
    read_pack_json(file, files, warnings, [&](const Json& json) {
        try {
            model = ModelFile::of(json);
        } catch (const std::exception&) {
            if (!json.contains("loader")) {
                throw;
            }
            warnings.push_back(warning(file, "left out, since it is in a mod loader's own format"));
        }
    });
    return model;
}

// For a parent that neither a pack nor we know.
ModelElements guessed_cube(const Variables& variables) {
    const auto other =
        std::ranges::find_if(variables, [](const auto& variable) { return variable.first != "particle"; });
    const auto first_of = [&](std::initializer_list<const char*> names) {
        const auto* found = std::ranges::find_if(names, [&](const char* name) { return variables.contains(name); });
        return ModelFace{'#' +
                         (found != names.end() ? *found : (other != variables.end() ? other->first : "particle"))};
    };
    const ModelFace side = first_of({"side", "all"});
    return {cube_shape()->parts.front().model,
            {{"top", first_of({"top", "end", "all"})},
             {"bottom", first_of({"bottom", "end", "top", "all"})},
             {"north", first_of({"front", "side", "all"})},
             {"south", side},
             {"east", side},
             {"west", side}}};
}

// Returns a variable that leads nowhere, and that no unknown parent or modeller's habit explains.
std::string resolve_textures(const Variables& variables, ModelLook& look) {
    std::string open;
    for (auto& [name, face] : look.faces) {
        std::string variable;
        face.texture = texture_behind(face.texture, variables, variable);
        const bool is_excused = !look.unknown_parent.empty() || (variable == untextured && look.faces.size() > 1);
        open = open.empty() && face.texture.empty() && !is_excused ? variable : open;
    }
    std::string ignored;
    look.particle = texture_behind("#particle", variables, ignored);
    return open;
}

}  // namespace

int quarter_turns_at(const Json& json, const char* key) {
    const double degrees = json.value(key, 0.0);
    if (std::fmod(degrees, 90) != 0) {
        throw InputError(fmt::format("\"{}\" is {}, but must be 0, 90, 180 or 270", key, degrees));
    }
    return (static_cast<int>(std::fmod(degrees, 360)) / 90 + 4) % 4;
}

ModelFile ModelFile::of(const Json& json) {
    ModelFile model{json.contains("parent") ? resource_name(json["parent"].get<std::string>()) : ""};
    const Json textures = json.value("textures", Json::object());
    for (const auto& variable : textures.items()) {
        const Json& value = variable.value();
        model.variables[variable.key()] = (value.is_object() ? value.at("sprite") : value).get<std::string>();
    }
    if (json.contains("elements") && !json["elements"].empty()) {
        model.elements = ElementReader().read(json["elements"]);
    }
    model.alpha_mode = alpha_mode_of(json.value("render_type", ""));
    return model;
}

PackModels::PackModels(const Source& source, const PackFiles& pack, SourceFiles& files, Diagnostics& warnings,
                       Progress& progress)
    : source_(source), pack_(pack), files_(files), warnings_(warnings) {
    const std::vector<std::pair<std::string, Path>> own(pack.models.begin(), pack.models.end());
    std::vector<std::pair<std::optional<ModelFile>, Diagnostics>> read(own.size());
    parallel_for_parts("reading models", own.size(), progress, [&](std::size_t index, Progress& /*part*/) {
        try {
            read[index].first = read_model_file(source.locate(own[index].second), files, read[index].second);
        } catch (const ArchiveError&) {
            throw;
        } catch (const InputError&) {
            // Mods keep their creatures' models beside those of blocks. If a block asks for this one, it is read again.
            if (own[index].first.find(":block/") != std::string::npos) {
                throw;
            }
        }
    });
    for (std::size_t index = 0; index < own.size(); ++index) {
        append(warnings, read[index].second);
        if (read[index].first || !read[index].second.empty()) {
            const std::optional<ModelFile>& model = models_[own[index].first] = std::move(read[index].first);
            parents_.insert(model ? model->parent : "");
        }
    }
}

std::optional<Path> PackModels::file_of(const std::string& name) const {
    const std::optional<Path> file = name == source_model ? source_.path.filename() : pack_.find_model(name);
    return file ? std::optional(source_.locate(*file)) : std::nullopt;
}

const ModelFile* PackModels::find(const std::string& name) {
    const auto [known, is_new] = models_.try_emplace(name);
    if (is_new) {
        const std::optional<Path> file = file_of(name);
        known->second =
            file ? read_model_file(*file, files_, warnings_)
                 : game_model(name, [&](const std::string& image) { return pack_.find_image(image).has_value(); });
    }
    return known->second ? &*known->second : nullptr;
}

const ModelLook* PackModels::look_of(const std::string& name) {
    if (const auto known = looks_.find(name); known != looks_.end() || find(name) == nullptr) {
        return known != looks_.end() ? &known->second : nullptr;
    }
    ModelFile whole{name};
    std::vector<std::string> line;
    while (const ModelFile* model = whole.parent.empty() ? nullptr : find(whole.parent)) {
        if (const auto first = std::ranges::find(line, whole.parent); first != line.end()) {
            throw InputError(file_of(*first).value_or(Path()),
                             fmt::format("the parents of these models form a cycle: {} -> {}",
                                         fmt::join(first, line.end(), " -> "), whole.parent),
                             "give one of them another parent");
        }
        if (line.size() > most_parents) {
            throw InputError({}, fmt::format("the model {} is over the limit of {} parents", name, most_parents));
        }
        line.push_back(std::exchange(whole.parent, model->parent));
        whole.variables.insert(model->variables.begin(), model->variables.end());
        whole.elements = whole.elements ? whole.elements : model->elements;
        whole.alpha_mode = whole.alpha_mode ? whole.alpha_mode : model->alpha_mode;
    }
    const bool is_guessed = !whole.elements && !whole.parent.empty() && !whole.parent.starts_with("minecraft:builtin/");
    ModelLook look{is_guessed ? guessed_cube(whole.variables) : whole.elements.value_or(ModelElements()),
                   whole.alpha_mode};
    look.is_guessed = is_guessed;
    look.unknown_parent = is_guessed || whole.elements ? whole.parent : "";
    if (const std::string open = resolve_textures(whole.variables, look); !open.empty()) {
        look.fault = warning(file_of(name).value_or(Path()),
                             fmt::format("the texture variable {} is missing, or leads back to itself", open),
                             "give it a texture under \"textures\"");
    }
    return &(looks_[name] = std::move(look));
}

}  // namespace mipwright
