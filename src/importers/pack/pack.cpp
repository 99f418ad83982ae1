#include "base/some_of.h"
#include "base/text.h"
#include "pack_tints.h"
#include "project/block_edits.h"

#include <fmt/format.h>

#include <algorithm>

namespace mipwright {
namespace {

class PackReader {
public:
    PackReader(const Source& source, const SourceReader& reader, Progress& progress)
        : source_(source), pack_(PackFiles::read(source, reader.files, import_result_.warnings, progress)),
          tints_(source, pack_, reader, import_result_.warnings) {
        for (const std::string& name : pack_.models.names()) {
            looks_[name] = pack_.models.look_of(name).value();
            for (const std::string& texture : looks_[name].textures) {
                // A model may use a texture from any folder.
                if (pack_.images.contains(texture) && pack_.cell_names.emplace(texture, short_name(texture)).second) {
                    pack_.tiles.emplace(short_name(texture), pack_.images[texture]);
                }
                used_.insert(cell_name(texture));
            }
        }
        cells_ = add_tiles(source, pack_.tiles, pack_.listing, reader, import_result_, progress);
        by_tile_names_ = blocks_by_tile_names(cells_);
    }

    ImportResult read() {
        std::set<std::string> in_states;
        for (const auto& [resource, states] : pack_.states) {
            in_states.insert(states.models.begin(), states.models.end());
            add_block(blocks_.contains(short_name(resource)) ? resource : short_name(resource), states);
        }
        for (const auto& [resource, look] : looks_) {
            if (!in_states.contains(resource) && !look.faces.empty() && !blocks_.contains(short_name(resource))) {
                add_block(short_name(resource), {{{resource}}});
            }
        }
        add_unused_textures();
        for (auto& block : blocks_) {
            import_result_.blocks.push_back(std::move(block.second));
        }
        warn();
        return std::move(import_result_);
    }

private:
    [[nodiscard]] std::string cell_name(const std::string& texture) const {
        return pack_.cell_names.contains(texture) ? pack_.cell_names.at(texture) : short_name(texture);
    }

    // A texture that the pack leaves to the game gets a cell too, which waits for its file.
    CellId cell_of(const std::string& texture) {
        const std::string name = cell_name(texture);
        if (!cells_.contains(name)) {
            const std::size_t colon = texture.find(':');
            const Size size =
                import_result_.cells.empty() ? Size{16, 16} : import_result_.cells.front().art.rect.size();
            const Path file =
                pack_.assets / texture.substr(0, colon) / "textures" / (texture.substr(colon + 1) + ".png");
            cells_[name] = import_result_.add(
                {.name = name, .art = {.file = file, .rect = {0, 0, size.width, size.height}, .gone = true}});
            used_.insert(name);
        }
        return cells_[name];
    }

    // Layers become one cell, so that a face stays one quad.
    Face face_of(const std::vector<ModelLayer>& layers, Tint tint) {
        const ModelLayer& base = layers.front();
        CellId cell = cell_of(base.texture);
        Cell whole = import_result_[cell];
        for (const ModelLayer& layer : std::span(layers).subspan(1)) {
            if (const Cell& over = import_result_[cell_of(layer.texture)]; over.fingerprint && whole.fingerprint) {
                whole.name += "+" + over.name;
                whole.art.overlays.push_back({over.art.file, layer.tinted && !base.tinted ? tint : no_tint});
                whole.frames.clear();
            }
        }
        if (!whole.art.overlays.empty()) {
            if (!cells_.contains(whole.name)) {
                used_.insert(whole.name);
                cells_[whole.name] = import_result_.add(whole);
            }
            cell = cells_[whole.name];
        }
        return {cell, base.turns, base.flip, base.tinted ? tint : no_tint};
    }

    Appearance appearance_of(const ModelLook& look, const std::string& block) {
        Appearance appearance{look.shape, {{}}};
        for (const std::vector<ModelLayer>& layers : look.faces) {
            appearance.variants.front().faces.push_back(face_of(layers, tints_.of_block(block)));
        }
        return appearance;
    }

