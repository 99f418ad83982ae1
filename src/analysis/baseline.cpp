#include "analysis/baseline.h"

#include "base/text.h"
#include "platform/files.h"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <algorithm>

namespace mipwright {
namespace {

std::ptrdiff_t length_of_shared_end(const std::string& one, const std::string& other) {
    return std::mismatch(one.rbegin(), one.rend(), other.rbegin(), other.rend()).first - one.rbegin();
}

}  // namespace

Baseline::Baseline(const Path& file) : file_(file) {
    const Bytes contents = read_file(file);
    naming_file(file, [&] { require_json_within_limits(as_text(contents)); });
    try {
        const Json json = Json::parse(contents);
        if (json.at("metric") != metric_version) {
            throw InputError(file, "its scores are by another metric", "make it again with `check --json`");
        }
        target_ = json.value("target", "");
        for (const Json& failure : json.value("failures", Json::array())) {
            failures_.insert(failure.at("file").get<std::string>());
        }
        read(json);
    } catch (const Json::exception&) {
        throw InputError(file, "the file is not what `check --json` prints", "make it again with that");
    }
}

void Baseline::read(const Json& json) {
    for (const char* list : {"files", "textures"}) {
        if (json.contains(list)) {
            for (const Json& entry : json.at(list)) {
                read(entry);
            }
            return;
        }
    }
    Known known{json.at("file"), json.at("error"),
                json.contains("gpu_bytes") ? std::optional(integer_of<std::size_t>(json.at("gpu_bytes")))
                                           : std::nullopt};
    for (const Json& finding : json.at("findings")) {
        known.kinds.insert(finding.at("kind").get<std::string>());
    }
    by_file_.emplace(known.file, known_.size());
    by_name_.emplace(json.value("name", Path(known.file).filename().string()), known_.size());
    known_.push_back(std::move(known));
}

// Names serve a game that is checked out somewhere else. A model's textures may share one, so an entry goes to one
// subject only: that whose path ends most like its own.
std::vector<const Baseline::Known*> Baseline::entries_for(std::span<const Checked* const> subjects) const {
    struct Pairing {
        std::pair<bool, std::ptrdiff_t> fit;
        std::size_t subject;
        std::size_t entry;
    };
    std::vector<Pairing> pairings;
    for (std::size_t subject = 0; subject < subjects.size(); ++subject) {
        const Checked& checked = *subjects[subject];
        const std::string file = checked.file.string();
        const std::string name = checked.name.empty() ? checked.file.filename().string() : checked.name;
        for (auto [entry, end] : {by_file_.equal_range(file), by_name_.equal_range(name)}) {
            for (; entry != end; ++entry) {
                const std::string& old = known_[entry->second].file;
                pairings.push_back({{old == file, length_of_shared_end(old, file)}, subject, entry->second});
            }
        }
    }
    std::ranges::stable_sort(pairings, std::greater<>(), &Pairing::fit);
    std::vector<const Known*> entries(subjects.size());
    std::set<std::size_t> taken;
    for (const Pairing& pairing : pairings) {
        if (entries[pairing.subject] == nullptr && taken.insert(pairing.entry).second) {
            entries[pairing.subject] = &known_[pairing.entry];
        }
    }
    return entries;
}

std::vector<std::string> Baseline::faults_of(const Checked& checked, const Known* known,
                                             std::optional<double> max_error) {
    // A retouch moves a score a little.
    constexpr double least_rise = 0.1;
    std::vector<std::string> faults;
    const double error = checked.reported_error();
    const bool is_over = max_error ? error > *max_error : known != nullptr || rating_of(error) == "strong";
    if (is_over && known == nullptr) {
        faults.push_back(fmt::format("it is new, with an error of {:.1f}", error));
    } else if (is_over && error > known->error + least_rise) {
        faults.push_back(fmt::format("its error has risen from {:.1f} to {:.1f}", known->error, error));
    }
    if (checked.footprint && known != nullptr && known->gpu_bytes && checked.footprint->gpu_bytes > *known->gpu_bytes) {
        faults.push_back(fmt::format("it has grown from {} to {}", byte_count(*known->gpu_bytes),
                                     byte_count(checked.footprint->gpu_bytes)));
    }
    for (const Finding& finding : findings_of(checked)) {
        const std::string_view kind = name_in(finding_kind_names, finding.kind);
        const bool matters =
            finding.bytes > 0 || finding.kind == FindingKind::NoMips || finding.kind == FindingKind::ColourSpace;
        if (matters && (known == nullptr || !known->kinds.contains(kind))) {
            faults.push_back(fmt::format("it has the new finding {} ({})", kind, finding.fault));
        }
    }
    return faults;
}

bool Baseline::has_failed_before(const Path& file) const {
    return failures_.contains(file.string());
}

Diagnostics Baseline::regressions(const Audit& audit, std::optional<double> max_error) const {
    if (audit.target && !target_.empty() && name_in(target_names, *audit.target) != target_) {
        throw InputError(file_, "it is for the target " + target_, "check for that target, or make another baseline");
    }
    std::vector<const Checked*> subjects;
    for (const Checked& file : audit.checked) {
        for (const Checked& subject : file.subjects()) {
            subjects.push_back(&subject);
        }
    }
    const std::vector<const Known*> entries = entries_for(subjects);
    Diagnostics worse;
    for (std::size_t index = 0; index < subjects.size(); ++index) {
        const Checked& checked = *subjects[index];
        if (const std::vector<std::string> faults = faults_of(checked, entries[index], max_error); !faults.empty()) {
            worse.push_back({Severity::Error, checked.file, fmt::format("{}", fmt::join(faults, ", and "))});
        }
    }
    return worse;
}

}  // namespace mipwright
