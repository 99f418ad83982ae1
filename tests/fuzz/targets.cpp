// One program for every parser: MIPWRIGHT_FUZZ names the target. Only an InputError may come of any input.

#include "analysis/baseline.h"
#include "analysis/model_views.h"
#include "atlas/block_table.h"
#include "byte_fields.h"
#include "codecs/codecs.h"
#include "cook_record.h"
#include "decoders.h"
#include "deflate.h"
#include "export_record.h"
#include "image/compression.h"
#include "importers/id_table.h"
#include "importers/merge.h"
#include "importers/mesh_files.h"
#include "pipeline/baking.h"
#include "pipeline/library.h"
#include "platform/files.h"
#include "project/project_file.h"
#include "project/project_merge.h"
#include "support.h"

#include <algorithm>
#include <cstdlib>
#include <functional>
#include <map>

namespace mipwright::testing {
namespace {

void require(bool holds) {
    if (!holds) {
        std::abort();
    }
}

// Reading every texel shows one that is missing.
void use_texture(std::string_view signature, ByteSpan input) {
    if (!as_text(input).starts_with(signature)) {
        return;
    }
    Progress progress;
    for (const Texture& layer : decode_layers(input, progress).layers) {
        for (int level = 0; level < layer.level_count(); ++level) {
            require(layer.levels[level].size() == level_size(layer.size(), level));
            static_cast<void>(decompressed(layer.levels[level].view()));
        }
        require(with_srgb_primaries(layer, layer.colour_space).size() == layer.size());
    }
}

void append_chunk(Bytes& png, std::string_view kind, ByteSpan data) {
    append_field(png, byte_swapped(static_cast<std::uint32_t>(data.size())));
    png.insert(png.end(), kind.begin(), kind.end());
    png.insert(png.end(), data.begin(), data.end());
    append_field(png, byte_swapped(crc32_of(ByteSpan(png).last(kind.size() + data.size()))));
}

// Checksums would stop nearly every mutation. So a PNG gets them mended, and any other input is the rows of one.
void fuzz_png(ByteSpan input) {
    Bytes png{0x89, 'P', 'N', 'G', '\r', '\n', 0x1A, '\n'};
    if (as_text(input).starts_with(as_text(png))) {
        use_texture("", input);
        for (std::size_t at = png.size(); at < input.size(); at = png.size()) {
            append_chunk(png, as_text(slice(input, at + 4, 4)),
                         slice(input, at + 8, big_endian<std::uint32_t>(input, at)));
        }
        use_texture("", png);
        return;
    }
    const std::uint32_t width = 1 + field<std::uint8_t>(input, 0) / 2;
    const bool has_alpha = input[0] % 2 == 0;
    const std::size_t stride = 1 + width * (has_alpha ? 4 : 3);
    Bytes rows(input.begin() + 1, input.end());
    rows.resize((rows.size() / stride + 1) * stride);
    for (std::size_t at = 0; at < rows.size(); at += stride) {
        rows[at] %= 5;
    }
    Bytes header;
    append_field(header,
                 std::array{byte_swapped(width), byte_swapped(static_cast<std::uint32_t>(rows.size() / stride))});
    header.insert(header.end(), {8, static_cast<std::uint8_t>(has_alpha ? 6 : 2), 0, 0, 0});
    Bytes stream;
    append_deflated(rows, stream);
    append_chunk(png, "IHDR", header);
    append_chunk(png, "IDAT", ByteSpan(stream).first(input[0] % stream.size()));
    append_chunk(png, "IDAT", ByteSpan(stream).subspan(input[0] % stream.size()));
    append_chunk(png, "IEND", {});
    Progress progress;
    require(decode_layers(png, progress).first().top() == decode_with_stb(png));
}

void fuzz_blocks(ByteSpan input) {
    const Size size{1 + field<std::uint8_t>(input, 0) % 9, 1 + field<std::uint8_t>(input, 1) % 9};
    for (auto index = static_cast<std::size_t>(PixelFormat::Bc1); index < format_infos.size(); ++index) {
        const auto format = static_cast<PixelFormat>(index);
        const Image plain = decompressed(ImageView::packed(slice(input, 2, image_bytes(size, format)), size, format));
        if (Progress progress; writable_format(format) == format) {
            require(compressed(plain.view(), format, {Quality::Fast}, progress).size() == size);
        }
    }
}

// What we hold must be a project that we can save, open again and, if it is small, bake.
void use_project(Project project) {
    const Path file = "/nowhere/a.mipwright";
    const std::string text = project_text(project, file);
    try {
        require(parse_project(text, file).blocks->size() == project.blocks->size());
    } catch (const InputError& error) {
        throw std::logic_error(error.what());
    }
    const Layout layout = planned_layout(project);
    const auto is_small = [](Size size) { return std::max(size.width, size.height) <= 128; };
    const auto has_small_art = [&](const Cell& cell) {
        return is_small({cell.art.rect.right(), cell.art.rect.bottom()});
    };
    if (project.cells->empty() || project.cells->size() > 16 || !std::ranges::all_of(layout.pages, is_small) ||
        !std::ranges::all_of(*project.cells, has_small_art)) {
        return;
    }
    // Placeholders stand in, so that no input makes us read a file.
    project = with_paths(project, [&](const Path& /*path*/) { return Path(file); });
    for (Cell& cell : project.cells.own()) {
        cell.art.gone = !project.keeps_layout();
    }
    ImageCache images;
    Progress progress;
    static_cast<void>(make_block_table(project, *bake_project(project, images, progress).atlas));
}

using FileNames = std::initializer_list<std::string_view>;

// Form feeds part the input into the contents of the files.
const TempFolder& folder_with(FileNames names, ByteSpan input) {
    static const TempFolder folder;
    std::string_view rest = as_text(input);
    for (const std::string_view name : names) {
        const std::size_t end = std::min(rest.find('\f'), rest.size());
        write_text(folder / name, std::string(rest.substr(0, end)));
        rest.remove_prefix(std::min(end + 1, rest.size()));
    }
    return folder;
}

void fuzz_scene(FileNames names, ByteSpan input) {
    SourceFiles files;
    Progress progress;
    const auto mesh =
        std::make_shared<const IndexedMesh>(read_mesh(folder_with(names, input) / *names.begin(), files), progress);
    const ModelViews views(mesh, progress);
    for (int texture = 0; texture < std::min<int>(static_cast<int>(mesh->textures.size()), 2); ++texture) {
        static_cast<void>(views.sight_of(texture, {16, 16}, {}));
        static_cast<void>(mesh->islands_of(texture, {16, 16}, progress));
    }
}

void fuzz_source(SourceKind kind, FileNames names, ByteSpan input) {
    static const auto strip = std::make_shared<const Texture>(Texture::of(flat({8, 16}, green)));
    const TempFolder& folder = folder_with(names, input);
    Project project{.sources = {{kind, kind == SourceKind::Pack ? folder.path() : folder / *names.begin()}}};
    project.sources.front().uid = "source";
    SourceFiles files;
    Progress progress;
    const ImportResult offer =
        import_source(project.sources.front(), {files, [](const Path& /*file*/) { return strip; }}, progress);
    SourceChanges changes;
    merge_import(project, 0, offer, changes);
    merge_import(project, 0, offer, changes);
    use_project(project);
}

void fuzz_merge(ByteSpan input) {
    const Path file = "/nowhere/a.mipwright";
    const MergeSides sides = MergeSides::in(as_text(input), file);
    static_cast<void>(conflict_text(sides.ours, sides.theirs));
    const MergedProject merged = merge_projects(sides);
    use_project(merged.project);
    if (!merged.conflicts.empty()) {
        use_project(merge_projects(sides, {merged.conflicts.front().subject}).project);
    }
}

// What we wrote earlier, and someone may have edited or merged since.
void fuzz_records(ByteSpan input) {
    const TempFolder& folder = folder_with({"a.json", cook_record_name, ExportRecord::name}, input);
    CookRecord cooked(folder.path());
    cooked.replace_with(cooked.lines());
    require(CookRecord(folder.path()).lines().size() == cooked.lines().size());
    static_cast<void>(ExportRecord::in(folder.path()).text());
    static_cast<void>(Baseline(folder / "a.json"));
}

void fuzz_zip(ByteSpan input) {
    static const TempFolder folder;
    write_text(folder / "a.zip", std::string(as_text(input)));
    SourceFiles files;
    Progress progress;
    for (const Path& member : files.below(folder / "a.zip", progress)) {
        require(!member.has_root_path() && std::count(member.begin(), member.end(), "..") == 0);
        static_cast<void>(files.read(folder / "a.zip" / member, 1U << 20U));
    }
}

const std::map<std::string_view, std::function<void(ByteSpan)>> targets{
    {"dds", [](ByteSpan input) { use_texture("DDS ", input); }},
    {"ktx2", [](ByteSpan input) { use_texture("\xABKTX 20", input); }},
    {"psd", [](ByteSpan input) { use_texture("8BPS", input); }},
    {"jpeg", [](ByteSpan input) { use_texture("\xFF\xD8", input); }},
    {"bare",
     [](ByteSpan input) {
         use_texture("\x13\xAB\xA1\x5C", input);
         use_texture("PKM ", input);
     }},
    {"png", fuzz_png},
    {"merge", fuzz_merge},
    {"records", fuzz_records},
    {"zip", fuzz_zip},
    {"blocks", fuzz_blocks},
    {"project", [](ByteSpan input) { use_project(parse_project(as_text(input), "/nowhere/a.mipwright")); }},
    {"pack",
     [](ByteSpan input) {
         fuzz_source(SourceKind::Pack,
                     {"assets/minecraft/models/block/a.json", "assets/minecraft/models/block/b.json",
                      "assets/minecraft/blockstates/a.json", "assets/minecraft/textures/block/a.png.mcmeta",
                      "assets/minecraft/textures/block/a.png", "assets/minecraft/textures/block/b.png"},
                     input);
     }},
    {"bbmodel", [](ByteSpan input) { fuzz_source(SourceKind::Model, {"a.bbmodel"}, input); }},
    {"gltf", [](ByteSpan input) { fuzz_source(SourceKind::Model, {"a.gltf"}, input); }},
    {"obj",
     [](ByteSpan input) {
         fuzz_source(SourceKind::Model, {"a.obj", "a.mtl"}, input);
     }},
    {"gltf-scene",
     [](ByteSpan input) {
         fuzz_scene({"a.gltf", "a.png"}, input);
     }},
    {"obj-scene",
     [](ByteSpan input) {
         fuzz_scene({"a.obj", "a.mtl", "a.png"}, input);
     }},
    {"tileset",
     [](ByteSpan input) {
         fuzz_source(SourceKind::Tileset, {"a.tsx", "a.png"}, input);
     }},
    {"ids",
     [](ByteSpan input) { use_project(with_id_table(project_of(3), as_text(input), input.size() % 2 == 0).project); }},
};

}  // namespace
}  // namespace mipwright::testing

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    static const auto& target = mipwright::testing::targets.at(std::getenv("MIPWRIGHT_FUZZ"));
    try {
        target({data, size});
    } catch (const mipwright::InputError&) {
        // A refusal is a right answer.
    }
    return 0;
}
