#include "core/data/plots.hpp"

namespace phasescape {

Curve curveOf(const Table& table, std::size_t column, int colour, std::string label, std::size_t firstRow) {
    Curve curve{.colour = colour, .label = std::move(label)};
    for (std::size_t row = firstRow; row < table.rows(); ++row)
        curve.points.push_back({std::get<Column::Numbers>(table.columns[0].cells)[row],
                                std::get<Column::Numbers>(table.columns[column].cells)[row], 0});
    return curve;
}

Output chartOf(std::vector<Curve> curves, Axis across, Axis up) {
    Interval xs = across.range;
    Interval ys = up.range;
    for (const Curve& curve : curves)
        for (const Point& point : curve.points) {
            xs.include(point[0]);
            ys.include(point[1]);
        }
    across.range = widened(across.range, xs);
    up.range = widened(up.range, ys);
    return {.axes = {std::move(across), std::move(up)}, .curves = std::move(curves)};
}

std::shared_ptr<const Field> inBlocks(const Field& field, int side) {
    auto large = std::make_shared<Field>(field);
    large->width *= side;
    large->height *= side;
    large->values.clear();
    for (int row = 0; row < large->height; ++row)
        for (int column = 0; column < field.width; ++column)
            large->values.insert(large->values.end(), side, field.at(column, row / side));
    return large;
}

} // namespace phasescape
