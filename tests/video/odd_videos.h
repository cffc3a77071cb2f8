#pragma once

#include "tests/support/support.h"

namespace goshawk::test {

/// A file whose frames each carry their number as a bar code, and show a 48×48 target at (40 + 2n, 80 + n).
struct OddVideo {
    fs::path path;
    /// Zero if it cannot be read.
    int frames = 0;
    int width = 0;
    int height = 0;
    int firstCode = 0;
};

/// Files with the quirks of real recordings.
std::vector<OddVideo> makeOddVideos(const fs::path& folder);
/// Those that `folder`/expected.tsv lists: a header, then the fields of OddVideo.
std::vector<OddVideo> listOddVideos(const fs::path& folder);

/// -1 if the guards at its ends are wrong.
int barCodeOf(const cv::Mat& bgr);
Box targetAt(int code);

} // namespace goshawk::test
