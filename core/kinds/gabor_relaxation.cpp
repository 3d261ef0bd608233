#include "core/base/error.hpp"
#include "core/base/text.hpp"
#include "core/data/plots.hpp"
#include "core/models/trial_model.hpp"
#include "core/models/trial_views.hpp"
#include "core/synthesis/code_length.hpp"
#include "core/synthesis/expansion.hpp"
#include "core/synthesis/stimuli.hpp"

namespace phasescape::synthesis {
namespace {

/// A picture is expanded by projection and by relaxation, and both sets of coefficients are then rounded ever
/// more finely, to set quality against bits.
class GaborRelaxation : public TrialModel {
public:
    explicit GaborRelaxation(std::shared_ptr<const Scene> scene)
        : TrialModel(std::move(scene), 1, iterations + roundings.size()) {
        if (!scene_->pictures.contains("picture"))
            throw InputError("this scene needs a picture");
        given_ = std::make_shared<Plane>(workingPlane(scene_->pictures.at("picture"), 32, Expansion::coarsest));
        description_.tables = {"relaxation", "rate"};
        offer(ViewKind::Picture, {"picture", "projected", "relaxed", "coefficients", "functions"});
        offer(ViewKind::Chart, {"course"});
        offer(ViewKind::Diagram, {"rate"});
    }

    std::unique_ptr<Model> clone() const override { return std::make_unique<GaborRelaxation>(*this); }

    std::string remark(const std::string& name) const override {
        return name != "basis" ? "" : isHermite() ? "Hermite functions" : "Gabor wavelets";
    }

private:
    static constexpr std::size_t iterations = 24;
    static constexpr std::array roundings{200.0, 100.0, 50.0, 25.0, 12.0, 6.0};
    enum Code { Pixels, Projected, Relaxed };

    bool isHermite() const { return value("basis") >= 0.5; }

    void retune(const std::string& name) override {
        drawn_.clear();
        if (name != "q")
            renew();
    }

    void present() override {
        picture_ = withRings(*given_, value("rings"));
        mean_ = picture_.mean();
        picture_.add(Plane(picture_.width, picture_.height, 1), -mean_);
        network_ =
            Relaxation((isHermite() ? Expansion::hermite : Expansion::gabor)(value("breadth")), picture_);
        course_ = numericTable({"step", "quality_db"});
        rates_ = {};
        relax();
        projection_ = std::make_shared<Expansion::Coefficients>(network_.coefficients());
        projectedPicture_ = rasterOf(picture_ - network_.residual(), 1, mean_);
        drawn_.clear();
    }

    void relax() {
        network_.step();
        course_.addRow(static_cast<double>(course_.rows() + 1), qualityOf(network_.residual()));
    }

    Point rateOf(const Coded& coded) const {
        return {coded.bitsPerPixel, qualityOf(picture_ - coded.picture), 0};
    }

    bool step() override {
        drawn_.clear();
        if (course_.rows() < iterations) {
            relax();
            return true;
        }
        const double rounding = roundings.at(rates_[Pixels].size());
        Plane error = picture_;
        for (float& grey : error.cells)
            grey -= static_cast<float>(rounding * static_cast<double>(std::lrint(grey / rounding)));
        rates_[Pixels].push_back(
            {bitsOf(picture_.cells, rounding) / static_cast<double>(error.cells.size()), qualityOf(error), 0});
        rates_[Projected].push_back(rateOf({network_.expansion(), *projection_, rounding}));
        rates_[Relaxed].push_back(rateOf({network_.expansion(), network_.coefficients(), rounding}));
        return rates_[Pixels].size() < roundings.size();
    }

    double qualityAfter(std::size_t row) const {
        return std::get<Column::Numbers>(course_.columns[1].cells)[row];
    }

