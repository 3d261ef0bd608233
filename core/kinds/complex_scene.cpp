#include "core/base/random.hpp"
#include "core/base/text.hpp"
#include "core/models/trial_model.hpp"
#include "core/models/trial_views.hpp"
#include "core/recognition/object_finder.hpp"
#include "core/recognition/prototypes.hpp"
#include "core/recognition/stimulus.hpp"

#include <numbers>

namespace phasescape {
namespace {

constexpr std::size_t mostPrototypes = 40;
constexpr std::size_t mostPlaced = 6;
constexpr double dwell = 1.5; ///< How long a winner is held before attention leaves it.
/// A composed scene is drawn at twice the size at which it is searched.
constexpr int composedWidth = 320;
constexpr int composedHeight = 240;
constexpr double composedObject = 104;
/// The user's scene is reduced until the median object is as large as in a composed one. A large scene is
/// reduced further, to the usual number of pixels if that leaves the object large enough, and at any rate to
/// the most.
constexpr double usualSearchedPixels = 90'000;
constexpr double mostSearchedPixels = 400'000;
constexpr double leastSearchedObject = 40;
constexpr double longestSearched = 2048;
/// No match of an object that is shorter than this is convincing.
constexpr int smallestFound = 14;

int longestOf(const Picture& picture) {
    return std::max(picture.width, picture.height);
}

/// Names the objects of a scene one by one, withdrawing attention from each, until nothing known is left.
class ComplexScene : public TrialModel {
public:
    explicit ComplexScene(std::shared_ptr<const Scene> scene)
        : TrialModel(std::move(scene), Competition::tick, 60),
          prototypes_(std::make_shared<Prototypes>(collection("prototypes"), mostPrototypes)) {
        if (ownScene() != nullptr)
            requireContent(*ownScene());
        for (const Picture& view : prototypes_->views)
            cutouts_.push_back(cutoutOf(*view.pixels));
        description_.tables = {"objects"};
        if (ownScene() == nullptr) {
            description_.tables.emplace_back("placed");
            description_.buttons = {{"again", "Another scene"}};
        }
        offer(ViewKind::Picture, {"scene", "unexplained", "prototypes"});
        offer(ViewKind::Chart, {"race"});
        countWith("ignored", prototypes_->names.size());
        slider("size").followsInput = true;
    }

    std::unique_ptr<Model> clone() const override { return std::make_unique<ComplexScene>(*this); }

    std::string remark(const std::string& name) const override {
        if (name == "ignored")
            return ignored() ? prototypes_->names[*ignored()] : "none";
        const bool composes = name == "objects" || name == "overlap" || name == "clutter";
        return composes && ownScene() != nullptr ? "no effect on your own scene" : "";
    }

private:
    using Match = ObjectFinder::Match;

    const Picture* ownScene() const {
        const auto found = scene_->pictures.find("scene");
        return found == scene_->pictures.end() ? nullptr : &found->second;
    }

    std::optional<std::size_t> ignored() const {
        const std::size_t number = whole("ignored", prototypes_->names.size());
        return number > 0 ? std::optional(number - 1) : std::nullopt;
    }

