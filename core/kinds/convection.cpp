#include "core/base/random.hpp"
#include "core/base/text.hpp"
#include "core/lattices/fluid_layer.hpp"
#include "core/models/field_model.hpp"

#include <utility>

namespace phasescape {
namespace {

/// A heated layer, with the waves that it is made of.
class Convection : public FieldModel {
public:
    explicit Convection(std::shared_ptr<const Scene> scene) : FieldModel(std::move(scene), timeStep, 40) {
        description_.tables = {"course", "modes", "temperature"};
        offer(ViewKind::Picture, {"fluid", "modes", "slice"});
        offer(ViewKind::Chart, {"course"});
        offer(ViewKind::Diagram, {"growth"});
    }

    std::unique_ptr<Model> clone() const override { return std::make_unique<Convection>(*this); }

    std::string remark(const std::string& name) const override {
        if (name == "vessel")
            return isRound() ? "round" : "none: the edges are joined";
        return name == "Ra" ? fixedText(value("Ra") / FluidLayer::criticalRayleigh, 2) + " of the critical one"
                            : "";
    }

private:
    static constexpr double timeStep = 0.25;
    static constexpr int layerSide = 256;
    static constexpr int wavelengths = 12;
    static constexpr int modeReach = 20;
    static constexpr int modeSide = 2 * modeReach + 1;
    static constexpr double lowestWavenumber = FluidLayer::criticalWavenumber / wavelengths;
    static constexpr Interval shades{-1.1, 1.1};

    bool isRound() const { return whole("vessel", 1) == 1; }

    void retune(const std::string& /*slider*/) override {
        layer_.tune({value("Ra"), value("g"), value("noise"), isRound() ? 0.94 : 0});
    }

    void begin() override {
        layer_ = FluidLayer(layerSide, wavelengths, timeStep);
        retune({});
        std::vector<float> start = startingPicture(layerSide, layerSide);
        for (float& value : start)
            value = 0.35F * std::clamp(value, -3.0F, 3.0F);
        const std::uint64_t chances = key(0);
        while (start.size() < layer_.values().size())
            start.push_back(static_cast<float>(0.2 * (random::uniform(chances, start.size()) - 0.5)));
        layer_.setValues(start);
        past_ = SpaceTime(layerSide, layerSide);
        course_ = Course({"t", "growing", "damped"});
    }

    void evolve() override { layer_.step(random::draw(key(1), ticks())); }

    void paint(const Stroke& stroke) override {
        if (stroke.isOnLine)
            return;
        // A line of warmth as wide as a roll.
        Stroke fine = stroke;
        fine.radius /= stroke.erases ? 1 : 2;
        if (painted_.empty())
            painted_ = layer_.values();
        for (const std::size_t cell : fine.cells(layerSide, layerSide))
            painted_[cell] = stroke.erases ? 0 : 1;
    }

    void record(double time, bool isAgain) override {
        if (!painted_.empty())
            layer_.setValues(std::exchange(painted_, {}));
        const auto row =
            levelsOf(std::span(layer_.values()).subspan(layer_.values().size() / 2, layerSide), shades);
        // Patterns change slowly, so a row stands for two steps.
        isAgain || std::fmod(time, 2 * timeStep) != 0 ? past_.amend(row) : past_.add(row);
        const auto [growing, damped] = layer_.amplitudes();
        course_.add({time, growing, damped});
    }

    void keepField(State& state) override {
        state("layer", layer_);
        state("past", past_);
        state("course", course_);
    }

    Output modeView(const Query& query) const {
        std::vector<float> sizes = layer_.modes(modeReach);
        const double top = std::max(0.01F, std::ranges::max(sizes));
        Output output = levelView({modeSide, modeSide, 1, levelsOf(sizes, {0, top})}, query, true);
        // Each wave appears twice, on opposite sides of the centre.
        sizes.resize(sizes.size() / 2);
        std::ranges::sort(sizes, std::greater());
        const double growing = course_.column(1).back();
        const double damped = course_.column(2).back();
        double left = 0.9 * (growing * growing + damped * damped);
        std::size_t count = 0;
        for (; count < sizes.size() && left > 0; ++count)
            left -= sizes[count] * sizes[count] / 2;
        output.caption = growing <= damped || left > 0
                             ? "no waves lead"
                             : std::to_string(count) + " of " + std::to_string(layerSide * layerSide / 2) +
                                   " waves hold 90% of the pattern";
        return output;
    }

    Table modeTable() const {
        Table table = numericTable({"kx", "ky", "k", "growth_rate", "amplitude"});
        const std::vector<float> sizes = layer_.modes(modeReach);
        for (int i = modeSide * modeSide / 2; i < modeSide * modeSide; ++i) {
            const int down = i / modeSide - modeReach;
            const double kx = (i % modeSide - modeReach) * lowestWavenumber;
            const double ky = down * lowestWavenumber;
            const double k = std::hypot(kx, ky);
            table.addRow(kx, ky, k, FluidLayer::growthRate(k, value("Ra")), 1.0 * sizes[i]);
        }
        return table;
    }

    Output growthView() const {
        const Table modes = modeTable();
        const auto& wavenumbers = std::get<Column::Numbers>(modes.columns[2].cells);
        const auto& sizes = std::get<Column::Numbers>(modes.columns[4].cells);
        Curve present{Curve::Style::Bars, 1, "amplitude"};
        for (int ring = 0; ring <= modeReach; ++ring)
            present.points.push_back({ring * lowestWavenumber, 0, 0});
        for (std::size_t i = 0; i < sizes.size(); ++i)
            if (const auto ring = std::lround(wavenumbers[i] / lowestWavenumber); ring <= modeReach)
                present.points[ring][1] = std::hypot(present.points[ring][1], sizes[i]);
        const auto rate = [this](double k) { return FluidLayer::growthRate(k, value("Ra")); };
        return {.axes = {{.label = "wavenumber × depth", .range = {0, 4.5}}, {.range = {-0.7, 1}}},
                .curves = {present, graphOf(rate, {0, 4.5}, 90, 0, "growth rate")}};
    }

    Output draw(const std::string& layer, const Query& query) override {
        if (layer == "fluid")
            return paintable(levelView({layerSide, layerSide, 1, levelsOf(layer_.values(), shades)}, query,
                                       false, "light is warm, and rises"));
        if (layer == "slice")
            return levelView(past_.levels(), query, false, "time runs downward");
        if (layer != "course")
            return layer == "modes" ? modeView(query) : growthView();
        constexpr double window = 120;
        Output output{
            .axes = {course_.timeAxis(window, "t"),
                     {.label = "amplitude", .range = {-4, 0.2}, .logarithmic = true}},
            .curves = {course_.curve(1, window, 1, "growing waves"), course_.curve(2, window, 2, "damped")}};
        for (Curve& curve : output.curves)
            for (Point& point : curve.points)
                point = point[1] > 0 ? Point{point[0], std::log10(point[1]), 0} : gap;
        return output;
    }

    Table tabulate(const std::string& name) const override {
        return name == "course"  ? course_.table()
               : name == "modes" ? modeTable()
                                 : cellTable(layer_.values(), layerSide,
                                             2 * std::numbers::pi / lowestWavenumber / layerSide, "u");
    }

    FluidLayer layer_;
    /// The values under strokes that are still to be recorded, so that a whole drawing costs one transform.
    std::vector<float> painted_;
    SpaceTime past_;
    Course course_;
};

} // namespace

std::unique_ptr<Model> makeConvection(std::shared_ptr<const Scene> scene) {
    return SteppedModel::make<Convection>(std::move(scene));
}

} // namespace phasescape
