#pragma once

#include "core/synthesis/plane.hpp"

#include <array>

namespace phasescape::synthesis {

/// Which deformations a fit may call on.
struct Allowances {
    double flexibility = 1;      ///< Of the warp. At 0 the template is rigid.
    bool separatesScales = true; ///< Slow changes of light are set aside.
    bool masks = true;           ///< So are patches that match badly.
};

/// A square picture at three levels of detail, from coarse to fine, each without its slow changes if those are
/// to be set aside.
struct Pyramid {
    static constexpr std::size_t depth = 3;

    Pyramid(const Plane& picture, bool separatesScales);

    std::array<Plane, depth> levels;
};

/// The hypothesis that a picture is one template, warped, lit unevenly and partly hidden.
class TemplateFit {
public:
    /// Synthesises at one level, compares, and lets the residual correct the hypothesis: a Gauss-Newton step.
    void step(const Pyramid& picture, const Pyramid& model, std::size_t level, const Allowances& allowances);
    /// Only the first two of those.
    void compare(const Pyramid& picture, const Pyramid& model, std::size_t level, const Allowances& allowances);

    /// The share of the synthesis's contrast that the picture bears out, from 0 to 1.
    double confirmed() const { return confirmed_; }
    /// Near 1 where the template is taken to be in sight, and near 0 where something else is.
    const Plane& visibility() const { return visibility_; }
    /// Where in the template a place of the picture lies. Both are fractions from the top left.
    std::array<double, 2> sourceOf(double x, double y) const;
    /// The picture that the hypothesis predicts, with nothing hidden.
    Plane synthesis(const Plane& picture, const Plane& model, const Allowances& allowances) const;

private:
    static constexpr std::size_t terms = 10; ///< The warp is a cubic in x and y.

    Plane bent(const Plane& model) const;

    std::array<std::array<double, terms>, 2> warp_{};
    double gain_ = 1;
    double confirmed_ = 0;
    std::optional<std::size_t> level_; ///< That of the last comparison, which gave the next three.
    Plane bent_;
    Plane residual_;
    Plane visibility_;
};

} // namespace phasescape::synthesis
