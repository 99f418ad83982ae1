#pragma once

#include "library_workspace/texture_list.h"

namespace mipwright {

class LibraryWorkspace : public WorkspaceView {
public:
    void draw(Frame& frame) override;
    void run(Command command, Frame& frame) override;

private:
    void draw_toolbar();
    void draw_grid(Frame& frame);

    TextureList list_;
    std::optional<TextureFilter> scrolled_for_;
    std::set<std::string, std::less<>> open_folders_{""};
    bool focuses_search_ = false;
};

}  // namespace mipwright
