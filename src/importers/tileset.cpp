#include "base/json_text.h"
#include "base/text.h"
#include "image/statistics.h"
#include "platform/unicode.h"
#include "source_importers.h"

#include <fmt/format.h>
#include <pugixml.hpp>

#include <algorithm>

namespace mipwright {
namespace {

using Properties = std::map<std::string, Property>;

int number_at(pugi::xml_node node, const char* name, int least, int most, std::optional<int> usual = {}) {
    const pugi::xml_attribute attribute = node.attribute(name);
    const std::optional<int> number = attribute.empty() ? usual : parse_integer(trimmed(attribute.value()));
    if (!number || (!attribute.empty() && (*number < least || *number > most))) {
        throw InputError(
            fmt::format("\"{}\" of <{}> must be a whole number from {} to {}", name, node.name(), least, most));
    }
    return *number;
}

void add_properties(pugi::xml_node owner, const std::string& prefix, Properties& properties, int depth = 0) {
    require_shallow(depth);
    for (const pugi::xml_node property : owner.child("properties").children("property")) {
        const std::string name = prefix + property.attribute("name").value();
        const std::string_view type = property.attribute("type").value();
        const std::string text = property.attribute("value").as_string(property.text().get());
        if (type == "class") {
            add_properties(property, name + ".", properties, depth + 1);
        } else {
            const bool is_typed = type == "int" || type == "float" || type == "bool" || type == "object";
            properties[name] = is_typed ? parse_property(text) : text;
        }
    }
}

CellArt artwork_of(pugi::xml_node image) {
    std::string file = image.attribute("source").value();
    if (file.empty()) {
        throw InputError({}, "an image is embedded, not named", "save it as a file, and choose that in Tiled");
    }
    std::ranges::replace(file, '\\', '/');
    return {.file = Path(composed(file)).lexically_normal(),
            .clear_colour = parse_tint(image.attribute("trans").value())};
}

class TilesetReader {
public:
    TilesetReader(const Source& source, const SourceReader& reader, pugi::xml_node root)
        : source_(source), reader_(reader), root_(root) {
        for (const pugi::xml_node tile : root.children("tile")) {
            const int id = number_at(tile, "id", 0, max_block_id - 1);
            if (!tiles_.emplace(id, tile).second) {
                throw InputError(fmt::format("two tiles have the ID {}", id));
            }
            if (!tile.child("properties").empty() || !tile.child("animation").empty()) {
                wanted_.insert(id);
            }
            for (const pugi::xml_node frame : tile.child("animation").children("frame")) {
                wanted_.insert(number_at(frame, "tileid", 0, max_block_id));
            }
        }
    }

    ImportResult read(Progress& progress) {
        root_.child("image").empty() ? read_collection(progress) : read_sheet();
        for (const auto& [id, tile] : tiles_) {
            if (cells_.contains(id)) {
                add_frames(tile, import_result_.cells[static_cast<std::size_t>(cells_[id])]);
            }
        }
        return std::move(import_result_);
    }

private:
    void add_tile(Cell cell, std::optional<int> id) {
        const CellId made = import_result_.add(std::move(cell));
        ImportedBlock block{import_result_[made].source_key(), import_result_[made].name, Appearance::of(made)};
        if (id) {
            cells_[*id] = made;
            block.id = *id + 1;
        }
        const pugi::xml_node tile = id && tiles_.contains(*id) ? tiles_[*id] : pugi::xml_node();
        Properties& properties = block.appearance.properties;
        if (const std::string kind = tile.attribute("class").as_string(tile.attribute("type").value()); !kind.empty()) {
            properties["class"] = kind;
        }
        add_properties(tile, "", properties);
        if (properties.erase(std::string(tiled_frame_property)) > 0) {
            return;
        }
        if (properties.erase(std::string(tiled_zero_property)) > 0) {
            block.id = 0;
        }
        if (properties.contains("name") && !trimmed(property_text(properties["name"])).empty()) {
            block.name = trimmed(property_text(properties["name"]));
        }
        import_result_.blocks.push_back(std::move(block));
    }

