#include "export_job.h"

#include <fmt/format.h>

namespace mipwright {

std::vector<DemoInstance> demo_instances(const ExportJob& job) {
    const BlockTable& table = job.table;
    std::vector<DemoInstance> instances;
    for (const Instance& instance : *job.project.instances) {
        const int index = table.index_of(instance.block).value();
        const auto neighbour_at = [&](glm::ivec3 step) {
            const Instance* neighbour = job.project.find_instance(instance.position + step);
            return neighbour != nullptr ? &table.blocks[table.index_of(neighbour->block).value()] : nullptr;
        };
        instances.push_back({instance, index, table.blocks[index].hidden_faces(instance.orientation, neighbour_at)});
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