    /// Its place among the rates comes from the same work.
    const Output& relaxedView() {
        return drawn_.of("relaxed", [this] {
            const Coded coded(network_.expansion(), network_.coefficients(), value("q"));
            rate_ = rateOf(coded);
            return pictureView(rasterOf(coded.picture, 1, mean_),
                               fixedText(rate_[1], 1) + " dB from " + fixedText(rate_[0], 2) + " bits a pixel",
                               0);
        });
    }

    Output coefficientView() const {
        Plane sizes = network_.expansion().mosaic(network_.coefficients());
        const auto smallest = static_cast<float>(value("q") / 2);
        double kept = 0;
        for (float& size : sizes.cells) {
            size = std::abs(size) < smallest ? 0 : std::sqrt(std::abs(size));
            kept += size > 0 ? 1 : 0;
        }
        return pictureView(rasterOf(sizes, 20),
                           fixedText(100 * kept / static_cast<double>(sizes.cells.size()), 0) +
                               "% survive rounding");
    }

    Output functionView() const {
        const Plane sheet = network_.expansion().specimens();
        return pictureView(rasterOf(resampled(sheet, 256, 256), 125 / std::ranges::max(sheet.cells), 128));
    }

    Output courseChart() const {
        const Curve level{
            Curve::Style::Dashed, 1, "projection", {{1, qualityAfter(0), 0}, {iterations, qualityAfter(0), 0}}};
        return chartOf({curveOf(course_, 1, 0, "relaxation"), level},
                       {.label = "step", .range = {1, iterations}},
                       {.label = "dB, before rounding", .range = {10, 62}});
    }

    Output rateView() {
        relaxedView();
        Output output = chartOf({{.colour = 0, .label = "relaxed", .points = rates_[Relaxed]},
                                 {.colour = 1, .label = "projected", .points = rates_[Projected]},
                                 {.colour = colour::muted, .label = "pixels", .points = rates_[Pixels]}},
                                {.label = "bits a pixel", .range = widened({0, 5.5}, {0, rate_[0]})},
                                {.label = "dB", .range = widened({10, 50}, {rate_[1], rate_[1]})});
        output.markers = {
            {.shape = Marker::Shape::Ball, .at = rate_, .colour = 0, .detail = "the relaxed picture"}};
        return output;
    }

    Output draw(const std::string& layer, const Query& /*query*/) override {
        if (layer == "relaxed")
            return relaxedView();
        return drawn_.of(layer, [&] {
            return layer == "picture" ? pictureView(rasterOf(picture_, 1, mean_))
                   : layer == "projected"
                       ? pictureView(projectedPicture_, fixedText(qualityAfter(0), 1) + " dB at best", 1)
                   : layer == "coefficients" ? coefficientView()
                   : layer == "functions"    ? functionView()
                   : layer == "course"       ? courseChart()
                                             : rateView();
        });
    }

    Table tabulate(const std::string& name) const override {
        if (name == "relaxation")
            return course_;
        Table table = numericTable({"code", "rounding", "bits_per_pixel", "quality_db"});
        table.columns[0].cells = Column::Texts{};
        for (const Code code : {Pixels, Projected, Relaxed})
            for (std::size_t i = 0; i < rates_[code].size(); ++i)
                table.addRow(std::string(std::array{"pixels", "projected", "relaxed"}[code]), roundings.at(i),
                             rates_[code][i][0], rates_[code][i][1]);
        return table;
    }

    std::shared_ptr<const Plane> given_;
    Plane picture_; ///< Less its mean.
    double mean_ = 0;
    Relaxation network_;
    std::shared_ptr<const Expansion::Coefficients> projection_;
    SharedRaster projectedPicture_;
    Table course_;
    std::array<std::vector<Point>, 3> rates_;
    Point rate_{};
    Drawn drawn_;
};

} // namespace
} // namespace phasescape::synthesis

namespace phasescape {

std::unique_ptr<Model> makeGaborRelaxation(std::shared_ptr<const Scene> scene) {
    return TrialModel::make<synthesis::GaborRelaxation>(std::move(scene));
}

} // namespace phasescape
