#include "tests/tracking/twins.h"

#include <opencv2/imgproc.hpp>

#include <numbers>

namespace goshawk::twin {
namespace {

using std::numbers::pi;

int signedIndex(int index, int count)
{
    return index > count / 2 ? index - count : index;
}

cv::Point2d gradient(const Plane& plane, int y, int x)
{
    const int left = std::max(x - 1, 0);
    const int right = std::min(x + 1, plane.cols - 1);
    const int up = std::max(y - 1, 0);
    const int down = std::min(y + 1, plane.rows - 1);
    return {(plane(y, right) - plane(y, left)) / (right - left), (plane(down, x) - plane(up, x)) / (down - up)};
}

Planes orientationHistograms(const Planes& pixels)
{
    const int side = pixels.front().rows / 4;
    Planes bins;
    for (int bin = 0; bin < 18; ++bin)
        bins.emplace_back(side, side, 0.0);
    for (int y = 0; y < 4 * side; ++y) {
        for (int x = 0; x < 4 * side; ++x) {
            cv::Point2d strongest;
            for (const Plane& plane : pixels)
                if (const cv::Point2d found = gradient(plane, y, x); cv::norm(found) > cv::norm(strongest))
                    strongest = found;
            const double turns = std::atan2(strongest.y, strongest.x) / (2 * pi);
            // Straight up and down lie just between two bins; they go to those on the right.
            const long bin = std::lround(18 * turns * (strongest.x == 0 ? 0.999 : 1) + 18) % 18;
            for (int row = std::max(0, y / 4 - 1); row < std::min(side, y / 4 + 2); ++row) {
                for (int column = std::max(0, x / 4 - 1); column < std::min(side, x / 4 + 2); ++column) {
                    const auto weight = [&](int pixel, int cell) {
                        return std::max(0.0, 1 - std::abs((pixel + 0.5) / 4 - 0.5 - cell)) *
                               (cell == 0 || cell == side - 1 ? 8.0 / 7 : 1);
                    };
                    bins[static_cast<size_t>(bin)](row, column) +=
                        cv::norm(strongest) / 16 * weight(y, row) * weight(x, column);
                }
            }
        }
    }
    return bins;
}

cv::Vec3d lab(const cv::Vec3d& rgb)
{
    cv::Mat_<cv::Vec3f> pixel(1, 1, rgb);
    cv::cvtColor(pixel, pixel, cv::COLOR_RGB2Lab);
    return pixel(0);
}

/// The filter nearest to `guess`, by `stiffness`, that gives the label.
Spectra solve(const Spectra& seen, const Spectra& guess, const Spectrum& label, double stiffness)
{
    Spectra filter;
    for (const Spectrum& channel : guess)
        filter.push_back(channel.clone());
    for (int f = 0; f < static_cast<int>(label.total()); ++f) {
        Number fit = 0;
        double energy = 0;
        for (size_t channel = 0; channel < seen.size(); ++channel) {
            fit += std::conj(seen[channel](f)) * guess[channel](f);
            energy += std::norm(seen[channel](f));
        }
        for (size_t channel = 0; channel < seen.size(); ++channel)
            filter[channel](f) +=
                seen[channel](f) * (label(f) - fit) / (energy + static_cast<double>(label.total()) * stiffness);
    }
    return filter;
}

} // namespace

Plane tabulate(int side, const std::function<double(int, int)>& valueAt)
{
    Plane plane(side, side);
    for (int y = 0; y < side; ++y)
        for (int x = 0; x < side; ++x)
            plane(y, x) = valueAt(y, x);
    return plane;
}

double relativeError(const Planes& actual, const Planes& expected)
{
    double error = 0;
    double size = 0;
    for (size_t plane = 0; plane < expected.size(); ++plane) {
        error += cv::norm(actual.at(plane), expected[plane], cv::NORM_L2SQR);
        size += cv::norm(expected[plane], cv::NORM_L2SQR);
    }
    return std::sqrt(error / size);
}

Plane halve(const Plane& plane)
{
    Plane half((plane.rows + 1) / 2, (plane.cols + 1) / 2);
    for (int y = 0; y < half.rows; ++y)
        for (int x = 0; x < half.cols; ++x)
            half(y, x) =
                std::floor(cv::mean(plane(cv::Rect(2 * x, 2 * y, 2, 2) & cv::Rect({}, plane.size())))[0] + 0.5);
    return half;
}

Plane sample(const Plane& plane, const cv::RotatedRect& window, int side)
{
    const Number turn = std::polar(1.0, window.angle * pi / 180);
    return tabulate(side, [&](int row, int column) {
        const Number offset = turn * Number(((column + 0.5) / side - 0.5) * window.size.width,
                                            ((row + 0.5) / side - 0.5) * window.size.height);
        const double x = window.center.x + offset.real() - 0.5;
        const double y = window.center.y + offset.imag() - 0.5;
        double sum = 0;
        for (const int tapY : {cvFloor(y), cvFloor(y) + 1})
            for (const int tapX : {cvFloor(x), cvFloor(x) + 1})
                sum += (1 - std::abs(y - tapY)) * (1 - std::abs(x - tapX)) *
                       plane(std::clamp(tapY, 0, plane.rows - 1), std::clamp(tapX, 0, plane.cols - 1));
        return sum;
    });
}

Planes fhog(const Planes& pixels)
{
    Planes bins = orientationHistograms(pixels);
    const int side = bins.front().rows;
    Plane energy(side, side, 0.0);
    for (size_t bin = 0; bin < 9; ++bin) {
        bins.emplace_back(bins[bin] + bins[bin + 9]);
        energy += bins.back().mul(bins.back());
    }
    Planes norms;
    for (const cv::Point corner : {cv::Point(0, 0), cv::Point(0, -1), cv::Point(-1, 0), cv::Point(-1, -1)})
        norms.push_back(tabulate(side, [&](int y, int x) {
            const cv::Rect block(std::clamp(x + corner.x, 0, side - 2), std::clamp(y + corner.y, 0, side - 2), 2, 2);
            return 1 / std::sqrt(cv::sum(energy(block))[0] + 1e-4 / 1024);
        }));
    Planes channels;
    for (int channel = 0; channel < 31; ++channel)
        channels.emplace_back(side, side, 0.0);
    for (size_t bin = 0; bin < bins.size(); ++bin) {
        for (size_t block = 0; block < norms.size(); ++block) {
            const cv::Mat clipped = cv::min(bins[bin].mul(norms[block]), 0.2);
            channels[bin] += clipped / 2;
            if (bin < 18)
                channels[27 + block] += 0.2357 * clipped;
        }
    }
    return channels;
}

std::vector<double> colourNames(const cv::Vec3d& rgb)
{
    static const std::vector<cv::Vec3d> prototypes{{0, 0, 0},      {128, 128, 128}, {255, 255, 255}, {200, 30, 30},
                                                   {255, 140, 0},  {240, 230, 40},  {50, 160, 50},   {40, 90, 220},
                                                   {130, 50, 170}, {255, 130, 190}, {120, 75, 35}};
    cv::Vec3d binCentre;
    for (int part = 0; part < 3; ++part)
        binCentre[part] = (std::min(31.0, std::floor(32 * rgb[part])) + 0.5) / 32;
    cv::Mat_<double> shares;
    for (const cv::Vec3d& prototype : prototypes)
        shares.push_back(std::exp(-cv::norm(lab(binCentre) - lab(prototype / 255), cv::NORM_L2SQR) / 800));
    shares /= cv::sum(shares)[0];
    std::vector<double> contrasts;
    for (int j = 1; j <= 10; ++j)
        contrasts.push_back((cv::sum(shares.rowRange(0, j))[0] - j * shares(j)) / std::sqrt(j * (j + 1)));
    return contrasts;
}

Plane hann(int side)
{
    return tabulate(side, [=](int y, int x) {
        return (1 - std::cos(2 * pi * y / (side - 1))) * (1 - std::cos(2 * pi * x / (side - 1))) / 4;
    });
}

Plane gaussianLabel(int side, double sigma)
{
    return tabulate(side, [=](int y, int x) {
        return std::exp(-std::norm(Number(signedIndex(x, side), signedIndex(y, side))) / (2 * sigma * sigma));
    });
}

Spectrum transform(const Plane& plane)
{
    cv::Mat spectrum;
    cv::dft(plane, spectrum, cv::DFT_COMPLEX_OUTPUT);
    return spectrum;
}

Spectra transform(const Planes& planes)
{
    Spectra spectra;
    for (const Plane& plane : planes)
        spectra.push_back(transform(plane));
    return spectra;
}

Plane inverse(const Spectrum& spectrum)
{
    cv::Mat both;
    cv::idft(spectrum, both, cv::DFT_SCALE);
    Plane plane;
    cv::extractChannel(both, plane, 0);
    return plane;
}

Planes inverse(const Spectra& spectra)
{
    Planes planes;
    for (const Spectrum& spectrum : spectra)
        planes.push_back(inverse(spectrum));
    return planes;
}

double valueAt(const Spectrum& spectrum, cv::Point2d shift)
{
    const int side = spectrum.rows;
    Number sum = 0;
    for (int v = 0; v < side; ++v)
        for (int u = 0; u < side; ++u)
            sum += spectrum(v, u) *
                   std::polar(1.0, 2 * pi * (signedIndex(u, side) * shift.x + signedIndex(v, side) * shift.y) / side);
    return sum.real() / (side * side);
}

Plane kernel(const Planes& seen, const Planes& known, double sigma)
{
    const int side = seen.front().rows;
    Planes tiled;
    for (const Plane& plane : seen)
        tiled.emplace_back(cv::repeat(plane, 2, 2));
    return tabulate(side, [&](int y, int x) {
        double sum = 0;
        for (size_t channel = 0; channel < seen.size(); ++channel) {
            const Plane shifted = tiled[channel](cv::Rect(x, y, side, side));
            sum += sigma > 0 ? cv::norm(shifted, known[channel], cv::NORM_L2SQR) : shifted.dot(known[channel]);
        }
        const double mean = sum / (side * side * static_cast<double>(seen.size()));
        return sigma > 0 ? std::exp(-mean / (sigma * sigma)) : mean;
    });
}

Spectrum correlate(const Spectra& filter, const Spectra& seen)
{
    Spectrum sum(filter.front().size(), Number());
    for (size_t channel = 0; channel < filter.size(); ++channel)
        for (int f = 0; f < static_cast<int>(sum.total()); ++f)
            sum(f) += std::conj(filter[channel](f)) * seen[channel](f);
    return sum;
}

Spectra trainMasked(const Spectra& seen, const Spectra& previous, const Plane& label, const Plane& mask,
                    double temporalWeight)
{
    const double mu = previous.empty() ? 0 : temporalWeight;
    Spectra guess;
    for (size_t channel = 0; channel < seen.size(); ++channel)
        guess.emplace_back(cv::Mat((previous.empty() ? seen : previous)[channel] * mu / (mu + 1)));
    const Spectra draft = solve(seen, guess, transform(label), mu + 1);
    for (size_t channel = 0; channel < seen.size(); ++channel) {
        const Spectrum masked = transform(Plane(inverse(draft[channel]).mul(mask)));
        guess[channel] = cv::Mat((1.1 * masked - draft[channel] + guess[channel] * (mu + 1)) / (mu + 0.1));
    }
    return solve(seen, guess, transform(label), mu + 0.1);
}

double probeShift(const std::vector<Planes>& seen, const std::vector<Planes>& known)
{
    const int count = static_cast<int>(seen.size());
    const auto alongList = [&](const std::vector<Planes>& patches, int frequency) {
        cv::Mat sum;
        for (int offset = -count / 2; const Planes& patch : patches) {
            const Number factor =
                std::polar(std::pow(std::cos(pi * offset / (count + 1)), 2), -2 * pi * frequency * offset / count);
            cv::Mat stacked;
            cv::vconcat(patch, stacked);
            cv::Mat term;
            cv::merge(std::vector<cv::Mat>{stacked * factor.real(), stacked * factor.imag()}, term);
            sum = sum.empty() ? term : cv::Mat(sum + term);
            ++offset;
        }
        return Spectrum(sum);
    };
    std::vector<double> response(static_cast<size_t>(count) * 1000);
    for (int frequency = 1; frequency <= count / 2; ++frequency) {
        const Spectrum model = alongList(known, frequency);
        const cv::Scalar match = cv::sum(correlate({model}, {alongList(seen, frequency)}));
        const double label = std::exp(-2 * std::pow(pi * 17 / 16 * frequency / count, 2));
        const Number weight = Number(match[0], match[1]) * label / (cv::norm(model, cv::NORM_L2SQR) + 0.01);
        for (int point = 0; double& value : response)
            value += (weight * std::polar(1.0, 2 * pi * frequency * point++ / (1000.0 * count))).real();
    }
    return signedIndex(static_cast<int>(std::ranges::max_element(response) - response.begin()), 1000 * count) / 1000.0;
}

} // namespace goshawk::twin
