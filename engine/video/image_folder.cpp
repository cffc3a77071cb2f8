#include "engine/video/image_folder.h"

#include "engine/core/checksum.h"
#include "engine/core/text.h"
#include "engine/video/stream_decoder.h"

#include <algorithm>

namespace goshawk {
namespace {

namespace fs = std::filesystem;

/// OTB's and LaSOT's, MOT's, and VOT's.
constexpr std::array<std::string_view, 3> imageSubfolders{"img", "img1", "color"};

bool isImage(const fs::directory_entry& entry)
{
    constexpr std::array extensions{".jpg", ".jpeg", ".png", ".tif", ".tiff", ".bmp", ".ppm", ".pgm", ".webp"};
    // Hidden files include the "._name.jpg" that macOS leaves beside each image. A broken link keeps its number.
    std::error_code ignored;
    return (entry.is_regular_file(ignored) || !entry.exists(ignored)) &&
           !entry.path().filename().native().starts_with('.') &&
           std::ranges::count(extensions, lowerCase(entry.path().extension().native())) > 0;
}

std::vector<fs::path> imagesIn(const fs::path& folder)
{
    std::vector<fs::path> images;
    std::error_code ignored;
    for (const fs::directory_entry& entry : fs::directory_iterator(folder, ignored))
        if (isImage(entry))
            images.push_back(entry.path());
    std::ranges::sort(images, naturallyBefore, [](const fs::path& path) -> std::string_view { return path.native(); });
    return images;
}

/// Where most are numbered, a folder.jpg or a preview among them is no frame.
void dropStrays(std::vector<fs::path>& images)
{
    const auto isNumbered = [](const fs::path& image) {
        return image.stem().native().find_first_of("0123456789") != std::string::npos;
    };
    if (2 * std::ranges::count_if(images, isNumbered) > std::ssize(images))
        std::erase_if(images, std::not_fn(isNumbered));
}

std::vector<fs::path> listImages(const fs::path& folder)
{
    std::vector<fs::path> images;
    if (std::error_code ignored; fs::is_regular_file(folder / "images.txt", ignored))
        for (const std::string& line : linesOf(readFile(folder / "images.txt", mostInputBytes)))
            images.push_back(folder / line);
    for (const std::string_view name : imageSubfolders) {
        if (images.empty()) {
            images = imagesIn(folder / name);
            dropStrays(images);
        }
    }
    if (images.empty()) {
        images = imagesIn(folder);
        dropStrays(images);
    }
    if (images.empty())
        throw Error(folder, "holds no images (JPEG, PNG, TIFF, BMP, PPM, PGM or WebP), or cannot be read");
    return images;
}

double framesPerSecondOf(const fs::path& folder)
{
    for (const fs::path& place : {folder, folder / ".."})
        for (const auto& [file, key] : {std::pair{"seqinfo.ini", "frameRate"}, {"sequence", "fps"}})
            if (const double rate = parseNumber<double>(valueInFile(place / file, key)).value_or(0);
                rate > 1e-3 && rate < 1e7)
                return rate;
    return 25;
}

struct Image {
    std::shared_ptr<AVFrame> pixels;
    Geometry geometry;
    std::string codec;
};

Image decodeImage(const fs::path& path)
{
    if (std::error_code ignored; fs::is_other(path, ignored))
        throw Error(path, "is a pipe or a device, and not an image");
    StreamDecoder decoder(std::make_unique<Demuxer>(path), path, 0, {});
    const std::optional<DecodedFrame> frame = decoder.next();
    if (!frame || frame->pixels->width <= 0)
        throw Error(path, "cannot be decoded as an image, or is over the limit of 8192x8192 pixels");
    const Demuxer& demuxer = decoder.demuxer();
    return {frame->pixels, demuxer.geometry(0, *frame->pixels),
            avcodec_get_name(demuxer.streams().front()->codecpar->codec_id)};
}

class ImageFolder final : public Video {
public:
    explicit ImageFolder(const fs::path& folder) : m_images(listImages(folder))
    {
        const Image first = decodeImage(m_images.front());
        m_info.path = folder;
        std::error_code ignored;
        for (const size_t image : {size_t{0}, m_images.size() / 2, m_images.size() - 1})
            if (const std::string bytes =
                    fs::is_regular_file(m_images[image], ignored) ? readFile(m_images[image], 1U << 22U) : "";
                !bytes.empty())
                m_info.fingerprint = checksum(std::as_bytes(std::span(bytes)), m_info.fingerprint);
        m_info.geometry = Geometry::plain(first.geometry.width, first.geometry.height);
        m_info.codec = first.codec;
        m_info.pixelFormat = Picture(first.pixels, first.geometry).pixelFormat();
        m_info.setEvenFrames(static_cast<int>(m_images.size()), framesPerSecondOf(folder));
        findUnusedBits();
    }

    std::unique_ptr<FrameReader> makeReader(int /*threads*/) const override { return std::make_unique<Reader>(*this); }

private:
    class Reader final : public FrameReader {
    public:
        explicit Reader(const ImageFolder& folder) : m_folder(folder) {}

        Picture read(int frame) override
        {
            m_folder.info().requireFrame(frame);
            for (int tried = frame;; --tried) {
                try {
                    return tried == m_lastFrame ? remember(frame, m_last) : remember(frame, m_folder.pictureOf(tried));
                } catch (const Error&) {
                    if (tried == 0)
                        throw;
                    m_folder.reportDamage(tried);
                }
            }
        }

    private:
        /// So that a long stretch of damage is not tried again for each of its frames.
        Picture remember(int frame, const Picture& picture)
        {
            m_lastFrame = frame;
            return m_last = picture;
        }

        const ImageFolder& m_folder;
        int m_lastFrame = -1;
        Picture m_last;
    };

    /// Each image may lie another way up, so one that is not stored as it is shown is turned here.
    Picture pictureOf(int frame) const
    {
        Image image = decodeImage(m_images[static_cast<size_t>(frame)]);
        const Geometry& common = m_info.geometry;
        if (!image.geometry.transposed && !image.geometry.mirroredX && !image.geometry.mirroredY)
            return {image.pixels, common};
        image.geometry.unusedHighBits = common.unusedHighBits;
        return {ffmpeg::convertImage(Picture(image.pixels, image.geometry).toBgr(), AV_PIX_FMT_BGR24), common};
    }

    std::vector<fs::path> m_images;
};

} // namespace

std::shared_ptr<const Video> openImageFolder(const fs::path& folder)
{
    return std::make_shared<ImageFolder>(folder);
}

bool hasImageSubfolder(const fs::path& folder)
{
    std::error_code ignored;
    return std::ranges::any_of(imageSubfolders,
                               [&](std::string_view name) { return is_directory(folder / name, ignored); });
}

bool isImageSubfolder(std::string_view name)
{
    return std::ranges::count(imageSubfolders, name) > 0;
}

Picture readImage(const fs::path& path)
{
    const Image image = decodeImage(path);
    return {image.pixels, image.geometry};
}

} // namespace goshawk
