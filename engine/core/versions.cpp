#include "engine/core/versions.h"

#include <fftw3.h>
#include <fmt/format.h>
#include <opencv2/core/utility.hpp>
#include <sqlite3.h>

#include <fstream>

extern "C" {
#include <libavutil/avutil.h>
}

namespace goshawk {

const char* goshawkVersion()
{
    return GOSHAWK_VERSION;
}

std::string libraryVersions()
{
    std::string driver = "none";
    std::ifstream("/sys/module/nvidia/version") >> driver;
    return fmt::format("FFmpeg: {}\nOpenCV: {}\nFFTW: {}\nSQLite: {}\nNVIDIA driver: {}", av_version_info(),
                       cv::getVersionString(), static_cast<const char*>(fftwf_version), sqlite3_libversion(), driver);
}

} // namespace goshawk
