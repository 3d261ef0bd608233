#pragma once

#include "core/base/state.hpp"
#include "core/data/action.hpp"
#include "core/data/description.hpp"
#include "core/data/video.hpp"
#include "core/language/source.hpp"

#include <map>

namespace phasescape {

struct System;

/// An experiment as a document: the model, what to show of it, and the lesson that goes with it.
/// docs/scenes.md describes the file that it is read from.
struct Scene {
    using Fields = std::map<std::string, std::string>; ///< The text of each, by name.
    static constexpr double format = 1;

    struct Parsed;
    struct Percept {
        std::string name;
        Source score; ///< The percept with the highest score is the one seen.
    };
    struct Limb {
        std::vector<Source> coordinates; ///< x, y, x, y...
        double thickness = 0;
        int colour = colour::ink;
    };
    struct Preset {
        std::string name;
        std::vector<Setting> settings; ///< Sliders that it does not mention return to their defaults.
        bool restarts = false;
        Fields fields; ///< If it has any, the others return to the scene's own.
    };
    struct Input {
        enum class Kind { Picture, Table, Video };
        static inline const std::vector<std::string> kinds{"picture", "table", "video"};
        std::string role;
        std::string label;
        std::string replaces; ///< A role that cannot be filled at the same time.
        Kind kind = Kind::Picture;
        bool many = false;    ///< It takes several files, or a folder.
        bool gathers = false; ///< Files are added to the user's earlier ones. A folder replaces them.
        std::string shows;    ///< If set, a table can be recorded while the user looks at this role's picture.
    };
    struct PictureFile {
        std::string file;
        std::vector<std::string> files; ///< Instead, for a role that takes many.
        std::vector<double> crop;       ///< x, y, width and height in pixels, or empty.
        std::vector<std::pair<std::string, std::string>> regions; ///< The name and mask file of each reading.
        std::string motion;                                       ///< For a video that is made from a picture.
    };
    /// A set of inputs that comes with the scene. The first is the one it opens with.
    struct Example {
        std::string name;
        std::map<std::string, PictureFile> files;
    };

    /// A file, or else a built-in motion over a picture.
    struct VideoOrigin {
        std::string path;
        std::string motion;
        Picture backdrop;
    };
    /// What becomes of the run in `data`. A replay keeps what the user had drawn or typed.
    enum class Start { Afresh, Replay, Resume };

    std::string id;
    std::string title;
    std::string summary;
    std::string chapter;
    double order = 0;
    std::string lesson; ///< Markdown.
    std::string citation;

    std::string model = "equations";
    Source equations;
    std::shared_ptr<const Parsed> parsed; ///< What `setEquations` read. It counts only while they are the same.
    std::optional<Source> potential;
    std::optional<Interval> potentialRange;
    std::optional<Source> noise; ///< Q, if the density at rest is proportional to exp(-2 potential / Q).
    std::vector<Percept> percepts;
    std::optional<Source> margin; ///< The lead in score that confirms a switch.
    std::vector<Limb> sketch;
    std::vector<std::vector<Setting>> orbits;

    std::size_t particles = 0;
    std::optional<double>
        spread; ///< Particles start this close to the initial state instead of filling the box.
    double nudge = 0;
    std::optional<double> speed;
    std::optional<double> window; ///< The time that time courses and orbits cover.
    std::optional<double> trail;  ///< The time that the trail behind the state covers.
    std::optional<std::uint64_t> seed;
    std::string table = "trajectory";
    bool keepsHistory = true; ///< Only views need the past of a run.
    /// With either of these, nobody has matched the views to the equations, so they show what applies.
    bool isBare = false;
    bool isEdited = false;

    std::vector<Slider> sliders;
    std::vector<std::string> hidden; ///< The sliders that the window leaves out.
    std::vector<Variable> variables;
    Fields fields;
    std::vector<Preset> presets;
    std::vector<Input> inputs;
    std::vector<Example> examples;
    std::vector<View> views;
    std::vector<double> rowHeights;

    std::vector<Setting> settings; ///< Parameters and initial values that differ from the equations' own.
    Fields written;                ///< What stands in place of `fields`.
    std::map<std::string, Picture>
        pictures; ///< By role. The core decodes nothing: whoever opens the scene fills these.
    std::map<std::string, std::vector<Picture>> collections; ///< For the roles that take many.
    std::map<std::string, std::vector<Source>> tables;       ///< The text of CSV files, by role.
    std::map<std::string, std::shared_ptr<const Video>> videos;
    std::map<std::string, VideoOrigin> videoOrigins;
    std::map<std::string, std::string> ownInputs; ///< A name for what the user, not an example, put in a role.
    std::string example;                          ///< The name of the last that was loaded.
    std::vector<std::string> varied; ///< The sliders that tables vary, if not those of the first diagram.

    /// Saved inputs and state. It is read and written as packed text, and whoever opens the scene unpacks it.
    std::shared_ptr<const State::Entries> data;
    Start start = Start::Afresh;
    bool isPaused = false;

    /// Reads them once, for all copies of the scene. Throws as `parseSystem` does.
    void setEquations(const Source& source);
    System system() const;
    /// The score of each percept, and then the margin.
    std::vector<Source> scoreFormulas() const;
    /// Throws `InputError` for an unknown role.
    const Input& input(const std::string& role) const;
    /// Fills a role, and empties the one it replaces.
    void setPicture(const std::string& role, Picture picture);
    void setVideo(const std::string& role, std::shared_ptr<const Video> video);
    /// Makes a parameter the next one that tables and diagrams vary, over this range.
    void vary(const std::string& parameter, Interval range);
    /// The roles for files that arrive together without any: the first for one. Several, or a folder, go to the
    /// first that takes many, or else to the last few.
    std::vector<std::string> rolesFor(std::size_t count, Input::Kind kind = Input::Kind::Picture,
                                      bool isFolder = false) const;
    /// Fixes the range of a variable. Throws `InputError` only when the model is built, if there is no such
    /// one.
    void pinRange(const std::string& variable, Interval range);
};

/// Reads a scene file. Throws `InputError` with the file, line and column of the first fault.
Scene parseScene(const std::string& text, const std::string& file);

/// The file that `parseScene` would make this scene from, but for the contents of its inputs.
std::string sceneText(const Scene& scene);

/// A scene for bare equations, with a slider for each parameter and views that suit their dimension.
Scene sceneFromEquations(const Source& equations);

/// As much of a scene as still holds for other equations. If they lack one of its states, they stand bare.
/// Each slider's `initial` is the value that they give it.
Scene withEquations(const Scene& original, const Source& equations);

} // namespace phasescape
