#include "library_workspace/library_workspace.h"

#include "library_panels.h"
#include "panels/panes.h"

#include <fmt/format.h>

namespace mipwright {
namespace {

constexpr float picture_side = 96;
constexpr glm::vec2 least_tile{124, 148};

void draw_picture(Frame& frame, const LibraryItem& item, glm::vec2 corner) {
    const std::shared_ptr<const Texture> thumbnail = frame.library.thumbnail(item);
    const GpuTexture* picture = thumbnail ? frame.gpu.get(thumbnail, GpuTexture::Reading::Codes) : nullptr;
    ImDrawList& list = *ImGui::GetWindowDrawList();
    if (picture == nullptr) {
        list.AddRectFilled(im(corner), im(corner + picture_side), colour::pane, 4);
        draw_text(corner + 36.0F, picture_side, item.failure.empty() ? icon::image : icon::error,
                  item.failure.empty() ? colour::control : colour::bad, Font::Title);
        return;
    }
    const glm::vec2 size(picture->size().width, picture->size().height);
    const glm::vec2 extent = glm::max(glm::floor(size * (picture_side / std::max(size.x, size.y))), 3.0F);
    const glm::vec2 low = corner + glm::floor((picture_side - extent) / 2.0F);
    list.AddRectFilled(im(low), im(low + extent), colour::control_hovered);
    list.AddImage(texture_id(picture->name()), im(low), im(low + extent), {0, 0}, {1, 1},
                  colour::with_alpha(IM_COL32_WHITE, item.texture.skip ? 70 : 255));
    mark("thumbnail/" + item.name, {im(low), im(low + extent)});
}

std::string figures_of(const LibraryItem& item, TextureFilter::Order order) {
    if (item.texture.skip || !item.failure.empty()) {
        return item.texture.skip ? "skipped" : "cannot be read";
    }
    if (!item.footprint) {
        return "…";
    }
    if (order == TextureFilter::Order::Error && item.error) {
        return fmt::format("error {:.1f}", *item.error);
    }
    return order == TextureFilter::Order::Saving && item.footprint->saving() > 0
               ? "saves " + byte_count(item.footprint->saving())
               : fmt::format("{}  {}", byte_count(item.footprint->gpu_bytes), name_of(item.footprint->format));
}

// Into the last item.
void draw_tile(Frame& frame, const LibraryItem& item, TextureFilter::Order order) {
    const glm::vec2 corner = vec(ImGui::GetItemRectMin());
    const float width = ImGui::GetItemRectSize().x;
    const glm::vec2 picture = corner + glm::floor(glm::vec2((width - picture_side) / 2, 7));
    draw_picture(frame, item, picture);
    const auto centred = [&](float y, const std::string& words, ImU32 ink) {
        const float own = std::min(text_width(words, Font::Small) + 1, width - 8);
        draw_text(corner + glm::vec2((width - own) / 2, y), own, words, ink, Font::Small);
    };
    centred(picture_side + 12, name_within(width - 9, Path(item.name).stem().string(), Font::Small),
            item.texture.skip ? colour::quiet_text : colour::text);
    centred(picture_side + 29, figures_of(item, order), item.failure.empty() ? colour::quiet_text : colour::bad);
    if (item.footprint && !item.footprint->findings.empty()) {
        const glm::vec2 badge = picture + glm::vec2(picture_side - 17, -3);
        ImGui::GetWindowDrawList()->AddRectFilled(im(badge), im(badge + glm::vec2(22, 20)), colour::plate, 5);
        draw_text(badge + glm::vec2(4, 2), 22, icon::warning,
                  item.footprint->saving() > 0 ? colour::highlight : colour::quiet_text);
    }
    tooltip(item.name);
}

void draw_finding_filter(TextureList& list) {
    TextureFilter& filter = list.filter;
    constexpr std::string_view all = "All textures";
    constexpr std::string_view any = "Any finding";
    combo({"Finding", filter.finding ? label_of(*filter.finding) : (filter.only_findings ? any : all),
           "Show only the textures with a finding"},
          [&] {
              for (const bool only : {false, true}) {
                  if (option("Finding", only ? any : all, !filter.finding && filter.only_findings == only)) {
                      filter.finding.reset();
                      filter.only_findings = only;
                  }
              }
              for (std::size_t index = 0; index < audit_kind_count; ++index) {
                  const auto kind = static_cast<FindingKind>(index);
                  const auto [textures, bytes] = list.findings().at(index);
                  const std::string label =
                      fmt::format("{}: {}{}", label_of(kind), textures, bytes > 0 ? ", " + byte_count(bytes) : "");
                  filter.finding = option("Finding", label, filter.finding == kind) ? kind : filter.finding;
                  mark_last_item(fmt::format("Finding/{}", label_of(kind)));
              }
          });
}

}  // namespace

void LibraryWorkspace::run(Command command, Frame& frame) {
    if (command == Command::SelectAll) {
        list_.select_all(frame);
    }
    focuses_search_ = focuses_search_ || command == Command::Find;
}

void LibraryWorkspace::draw(Frame& frame) {
    frame.hint = "Click to select, with Ctrl or Shift for several. Double-click to inspect the mips.";
    frame.selection.wants_texture_ranking = list_.filter.order == TextureFilter::Order::Error;
    frame.selection.thumbnail_pixels = to_pixels(static_cast<int>(picture_side));
    list_.update(frame);
    const TextureFilter before = list_.filter;
    three_panes(frame, {280, 320},
                {.left = [&] { draw_library_sidebar(frame, list_.filter, open_folders_); },
                 .tools = [&] { draw_toolbar(); },
                 .view = [&] { draw_grid(frame); },
                 .right =
                     [&] {
                         pane("details", {0, 0}, [&] { draw_texture_inspector(frame, list_); });
                     }});
    frame.animating = frame.animating || list_.filter != before;
}

void LibraryWorkspace::draw_toolbar() {
    constexpr std::array<std::string_view, 4> orders{"By name", "By memory", "By saving", "By moiré"};
    constexpr std::array<std::string_view, 3> roles{"Colour", "Normals", "Data"};
    constexpr std::array<float, 3> widths{112, 140, 126};
    TextureFilter& filter = list_.filter;
    ImGui::SetNextItemWidth(ImGui::GetContentRegionAvail().x - widths[0] - widths[1] - widths[2] - 12);
    if (std::exchange(focuses_search_, false)) {
        ImGui::SetKeyboardFocusHere();
    }
    text_field("Search", filter.search, "Search");
    ImGui::SameLine(0, 4);
    ImGui::SetNextItemWidth(widths[0]);
    combo(
        {"Role filter", filter.role ? name_in(roles, *filter.role) : "Any role", "Show only the textures with a role"},
        [&] {
            filter.role = option("Role filter", "Any role", !filter.role) ? std::nullopt : filter.role;
            for (const Role role : {Role::Colour, Role::Normal, Role::Data}) {
                filter.role = option("Role filter", name_in(roles, role), filter.role == role) ? role : filter.role;
            }
        });
    ImGui::SameLine(0, 4);
    ImGui::SetNextItemWidth(widths[1]);
    draw_finding_filter(list_);
    ImGui::SameLine(0, 4);
    ImGui::SetNextItemWidth(widths[2]);
    choice("Order", orders, filter.order, "Put the largest or the worst first");
}

void LibraryWorkspace::draw_grid(Frame& frame) {
    if (frame.library.is_stopped() &&
        draw_banner("The audit was stopped, so some figures are missing.", "Go on") == BannerAnswer::Remedy) {
        frame.commands.push_back(Command::ReloadImages);
    }
    const std::vector<std::size_t>& listed = list_.listed();
    scrolling_rows("grid", 0, [&] {
        mark("library grid", ImGui::GetCurrentWindow()->Rect());
        const float room = ImGui::GetContentRegionAvail().x;
        const auto columns = static_cast<std::size_t>(std::max(room / least_tile.x, 1.0F));
        if (const auto old = std::exchange(scrolled_for_, list_.filter); old != list_.filter) {
            ImGui::SetScrollY(0);
        }
        if (listed.empty()) {
            const bool is_busy = frame.jobs.is_running(Jobs::Slot::List) || frame.library.unaudited() > 0;
            draw_plate(vec(ImGui::GetWindowPos()) + vec(ImGui::GetWindowSize()) / 2.0F, glm::vec2(0.5F),
                       is_busy ? "Looking…" : "No texture matches", colour::quiet_text);
        }
        visible_rows((listed.size() + columns - 1) / columns, least_tile.y + list_row_gap, [&](int row) {
            for (std::size_t place = row * columns; place < std::min((row + 1) * columns, listed.size()); ++place) {
                const LibraryItem& item = frame.library.items()[listed[place]];
                if (place % columns > 0) {
                    ImGui::SameLine(0, 1);
                }
                ImGui::PushID(static_cast<int>(place));
                if (list_row("library/" + item.name, list_.is_selected(item), least_tile.y,
                             std::floor(room / static_cast<float>(columns)) - 1)) {
                    list_.click(frame, place);
                }
                ImGui::PopID();
                if (ImGui::IsItemHovered() && ImGui::IsMouseDoubleClicked(ImGuiMouseButton_Left) &&
                    frame.selection.subject.texture == item.texture.path) {
                    frame.commands.push_back(Command::ShowMips);
                }
                frame.selection.shown_items.push_back(listed[place]);
                draw_tile(frame, item, list_.filter.order);
            }
        });
    });
}

}  // namespace mipwright
