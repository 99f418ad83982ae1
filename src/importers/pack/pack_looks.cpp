#include "pack_looks.h"

#include "blocks/stock_models.h"

#include <algorithm>
#include <numeric>

namespace mipwright {

PackLooks::Painted PackLooks::painted(const ModelLook& look, const std::string& block) {
    if (look.fault) {
        throw InputError(*look.fault);
    }
    if (!look.unknown_parent.empty()) {
        missing_models.insert(look.unknown_parent);
        if (look.is_guessed) {
            guessed_blocks.insert(block);
        }
    }
    const auto cell_of = [&](const std::string& texture) {
        return cells_.of_texture(texture.empty() ? "minecraft:block/missing" : texture);
    };
    Painted result{look.model, {}, look.alpha_mode};
    for (const auto& [name, face] : look.faces) {
        const CellId cell = cell_of(face.texture);
        result.faces[name] = {.cell = cell,
                              .tint = face.tinted ? tints_.of_face(block, import_result_[cell]) : no_tint,
                              .shaded = face.shaded};
    }
    // The game's code draws a block whose model has only a particle. For a liquid, that is its texture.
    if (look.faces.empty() && !look.particle.empty()) {
        const CellId cell = cell_of(look.particle);
        result.model = look.particle.ends_with("_still") ? stock_model("liquid") : result.model;
        for (const char* name : {"particle", "top", "bottom", "side"}) {
            result.faces[name] = {.cell = cell, .tint = tints_.guess(block, import_result_[cell])};
        }
    }
    return result;
}

// `sibling` is another variant's look, which says what the missing model would be like.
std::optional<PackLooks::Painted> PackLooks::painted_by_name(const std::string& name, const std::string& block,
                                                             const ModelLook* sibling) {
    const std::optional<Variant> cube = cells_.cube_named(name);
    if (!cube) {
        return std::nullopt;
    }
    const Variant look = sibling != nullptr ? cube->with_shape(shapes_.shape_of({{sibling->model}})) : *cube;
    Painted result{look.shape->parts.front().model};
    for (std::size_t index = 0; index < look.faces.size(); ++index) {
        const std::string& face = look.shape->faces[index].name;
        const Cell& cell = import_result_[look.faces[index].cell];
        const ModelFace like = sibling != nullptr ? sibling->faces.at(face) : ModelFace();
        const Tint unmarked = sibling != nullptr ? no_tint : tints_.guess(block, cell);
        result.faces[face] = {
            .cell = cell.id, .tint = like.tinted ? tints_.of_face(block, cell) : unmarked, .shaded = like.shaded};
    }
    return result;
}

std::optional<PackLooks::Painted> PackLooks::painted_for(const ModelChoice& choice,
                                                         const std::vector<ModelChoice>& others,
                                                         const std::string& block, const StateFile& file) {
    // One of several parts is no cube.
    if (const ModelLook* look = models_.look_of(choice.model)) {
        if (file.is_multipart && look->is_guessed) {
            missing_models.insert(look->unknown_parent);
            return std::nullopt;
        }
        return painted(*look, block);
    }
    const auto drawn = std::ranges::find_if(others, [&](const ModelChoice& other) {
        const ModelLook* look = models_.look_of(other.model);
        return look != nullptr && !look->faces.empty();
    });
    for (const std::string& name : {short_name(choice.model), block}) {
        if (std::optional<Painted> found =
                file.is_multipart
                    ? std::nullopt
                    : painted_by_name(name, block, drawn != others.end() ? models_.look_of(drawn->model) : nullptr)) {
            return found;
        }
    }
    missing_models.insert(choice.model);
    return std::nullopt;
}

Variant PackLooks::made_plain(Variant variant) {
    const auto [fit, is_new] = fits_.try_emplace(&*variant.shape);
    if (is_new) {
        fit->second = PlainFit::of(*variant.shape);
    }
    if (!fit->second) {
        return variant;
    }
    Variant plain{.shape = fit->second->plain};
    for (const PlainFit::PlainFace& wanted : fit->second->faces) {
        std::vector<Face> layers;
        std::ranges::transform(wanted.layers, std::back_inserter(layers),
                               [&](int face) { return variant.faces[face]; });
        const std::optional<Face> face = cells_.layered(layers);
        if (!face) {
            return variant;
        }
        plain.faces.push_back({face->cell, wanted.turns, wanted.flip, face->tint, face->shaded});
    }
    return plain;
}

Variant PackLooks::variant_of(const Choices& parts) {
    std::vector<ShapePart> placed;
    std::map<std::string, Face> faces;
    for (const auto& [choice, painted] : parts) {
        ShapePart part{painted->model, choice->y_turns, choice->x_turns, choice->locks_uvs};
        part.z_turns = choice->z_turns;
        while (std::ranges::any_of(painted->faces, [&](const auto& face) {
            const auto namesake = faces.find(part.name_of(face.first));
            return namesake != faces.end() && namesake->second != face.second;
        })) {
            ++part.copy;
        }
        for (const auto& [name, face] : painted->faces) {
            faces.emplace(part.name_of(name), face);
        }
        if (!part.model->boxes.empty()) {
            placed.push_back(std::move(part));
        }
    }
    Variant variant{.shape = shapes_.shape_of(placed)};
    for (const ShapeFace& face : variant.shape->faces) {
        // A shape with nothing in it gets its cell later.
        variant.faces.push_back(faces.try_emplace(face.name, Face{no_cell}).first->second);
    }
    return made_plain(std::move(variant));
}

// As in the game, one draw chooses for every part. Each stretch of draws that chooses alike is a variant.
std::vector<Variant> PackLooks::variants_of(const std::vector<const Choices*>& parts) {
    const auto total_of = [](const Choices& choices) {
        return std::accumulate(choices.begin(), choices.end(), std::int64_t{0},
                               [](std::int64_t sum, Chosen one) { return sum + one.choice->weight; });
    };
    std::int64_t draws = 1;
    for (const Choices* choices : parts) {
        draws = std::min<std::int64_t>(std::lcm(draws, choices->size() > 1 ? total_of(*choices) : 1), greatest_weight);
    }
    std::vector<Variant> variants;
    for (std::int64_t draw = 0; draw < draws;) {
        Choices chosen;
        std::int64_t next = draws;
        for (const Choices* choices : parts) {
            const std::int64_t total = total_of(*choices);
            auto one = choices->begin();
            std::int64_t sum = one->choice->weight;
            while (sum * draws / total <= draw) {
                sum += (++one)->choice->weight;
            }
            chosen.push_back(*one);
            next = std::min(next, sum * draws / total);
        }
        variants.push_back(variant_of(chosen));
        variants.back().weight = static_cast<int>(next - draw);
        draw = next;
    }
    return variants;
}

std::optional<Appearance> PackLooks::appearance_of(const std::string& block, const StateFile& file) {
    std::map<std::string, std::optional<Painted>> models;
    std::vector<Choices> parts(file.parts.size());
    for (std::size_t part = 0; part < parts.size(); ++part) {
        for (const ModelChoice& choice : file.parts[part]) {
            const auto [known, is_new] = models.try_emplace(choice.model);
            if (is_new) {
                known->second = painted_for(choice, file.parts[part], block, file);
            }
            if (known->second) {
                parts[part].push_back({&choice, &*known->second});
            }
        }
    }
    std::optional<CellId> any_cell;
    std::set<std::optional<AlphaMode>> modes;
    for (const auto& [name, model] : models) {
        if (model && !model->faces.empty()) {
            any_cell = any_cell.value_or(model->faces.begin()->second.cell);
            modes.insert(model->alpha_mode);
        }
    }
    if (!any_cell) {
        return std::nullopt;
    }
    // The clearest serves all its models. Where one says nothing, the cells decide rather than "solid".
    Appearance appearance{.state_names = file.names,
                          .alpha_mode = modes.size() > 1 && *modes.rbegin() == AlphaMode::Opaque ? std::nullopt
                                                                                                 : *modes.rbegin()};
    for (const StateFile::State& state : file.states) {
        std::vector<const Choices*> drawn;
        for (const int part : state.parts) {
            if (!parts[part].empty()) {
                drawn.push_back(&parts[part]);
            }
        }
        appearance.states.push_back(
            {static_cast<StateNumber>(appearance.states.size()), state.values, variants_of(drawn)});
    }
    appearance.replace_cells([&](CellId cell) { return cell == no_cell ? *any_cell : cell; });
    if (appearance.look().shape->patches.empty()) {
        empty_blocks.insert(block);
    }
    appearance.joins = joins_of(block, appearance);
    return appearance;
}

}  // namespace mipwright
