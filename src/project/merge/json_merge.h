#pragma once

#include "base/json_text.h"

#include <nlohmann/json.hpp>

#include <vector>

namespace mipwright {

// Merges two changed copies of a JSON value, key by key. Null stands for a value that is absent.
class JsonMerge {
public:
    struct Rules {
        std::vector<std::string_view> sets;   // The keys of lists whose entries come and go one by one.
        std::vector<std::string_view> whole;  // Of objects that are taken from one side.
        std::vector<std::string_view> quiet;  // Of what a sync would mend, so that ours will do.
    };

    struct Clash {
        std::string key;
        Json ours;
        Json theirs;
    };

    JsonMerge(Rules rules, bool theirs_wins) : rules_(std::move(rules)), theirs_wins_(theirs_wins) {}

    [[nodiscard]] Json merged(const Json& base, const Json& ours, const Json& theirs, const std::string& key = {});
    [[nodiscard]] const std::vector<Clash>& clashes() const { return clashes_; }

private:
    void note_clash(const std::string& key, const Json& ours, const Json& theirs);

    Rules rules_;
    bool theirs_wins_;
    std::vector<Clash> clashes_;
};

}  // namespace mipwright
