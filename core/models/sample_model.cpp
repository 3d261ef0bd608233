#include "core/models/sample_model.hpp"

#include "core/base/error.hpp"
#include "core/base/random.hpp"
#include "core/base/text.hpp"
#include "core/models/trial_views.hpp"

namespace phasescape {
namespace {

using learning::Samples;
using learning::Task;

constexpr std::size_t mostSelected = 400;
constexpr std::size_t mostDrawnPoints = 400;
constexpr std::size_t brushClasses = 4;
constexpr Interval canvas{-0.02, 1.02};

std::optional<learning::NamedText> tableFor(const Scene& scene, const std::string& role) {
    const auto found = scene.tables.find(role);
    if (found == scene.tables.end() || found->second.empty())
        return std::nullopt;
    return learning::NamedText{found->second.back().text, found->second.back().file};
}

Samples someOf(const Samples& samples, std::size_t most) {
    std::vector<std::size_t> rows = learning::shuffled(samples.size(), 1);
    rows.resize(std::min(rows.size(), most));
    return samples.subset(rows);
}

} // namespace

SampleModel::SampleModel(std::shared_ptr<const Scene> scene, double tick, double end, bool isSupervised)
    : SteppedModel(std::move(scene), tick, end), isSupervised_(isSupervised) {
    description_.buttons = {{"again", "Learn again"}, {"wipe", "Clear my points"}};
    const std::optional<learning::NamedText> train = tableFor(*scene_, "train");
    const std::optional<learning::NamedText> test = tableFor(*scene_, "test");
    if (!train) {
        if (test && collection("pictures").empty())
            throw InputError(test->file +
                             " is a table to test on: give the table to learn from, 'train', first");
        chooser_ = collection("pictures").empty() ? "points" : "";
        return;
    }
    records_ = std::make_shared<learning::Records>(*train, test);
    const std::optional<std::size_t> likely = records_->likelyLabel();
    if (!likely && isSupervised)
        throw InputError(train->file + ": no column can be the label, which needs 2 to 64 different values");
    // With no labels to learn, a column of numbers is more likely a measure than a name to be left out.
    const bool isUsed = likely && (isSupervised || records_->holdsWords(*likely));
    const Interval columns{isSupervised ? 1.0 : 0.0, static_cast<double>(records_->columns())};
    chooser_ = "label";
    description_.sliders.insert(description_.sliders.begin(),
                                {.name = chooser_,
                                 .symbol = "y",
                                 .label = "label column",
                                 .range = columns,
                                 .limits = columns,
                                 .initial = isUsed ? static_cast<double>(*likely + 1) : 0,
                                 .followsInput = true,
                                 .isWhole = true});
}

Task SampleModel::taskFor(std::size_t choice) const {
    const std::uint64_t seed = random::mix(scene_->seed.value_or(1));
    if (chooser_ == "points")
        return learning::pointTask(std::min(choice, learning::patternNames.size() - 1), 200, seed);
    Task task = records_ ? records_->task(choice > 0 ? std::optional(choice - 1) : std::nullopt)
                         : learning::pictureTask(collection("pictures"));
    if (isSupervised_ && !records_ &&
        (task.classes.size() < 2 || task.classes.size() > learning::Records::mostValues))
        throw InputError("the pictures make " + std::to_string(task.classes.size()) +
                         (task.classes.size() == 1 ? " class" : " classes") +
                         ", and 2 to 64 are needed: put those of each class in a subfolder");
    if (isSupervised_ && task.test.size() == 0)
        task.holdOut(seed);
    return task;
}

void SampleModel::choose(std::size_t choice) {
    if (given_ && given_->choice == choice)
        return;
    Given made{choice, std::make_shared<Task>(taskFor(choice))};
    made.selection = someOf(made.task->train, mostSelected);
    made.probes = someOf(made.task->test, std::min<std::size_t>(1000, 100'000 / made.selection.width));
    if (made.task->form != Task::Form::Plane)
        made.places = learning::principalPlaces(made.selection);
    given_ = std::make_shared<Given>(std::move(made));
    renew();
}

void SampleModel::addDrawn() {
    task_ = given_->task;
    selection_ = {given_, &given_->selection};
    if (drawn_.empty() || task_->form != Task::Form::Plane)
        return;
    auto task = std::make_shared<Task>(*task_);
    auto selection = std::make_shared<Samples>(*selection_);
    for (std::size_t i = 0; i < drawn_.size(); ++i) {
        const int label = static_cast<int>(drawn_[i][2]);
        while (std::ssize(task->classes) <= label)
            task->classes.emplace_back(1, static_cast<char>('A' + task->classes.size()));
        for (Samples* samples : {&task->train, selection.get()})
            samples->add(std::array{static_cast<float>(drawn_[i][0]), static_cast<float>(drawn_[i][1])}, label,
                         "drawn point " + std::to_string(i + 1));
    }
    task_ = std::move(task);
    selection_ = std::move(selection);
}

void SampleModel::present() {
    if (!given_)
        choose(chooser_.empty() ? 0 : whole(chooser_, 1000));
    addDrawn();
    begin();
}

void SampleModel::set(const std::string& name, double value) {
    // The samples are coded first, so that a column that cannot be the label changes nothing.
    if (!chooser_.empty() && lowerCase(name) == chooser_) {
        requireWithinLimits(slider(name), value);
        choose(static_cast<std::size_t>(std::lround(std::clamp(value, 0.0, 1000.0))));
    }
    SteppedModel::set(name, value);
}

int SampleModel::brushClass() const {
    return isSupervised_ ? static_cast<int>(atLeastOne("brush", brushClasses)) - 1 : 0;
}

std::string SampleModel::className(int label) const {
    return label == learning::noLabel           ? ""
           : label < std::ssize(task_->classes) ? task_->classes[label]
                                                : std::string(1, static_cast<char>('A' + label));
}

std::string SampleModel::remark(const std::string& name) const {
    if (name == "points")
        return chooser_ == name ? learning::patternNames[whole(name, learning::patternNames.size() - 1)]
                                : "not in use";
    if (name == "label" && records_) {
        const std::size_t column = whole(name, records_->columns());
        return column == 0 ? "none" : records_->name(column - 1);
    }
    return name != "brush" ? "" : task_->form == Task::Form::Plane ? className(brushClass()) : "not in use";
}

void SampleModel::paint(const action::Paint& stroke) {
    const Point at{std::clamp(canvas.at(stroke.to[0]), 0.0, 1.0),
                   std::clamp(canvas.at(1 - stroke.to[1]), 0.0, 1.0), static_cast<double>(brushClass())};
    const auto isNear = [&](const Point& other) {
        return std::hypot(other[0] - at[0], other[1] - at[1]) < (stroke.erase ? 1 : 0.7) * stroke.radius &&
               (stroke.erase || other[2] == at[2]);
    };
    if (stroke.erase) {
        if (std::erase_if(drawn_, isNear) > 0)
            renew();
    } else if (drawn_.size() < mostDrawnPoints && std::ranges::none_of(drawn_, isNear)) {
        drawn_.push_back(at);
        addDrawn();
        takeDrawn();
        wake();
    }
}

void SampleModel::act(const Action& action) {
    const auto* press = std::get_if<action::Press>(&action);
    if (const auto* stroke = std::get_if<action::Paint>(&action)) {
        catchUp();
        if (task_->form == Task::Form::Plane)
            paint(*stroke);
    } else if (press != nullptr && press->button == "wipe") {
        drawn_.clear();
        renew();
    } else {
        SteppedModel::act(action);
    }
}

void SampleModel::keep(State& state) {
    state.growing("drawn", drawn_);
    const auto isValid = [](const Point& point) {
        return Interval{}.contains(point[0]) && Interval{}.contains(point[1]) &&
               Interval{0, brushClasses - 1}.contains(point[2]);
    };
    state.require(drawn_.size() <= mostDrawnPoints && std::ranges::all_of(drawn_, isValid), "drawn");
    SteppedModel::keep(state);
}

std::string SampleModel::scoreText(double percent) const {
    if (std::isnan(percent))
        return probes().size() == 0 ? "" : "the test table has no labels";
    return fixedText(percent, 1) + "% of " + std::to_string(probes().size()) +
           (task_->test.size() > 0 ? " test samples" : " training samples");
}

std::string SampleModel::tableNote(bool isMemoryFull) const {
    std::vector<std::string> notes = task_->notes;
    if (isMemoryFull)
        notes.emplace_back("the memory is full, so samples that needed a new category were not learned");
    return joined(notes, "; ");
}

Output SampleModel::samplesView(const std::vector<int>& colours, const std::vector<bool>& doubted) const {
    const bool isPlane = task_->form == Task::Form::Plane;
    std::vector<std::string> words = task_->notes;
    if (!isPlane)
        words.emplace_back("two principal components");
    else if (!task_->axes.empty())
        words.push_back(task_->axes);
    else
        words.push_back(drawn_.size() == mostDrawnPoints ? "no more points can be drawn"
                        : isSupervised_                  ? "drag to draw " + className(brushClass())
                                                         : "drag to draw");
    Output output{.axes = {{.range = canvas}, {.range = canvas}},
                  .curves = {boxAround({}, {}, colour::faint)},
                  .caption = joined(words, "; "),
                  .paintable = isPlane};
    for (std::size_t row = 0; row < selection_->size(); ++row) {
        const learning::Features place = isPlane ? (*selection_)[row] : given_->places[row];
        const std::string name = className(selection_->labels[row]);
        if (!std::isnan(place[0] + place[1]))
            output.markers.push_back(
                {.shape = !doubted.empty() && doubted[row] ? Marker::Shape::Hollow : Marker::Shape::Filled,
                 .at = {place[0], place[1], 0},
                 .colour = colours[row],
                 .detail = selection_->origins[row] + (name.empty() ? "" : ": " + name)});
    }
    return output;
}

std::shared_ptr<const Field> SampleModel::regionsOf(const Classifier& classify, int side, std::size_t labels) {
    Field field{.kind = Field::Kind::Categories, .width = side, .height = side, .categories = {{}}};
    for (std::size_t label = 0; label < labels; ++label)
        field.categories.push_back({"", static_cast<int>(label)});
    Samples grid;
    for (int row = 0; row < side; ++row)
        for (int column = 0; column < side; ++column)
            grid.values.insert(grid.values.end(),
                               {static_cast<float>(field.xAt(column)), static_cast<float>(field.yAt(row))});
    grid.labels.resize(grid.values.size() / 2);
    for (const int label : classify(grid))
        field.values.push_back(static_cast<float>(label + 1));
    return std::make_shared<Field>(std::move(field));
}

Output SampleModel::decisionsView(const Classifier& classify, int side) const {
    const std::vector<int> predictions = classify(*selection_);
    std::vector<bool> doubted;
    for (std::size_t row = 0; row < predictions.size(); ++row)
        doubted.push_back(predictions[row] != selection_->labels[row]);
    Output output = samplesView(selection_->labels, doubted);
    // Beyond the palette, colours repeat and a key would mislead.
    const std::vector<std::string>& names = task_->classes;
    for (std::size_t label = 0; label < names.size() && names.size() <= 8; ++label)
        output.curves.push_back({Curve::Style::Dots, static_cast<int>(label), names[label]});
    if (task_->form == Task::Form::Plane && selection_->size() > 0)
        output.fields = {regionsOf(classify, side, names.size())};
    return output;
}

Table SampleModel::predictionsTable(const std::vector<int>& predictions) const {
    Table table{
        .columns = {{"sample", Column::Texts()}, {"label", Column::Texts()}, {"prediction", Column::Texts()}}};
    const Samples& examined = task_->examined();
    for (std::size_t row = 0; row < examined.size(); ++row)
        table.addRow(examined.origins[row], className(examined.labels[row]), className(predictions[row]));
    return table;
}

} // namespace phasescape
