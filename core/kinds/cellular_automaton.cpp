#include "core/base/random.hpp"
#include "core/base/text.hpp"
#include "core/lattices/automata.hpp"
#include "core/lattices/ring_basins.hpp"
#include "core/models/field_model.hpp"
#include "core/models/trial_views.hpp"

#include <bitset>

namespace phasescape {
namespace {

/// A ring under an elementary rule and a sheet under one like Life, with the basins of a small ring.
class CellularAutomaton : public FieldModel {
public:
    explicit CellularAutomaton(std::shared_ptr<const Scene> scene) : FieldModel(std::move(scene), 1, 300) {
        description_.tables = {"course", "basins", "line", "sheet"};
        offer(ViewKind::Picture, {"line", "sheet", "basins"});
        offer(ViewKind::Chart, {"course"});
    }

    std::unique_ptr<Model> clone() const override { return std::make_unique<CellularAutomaton>(*this); }

    std::string remark(const std::string& name) const override {
        if (name == "rule")
            return "111 to 000 give " + std::bitset<8>(rule()).to_string();
        if (name == "density")
            return scene_->pictures.empty() ? (value(name) == 0 ? "a single seed" : "")
                                            : "in the picture's light parts";
        return name == "cells" ? std::to_string(std::size_t{1} << smallRing()) + " states" : "";
    }

private:
    static constexpr int ringCells = 200;
    static constexpr int sheetSide = 256;

    unsigned rule() const { return static_cast<unsigned>(whole("rule", 255)); }
    unsigned smallRing() const {
        return std::max(3U, static_cast<unsigned>(whole("cells", RingBasins::mostCells)));
    }

    void retune(const std::string& name) override {
        if (name == "density")
            renew();
        if (name == "rule" || name == "cells")
            tiles_.clear();
    }

    Cells startOf(int width, int height, std::uint64_t chances) const {
        Cells cells(static_cast<std::size_t>(width) * height);
        const double density = value("density");
        const std::vector<float> picture = startingPicture(width, height);
        // A picture is dithered, since most rules would empty its solid parts at once.
        for (std::size_t i = 0; i < cells.size(); ++i)
            cells[i] = random::uniform(chances, i) < (picture.empty() || picture[i] > 0 ? density : 0) ? 1 : 0;
        if (density == 0) {
            const std::size_t middle = static_cast<std::size_t>(height / 2) * width + width / 2;
            cells[middle] = 1;
            // One cell would die on the sheet, so its seed is the R-pentomino.
            if (height > 1)
                cells[middle - 1] = cells[middle - width] = cells[middle - width + 1] = cells[middle + width] =
                    1;
        }
        return cells;
    }

    void begin() override {
        ring_ = startOf(ringCells, 1, key(0));
        sheet_ = startOf(sheetSide, sheetSide, key(1));
        changed_ = 0;
        past_ = SpaceTime(ringCells, ringCells);
        course_ = Course({"t", "ring", "sheet", "changing"});
    }

    void evolve() override {
        const auto count = [this](const char* name) { return static_cast<std::uint8_t>(whole(name, 8)); };
        ring_ = nextOnRing(ring_, rule());
        Cells next = nextOnSheet(
            sheet_, sheetSide, {count("born_from"), count("born_to"), count("stays_from"), count("stays_to")});
        flipAtRandom(ring_, value("noise"), random::draw(key(2), ticks()));
        flipAtRandom(next, value("noise"), random::draw(key(3), ticks()));
        std::ranges::transform(sheet_, next, sheet_.begin(), std::bit_xor<std::uint8_t>());
        changed_ = shareOfOnes(sheet_);
        sheet_ = std::move(next);
    }

    void paint(const Stroke& stroke) override {
        Stroke fine = stroke;
        fine.radius /= stroke.erases ? 1 : 20;
        for (const std::size_t cell :
             stroke.isOnLine ? fine.cells(ringCells, 1) : fine.cells(sheetSide, sheetSide))
            (stroke.isOnLine ? ring_ : sheet_)[cell] = stroke.erases ? 0 : 1;
    }

