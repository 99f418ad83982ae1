#include <fmt/format.h>

#include <charconv>

#include "entry_json.h"
#include "platform/unicode.h"

namespace mipwright {
namespace {

void write_artwork(const CellArt& art, const Path& folder, Json& json) {
    if (art.is_own) {
        json["own_file"] = relative_text(art.file, folder);
    } else if (!art.file.empty()) {
        json["file"] = art.file.generic_string();
    }
    json["rect"] = {art.rect.x, art.rect.y, art.rect.width, art.rect.height};
    if (art.is_part && !art.file.empty()) {
        json["part"] = true;
    }
    if (art.gone) {
        json["gone"] = true;
    }
    if (art.clear_colour) {
        json["clear_colour"] = tint_text(*art.clear_colour);
    }
    for (const Overlay& overlay : art.overlays) {
        json["overlays"].push_back(
            {overlay.cell.empty() ? Json{"file", overlay.file.generic_string()} : Json{"cell", overlay.cell},
             {"tint", tint_text(overlay.tint)}});
        if (overlay.own_tint) {
            json["overlays"].back()["own_tint"] = tint_text(*overlay.own_tint);
        }
    }
    if (art.blend) {
        json["blend"] = {art.blend->x, art.blend->y, art.blend->percent};
    }
    if (art.tint != no_tint) {
        json["tint"] = tint_text(art.tint);
    }
    if (art.cut != Cut()) {
        json["cut"] = {art.cut.columns, art.cut.rows, art.cut.index};
    }
    if (art.joined != 0) {
        json["joined"] = art.joined;
    }
    for (const auto& [role, file] : art.maps) {
        json["maps"][std::string(name_in(map_role_names, role))] = file.generic_string();
    }
}

void write_picture(const CellArt& art, const Fingerprint& fingerprint, const Path& folder, Json& json) {
    write_artwork(art, folder, json);
    if (fingerprint) {
        json["fingerprint"] = fmt::format("{:016x}", fingerprint.hash);
    }
    if (fingerprint.sketch) {
        json["sketch"] = fmt::format("{:02x}", fmt::join(*fingerprint.sketch, ""));
    }
}

std::optional<Tint> tint_at(const JsonField& json, const std::string& key) {
    const std::optional<JsonField> tint = json.find(key);
    return tint ? std::optional(read_tint(*tint)) : std::nullopt;
}

CellArt read_artwork(const JsonField& json, const Source& source, const Path& folder) {
    const std::vector<JsonField> rect = json.at("rect").items(4);
    const std::optional<JsonField> own = json.find("own_file");
    CellArt art{.file = own || source.is_one_image() ? "" : composed(json.at("file").text()),
                .rect = {rect[0].integer(0, max_image_side), rect[1].integer(0, max_image_side),
                         rect[2].integer(1, max_image_side), rect[3].integer(1, max_image_side)},
                .is_part = (!own && source.is_one_image()) || json.is_set("part"),
                .gone = json.is_set("gone"),
                .clear_colour = tint_at(json, "clear_colour"),
                .tint = tint_at(json, "tint").value_or(no_tint),
                .is_own = own.has_value()};
    art.file = own ? path_in(folder, own->text()) : art.file;
    if (const std::optional<JsonField> cut = json.find("cut")) {
        const std::vector<JsonField> values = cut->items(3);
        art.cut = {values[0].integer(1, Cut::most_pieces), values[1].integer(1, Cut::most_pieces),
                   values[2].integer(0, Cut::most_pieces - 1)};
    }
    for (const JsonField& overlay : json.items_at("overlays")) {
        art.overlays.push_back({overlay.find("cell") ? "" : overlay.at("file").text(), read_tint(overlay.at("tint")),
                                tint_at(overlay, "own_tint"), overlay.text_at("cell")});
    }
    if (const std::optional<JsonField> blend = json.find("blend")) {
        const std::vector<JsonField> values = blend->items(3);
        art.blend = {values[0].integer(0, max_image_side), values[1].integer(0, max_image_side),
                     values[2].integer(0, 100)};
    }
    art.joined = json.find("joined") ? json.at("joined").integer(0, 255) : 0;
    const std::optional<JsonField> maps = json.find("maps");
    for (std::size_t role = 0; maps && role < map_role_names.size(); ++role) {
        if (const std::optional<JsonField> file = maps->find(std::string(map_role_names.at(role)))) {
            art.maps[static_cast<MapRole>(role)] = composed(file->text());
        }
    }
    return art;
}

template <typename Number>
Number read_hexadecimal(std::string_view digits, const JsonField& json) {
    Number value = 0;
    if (const char* end = digits.data() + digits.size(); std::from_chars(digits.data(), end, value, 16).ptr != end) {
        throw json.error("must be hexadecimal digits");
    }
    return value;
}

Fingerprint read_fingerprint(const JsonField& cell) {
    Fingerprint fingerprint;
    if (const std::optional<JsonField> hash = cell.find("fingerprint")) {
        fingerprint.hash = read_hexadecimal<std::uint64_t>(hash->text(), *hash);
    }
    if (const std::optional<JsonField> sketch = cell.find("sketch")) {
        Fingerprint::Sketch& bytes = fingerprint.sketch.emplace();
        const std::string digits = sketch->text();
        for (std::size_t at = 0; at < std::min(bytes.size(), digits.size() / 2); ++at) {
            bytes.at(at) = read_hexadecimal<std::uint8_t>(std::string_view(digits).substr(2 * at, 2), *sketch);
        }
    }
    return fingerprint;
}

}  // namespace

Tint read_tint(const JsonField& json) {
    if (const std::optional<Tint> tint = parse_tint(json.text())) {
        return *tint;
    }
    throw json.error("must be a colour such as #91bd59");
}

Json cell_json(const Cell& cell, const Project& project, const Path& folder) {
    Json json{{"id", cell.uid}, {"name", cell.name}, {"source", project.sources.at(cell.source).uid}};
    if (!cell.key.empty()) {
        json["key"] = cell.key;
    }
    if (!cell.made_from.empty()) {
        json["made_from"] = cell.made_from;
    }
    write_picture(cell.original_art(), cell.original ? cell.original->fingerprint : cell.fingerprint, folder, json);
    if (cell.original) {
        write_picture(cell.art, cell.fingerprint, folder, json["replacement"]);
    }
    if (cell.filtering) {
        json["mips"] = group_json({.mips = MipSettings().with(cell.filtering)}, SettingGroup::Mips, SettingsOf::Cell);
    }
    for (const AnimationFrame& frame : cell.frames) {
        json["frames"].push_back(Json::array({project.find_cell(frame.cell)->uid, frame.milliseconds}));
    }
    if (cell.own_frames) {
        json["own_frames"] = true;
    }
    for (const Place& place : cell.places) {
        json["places"].push_back({place.page, place.x, place.y});
    }
    if (cell.pinned) {
        json["pinned"] = true;
    }
    return json;
}

std::vector<AnimationFrame> read_frames(const JsonField& json, References& references) {
    std::vector<AnimationFrame> frames;
    for (const JsonField& frame : json.items_at("frames")) {
        const std::vector<JsonField> values = frame.items(2);
        frames.push_back(
            {references.cell(values[0], json.at("name").text()), values[1].integer(1, longest_frame_milliseconds)});
    }
    return frames;
}

Cell read_cell(const JsonField& json, int source, const Project& project, const Path& folder) {
    Cell cell{.name = json.at("name").text(),
              .source = source,
              .fingerprint = read_fingerprint(json),
              .own_frames = json.is_set("own_frames"),
              .made_from = json.text_at("made_from"),
              .pinned = json.is_set("pinned")};
    // A name stays as the game knows it, but a source's own names are always composed.
    const std::string key = composed(json.find("key") ? json.text_at("key") : cell.name);
    cell.key = key != cell.name ? key : "";
    cell.art = read_artwork(json, project.sources[cell.source], folder);
    if (const std::optional<JsonField> own = json.find("replacement")) {
        cell.original = {read_artwork(*own, project.sources[cell.source], folder), read_fingerprint(*own)};
        cell.swap_with_original();
    }
    if (json.find("mips")) {
        Settings own = project.settings;
        read_group(json.find("mips"), SettingGroup::Mips, SettingsOf::Cell, own);
        cell.filtering = own.mips.filtering();
    }
    for (const JsonField& place : json.items_at("places")) {
        const std::vector<JsonField> values = place.items(3);
        cell.places.push_back({values[0].integer(0, most_cells), values[1].integer(0, max_image_side),
                               values[2].integer(0, max_image_side)});
    }
    return cell;
}

}  // namespace mipwright
