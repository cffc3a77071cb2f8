#pragma once

#include "ui/model/comparison.h"
#include "ui/model/inspector.h"
#include "ui/model/storage.h"
#include "ui/model/timeline_view.h"

namespace goshawk::ui {

/// All that a window's views share.
struct Workbench {
    explicit Workbench(const EngineOptions& options) : tracking(document, options) {}

    Document document;
    Player player{document};
    Tracking tracking;
    Inspector inspector{document, player, tracking};
    TimelineView timeline{document, player};
    Comparison comparison{document};
    Storage storage{document};
};

} // namespace goshawk::ui
