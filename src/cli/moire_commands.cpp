#include "analysis/audit.h"
#include "analysis/baseline.h"
#include "base/text.h"
#include "commands.h"
#include "importers/mesh_files.h"
#include "pipeline/library.h"
#include "pipeline/project_files.h"
#include "platform/files.h"
#include "printing.h"
#include "render/gl_driver.h"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <algorithm>

namespace mipwright {
namespace {

Gpu gpu_for(const Arguments& arguments) {
    return {arguments.uses_driver ? open_gl_driver() : nullptr};
}

std::string scores_line(const Scores& scores) {
    return fmt::format("error {:.1f} ({}): aliasing {:.1f}, blur {:.1f}, shimmer {:.1f}, brightness {:+.1f}",
                       scores.error, rating_of(scores.error), scores.aliasing, scores.blur, scores.shimmer,
                       std::round(scores.brightness_shift * 10) / 10 + 0.0);
}

void print_findings(const Checked& checked) {
    const std::vector<Finding> findings = findings_of(checked);
    for (const Finding& finding : findings) {
        fmt::print("  - {}\n    {}{}\n", finding.fault, finding.remedy,
                   finding.bytes > 0 ? fmt::format(" That saves {}.", byte_count(finding.bytes)) : "");
    }
    if (findings.empty()) {
        fmt::print("  Nothing stands out.\n");
    }
}

void print_remarks(const Checked& checked) {
    print_diagnostics(checked.role.notes(checked.file));
    print_diagnostics(checked.warnings);
}

void print_check(const Checked& checked) {
    fmt::print("{}\n  {}\n  {}\n", checked.file.string(), sampler_text(checked), scores_line(checked.worst().scores));
    if (checked.is_atlas || checked.parts.size() > 1) {
        fmt::print("  That is {}, the worst of {}.\n", checked.worst().name,
                   counted(checked.parts.size(), checked.is_atlas ? "cell" : "layer"));
    }
    if (is_cut_out(checked.worst().alpha_mode)) {
        fmt::print("  Coverage from near to far, as drawn (and true):");
        const DetailedScores& scores = checked.worst().scores;
        for (int band = 0; band < distance_bands; ++band) {
            const auto [drawn, truth] = scores.coverage.at(band);
            fmt::print("{}", scores.is_seen.at(band) ? fmt::format(" {:.0f}% ({:.0f})", 100 * drawn, 100 * truth) : "");
        }
        fmt::print("\n");
    }
    if (checked.on_model) {
        fmt::print("  {}\n", checked.on_model->summary());
    }
    if (checked.footprint) {
        fmt::print("  {} on the GPU, as {}\n", byte_count(checked.footprint->gpu_bytes),
                   name_of(checked.footprint->format));
    }
    print_findings(checked);
}

void print_memory(const Audit& result, Target target) {
    fmt::print("GPU memory on {}, and what of it could be saved\n", name_in(target_names, target));
    for (const auto& [name, folder] : result.memory()) {
        fmt::print("  {:>10}  {:>10}  {} ({})\n", byte_count(folder.gpu_bytes), byte_count(folder.saving),
                   name.empty() ? "in all" : name, counted(folder.textures, "texture"));
    }
}

std::string flags_of(const Filtering& filtering, Wrap wrap) {
    return fmt::format("--filter {} --filter-width {}{}{} --wrap {}", name_in(filter_names, filtering.filter),
                       filtering.filter_width,
                       filtering.sharpen.empty() ? "" : fmt::format(" --sharpen {}", fmt::join(filtering.sharpen, ",")),
                       filtering.alpha_coverage ? fmt::format(" --alpha-coverage {}", *filtering.alpha_coverage) : "",
                       name_in(wrap_names, wrap));
}

void print_tuning(const Tuned& tuned, const Path& file, Wrap wrap) {
    fmt::print("{}\n  {}\n  before: {}\n  after:  {}\n  {}\n", file.string(), sampler_text(tuned.before),
               scores_line(tuned.before.worst().scores), scores_line(tuned.after.worst().scores), tuned.summary());
    if (tuned.edit.filtering) {
        fmt::print("  The mips are made with {}\n", flags_of(*tuned.edit.filtering, wrap));
    } else if (!tuned.edit.cells.empty()) {
        fmt::print("  New filter settings for {} of {}.\n", tuned.edit.cells.size(),
                   counted(tuned.after.parts.size(), "cell"));
    }
    fmt::print("{}", tuned.cures.empty() ? "" : "  Remedies, the best for its cost first:\n");
    for (const Cure& cure : tuned.cures) {
        fmt::print("    {:<24} error {:5.1f}{}, up to {}{}{}\n", cure.name, cure.error,
                   cure.coverage_miss > 0 ? fmt::format(", coverage off by {:.0f} points", 100 * cure.coverage_miss)
                                          : "",
                   counted(cure.reads, "read"), cure.flags.empty() ? "" : ": ", cure.flags);
    }
    fmt::print("  What is left:\n");
    print_findings(tuned.after);
}

void write_report(const Audit& result, const Arguments& arguments) {
    std::vector<Path> inputs;
    for (const Checked& checked : result.checked) {
        inputs.push_back(checked.file);
    }
    require_not_an_input(arguments.report, inputs);
    Progress progress;
    StagedFiles staged;
    staged.add(arguments.report, report_page(result, arguments.inputs.front(), progress));
    print_written({staged.commit()}, arguments.json);
}

void require_within_limit(const Audit& result, double limit) {
    std::vector<std::string> over;
    for (const Checked& checked : result.checked) {
        if (const double error = checked.reported_error(); error > limit) {
            over.push_back(fmt::format("{} ({})", checked.file.string(), error));
        }
    }
    if (!over.empty()) {
        throw LimitExceeded({}, fmt::format("the error is above the limit of {} in {}", limit, fmt::join(over, ", ")));
    }
}

void tune_textures_of(const Project& project, TuneOptions options, const FileAsFound& output,
                      const Arguments& arguments, ImageCache& images) {
    std::vector<LooseTexture> textures;
    const std::vector<Tuned> all = with_progress_bar([&](Progress& progress) {
        options.model = views_of_scene(project, images, progress);
        textures = list_library(project, progress).textures(project);
        return tune_textures(textures, options, images, progress);
    });
    if (all.empty()) {
        throw InputError(arguments.inputs.front(), "it has no images to tune");
    }
    print_diagnostics(options.model ? options.model->mesh->warnings : Diagnostics());
    Project tuned = project;
    for (const Tuned& one : all) {
        tuned = edited(tuned, one.edit);
    }
    OutputFiles written;
    if (!arguments.output.empty()) {
        output.replace_with(tuned);
        written.files = {arguments.output};
    }
    for (std::size_t index = 0; index < all.size(); ++index) {
        print_remarks(all[index].before);
        if (!arguments.json) {
            print_tuning(all[index], textures[index].path, textures[index].mips.tiling());
        }
    }
    if (arguments.json) {
        fmt::print("{}", json_text(to_json(all, textures, arguments.inputs.front())));
    }
    print_written(written, arguments.json);
}

}  // namespace

void run_check(const Arguments& arguments) {
    if (!arguments.report.empty() && !lower_case_extension(arguments.report).starts_with(".htm")) {
        throw InputError(arguments.report, "the report is a web page", "end its name in .html");
    }
    const std::optional<Baseline> baseline =
        arguments.baseline.empty() ? std::nullopt : std::optional<Baseline>(arguments.baseline);
    const CheckExtras extras{.pictures = !arguments.report.empty(), .gpu = gpu_for(arguments)};
    const Audit result = with_progress_bar(
        [&](Progress& progress) { return audit(arguments.inputs.front(), arguments.overrides, extras, progress); });
    print_diagnostics(result.left_out);
    for (const Checked& checked : result.checked) {
        for (const Checked& subject : checked.subjects()) {
            print_remarks(subject);
            if (!arguments.json) {
                print_check(subject);
            }
        }
    }
    if (result.is_folder && result.target && !arguments.json) {
        print_memory(result, *result.target);
    }
    if (!arguments.report.empty()) {
        write_report(result, arguments);
    }
    if (arguments.json) {
        fmt::print("{}", json_text(to_json(result)));
    }
    auto failures = result.failures;
    std::erase_if(failures, [&](const auto& failure) {
        const bool is_old = baseline && baseline->has_failed_before(failure.first);
        print_diagnostics(Diagnostics(is_old ? 1 : 0, failure.second.as_warning("so it was in the baseline")));
        return is_old;
    });
    throw_failures(failures, result.checked.size() + result.failures.size());
    if (baseline) {
        const Diagnostics worse = baseline->regressions(result, arguments.max_error);
        print_diagnostics(worse);
        if (!worse.empty()) {
            throw LimitExceeded({}, fmt::format("worse than the baseline: {}", counted(worse.size(), "file")));
        }
    } else if (arguments.max_error) {
        require_within_limit(result, *arguments.max_error);
    }
}

void run_tune(const Arguments& arguments) {
    const Path& file = arguments.inputs.front();
    const bool holds_bias = find_override(arguments.overrides, setting_with("lod_bias")) != nullptr;
    const TuneOptions options{holds_bias, gpu_for(arguments)};
    const bool is_library = is_folder(file) || has_mesh_extension(file);
    const bool is_project = is_library || is_project_file(file);
    const FileAsFound output(is_project ? arguments.output : Path());
    ImageCache images;
    Progress progress;
    Project project = is_library   ? load_library(resolved(file), arguments.overrides, images, progress)
                      : is_project ? load_project(file, arguments.overrides)
                                   : Project();
    if (is_project && !arguments.force) {
        require_no_other_project(arguments.output, project);
    }
    if (project.has_only_textures() || is_library) {
        tune_textures_of(project, options, output, arguments, images);
        return;
    }
    const LooseTexture texture = texture_with(file, arguments.overrides);
    if (!is_project && !arguments.output.empty()) {
        // A name that cannot be written should not wait for the search.
        static_cast<void>(first_mips_files({{texture}, arguments.output}));
    }
    Tuned tuned = with_progress_bar([&](Progress& shown) {
        return naming_file(file, [&] {
            return is_project ? tune_project(project, options, images, shown)
                              : tune_texture(texture, options, images, shown);
        });
    });
    tuned.before.file = tuned.after.file = file;
    project = edited(project, tuned.edit);

    OutputFiles written;
    if (is_project && !arguments.output.empty()) {
        output.replace_with(project);
        written.files = {arguments.output};
    } else if (!arguments.output.empty()) {
        LooseTexture result = tuned.edit.applied_to(texture);
        result.mips.keep_mips = tuned.after.as_stored;
        written = write_mips({{result}, arguments.output}, images, progress);
    }
    const MipSettings& start = is_project ? project.settings.mips : texture.mips;
    if (written.files.empty() || is_project) {
        print_remarks(tuned.before);
    }
    arguments.json ? fmt::print("{}", json_text(to_json(tuned, start, project)))
                   : print_tuning(tuned, file, start.tiling());
    print_written(written, arguments.json);
}

}  // namespace mipwright
