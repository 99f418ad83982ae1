#pragma once

#include "widgets/landmarks.h"

#include "base/error.h"

namespace mipwright {

// With MIPWRIGHT_UI_REPORT set to a path, the editor describes each frame there as JSON,
// so that a test can find widgets and wait for the editor instead of sleeping.
class UiReport {
public:
    UiReport();
    UiReport(const UiReport&) = delete;
    UiReport& operator=(const UiReport&) = delete;
    ~UiReport();

    // `settled` means that all input has been drawn and no work is running.
    void write(const std::string& title, int presses, bool settled);

private:
    Path file_;
    Landmarks landmarks_;
};

}  // namespace mipwright
