#include "engine/video/frame_index.h"

#include "engine/core/checksum.h"

#include <algorithm>
#include <map>
#include <utility>

namespace goshawk {
namespace {

using Packets = std::vector<PacketRecord>;
/// For each frame, the packet that holds it.
using DisplayOrder = std::vector<int>;

struct StreamListing {
    Packets packets;
    std::uint32_t fingerprint = 0;

    void add(const AVPacket& packet)
    {
        packets.push_back(PacketRecord::of(packet));
        // A little from the middle of each packet tells footage apart, at no cost beside the reading.
        const std::span bytes(packet.data, static_cast<size_t>(packet.size));
        const std::span half = bytes.subspan(bytes.size() / 2);
        fingerprint = checksum(std::as_bytes(half.first(std::min<size_t>(half.size(), 256))), fingerprint);
    }
};

/// The largest moving picture in the file, so neither a cover nor a thumbnail.
std::pair<int, StreamListing> readMainStream(const std::filesystem::path& path, const ProgressCallback& progress)
{
    Demuxer demuxer(path);
    demuxer.probeStreams();
    for (AVStream* stream : demuxer.streams())
        if (!isFootage(*stream))
            stream->discard = AVDISCARD_ALL;

    const auto streamAt = [&](int index) -> const AVStream& { return *demuxer.streams()[static_cast<size_t>(index)]; };
    const auto fileBytes = static_cast<std::int64_t>(file_size(path));
    std::map<int, StreamListing> found;
    for (const auto packet = ffmpeg::own(av_packet_alloc()); demuxer.read(*packet);) {
        if (isFootage(streamAt(packet->stream_index)))
            found[packet->stream_index].add(*packet);
        if (found.contains(packet->stream_index) && found[packet->stream_index].packets.size() > mostFrames)
            throw Error(path, "has over " + std::to_string(mostFrames) + " frames");
        progress(packet->pos, fileBytes);
    }
    if (found.empty())
        throw Error(path, "is not a video: it has no stream of pictures");
    return std::move(*std::ranges::max_element(found, {}, [&](const auto& entry) {
        const AVCodecParameters& codec = *streamAt(entry.first).codecpar;
        return std::pair{entry.second.packets.size() > 1, int64_t{codec.width} * codec.height};
    }));
}

/// Field-coded pictures, hidden reference frames and "not coded" placeholders all break this rule.
bool hasOneFrameAPacket(const AVCodecParameters& codec)
{
    const bool progressive = codec.field_order == AV_FIELD_PROGRESSIVE || codec.field_order == AV_FIELD_UNKNOWN;
    constexpr std::array regularCodecs{AV_CODEC_ID_H264, AV_CODEC_ID_HEVC, AV_CODEC_ID_VP9,
                                       AV_CODEC_ID_AV1,  AV_CODEC_ID_FFV1, AV_CODEC_ID_MPEG2VIDEO};
    const AVCodecDescriptor* descriptor = avcodec_descriptor_get(codec.codec_id);
    return (descriptor && (descriptor->props & AV_CODEC_PROP_INTRA_ONLY) != 0) ||
           (progressive && std::ranges::count(regularCodecs, codec.codec_id) > 0);
}

/// Empty if a time stamp is missing or repeated, or if the clock jumps back.
DisplayOrder orderByTimeStamps(const Packets& packets)
{
    DisplayOrder order;
    for (size_t packet = 0; packet < packets.size(); ++packet) {
        if (packets[packet].pts == AV_NOPTS_VALUE)
            return {};
        if ((packets[packet].flags & AV_PKT_FLAG_DISCARD) == 0)
            order.push_back(static_cast<int>(packet));
    }
    const auto ptsOf = [&](int packet) { return packets[static_cast<size_t>(packet)].pts; };
    const DisplayOrder stored = order;
    std::ranges::sort(order, {}, ptsOf);
    constexpr int deepestReordering = 32;
    const auto isNear = [](int a, int b) { return std::abs(a - b) <= deepestReordering; };
    const bool sound =
        std::ranges::adjacent_find(order, {}, ptsOf) == order.end() && std::ranges::equal(order, stored, isNear);
    return sound ? order : DisplayOrder{};
}

void decodeMore(StreamDecoder& decoder, DisplayOrder& order, size_t wanted = SIZE_MAX)
{
    for (std::optional<DecodedFrame> frame; order.size() < wanted && (frame = decoder.next());)
        order.push_back(frame->packet);
}

/// Drops frames at the end that a cut has left undecodable.
void trimCutEnd(StreamDecoder& decoder, const Packets& packets, DisplayOrder& order)
{
    int start = std::max(0, static_cast<int>(packets.size()) - 2);
    while (start > 0 && (packets[static_cast<size_t>(start)].flags & AV_PKT_FLAG_KEY) == 0)
        --start;
    decoder.restartAt(packets, start);
    DisplayOrder decoded;
    decodeMore(decoder, decoded);
    const int lastPacket = static_cast<int>(packets.size()) - 1;
    if (order.size() > 1 && std::ranges::count(decoded, lastPacket) == 0)
        std::erase(order, lastPacket);
}

/// The rest of a straight decode, in which a packet that the decoder refused keeps a number too.
void decodeAll(StreamDecoder& decoder, const Packets& packets, DisplayOrder& order, const ProgressCallback& progress)
{
    for (std::optional<DecodedFrame> frame; (frame = decoder.next());) {
        order.push_back(frame->packet);
        progress(frame->packet, std::ssize(packets));
    }
    const int lastGood = std::ranges::max(order);
    for (const int packet : decoder.refusedPackets())
        if (packet > order.front() && packet < lastGood && std::ranges::count(order, packet) == 0)
            order.insert(std::ranges::find_if(order, [=](int other) { return other > packet; }), packet);
}

DisplayOrder findDisplayOrder(StreamDecoder& decoder, const AVStream& stream, const Packets& packets, int firstPacket,
                              const ProgressCallback& progress)
{
    DisplayOrder predicted = hasOneFrameAPacket(*stream.codecpar) ? orderByTimeStamps(packets) : DisplayOrder{};
    // A recording that starts in mid-group has packets before its first decodable frame.
    predicted.erase(predicted.begin(), std::ranges::find(predicted, firstPacket));

    constexpr size_t framesToConfirm = 8;
    DisplayOrder decoded{firstPacket};
    decodeMore(decoder, decoded, framesToConfirm);
    // Damage may leave some of the predicted frames out, but cannot change their order.
    auto next = predicted.begin();
    const auto comesInTurn = [&](int packet) {
        return (next = std::find(next, predicted.end(), packet)) != predicted.end() && ++next != predicted.begin();
    };
    if (!std::ranges::all_of(decoded, comesInTurn)) {
        decodeAll(decoder, packets, decoded, progress);
        return decoded;
    }
    if (decoder.demuxer().isByteStream() || (packets.back().flags & AV_PKT_FLAG_CORRUPT) != 0)
        trimCutEnd(decoder, packets, predicted);
    return predicted;
}

std::vector<double> frameTimesSeconds(const Packets& packets, const DisplayOrder& order, double tickSeconds,
                                      double nominalStepSeconds)
{
    const auto stampsBy = [&](int64_t PacketRecord::* field) {
        std::vector<int64_t> stamps;
        for (const int packet : order)
            stamps.push_back(packets[static_cast<size_t>(packet)].*field);
        return stamps;
    };
    std::vector<int64_t> stamps = stampsBy(&PacketRecord::pts);
    if (std::ranges::count(stamps, AV_NOPTS_VALUE) > 0) {
        // AVI stores decoding times only; in rising order they are the times of display.
        stamps = stampsBy(&PacketRecord::dts);
        std::ranges::sort(stamps);
    }
    std::vector<double> times{0};
    size_t anchor = 0; // the frame since which the clock has run without a fault
    for (size_t frame = 1; frame < stamps.size(); ++frame) {
        if (stamps[frame - 1] == AV_NOPTS_VALUE || stamps[frame] <= stamps[frame - 1]) {
            times.push_back(times.back() + nominalStepSeconds);
            anchor = frame;
        } else {
            times.push_back(times[anchor] +
                            (static_cast<double>(stamps[frame]) - static_cast<double>(stamps[anchor])) * tickSeconds);
        }
    }
    return times;
}

void numberFrames(FrameIndex& index, const DisplayOrder& order)
{
    index.frameOfPacket.assign(index.packets.size(), FrameIndex::notShown);
    index.entryPackets = {0};
    index.info.entryFrames = {0};
    for (int frame = 0; const int packet : order) {
        int& number = index.frameOfPacket[static_cast<size_t>(packet)];
        const bool isKey = (index.packets[static_cast<size_t>(packet)].flags & AV_PKT_FLAG_KEY) != 0;
        if (number == FrameIndex::notShown) {
            number = frame;
            if (isKey && frame > 0) {
                index.entryPackets.push_back(packet);
                index.info.entryFrames.push_back(frame);
            }
        }
        ++frame;
    }
}

} // namespace

bool isFootage(const AVStream& stream)
{
    // FFmpeg can also draw text files, as a terminal would.
    constexpr std::array textCodecs{AV_CODEC_ID_ANSI, AV_CODEC_ID_BINTEXT, AV_CODEC_ID_XBIN, AV_CODEC_ID_IDF};
    return stream.codecpar->codec_type == AVMEDIA_TYPE_VIDEO &&
           (stream.disposition & AV_DISPOSITION_ATTACHED_PIC) == 0 &&
           std::ranges::count(textCodecs, stream.codecpar->codec_id) == 0;
}

StreamDecoder openStream(const std::filesystem::path& path, int streamIndex, DecoderSite site)
{
    auto demuxer = std::make_unique<Demuxer>(path);
    demuxer->probeStreams();
    return {std::move(demuxer), path, streamIndex, site};
}

FrameIndex indexVideoFile(const std::filesystem::path& path, const ProgressCallback& progress)
{
    FrameIndex index;
    auto [streamIndex, listing] = readMainStream(path, progress);
    index.streamIndex = streamIndex;
    index.packets = std::move(listing.packets);
    index.info.fingerprint = listing.fingerprint;
    StreamDecoder decoder = openStream(path, index.streamIndex, {});
    const std::optional<DecodedFrame> first = decoder.next();
    if (!first)
        throw Error(
            path, "is not a video, none of its frames can be decoded, or they are over the limit of 8192x8192 pixels");

    const AVStream& stream = *decoder.demuxer().streams()[static_cast<size_t>(index.streamIndex)];
    index.info.path = path;
    index.info.codec = avcodec_get_name(stream.codecpar->codec_id);
    index.info.geometry = decoder.demuxer().geometry(index.streamIndex, *first->pixels);
    index.info.pixelFormat = Picture(first->pixels, index.info.geometry).pixelFormat();
    const double tickSeconds = av_q2d(stream.time_base);
    const double nominalStepSeconds = 1 / decoder.demuxer().nominalFramesPerSecond(index.streamIndex);

    DisplayOrder order = findDisplayOrder(decoder, stream, index.packets, first->packet, progress);
    // A file that is still being recorded has grown since its packets were listed.
    std::erase_if(order, [&](int packet) { return std::cmp_greater_equal(packet, index.packets.size()); });
    index.info.timesSeconds = frameTimesSeconds(index.packets, order, tickSeconds, nominalStepSeconds);
    numberFrames(index, order);
    return index;
}

} // namespace goshawk
