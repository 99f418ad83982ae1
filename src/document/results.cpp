#include "document/results.h"

#include "ops/project_ops.h"

#include <fmt/core.h>

namespace mipwright {

void Results::update(const Project& project, const Selection& selection) {
    update_atlas(project);
    update_table(project);
    update_inspected(project, selection);
    update_measures(selection);
}

Freshness Results::freshness(bool is_current, Jobs::Slot slot) const {
    if (is_current) {
        return Freshness::Current;
    }
    return jobs_.is_running(slot) ? Freshness::Updating : Freshness::Stale;
}

Freshness Results::inspected_freshness() const {
    const bool needs_atlas = inspect_request_ && inspect_request_->subject.kind != Subject::Kind::Texture;
    return needs_atlas && !atlas_is_current_ ? atlas_freshness()
                                             : freshness(inspected_is_current_, Jobs::Slot::Inspect);
}

void Results::refresh() {
    bake_request_.reset();
    inspect_request_.reset();
    // What is still wrong will be reported again.
    for (Warnings* reported : {&bake_warnings_, &bake_errors_}) {
        for (const std::string& text : std::exchange(*reported, {})) {
            notices_.dismiss(text);
        }
    }
}

void Results::clear() {
    refresh();
    jobs_.cancel(Jobs::Slot::Bake);
    jobs_.cancel(Jobs::Slot::Inspect);
    jobs_.cancel(Jobs::Slot::Measure);
    table_request_.reset();
    atlas_.reset();
    table_.reset();
    inspected_.reset();
    atlas_is_current_ = true;
}

void Results::update_atlas(const Project& project) {
    BakeRequest request{project.sources, project.cells, BakeSettings::of(project.settings)};
    if (project.cells->empty() || request == bake_request_) {
        return;
    }
    bake_request_ = std::move(request);
    atlas_is_current_ = false;

    const auto take = [this](const BakeReport& report) {
        atlas_ = report.atlas;
        atlas_is_current_ = true;
        // Each change of a setting bakes again, and would bring back what the user has dismissed.
        Warnings errors;
        for (const InputError& error : report.errors) {
            errors.emplace_back(error.what());
        }
        if (std::exchange(bake_warnings_, report.warnings) != report.warnings) {
            notices_.post_all(Notice::Kind::Warning, report.warnings);
        }
        if (std::exchange(bake_errors_, errors) != errors) {
            notices_.post_all(Notice::Kind::Error, errors);
        }
    };
    jobs_.replace(
        Jobs::Slot::Bake, "Baking the atlas",
        [project, images = images_, take](Progress& progress) -> Jobs::Finish {
            return [take, report = bake_project(project, *images, progress)] { take(report); };
        },
        notices_.error_poster());
}

void Results::update_table(const Project& project) {
    TableRequest request{atlas_, project.blocks, project.settings};
    if (atlas_ && request != table_request_) {
        table_request_ = std::move(request);
        table_ = std::make_shared<const BlockTable>(make_block_table(project, *atlas_));
    }
}

Results::InspectRequest Results::inspect_request(const Project& project, const Selection& selection) const {
    const Subject& subject = selection.subject;
    if (subject.kind == Subject::Kind::Texture) {
        LooseTexture texture = *project.find_texture(subject.texture);
        texture.sampler = {};  // It changes no texel.
        return {.subject = subject,
                .name = subject.texture.filename().string(),
                .texture = texture,
                .layer = selection.layer};
    }
    if (subject.kind == Subject::Kind::Nothing || !table_) {
        return {};
    }
    InspectRequest request{subject, "Atlas page", BakeSettings::of(project.settings), atlas_};
    if (subject.kind == Subject::Kind::Block) {
        const TableBlock& block = table_->blocks[table_->index_of(selection.block.value()).value()];
        request.name = block.name;
        request.cells = {block.faces[selection.face], block.faces[block.shape->face_for(FaceRole::Top)],
                         block.faces[block.shape->face_for(FaceRole::Side)]};
    }
    return request;
}

Inspected Results::inspect(const InspectRequest& request, ImageCache& images, Progress& progress) {
    if (request.subject.kind == Subject::Kind::Block) {
        const auto of_cell = [&](int cell) {
            const Texture source = request.atlas->cells[cell].texture();
            return inspect_image(source, request.atlas->mips_for(cell), progress);
        };
        return {request.subject, request.name, of_cell(request.cells[0]), of_cell(request.cells[1]),
                of_cell(request.cells[2])};
    }
    const Inspection one = request.subject.kind == Subject::Kind::Page
                               ? inspect_chain(request.atlas->pages.front(), request.atlas->plain_pages.front(),
                                               request.settings.mips, progress)
                               : inspect_file(request.texture, request.layer, images, progress);
    return {request.subject, request.name, one, one, one};
}

void Results::update_inspected(const Project& project, const Selection& selection) {
    const InspectRequest request = inspect_request(project, selection);
    if (request == inspect_request_) {
        return;
    }
    inspect_request_ = request;
    jobs_.cancel(Jobs::Slot::Measure);
    inspected_is_current_ = request.subject.kind == Subject::Kind::Nothing;
    if (inspected_is_current_) {
        jobs_.cancel(Jobs::Slot::Inspect);
        inspected_.reset();
        return;
    }
    jobs_.replace(
        Jobs::Slot::Inspect, fmt::format("Making the mips of {}", request.name),
        [this, request, images = images_](Progress& progress) -> Jobs::Finish {
            return [this, result = std::make_shared<const Inspected>(inspect(request, *images, progress))] {
                inspected_ = result;
                inspected_is_current_ = true;
            };
        },
        [this](const std::string& error) {
            inspected_.reset();
            notices_.post(Notice::Kind::Error, error);
        });
}

bool Results::is_measuring() const {
    return jobs_.is_running(Jobs::Slot::Measure) || jobs_.is_running(Jobs::Slot::Inspect) ||
           measured_.lock() != inspected_;
}

void Results::update_measures(const Selection& selection) {
    if (!selection.wants_measures || !inspected_ || jobs_.is_running(Jobs::Slot::Inspect) ||
        measured_.lock() == inspected_) {
        return;
    }
    measured_ = inspected_;
    measures_.reset();
    jobs_.replace(
        Jobs::Slot::Measure, fmt::format("Measuring {}", inspected_->name),
        [this, inspected = inspected_](Progress& progress) -> Jobs::Finish {
            return [this, result = std::make_shared<const Measures>(measure(inspected->main, progress))] {
                measures_ = result;
            };
        },
        notices_.error_poster());
}

}  // namespace mipwright
