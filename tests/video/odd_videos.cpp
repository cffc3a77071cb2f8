#include "tests/video/odd_videos.h"

#include "engine/core/output_file.h"

#include <opencv2/core.hpp>

namespace goshawk::test {
namespace {

constexpr int codeCells = 12;
constexpr int sourceFrames = 60;
constexpr int width = 288;
constexpr int height = 216;

class CodedVideo final : public Video, public FrameReader {
public:
    CodedVideo() : m_scene(film({width, height, sourceFrames, 25, {{targetAt}}})), m_reader(m_scene->makeReader(1))
    {
        m_info = m_scene->info();
    }

    std::unique_ptr<FrameReader> makeReader(int /*threads*/) const override { return std::make_unique<CodedVideo>(); }

    Picture read(int frame) override
    {
        cv::Mat image = m_reader->read(frame).toBgr();
        const auto bits = static_cast<unsigned>(2048 + 2 * frame);
        for (int cell = 0; cell < codeCells; ++cell)
            image({cell * width / codeCells, 0, width / codeCells, height / 8}) =
                cv::Scalar::all(255 * (bits >> (codeCells - 1 - cell) & 1U));
        return Picture(image);
    }

private:
    std::shared_ptr<const Video> m_scene;
    std::unique_ptr<FrameReader> m_reader;
};

class Maker {
public:
    explicit Maker(fs::path folder) : m_folder(std::move(folder))
    {
        encode(CodedVideo(), m_folder / "source.nut", "-c:v ffvhuff -pix_fmt yuv444p");
    }

    /// `command` names its inputs relative to the folder. The file is a step on the way unless it is listed.
    fs::path make(const std::string& name, const std::string& command) const
    {
        std::vector<std::string> arguments = words(command);
        for (size_t index = 1; index < arguments.size(); ++index)
            if (arguments[index - 1] == "-i" && arguments[index].find('=') == std::string::npos)
                arguments[index] = m_folder / arguments[index];
        arguments.push_back("file:" + (m_folder / name).string());
        ffmpeg(arguments);
        return m_folder / name;
    }

    OddVideo& list(const fs::path& path) { return videos.emplace_back(OddVideo{path, sourceFrames, width, height, 0}); }
    OddVideo& add(const std::string& name, const std::string& options)
    {
        return list(make(name, "-i source.nut " + options));
    }

    /// Lists a part of a file, with as many frames as FFmpeg's own straight decode gives.
    OddVideo& addPart(const std::string& name, const fs::path& whole, size_t firstByte, double endShare)
    {
        const std::string bytes = readFile(whole);
        OutputFile part(m_folder / name);
        part.write(bytes.substr(firstByte, static_cast<size_t>(endShare * static_cast<double>(bytes.size()))));
        part.commit();
        const std::string count = runProcess("ffprobe", words("-v quiet -select_streams v -count_frames -show_entries "
                                                              "stream=nb_read_frames -of default=nw=1:nk=1 " +
                                                              (m_folder / name).string()))
                                      .out;
        OddVideo& video = list(m_folder / name);
        video.frames = parseNumber<int>(split(count, '\n').front()).value_or(0);
        return video;
    }

