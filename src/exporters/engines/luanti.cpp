#include "base/text.h"
#include "block_rows.h"
#include "literals.h"
#include "luanti_textures.h"

#include <fmt/format.h>

#include <algorithm>

namespace mipwright {
namespace {

constexpr std::size_t most_luanti_tiles = 6;
// Luanti has 32767, and the game needs some.
constexpr std::size_t most_luanti_nodes = 30000;

class LuantiMod {
public:
    explicit LuantiMod(ExportJob& job)
        : job_(job), name_(lower_case(identifier_of(job.folder_name))), textures_(job, name_) {}

    void add_files() {
        std::size_t nodes = 0;
        for (const TableBlock& block : job_.table.blocks) {
            nodes += block.states.size();
        }
        if (job_.table.blocks.size() > most_luanti_nodes) {
            throw InputError({}, fmt::format("a Luanti mod can have at most {} blocks", most_luanti_nodes),
                             "split the project");
        }
        if (nodes > most_luanti_nodes) {
            job_.warn(
                fmt::format("each block has only its first state, since it has room for {} nodes", most_luanti_nodes));
        }
        const std::vector<std::string> identifiers = block_identifiers(job_.table);
        const BlockRows rows(job_);
        Json blocks = Json::array();
        for (std::size_t index = 0; index < identifiers.size(); ++index) {
            blocks.push_back(
                block_entry(index, lower_case(identifiers[index]), rows.joining[index], nodes <= most_luanti_nodes));
            job_.progress.advance(0);
        }
        textures_.add_files();
        if (!job_.icons.empty()) {
            job_.result.files.push_back({fmt::format("textures/{}_icons.png", name_),
                                         ByteParts(encode_png(job_.icon_sheet.view(), job_.progress))});
        }
        job_.data.set("mod", name_);
        job_.add("mod.conf", fmt::format("name = {}\ndescription = Blocks. {}.\n", name_, export_mark));
        job_.add("init.lua", texts::init_lua);
        job_.add("nodes.json", json_text(blocks));
    }

private:
    // Where a face's picture lies in one of a node's tiles.
    struct TilePlace {
        std::size_t tile = 0;
        int left = 0;
        Size size{1, 1};
    };
    using PictureKey = std::pair<int, std::uint32_t>;  // A cell and a tint.

    static PictureKey key_of(const TableBlock& block, const Face& face) {
        return {block.index_of(face.cell), face.tint.r << 16U | face.tint.g << 8U | face.tint.b};
    }

    Json block_entry(std::size_t index, const std::string& name, const BlockRows::Joining& joining, bool has_states) {
        const TableBlock& block = job_.table.blocks[index];
        const Appearance& appearance = *block.appearance;
        Json entry{
            {"id", block.id},
            {"name", name},
            {"description", block.name},
            {"alpha", std::array{"opaque", "clip", "blend", "clip"}.at(static_cast<std::size_t>(block.alpha_mode))},
            {"solid", block.is_solid()}};
        if (!job_.icons.empty()) {
            const Rect icon = job_.icons[index];
            const Size sheet = job_.icon_sheet.size();
            entry["icon"] = fmt::format("{}_icons.png^[sheet:{}x{}:{},{}", name_, sheet.width / icon.width,
                                        sheet.height / icon.height, icon.x / icon.width, icon.y / icon.height);
        }
        for (const Direction side : block.join_directions) {
            const glm::ivec3 step = step_of(side);
            entry["joins"]["steps"].push_back({{"x", step.x}, {"y", step.y}, {"z", -step.z}});
            entry["joins"]["group"] = joining.group;
            entry["joins"]["solid"] = joining.solid;
        }
        for (const auto& [key, value] : appearance.properties) {
            entry["properties"][key] = std::visit([](const auto& held) { return Json(held); }, value);
        }
        for (std::size_t number = 0; number < (has_states ? block.states.size() : 1); ++number) {
            const BlockState& state = appearance.states[number];
            Json& own = entry["states"].emplace_back(node_look(block, state.variants.front()));
            own["state"] = state.number;
            own["join"] = {block.states[number].join.family, block.states[number].join.mask};
            for (std::size_t value = 0; value < state.values.size(); ++value) {
                own["values"][appearance.state_names[value]] = state.values[value];
            }
        }
        return entry;
    }

    Json node_look(const TableBlock& block, const Variant& look) {
        const Shape& shape = *look.shape;
        const auto [low, high] = shape.bounds();
        Json node{{"box", {low.x, low.y, -high.z, high.x, high.y, -low.z}}};
        const auto add_tile = [&](const Face& face) {
            node["tiles"].push_back(textures_.tile(block.index_of(face.cell), face, true).definition);
        };
        const bool is_even = std::ranges::count(look.faces, look.faces.front()) == std::ssize(look.faces);
        if (shape.patches.empty()) {
            node["drawtype"] = "airlike";
        } else if (shape == *stock_shape("cross")) {
            node["drawtype"] = "plantlike";
            add_tile(look.faces.front());
        } else if (shape == *cube_shape()) {
            // The two in the middle show one tile on every side, and glass hides the faces between its own kind.
            const char* see_through =
                block.alpha_mode == AlphaMode::Blend || !block.tiles->empty() ? "glasslike" : "allfaces";
            node["drawtype"] = block.alpha_mode == AlphaMode::Opaque ? "normal" : (is_even ? see_through : "nodebox");
            using enum Direction;
            for (const Direction side : {Up, Down, East, West, North, South}) {
                add_tile(look.faces[shape.patches[index_of(side)].face]);
            }
        } else {
            node["drawtype"] = "mesh";
            add_model(block, look, node);
        }
        return node;
    }

