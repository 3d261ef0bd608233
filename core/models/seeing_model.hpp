#pragma once

#include "core/cortex/footage.hpp"
#include "core/cortex/sheet.hpp"
#include "core/data/plots.hpp"
#include "core/models/stepped_model.hpp"

namespace phasescape {

/// Layers of cells that look at a drawn stimulus, or at what fills the role `picture` or `video`.
class SeeingModel : public SteppedModel {
public:
    std::string remark(const std::string& name) const final;

protected:
    static constexpr double frameTime = 1.0 / 30;
    using Names = std::vector<std::string>;

    SeeingModel(std::shared_ptr<const Scene> scene, double tick, double end);

    /// Works out whatever depends on the sliders alone.
    virtual void prepare() {}
    virtual void begin() = 0;
    /// Takes the cells to this tick of the run. Returns false once they have settled.
    virtual bool proceed(std::uint64_t tick) = 0;
    virtual Output show(const std::string& layer) const = 0;
    virtual Table list(const std::string& name) const = 0;
    virtual void keepCells(State& state) = 0;

    /// Throws `InputError` for a video of one frame.
    void requireMotion() const;
    bool hasVideo() const { return footage_ && footage_->isVideo(); }
    double secondsAt(std::uint64_t tick) const { return static_cast<double>(tick) * description_.tick; }
    /// How many frames of the footage have gone by.
    std::size_t frameCountAt(std::uint64_t tick) const;
    /// The footage in grey.
    cortex::Sheet frameAt(std::uint64_t tick) const;
    /// Whether the stimulus at this tick is the same frame of a video as at the last.
    bool repeatsAt(std::uint64_t tick) const;
    /// Whether it does not follow from the last, because a slider has moved or the video has gone round.
    bool isCutAt(std::uint64_t tick) const;
    /// The position, from 0, of what a slider of `choices_` has chosen.
    std::size_t chosen(const std::string& name) const;
    float level(const std::string& name) const { return static_cast<float>(value(name)); }

    /// A handle that sets the sliders NAME_x and NAME_y. Without a label it is small.
    Marker handle(const std::string& name, std::string label, int colour) const;
    float under(const std::string& name, const cortex::Sheet& sheet) const;
    /// The stimulus, with what there is to say about its file.
    Output stimulusView(SharedRaster picture) const;
    /// A row for each cell, in pixels of the input.
    Table fieldTable(const cortex::Sheet& sheet, std::string label) const;

    std::shared_ptr<const cortex::Footage> footage_; ///< Null if the stimulus is drawn.
    Names live_;                                     ///< The sliders that do not begin another run.
    Names drawnOnly_;                                ///< Those that do nothing to footage.
    std::map<std::string, Names> choices_;           ///< What the values 1, 2... of a slider stand for.

private:
    void present() final;
    bool step() final;
    Output draw(const std::string& layer, const Query& query) final;
    Table tabulate(const std::string& name) const final;
    void retune(const std::string& name) final;
    void keepRun(State& state) final;
    void prepareIfDue();

    Drawn shown_;
    bool isPrepared_ = false;
    bool wasRetuned_ = false; ///< Since the last step.
};

/// Cells that relax under a still picture until the scene's end. Of a video they take a frame now and then.
class RelaxingModel : public SeeingModel {
protected:
    RelaxingModel(std::shared_ptr<const Scene> scene, double end, std::uint64_t ticksPerGlance)
        : SeeingModel(std::move(scene), frameTime, end), ticksPerGlance_(ticksPerGlance) {}

    virtual cortex::Sheet drawn() const = 0;
    /// Works out the stages that take no time.
    virtual void see(const cortex::Sheet& luminance) = 0;
    virtual void rest() = 0;
    virtual void relax(std::uint64_t tick) = 0;
    /// Whether the cells must go on past the end.
    virtual bool isUnfinished() const { return false; }
    virtual void keepActivity(State& state) = 0;

    SharedRaster stimulus_;

private:
    void begin() final;
    bool proceed(std::uint64_t tick) final;
    void keepCells(State& state) final;
    void glanceAt(std::uint64_t tick);
    bool follows() const { return footage_ && footage_->moves(); }

    std::uint64_t ticksPerGlance_;
};

} // namespace phasescape
