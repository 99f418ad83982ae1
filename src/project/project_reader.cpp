#include "base/files.h"
#include "base/unicode.h"
#include "entry_json.h"
#include "project/orientation.h"
#include "project/project_file.h"
#include "project/setting_table.h"

#include <fmt/format.h>

#include <algorithm>
#include <limits>

namespace mipwright {
namespace {

constexpr int max_int = std::numeric_limits<int>::max();

void check_format(const JsonField& root) {
    const std::optional<JsonField> format = root.is_object() ? root.find("format") : std::nullopt;
    if (!format || format->as_typed() != project_format) {
        throw InputError({}, "the file is not a mipwright project", "make one with `mipwright atlas new`");
    }
    const int version = root.at("version").integer(1, max_int);
    if (version > project_version) {
        throw InputError({},
                         fmt::format("the project has format version {}, and this mipwright reads up to {}", version,
                                     project_version),
                         "update mipwright");
    }
}

Settings read_settings(const std::optional<JsonField>& json) {
    Settings settings;
    for (std::size_t group = 0; json && group < setting_group_names.size(); ++group) {
        read_group(json->find(std::string(setting_group_names.at(group))), static_cast<SettingGroup>(group),
                   SettingsOf::Project, settings);
    }
    return settings;
}

ChannelSource read_channel_source(const JsonField& json, const Path& folder) {
    const std::string channel = json.at("channel").text();
    if (channel.size() != 1 || ChannelSource::choices.find(channel) == std::string_view::npos) {
        throw json.at("channel").error(fmt::format("must be one of {}", fmt::join(ChannelSource::choices, ", ")));
    }
    return {json.find("path") ? resolved(folder / json.at("path").text()) : Path(), channel.front()};
}

LooseTexture read_texture(const JsonField& json, const Path& folder) {
    Settings own;
    read_group(json.find("mips"), SettingGroup::Mips, SettingsOf::LoneImage, own);
    read_group(json.find("sampler"), SettingGroup::Sampler, SettingsOf::LoneImage, own);
    LooseTexture texture{.path = resolved(folder / json.at("path").text()), .mips = own.mips, .sampler = own.sampler};
    for (std::size_t channel = 0; channel < channel_names.size(); ++channel) {
        if (const std::optional<JsonField> source = json.find(std::string(channel_names.at(channel)))) {
            texture.packed.at(channel) = read_channel_source(*source, folder);
        }
    }
    if (const std::optional<JsonField> normals = json.find("roughness_from")) {
        texture.roughness_from = resolved(folder / normals->text());
    }
    return texture;
}

Source read_source(const JsonField& json, const Path& folder) {
    Source source{.kind = static_cast<SourceKind>(json.at("kind").choice(source_kind_names)),
                  .prefix = json.text_at("prefix")};
    for (const JsonField& file : json.items_at("only")) {
        source.only.insert(composed(file.text()));
    }
    for (const JsonField& key : json.items_at("passed_over")) {
        source.passed_over.insert(composed(key.text()));
    }
    if (source.kind == SourceKind::TestPattern) {
        source.keep_layout = true;
        return source;
    }
    source.path = resolved(folder / json.at("path").text());
    if (json.find("cell_size") || source.kind == SourceKind::Sheet) {
        const std::vector<JsonField> sides = json.at("cell_size").items(2);
        source.cell_size = {sides[0].integer(1, max_image_side), sides[1].integer(1, max_image_side)};
    }
    if (source.kind == SourceKind::Sheet) {
        source.margin = json.at("margin").integer(0, max_image_side);
        source.spacing = json.at("spacing").integer(0, max_image_side);
        source.first_id = json.at("first_id").integer(0, max_block_id);
        source.keep_layout = json.at("keep_layout").boolean();
    }
    return source;
}

Packing read_packing(const JsonField& json) {
    const std::optional<JsonField> gutter = json.find("gutter");
    return {gutter ? std::optional(gutter->integer(0, max_image_side)) : std::nullopt,
            json.at("page_size").integer(0, max_image_side), json.at("unit").integer(1, max_image_side)};
}

void check_frames(const Project& project) {
    for (const Cell& cell : *project.cells) {
        for (const AnimationFrame& frame : cell.frames) {
            if (project.find_cell(frame.cell) == nullptr) {
                throw InputError(fmt::format("a frame of \"{}\" names a cell that is not in the project", cell.name));
            }
        }
    }
}

Instance read_instance(const JsonField& json, const Project& project) {
    const std::vector<JsonField> values = json.items(5);
    const auto coordinate = [&](int axis) { return values[axis].integer(-grid_limit, grid_limit); };
    const Instance instance{{coordinate(0), coordinate(1), coordinate(2)},
                            values[3].integer(0, max_block_id),
                            values[4].integer(0, orientation_count - 1)};
    if (project.find_block(instance.block) == nullptr) {
        throw json.error("names a block that is not in the project");
    }
    return instance;
}

// Sorts by `key`, since a merge or a text editor may have changed the order, and refuses two with one key.
template <typename Item, typename Key, typename Clash, typename Less = std::less<>>
std::vector<Item> read_sorted(const std::vector<JsonField>& list, Item (*read)(const JsonField&, const Project&),
                              const Project& project, Key Item::*key, const Clash& clash, Less less = {}) {
    std::vector<Item> items;
    items.reserve(list.size());
    for (const JsonField& json : list) {
        items.push_back(read(json, project));
        if constexpr (requires { items.back().unknown; }) {
            items.back().unknown = json.unread();
        }
    }
    std::ranges::stable_sort(items, less, key);
    const auto twin = std::ranges::adjacent_find(items, {}, key);
    if (twin != items.end()) {
        throw InputError(clash(twin[0], twin[1]));
    }
    return items;
}

Project read_project(const JsonField& root, const Path& folder) {
    check_format(root);
    Project project{.settings = read_settings(root.find("settings"))};
    for (const JsonField& json : root.items_at("textures")) {
        project.textures.push_back(read_texture(json, folder));
        project.textures.back().unknown = json.unread();
    }
    for (const JsonField& json : root.items_at("targets")) {
        Settings own;
        read_group(json.find("export"), SettingGroup::Export, SettingsOf::Project, own);
        project.targets.push_back({resolved(folder / json.at("folder").text()), own.exports,
                                   json.find("template") ? resolved(folder / json.at("template").text()) : Path(),
                                   json.is_set("on_save"), json.unread()});
    }
    for (const JsonField& json : root.items_at("sources")) {
        project.sources.push_back(read_source(json, folder));
        project.sources.back().unknown = json.unread();
    }
    if (project.sources.size() > 1 && std::ranges::any_of(project.sources, &Source::keep_layout)) {
        throw InputError("a source that keeps its layout must be the only source");
    }

    const auto same_id = [](const auto& first, const auto& second) {
        return fmt::format(R"("{}" and "{}" both have the ID {})", first.name, second.name, static_cast<int>(first.id));
    };
    const auto same_place = [](const Instance& first, const Instance& /*second*/) {
        return fmt::format("two instances stand at {}, {}, {}", first.position.x, first.position.y, first.position.z);
    };
    require_room_for_cells(root.items_at("cells").size());
    project.cells = read_sorted(root.items_at("cells"), read_cell, project, &Cell::id, same_id);
    check_frames(project);
    if (const std::optional<JsonField> packing = root.find("packing")) {
        project.packing = read_packing(*packing);
    }
    project.blocks = read_sorted(root.items_at("blocks"), read_block, project, &Block::id, same_id);
    project.instances =
        read_sorted(root.items_at("instances"), read_instance, project, &Instance::position, same_place, comes_before);
    for (const JsonField& json : root.items_at("retired_ids")) {
        project.retired_ids.insert(json.integer(0, max_block_id));
    }
    project.unknown = root.unread();
    return project;
}

}  // namespace

bool has_project_extension(const Path& file) {
    return lower_case_extension(file) == project_extension;
}

Project parse_project(std::string_view text, const Path& file) {
    return naming_file(file, [&] {
        Project project;
        JsonField::with_document(
            text, [&](const JsonField& root) { project = read_project(root, resolved(file).parent_path()); });
        return project;
    });
}

}  // namespace mipwright