    // A node has six tiles, so the last may be several pictures side by side. Those that move keep their own.
    void add_model(const TableBlock& block, const Variant& look, Json& node) {
        std::vector<Face> pictures;
        std::map<PictureKey, TilePlace> places;
        for (const Face& face : look.faces) {
            if (places.try_emplace(key_of(block, face)).second) {
                pictures.push_back({.cell = face.cell, .tint = face.tint});
            }
        }
        std::stable_partition(pictures.begin(), pictures.end(), [&](const Face& face) {
            return !job_.table.cells[block.index_of(face.cell)].frames.empty();
        });
        Size sheet;
        std::string combined;
        for (std::size_t index = 0; index < pictures.size(); ++index) {
            const bool is_alone = pictures.size() <= most_luanti_tiles || index + 1 < most_luanti_tiles;
            const auto [definition, size] =
                textures_.tile(block.index_of(pictures[index].cell), pictures[index], is_alone);
            places[key_of(block, pictures[index])] = {std::min(index, most_luanti_tiles - 1), sheet.width, size};
            if (is_alone) {
                node["tiles"].push_back(definition);
            } else {
                combined += fmt::format(":{},0={}", sheet.width, definition["name"].get<std::string>());
                sheet = {sheet.width + size.width, std::max(sheet.height, size.height)};
            }
        }
        if (!combined.empty()) {
            node["tiles"].push_back({{"name", fmt::format("[combine:{}x{}{}", sheet.width, sheet.height, combined)}});
        }

        std::vector<std::string> groups(node["tiles"].size());
        std::string obj;
        int count = 0;
        for (const auto& [at, normal, uv, patch] : corners_of(*look.shape)) {
            const Face& face = look.faces[look.shape->patches[patch].face];
            const TilePlace& place = places.at(key_of(block, face));
            glm::vec2 spot = glm::clamp(face.cell_point(uv), 0.0F, 1.0F);
            if (!combined.empty() && place.tile + 1 == most_luanti_tiles) {
                spot = (glm::vec2(place.left, 0) + spot * glm::vec2(place.size.width, place.size.height)) /
                       glm::vec2(sheet.width, sheet.height);
            }
            // Luanti's north is +Z, and it mirrors X as it reads an OBJ.
            obj += fmt::format("v {:f} {:f} {:f}\nvt {:f} {:f}\nvn {:f} {:f} {:f}\n", -at.x, at.y, -at.z, spot.x,
                               1 - spot.y, -normal.x, normal.y, -normal.z);
            groups[place.tile] +=
                fmt::format("{0}{1}/{1}/{1}{2}", count % 3 == 0 ? "f " : " ", count + 1, count % 3 == 2 ? "\n" : "");
            ++count;
        }
        // A group without faces would not count, so its tile goes too.
        Json tiles = Json::array();
        for (std::size_t index = 0; index < groups.size(); ++index) {
            if (!groups[index].empty()) {
                obj += fmt::format("g tile{}\n{}", index, groups[index]);
                tiles.emplace_back(node["tiles"][index])["backface_culling"] = true;
            }
        }
        const std::string file = fmt::format("{}_{}.obj", name_, content_mark(obj));
        node["tiles"] = tiles;
        node["mesh"] = file;
        if (models_.insert(file).second) {
            job_.add("models/" + file, obj);
        }
    }

    ExportJob& job_;
    std::string name_;
    LuantiTextures textures_;
    std::set<std::string> models_;
};

void export_luanti(ExportJob& job) {
    job.warn("it cannot carry our mips or our filter");
    const auto has_more_looks = [](const TableBlock& block) { return block.looks.size() > block.states.size(); };
    if (const auto varied = std::ranges::count_if(job.table.blocks, has_more_looks)) {
        job.warn(
            fmt::format("a node has one look, so {} will lose variants or joined tiles", counted(varied, "block")));
    }
    if (!job.table.pages.front().maps.empty()) {
        job.warn("the maps are written, but a node does not use them");
    }
    LuantiMod(job).add_files();
}

}  // namespace

Exporter luanti_exporter() {
    return {.add_files = export_luanti,
            .readme = texts::luanti_md,
            .formats = {},
            .array_layers = 0,
            .uses_folder_name = true,
            .has_our_shader = false,
            .lights_blocks = false};
}

}  // namespace mipwright