    void read_sheet() {
        CellArt art = artwork_of(root_.child("image"));
        art.is_part = true;
        const Source sheet{.path = source_.locate(art.file),
                           .cell_size = Size{number_at(root_, "tilewidth", 1, max_image_side),
                                             number_at(root_, "tileheight", 1, max_image_side)},
                           .margin = number_at(root_, "margin", 0, max_image_side, 0),
                           .spacing = number_at(root_, "spacing", 0, max_image_side, 0)};
        const std::shared_ptr<const Texture> texture = reader_.load(sheet.path);
        const Image image = art.clear_colour ? keyed_out(texture->top().view(), *art.clear_colour) : texture->top();
        const SheetGrid grid = SheetGrid::of(sheet, image.size());
        // The IDs in the file count by the width that the image had when Tiled last saved.
        const int stated = number_at(root_, "columns", 0, max_image_side, 0);
        const int columns = stated > 0 ? stated : grid.columns;
        for (int index = 0; index < grid.columns * grid.rows; ++index) {
            const int column = index % grid.columns;
            const int row = index / grid.columns;
            const std::optional<int> id = column < columns ? std::optional(row * columns + column) : std::nullopt;
            art.rect = grid.rect(column, row);
            if (wanted_.contains(id.value_or(-1)) || alpha_coverage(image.view().region(art.rect), 0) > 0) {
                add_tile({.name = fmt::format("{}_{}", column, row), .art = art}, id);
            }
        }
    }

    void read_collection(Progress& progress) {
        std::map<std::string, int> uses;
        const auto name_of_tile = [](pugi::xml_node tile) {
            Path name;
            const Path file = artwork_of(tile.child("image")).file.relative_path().replace_extension();
            for (const Path& part : file) {
                name = part == ".." ? name : name / part;
            }
            return name.generic_string();
        };
        std::erase_if(tiles_, [](const auto& tile) { return tile.second.child("image").empty(); });
        for (const auto& [id, tile] : tiles_) {
            ++uses[name_of_tile(tile)];
        }
        for (const auto& [id, tile] : tiles_) {
            CellArt art = artwork_of(tile.child("image"));
            art.is_part = !tile.attribute("width").empty();
            if (art.is_part) {
                art.rect = {number_at(tile, "x", 0, max_image_side, 0), number_at(tile, "y", 0, max_image_side, 0),
                            number_at(tile, "width", 1, max_image_side), number_at(tile, "height", 1, max_image_side)};
            }
            art.gone = !stamp_of(source_.locate(art.file)).exists;
            const std::string name = name_of_tile(tile);
            add_tile(
                {.name = uses[name] > 1 ? fmt::format("{}_{}", name, id) : name, .key = std::to_string(id), .art = art},
                id);
        }
        read_tiles(source_, reader_, import_result_, progress);
    }

    void add_frames(pugi::xml_node tile, Cell& cell) {
        for (const pugi::xml_node frame : tile.child("animation").children("frame")) {
            const int id = number_at(frame, "tileid", 0, max_block_id);
            if (cells_.contains(id)) {
                cell.frames.push_back(
                    {cells_[id], std::clamp(frame.attribute("duration").as_int(), 1, longest_frame_milliseconds)});
            } else {
                import_result_.warnings.push_back(
                    warning(source_.path,
                            fmt::format("a frame of \"{}\" is the tile {}, which does not exist", cell.name, id)));
            }
        }
    }

    const Source& source_;
    const SourceReader& reader_;
    pugi::xml_node root_;
    std::map<int, pugi::xml_node> tiles_;
    std::set<int> wanted_;  // Even if they are wholly clear.
    std::map<int, CellId> cells_;
    ImportResult import_result_;
};

}  // namespace

ImportResult import_tileset(const Source& source, const SourceReader& reader, Progress& progress) {
    const Bytes contents = read_file(source.path);
    pugi::xml_document document;
    const pugi::xml_parse_result result = document.load_buffer(contents.data(), contents.size());
    if (!result) {
        throw InputError(
            {}, fmt::format("the XML is wrong at byte {}: {}", result.offset, lower_case(result.description())),
            "save the tileset from Tiled as .tsx");
    }
    if (document.child("tileset").empty()) {
        throw InputError({}, "the file is not a Tiled tileset", "export a map's tileset as .tsx first");
    }
    if (result.encoding == pugi::encoding_utf8 && !is_utf8(as_text(contents))) {
        throw InputError({}, "the text is not UTF-8", "open it in Tiled and save it again");
    }
    return TilesetReader(source, reader, document.child("tileset")).read(progress);
}

}  // namespace mipwright
