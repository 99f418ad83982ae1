#include "json_merge.h"

#include <algorithm>
#include <set>

namespace mipwright {
namespace {

Json merged_sets(const Json& base, const Json& ours, const Json& theirs) {
    const std::set<Json> before(base.begin(), base.end());
    std::set<Json> kept(ours.begin(), ours.end());
    std::set<Json> others(theirs.begin(), theirs.end());
    for (const Json& entry : before) {
        if (!kept.contains(entry) || !others.contains(entry)) {
            kept.erase(entry);
            others.erase(entry);
        }
    }
    kept.merge(others);
    return kept;
}

const Json& member_of(const Json& object, const std::string& key) {
    static const Json absent;
    return object.contains(key) ? object[key] : absent;
}

}  // namespace

Json JsonMerge::merged(const Json& base, const Json& ours, const Json& theirs, const std::string& key) {
    if (ours == theirs || theirs == base || ours == base) {
        return ours == base ? theirs : ours;
    }
    const auto is_in = [&](const std::vector<std::string_view>& keys) { return std::ranges::count(keys, key) > 0; };
    if (is_in(rules_.sets)) {
        return merged_sets(base, ours, theirs);
    }
    if (is_in(rules_.quiet)) {
        return ours;
    }
    // An inner object is left out once it is empty, but an entry that is gone was deleted.
    const auto has_keys = [&](const Json& side) { return side.is_object() || (side.is_null() && !key.empty()); };
    if (!has_keys(ours) || !has_keys(theirs) || is_in(rules_.whole)) {
        clashes_.push_back({key, ours, theirs});
        return theirs_wins_ ? theirs : ours;
    }
    Json result = Json::object();
    std::set<std::string> done;
    for (const Json* side : {&ours, &theirs}) {
        for (auto item = side->begin(); item != side->end(); ++item) {
            const std::string& name = item.key();
            if (done.insert(name).second) {
                Json value = merged(member_of(base, name), member_of(ours, name), member_of(theirs, name), name);
                if (!value.is_null()) {
                    result[name] = std::move(value);
                }
            }
        }
    }
    return result;
}

}  // namespace mipwright
