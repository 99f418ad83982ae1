#include "engines.h"

namespace mipwright {
namespace {

struct Exporter {
    UvOrigin own_origin;
    Export (*make)(const BlockTable&, UvOrigin, Progress&);
};

// In the order of `Engine`.
constexpr std::array<Exporter, engine_names.size()> exporters{{
    {UvOrigin::TopLeft, export_generic},
}};

}  // namespace

UvOrigin own_uv_origin(Engine engine) {
    return exporters.at(static_cast<std::size_t>(engine)).own_origin;
}

Export make_export(const BlockTable& table, const ExportSettings& settings, Progress& progress) {
    const Exporter& exporter = exporters.at(static_cast<std::size_t>(settings.engine));
    return exporter.make(table, settings.uv_origin.value_or(exporter.own_origin), progress);
}

}  // namespace mipwright
