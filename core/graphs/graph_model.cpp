#include "core/graphs/graph_model.hpp"

#include "core/base/parallel.hpp"
#include "core/base/text.hpp"

#include <atomic>
#include <future>
#include <thread>

namespace phasescape::graphs {
namespace {

/// Columns that hold only numbers become numeric.
Table tableOfText(const std::string& text) {
    const Sheet sheet = sheetOf(text);
    Table table;
    for (std::size_t column = 0; column < sheet[0].size(); ++column) {
        Column::Texts texts;
        Column::Numbers numbers;
        for (std::size_t row = 1; row < sheet.size(); ++row)
            if (const std::optional<double> number = parseNumber(texts.emplace_back(sheet[row][column])))
                numbers.push_back(*number);
            else if (texts.back() == emptyCell)
                texts.back().clear();
        table.columns.push_back({sheet[0][column], texts});
        if (numbers.size() == texts.size())
            table.columns.back().cells = numbers;
    }
    return table;
}

} // namespace

/// Copies of a model share it. Those kept for undoing would let it run on for nobody, so any that changes
/// cancels it, and another that still wants the result begins again.
struct GraphModel::Job {
    std::uint64_t key = 0;
    std::atomic<double> done = 0;
    std::shared_future<std::optional<Learned>> result; ///< Empty if it was cancelled.
    std::jthread thread;
};

GraphModel::GraphModel(std::shared_ptr<const Scene> scene) : WrittenModel(std::move(scene), 1, 30) {
    description_.buttons = {{"tidy", "Tidy the graph"}};
    offer(ViewKind::Sketch, {"graph"});
}

void GraphModel::offerLearning() {
    description_.buttons.push_back({"adopt", "Use the learned"});
    description_.tables.emplace_back("learned");
    offer(ViewKind::Sketch, {"learned"});
}

void GraphModel::read(Reading& fields) {
    readMachine(fields);
    for (const TextField& field : description_.fields)
        if (job_ && field.name != "input" && fields[field.name] != textIn(field.name))
            cancelLearning();
}

void GraphModel::retune(const std::string& /*slider*/) {
    cancelLearning();
}

bool GraphModel::step() {
    if (job_)
        learned(true);
    return advance();
}

bool GraphModel::isReady() {
    return !job_ || learned(false) != nullptr;
}

void GraphModel::cancelLearning() const {
    if (job_)
        job_->thread.request_stop();
    job_.reset();
}

void GraphModel::startLearning() const {
    cancelLearning();
    Learner chosen = learner();
    job_ = std::make_shared<Job>();
    job_->key = key(0);
    const bool isLong = chosen.work >= 1e7;
    std::packaged_task<std::optional<Learned>(std::stop_token)> task(
        [run = std::move(chosen.run), &done = job_->done,
         isLong](const std::stop_token& stop) -> std::optional<Learned> {
            if (isLong)
                yieldToOtherThreads();
            try {
                Learned result = run([&](double fraction) {
                    done = fraction;
                    return !stop.stop_requested();
                });
                return stop.stop_requested() ? std::nullopt : std::optional(std::move(result));
            } catch (const std::exception& error) {
                return Learned{.failure = messageOf(error)};
            }
        });
    job_->result = task.get_future();
    if (isLong)
        job_->thread = std::jthread(std::move(task));
    else
        task({});
}

const GraphModel::Learned* GraphModel::learned(bool waits) const {
    for (;; job_.reset()) {
        if (!job_ || job_->key != key(0))
            startLearning();
        const auto future = job_->result; // Each thread must wait on a copy of its own.
        if (!waits && future.wait_for(std::chrono::seconds(0)) != std::future_status::ready)
            return nullptr;
        if (const std::optional<Learned>& result = future.get())
            return &*result;
    }
}

std::vector<Place> GraphModel::automaticPlaces(const Graph& shown) {
    std::vector<Link> links = shown.ties;
    for (const Graph::Edge& edge : shown.edges)
        links.emplace_back(edge.from, edge.to);
    const bool hasLoops = std::ranges::any_of(links, [](Link link) { return link.first == link.second; });
    for (std::size_t node = 0; node < shown.nodes.size(); ++node)
        links.emplace_back(node, node); // So that the links tell the number of nodes too.
    std::ranges::sort(links);
    links.erase(std::unique(links.begin(), links.end()), links.end());
    if (layouts_.size() > 8)
        layouts_.clear();
    const auto [layout, isNew] = layouts_.try_emplace(links);
    if (isNew)
        layout->second = layOut(shown.nodes.size(), links);
    const bool isRoomy = hasLoops && shown.nodes.size() <= 6;
    const Place margin = isRoomy ? Place(0.2, 0.2) : Place(0.1, 0.12);
    std::vector<Place> places = layout->second;
    for (Place& place : places)
        place = margin + Place(place.real() * (1 - 2 * margin.real()), place.imag() * (1 - 2 * margin.imag()));
    return places;
}

std::vector<Place> GraphModel::placesOf(const Graph& shown) {
    std::vector<Place> places;
    for (const Graph::Node& node : shown.nodes)
        if (const auto found = placed_.find(node.name); found != placed_.end())
            places.push_back(found->second);
    return places.size() == shown.nodes.size() ? places : automaticPlaces(shown);
}

Output GraphModel::viewOf(const Graph& shown, const Query& query) {
    return graphView(shown, automaticPlaces(shown), query);
}

Output GraphModel::draw(const std::string& layer, const Query& query) {
    if (layer == "learned") {
        const Learned* result = learned(false);
        if (result == nullptr || result->graphs.empty())
            return {.caption = result != nullptr ? result->failure
                                                 : "Learning: " + fixedText(100 * job_->done, 0) + "%"};
        return viewOf(result->graphs[std::min(action(), result->graphs.size() - 1)], query);
    }
    const Graph shown = graph();
    Output output = graphView(shown, placesOf(shown), query);
    output.editable = true;
    const auto scaled = [size = sizeOf(output)](Place place) {
        return Place(place.real() * size.real(), place.imag() * size.imag());
    };
    if (reaching_)
        drawArrow(output, scaled(reaching_->first), scaled(reaching_->second), 0, 0, 1, 2);
    return output;
}

Table GraphModel::tabulate(const std::string& name) const {
    const Learned& result = *learned(true);
    if (!result.failure.empty())
        throw InputError(result.failure);
    return tableOfText(result.fields.at(name == "learned" ? "machine" : name.substr(name.find('-') + 1)));
}

void GraphModel::act(const Action& action) {
    const auto* press = std::get_if<action::Press>(&action);
    if (press != nullptr && press->button == "adopt") {
        // Waiting for learning that is under way would leave the user no means to stop it.
        if (!isReady())
            throw InputError("the learning has not finished yet");
        const Learned result = *learned(true);
        if (!result.failure.empty())
            throw InputError(result.failure);
        write(result.fields);
    }
    if (press != nullptr && (press->button == "tidy" || press->button == "adopt"))
        placed_.clear();
    if (const auto* touching = std::get_if<action::Touch>(&action))
        touch(*touching);
    WrittenModel::act(action);
}

void GraphModel::touch(const action::Touch& touch) {
    using enum action::Touch::Gesture;
    catchUp();
    reaching_.reset();
    const Graph before = graph();
    const std::vector<Place> places = placesOf(before);
    const machines::Names names = namesOf(before.nodes);
    const std::vector<std::string_view> words = piecesOf(touch.handle, " ");
    const std::vector<std::string_view> target = piecesOf(touch.text, " ");
    const bool isEdge = words.size() == 4;
    const auto node = words.size() > 1 ? machines::positionOf(names, words[1]) : std::nullopt;
    const auto to = isEdge                  ? machines::positionOf(names, words[2])
                    : touch.gesture != Join ? node
                    : target.size() == 2    ? machines::positionOf(names, target[1])
                                            : std::nullopt;
    if (touch.gesture != Add && !(node && to))
        return;
    const Interval inside{0.02, 0.98};
    const Place at(inside.clamp(touch.at[0]), inside.clamp(touch.at[1]));
    Edit change{.node = node.value_or(0), .to = to.value_or(0), .text = touch.text};
    change.tag =
        isEdge ? static_cast<std::size_t>(Interval{0, 255}.clamp(parseNumber(words[3]).value_or(0))) : 0;
    switch (touch.gesture) {
    case Reach: reaching_ = {places[change.node], at}; return;
    case Click: return words[0] == "node" ? edit(change) : void();
    case Move: break;
    case Add: change.kind = Edit::Kind::Add; break;
    case Join: change.kind = Edit::Kind::Join; break;
    case Retype:
        change.kind = isEdge               ? Edit::Kind::EdgeLabel
                      : words[0] == "note" ? Edit::Kind::Beside
                                           : Edit::Kind::Inside;
        break;
    case Choose: change.kind = isEdge ? Edit::Kind::EdgeChoice : Edit::Kind::NodeChoice; break;
    }
    if (touch.gesture != Move)
        edit(change);
    // From now on the nodes stay where they are. One with a new name takes the place where it was made.
    placed_.clear();
    for (std::size_t i = 0; i < names.size(); ++i)
        placed_[names[i]] = touch.gesture == Move && i == change.node ? at : places[i];
    catchUp();
    for (const Graph::Node& now : graph().nodes)
        placed_.try_emplace(now.name,
                            touch.gesture == Add ? at : (places[change.node] + places[change.to]) / 2.0);
}

void GraphModel::keep(State& state) {
    machines::Names names;
    std::vector<Point> places;
    for (const auto& [name, place] : placed_) {
        names.push_back(name);
        places.push_back(pointOf(place));
    }
    state.growing("placed.names", names);
    state.growing("placed.at", places);
    state.require(names.size() == places.size(), "placed.at");
    for (std::size_t i = 0; i < names.size(); ++i) {
        state.require(Interval{}.contains(places[i][0]) && Interval{}.contains(places[i][1]), "placed.at");
        placed_[names[i]] = {places[i][0], places[i][1]};
    }
    WrittenModel::keep(state);
}

void GraphModel::keepRun(State& state) {
    for (std::uint64_t tick = 0; state.isRestoring() && tick < ticks() && advance(); ++tick) {
    }
}

} // namespace phasescape::graphs
