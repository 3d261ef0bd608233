#pragma once

#include "core/data/output.hpp"

#include <opencv2/core.hpp>

/// Conversions to and from OpenCV, and the operations on pictures that all the models of vision share. Only
/// sources may include this.
namespace phasescape {

/// Shares the raster's bytes, and must only be read.
cv::Mat matOf(const Raster& raster);
/// Rounds gain * value + offset, and saturates it at 0 and 255.
SharedRaster rasterOf(const cv::Mat& image, double gain = 1, double offset = 0);
/// A map of a picture, with ranges in the 0-based pixels of its full size.
Field fieldOf(const cv::Mat1f& map, const Picture& picture, std::string label);

/// Luminance from 0 to 255, as floats.
cv::Mat greyOf(const cv::Mat& image);
/// Grey becomes three equal channels.
cv::Mat inColour(const cv::Mat& image);
/// Averages over areas along a side that shrinks, and interpolates along one that grows.
cv::Mat resized(const cv::Mat& image, cv::Size size);
cv::Size scaled(cv::Size size, double factor);
/// `size`, shrunk if need be so that neither side exceeds `longest`.
cv::Size atMost(cv::Size size, int longest);
/// The largest part about the centre that has these proportions.
cv::Mat croppedTo(const cv::Mat& image, cv::Size proportions);
/// A Gaussian blur with mirrored edges.
cv::Mat blurred(const cv::Mat& image, double deviation);
/// Nearly the same, and no slower for a wide blur, which is done on fewer pixels.
cv::Mat roughlyBlurred(const cv::Mat& image, double deviation);
/// The sampled Gaussian that `blurred` uses, as a column.
cv::Mat gaussianKernel(double deviation);

/// With zero mean and unit norm. A constant image becomes zero.
cv::Mat normalised(const cv::Mat& image);
/// A pattern of about unit norm, on mid-grey.
SharedRaster visible(const cv::Mat& pattern);

/// Places are fractions of the image from its top left, and the radius is one of its width.
void drawStroke(cv::Mat& image, cv::Point2d from, cv::Point2d to, double radius, int level);

/// Throws `InputError` if `requireSize` does, or if there is nothing to see in `grey`, which was made from
/// `picture`.
void requireContrast(const cv::Mat& grey, const Picture& picture);

} // namespace phasescape