    static Cells shaded(Cells cells) {
        for (std::uint8_t& cell : cells)
            cell = cell != 0 ? 235 : 30;
        return cells;
    }

    void record(double time, bool isAgain) override {
        isAgain ? past_.amend(shaded(ring_)) : past_.add(shaded(ring_));
        course_.add({time, shareOfOnes(ring_), shareOfOnes(sheet_), changed_});
    }

    void keepField(State& state) override {
        state("ring", ring_);
        state("sheet", sheet_);
        state("changed", changed_);
        state("past", past_);
        state("course", course_);
        state.require(std::ranges::max(ring_) <= 1 && std::ranges::max(sheet_) <= 1, "sheet");
    }

    /// One picture for each shape of basin, the largest first. Those alike are mostly rotations of each other.
    void drawBasins() {
        constexpr std::size_t mostShown = 6;
        const RingBasins basins(rule(), smallRing());
        std::map<std::pair<std::uint32_t, std::uint32_t>, RingBasins::Family> alike;
        std::size_t count = 0;
        for (const RingBasins::Family& family : basins.families()) {
            if (const auto [known, isNew] = alike.try_emplace({family.period, family.basin}, family); !isNew)
                known->second.copies += family.copies;
            count += family.copies;
        }
        std::multimap<std::uint32_t, RingBasins::Family, std::greater<>> ranked;
        for (const auto& [shape, family] : alike)
            ranked.emplace(family.copies * family.basin, family);
        for (const auto& [states, family] : ranked) {
            if (tiles_.size() == mostShown)
                break;
            const double share = 100.0 * states / static_cast<double>(basins.states());
            tiles_.push_back({levelView(basins.portrait(family, 150), {}, false).pictures[0].raster,
                              std::to_string(family.period) + "×" + std::to_string(family.copies) + ", " +
                                  (share < 1 ? "<1" : fixedText(share, 0)) + "%"});
        }
        summary_ = std::to_string(count) + (count == 1 ? " attractor" : " attractors") +
                   (ranked.size() > mostShown ? ", the largest" : "") +
                   ": period × copies, share of all states";
    }

    Output draw(const std::string& layer, const Query& query) override {
        if (layer == "line")
            return paintable(levelView(past_.levels(), query, true,
                                       "rule " + std::to_string(rule()) + ", with time downward"));
        if (layer == "sheet")
            return paintable(levelView({sheetSide, sheetSide, 1, shaded(sheet_)}, query, true));
        if (layer == "basins") {
            if (tiles_.empty())
                drawBasins();
            Output output = tileView(tiles_, query);
            output.caption = summary_;
            return output;
        }
        constexpr double window = 300;
        return {
            .axes = {course_.timeAxis(window, "generation"), {.label = "share of cells", .range = {0, 1.02}}},
            .curves = {course_.curve(1, window, 0, "alive on the ring"),
                       course_.curve(2, window, 1, "on the sheet"),
                       course_.curve(3, window, 2, "changing there")}};
    }

    Table tabulate(const std::string& name) const override {
        if (name == "course")
            return course_.table();
        if (name != "basins") {
            const Cells& cells = name == "line" ? ring_ : sheet_;
            return cellTable({cells.begin(), cells.end()}, name == "line" ? ringCells : sheetSide, 1, "alive");
        }
        Table table = numericTable({"state", "period", "basin", "longest_transient"});
        for (const auto& [state, period, basin, transient] : RingBasins(rule(), smallRing()).attractors())
            table.addRow(1.0 * state, 1.0 * period, 1.0 * basin, 1.0 * transient);
        return table;
    }

    Cells ring_;
    Cells sheet_;
    double changed_ = 0;
    SpaceTime past_;
    Course course_;
    std::vector<Tile> tiles_; ///< Empty until they are drawn.
    std::string summary_;
};

} // namespace

std::unique_ptr<Model> makeCellularAutomaton(std::shared_ptr<const Scene> scene) {
    return SteppedModel::make<CellularAutomaton>(std::move(scene));
}

} // namespace phasescape
