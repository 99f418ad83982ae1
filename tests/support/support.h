#pragma once

#include "atlas/block_table.h"
#include "project/edits.h"

#include <functional>
#include <random>
#include <string>
#include <vector>

namespace mipwright::testing {

inline constexpr TexelCodes red{255, 0, 0, 255};
inline constexpr TexelCodes green{0, 255, 0, 255};
inline constexpr TexelCodes blue{0, 0, 255, 255};
inline constexpr TexelCodes white{255, 255, 255, 255};
inline constexpr TexelCodes black{0, 0, 0, 255};

class TempFolder {
public:
    TempFolder();
    TempFolder(const TempFolder&) = delete;
    TempFolder& operator=(const TempFolder&) = delete;
    ~TempFolder();

    [[nodiscard]] const Path& path() const { return path_; }
    [[nodiscard]] Path operator/(const Path& name) const { return path_ / name; }

private:
    Path path_;
};

// Gives the same numbers with every standard library.
class Random {
public:
    explicit Random(unsigned seed) : engine_(seed) {}

    // Both ends are included.
    int between(int low, int high) { return low + static_cast<int>(engine_() % (high - low + 1)); }

    template <typename Item>
    const Item& one_of(const std::vector<Item>& items) {
        return items[between(0, static_cast<int>(items.size()) - 1)];
    }

private:
    std::mt19937 engine_;
};

[[nodiscard]] Image painted(Size size, const std::function<TexelCodes(int x, int y)>& paint,
                            PixelFormat format = PixelFormat::Rgba8);
[[nodiscard]] Image flat(Size size, const TexelCodes& colour);
[[nodiscard]] Image noise(Size size, Random& random, PixelFormat format = PixelFormat::Rgba8);

// 256 texels a side, in black and white: a checker of 8 texels, grid lines of 2 in every 16, and stripes of 4.
[[nodiscard]] std::array<Image, 3> moire_patterns();

void write_png(const Path& file, const Image& image);
[[nodiscard]] Texture read_texture(const Path& file);
void write_text(const Path& file, const std::string& text);
[[nodiscard]] std::string text_of(const Path& file);

// Writes blue.png, green.png and red.png, which become blocks 1, 2 and 3. Returns the folder.
Path write_three_tiles(const Path& folder);

// A cube with the ID N + 1 for cell N, named "cell_N" and "block_N". Its images are nowhere.
[[nodiscard]] Project project_of(int cell_count);

struct Baked {
    Project project;
    BakedAtlas atlas;
    BlockTable table;
};
[[nodiscard]] Baked baked(const std::vector<Image>& cells, const Settings& settings = {});

[[nodiscard]] ChangeFaces assign_face(BlockId block, int cube_face, CellId cell);
[[nodiscard]] RenumberBlocks set_block_id(BlockId block, BlockId id);
[[nodiscard]] std::vector<CellId> faces_of(const Project& project, BlockId block, int variant = 0);

// The message of the InputError that `work` throws, or "no error".
[[nodiscard]] std::string input_error_of(const std::function<void()>& work);

}  // namespace mipwright::testing