    std::vector<OddVideo> videos;

private:
    fs::path m_folder;
};

constexpr const char* h264 = " -c:v libx264 -preset veryfast -crf 18 -pix_fmt yuv420p ";

void addOrders(Maker& maker)
{
    using namespace std::string_literals;
    maker.add("long-group.mp4", h264 + "-x264-params keyint=250:scenecut=0:bframes=3:b-adapt=0"s);
    for (const char* name : {"open-group.mp4", "open-group.mkv", "open-group.ts", "open-group.h264"})
        maker.add(name, h264 + "-x264-params keyint=12:min-keyint=12:scenecut=0:bframes=4:b-adapt=0:open-gop=1"s);
    maker.add("gradual-refresh.mp4", h264 + "-x264-params keyint=12:intra-refresh=1"s);
    maker.add("variable-rate.mp4",
              h264 + "-fps_mode passthrough -enc_time_base 1:1000 -vf settb=1/1000,setpts='if(lt(N,30),10*N,100*N)'"s);
    const fs::path late = maker.add("late-start.ts", h264 + "-g 15 -output_ts_offset 3600"s).path;
    maker.add("b-frames.avi", "-c:v mpeg4 -q:v 3 -bf 2 -g 15 -pix_fmt yuv420p");
    maker.add("h264.avi", h264 + "-g 15"s);
    maker.add("program-stream.mpg", "-c:v mpeg2video -q:v 3 -bf 2 -g 15 -pix_fmt yuv420p");
    OddVideo& edited = maker.list(maker.make("edit-list.mp4", "-ss 0.4 -i long-group.mp4 -c copy"));
    edited.firstCode = 10;
    edited.frames -= 10;
    OddVideo& joinedLate = maker.addPart("joined-late.ts", late, fs::file_size(late) / 188 / 8 * 188, 1);
    joinedLate.firstCode = 15;
    joinedLate.frames = 45;

    const std::string first = readFile(maker.make("first.ts", "-i source.nut -frames:v 30"s + h264));
    const std::string second = readFile(maker.make("second.ts", "-ss 1.2 -i source.nut"s + h264));
    OutputFile joined(late.parent_path() / "clock-jumps-back.ts");
    joined.write(first + second);
    joined.commit();
    maker.list(late.parent_path() / "clock-jumps-back.ts");
}

void addShapesAndFormats(Maker& maker)
{
    using namespace std::string_literals;
    for (const auto& [degrees, filter] :
         {std::pair{"90"s, "transpose=clock"}, {"180", "hflip,vflip"}, {"270", "transpose=cclock"}}) {
        maker.make("turned.mp4", "-i source.nut -vf "s + filter + h264);
        const bool hasOption =
            runProcess("ffmpeg", words("-h full")).out.find("-display_rotation") != std::string::npos;
        maker.list(maker.make("rotate-" + degrees + ".mp4",
                              hasOption ? "-display_rotation " + degrees + " -i turned.mp4 -c copy"
                                        : "-i turned.mp4 -c copy -metadata:s:v rotate=" + degrees));
    }
    maker.add("wide-pixels.mp4", h264 + "-vf scale=216:216,setsar=4/3"s);
    OddVideo& odd = maker.add("odd-size.mkv", "-c:v mpeg4 -q:v 3 -vf crop=287:215:0:0 -pix_fmt yuv420p");
    --odd.width;
    --odd.height;
    maker.add("interlaced.ts", h264 + "-flags +ildct+ilme -g 15"s);
    maker.add("hevc-10bit.mp4",
              "-c:v libx265 -preset ultrafast -pix_fmt yuv420p10le -x265-params log-level=error:keyint=20");
    maker.add("vp9.webm", "-c:v libvpx-vp9 -deadline realtime -cpu-used 8 -crf 20 -b:v 0 -g 20 -pix_fmt yuv420p");
    maker.add("av1.mkv", "-c:v libaom-av1 -usage realtime -cpu-used 8 -crf 20 -g 20 -pix_fmt yuv420p");
    maker.add("mjpeg.avi", "-c:v mjpeg -q:v 3 -pix_fmt yuvj422p");
    maker.add("grey-8bit.mkv", "-c:v ffv1 -pix_fmt gray");
    maker.add("grey-16bit.mkv", "-c:v ffv1 -pix_fmt gray16le");
    maker.add("rgb.mkv", "-c:v ffv1 -pix_fmt bgr0");
    maker.add("full-range.mp4", h264 + "-vf scale=out_range=full -color_range pc"s);
}

void addContainers(Maker& maker)
{
    using namespace std::string_literals;
    maker.make("cover.png", "-f lavfi -i color=c=red:s=640x640 -frames:v 1");
    maker.list(maker.make("audio-first.mp4", "-f lavfi -i sine=d=3 -i long-group.mp4 -i cover.png -map 0 -map 1 -map 2 "
                                             "-c:a aac -c:v copy -disposition:v:1 attached_pic"));
    maker.list(maker.make("cover-first.mkv", "-i cover.png -i long-group.mp4 -map 0 -map 1 -c copy"));
    const fs::path indexLast = maker.make("index-last.mp4", "-i source.nut -g 12 -bf 0"s + h264);
    maker.addPart("cut.mp4", maker.make("index-first.mp4", "-i index-last.mp4 -c copy -movflags +faststart"), 0, 0.9);
    maker.addPart("cut.mkv", maker.make("whole.mkv", "-i index-last.mp4 -c copy"), 0, 0.9);
    maker.addPart("cut.ts", maker.make("whole.ts", "-i index-last.mp4 -c copy"), 0, 0.9);
    maker.addPart("cut-before-index.mp4", indexLast, 0, 0.9);
    maker.add("concat:Žluťoučký 視頻 100%d (2).mp4", h264);
    const fs::path images = indexLast.parent_path() / "images: 100%d";
    makeFolder(indexLast.parent_path() / "images");
    maker.make("images/%d.jpg", "-i source.nut -q:v 3 -pix_fmt yuvj420p");
    fs::rename(indexLast.parent_path() / "images", images);
    maker.list(images);
}

} // namespace

std::vector<OddVideo> makeOddVideos(const fs::path& folder)
{
    Maker maker(folder);
    addOrders(maker);
    addShapesAndFormats(maker);
    addContainers(maker);
    return maker.videos;
}

std::vector<OddVideo> listOddVideos(const fs::path& folder)
{
    std::vector<OddVideo> videos;
    const std::string table = readFile(folder / "expected.tsv");
    for (const std::string_view line : split(trimmed(table), '\n')) {
        const std::vector<std::string_view> cells = split(line, '\t');
        const auto number = [&](size_t column) { return parseNumber<int>(cells.at(column)).value_or(0); };
        videos.push_back({folder / cells.front(), number(1), number(2), number(3), number(4)});
    }
    videos.erase(videos.begin());
    return videos;
}

int barCodeOf(const cv::Mat& bgr)
{
    int bits = 0;
    for (int cell = 0; cell < codeCells; ++cell) {
        const int level = bgr.at<cv::Vec3b>(bgr.rows / 16, (2 * cell + 1) * bgr.cols / (2 * codeCells))[1];
        if (level >= 55 && level <= 200)
            return -1;
        bits = 2 * bits + (level > 200 ? 1 : 0);
    }
    return bits >= 2048 && bits % 2 == 0 ? (bits - 2048) / 2 : -1;
}

Box targetAt(int code)
{
    return {real(40 + 2 * code), real(80 + code), 48, 48};
}

} // namespace goshawk::test
