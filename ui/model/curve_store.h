#pragma once

#include "engine/analysis/motion.h"
#include "ui/model/background.h"
#include "ui/model/curve.h"

#include <set>

namespace goshawk::ui {

/// Something that can be plotted against the frames.
struct Quantity {
    /// It never changes, and is no text for people.
    std::string_view id;
    /// The axis shows at least this much about its middle, so that noise does not look like change.
    double leastRange = 0;
    /// Then the axis goes from 0 to 1.
    bool isShare = false;
    const MotionQuantity* motion = nullptr;

    QString title(std::string_view lengthUnit) const;
    static std::span<const Quantity> all();
};

/// Works out the curves of tracks off the GUI thread, and keeps them until their source changes.
class CurveStore : public QObject {
    Q_OBJECT

public:
    struct Key {
        int trackId = 0;
        bool isGhost = false;
        auto operator<=>(const Key&) const = default;
    };
    struct Source {
        TrackPtr track;
        TrackPtr reference;
        bool operator==(const Source&) const = default;
    };
    /// What all the curves share.
    struct Recipe {
        std::shared_ptr<const Video> video;
        Measurement measurement;
        std::set<const Quantity*> quantities;
        bool operator==(const Recipe&) const = default;
    };
    struct Curves {
        std::map<const Quantity*, Curve> ofQuantity;
        Curve lost;
        int frames = 0;
    };

    void want(const Recipe& recipe, std::map<Key, Source> sources);
    /// The latest that there are; null if there are none yet.
    const Curves* of(Key key) const;
    bool isUpToDate() const { return !m_background.isBusy(); }

Q_SIGNALS:
    void changed();

private:
    struct Entry {
        Source source;
        std::shared_ptr<const Curves> curves;
    };

    void workOnNext();

    Recipe m_recipe;
    std::map<Key, Source> m_wanted;
    std::map<Key, Entry> m_entries;
    Key m_lastKey;
    Background m_background;
};

} // namespace goshawk::ui
