#include "match_cells.h"

#include <algorithm>

namespace mipwright {
namespace {

using Likeness = std::tuple<std::uint64_t, int, int, std::size_t, int>;

Likeness likeness_of(const Cell& cell) {
    return {cell.fingerprint.hash, cell.art.rect.x, cell.art.rect.y, cell.art.overlays.size(),
            cell.art.blend.value_or(FrameBlend()).percent};
}

// Files that were both renamed and retouched: for the hash of each new one, that of the one that has just vanished.
// Neither may have a second look-alike that is nearly as close.
std::map<std::uint64_t, std::uint64_t> retouched_files(const std::vector<Fingerprint>& vanished,
                                                       const std::vector<Fingerprint>& fresh) {
    constexpr std::size_t most_pairs = std::size_t{1} << 22U;
    const auto clear_twin = [](const Fingerprint& one, const std::vector<Fingerprint>& others) -> const Fingerprint* {
        const auto distance = [&](const Fingerprint& other) { return one.distance_to(other); };
        const auto nearest = std::ranges::min_element(others, {}, distance);
        const auto is_rival = [&](const Fingerprint& other) {
            return other != *nearest && distance(other) < 2 * distance(*nearest) + 0.1;
        };
        return nearest != others.end() && distance(*nearest) <= 1 && std::ranges::none_of(others, is_rival) ? &*nearest
                                                                                                            : nullptr;
    };
    std::map<std::uint64_t, std::uint64_t> earlier;
    for (std::size_t index = 0; index < vanished.size() && vanished.size() * fresh.size() <= most_pairs; ++index) {
        const Fingerprint* twin = clear_twin(vanished[index], fresh);
        if (const Fingerprint* back = twin != nullptr ? clear_twin(*twin, vanished) : nullptr;
            back != nullptr && *back == vanished[index]) {
            earlier[twin->hash] = back->hash;
        }
    }
    return earlier;
}

class CellMatcher {
public:
    CellMatcher(const std::vector<Cell>& cells, int source, const ImportResult& import_result)
        : matches(import_result.cells.size()), cells_(cells), import_result_(import_result) {
        for (std::size_t index = 0; index < cells.size(); ++index) {
            if (cells[index].source == source && !cells[index].lost && cells[index].made_from.empty()) {
                unmatched_.emplace(cells[index].source_key(), index);
            }
        }
        match_by_key();
        // Among twins, one that vanished just now is likelier than one that has long been gone.
        for (const bool gone : {false, true}) {
            for (const auto& [key, index] : unmatched_) {
                if (cells[index].fingerprint && cells[index].art.gone == gone) {
                    vanished_.emplace(likeness_of(cells[index]), index);
                }
            }
        }
        match_by_texels({});
        match_by_texels(retouched());
    }

    CellMatches matches;

private:
    // After a merge, two cells may have one key.
    void match_by_key() {
        for (std::size_t index = 0; index < matches.size(); ++index) {
            const Cell& imported = import_result_.cells[index];
            const auto [first, end] = unmatched_.equal_range(imported.source_key());
            const auto same_file = std::find_if(
                first, end, [&](const auto& one) { return cells_[one.second].art.file == imported.art.file; });
            if (first != end) {
                matches[index] = unmatched_.extract(same_file != end ? same_file : first).mapped();
            }
        }
    }

    void match_by_texels(const std::map<std::uint64_t, std::uint64_t>& earlier_hashes) {
        for (std::size_t index = 0; index < matches.size() && !vanished_.empty(); ++index) {
            Likeness likeness = likeness_of(import_result_.cells[index]);
            if (const auto earlier = earlier_hashes.find(std::get<0>(likeness)); earlier != earlier_hashes.end()) {
                std::get<0>(likeness) = earlier->second;
            }
            if (const auto twin = vanished_.lower_bound(likeness);
                !matches[index] && twin != vanished_.end() && twin->first == likeness) {
                matches[index] = vanished_.extract(twin).mapped();
            }
        }
    }

    [[nodiscard]] std::map<std::uint64_t, std::uint64_t> retouched() const {
        std::vector<Fingerprint> vanished;
        std::vector<Fingerprint> fresh;
        for (const auto& [likeness, index] : vanished_) {
            if (!cells_[index].art.gone && !cells_[index].art.file.empty()) {
                vanished.push_back(cells_[index].fingerprint);
            }
        }
        for (std::size_t index = 0; index < matches.size(); ++index) {
            if (!matches[index]) {
                fresh.push_back(import_result_.cells[index].fingerprint);
            }
        }
        return retouched_files(vanished, fresh);
    }

    const std::vector<Cell>& cells_;
    const ImportResult& import_result_;
    std::multimap<std::string_view, std::size_t> unmatched_;
    std::multimap<Likeness, std::size_t> vanished_;
};

}  // namespace

CellMatches match_cells(const std::vector<Cell>& cells, int source, const ImportResult& import_result) {
    return CellMatcher(cells, source, import_result).matches;
}

std::map<std::size_t, std::size_t> match_heirs(const std::vector<Cell>& cells, const ImportResult& import_result,
                                               CellMatches& matches) {
    std::multimap<Likeness, std::size_t> by_likeness;
    std::map<Path, std::size_t> by_file;
    for (std::size_t index = 0; index < matches.size(); ++index) {
        if (const Cell& imported = import_result.cells[index]; !matches[index] && imported.fingerprint) {
            by_likeness.emplace(likeness_of(imported), index);
            by_file.emplace(imported.art.file, index);
        }
    }
    std::map<std::size_t, std::size_t> heirs;
    for (std::size_t index = 0; index < matches.size(); ++index) {
        const std::optional<std::size_t> match = matches[index];
        if (!match || !import_result.cells[index].art.gone) {
            continue;
        }
        const auto same_file = by_file.find(cells[*match].art.file);
        const auto twin = by_likeness.find(likeness_of(cells[*match]));
        if (same_file != by_file.end() || twin != by_likeness.end()) {
            const std::size_t heir = heirs[index] = same_file != by_file.end() ? same_file->second : twin->second;
            matches[heir] = matches[heir].value_or(*match);
        }
    }
    return heirs;
}

}  // namespace mipwright
