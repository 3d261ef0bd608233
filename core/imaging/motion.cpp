#include "core/imaging/motion.hpp"

#include "core/base/error.hpp"
#include "core/base/text.hpp"
#include "core/imaging/mat.hpp"

#include <opencv2/imgproc.hpp>
#include <opencv2/video/tracking.hpp>

#include <numbers>

namespace phasescape {
namespace {

float medianOf(const cv::Mat2f& flow, int axis) {
    std::vector<float> values;
    for (const cv::Vec2f& vector : flow)
        values.push_back(vector[axis]);
    const auto middle = values.begin() + std::ssize(values) / 2;
    std::ranges::nth_element(values, middle);
    return *middle;
}

class MovingStimulus : public Video {
public:
    enum Motion { Crossing, Circling, Camouflage };

    MovingStimulus(const Picture& backdrop, Motion motion) : motion_(motion) {
        const cv::Mat pixels = matOf(*backdrop.pixels);
        backdrop_ = inColour(resized(pixels, atMost(pixels.size(), 640)));
        radius_ = std::max(1, std::min(backdrop_.cols, backdrop_.rows) / (motion == Camouflage ? 12 : 20));
        first = backdrop;
        first.pixels = MovingStimulus::frame(0);
    }

    SharedRaster frame(std::size_t index) const override {
        const cv::Point2d centre = placeAt(static_cast<double>(index) / framesPerSecond);
        cv::Mat image = backdrop_.clone();
        if (motion_ == Camouflage) {
            const cv::Point2d shift = centre - placeAt(0);
            cv::Mat moved;
            cv::warpAffine(backdrop_, moved, cv::Matx23d(1, 0, shift.x, 0, 1, shift.y), image.size());
            cv::Mat1b disc(image.size(), 0);
            cv::circle(disc, centre, radius_, 255, cv::FILLED);
            moved.copyTo(image, disc);
            return rasterOf(image);
        }
        constexpr int fractionBits = 4;
        for (const auto& [share, colour] :
             {std::pair{1.0, cv::Scalar(20, 24, 32)}, {0.88, {250, 250, 250}}, {0.55, {30, 110, 230}}})
            cv::circle(image, centre * (1 << fractionBits), cvRound(share * radius_ * (1 << fractionBits)),
                       colour, cv::FILLED, cv::LINE_AA, fractionBits);
        return rasterOf(image);
    }

private:
    cv::Point2d placeAt(double time) const {
        if (motion_ != Crossing) {
            const double angle = 2 * std::numbers::pi * std::max(time - 1, 0.0) / 6;
            return {backdrop_.cols * (0.5 + 0.3 * std::cos(angle)),
                    backdrop_.rows * (0.5 + 0.3 * std::sin(angle))};
        }
        // Every 5 s it is thrown from the other side, and it is in sight for half that time.
        const double throws = std::floor(time / 5);
        const double flown = (time - 5 * throws - 0.5) / 2.6;
        const double along = std::fmod(throws, 2) == 0 ? flown : 1 - flown;
        return {backdrop_.cols * along, backdrop_.rows * (0.2 + 2 * (along - 0.5) * (along - 0.5))};
    }

    Motion motion_;
    cv::Mat backdrop_;
    int radius_ = 1;
};

} // namespace

void Flow::follow(const Raster& earlier, const Raster& later, int columns, int rows, float kept) {
    constexpr int pixelsInCell = 3;
    constexpr float faintest = 1.5F; // A smaller change of grey is the noise of the sensor or the codec.
    const cv::Size grid(columns, rows);
    const cv::Mat before = greyOf(resized(matOf(earlier), grid * pixelsInCell));
    const cv::Mat after = greyOf(resized(matOf(later), grid * pixelsInCell));
    const cv::Mat1f change = resized(cv::abs(after - before), grid);
    cv::Mat2f flow(grid, cv::Vec2f());
    if (cv::norm(change, cv::NORM_INF) > faintest) {
        cv::Mat backward;
        cv::calcOpticalFlowFarneback(after, before, backward, 0.5, 2, 7, 2, 5, 1.1, 0);
        flow = resized(backward, grid) / -pixelsInCell;
    }
    background = {medianOf(flow, 0), medianOf(flow, 1)};
    cv::Mat2f stir(grid);
    cv::Mat2f origins(grid);
    for (int row = 0; row < rows; ++row)
        for (int column = 0; column < columns; ++column) {
            const cv::Vec2f& here = flow(row, column);
            stir(row, column) =
                change(row, column) > faintest ? here - cv::Vec2f(background.data()) : cv::Vec2f();
            origins(row, column) = cv::Vec2f(static_cast<float>(column), static_cast<float>(row)) - here;
        }
    for (const auto& [average, latest] : {std::pair{&velocities, flow}, {&stirs, stir}}) {
        average->resize(grid.area());
        cv::Mat shared(grid, CV_32FC2, average->data());
        cv::Mat carried;
        cv::remap(shared, carried, origins, cv::noArray(), cv::INTER_LINEAR, cv::BORDER_REPLICATE);
        cv::addWeighted(carried, kept, latest, 1 - kept, 0, shared);
        shared.reshape(1).setTo(0, cv::abs(shared.reshape(1)) < 1e-6); // Subnormal numbers would be slow.
    }
}

std::shared_ptr<const Video> movingStimulus(const Picture& backdrop, const std::string& motion) {
    const std::vector<std::string> names{"crossing", "circling", "camouflage"};
    const auto found = std::ranges::find(names, motion);
    if (found == names.end())
        throw InputError(unknownName("motion", motion, names));
    return std::make_shared<MovingStimulus>(backdrop,
                                            static_cast<MovingStimulus::Motion>(found - names.begin()));
}

} // namespace phasescape
