#include "core/lattices/ising.hpp"

#include "core/base/random.hpp"
#include "core/base/text.hpp"
#include "core/models/field_model.hpp"

namespace phasescape {
namespace {

/// The lattice, with its magnetisation beside the exact and the mean-field values.
class IsingLattice : public FieldModel {
public:
    explicit IsingLattice(std::shared_ptr<const Scene> scene) : FieldModel(std::move(scene), 1, 150) {
        description_.tables = {"course", "spins"};
        offer(ViewKind::Picture, {"spins", "slice"});
        offer(ViewKind::Chart, {"course"});
        offer(ViewKind::Diagram, {"phases"});
    }

    std::unique_ptr<Model> clone() const override { return std::make_unique<IsingLattice>(*this); }

    std::string remark(const std::string& name) const override {
        if (name == "T")
            return fixedText(value("T") / ising::criticalTemperature(), 2) + " of the critical one";
        return name == "size" ? std::to_string(side()) + " × " + std::to_string(side()) + " spins" : "";
    }

private:
    static constexpr double sweepsShown = 800;

    int side() const { return std::max(8, static_cast<int>((whole("size", 2048) + 4) / 8 * 8)); }

    void retune(const std::string& name) override {
        if (name == "size" || name == "m0")
            renew();
    }

    void begin() override {
        spins_.resize(static_cast<std::size_t>(side()) * side());
        const std::vector<float> picture = startingPicture(side(), side());
        const double bias = value("m0");
        const std::uint64_t chances = key(0);
        for (std::size_t i = 0; i < spins_.size(); ++i)
            spins_[i] =
                2 * random::uniform(chances, i) - 1 < bias + (picture.empty() ? 0 : 3 * picture[i]) ? 1 : 0;
        past_ = SpaceTime(side(), side());
        course_ = Course({"t", "T", "h", "magnetisation", "bond_energy"});
    }

    void evolve() override {
        ising::sweep(spins_, side(), value("T"), value("h"), random::draw(key(1), ticks()));
    }

    void paint(const Stroke& stroke) override {
        if (!stroke.isOnLine)
            for (const std::size_t cell : stroke.cells(side(), side()))
                spins_[cell] = stroke.erases ? 0 : 1;
    }

    static Cells shaded(std::span<const std::uint8_t> spins) {
        Cells levels(spins.size());
        std::ranges::transform(spins, levels.begin(), [](std::uint8_t spin) { return 55 + 170 * spin; });
        return levels;
    }

    void record(double time, bool isAgain) override {
        const Cells row = shaded(std::span(spins_).subspan(spins_.size() / 2, side()));
        isAgain ? past_.amend(row) : past_.add(row);
        course_.add(
            {time, value("T"), value("h"), ising::magnetisation(spins_), ising::bondEnergy(spins_, side())});
    }

    void keepField(State& state) override {
        state("spins", spins_);
        state("past", past_);
        state("course", course_);
        state.require(std::ranges::max(spins_) <= 1, "spins");
    }

    /// Where m = tanh((4 m + h)/T), which is solved for T. Such a state is stable if T > 4 (1 - m²).
    std::array<Curve, 2> meanField() const {
        std::array curves{Curve{.colour = 2, .label = "mean field"}, Curve{Curve::Style::Dashed, 2}};
        const double field = value("h");
        for (const double sign : {-1.0, 1.0})
            for (int i = 1; i <= 160; ++i) {
                const double pull = sign * 10 * std::pow(i / 160.0, 3);
                const double m = std::tanh(pull);
                const double temperature = (4 * m + field) / pull;
                const bool isStable = temperature > 4 * (1 - m * m);
                const Point point{temperature, m, 0};
                curves[0].points.push_back(isStable && i < 160 ? point : gap);
                curves[1].points.push_back(!isStable && temperature > 0 ? point : gap);
            }
        if (field == 0) {
            curves[0].points.insert(curves[0].points.end(), {{4, 0, 0}, {20, 0, 0}});
            curves[1].points = {{0, 0, 0}, {4, 0, 0}};
        }
        return curves;
    }

    Output phases() const {
        const auto [stable, unstable] = meanField();
        Curve exact{.colour = 0, .label = "exact, at h = 0"};
        for (int i = -99; i <= 99; ++i) {
            const double temperature = ising::criticalTemperature() * (1 - std::pow(i / 100.0, 8));
            exact.points.push_back(
                {temperature, std::copysign(ising::spontaneousMagnetisation(temperature), i), 0});
        }
        Curve visited{Curve::Style::Dots, 1, "lattice"};
        const std::vector<double> temperatures = course_.wholeColumn(1);
        const std::vector<double> magnetisations = course_.wholeColumn(3);
        // The same sweeps stay on show as the oldest rows are lost.
        constexpr std::size_t apart = 20;
        for (std::size_t row = (temperatures.size() - 1 + apart - ticks() % apart) % apart;
             row < temperatures.size(); row += apart)
            visited.points.push_back({temperatures[row], magnetisations[row], 0});
        const Point now{value("T"), magnetisations.back(), 0};
        return {.axes = {{"T", "T", widened({0.8, 5}, {now[0], now[0]})}, {.label = "m", .range = {-1.1, 1.1}}},
                .curves = {exact, stable, unstable, visited},
                .markers = {
                    {.shape = Marker::Shape::Cursor, .at = now, .detail = "the temperature", .draggable = true},
                    {.shape = Marker::Shape::Ball, .at = now, .colour = 1, .detail = "the lattice now"}}};
    }

    Output draw(const std::string& layer, const Query& query) override {
        if (layer == "spins")
            return paintable(
                levelView({side(), side(), 1, shaded(spins_)}, query, true, "light spins point up"));
        if (layer == "slice")
            return levelView(past_.levels(), query, true,
                             "the last " + std::to_string(side()) + " sweeps, downward");
        if (layer == "phases")
            return phases();
        return {.axes = {course_.timeAxis(sweepsShown, "sweeps"), {.range = {-2.1, 1.1}}},
                .curves = {course_.curve(3, sweepsShown, 1, "magnetisation m"),
                           course_.curve(4, sweepsShown, colour::muted, "energy of the bonds")}};
    }

    Table tabulate(const std::string& name) const override {
        if (name == "course")
            return course_.table();
        std::vector<float> values;
        for (const std::uint8_t spin : spins_)
            values.push_back(spin != 0 ? 1 : -1);
        return cellTable(std::move(values), side(), 1, "spin");
    }

    Cells spins_;
    SpaceTime past_;
    Course course_;
};

} // namespace

std::unique_ptr<Model> makeIsing(std::shared_ptr<const Scene> scene) {
    return SteppedModel::make<IsingLattice>(std::move(scene));
}

} // namespace phasescape
