#pragma once

// Slow, plain versions of the stages in double precision, written from the equations and sharing no code with them.

#include <opencv2/core.hpp>

#include <complex>
#include <vector>

namespace goshawk::twin {

using Plane = cv::Mat_<double>;
using Planes = std::vector<Plane>;
using Number = std::complex<double>;
/// The full spectrum.
using Spectrum = cv::Mat_<Number>;
using Spectra = std::vector<Spectrum>;

Plane tabulate(int side, const std::function<double(int y, int x)>& valueAt);
/// ‖actual − expected‖ / ‖expected‖; NaN if either holds one.
double relativeError(const Planes& actual, const Planes& expected);

Plane halve(const Plane& plane);
/// `window` is in the plane's own pixels.
Plane sample(const Plane& plane, const cv::RotatedRect& window, int side);
/// 31 channels, from the strongest gradient among `pixels`.
Planes fhog(const Planes& pixels);
std::vector<double> colourNames(const cv::Vec3d& rgb);
Plane hann(int side);
Plane gaussianLabel(int side, double sigma);

Spectrum transform(const Plane& plane);
Spectra transform(const Planes& planes);
Plane inverse(const Spectrum& spectrum);
Planes inverse(const Spectra& spectra);
/// The Fourier series between the cells.
double valueAt(const Spectrum& spectrum, cv::Point2d shift);

/// At each cyclic shift of `seen`. A sigma of zero gives the linear kernel.
Plane kernel(const Planes& seen, const Planes& known, double sigma);
/// Σ filter ⋆ seen.
Spectrum correlate(const Spectra& filter, const Spectra& seen);
/// The masked filter after one frame; `previous` is empty on the first.
Spectra trainMasked(const Spectra& seen, const Spectra& previous, const Plane& label, const Plane& mask,
                    double temporalWeight);

/// The shift along the list of patches, in patches, at which `seen` best matches `known`.
double probeShift(const std::vector<Planes>& seen, const std::vector<Planes>& known);

} // namespace goshawk::twin
