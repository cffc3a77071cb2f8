#include "engine/annotation/track_edits.h"
#include "engine/formats/format.h"
#include "engine/formats/label_file.h"
#include "engine/formats/zip.h"
#include "tests/support/projects.h"
#include "tests/support/support.h"

#include <fmt/format.h>

using namespace goshawk;
using namespace goshawk::test;

namespace {

constexpr int frames = 30;
const std::vector<std::string> awkwardTexts{"=1+1", "<b>", "a,\"b\"", "../x", "'=quoted", "two words; 100%20 視",
                                            "-5",   "car"};

Project randomProject(std::mt19937& random, bool hasManyTracks)
{
    Project project;
    project.vocabulary.attributes = {
        {"note", Attribute::Kind::Text, true}, {"x", Attribute::Kind::Text}, {"rotation", Attribute::Kind::Text}};
    const auto text = [&] {
        return awkwardTexts[static_cast<size_t>(randomBelow(static_cast<int>(awkwardTexts.size()), random))];
    };
    for (int count = hasManyTracks ? 1 + randomBelow(4, random) : 1; count > 0; --count) {
        Track track = newTrack(hasManyTracks ? project.nextTrackId() + randomBelow(5, random) : 1,
                               randomBelow(10, random), randomBox(random), frames - 1);
        for (int edit = 0; edit < 8; ++edit) {
            pretendToTrack(track);
            if (Track edited = track; errorOf([&] { editAtRandom(edited, frames, random); }) == "no error")
                track = edited;
        }
        pretendToTrack(track);
        track.label = text();
        track.attributes = {{"note", {{0, "first"}, {randomBelow(frames, random) + 1, text()}}},
                            {"x", {{0, text()}}},
                            {"rotation", {{0, text()}}}};
        project.vocabulary.addLabel(track.label);
        project.put(track);
    }
    return project;
}

/// A line for each visible box, with just what the format can hold of it, in an order that needs no ids.
std::vector<std::pair<std::string, Box>> contentOf(const Project& project, const Format& format)
{
    std::vector<std::pair<std::string, Box>> rows;
    for (int place = 0; const auto& [id, track] : project.tracks) {
        track->forEachSample(0, INT_MAX, [&, id = id, &track = track](int frame, const Sample& sample) {
            if (!sample.isVisible())
                return;
            std::string row = fmt::format("frame {} track {}", frame, format.holds(Format::Ids) ? id : place);
            row += format.holds(Format::Labels) ? " label " + track->label : "";
            row += format.holds(Format::Occlusion) && valueAt(track->occluded, frame) ? " occluded" : "";
            row += format.holds(Format::States) ? fmt::format(" {} {}", nameOf(sample.state), sample.confidence) : "";
            for (const char* name : {"note", "x", "rotation"})
                row += format.holds(Format::Attributes) && format.name != "mot"
                           ? " | " + track->attributeAt(name, frame)
                           : "";
            rows.emplace_back(row, format.holds(Format::Rotation) ? sample.box : sample.box.hull());
        });
        ++place;
    }
    return rows;
}

double cornerErrorPx(const Box& a, const Box& b)
{
    double worst = 0;
    for (const Point corner : a.corners()) {
        const auto distance = [&](Point other) { return std::hypot(corner.x - other.x, corner.y - other.y); };
        worst = std::max<double>(worst, distance(std::ranges::min(b.corners(), {}, distance)));
    }
    return worst;
}

} // namespace

class FormatsTest : public QObject {
    Q_OBJECT

    std::unique_ptr<TemporaryFolder> m_folder;
    const VideoInfo m_video = film(driftingScene(frames))->info();
    Notes m_notes;

    Project read(const fs::path& name, std::string_view bytes, const ReadOptions& options = {},
                 std::string_view format = "")
    {
        m_notes.clear();
        return readAnnotations(m_folder->write(name, bytes), options, m_notes, format).project;
    }

