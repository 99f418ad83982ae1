#pragma once

#include "shell/file_commands.h"

namespace mipwright {

// Starting an atlas from a source, and adding to one.
class SourceCommands {
public:
    explicit SourceCommands(FileCommands& files) : files_(files) {}

    void run(Command command);
    // Asks whether they are to join the atlas, where they could.
    // One image replaces the picture of the cell or the level that it lands on.
    void drop(const std::vector<Path>& paths, const Frame& frame);

private:
    void browse_for_source(SourceKind kind);
    void offer_to_add(const std::vector<Path>& paths);
    void browse_to_add(Command command);
    void browse_for_base(BrowseRequest::Kind kind);
    void browse_for_ids();
    void offer_ids(const Path& table);
    void replace_picture_of(CellId cell, const Path& file);
    void browse_to_repoint();
    void run_on_selection(Command command);

    FileCommands& files_;
};

}  // namespace mipwright
