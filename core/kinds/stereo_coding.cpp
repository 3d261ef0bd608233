#include "core/base/error.hpp"
#include "core/base/text.hpp"
#include "core/data/plots.hpp"
#include "core/imaging/dichoptic.hpp"
#include "core/models/trial_model.hpp"
#include "core/models/trial_views.hpp"
#include "core/recognition/stimulus.hpp"
#include "core/synthesis/stereo.hpp"
#include "core/synthesis/stimuli.hpp"

namespace phasescape::synthesis {
namespace {

/// Two views are coded as briefly as may be, and a map of depth turns up as part of the code.
class StereoCoding : public TrialModel {
public:
    explicit StereoCoding(std::shared_ptr<const Scene> scene)
        : TrialModel(std::move(scene), 1, StereoCoder::steps) {
        std::vector<Picture> views;
        for (const char* role : {"left", "right"})
            if (scene_->pictures.contains(role)) {
                views.push_back(scene_->pictures.at(role));
                given_.push_back(rasterOf(workingPlane(views.back(), 64)));
            }
        if (isPair() && (views[0].width != views[1].width || views[0].height != views[1].height)) {
            const auto sized = [](const Picture& view) {
                return inQuotes(view.name) + " is " + std::to_string(view.width) + " x " +
                       std::to_string(view.height);
            };
            throw InputError("the two views must have one size, but " + sized(views[0]) + " and " +
                             sized(views[1]));
        }
        description_.tables = {"bits", "disparity"};
        if (!isPair())
            description_.buttons = {{"again", "Another pair"}};
        offer(ViewKind::Picture, {"left", "right", "aligned", "depth", "residual"});
        offer(ViewKind::Chart, {"bits"});
    }

    std::unique_ptr<Model> clone() const override { return std::make_unique<StereoCoding>(*this); }

    std::string remark(const std::string& name) const override {
        return isPair() && name != "price" && name != "shifter" ? "not used on your own pair" : "";
    }

private:
    bool isPair() const { return given_.size() == 2; }

    /// The right view sees the left one's texture on a disc and a floor, from an eye that is out of line.
    void drawPair() {
        const Plane texture = given_.empty() ? randomDots(key(0)) : greysOf(*given_[0]);
        const Plane other = randomDots(key(1));
        const Plane depth = discOverFloor(texture.width, texture.height, value("radius"), value("depth"));
        const auto shift = static_cast<int>(std::lround(value("shift")));
        const auto lift = static_cast<int>(std::lround(value("lift")));
        const double related = (1 - value("unrelated")) * texture.width;
        const Plane seen = tabulated(texture.width, texture.height, [&](int x, int y) {
            const int fromX = x + shift + static_cast<int>(depth(x, y));
            const bool isShared =
                fromX >= 0 && fromX < texture.width && y + lift >= 0 && y + lift < texture.height;
            return x < related && (isShared || !given_.empty()) ? texture.clamped(fromX, y + lift)
                                                                : other(x, y);
        });
        left_ = stimulus::noisy(*rasterOf(texture), value("noise"), key(2));
        right_ = stimulus::noisy(*rasterOf(seen), value("noise"), key(3));
    }

    void present() override {
        if (isPair()) {
            left_ = given_[0];
            right_ = given_[1];
        } else {
            drawPair();
        }
        coder_ = StereoCoder(left_, right_, value("shifter") >= 0.5, value("price"));
        course_ = numericTable({"step", "alone", "flat", "with_depth", "disparity", "saved", "shift", "lift"});
        record();
    }

    void record() {
        const StereoCoder::Lengths& bits = coder_.lengths();
        course_.addRow(static_cast<double>(course_.rows()), bits.alone, bits.flat,
                       bits.disparity + bits.residual, bits.disparity, bits.saved(), 1.0 * coder_.shift(),
                       1.0 * coder_.lift());
        drawn_.clear();
    }

    bool step() override {
        const bool goesOn = coder_.step();
        record();
        return goesOn;
    }

    /// Red for the left view and cyan for the right, so that what is aligned turns grey.
    Output alignedView() const {
        return pictureView(anaglyphOf(*rasterOf(coder_.shifted()), *right_),
                           "shifted by " + std::to_string(coder_.shift()) + " across and " +
                               std::to_string(coder_.lift()) + " down");
    }

    std::shared_ptr<const Field> disparityField() const {
        const Plane& map = coder_.disparity();
        return std::make_shared<Field>(fieldOf(map, {.width = map.width, .height = map.height}, "disparity"));
    }

    Output depthView() const {
        const std::shared_ptr<const Field> field = disparityField();
        return {
            .axes = {{.label = "x", .range = field->x}, {.label = "y", .range = {field->y.to, field->y.from}}},
            .fields = {field}};
    }

    Output bitsChart() const {
        Output output = chartOf(
            {curveOf(course_, 1, colour::muted, "on its own"), curveOf(course_, 2, 1, "shifted"),
             curveOf(course_, 3, 0, "with depth"), curveOf(course_, 4, 2, "of which disparity")},
            {.label = "step", .range = {0, StereoCoder::steps}}, {.label = "bits a pixel", .range = {0, 9}});
        const double saved = coder_.lengths().saved();
        output.caption = coder_.isAligning() ? "aligning"
                         : saved >= 0.005    ? "depth saves " + fixedText(saved, 2) + " bits a pixel"
                                             : "depth saves nothing";
        output.captionColour = colour::ink;
        return output;
    }

    Output draw(const std::string& layer, const Query& /*query*/) override {
        return drawn_.of(layer, [&] {
            return layer == "left"       ? pictureView(left_)
                   : layer == "right"    ? pictureView(right_)
                   : layer == "aligned"  ? alignedView()
                   : layer == "depth"    ? depthView()
                   : layer == "residual" ? pictureView(rasterOf(coder_.residual(), 1, 128))
                                         : bitsChart();
        });
    }

    Table tabulate(const std::string& name) const override {
        return name == "bits" ? course_ : tableOf(disparityField());
    }

    std::vector<SharedRaster> given_; ///< A pair, or one picture as the texture of a drawn pair, or none.
    SharedRaster left_;
    SharedRaster right_;
    StereoCoder coder_;
    Table course_;
    Drawn drawn_;
};

} // namespace
} // namespace phasescape::synthesis

namespace phasescape {

std::unique_ptr<Model> makeStereoCoding(std::shared_ptr<const Scene> scene) {
    return SteppedModel::make<synthesis::StereoCoding>(std::move(scene));
}

} // namespace phasescape