    std::string written(const Project& project, const std::string& name, std::string_view format,
                        const WriteOptions& options = {})
    {
        m_notes.clear();
        writeAnnotations({{project, m_video}}, *m_folder / name, formatNamed(format), options, m_notes);
        return readFile(*m_folder / name);
    }

    std::string notes() const { return fmt::format("{}", fmt::join(m_notes, "\n")); }
    static Box boxOf(const Project& project, int id, int frame)
    {
        return project.tracks.at(id)->at(frame).value_or(Sample{}).box;
    }

private Q_SLOTS:
    void init() { m_folder = std::make_unique<TemporaryFolder>(); }

    void randomProjectsComeBack_data()
    {
        QTest::addColumn<QString>("name");
        QTest::addColumn<QString>("place");
        QTest::addColumn<bool>("hasManyTracks");
        for (const Format& format : formats()) {
            if (format.holds(Format::Images))
                continue; // those have a test of their own
            const QString name = QString::fromUtf8(format.name);
            const QString place =
                format.extension.empty() || name == "vot" ? "out/" : "out" + QString::fromUtf8(format.extension);
            QTest::newRow(qPrintable(name)) << name << place << format.holds(Format::Ids);
        }
        QTest::newRow("cvat zip") << "cvat" << "out.zip" << true;
        QTest::newRow("mot folder") << "mot" << "out" << true;
        QTest::newRow("several otb") << "otb" << "out/" << true;
        QTest::newRow("several got10k") << "got10k" << "out" << true;
    }
    void randomProjectsComeBack()
    {
        QFETCH(const QString, name);
        QFETCH(const QString, place);
        QFETCH(const bool, hasManyTracks);
        const Format& format = formatNamed(name.toStdString());
        for (unsigned seed = 0; seed < 40; ++seed) {
            std::mt19937 random(seed);
            const Project project = randomProject(random, hasManyTracks);
            const TemporaryFolder folder;
            const fs::path path = folder / place.toStdString();
            const float origin = real(static_cast<int>(seed % 2));
            writeAnnotations({{project, m_video}}, path, format, {.origin = origin}, m_notes);
            const bool isNested = name == "got10k" && hasManyTracks;
            const auto found =
                contentOf(readAnnotations(path, {.origin = origin}, m_notes, isNested ? "got10k" : "").project, format);
            const auto expected = contentOf(project, format);
            QCOMPARE(found.size(), expected.size());
            for (size_t row = 0; row < found.size(); ++row) {
                QCOMPARE(found[row].first, expected[row].first);
                CHECK_NEAR(cornerErrorPx(found[row].second, expected[row].second), 0, 0.005);
            }
        }
    }

    void theCsvIsAsDocumented()
    {
        Project project = read("in.csv", "frame,x,y,w,h,state,confidence,label,colour\n0,1,2.5,3,4,keyframe,,=SUM(A1),"
                                         "\"red, dark\"\n1,1.23456,2,3,4,lost,0.1,,-5\n2,,,,,outside\n");
        QCOMPARE(written(project, "out.csv", "csv"),
                 "track,frame,time,x,y,w,h,angle,state,occluded,confidence,label,colour\n"
                 "1,0,0,1,2.5,3,4,0,keyframe,0,1,'=SUM(A1),\"red, dark\"\n"
                 "1,1,0.033333,1.235,2,3,4,0,lost,0,0.1,'=SUM(A1),-5\n"
                 "1,2,0.066667,,,,,,outside,0,,'=SUM(A1),-5\n");
        QCOMPARE(written(project, "out.txt", "uav123").substr(0, 28), "1,2.5,3,4\nNaN,NaN,NaN,NaN\nNa");
        CHECK_CONTAINS(notes(), "labels; attributes; confidence");
        CHECK_CONTAINS(notes(), "1 boxes of lost targets were written as absent");
    }

