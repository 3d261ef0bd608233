#pragma once

#include "core/graphs/graph_view.hpp"
#include "core/machines/notation.hpp"
#include "core/models/written_model.hpp"

namespace phasescape::graphs {

/// A machine that is written in fields and shown as a graph. An edit of the graph rewrites the fields, so the
/// two cannot disagree. One step takes one unit of time. It offers the layer `graph`, and if it learns, also
/// the layer and the table `learned`.
class GraphModel : public WrittenModel {
public:
    void act(const Action& action) override;
    void keep(State& state) override;
    bool isReady() final;

protected:
    explicit GraphModel(std::shared_ptr<const Scene> scene);

    struct Edit {
        enum class Kind { Click, Add, Join, Inside, Beside, NodeChoice, EdgeLabel, EdgeChoice };
        Kind kind = Kind::Click;
        std::size_t node = 0;
        std::size_t to = 0;
        std::size_t tag = 0;
        std::string text;
    };
    struct Learned {
        std::vector<Graph> graphs; ///< One, or one for each action.
        Scene::Fields fields;      ///< Those that put it in the place of the present machine.

        machines::Vector course; ///< Bits a symbol, round by round.
        std::string failure;
    };
    struct Learner {
        double work = 0; ///< Roughly, in multiplications. Much of it is done on another thread.
        std::function<Learned(const machines::Progress&)> run;
    };
    static constexpr const char* removal = "Remove";

    virtual void readMachine(Reading& fields) = 0;
    virtual Graph graph() const = 0;
    /// Throws `InputError` if it cannot be done.
    virtual void edit(const Edit& edit) = 0;
    /// Returns false, and does nothing, if there is no step left.
    virtual bool advance() = 0;
    /// It depends on the sliders, and on any field but `input`.
    virtual Learner learner() const { return {}; }
    /// The action whose arrows are on show.
    virtual std::size_t action() const { return 0; }

    /// Restores a run by taking its steps again, which suits those that end.
    void keepRun(State& state) override;
    void retune(const std::string& slider) override;
    Output draw(const std::string& layer, const Query& query) override;
    Table tabulate(const std::string& name) const override;

    /// The table `learned` can be read back as the field `machine`, and `learned-NAME` as the field of that
    /// name.
    void offerLearning();
    /// Null while it is under way, unless this waits.
    const Learned* learned(bool waits) const;
    /// With the layout that the graph has by itself.
    Output viewOf(const Graph& shown, const Query& query);

private:
    struct Job;

    void read(Reading& fields) final;
    bool step() final;
    void startLearning() const;
    void cancelLearning() const;
    std::vector<Place> automaticPlaces(const Graph& shown);
    std::vector<Place> placesOf(const Graph& shown);
    void touch(const action::Touch& touch);

    std::map<std::string, Place> placed_; ///< By hand.
    std::map<std::vector<Link>, std::vector<Place>> layouts_;
    std::optional<std::pair<Place, Place>> reaching_;
    mutable std::shared_ptr<Job> job_;
};

} // namespace phasescape::graphs
