#include "engine/formats/trax.h"

#include "engine/core/error.h"
#include "engine/core/text.h"
#include "engine/tracking/tracker.h"
#include "engine/video/image_folder.h"

#include <fmt/format.h>

#include <istream>
#include <ostream>

namespace goshawk {
namespace {

constexpr std::string_view prefix = "@@TRAX:";
constexpr int mostObjects = 256;

/// The kind of message, then its arguments, without the properties.
std::vector<std::string> wordsOf(std::string_view message)
{
    std::vector<std::string> words{""};
    bool isQuoted = false;
    for (size_t at = 0; at < message.size(); ++at) {
        const char letter = message[at];
        if (letter == '\\' && at + 1 < message.size())
            words.back() += message[++at] == 'n' ? '\n' : message[at];
        else if (letter == '"')
            isQuoted = !isQuoted;
        else if (isQuoted || (letter != ' ' && letter != '\r'))
            words.back() += letter;
        else
            words.emplace_back();
    }
    std::erase_if(words, [](const std::string& word) {
        const auto end = std::ranges::find_if_not(
            word, [](unsigned char c) { return std::isalnum(c) != 0 || c == '.' || c == '_'; });
        return word.empty() || (end != word.end() && *end == '=');
    });
    return words;
}

Box boxOf(std::string_view region, bool rotated)
{
    std::vector<Point> points;
    const std::vector<std::string_view> cells = split(region, ',');
    for (size_t index = 0; index + 1 < cells.size(); index += 2)
        points.push_back(
            {parseNumber<float>(cells[index]).value_or(NAN), parseNumber<float>(cells[index + 1]).value_or(NAN)});
    if (points.size() < 2 || cells.size() % 2 != 0 ||
        std::ranges::any_of(points, [](Point point) { return !std::isfinite(point.x + point.y); }))
        throw Error("a region is neither a rectangle nor a polygon");
    if (points.size() == 2)
        return {points[0].x, points[0].y, points[1].x, points[1].y};
    return (rotated ? rectangleOf(points, 0) : std::nullopt).value_or(hullOf(points));
}

class Session {
public:
    Session(std::ostream& out, Device& device, const Settings& settings, bool rotated)
        : m_out(out), m_device(device), m_tracker(device, settings, mostObjects), m_rotated(rotated)
    {
        send(fmt::format(
            R"(hello "trax.version=4" "trax.name=Goshawk" "trax.region={}" "trax.image=path;" "trax.channels=color;" "trax.multiobject=1")",
            rotated ? "polygon;" : "rectangle;"));
    }

    void send(std::string_view message) { m_out << prefix << message << '\n' << std::flush; }

    /// False once it is time to quit.
    bool take(const std::vector<std::string>& words)
    {
        const std::string_view kind = words.empty() ? "" : std::string_view(words.front());
        if (kind == "initialize" && words.size() == 1) {
            m_objects.clear();
            m_started = 0;
        } else if (kind == "initialize" && m_objects.size() < mostObjects) {
            m_objects.push_back({boxOf(words.back(), m_rotated), 1});
        } else if (kind == "frame" && words.size() > 1) {
            track(words[1]);
        } else if (kind != "quit") {
            throw Error(fmt::format("a message is unknown or incomplete, or there are over {} objects", mostObjects));
        }
        return kind != "quit";
    }

private:
    void track(std::string_view image)
    {
        constexpr std::string_view scheme = "file://";
        const Frame frame(m_device, readImage(image.substr(image.starts_with(scheme) ? scheme.size() : 0)));
        std::vector<RunFrame> work;
        std::vector<Seed> seeds;
        for (int run = 0; const Estimate& object : m_objects) {
            if (run < m_started)
                work.push_back({run, &frame});
            else
                seeds.push_back({run, {&frame, object.box}, m_rotated});
            ++run;
        }
        std::ranges::copy(m_tracker.step(work), m_objects.begin());
        m_tracker.start(seeds);
        m_started = static_cast<int>(m_objects.size());
        for (const Estimate& object : m_objects)
            send(fmt::format(R"(state "{}" "confidence={:.4f}")", regionOf(object.box), object.confidence));
    }

    std::string regionOf(const Box& box) const
    {
        const auto [a, b, c, d] = box.corners();
        return fmt::format("{:.4f}", fmt::join(m_rotated ? std::vector{a.x, a.y, b.x, b.y, c.x, c.y, d.x, d.y}
                                                         : std::vector{box.x, box.y, box.w, box.h},
                                               ","));
    }

    std::ostream& m_out;
    Device& m_device;
    Tracker m_tracker;
    bool m_rotated;
    /// In the order in which they were added; the first `m_started` have had a frame.
    std::vector<Estimate> m_objects;
    int m_started = 0;
};

} // namespace

void serveTrax(std::istream& in, std::ostream& out, Device& device, const Settings& settings, bool rotated)
{
    Session session(out, device, settings, rotated);
    try {
        for (std::string line; std::getline(in, line);)
            if (line.starts_with(prefix) && !session.take(wordsOf(std::string_view(line).substr(prefix.size()))))
                return;
    } catch (const Error& error) {
        // The client's library takes a byte above 127 for the end of the stream.
        std::string reason = onOneLine(error.what());
        std::ranges::replace_if(reason, [](unsigned char c) { return c > 126 || c == '"' || c == '\\'; }, '?');
        session.send(fmt::format(R"(quit "trax.reason={}")", reason));
        throw Error(reason);
    }
}

} // namespace goshawk
