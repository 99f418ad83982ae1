#include "luanti_textures.h"

#include "base/parallel.h"
#include "base/text.h"
#include "literals.h"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>

namespace mipwright {
namespace {

// Luanti shows every frame for as long, so a longer one is repeated.
std::vector<int> evenly_timed_frames(const BlockTable& table, int cell, int most) {
    int period = 0;
    int step = 0;
    for (const TableFrame& frame : table.cells[cell].frames) {
        period += frame.milliseconds;
        step = std::gcd(step, frame.milliseconds);
    }
    std::vector<int> frames(std::clamp(period / std::max(step, 1), 1, most));
    for (int index = 0; index < std::ssize(frames); ++index) {
        frames[index] = table.frame_at(cell, std::int64_t{period} * index / std::ssize(frames));
    }
    return frames;
}

}  // namespace

LuantiTextures::Tile LuantiTextures::tile(int index, const Face& face, bool may_move) {
    const TableCell& cell = job_.table.cells[index];
    const Size size = face.turns % 2 == 0 ? cell.rect.size() : Size{cell.rect.height, cell.rect.width};
    const std::vector<int> frames = evenly_timed_frames(job_.table, index, may_move ? max_image_side / size.height : 1);
    const std::string mark = content_mark(fmt::format("{} {} {} {} {}", job_.project.find_cell(cell.id)->uid,
                                                      face.turns, face.flip, tint_text(face.tint), frames.size() > 1));
    const std::string name = fmt::format("{}_{}_{}.png", mod_, lower_case(identifier_of(cell.name)), mark.substr(0, 8));
    files_.try_emplace(name, File{frames, face, size});
    Json definition{{"name", name}};
    if (frames.size() > 1) {
        const int period = std::transform_reduce(cell.frames.begin(), cell.frames.end(), 0, std::plus<>(),
                                                 std::mem_fn(&TableFrame::milliseconds));
        definition["animation"] = {{"type", "vertical_frames"},
                                   {"aspect_w", size.width},
                                   {"aspect_h", size.height},
                                   {"length", period / 1000.0}};
    }
    return {definition, size};
}

void LuantiTextures::add_files() const {
    std::vector<Image> pages;
    for (const TablePage& page : job_.table.pages) {
        pages.push_back(page.colour.picture());
    }
    const std::vector<std::pair<std::string, File>> files(files_.begin(), files_.end());
    std::vector<Bytes> pictures(files.size());
    parallel_for_parts("writing tiles", files.size(), job_.progress, [&](std::size_t index, Progress& part) {
        const File& file = files[index].second;
        Image strip({file.size.width, file.size.height * static_cast<int>(file.frames.size())}, PixelFormat::Rgba8);
        for (int frame = 0; frame < std::ssize(file.frames); ++frame) {
            const TableCell& cell = job_.table.cells[file.frames[frame]];
            paste(face_picture(pages[cell.page].view().region(cell.rect), file.face, file.size).view(), 0,
                  frame * file.size.height, strip);
        }
        pictures[index] = encode_png(strip.view(), part);
    });
    for (std::size_t index = 0; index < files.size(); ++index) {
        job_.result.files.push_back({"textures/" + files[index].first, ByteParts(std::move(pictures[index]))});
    }
}

}  // namespace mipwright