    // `sibling` is another variant's look, which says what the missing model would be like.
    std::optional<Appearance> appearance_by_name(const std::string& name, const std::string& block,
                                                 const ModelLook* sibling) {
        if (!by_tile_names_.contains(name) && !cells_.contains(name)) {
            return std::nullopt;
        }
        Appearance appearance = by_tile_names_.contains(name) ? by_tile_names_[name] : Appearance::of(cells_[name]);
        appearance = appearance.with_shape(sibling != nullptr ? *sibling->shape : cube_shape());
        for (std::size_t index = 0; index < appearance.shape->faces.size(); ++index) {
            Face& face = appearance.variants.front().faces[index];
            used_.insert(import_result_[face.cell].name);
            if (sibling == nullptr) {
                face.tint = tints_.guess(block, import_result_[face.cell]);
            } else if (sibling->faces[index].front().tinted) {
                face.tint = tints_.of_block(block);
            }
        }
        return appearance;
    }

    [[nodiscard]] const ModelLook* drawn_look(const ModelChoice& choice) const {
        const auto look = looks_.find(choice.model);
        return look != looks_.end() && !look->second.faces.empty() ? &look->second : nullptr;
    }

    std::optional<Appearance> appearance_for(const ModelChoice& choice, const std::string& block,
                                             const ModelLook* sibling) {
        if (const ModelLook* look = drawn_look(choice)) {
            if (!look->is_exact) {
                simplified_.insert(block);
            }
            return appearance_of(*look, block);
        }
        for (const std::string& name : {short_name(choice.model), block}) {
            if (std::optional<Appearance> appearance = appearance_by_name(name, block, sibling)) {
                return appearance;
            }
        }
        if (!looks_.contains(choice.model) || looks_[choice.model].particle.empty()) {
            return std::nullopt;
        }
        simplified_.insert(block);
        Appearance appearance = Appearance::of(cell_of(looks_[choice.model].particle));
        tint_by_guess(appearance, block);
        return appearance;
    }

    void add_block(const std::string& name, const BlockStates& states) {
        const auto drawn =
            std::ranges::find_if(states.plainest, [&](const ModelChoice& one) { return drawn_look(one) != nullptr; });
        Appearance whole;
        for (const ModelChoice& choice : states.plainest) {
            const std::optional<Appearance> appearance =
                appearance_for(choice, name, drawn != states.plainest.end() ? drawn_look(*drawn) : nullptr);
            if (!appearance) {
                continue;
            }
            whole.shape = whole.variants.empty() ? appearance->shape : whole.shape;
            const Variant variant{appearance->with_shape(*whole.shape).variants.front().faces, choice.weight};
            whole.variants.push_back(whole.shape == &cube_shape()
                                         ? turned_cube(variant, choice.x_turns, choice.y_turns, choice.locks_uvs)
                                         : variant);
        }
        if (whole.variants.empty()) {
            left_out_.insert(name);
            return;
        }
        if (states.has_more_parts) {
            simplified_.insert(name);
        }
        blocks_[name] = {.key = name, .name = name, .appearance = whole, .described = true};
    }

    void tint_by_guess(Appearance& appearance, const std::string& block) const {
        for (Face& face : appearance.variants.front().faces) {
            face.tint = tints_.guess(block, import_result_[face.cell]);
        }
    }

    void add_unused_textures() {
        NamedCells unused = cells_;
        std::erase_if(unused, [&](const auto& cell) { return used_.contains(cell.first); });
        std::set<std::string> names;
        for (const auto& block : blocks_) {
            names.insert(block.first);
        }
        for (auto& [wanted, appearance] : blocks_by_tile_names(unused)) {
            const std::string name = unique_name(wanted, names);
            tint_by_guess(appearance, name);
            blocks_[name] = {name, name, std::move(appearance)};
        }
    }

    void warn() {
        if (!simplified_.empty()) {
            import_result_.warnings.push_back(
                warning(source_.path, fmt::format("{} drawn as a cube, for want of its model's shape: {}",
                                                  counted(simplified_.size(), "block"), some_of(simplified_))));
        }
        if (!left_out_.empty()) {
            import_result_.warnings.push_back(
                warning(source_.path, fmt::format("{} left out, with neither model nor texture in the pack: {}",
                                                  counted(left_out_.size(), "block"), some_of(left_out_))));
        }
    }

    const Source& source_;
    ImportResult import_result_;
    PackFiles pack_;
    PackTints tints_;
    std::map<std::string, ModelLook> looks_;
    NamedCells cells_;
    std::map<std::string, Appearance> by_tile_names_;
    std::set<std::string> used_;  // The names of cells.
    std::map<std::string, ImportedBlock> blocks_;
    std::set<std::string> simplified_;
    std::set<std::string> left_out_;
};

}  // namespace

ImportResult import_pack(const Source& source, const SourceReader& reader, Progress& progress) {
    return PackReader(source, reader, progress).read();
}

}  // namespace mipwright
