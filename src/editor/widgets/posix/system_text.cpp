// Fontconfig finds the fonts, Raqm joins and orders the letters, and FreeType draws them.

#include "system_text.h"

#include "platform/unicode.h"

#include <fontconfig/fontconfig.h>
#include <glm/common.hpp>
#include <raqm.h>

#include <cmath>
#include <map>
#include <memory>
#include <span>

namespace mipwright {
namespace {

class InstalledFonts {
public:
    explicit InstalledFonts(const char* name) {
        const std::unique_ptr<FcPattern, void (*)(FcPattern*)> wish(FcNameParse(reinterpret_cast<const FcChar8*>(name)),
                                                                    FcPatternDestroy);
        FcConfigSubstitute(nullptr, wish.get(), FcMatchPattern);
        FcDefaultSubstitute(wish.get());
        FcResult result{};
        fonts_.reset(FcFontSort(nullptr, wish.get(), FcTrue, nullptr, &result));
        FT_Library library = nullptr;
        FT_Init_FreeType(&library);
        library_.reset(library);
    }

    // The nearest to the wish that has the letter, or else the nearest of all. Null if no font can be opened.
    FT_Face face_with(char32_t letter) {
        for (const bool must_have_it : {true, false}) {
            for (FcPattern* font : fonts_ ? std::span(fonts_->fonts, fonts_->nfont) : std::span<FcPattern*>()) {
                FcCharSet* letters = nullptr;
                FcPatternGetCharSet(font, FC_CHARSET, 0, &letters);
                if (FT_Face face = !must_have_it || FcCharSetHasChar(letters, letter) != 0 ? opened(font) : nullptr) {
                    return face;
                }
            }
        }
        return nullptr;
    }

private:
    FT_Face opened(FcPattern* font) {
        const auto [known, is_new] = faces_.try_emplace(font);
        FcChar8* file = nullptr;
        int index = 0;
        FcPatternGetInteger(font, FC_INDEX, 0, &index);
        if (is_new && FcPatternGetString(font, FC_FILE, 0, &file) == FcResultMatch) {
            FT_New_Face(library_.get(), reinterpret_cast<const char*>(file), index, &known->second);
        }
        return known->second;
    }

