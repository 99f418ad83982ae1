#pragma once

#include "export_job.h"

namespace mipwright {

// The mod's texture files, each with its turn and tint in its texels.
class LuantiTextures {
public:
    struct Tile {
        Json definition;
        Size size;  // Of one frame.
    };

    LuantiTextures(ExportJob& job, std::string mod) : job_(job), mod_(std::move(mod)) {}

    [[nodiscard]] Tile tile(int index, const Face& face, bool may_move);
    void add_files() const;

private:
    struct File {
        std::vector<int> frames;
        Face face;
        Size size;
    };

    ExportJob& job_;
    std::string mod_;
    std::map<std::string, File> files_;
};

}  // namespace mipwright
