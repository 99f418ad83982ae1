#include "resampler.h"

#include <algorithm>

namespace mipwright {
namespace {

Tap tap_of(const FloatRow& texels, int start, const FloatRow& terms, int column) {
    return {texels.data() + start, texels.plane_stride(), terms.data() + column, terms.plane_stride()};
}

void copy_texel(const FloatRow& from, int from_x, FloatRow& to, int to_x) {
    for (int plane = 0; plane < 4; ++plane) {
        to[plane][to_x] = from[plane][from_x];
    }
}

bool is_opaque(const FloatRow& row) {
    const std::span<const float> alpha = row[alpha_plane];
    return alpha[0] == 1 && std::memcmp(alpha.data(), alpha.data() + 1, alpha.size_bytes() - sizeof(float)) == 0;
}

}  // namespace

const RowCache::Slot& RowCache::row(int y) {
    auto slot = std::ranges::find(slots_, y, &Slot::y);
    if (slot == slots_.end()) {
        slot = slots_.size() < capacity_ ? slots_.insert(slots_.end(), {FloatRow(width_)})
                                         : std::ranges::min_element(slots_, {}, &Slot::last_use);
        slot->y = y;
        make_(y, slot->row);
        slot->opaque = is_opaque(slot->row);
    }
    slot->last_use = ++uses_;
    return *slot;
}

Resampler::Resampler(const Resampling& step) : step_(step), blended_(step.from.width) {
    const AxisTaps& across = step.across;
    const int count = static_cast<int>(across.taps.size());
    margin_ = across.halves ? count / 2 + 1 : 0;
    for (int index = 0; index < (across.halves ? 2 : count); ++index) {
        gathered_.emplace_back(step.to.width + 2 * margin_);
    }
    for (int tap = 0; tap < count; ++tap) {
        const int place = across.first_of(0) + tap + 2 * margin_;
        across_taps_.push_back(across.halves ? tap_of(gathered_[place % 2], place / 2, across.taps[tap], 0)
                                             : tap_of(gathered_[tap], 0, across.taps[tap], 0));
    }
}

void Resampler::gather_halving_taps(int planes) {
    split_even_and_odd(blended_, planes, step_.to.width, margin_, gathered_[0], gathered_[1]);
    for (int outside = 0; outside < 2 * margin_; ++outside) {
        for (const int place : {outside, outside + 2 * (margin_ + step_.to.width)}) {
            copy_texel(blended_, wrapped(place - 2 * margin_, step_.from.width, step_.edges.across),
                       gathered_[place % 2], place / 2);
        }
    }
}

void Resampler::gather_any_taps() {
    for (int tap = 0; tap < std::ssize(gathered_); ++tap) {
        for (int x = 0; x < step_.to.width; ++x) {
            copy_texel(blended_, wrapped(step_.across.first_of(x) + tap, step_.from.width, step_.edges.across),
                       gathered_[tap], x);
        }
    }
}

void Resampler::make_row(int y, RowCache& source, FloatRow& result) {
    const AxisTaps& down = step_.down;
    const int column = down.column_of(y);
    down_taps_.clear();
    bool opaque = true;
    for (int tap = 0; tap < std::ssize(down.taps); ++tap) {
        if (down.taps[tap][AxisTaps::role_plane][column] != AxisTaps::unused) {
            const RowCache::Slot& slot =
                source.row(wrapped(down.first_of(y) + tap, step_.from.height, step_.edges.down));
            down_taps_.push_back(tap_of(slot.row, 0, down.taps[tap], column));
            opaque = opaque && slot.opaque;
        }
    }
    blend_taps({down_taps_, false, down.rings, step_.weight_by_alpha, opaque}, blended_);
    step_.across.halves ? gather_halving_taps(opaque ? alpha_plane : 4) : gather_any_taps();
    blend_taps({across_taps_, !step_.across.is_uniform(), step_.across.rings, step_.weight_by_alpha, opaque}, result);
}

}  // namespace mipwright
