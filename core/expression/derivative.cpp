#include "core/expression/derivative.hpp"

#include "core/expression/tape.hpp"

#include <limits>
#include <map>
#include <numbers>

namespace phasescape {
namespace {

/// The derivative of lgamma for x > 0: Stirling's series, after the recurrence has moved x to where it is good.
Expression digamma(Expression x) {
    Expression moved;
    for (int i = 0; i < 12; ++i, x = x + 1)
        moved = moved + 1 / x;
    const Expression r = 1 / (x * x);
    return call(Op::Log, x) - 0.5 / x - r * (1.0 / 12 - r * (1.0 / 120 - r * (1.0 / 252 - r / 240))) - moved;
}

/// The chain rule for `f = op(a, ..., b)`, where `d` holds the derivatives of the arguments.
Expression chainRule(const Expression& f, const std::vector<Expression>& d) {
    const Expression& a = f.arguments().front();
    const Expression& b = f.arguments().back();
    const Expression& da = d.front();
    const Expression& db = d.back();
    const auto bell = [&] { return 2 * std::numbers::inv_sqrtpi * call(Op::Exp, -(a * a)) * da; };
    // A root is infinitely steep at 0, but not of something that stays there, as max(x, 0) does.
    const auto ofRoot = [&](const Expression& slope) {
        return da.op() == Op::Constant ? slope : call(Op::Select, a, slope, call(Op::Select, da, slope, 0));
    };
    switch (f.op()) {
    case Op::Add: return da + db;
    case Op::Subtract: return da - db;
    case Op::Multiply: return da * b + a * db;
    case Op::Divide: return (da - f * db) / b;
    case Op::Negate: return -da;
    case Op::Select: return call(Op::Select, a, d[1], db);
    case Op::Abs: return call(Op::Select, call(Op::Less, a, 0), -da, da);
    case Op::Sqrt: return ofRoot(da / (2 * f));
    case Op::Exp: return f * da;
    case Op::Log: return da / a;
    case Op::Log10: return da / (a * std::numbers::ln10);
    case Op::Sin: return call(Op::Cos, a) * da;
    case Op::Cos: return -call(Op::Sin, a) * da;
    case Op::Tan: return (1 + f * f) * da;
    case Op::Asin: return da / call(Op::Sqrt, 1 - a * a);
    case Op::Acos: return -da / call(Op::Sqrt, 1 - a * a);
    case Op::Atan: return da / (1 + a * a);
    case Op::Sinh: return call(Op::Cosh, a) * da;
    case Op::Cosh: return call(Op::Sinh, a) * da;
    case Op::Tanh: return (1 - f * f) * da;
    case Op::Erf: return bell();
    case Op::Erfc: return -bell();
    case Op::Atan2: return (b * da - a * db) / (a * a + b * b);
    case Op::Pow:
        return ofRoot(b * call(Op::Pow, a, b - 1) * da) + call(Op::Select, f, f * call(Op::Log, a) * db, 0);
    case Op::Fmod: return da - (a - f) / b * db;
    case Op::LogGamma: return digamma(a) * da;
    case Op::BesselJ:
    case Op::BesselY: return (call(f.op(), a - 1, b) - call(f.op(), a + 1, b)) / 2 * db;
    default: return 0; // Comparisons, Floor and Lookup are piecewise constant.
    }
}

/// The derivatives that are not zero, by column.
using Gradient = std::vector<std::pair<std::size_t, Expression>>;

Gradient gradientOf(const Tape::Step& step, const std::vector<Gradient>& known) {
    const Expression& node = step.expression;
    const bool isDot = node.op() == Op::Dot;
    std::map<std::size_t, std::vector<Expression>> inner;
    for (std::size_t i = 0; i < step.arguments.size(); ++i)
        for (const auto& [column, slope] : known[step.arguments[i]]) {
            std::vector<Expression>& parts = inner[column];
            if (isDot) {
                parts.insert(parts.end(), {slope, node.arguments()[i ^ 1U]});
            } else {
                parts.resize(step.arguments.size());
                parts[i] = slope;
            }
        }
    Gradient gradient;
    for (const auto& [column, parts] : inner)
        if (const Expression slope = isDot ? Expression::apply(Op::Dot, parts) : chainRule(node, parts);
            !slope.is(0))
            gradient.emplace_back(column, slope);
    return gradient;
}

/// Column 0 belongs to `first`, and the further ones to the leaves of its kind that follow it.
std::optional<std::vector<Partial>> partials(std::span<const Expression> roots, const Expression& first,
                                             std::size_t columns, std::size_t budget) {
    const Tape tape(roots);
    std::vector<Gradient> gradients;
    std::size_t work = 0;
    for (const Tape::Step& step : tape.steps) {
        for (const std::size_t argument : step.arguments)
            work += gradients[argument].size();
        if (work > budget)
            return std::nullopt;
        const std::size_t column = step.expression.index() - first.index();
        gradients.push_back(step.expression.op() == first.op() && column < columns
                                ? Gradient{{column, 1}}
                                : gradientOf(step, gradients));
    }
    std::vector<Partial> entries;
    for (std::size_t row = 0; row < roots.size(); ++row) {
        for (const auto& [column, slope] : gradients[tape.results[row]])
            entries.push_back({row, column, slope});
        if (entries.size() > budget)
            return std::nullopt;
    }
    return entries;
}

std::vector<Expression> dense(std::span<const Expression> roots, const Expression& first, std::size_t columns) {
    std::vector<Expression> matrix(roots.size() * columns, Expression(0));
    const auto entries = partials(roots, first, columns, std::numeric_limits<std::size_t>::max());
    for (const auto& [row, column, slope] : *entries)
        matrix[column * roots.size() + row] = slope;
    return matrix;
}

} // namespace

std::vector<Expression> derivatives(std::span<const Expression> roots, const Expression& leaf) {
    return dense(roots, leaf, 1);
}

std::vector<Expression> jacobian(std::span<const Expression> roots, std::size_t variables) {
    return dense(roots, Expression::leaf(Op::Variable, 0), variables);
}

std::optional<std::vector<Partial>> sparseJacobian(std::span<const Expression> roots, std::size_t budget) {
    return partials(roots, Expression::leaf(Op::Variable, 0), roots.size(), budget);
}

} // namespace phasescape
