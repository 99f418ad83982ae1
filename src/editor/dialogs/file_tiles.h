#pragma once

#include "panels/frame.h"
#include "pipeline/pictures.h"

#include <map>

namespace mipwright {

// Draws the files of a browser. Their thumbnails are made in the background, and only for those that are drawn.
class FileTiles {
public:
    static constexpr float height = 50;

    // Into the last item.
    void draw(Frame& frame, const Path& file, bool is_folder, bool is_usable);
    void forget() { known_ = std::make_shared<Known>(); }

private:
    // A job may outlive the browser. A file that cannot be read has no picture.
    using Known = std::map<Path, Thumbnail>;

    // Null until it is made.
    [[nodiscard]] const Thumbnail* thumbnail(Jobs& jobs, const Path& file);

    std::shared_ptr<Known> known_ = std::make_shared<Known>();
};

}  // namespace mipwright