    void aCsvSavedBySpreadsheetsReadsTheSame()
    {
        const std::string clean = describe(read("clean.csv", "track,frame,x,y,w,h,state,occluded,label\n2,0,1.5,2,3,4,"
                                                             "keyframe,1,a b\n2,1,1000.25,2,3,4,tracked,0,a b\n"));
        for (const char* text :
             {"track;frame;x;y;w;h;state;occluded;label\n2;0;1,5;2;3;4;keyframe;1;a b\n2;1;1000,25;2;3;4;tracked;0;a b",
              "\xEF\xBB\xBFTrack,FRAME,X,Y,W,H,State,Occluded,Label\r\n2,0,1.5,2,3,4,Keyframe,TRUE,a "
              "b\r\n2,1,1000.25,2,3,4,TRACKED,FALSE,a b\r\n",
              "My \"boxes,,\n,,,\n\nlabel,h,w,y,x,frame,track,state,occluded,,\n\"a "
              "b\",4,3,2,1000.25,1.0,2,tracked,0,,\n,,,,,\n a b ,4,3,2,1.5,0,2,keyframe,1\n\n",
              "track\tframe\tx\ty\tw\th\tstate\toccluded\tlabel\r2\t0\t1.5\t2\t3\t4\tkeyframe\t1\ta "
              "b\r2\t1\t1.00025E+3\t2\t3\t4\ttracked\t0\ta b\r",
              "track,frame,x,y,w,h,state,occluded,label\n2,0,\"1,5\",2,3,4,keyframe,1,a "
              "b\n2,1,\"1000,25\",2,3,4,tracked,0,a b\n"})
            QCOMPARE(describe(read("saved.csv", text)), clean);
    }

    void aBadLineIsNamed()
    {
        const std::vector<std::array<std::string, 3>> cases{
            {"a.csv", "frame,x,y,w,h\n0,1,2,3,4\n\n1,1,two,3,4\n", "a.csv: line 4: y is 'two'"},
            {"a.csv", "frame;x;y;w;h\n0;1,5;2;3;4\n1;1.250;2;3;4\n", "line 3: x is '1.250', whose mark"},
            {"a.csv", "frame,x,y,w,h\n0,\"1,250\",2,3,4\n", "line 2: x is '1,250', whose mark"},
            {"a.csv", "frame,x,y,w,h\n0,1,2,3\n", "line 2: h is missing"},
            {"a.csv", "frame,x,y,w,h\n0.5,1,2,3,4\n", "not a whole number"},
            {"a.csv", "frame,x,y,w,h\n99999999,1,2,3,4\n", "line 2: frame 99999999 is not within"},
            {"a.csv", "frame,x,y,w,h\n3,1,2,3,4\n3,1,2,3,4\n", "two boxes in frame 3"},
            {"a.csv", "frame,left,top,w,h\n3,1,2,3,4\n", "no header row names"},
            {"a.csv",
             std::string("\xFF\xFE"
                         "f\0r\0",
                         6),
             "UTF-16"},
            {"a.txt", "1,2,3,4\n1,2,3\n", "a.txt: line 2: there are 3 values"},
            {"a.txt", "x1,2,3,4\n1,2,3,4\n", "line 1: x is 'x1'"},
            {"a.txt", "m0,0,2,2,1,9\n", "do not fit"},
            {"a.txt", "1,1,5,5,9,9,1,1,1\n2,1,5,5,9,?,1,1,1\n", "line 2: h is '?'"},
            {"a.txt", "1,1,50,50,9,9,1,1\n", "--from"},
            {"a.xml", "<annotations>\n<track>\n<box frame=\"1\" xtl=\"a\"/></track></annotations>",
             "line 3: xtl is not a number"},
            {"a.xml", "<annotations>\n<track></annotations>", "a.xml: line 2"},
            {"a.xml", fmt::format("{}", fmt::join(std::vector<std::string>(100, "<a>"), "")), "nested over 64"},
            {"a.json", "{\"images\":\n[}", "line 2"},
            {"a.json", "{\"a\":" + std::string(100, '['), "nested over 64"},
            {"a.json", R"({"images":[],"annotations":[{"image_id":3}]})", "annotation 1: its image_id"},
            {"a.zip", makeZip({{"gt/gt.txt", std::string(size_t{1} << 26U, '\n')}}), "would unpack to over"},
            {"a.zip", makeZip({{"gt/gt.txt", "1,1,5,5,9,9"}}).substr(0, 60), "damaged zip"},
        };
        for (const auto& [name, bytes, message] : cases)
            QVERIFY2(errorOf([&, &name = name, &bytes = bytes] { read(name, bytes); }).find(message) !=
                         std::string::npos,
                     message.c_str());
    }

