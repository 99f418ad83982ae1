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

std::vector<std::string> keys_of(const Json& ours, const Json& theirs) {
    std::vector<std::string> keys;
    for (const Json* side : {&ours, &theirs}) {
        for (auto item = side->begin(); item != side->end(); ++item) {
            if (side == &ours || !ours.contains(item.key())) {
                keys.push_back(item.key());
            }
        }
    }
    return keys;
}

}  // namespace

// Only where they differ, which is what a person needs to see.
void JsonMerge::note_clash(const std::string& key, const Json& ours, const Json& theirs) {
    if (!ours.is_object() || !theirs.is_object()) {
        clashes_.push_back({key, ours, theirs});
        return;
    }
    for (const std::string& name : keys_of(ours, theirs)) {
        if (member_of(ours, name) != member_of(theirs, name)) {
            note_clash(name, member_of(ours, name), member_of(theirs, name));
        }
    }
}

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
        note_clash(key, ours, theirs);
        return theirs_wins_ ? theirs : ours;
    }
    Json result = Json::object();
    for (const std::string& name : keys_of(ours, theirs)) {
        if (Json value = merged(member_of(base, name), member_of(ours, name), member_of(theirs, name), name);
            !value.is_null()) {
            result[name] = std::move(value);
        }
    }
    return result;
}

}  // namespace mipwright
