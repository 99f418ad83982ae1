#include "mips_workspace/mip_panels.h"
#include "panels/subject_settings.h"
#include "platform/folders.h"

#include <fmt/format.h>

namespace mipwright {
namespace {

// Offers `none` for an empty path, then the project's other textures.
void choose_image(const Frame& frame, const std::string& name, std::string_view none, Path& file) {
    combo({name, file.empty() ? std::string(none) : file.filename().string(), file.string()}, [&] {
        if (option(name, none, file.empty())) {
            file.clear();
        }
        for (const LooseTexture& other : textures_beside_subject(frame)) {
            ImGui::PushID(other.path.string().c_str());
            if (other.path != frame.selection.subject.texture &&
                option(name, other.path.filename().string(), other.path == file)) {
                file = other.path;
            }
            ImGui::PopID();
        }
    });
}

std::string channel_label(char channel) {
    constexpr std::string_view labels = "RGBA01";
    return std::string(labels.substr(ChannelSource::choices.find(channel), 1));
}

void draw_channel_source(const Frame& frame, int channel, std::optional<ChannelSource>& packed) {
    constexpr float letter_width = 20;
    constexpr float choice_width = 58;
    const ChannelSource own{{}, ChannelSource::choices[channel]};
    ChannelSource source = packed.value_or(own);
    const std::string name(channel_names.at(channel));
    ImGui::PushID(channel);
    ImGui::AlignTextToFramePadding();
    text(channel_label(own.channel), colour::quiet_text);
    ImGui::SameLine(ImGui::GetCursorPosX() + letter_width);
    ImGui::SetNextItemWidth(-choice_width - 2);
    const Path before = source.file;
    choose_image(frame, name + " image", "this image", source.file);
    if (source.file != before) {
        // A mask is grey, and its alpha says nothing.
        source.channel = source.file.empty() ? own.channel : 'r';
    }
    ImGui::SameLine(0, 2);
    ImGui::SetNextItemWidth(-FLT_MIN);
    combo({name + " channel", channel_label(source.channel), "The channel that is taken, or a constant"}, [&] {
        for (const char choice : ChannelSource::choices) {
            source.channel =
                option(name + " channel", channel_label(choice), choice == source.channel) ? choice : source.channel;
        }
    });
    ImGui::PopID();
    if (source.is_constant()) {
        source.file.clear();
    }
    packed = source == own ? std::nullopt : std::optional(source);
}

void draw_painted_levels(LooseTexture& texture) {
    heading("Painted levels");
    wrapped_text("Drop an image on a level in the strip, or right-click the level.", colour::quiet_text, Font::Small);
    for (const auto& [level, file] : std::map(texture.painted)) {
        if (button({.icon = icon::remove,
                    .label = fmt::format("Level {}: {}", level, file.filename().string()),
                    .tip = "Filter this level again"})) {
            texture.painted.erase(level);
        }
    }
}

void draw_island_choice(const Frame& frame, LooseTexture& texture) {
    const Path model = texture.islands_from.empty() ? frame.project.scene : texture.islands_from;
    if (model.empty()) {
        return;
    }
    heading("UV islands");
    bool mends = !texture.islands_from.empty();
    if (toggle({.label = "Mend for " + model.filename().string(),
                .tip = "Fill the space between the model's islands, and filter each alone",
                .width = -FLT_MIN},
               mends)) {
        texture.islands_from = mends ? model : Path();
    }
}

// The faces of a sky are nearly always named by one of these rules.
std::vector<Path> faces_named_like(const Path& first) {
    using Names = std::array<std::string_view, 6>;
    constexpr std::array<Names, 6> rules{{{"px", "nx", "py", "ny", "pz", "nz"},
                                          {"posx", "negx", "posy", "negy", "posz", "negz"},
                                          {"right", "left", "top", "bottom", "front", "back"},
                                          {"right", "left", "up", "down", "front", "back"},
                                          {"Right", "Left", "Top", "Bottom", "Front", "Back"},
                                          {"Right", "Left", "Up", "Down", "Front", "Back"}}};
    const std::string stem = first.stem().string();
    for (const Names& names : rules) {
        std::vector<Path> faces;
        for (const std::string_view name : std::span(names).subspan(stem.ends_with(names[0]) ? 1 : names.size())) {
            faces.push_back(first.parent_path() / fmt::format("{}{}{}", stem.substr(0, stem.size() - names[0].size()),
                                                              name, first.extension().string()));
        }
        if (!faces.empty() && std::ranges::all_of(faces, is_plain_file)) {
            return faces;
        }
    }
    return {TextureLayers::face_names.size() - 1, first};
}

void draw_cube_faces(const Frame& frame, LooseTexture& texture) {
    heading("Cube map");
    bool has_faces = texture.mips.cube && !texture.other_faces.empty();
    if (toggle({.label = "Make it from six images",
                .tip = "This image is +X. For a cross or a panorama, tick Cube map under All settings",
                .width = -FLT_MIN},
               has_faces)) {
        texture.mips.cube = has_faces;
        texture.other_faces = has_faces ? faces_named_like(texture.path) : std::vector<Path>();
    }
    for (std::size_t face = 0; has_faces && face < texture.other_faces.size(); ++face) {
        const std::string name(TextureLayers::face_names.at(face + 1));
        Path file = texture.other_faces[face] == texture.path ? Path() : texture.other_faces[face];
        property(name, "Any texture in the list on the left");
        choose_image(frame, "face " + name, "this image", file);
        texture.other_faces[face] = file.empty() ? texture.path : file;
    }
}

}  // namespace

std::vector<LooseTexture> textures_beside_subject(const Frame& frame) {
    std::vector<LooseTexture> found = frame.project.lone_textures();
    const Path folder = frame.selection.subject.texture.parent_path();
    for (const LibraryItem& item : frame.library.items()) {
        if (item.is_in_folder && item.texture.path.parent_path() == folder) {
            found.push_back(item.texture);
        }
    }
    return found;
}

void draw_channel_sources(Frame& frame, const LooseTexture& texture) {
    LooseTexture changed = texture;
    heading("Pack channels");
    wrapped_text(
        "Each channel can come from any texture in the list on the left, or in the same folder of the library.",
        colour::quiet_text, Font::Small);
    for (int channel = 0; channel < 4; ++channel) {
        draw_channel_source(frame, channel, changed.packed.at(channel));
    }

    heading("Cure sparkle");
    wrapped_text("If this texture holds roughness, name its normal map. Each level is then rougher where the bumps "
                 "have become too small to see.",
                 colour::quiet_text, Font::Small);
    property("Normal map", "The normals whose variance widens the roughness");
    choose_image(frame, "roughness from", "none", changed.roughness_from);
    if (!changed.roughness_from.empty()) {
        Settings settings{.mips = changed.mips};
        draw_one_setting(frame, SettingGroup::Mips, "roughness_channel", settings);
        changed.mips = settings.mips;
    }
    draw_island_choice(frame, changed);
    draw_painted_levels(changed);
    draw_cube_faces(frame, changed);
    if (changed != texture) {
        frame.edit(SetTexture{changed});
    }
}

}  // namespace mipwright