    /// Brings the prototypes to the size that they have in the scene.
    void prepare() {
        const std::vector<Picture>& views = prototypes_->views;
        std::vector<double> sides(views.size(), composedObject * value("size") / 2);
        searched_ = {composedWidth / 2, composedHeight / 2};
        if (const Picture* own = ownScene()) {
            // A prototype is taken to be at the scene's scale, unless it would not fit.
            for (std::size_t i = 0; i < views.size(); ++i)
                sides[i] = value("size") * (views[i].width > own->width || views[i].height > own->height
                                                ? 0.4 * std::min(own->width, own->height)
                                                : longestOf(views[i]));
            const double median = sides[leadersOf(sides, sides.size() / 2 + 1).back()];
            const auto toFit = [own](double pixels) { return std::sqrt(pixels / own->width / own->height); };
            const double factor = std::min({1.0, composedObject / 2 / median,
                                            std::max(toFit(usualSearchedPixels), leastSearchedObject / median),
                                            toFit(mostSearchedPixels), longestSearched / longestOf(*own)});
            for (double& side : sides)
                side *= factor;
            searched_ = {static_cast<int>(std::ceil(factor * own->width)),
                         static_cast<int>(std::ceil(factor * own->height))};
        }
        std::vector<Cutout> small;
        drawn_.clear();
        note_ = prototypes_->note;
        if (const auto least = std::ranges::min_element(sides); *least < smallestFound)
            note_ += (note_.empty() ? "" : "; ") + titleOf(views[least - sides.begin()]) +
                     " is too small to be found in this scene: crop the scene, or raise size";
        for (std::size_t i = 0; i < views.size(); ++i) {
            const auto side = static_cast<int>(std::lround(std::clamp(sides[i], 4.0, 400.0)));
            small.push_back(cutouts_[i].resized(side));
            drawn_.push_back(cutouts_[i].resized(2 * side));
        }
        finder_.emplace(std::move(small), searched_.first, searched_.second);
        preparedSize_ = value("size");
    }

    /// Objects of different classes on a ring, each a little in front of the next.
    std::vector<Placement> placed() const {
        std::vector<double> lots;
        while (lots.size() < prototypes_->names.size())
            lots.push_back(random::uniform(key(0), lots.size()));
        const std::vector<std::size_t> chosen = leadersOf(lots, whole("objects", mostPlaced));
        const auto count = static_cast<double>(chosen.size());
        const double spacing = composedObject * value("size") * (1 - 0.7 * value("overlap"));
        const double radius = count > 1 ? spacing / (2 * std::sin(std::numbers::pi / count)) : 0;
        std::vector<Placement> placements;
        for (const std::size_t object : chosen) {
            const double angle = 2 * std::numbers::pi *
                                 (static_cast<double>(placements.size()) / count + random::uniform(key(1), 0));
            placements.push_back({prototypes_->firstViews[object],
                                  0.5 + std::min(0.36, 1.15 * radius / composedWidth) * std::cos(angle),
                                  0.5 + std::min(0.3, 0.9 * radius / composedHeight) * std::sin(angle)});
        }
        return placements;
    }

    void present() override {
        const bool isResized = !finder_ || preparedSize_ != value("size");
        if (isResized)
            prepare();
        picture_ = ownScene() != nullptr ? ownScene()->pixels
                                         : composeScene(composedWidth, composedHeight, drawn_, placed(),
                                                        value("clutter"), key(2));
        if (isResized || ownScene() == nullptr)
            reduced_ = stimulus::grey(*picture_, searched_.first, searched_.second);
        found_.clear();
        log_ = RaceLog({prototypes_, &prototypes_->names});
        beginRound();
    }

    /// A class starts at the score of its best view, and "none of these" at the threshold.
    void beginRound() {
        const std::vector<std::size_t>& classes = prototypes_->classes;
        std::vector<Placement> explained;
        for (const Match& match : found_)
            explained.push_back(match.place);
        cover_ = finder_->coverOf(explained);
        best_.assign(prototypes_->names.size(), {});
        for (const Match& match : finder_->search(*reduced_, explained))
            if (Match& best = best_[classes[match.place.object]]; match.score >= best.score)
                best = match;
        std::vector attention(best_.size(), 1.0);
        for (const Match& match : found_) {
            best_[classes[match.place.object]] = match;
            attention[classes[match.place.object]] = 0;
        }
        if (ignored())
            attention[*ignored()] = 0;
        std::vector<double> start;
        for (const Match& match : best_)
            start.push_back(match.score);
        start.push_back(value("threshold"));
        log_.begin(
            Competition(shortened(std::move(start)), Competition::usualInhibition, std::move(attention)));
        wonAt_.reset();
    }

    bool step() override {
        log_.step();
        const Competition& race = log_.race();
        const std::optional<std::size_t> winner = race.winner();
        if (!winner)
            return race.time() < Competition::longest;
        if (!wonAt_) {
            wonAt_ = race.time();
            if (*winner < best_.size())
                found_.push_back(best_[*winner]);
        }
        if (race.time() < *wonAt_ + dwell)
            return true;
        if (*winner == best_.size())
            return false;
        beginRound();
        return true;
    }