    std::unique_ptr<FcFontSet, void (*)(FcFontSet*)> fonts_{nullptr, FcFontSetDestroy};
    std::unique_ptr<FT_LibraryRec_, FT_Error (*)(FT_Library)> library_{nullptr, FT_Done_FreeType};
    std::map<FcPattern*, FT_Face> faces_;  // The library owns them.
};

// Returns how many of the face's pixels make one of ours: a font of coloured pictures has only its own size.
double set_size(FT_Face face, double em_pixels) {
    if (face->num_fixed_sizes == 0 || FT_IS_SCALABLE(face)) {
        FT_Set_Char_Size(face, 0, std::lround(64 * em_pixels), 0, 0);
        return 1;
    }
    FT_Select_Size(face, 0);
    return face->size->metrics.y_ppem / em_pixels;
}

// Premultiplied, from 0 to 255.
glm::dvec4 pixel_of(const FT_Bitmap& bitmap, int x, int y) {
    const unsigned char* row = bitmap.buffer + std::ptrdiff_t{y} * bitmap.pitch;
    if (bitmap.pixel_mode == FT_PIXEL_MODE_BGRA) {
        const unsigned char* bgra = row + std::ptrdiff_t{4} * x;
        return {bgra[2], bgra[1], bgra[0], bgra[3]};
    }
    return glm::dvec4(bitmap.pixel_mode == FT_PIXEL_MODE_GRAY ? row[x] : 0);
}

// What the glyphs have put on each pixel, by its row and column from the start of the baseline.
using Ink = std::map<std::pair<int, int>, glm::dvec4>;

// Each of the glyph's pixels is shared among those of ours that it lies on.
void add_ink(const FT_GlyphSlotRec& glyph, glm::dvec2 pen, double shrink, Ink& ink) {
    const glm::dvec2 corner = glm::round(pen) + glm::dvec2(glyph.bitmap_left, -glyph.bitmap_top) / shrink;
    for (int y = 0; y < static_cast<int>(glyph.bitmap.rows); ++y) {
        for (int x = 0; x < static_cast<int>(glyph.bitmap.width); ++x) {
            const glm::dvec2 low = corner + glm::dvec2(x, y) / shrink;
            const glm::dvec2 high = low + 1 / shrink;
            for (auto row = static_cast<int>(std::floor(low.y)); row < high.y; ++row) {
                for (auto column = static_cast<int>(std::floor(low.x)); column < high.x; ++column) {
                    const glm::dvec2 place(column, row);
                    const glm::dvec2 overlap = glm::min(high, place + 1.0) - glm::max(low, place);
                    ink.try_emplace({row, column}, 0).first->second +=
                        pixel_of(glyph.bitmap, x, y) * overlap.x * overlap.y;
                }
            }
        }
    }
}

TextPicture picture_of(const Ink& ink, double advance, glm::ivec2 largest) {
    glm::ivec2 low(0);
    glm::ivec2 high(0);
    for (const auto& [place, colour] : ink) {
        low = glm::min(low, {place.second, place.first});
        high = glm::max(high, {place.second, place.first});
    }
    TextPicture picture{low - 1, glm::min(high - low + 3, largest), static_cast<int>(std::lround(advance))};
    picture.texels.assign(static_cast<std::size_t>(picture.size.x) * picture.size.y, {255, 255, 255, 0});
    for (const auto& [place, colour] : ink) {
        const glm::ivec2 at = glm::ivec2(place.second, place.first) - picture.corner;
        if (at.x < picture.size.x && at.y < picture.size.y && colour.a > 0) {
            picture.texels[at.y * picture.size.x + at.x] =
                glm::round(glm::min(glm::dvec4(255.0 * glm::dvec3(colour) / colour.a, colour.a), 255.0));
        }
    }
    return picture;
}

}  // namespace

TextPicture system_text(const std::string& letters, double em_pixels, bool is_heading, glm::ivec2 largest) {
    // Made when they are first needed, since finding fonts takes time.
    static std::map<bool, InstalledFonts> by_weight;
    InstalledFonts& fonts =
        by_weight.try_emplace(is_heading, is_heading ? "Inter,sans:semibold" : "Inter,sans").first->second;

    const std::u32string codes = code_points_of(letters);
    const std::unique_ptr<raqm_t, void (*)(raqm_t*)> line(raqm_create(), raqm_destroy);
    raqm_set_text(line.get(), std::vector<std::uint32_t>(codes.begin(), codes.end()).data(), codes.size());
    std::map<FT_Face, double> shrinks;
    FT_Face face = nullptr;
    for (std::size_t at = 0; at < codes.size(); ++at) {
        // Marks and joiners must stay in the font of their letter.
        if (face == nullptr || codes[at] == U' ' ||
            (FT_Get_Char_Index(face, codes[at]) == 0 && !is_combining(codes[at]))) {
            face = fonts.face_with(codes[at]);
        }
        if (face == nullptr) {
            return picture_of({}, em_pixels, largest);
        }
        shrinks[face] = set_size(face, em_pixels);
        raqm_set_freetype_face_range(line.get(), face, at, 1);
    }

    constexpr int how = FT_LOAD_COLOR | FT_LOAD_TARGET_LIGHT;
    raqm_set_freetype_load_flags(line.get(), how);
    std::size_t count = 0;
    const raqm_glyph_t* glyphs = raqm_layout(line.get()) ? raqm_get_glyphs(line.get(), &count) : nullptr;
    Ink ink;
    double pen = 0;
    for (const raqm_glyph_t& glyph : std::span(glyphs, count)) {
        const double shrink = shrinks.at(glyph.ftface);
        if (FT_Load_Glyph(glyph.ftface, glyph.index, how | FT_LOAD_RENDER) == 0) {
            add_ink(*glyph.ftface->glyph,
                    glm::dvec2(pen, 0) + glm::dvec2(glyph.x_offset, -glyph.y_offset) / (64 * shrink), shrink, ink);
        }
        pen += glyph.x_advance / (64 * shrink);
    }
    return picture_of(ink, pen, largest);
}

}  // namespace mipwright
