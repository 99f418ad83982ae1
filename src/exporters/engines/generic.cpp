#include "atlas/lookup.h"
#include "base/parallel.h"
#include "base/text.h"
#include "block_rows.h"
#include "literals.h"

#include <fmt/compile.h>
#include <fmt/format.h>

#include <cmath>

namespace mipwright {
namespace {

std::string blocks_csv(const ExportJob& job) {
    constexpr std::array roles{FaceRole::Top, FaceRole::Bottom, FaceRole::Side};
    std::string text = "id,name,shape,alpha_mode,page,index,top_cell,bottom_cell,side_cell\n";
    for (const TableBlock& block : job.table.blocks) {
        text += fmt::format("{},{},{},{},{},{}", block.id, csv_field(block.name), block.shape().name,
                            name_in(alpha_mode_names, block.alpha_mode), block.page, block.first_row());
        for (const FaceRole role : roles) {
            text += ',';
            text += csv_field(job.table.cells[block.cell_for(role)].name);
        }
        text += '\n';
    }
    return text;
}

// A compiler may warn of a double that is made a float, but not of a whole number.
void append_floats(std::initializer_list<float> values, std::string& text) {
    text += '{';
    for (const float value : values) {
        fmt::format_to(std::back_inserter(text), FMT_COMPILE("{}"), value);
        text += value == std::trunc(value) ? "," : "f,";
    }
    text.back() = '}';
    text += ',';
}

void set_corner_data(ExportJob& job) {
    std::vector<std::string> corners(job.shapes.size());
    std::vector<std::size_t> counts(corners.size());
    parallel_for(corners.size(), [&](std::size_t index) {
        for (const auto& [at, normal, uv, patch] : corners_of(*job.shapes[index])) {
            std::string& text = corners[index];
            text += '{';
            append_floats({at.x, at.y, at.z}, text);
            append_floats({normal.x, normal.y, normal.z}, text);
            append_floats({uv.x, uv.y}, text);
            fmt::format_to(std::back_inserter(text), FMT_COMPILE("{},0}},\n"), patch);
            ++counts[index];
        }
    });
    std::string all;
    std::string spans;
    std::size_t first = 0;
    for (std::size_t index = 0; index < corners.size(); ++index) {
        all += corners[index];
        spans += fmt::format("    {{{}, {}, {}}},\n", first, counts[index], job.shapes[index]->patches.size());
        first += counts[index];
    }
    job.data.set("corners", all);
    job.data.set("corner_spans", spans);
}

void export_generic(ExportJob& job) {
    std::string cells;
    for (const TableCell& cell : job.table.cells) {
        const UvRect uv = cell.uv.from(job.origin);
        cells +=
            fmt::format("    {{{}, {}, {{{}f, {}f, {}f, {}f}}}},\n", cell.page, cell.layer, float_literal(uv.u_min),
                        float_literal(uv.v_min), float_literal(uv.u_max), float_literal(uv.v_max));
    }
    std::string faces;
    for (const LookupRow& row : lookup_rows(job.table)) {
        std::array<int, patches_per_row> own{};
        for (int place = 0; place < patches_per_row; ++place) {
            own.at(place) = row.block->index_of(row.face(place).cell);
        }
        fmt::format_to(std::back_inserter(faces), "    {{{}}},\n", fmt::join(own, ", "));
    }
    std::string shapes;
    for (const Shape* shape : job.shapes) {
        shapes += c_literal(shape->name) + ",\n";
    }
    job.data.set("cells", cells);
    job.data.set("faces", faces);
    job.data.set("shapes", shapes);
    set_corner_data(job);
    set_demo_data(job, true);
    set_block_data(job, c_literal);
    job.add("blocks.csv", blocks_csv(job));
    job.render("blocks.h", texts::blocks_h_in);
    job.render("blocks_mesh.h", texts::blocks_mesh_h_in);
    job.add("blocks.glsl", job.shader(ShaderLanguage::Glsl));
    job.render("grid.json", texts::grid_json);
}

}  // namespace

Exporter generic_exporter() {
    return {.add_files = export_generic, .readme = texts::generic_md, .formats = {}, .lights_blocks = false};
}

}  // namespace mipwright
