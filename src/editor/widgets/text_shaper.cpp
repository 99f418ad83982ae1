#include "widgets/text_shaper.h"

#include "platform/unicode.h"
#include "widgets/theme.h"

#include <glad/gl.h>
#include <glm/gtc/type_precision.hpp>
#include <pango/pangocairo.h>

#include <algorithm>
#include <utility>
#include <vector>

namespace mipwright {
namespace {

// The icons follow these, in Unicode's private area.
constexpr ImWchar first_stretch_code = 0xE000;
constexpr std::size_t most_stretches = 0x1000;
// ImGui's fields refuse private codes. These are the Yi script's, which is never drawn but as a stretch.
constexpr char32_t first_stand_in = 0xA000;
constexpr std::size_t most_stand_ins = 0x490;

using GlibText = std::unique_ptr<char, void (*)(void*)>;

std::u32string code_points_of(std::string_view words) {
    const GlibText valid(g_utf8_make_valid(words.data(), std::ssize(words)), g_free);
    std::u32string codes;
    for (const char* at = valid.get(); *at != 0; at = g_utf8_next_char(at)) {
        codes += static_cast<char32_t>(g_utf8_get_char(at));
    }
    return codes;
}

std::string utf8_of(std::u32string_view codes) {
    std::string text;
    for (const char32_t code : codes) {
        std::array<char, 6> bytes{};
        text.append(bytes.data(), g_unichar_to_utf8(code, bytes.data()));
    }
    return text;
}

bool needs_shaping(char32_t code) {
    constexpr std::array side_by_side{G_UNICODE_SCRIPT_COMMON,   G_UNICODE_SCRIPT_LATIN,  G_UNICODE_SCRIPT_GREEK,
                                      G_UNICODE_SCRIPT_CYRILLIC, G_UNICODE_SCRIPT_HAN,    G_UNICODE_SCRIPT_HIRAGANA,
                                      G_UNICODE_SCRIPT_KATAKANA, G_UNICODE_SCRIPT_HANGUL, G_UNICODE_SCRIPT_UNKNOWN};
    return code > IM_UNICODE_CODEPOINT_MAX || std::ranges::count(side_by_side, g_unichar_get_script(code)) == 0;
}

// It takes in the spaces and digits between its words, so that those of a right-to-left name keep their order.
std::size_t stretch_length(std::u32string_view codes) {
    constexpr std::size_t longest = 60;
    std::size_t length = 0;
    for (std::size_t at = 0; at < std::min(codes.size(), longest); ++at) {
        if (needs_shaping(codes[at])) {
            length = at + 1;
        } else if (at == 0 ||
                   std::u32string_view(U" _-0123456789\u0640").find(codes[at]) == std::u32string_view::npos) {
            break;
        }
    }
    return length;
}

bool is_ascii(std::string_view words) {
    return std::ranges::all_of(words, [](unsigned char byte) { return byte < 0x80; });
}

// Straight rgba8: white, unless a font has colours of its own.
std::vector<glm::u8vec4> picture_of(PangoLayout* layout, PangoRectangle ink) {
    std::vector<glm::u8vec4> texels(static_cast<std::size_t>(ink.width) * ink.height, glm::u8vec4(0));
    cairo_surface_t* surface = cairo_image_surface_create_for_data(&texels.front().x, CAIRO_FORMAT_ARGB32, ink.width,
                                                                   ink.height, 4 * ink.width);
    cairo_t* cairo = cairo_create(surface);
    cairo_set_source_rgb(cairo, 1, 1, 1);
    cairo_move_to(cairo, -ink.x, -ink.y);
    pango_cairo_show_layout(cairo, layout);
    cairo_destroy(cairo);
    cairo_surface_destroy(surface);
    for (glm::u8vec4& texel : texels) {
        texel = glm::u8vec4(texel.w == 0 ? glm::ivec3(255) : glm::ivec3(texel.z, texel.y, texel.x) * 255 / int{texel.w},
                            texel.w);
    }
    return texels;
}

std::shared_ptr<PangoLayout> new_layout() {
    PangoContext* context = pango_font_map_create_context(pango_cairo_font_map_get_default());
    cairo_font_options_t* options = cairo_font_options_create();
    cairo_font_options_set_antialias(options, CAIRO_ANTIALIAS_GRAY);
    pango_cairo_context_set_font_options(context, options);
    cairo_font_options_destroy(options);
    std::shared_ptr<PangoLayout> layout(pango_layout_new(context), g_object_unref);
    g_object_unref(context);
    return layout;
}

}  // namespace

TextShaper::TextShaper() {
    ImFontAtlas& atlas = *ImGui::GetIO().Fonts;
    atlas.TexDesiredWidth = display_scale() > 1 ? 2048 : 1024;
    // A screenful of different characters.
    area_ =
        atlas.AddCustomRectRegular(atlas.TexDesiredWidth - 8, to_pixels(to_pixels(384)) * 1024 / atlas.TexDesiredWidth);
    ImGui::GetIO().BackendLanguageUserData = this;
}

TextShaper::~TextShaper() {
    ImGui::GetIO().BackendLanguageUserData = nullptr;
}

TextShaper& TextShaper::current() {
    return *static_cast<TextShaper*>(ImGui::GetIO().BackendLanguageUserData);
}

void TextShaper::make_room() {
    if (!std::exchange(is_full_, false)) {
        return;
    }
    for (const auto& [font, count] : own_glyph_counts_) {
        font->Glyphs.resize(count);
        font->BuildLookupTable();
    }
    stretches_.clear();
    pen_ = {};
    row_height_ = 0;
}

void TextShaper::add_glyph(const std::string& letters, ImWchar code, ImFont& font) {
    // ImGui sizes a font by its line, which in ours is this many ems.
    constexpr double ems_in_a_line = 1.21;
    layout_ = layout_ ? layout_ : new_layout();
    PangoFontDescription* face = pango_font_description_from_string(
        &font == mipwright::font(Font::Heading) ? "Inter, Sans Semi-Bold" : "Inter, Sans");
    pango_font_description_set_absolute_size(face, font.FontSize / ems_in_a_line * PANGO_SCALE);
    pango_layout_set_font_description(layout_.get(), face);
    pango_font_description_free(face);
    pango_layout_set_text(layout_.get(), letters.c_str(), -1);
    PangoRectangle ink;
    PangoRectangle line;
    pango_layout_get_pixel_extents(layout_.get(), &ink, &line);

    ImFontAtlas& atlas = *font.ContainerAtlas;
    const ImFontAtlasCustomRect& area = *atlas.GetCustomRectByIndex(area_);
    // A clear rim keeps filtering from reaching a neighbour.
    ink = {ink.x - 1, ink.y - 1, std::min<int>(ink.width + 2, area.Width), std::min(ink.height + 2, area.Height / 4)};
    if (pen_.x + ink.width > area.Width) {
        pen_ = {0, pen_.y + std::exchange(row_height_, 0)};
    }
    is_full_ = is_full_ || pen_.y + ink.height > area.Height;
    if (is_full_) {
        return;
    }
    const glm::ivec2 corner = glm::ivec2(area.X, area.Y) + pen_;
    glBindTexture(GL_TEXTURE_2D, static_cast<GLuint>(reinterpret_cast<std::uintptr_t>(atlas.TexID)));
    glTexSubImage2D(GL_TEXTURE_2D, 0, corner.x, corner.y, ink.width, ink.height, GL_RGBA, GL_UNSIGNED_BYTE,
                    picture_of(layout_.get(), ink).data());
    pen_.x += ink.width;
    row_height_ = std::max(row_height_, ink.height);

    const glm::vec2 low(ink.x, static_cast<float>(ink.y - PANGO_PIXELS(pango_layout_get_baseline(layout_.get()))) +
                                   std::round(font.Ascent));
    const glm::vec2 extent(ink.width, ink.height);
    const glm::vec2 uv_low = glm::vec2(corner) * vec(atlas.TexUvScale);
    const glm::vec2 uv_high = uv_low + extent * vec(atlas.TexUvScale);
    own_glyph_counts_.emplace(&font, font.Glyphs.size());
    font.AddGlyph(nullptr, code, low.x, low.y, low.x + extent.x, low.y + extent.y, uv_low.x, uv_low.y, uv_high.x,
                  uv_high.y, static_cast<float>(line.width));
    font.BuildLookupTable();
}

ImWchar TextShaper::code_for(const std::string& stretch, ImFont& font) {
    if (const auto known = stretches_.find({&font, stretch}); known != stretches_.end()) {
        return known->second;
    }
    is_full_ = is_full_ || stretches_.size() == most_stretches;
    const auto code = static_cast<ImWchar>(first_stretch_code + stretches_.size());
    add_glyph(stretch, code, font);
    return is_full_ ? ' ' : stretches_[{&font, stretch}] = code;
}

void TextShaper::learn_letters(std::string_view words, ImFont& font) {
    for (const char* at = words.data(); at < words.data() + words.size();) {
        unsigned code = 0;
        at += std::max(ImTextCharFromUtf8(&code, at, words.data() + words.size()), 1);
        if (code >= 0x80 && font.FindGlyphNoFallback(static_cast<ImWchar>(code)) == nullptr) {
            add_glyph(from_typable(utf8_of(std::u32string(1, code))), static_cast<ImWchar>(code), font);
        }
    }
}

std::string TextShaper::typable(std::string_view words) {
    std::u32string codes = code_points_of(words);
    for (char32_t& code : codes) {
        if (code > IM_UNICODE_CODEPOINT_MAX || code - first_stand_in < most_stand_ins) {
            if (wide_letters_.find(code) == std::u32string::npos) {
                wide_letters_ += code;
            }
            code = first_stand_in + static_cast<char32_t>(wide_letters_.find(code) % most_stand_ins);
        }
    }
    return utf8_of(codes);
}

std::string TextShaper::from_typable(std::string_view words) const {
    std::u32string codes = code_points_of(words);
    for (char32_t& code : codes) {
        code = code - first_stand_in < wide_letters_.size() ? wide_letters_[code - first_stand_in] : code;
    }
    return utf8_of(codes);
}

std::string TextShaper::drawable(std::string_view words, ImFont& font) {
    if (is_ascii(words)) {
        return std::string(words);
    }
    std::u32string codes = code_points_of(composed(words));
    for (std::size_t at = 0; at < codes.size(); ++at) {
        if (const std::size_t length = stretch_length(std::u32string_view(codes).substr(at)); length > 0) {
            codes.replace(at, length, 1, code_for(utf8_of(codes.substr(at, length)), font));
        }
    }
    std::string text = utf8_of(codes);
    learn_letters(text, font);
    return text;
}

}  // namespace mipwright
