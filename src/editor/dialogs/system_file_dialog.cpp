#include "dialogs/dialogs.h"

namespace mipwright {
namespace {

// Stands in the editor while the system's dialog is open.
class SystemFileDialog : public Dialog {
public:
    SystemFileDialog(BrowseRequest request, std::future<std::vector<Path>> answer)
        : Dialog(request.title, 480), request_(std::move(request)), answer_(std::move(answer)) {}

    void draw(Frame& frame) override {
        wrapped_text("Choose in the window that has opened. " + request_.note, colour::quiet_text);
        frame.animating = true;
        if (answer_.wait_for(std::chrono::milliseconds(30)) != std::future_status::ready) {
            return;
        }
        close();
        if (const std::vector<Path> paths = answer_.get(); paths.size() > 1) {
            request_.on_all_images(paths);
        } else if (!paths.empty()) {
            request_.on_chosen(paths.front());
        }
    }

private:
    BrowseRequest request_;
    std::future<std::vector<Path>> answer_;
};

}  // namespace

std::unique_ptr<Dialog> file_browser(BrowseRequest request) {
    auto answer = ask_for_files({request.kind, request.title, request.main_label, request.folder, request.name,
                                 request.extensions, request.on_all_images != nullptr});
    if (!answer) {
        return own_file_browser(std::move(request));
    }
    return std::make_unique<SystemFileDialog>(std::move(request), std::move(*answer));
}

}  // namespace mipwright
