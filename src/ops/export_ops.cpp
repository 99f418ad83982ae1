#include "ops/export_ops.h"

#include "depfile.h"
#include "exporters/exporters.h"
#include "ops/project_ops.h"

#include <algorithm>
#include <fstream>

namespace mipwright {
namespace {

using FileState = ExportPreview::State;

FileState state_of(const Path& file, std::span<const ByteSpan> parts, std::size_t size) {
    const FileStamp stamp = stamp_of(file);
    if (!stamp.exists || static_cast<std::size_t>(stamp.bytes) != size) {
        return stamp.exists ? FileState::Changed : FileState::New;
    }
    std::ifstream stream(file, std::ios::binary);
    std::string piece(std::size_t{1} << 18U, '\0');
    for (ByteSpan rest : parts) {
        for (std::size_t length = 0; !rest.empty(); rest = rest.subspan(length)) {
            length = std::min(rest.size(), piece.size());
            if (!stream.read(piece.data(), static_cast<std::streamsize>(length)) ||
                as_text(rest.first(length)) != std::string_view(piece).substr(0, length)) {
                return FileState::Changed;
            }
        }
    }
    return FileState::Same;
}

bool is_the_users_own(const Path& file) {
    std::string first_line;
    return std::getline(std::ifstream(file), first_line) && first_line.find(export_mark) == std::string::npos;
}

struct PlannedExport {
    Export made;
    ExportPreview preview;  // Its files follow those that are made.
    Warnings notes;
};

PlannedExport plan_export(Project project, const ExportTarget& target, ImageCache& images, Progress& progress) {
    project.settings.exports = target.settings;
    const Warnings fitted = fit_to_engine(project.settings);
    const BakeReport baked = bake_whole(project, images, progress);
    const BlockTable table = make_block_table(project, *baked.atlas);
    PlannedExport plan{make_export(project, table, target.user_template, progress)};
    plan.notes = baked.atlas->role.notes("the atlas");
    Warnings& warnings = plan.preview.warnings;
    for (const Warnings& more : {baked.warnings, table.warnings, fitted, plan.made.warnings}) {
        append(warnings, more);
    }
    std::erase_if(plan.made.files, [&](const ExportFile& file) {
        const bool stays = file.has_a_common_name() && is_the_users_own(target.folder / file.name);
        if (stays) {
            warnings.push_back(message(target.folder / file.name, "left as it is, since we did not write it"));
        }
        return stays;
    });
    for (const ExportFile& file : plan.made.files) {
        const std::size_t size = file.contents.size();
        plan.preview.files.push_back(
            {file.name, size, state_of(target.folder / file.name, file.contents.parts(), size)});
        progress.advance(0);
    }
    if (const Path old = target.folder / "blocks.json"; plan.preview.files.back().state == FileState::Changed &&
                                                        stamp_of(old).bytes > 0 &&
                                                        std::filesystem::is_regular_file(old)) {
        plan.preview.id_changes = id_changes(as_text(read_file(old)), table, old);
    }
    return plan;
}

}  // namespace

ExportPreview preview_export(const Project& project, const ExportTarget& target, ImageCache& images,
                             Progress& progress) {
    return plan_export(project, target, images, progress).preview;
}

Written export_project(const Project& project, const ExportRequest& request, ImageCache& images, Progress& progress) {
    const Path& folder = request.target.folder;
    const PlannedExport plan = plan_export(project, request.target, images, progress);
    if (request.keeps_ids && !plan.preview.id_changes.empty()) {
        throw InputError(plan.preview.id_changes.front() + "; nothing was written there, so use Export… to confirm it");
    }
    std::vector<Path> inputs = project.image_files();
    for (const Source& source : project.sources) {
        inputs.push_back(source.path);
    }
    inputs.insert(inputs.end(), {request.target.user_template, request.project_file});

    StagedFiles staged;
    const Dependencies dependencies = request.depfile.empty() ? Dependencies() : dependencies_among(inputs);
    if (!request.depfile.empty()) {
        require_not_an_input(request.depfile, inputs);
        staged.add(request.depfile, depfile_text(folder / "blocks.json", dependencies));
    }
    for (std::size_t index = 0; index < plan.made.files.size(); ++index) {
        if (const ExportFile& file = plan.made.files[index]; plan.preview.files[index].state != FileState::Same) {
            require_not_an_input(folder / file.name, inputs);
            staged.add(folder / file.name, file.contents.parts());
            progress.advance(0);
        }
    }
    Written written{.files = staged.commit(), .warnings = plan.preview.warnings, .notes = plan.notes};
    append(written.warnings, plan.preview.id_changes);
    bring_up_to_date(folder / "blocks.json", dependencies);
    return written;
}

Written write_id_table(const Project& project, const Path& file) {
    StagedFiles staged;
    staged.add(file, id_table_text(project));
    return {staged.commit()};
}

}  // namespace mipwright
