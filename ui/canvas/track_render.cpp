#include "ui/canvas/track_render.h"

#include "engine/video/frame_export.h"
#include "ui/canvas/overlay_painter.h"

namespace goshawk::ui {

void renderTracks(const Video& video, const Project& project, const std::filesystem::path& path,
                  const ProgressCallback& progress)
{
    const QSizeF size(video.info().geometry.width, video.info().geometry.height);
    // Lines and letters grow with the picture, since it will be watched at about one size.
    const double scale = std::max(1.0, std::min(size.width(), size.height()) / 540);
    ViewTransform view;
    view.setSizes(size, size / scale);
    const auto decorate = [&](cv::Mat& bgr, int frame) {
        QImage image(bgr.data, bgr.cols, bgr.rows, static_cast<qsizetype>(bgr.step), QImage::Format_BGR888);
        QPainter painter(&image);
        painter.scale(scale, scale);
        OverlayPainter overlay(painter, view, project.vocabulary, frame);
        for (const auto& [id, track] : project.tracks) {
            if (const std::optional<Sample> sample = track->at(frame);
                sample && sample->isVisible() && !track->hidden) {
                overlay.drawTrail(*track, 30, 0);
                overlay.drawBox(*track, {sample->box, BoxState::Tracked}, true);
            }
        }
    };
    renderVideo(video, path, decorate, progress);
}

} // namespace goshawk::ui
