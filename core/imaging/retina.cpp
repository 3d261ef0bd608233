#include "core/imaging/retina.hpp"

#include "core/base/parallel.hpp"
#include "core/imaging/mat.hpp"

namespace phasescape {
namespace {

constexpr std::array<float, 6> deviations{0, 1, 2, 4, 8, 16};
constexpr double workingSide = 320;

} // namespace

struct Retina::Levels {
    std::array<cv::Mat3f, deviations.size()> blurs;
    cv::Mat truth; ///< The luminance, normalised.
    double perInputPixel = 1;
    double perUnit = 1; ///< Working pixels in one of the units that `deviations` are in.
};

Retina::Retina(const Picture& picture) {
    const cv::Mat pixels = matOf(*picture.pixels);
    const double side = std::sqrt(static_cast<double>(pixels.total()));
    const cv::Mat small = inColour(resized(pixels, scaled(pixels.size(), std::min(1.0, workingSide / side))));
    auto levels = std::make_shared<Levels>();
    levels->perInputPixel = static_cast<double>(small.cols) / picture.width;
    levels->perUnit = std::min(side, workingSide) / 256;
    parallelFor(deviations.size(), [&](std::size_t level) {
        levels->blurs[level] = blurred(small, deviations[level] * levels->perUnit);
    });
    levels->truth = normalised(greyOf(small));
    levels_ = std::move(levels);
}

Retina::Impression Retina::impression(std::span<const Glance> glances, double falloff) const {
    const auto& blurs = levels_->blurs;
    const auto slope = static_cast<float>(falloff / levels_->perUnit);
    std::vector<cv::Point3f> centres;
    for (const Glance& glance : glances)
        centres.emplace_back(cv::Point3d((glance.x + 0.5) * levels_->perInputPixel - 0.5,
                                         (glance.y + 0.5) * levels_->perInputPixel - 0.5, glance.count));
    cv::Mat3f mean(blurs[0].size());
    parallelFor(mean.rows, [&](std::size_t task) {
        const int row = static_cast<int>(task);
        for (int column = 0; column < mean.cols; ++column) {
            std::array<float, deviations.size()> shares{};
            float total = 0;
            for (const cv::Point3f& centre : centres) {
                const float dx = static_cast<float>(column) - centre.x;
                const float dy = static_cast<float>(row) - centre.y;
                const float deviation = std::min(slope * std::sqrt(dx * dx + dy * dy), deviations.back());
                std::size_t above = 1;
                while (deviations[above] < deviation)
                    ++above;
                const float upper =
                    (deviation - deviations[above - 1]) / (deviations[above] - deviations[above - 1]);
                const float weight = centre.z / ((1 + deviation * deviation) * (1 + deviation * deviation));
                shares[above - 1] += weight * (1 - upper);
                shares[above] += weight * upper;
                total += weight;
            }
            cv::Vec3f sum;
            for (std::size_t level = 0; level < shares.size(); ++level)
                sum += shares[level] * blurs[level](row, column);
            mean(row, column) = sum * (1 / total);
        }
    });
    return {rasterOf(mean), normalised(greyOf(mean)).dot(levels_->truth)};
}

} // namespace phasescape
