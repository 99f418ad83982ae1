#pragma once

#include "render/gl_objects.h"

#include <algorithm>
#include <vector>

namespace mipwright {

// A buffer on the GPU with a copy here, so that only the parts that have changed are uploaded.
template <typename Item>
class MirroredBuffer {
public:
    [[nodiscard]] GLuint name() const { return buffer_.name(); }
    [[nodiscard]] int size() const { return static_cast<int>(items_.size()); }

    // An index of `size` adds an item.
    void set(int index, const Item& item) {
        if (index == size()) {
            items_.push_back(item);
            changed_.resize(index / chunk + 1);
        } else if (items_[index] == item) {
            return;
        }
        items_[index] = item;
        changed_[index / chunk] = true;
    }

    void upload() {
        constexpr auto item_bytes = static_cast<GLsizeiptr>(sizeof(Item));
        glBindBuffer(GL_ARRAY_BUFFER, name());
        if (size() > capacity_ || capacity_ == 0) {
            capacity_ = std::max(2 * size(), chunk);
            glBufferData(GL_ARRAY_BUFFER, capacity_ * item_bytes, nullptr, GL_DYNAMIC_DRAW);
            changed_.assign(changed_.size(), true);
        }
        for (auto run = changed_.begin(); (run = std::find(run, changed_.end(), true)) != changed_.end();) {
            const auto end = std::find(run, changed_.end(), false);
            const std::ptrdiff_t first = (run - changed_.begin()) * chunk;
            const std::ptrdiff_t last = std::min<std::ptrdiff_t>((end - changed_.begin()) * chunk, size());
            glBufferSubData(GL_ARRAY_BUFFER, first * item_bytes, (last - first) * item_bytes, &items_[first]);
            std::fill(run, end, false);
        }
    }

private:
    static constexpr int chunk = 32;

    GlObject buffer_ = GlObject::buffer();
    std::vector<Item> items_;
    std::vector<bool> changed_;
    int capacity_ = 0;
};

}  // namespace mipwright
