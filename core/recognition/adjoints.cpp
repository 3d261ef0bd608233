#include "core/recognition/adjoints.hpp"

#include "core/base/error.hpp"
#include "core/recognition/planes.hpp"

#include <Eigen/Cholesky>

#include <algorithm>

namespace phasescape {
namespace {

using Eigen::Index;
using Eigen::MatrixXf;

Eigen::Map<const Eigen::VectorXf> vectorOf(const Pattern& pattern) {
    return {pattern.data(), static_cast<Index>(pattern.size())};
}

/// Solves (F F' + ridge I) X = right.
MatrixXf solved(const MatrixXf& factor, double ridge, const MatrixXf& right) {
    MatrixXf product = MatrixXf::Zero(factor.rows(), factor.rows());
    product.selfadjointView<Eigen::Lower>().rankUpdate(factor);
    // Single precision cannot tell a smaller ridge from rounding.
    product.diagonal().array() += std::max(static_cast<float>(ridge), 2e-6F * product.trace());
    const Eigen::LLT<Eigen::Ref<MatrixXf>> cholesky(product);
    if (cholesky.info() != Eigen::Success)
        throw RunError("the prototypes are too nearly alike to have adjoint vectors");
    return cholesky.solve(right);
}

} // namespace

Pattern normalised(const Pattern& pattern) {
    return patternOfPlane(cv::Mat(pattern).reshape(1, 1));
}

double dot(const Pattern& a, const Pattern& b) {
    return vectorOf(a).dot(vectorOf(b));
}

Adjoints::Adjoints(const std::vector<Pattern>& patterns, const std::vector<std::size_t>& classes,
                   double safety) {
    const auto length = static_cast<Index>(patterns.front().size());
    const auto count = static_cast<Index>(patterns.size());
    MatrixXf all(length, count);
    MatrixXf sums = MatrixXf::Zero(length, static_cast<Index>(std::ranges::max(classes)) + 1);
    Eigen::VectorXf members = Eigen::VectorXf::Zero(sums.cols());
    for (Index i = 0; i < count; ++i) {
        all.col(i) = vectorOf(patterns[i]);
        sums.col(static_cast<Index>(classes[i])) += all.col(i);
        ++members[static_cast<Index>(classes[i])];
    }

    // Both forms give the same vectors. One inverts a matrix with a row for each feature, the other the Gram
    // matrix, with a row for each pattern.
    const double ridge = safety * static_cast<double>(count) / static_cast<double>(length);
    MatrixXf adjoints;
    if (length <= count) {
        adjoints = solved(all, ridge, sums);
    } else {
        MatrixXf membership = MatrixXf::Zero(count, sums.cols());
        for (Index i = 0; i < count; ++i)
            membership(i, static_cast<Index>(classes[i])) = 1;
        adjoints = all * solved(all.transpose(), ridge, membership);
    }
    for (Index k = 0; k < sums.cols(); ++k) {
        const float own = adjoints.col(k).dot(sums.col(k));
        adjoints.col(k) *= own > 0 ? members[k] / own : 0;
        vectors_.emplace_back(adjoints.col(k).data(), adjoints.col(k).data() + length);
    }
}

std::vector<double> Adjoints::overlaps(const Pattern& pattern) const {
    std::vector<double> overlaps;
    for (const Pattern& adjoint : vectors_)
        overlaps.push_back(dot(adjoint, pattern));
    return overlaps;
}

} // namespace phasescape
