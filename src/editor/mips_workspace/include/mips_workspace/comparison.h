#pragma once

#include "panels/texel_picture.h"
#include "panels/wipe.h"

namespace mipwright {

// One level of one of an inspection's chains.
struct ShownLevel {
    Version version = Version::Made;
    int level = 0;
};

// Sets the chain that we make against another of the same image, or against another file.
class Comparison {
public:
    // The chain whose levels are stepped through.
    [[nodiscard]] Version leading(const Inspection& inspection) const;
    [[nodiscard]] std::optional<Version> other(const Inspection& inspection) const;

    void flip();
    void draw_toolbar(Frame& frame, const Inspection* inspection);

    // The part of the view that one picture is laid out in: the half under the pointer, when two stand side by side.
    [[nodiscard]] Viewport canvas(const Viewport& view, const Inspection& inspection) const;
    // Moves the wipe, or flips at a click. Returns whether the left button is taken.
    bool use_pointer(const Viewport& view, const Inspection& inspection);

    // `lead` fills the canvas with a level of the leading chain. Returns what is under the pointer.
    ShownLevel show(Frame& frame, const Inspection& inspection, const TexelView& lead, const Viewport& view);

private:
    enum class Mode { Beside, Wipe, Flip, Difference };

    void choose_other(Frame& frame, const Inspection* inspection);
    void choose_file(Frame& frame) const;
    [[nodiscard]] int split_in(const Viewport& view) const;
    [[nodiscard]] std::vector<TexelView> views_of(TexelView made, int other_level, const Viewport& view) const;
    void draw_captions(const Frame& frame, const Inspection& inspection, ShownLevel other, const Viewport& view) const;

    std::optional<Version> wanted_;
    Path compared_;
    Mode mode_ = Mode::Wipe;
    Wipe wipe_;
    bool flipped_ = false;
    float gain_ = 8;
    TexelPicture picture_;
};

// "Stored", "Ours" and so on.
[[nodiscard]] std::string_view label_of(Version version);

}  // namespace mipwright
