#include "core/density/reduction.hpp"

#include <Eigen/Core>

namespace phasescape {
namespace {

template <class Values>
auto segment(Values& values, std::size_t first, std::size_t count) {
    return Eigen::VectorX<typename Values::value_type>::Map(values.data() + first,
                                                            static_cast<Eigen::Index>(count));
}

/// Takes a ring from both ends in turn, so that neighbours are never more than two apart.
std::size_t folded(std::size_t index, std::size_t count) {
    return 2 * index < count ? 2 * index : 2 * (count - index) - 1;
}

} // namespace

template <class Real>
ChainReduction<Real>::ChainReduction(const HoppingChain& chain, std::span<const double> leaks,
                                     const std::stop_token& stop)
    : pivots_(leaks.size()) {
    const auto [columns, rows] = chain.grid.counts;
    for (std::size_t cell = 0; cell < leaks.size(); ++cell) {
        const std::size_t column = rows == 1 && chain.grid.wraps[0] ? folded(cell, columns) : cell % columns;
        positions_.push_back((chain.grid.wraps[1] ? folded(cell / columns, rows) : cell / columns) * columns +
                             column);
        pivots_[positions_.back()] = leaks[cell];
    }
    for (const HoppingChain::Hop& hop : chain.hops) {
        const auto [low, high] = std::minmax(positions_[hop.from], positions_[hop.to]);
        band_ = std::max(band_, high - low);
    }
    entries_.resize(pivots_.size() * (2 * band_ + 1));
    for (const HoppingChain::Hop& hop : chain.hops) {
        entries_[at(positions_[hop.from], positions_[hop.to])] += hop.forward;
        entries_[at(positions_[hop.to], positions_[hop.from])] += hop.backward;
    }

    // Removing a cell turns each hop into it into hops to wherever it leads. Until then its pivot is its leak.
    for (std::size_t k = 0; k < pivots_.size() && !stop.stop_requested(); ++k) {
        auto onward = segment(entries_, at(k, k + 1), reach(k));
        const Real leak = pivots_[k];
        pivots_[k] += onward.sum();
        if (pivots_[k] == 0)
            continue;
        onward /= pivots_[k];
        const Real chanceToLeak = leak / pivots_[k];
        for (std::size_t i = k + 1; i <= k + reach(k); ++i) {
            const Real inward = entries_[at(i, k)];
            segment(entries_, at(i, k + 1), reach(k)) += inward * onward;
            pivots_[i] += inward * chanceToLeak;
        }
    }
}

template <class Real>
std::vector<double> ChainReduction<Real>::logStationary(const std::vector<bool>& isDefined) const {
    // The last cell of each connected region has no pivot, and keeps this value as the region's reference.
    std::vector<Real> logs(pivots_.size());
    for (std::size_t cell = 0; cell < logs.size(); ++cell)
        logs[positions_[cell]] = isDefined[cell] ? 0 : -Interval::infinity;
    std::vector<double> terms;
    for (std::size_t k = logs.size(); k-- > 0;) {
        if (pivots_[k] == 0)
            continue;
        Real largest = -Interval::infinity;
        terms.clear();
        for (std::size_t i = k + 1; i <= k + reach(k); ++i)
            if (entries_[at(i, k)] > 0) {
                terms.push_back(static_cast<double>(logs[i] + std::log(entries_[at(i, k)])));
                largest = std::max<Real>(largest, terms.back());
            }
        double sum = 0;
        for (const double term : terms)
            sum += std::exp(static_cast<double>(term - largest));
        logs[k] = largest + std::log(sum) - std::log(pivots_[k]);
    }
    return byCell(logs);
}

template <class Real>
std::vector<double> ChainReduction<Real>::steadyAmounts(std::span<const double> inflow) const {
    std::vector<Real> amounts(pivots_.size());
    for (std::size_t cell = 0; cell < amounts.size(); ++cell)
        amounts[positions_[cell]] = inflow[cell];
    for (std::size_t k = 0; k < amounts.size(); ++k)
        segment(amounts, k + 1, reach(k)) += amounts[k] * segment(entries_, at(k, k + 1), reach(k));
    for (std::size_t k = amounts.size(); k-- > 0;) {
        amounts[k] /= pivots_[k];
        const std::size_t count = std::min(k, band_);
        segment(amounts, k - count, count) += amounts[k] * segment(entries_, at(k, k - count), count);
    }
    return byCell(amounts);
}

template <class Real>
std::vector<double> ChainReduction<Real>::lifetimes() const {
    std::vector<Real> times(pivots_.size());
    // An endless wait in a cell that cannot be reached must not count.
    const auto weightedSum = [&](std::size_t k, std::size_t begin, std::size_t end) {
        Real sum = 0;
        for (std::size_t i = begin; i < end; ++i)
            sum += entries_[at(k, i)] > 0 ? entries_[at(k, i)] * times[i] : 0;
        return sum;
    };
    for (std::size_t k = 0; k < times.size(); ++k)
        times[k] = (1 + weightedSum(k, k - std::min(k, band_), k)) / pivots_[k];
    for (std::size_t k = times.size(); k-- > 0;)
        times[k] += weightedSum(k, k + 1, k + 1 + reach(k));
    return byCell(times);
}

template <class Real>
std::vector<double> ChainReduction<Real>::byCell(const std::vector<Real>& byPosition) const {
    std::vector<double> values;
    for (const std::size_t position : positions_)
        values.push_back(static_cast<double>(byPosition[position]));
    return values;
}

template class ChainReduction<double>;
template class ChainReduction<long double>;

} // namespace phasescape
