#include "atlas_workspace/block_inspector.h"

#include "atlas_workspace/state_inspector.h"
#include "atlas_workspace/tint_widgets.h"
#include "base/text.h"
#include "widgets/landmarks.h"
#include "widgets/widgets.h"

#include <fmt/format.h>

namespace mipwright {
namespace {

// Whether all the selected blocks agree with `block` in that.
template <typename Get>
bool all_agree(const Frame& frame, const Block& block, const Get& get) {
    return std::ranges::all_of(frame.selection.also,
                               [&](BlockId id) { return get(*frame.project.find_block(id)) == get(block); });
}

void draw_shape_choice(Frame& frame, const Block& block) {
    property("Shape", "What the block is drawn as. A fence, a door and the like bring the states that they need");
    const ShapeKind* own = kind_of(*block.appearance);
    const bool agree = all_agree(frame, block, [](const Block& one) { return std::string_view(one.shape().recipe); });
    combo({"Shape", !agree ? "mixed" : (own != nullptr ? own->label : "Its own model")}, [&] {
        for (const ShapeKind& kind : shape_kinds()) {
            if (option("Shape", kind.label, agree && &kind == own)) {
                frame.edit(SetBlockShape{frame.selection.blocks(), &kind});
            }
            mark_last_item("Shape/" + kind.name);
        }
    });
}

void draw_alpha_choice(Frame& frame, const Block& block) {
    const BlockTable& table = *frame.results.table();
    const std::string in_effect(name_in(alpha_mode_names, table.blocks[table.index_of(block.id).value()].alpha_mode));
    const bool agree = all_agree(frame, block, [](const Block& one) { return one.alpha_mode; });
    const std::string shown = !agree ? "mixed" : (block.alpha_mode ? in_effect : "auto: " + in_effect);
    property("Alpha", "How the block's alpha is drawn. Auto follows the sampler, or else its cells");
    combo({"Alpha", shown}, [&] {
        if (option("Alpha", "auto", agree && !block.alpha_mode)) {
            frame.edit(SetAlphaMode{frame.selection.blocks(), std::nullopt});
        }
        for (std::size_t index = 0; index < alpha_mode_names.size(); ++index) {
            const auto mode = static_cast<AlphaMode>(index);
            if (option("Alpha", alpha_mode_names.at(index), agree && block.alpha_mode == mode)) {
                frame.edit(SetAlphaMode{frame.selection.blocks(), mode});
            }
        }
    });
}

void draw_variants(Frame& frame, const Block& block) {
    constexpr const char* tip = "Looks of one block. Each place in the grid picks one, by their weights";
    const std::vector<Variant>& variants = frame.selection.state_in(frame.project).variants;
    const int chosen = std::min(frame.selection.variant, static_cast<int>(variants.size()) - 1);
    const auto label = [&](int index) {
        double total = 0;
        for (const Variant& variant : variants) {
            total += variant.weight;
        }
        return fmt::format("{} of {}: {:.0f}%", index + 1, variants.size(), 100 * variants[index].weight / total);
    };
    property("Variant", tip);
    ImGui::SetNextItemWidth(-2 * (icon_button_width + 2));
    combo({"Variant", variants.size() > 1 ? label(chosen) : "only one"}, [&] {
        for (int index = 0; index < std::ssize(variants); ++index) {
            frame.selection.variant =
                option("Variant", label(index), index == chosen) ? index : frame.selection.variant;
        }
    });
    SetVariants edit{block.id, variants, frame.selection.state};
    if (icon_button(icon::add, "Add variant", "Add a copy of this variant")) {
        edit.variants.push_back(variants[chosen]);
        frame.edit(edit);
    }
    if (icon_button(icon::remove, "Remove variant", "Remove this variant", variants.size() > 1)) {
        edit.variants.erase(edit.variants.begin() + chosen);
        frame.edit(edit);
    } else if (variants.size() > 1) {
        property("Weight", tip);
        if (ImGui::DragInt("##weight", &edit.variants[chosen].weight, 0.1F, 1, greatest_weight, "%d",
                           ImGuiSliderFlags_AlwaysClamp)) {
            frame.drag_edit(edit);
        }
        mark_last_item("Weight");
        tooltip("Drag, or Ctrl+click to type");
    }
}

void draw_faces(Frame& frame, AtlasState& state, const Block& block, int variant) {
    constexpr int columns = 6;
    const glm::vec2 corner = vec(ImGui::GetCursorScreenPos()) + glm::vec2(0, 2);
    const float pitch = std::min(std::floor(ImGui::GetContentRegionAvail().x / columns), 72.0F);
    const float side = pitch - 8;
    const std::vector<ShapeFace>& faces = frame.selection.look_in(frame.project).shape->faces;
    for (int face = 0; face < std::ssize(faces); ++face) {
        const std::string& name = faces[face].name;
        const glm::vec2 at =
            corner + glm::vec2(face % columns, face / columns) * glm::vec2(pitch, pitch + 16) + glm::vec2(4, 0);
        ImGui::SetCursorScreenPos(im(at));
        face_button(frame, state, {block.id, name, variant, frame.selection.state}, side, "face/" + name);
        draw_text(at + glm::vec2(std::max(side - text_width(name, Font::Small), -6.0F) / 2, side + 4), pitch, name,
                  face == frame.selection.face ? colour::text : colour::quiet_text, Font::Small);
    }
    ImGui::Dummy({0, 16});
}

}  // namespace

void BlockInspector::draw_identity(const Block& block) {
    ImGui::PushID(block.id);
    property("Name", "What the game's code calls this block");
    if (std::exchange(focus_name_, false)) {
        ImGui::SetKeyboardFocusHere();
    }
    fields_.draw("Name", block.name, [id = block.id](const std::string& name) { return RenameBlock{id, name}; });
    property("ID", "The number that the game saves in its worlds. Change it only if no saved world has this block");
    // What is not a number is refused with the words for an ID out of range.
    fields_.draw("ID", std::to_string(block.id), [id = block.id](const std::string& number) {
        return RenumberBlocks{{{id, parse_integer(trimmed(number)).value_or(-1)}}};
    });
    ImGui::PopID();
}

void BlockInspector::draw_face_options(Frame& frame, const AtlasState& state) {
    const std::string& name = frame.selection.look_in(frame.project).shape->faces[frame.selection.face].name;
    const Face& face = frame.selection.face_in(frame.project);
    const auto change = [&] {
        const bool is_alone = frame.selection.also.empty();
        return ChangeFaces{.blocks = frame.selection.blocks(),
                           .face = every_face_ ? "" : name,
                           .variant = is_alone ? std::optional(frame.selection.variant) : std::nullopt,
                           .state = is_alone ? std::optional(frame.selection.state) : std::nullopt,
                           .state_alone = state.edits_state_alone};
    };
    property(every_face_ ? "Every face" : "This face", "The turn, the flip and the tint");
    const Button all{.label = "All faces", .tip = "Turn, flip and tint every face at once"};
    const float width = std::floor((ImGui::GetContentRegionAvail().x - 6 - width_of(all) - icon_button_width) / 2);
    const std::string degrees = fmt::format("{}°", 90 * face.turns);
    if (button(
            {.icon = icon::turn, .label = degrees, .tip = "Turn the cell by a quarter, clockwise", .width = width})) {
        ChangeFaces edit = change();
        edit.turns = (face.turns + 1) % 4;
        frame.edit(edit);
    }
    mark_last_item("Turn face");
    ImGui::SameLine(0, 2);
    if (button({.label = "Flip", .tip = "Mirror the cell, left to right", .lit = face.flip, .width = width})) {
        ChangeFaces edit = change();
        edit.flip = !face.flip;
        frame.edit(edit);
    }
    ImGui::SameLine(0, 2);
    if (button({icon::lamp, "Unshaded", "As bright from every side, like a flame or a plant", !face.shaded, true, true,
                icon_button_width})) {
        ChangeFaces edit = change();
        edit.shaded = !face.shaded;
        frame.edit(edit);
    }
    ImGui::SameLine(0, 2);
    toggle(all, every_face_);
    if (Tint tint = face.tint; tint_row("Tint", "Multiplies the face's colour. White leaves it as it is", tint)) {
        ChangeFaces edit = change();
        edit.tint = tint;
        frame.drag_edit(edit);
    }
    for (const Overlay& overlay : frame.project.find_cell(face.cell)->art.overlays) {
        const Tint old = overlay.shown_tint();
        ImGui::PushID(overlay.file.string().c_str());
        if (Tint tint = old; old != no_tint && overlay.cell.empty() &&
                             tint_row("Overlay tint", "It changes wherever this block has that tint", tint)) {
            frame.drag_edit(ReplaceTint{frame.selection.blocks(), old, tint});
        }
        ImGui::PopID();
    }
}

void BlockInspector::draw_properties(Frame& frame) {
    if (block_to_inspect(frame) == nullptr) {
        return;
    }
    const Block& block = block_with(frame.project, frame.selection.block.value());
    ImGui::PushID(block.id);
    property("Group", "Type a name to put the selected blocks in that group, or in a new one");
    fields_.draw(
        "Group", block.group,
        [blocks = frame.selection.blocks()](const std::string& name) {
            return SetGroup{blocks, name};
        },
        "none");
    ImGui::PopID();
    wrapped_text("The game finds these in the block table.", colour::quiet_text, Font::Small);
    const auto setter = [&](const std::string& name) {
        return [name, blocks = frame.selection.blocks()](const std::string& text) {
            return SetProperty{blocks, name, parse_property(text)};
        };
    };
    ImGui::PushID(block.id);
    for (const auto& [name, value] : block.appearance->properties) {
        ImGui::PushID(name.c_str());
        property(name, name);
        ImGui::SetNextItemWidth(-icon_button_width - 2);
        fields_.draw("property/" + name, property_text(value), setter(name));
        if (icon_button(icon::close, "Remove property", "Take this property away")) {
            frame.edit(SetProperty{frame.selection.blocks(), name, std::nullopt});
        }
        ImGui::PopID();
    }
    ImGui::SetNextItemWidth(-FLT_MIN);
    fields_.draw(
        "New property", "",
        [blocks = frame.selection.blocks()](const std::string& text) {
            const std::size_t sign = text.find('=');
            return SetProperty{blocks, trimmed(text.substr(0, sign)),
                               sign == std::string::npos ? Property(true)
                                                         : parse_property(trimmed(text.substr(sign + 1)))};
        },
        "Add one, such as hardness = 1.5");
    ImGui::PopID();
}

void BlockInspector::draw(Frame& frame, AtlasState& state) {
    const Block* block = block_to_inspect(frame);
    if (block == nullptr) {
        return;
    }
    const bool is_alone = frame.selection.also.empty();
    if (is_alone) {
        draw_identity(*block);
    } else {
        wrapped_text(fmt::format("{} blocks. A change goes to all; what shows is {}'s.",
                                 frame.selection.also.size() + 1, block->name),
                     colour::highlight);
        mark_last_item("several");
        frame.command_button(Command::CombineBlocks, false, ImGui::GetContentRegionAvail().x);
    }
    draw_shape_choice(frame, *block);
    if (is_alone) {
        draw_state_choice(frame, state, *block);
    }
    draw_faces(frame, state, *block, frame.selection.variant);
    draw_face_options(frame, state);
    draw_alpha_choice(frame, *block);
    if (is_alone) {
        draw_variants(frame, *block);
    }
}

}  // namespace mipwright