    void votRegionsOfEveryKind()
    {
        const Project project = read("a.txt", "1\n10,20,30,40\n0,10,0,0,20,0,20,10\nm10,20,3,2,1,4\nm0,0,0,0,0\n0,0,10,"
                                              "0,5,8\nnan,1,2,3\n10,0,20,10,10,20,0,10\n");
        QCOMPARE(statesOf(*project.track(1)), ".mmmOmOm");
        CHECK_NEAR(cornerErrorPx(boxOf(project, 1, 2), {0, 0, 20, 10}) + boxOf(project, 1, 2).angleDeg, 0, 1e-5);
        QVERIFY(boxOf(project, 1, 3) == Box(10, 20, 3, 2));
        QVERIFY(boxOf(project, 1, 5) == Box(0, 0, 10, 8));
        CHECK_NEAR(std::abs(boxOf(project, 1, 7).angleDeg), 45, 1e-4);
        CHECK_CONTAINS(notes(), "3 masks and polygons");
        for (const char* text : {"10\t20\t30\t40\r\n1\t2.5\t3\t4", "10, 20, 30, 40\n\n1, 2.5, 3, 4\n\n",
                                 "Boxes of run 3\nx;y;w;h\n10;20;30;40\n1;2,5;3;4\n", "Boxes\r10,20,30,40\r1,2.5,3,4\r",
                                 "10 20  30 40\n1 2.5 3 4\n"})
            QVERIFY2(boxOf(read("b.txt", text), 1, 1) == Box(1, 2.5, 3, 4), text);
    }

    void onlyTheFlagsTellAbsence()
    {
        m_folder->write("absent/coin.txt", "0\n1\n0\n");
        QCOMPARE(statesOf(*read("coin.txt", "1,1,5,5\n1,1,5,5\n1,1,5,5\n").track(1)), "mOm");
        m_folder->write("seq/full_occlusion.txt", "0,0,1");
        QCOMPARE(statesOf(*read("seq/groundtruth.txt", "1,1,5,5\n1,1,5,5\n1,1,5,5\n").track(1)), "mmO");
    }

    void motColumnsMeanWhatTheirCountSays()
    {
        QCOMPARE(read("a.txt", "1,4,5,6,7,8,1,4.48,5.5,0\n").track(4)->label, "");
        const Project truth = read("a.txt", "1,4,5,6,7,8,0,7,0.25\n2,4,5,6,7,8,1,7,0\n");
        QCOMPARE(truth.track(4)->label, "static person");
        QCOMPARE(written(truth, "b.txt", "mot"), "1,4,5,6,7,8,0,7,0.25\n2,4,5,6,7,8,1,7,0\n");
        QCOMPARE(statesOf(*read("a.txt", "1,4,5,6,7,8,1,1,1\n0,4,5,6,7,8,1,1,1\n").track(4)), "mm");
        CHECK_CONTAINS(notes(), "has a frame 0");
        const Project detections = read("a.txt", "3,-1,5,6,7,8,0.5,-1,-1,-1\n3,-1,5,6,7,8,0.9,-1,-1,-1\n");
        QCOMPARE(detections.track(2)->at(2).value_or(Sample{}).confidence, 0.9F);
        CHECK_CONTAINS(notes(), "2 boxes belong to no track");
    }

