#include "panels/frame.h"

namespace mipwright {

bool Frame::allows(Command command) const {
    if (info_of(command).only_in.value_or(workspace) != workspace) {
        return false;
    }
    switch (command) {
    case Command::AddFile:
    case Command::AddFolder:
        return !project.cells->empty() && !project.keeps_layout();
    case Command::AddBase:
        return std::ranges::count(project.sources, SourceKind::Pack, &Source::kind) > 0;
    case Command::CombineBlocks:
        return !selection.also.empty();
    case Command::Sync:
    case Command::ImportIds:
    case Command::ShowBlock:
    case Command::ShowLayout:
    case Command::ShowSources:
    case Command::ShowIds:
    case Command::Export:
    case Command::ExportAll:
    case Command::AddBlock:
    case Command::AssignTool:
        return !project.cells->empty();
    case Command::NextState:
    case Command::ExportIds:
    case Command::DuplicateBlock:
    case Command::RenameBlock:
    case Command::DeleteBlock:
    case Command::FindBlock:
    case Command::SelectAll:
    case Command::Terrain:
    case Command::ShowEveryBlock:
    case Command::PaintTool:
    case Command::FillTool:
        return !project.blocks->empty();
    case Command::CopyCommandLine:
        return !project.cells->empty() || (workspace != Workspace::Atlas && !project.textures.empty());
    case Command::ExportMips:
        return selection.subject.kind == Subject::Kind::Texture;
    case Command::Tune:
        return results.inspected() && results.inspected_freshness() == Freshness::Current &&
               lab.tuning_progress() == nullptr;
    case Command::StopTuning:
        return lab.tuning_progress() != nullptr;
    case Command::ClearGrid:
        return !project.instances->empty();
    default:
        return true;
    }
}

void Frame::show(const Mention& subject) {
    switch (subject.kind) {
    case Mention::Kind::Texture:
        selection.subject = {Subject::Kind::Texture, subject.texture};
        commands.push_back(Command::ShowMips);
        break;
    case Mention::Kind::Block:
        selection.select_block(subject.block, subject.face);
        commands.push_back(Command::ShowBlock);
        break;
    case Mention::Kind::Sources:
        commands.push_back(Command::ShowSources);
        break;
    case Mention::Kind::Layout:
        commands.push_back(Command::ShowLayout);
        break;
    }
}

void Frame::command_button(Command command, bool icon_only, float width) {
    Button look = button_for(command);
    look.enabled = allows(command);
    look.icon_only = icon_only;
    look.width = width;
    if (button(look)) {
        commands.push_back(command);
    }
}

}  // namespace mipwright
