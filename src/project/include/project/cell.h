#pragma once

#include <map>
#include <optional>
#include <set>

#include "base/error.h"
#include "base/geometry.h"
#include "blocks/appearance.h"
#include "mips/map_names.h"
#include "project/fingerprint.h"
#include "project/unknown_keys.h"

namespace mipwright {

// A picture that is laid over a cell's own, such as the grass on a block's side.
struct Overlay {
    Path file;
    Tint tint = no_tint;
    std::optional<Tint> own_tint;  // The user's, which outlasts a sync.
    std::string cell;              // In place of a file, the `uid` of a cell that the user has laid on.

    [[nodiscard]] Tint shown_tint() const { return own_tint.value_or(tint); }
    bool operator==(const Overlay&) const = default;
};

// Another frame of the same strip, mixed in.
struct FrameBlend {
    int x = 0;
    int y = 0;
    int percent = 0;

    bool operator==(const FrameBlend&) const = default;
};

// One piece of a grid that the user has cut a picture into, row by row.
struct Cut {
    static constexpr int most_pieces = 4096;

    int columns = 1;
    int rows = 1;
    int index = 0;

    [[nodiscard]] Rect piece_of(Rect whole) const;
    bool operator==(const Cut&) const = default;
};

// Where a cell's texels come from. Its files count from its source's folder.
struct CellArt {
    Path file;             // Empty in a sheet.
    Rect rect;             // The cell's part of the image; for a whole tile, its size when it was taken in.
    bool is_part = false;  // Otherwise the cell is the whole image, whatever size that has now.
    bool gone = false;     // The source no longer has it.
    std::optional<Tint> clear_colour;
    std::vector<Overlay> overlays;
    std::map<MapRole, Path> maps;
    std::optional<FrameBlend> blend;
    int joined = 0;  // A mask of the neighbours towards which its border is taken off: see blocks/joined_tiles.h.
    Cut cut;
    Tint tint = no_tint;  // Of what lies under the overlays.
    bool is_own = false;  // The user chose `file`, so it is a whole path.

    [[nodiscard]] Rect blended_rect() const { return blend ? Rect{blend->x, blend->y, rect.width, rect.height} : rect; }
    [[nodiscard]] std::vector<Path> files() const;
    [[nodiscard]] bool is_layered() const;
    // Those that could serve another picture too.
    [[nodiscard]] std::map<MapRole, Path> whole_maps() const {
        return is_part || gone || cut != Cut() ? std::map<MapRole, Path>() : maps;
    }
    bool operator==(const CellArt&) const = default;
};

inline constexpr int longest_frame_milliseconds = 3'600'000;

struct AnimationFrame {
    CellId cell{};
    int milliseconds = 100;

    bool operator==(const AnimationFrame&) const = default;
};

// The corner of a cell's slot.
struct Place {
    int page = 0;
    int x = 0;
    int y = 0;

    bool operator==(const Place&) const = default;
};

// What a cell would show, had the user not replaced its picture. A sync keeps it up to date.
struct OriginalPicture {
    CellArt art;
    Fingerprint fingerprint;

    bool operator==(const OriginalPicture&) const = default;
};

struct Cell {
    CellId id{};
    std::string name;
    int source = 0;   // An index into the project's sources.
    std::string key;  // What its source knows it by. Empty: its name.
    CellArt art;
    Fingerprint fingerprint;             // Of its file.
    std::optional<Filtering> filtering;  // Empty: the project's.
    std::vector<AnimationFrame> frames;
    bool own_frames = false;    // The user set them, so a sync leaves them.
    std::vector<Place> places;  // Several where blocks on different pages use it.
    std::string uid;    // "stone~3fa9c1e2": its first name and `picture_mark`, so two branches agree on what it means.
    bool lost = false;  // A face names it, but a merge has dropped its entry. It is gone too.
    std::string made_from;  // The `uid` of the cell whose art it follows. Empty: its source lists it.
    bool pinned = false;    // No move or repack takes it from its place.
    std::optional<OriginalPicture> original;
    UnknownKeys unknown;

    [[nodiscard]] const std::string& source_key() const { return key.empty() ? name : key; }
    [[nodiscard]] const CellArt& original_art() const { return original ? original->art : art; }
    // For a cell whose picture is replaced: the original comes to the front, or goes back.
    void swap_with_original();
    // A joined tile or a stack of layers, which lasts only while something shows it.
    [[nodiscard]] bool is_derived() const { return !made_from.empty() && (art.joined != 0 || art.is_layered()); }
    // The same for cells that show the same part of the same texels.
    [[nodiscard]] std::string picture_mark() const;
    bool operator==(const Cell&) const = default;
};

// Whether the second list is the first, with some cells in other places.
[[nodiscard]] bool differ_only_in_places(const std::vector<Cell>& before, const std::vector<Cell>& after);

inline constexpr char uid_separator = '~';
// "NAME~MARK", or that with a number after it if it is taken. It is added to `taken`.
[[nodiscard]] std::string new_uid(std::string_view name, std::string_view mark, std::set<std::string>& taken);
// Eight digits that stand for `text`.
[[nodiscard]] std::string mark_of(std::string_view text);

}  // namespace mipwright
