#include "block_rows.h"

#include "literals.h"

#include <algorithm>

namespace mipwright {

void set_block_data(ExportJob& job, const std::function<std::string(const std::string&)>& literal) {
    const std::vector<std::string> identifiers = block_identifiers(job.table);
    kainjow::mustache::list blocks;
    std::string weights;
    for (const TableBlock& block : job.table.blocks) {
        const std::size_t index = blocks.size();
        blocks.emplace_back(
            kainjow::mustache::object{{"identifier", identifiers[index]},
                                      {"id", std::to_string(block.id)},
                                      {"name", literal(block.name)},
                                      {"shape", std::to_string(&block.shape() - all_shapes().data())},
                                      {"page", std::to_string(block.page)},
                                      {"alpha_mode", std::to_string(static_cast<int>(block.alpha_mode))},
                                      {"index", std::to_string(block.first_row)},
                                      {"variants", std::to_string(block.appearance->variants.size())}});
        for (const Variant& variant : block.appearance->variants) {
            weights += std::to_string(variant.weight) + (index % 32 == 31 ? ",\n" : ",");
        }
    }
    job.data.set("block_count", std::to_string(blocks.size()));
    job.data.set("blocks", blocks);
    job.data.set("weights", weights);
}

void draw_coverage_as_cutout(ExportJob& job) {
    if (std::ranges::count(job.table.blocks, AlphaMode::Coverage, &TableBlock::alpha_mode) > 0) {
        job.warn(std::string("blocks with alpha to coverage are drawn as ") +
                 (job.table.sampler.reads > 0 ? "dithered cut-outs" : "cut-outs"));
    }
}

}  // namespace mipwright
