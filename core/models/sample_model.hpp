#pragma once

#include "core/learning/records.hpp"
#include "core/models/stepped_model.hpp"

namespace phasescape {

/// A model that learns from samples: the tables in the roles `train` and `test`, the collection `pictures`, or
/// else the pattern that the slider `points` chooses. On a plane the user can draw more of them.
class SampleModel : public SteppedModel {
public:
    void set(const std::string& name, double value) override;
    std::string remark(const std::string& name) const override;
    void act(const Action& action) override;
    void keep(State& state) override;

protected:
    /// Labels for the points of a grid, or `noLabel`.
    using Classifier = std::function<std::vector<int>(const learning::Samples&)>;

    /// A supervised model has the slider `brush`, for the class of drawn points.
    SampleModel(std::shared_ptr<const Scene> scene, double tick, double end, bool isSupervised);

    /// Sets up a run on the task.
    virtual void begin() = 0;
    /// Learns the point that was just drawn, which is the last of the training samples and of the selection.
    virtual void takeDrawn() = 0;

    const learning::Task& task() const { return *task_; }
    /// How many of the training samples were not drawn.
    std::size_t given() const { return given_->task->train.size(); }
    /// At most 400 of those, chosen at random, and the drawn ones.
    const learning::Samples& selection() const { return *selection_; }
    /// As many of the examined samples as can be tested often.
    const learning::Samples& probes() const { return task_->test.size() > 0 ? given_->probes : *selection_; }
    /// Such as "97.5% of 400 test samples".
    std::string scoreText(double percent) const;
    std::string className(int label) const;
    /// What was left out of the task, or did not fit in a memory of categories.
    std::string tableNote(bool isMemoryFull) const;

    /// The selection in these colours, on the plane or its principal components. Doubted samples are hollow.
    Output samplesView(const std::vector<int>& colours, const std::vector<bool>& doubted = {}) const;
    /// That in the colours of the classes, hollow where the classifier errs, and on a plane with its regions.
    Output decisionsView(const Classifier& classify, int side) const;
    /// The regions of a plane, for so many labels.
    static std::shared_ptr<const Field> regionsOf(const Classifier& classify, int side, std::size_t labels);
    /// A row for each examined sample.
    Table predictionsTable(const std::vector<int>& predictions) const;

private:
    struct Given {
        std::size_t choice = 0; ///< The pattern or label column that it was made for.
        std::shared_ptr<const learning::Task> task;
        learning::Samples selection;
        learning::Samples probes;
        std::vector<std::array<float, 2>> places;
    };

    void present() final;
    learning::Task taskFor(std::size_t choice) const;
    void choose(std::size_t choice);
    void addDrawn();
    void paint(const action::Paint& stroke);
    int brushClass() const;

    bool isSupervised_;
    std::string chooser_; ///< The slider on which the given samples depend, if any.
    std::shared_ptr<const learning::Records> records_;
    std::shared_ptr<const Given> given_;
    std::vector<Point> drawn_; ///< The third coordinate is the class.
    std::shared_ptr<const learning::Task> task_;
    std::shared_ptr<const learning::Samples> selection_;
};

} // namespace phasescape