    Output sceneView() const {
        Output output = pictureView(picture_);
        std::vector<std::string> names;
        for (const Match& match : found_) {
            const std::size_t mode = prototypes_->classes[match.place.object];
            const Raster& object = *drawn_[match.place.object].grey;
            const auto span = [](double centre, int drawn, int searched) {
                return Interval{centre - 0.25 * drawn / searched, centre + 0.25 * drawn / searched};
            };
            names.push_back(log_.nameOf(mode));
            const Interval x = span(match.place.x, object.width, searched_.first);
            const Interval y = span(match.place.y, object.height, searched_.second);
            output.curves.push_back(boxAround(x, y, log_.colourOf(mode)));
            output.markers.push_back({.shape = Marker::Shape::Numbered,
                                      .at = {std::clamp(match.place.x < 0.5 ? x.from : x.to, 0.04, 0.96),
                                             std::clamp(match.place.y < 0.5 ? y.from : y.to, 0.05, 0.95), 0},
                                      .colour = log_.colourOf(mode),
                                      .label = std::to_string(names.size()),
                                      .detail = names.back() + ", score " + fixedText(match.score, 2)});
        }
        if (isFinished())
            names.emplace_back(names.empty() ? "nothing known" : "nothing else");
        output.caption = joined(names);
        output.captionColour = colour::ink;
        return output;
    }

    bool isFinished() const { return log_.race().winner() == best_.size(); }

    Output draw(const std::string& layer, const Query& query) override {
        if (layer == "race")
            return log_.chart(48);
        if (layer == "scene")
            return sceneView();
        if (layer == "unexplained") {
            Output output = pictureView(picture_);
            output.pictures.push_back({cover_, colour::faint, 0.95});
            return output;
        }
        std::vector<Tile> tiles;
        for (const std::size_t mode : log_.shown()) {
            const bool isFound = std::ranges::any_of(
                found_, [&](const Match& match) { return prototypes_->classes[match.place.object] == mode; });
            tiles.push_back({prototypes_->views[best_[mode].place.object].pixels, log_.nameOf(mode),
                             log_.colourOf(mode), isFound, ignored() == mode});
        }
        Output output = tileView(tiles, query);
        output.caption = note_;
        return output;
    }

    Table tabulate(const std::string& name) const override {
        if (name == "placed") {
            std::vector<Match> truth;
            for (const Placement& place : placed())
                truth.push_back({place});
            Table table = tableOf(truth);
            table.columns.pop_back();
            return table;
        }
        // The analysis is carried to its end, however far the run has got.
        ComplexScene rest = *this;
        while (rest.step()) {
        }
        return tableOf(rest.found_);
    }

    Table tableOf(const std::vector<Match>& matches) const {
        Table table = numericTable({"x", "y", "score"});
        table.columns.insert(table.columns.begin(), {"object", Column::Texts{}});
        const Picture* own = ownScene();
        for (const auto& [place, score] : matches)
            table.addRow(log_.nameOf(prototypes_->classes[place.object]),
                         std::round(place.x * (own != nullptr ? own->width : composedWidth)),
                         std::round(place.y * (own != nullptr ? own->height : composedHeight)), score);
        table.note = note_;
        return table;
    }

    std::shared_ptr<const Prototypes> prototypes_;
    std::vector<Cutout> cutouts_;
    double preparedSize_ = 0;
    std::string note_;
    std::pair<int, int> searched_;
    std::vector<Cutout> drawn_;
    std::optional<ObjectFinder> finder_;

    SharedRaster picture_;
    SharedRaster reduced_;
    SharedRaster cover_;
    std::vector<Match> best_; ///< By class, in this round.
    std::vector<Match> found_;
    RaceLog log_;
    std::optional<double> wonAt_;
};

} // namespace

std::unique_ptr<Model> makeComplexScene(std::shared_ptr<const Scene> scene) {
    return TrialModel::make<ComplexScene>(std::move(scene));
}

} // namespace phasescape
