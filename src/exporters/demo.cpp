#include "blocks/orientation.h"
#include "export_job.h"

#include <fmt/format.h>

namespace mipwright {

std::vector<DemoInstance> demo_instances(const ExportJob& job) {
    const BlockTable& table = job.table;
    std::vector<DemoInstance> instances;
    for (const Instance& instance : *job.project.instances) {
        DemoInstance& placed = instances.emplace_back(DemoInstance{instance, table.index_of(instance.block).value()});
        const TableBlock& block = table.blocks[placed.index];
        for (std::size_t face = 0; face < block.shape().faces.size(); ++face) {
            const std::optional<glm::ivec3> side = block.shape().faces[face].covers;
            const Instance* neighbour =
                side ? job.project.find_instance(instance.position +
                                                 glm::ivec3(rotation_of(instance.orientation) * glm::vec3(*side)))
                     : nullptr;
            const TableBlock* other =
                neighbour != nullptr ? &table.blocks[table.index_of(neighbour->block).value()] : nullptr;
            if (other != nullptr && other->shape().fills_its_place() && other->hides(block)) {
                placed.hidden_faces |= 1 << face;
            }
        }
    }
    return instances;
}

std::string demo_numbers(const ExportJob& job) {
    std::string numbers;
    for (const DemoInstance& one : demo_instances(job)) {
        numbers += fmt::format("{}{}, {}, {}, {}, {}, {}", numbers.empty() ? "" : ",\n", one.position.x, one.position.y,
                               one.position.z, one.block, one.orientation, one.hidden_faces);
    }
    return numbers;
}

}  // namespace mipwright
