#include "names.h"

#include "base/some_of.h"
#include "platform/files.h"
#include "platform/unicode.h"

#include <fmt/core.h>

#include <algorithm>

namespace mipwright {
namespace {

template <typename Item>
const Item& item_named(const std::vector<Item>& items, const std::string& name, std::string_view kind) {
    const auto item = std::ranges::find(items, composed(name), [](const Item& one) { return composed(one.name); });
    if (item == items.end()) {
        throw InputError(fmt::format("no {} is named \"{}\"", kind, name));
    }
    return *item;
}

}  // namespace

CellId cell_named(const Project& project, const std::string& name) {
    return item_named(*project.cells, name, "cell").id;
}

std::vector<BlockId> blocks_named(const Project& project, const std::vector<std::string>& names) {
    std::vector<BlockId> ids(names.size());
    std::ranges::transform(names, ids.begin(),
                           [&](const std::string& name) { return item_named(*project.blocks, name, "block").id; });
    return ids;
}

int source_at(const Project& project, const Path& path) {
    const auto source = std::ranges::find(project.sources, resolved(path), &Source::path);
    if (source == project.sources.end()) {
        std::vector<std::string> paths;
        std::ranges::transform(project.sources, std::back_inserter(paths),
                               [](const Source& one) { return one.path.string(); });
        throw InputError({}, fmt::format("{} is not one of its sources", path.string()),
                         paths.empty() ? "" : "name one of " + some_of(paths));
    }
    return static_cast<int>(source - project.sources.begin());
}

}  // namespace mipwright