    void cvatWithAFrameStepEndsAtTheLastFrameSeen()
    {
        const char* text = R"(<annotations><meta><task><frame_filter>step=3</frame_filter></task></meta><track>
            <box frame="1" xtl="0" ytl="0" xbr="9" ybr="9"/><box frame="4" xtl="3" ytl="0" xbr="12" ybr="9"/>
            <box frame="7" outside="1" xtl="0" ytl="0" xbr="9" ybr="9"/></track></annotations>)";
        QCOMPARE(statesOf(*read("a.xml", text).track(1)), ".K~~KO");
    }

    void cvatKeyframesAreInterpolatedOrTracked()
    {
        const char* text =
            R"(<annotations><meta><job><labels><label><name>car</name><attributes><attribute>~select=pose:up,down</attribute></attributes></label></labels></job></meta>
            <track label="car"><box frame="1" keyframe="1" xtl="0" ytl="0" xbr="10" ybr="10" rotation="350"><attribute name="pose">up</attribute></box>
            <box frame="5" keyframe="1" xtl="8" ytl="0" xbr="18" ybr="10"/><box frame="6" keyframe="0" xtl="8" ytl="0" xbr="18" ybr="10"/>
            <box frame="7" outside="1" xtl="0" ytl="0" xbr="1" ybr="1"/></track><track><polygon frame="1"/></track></annotations>)";
        const Project project = read("a.xml", text);
        QCOMPARE(statesOf(*project.track(1)), ".K~~~KmO");
        QVERIFY(boxOf(project, 1, 3) == Box(4, 0, 10, 10, -5));
        QVERIFY(project.vocabulary.attributes.at(0) ==
                Attribute("pose", Attribute::Kind::Choice, true, {"up", "down"}));
        CHECK_CONTAINS(notes(), "1 <polygon> shapes were skipped");
        QCOMPARE(statesOf(*read("a.xml", text, {.unmarked = BoxState::Keyframe, .keyframesOnly = true}).track(1)),
                 ".K???K.O");
    }

    void theVideosNameChoosesAmongSeveral()
    {
        const char* text = R"({"videos":[{"id":1,"name":"other.mp4"},{"id":2,"name":"video.mp4"}],
            "images":[{"id":1,"video_id":1},{"id":2,"video_id":2}],
            "annotations":[{"image_id":1,"bbox":[1,1,5,5]},{"image_id":2,"bbox":[2,2,6,6]}]})";
        CHECK_ERROR("holds 2 videos", read("a.json", text));
        QVERIFY(boxOf(read("a.json", text, {.video = &m_video}), 1, 0) == Box(2, 2, 6, 6));
        CHECK_CONTAINS(notes(), "1 other videos were skipped");
    }

    void aLabelFileOrdersTheClasses()
    {
        Vocabulary vocabulary = readLabelFile(m_folder->write("labels.txt", "\xEF\xBB\xBF"
                                                                            "dog\r\n\r\n=cat\r\n"));
        QVERIFY(readLabelFile(m_folder->write("labels.txt", "dog\r=cat")) == vocabulary);
        vocabulary.attributes = {{"size", Attribute::Kind::Choice, true, {"s", "a,b"}}};
        writeLabelFile(vocabulary, *m_folder / "labels.json");
        QVERIFY(readLabelFile(*m_folder / "labels.json") == vocabulary);
        const Project project = read("a.csv", "track,frame,x,y,w,h,label\n1,0,1,1,5,5,bird\n2,0,1,1,5,5,=cat\n",
                                     {.vocabulary = &vocabulary});
        CHECK_CONTAINS(notes(), "1 labels that were not known");
        QCOMPARE(written(project, "a.txt", "mot"), "1,1,1,1,5,5,1,3,1\n1,2,1,1,5,5,1,2,1\n");
        CHECK_ERROR("label 2 is empty, stands twice", readLabelFile(m_folder->write("twice.txt", "dog\ndog\n")));
    }
};

GOSHAWK_TEST_MAIN(QCoreApplication, FormatsTest)
#include "formats_test.moc"
