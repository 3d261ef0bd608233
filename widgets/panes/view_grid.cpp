#include "widgets/panes/view_grid.hpp"

#include "core/base/text.hpp"
#include "widgets/style/style.hpp"

#include <QBoxLayout>
#include <QSplitter>

namespace phasescape {
namespace {

/// Splitters take sizes in pixels, but scale ones that are too large down in proportion.
int share(double weight) {
    return qRound(10'000 * weight);
}

/// The converse. A part that has not been laid out since it was hidden has no size.
double weightOf(int pixels, int whole) {
    return std::max(0.1, 1.0 * pixels / std::max(1, whole));
}

} // namespace

ViewGrid::ViewGrid() : rows_(thinSplitter(Qt::Vertical)) {
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->addWidget(rows_);
    connect(rows_, &QSplitter::splitterMoved, this, &ViewGrid::dividerMoved);
    putAway(
        takePane(false)); // Qt would recreate the window if its first OpenGL widget came after it was shown.
}

ViewPane* ViewGrid::takePane(bool forCharts) {
    if (const auto found = std::ranges::find(spare_, forCharts, &ViewPane::isForCharts);
        found != spare_.end()) {
        ViewPane* pane = *found;
        spare_.erase(found);
        return pane;
    }
    auto* pane = new ViewPane(forCharts);
    pane->magnify(magnification_);
    const ViewSurface* surface = &pane->surface();
    // A pane's menu can still be open after the pane has been put away.
    const auto onShow = [this, pane](void (ViewGrid::*act)(std::size_t)) {
        return [this, pane, act] {
            if (const auto found = std::ranges::find(panes_, pane); found != panes_.end())
                (this->*act)(static_cast<std::size_t>(found - panes_.begin()));
        };
    };
    connect(surface, &ViewSurface::queryChanged, this, &ViewGrid::queriesChanged);
    connect(surface, &ViewSurface::valuesSet, this, &ViewGrid::valuesSet);
    connect(surface, &ViewSurface::acted, this, &ViewGrid::acted);
    connect(surface, &ViewSurface::held, this, &ViewGrid::held);
    connect(surface, &ViewSurface::hovered, this, &ViewGrid::hovered);
    connect(pane, &ViewPane::maximiseToggled, this,
            [this, pane] { maximise(maximised_ == pane ? nullptr : pane); });
    connect(pane, &ViewPane::exportRequested, this, onShow(&ViewGrid::exportRequested));
    connect(pane, &ViewPane::copyRequested, this, onShow(&ViewGrid::copyRequested));
    connect(pane, &ViewPane::closeRequested, this, onShow(&ViewGrid::remove), Qt::QueuedConnection);
    return pane;
}

void ViewGrid::putAway(ViewPane* pane) {
    pane->setParent(this);
    pane->hide();
    pane->surface().present(nullptr);
    spare_.push_back(pane);
}

void ViewGrid::open(const std::vector<View>& views, const std::vector<double>& rowHeights,
                    const Description& description) {
    description_ = description;
    arrange(views, rowHeights, {});
}

void ViewGrid::describe(const Description& description) {
    description_ = description;
    for (ViewPane* pane : panes_)
        pane->describe(description);
}

void ViewGrid::add(const View& view) {
    std::vector<View> all = views();
    placeView(all, view);
    std::vector<ViewPane*> kept = panes_;
    std::erase_if(kept, [&view](const ViewPane* pane) { return pane->surface().view().name == view.name; });
    arrange(all, rowHeights(), kept);
}

void ViewGrid::remove(std::size_t index) {
    std::vector<View> all = views();
    std::vector<double> heights = rowHeights();
    if (all.size() < 2)
        return;
    removeView(all, heights, index);
    arrange(all, heights, std::vector(panes_));
}

bool ViewGrid::shows(const std::string& name) const {
    return findNamed(views(), name).has_value();
}

/// Panes among `kept` go on showing their views as they were.
void ViewGrid::arrange(const std::vector<View>& views, const std::vector<double>& rowHeights,
                       const std::vector<ViewPane*>& kept) {
    std::map<std::string, ViewPane*> staying;
    for (ViewPane* pane : kept)
        if (const std::string& name = pane->surface().view().name; findNamed(views, name)) {
            std::erase(panes_, pane);
            staying[name] = pane;
            pane->setParent(this);
        }
    for (ViewPane* pane : std::exchange(panes_, {}))
        putAway(pane);
    while (rows_->count() > 0)
        delete rows_->widget(0);

    QList<int> heights;
    QList<int> widths;
    for (const View& view : views) {
        if (view.row == rows_->count()) {
            QSplitter* added = thinSplitter(Qt::Horizontal);
            connect(added, &QSplitter::splitterMoved, this, &ViewGrid::dividerMoved);
            rows_->addWidget(added);
            heights << share(static_cast<std::size_t>(view.row) < rowHeights.size() ? rowHeights[view.row] : 1);
            widths.clear();
        }
        auto* row = static_cast<QSplitter*>(rows_->widget(view.row));
        const bool isNew = !staying.contains(view.name);
        panes_.push_back(isNew ? takePane(view.kind == ViewKind::Chart) : staying[view.name]);
        if (isNew)
            panes_.back()->open(view, description_);
        row->addWidget(panes_.back());
        panes_.back()->show();
        row->setSizes(widths << share(view.width));
    }
    rows_->setSizes(heights);
    maximise(nullptr);
}

void ViewGrid::maximise(ViewPane* chosen) {
    if (chosen != nullptr)
        heightsBeforeMaximising_ = rowHeights();
    maximised_ = chosen;
    for (ViewPane* pane : panes_) {
        pane->setMaximised(pane == chosen);
        pane->setVisible(chosen == nullptr || pane == chosen);
        pane->parentWidget()->setVisible(chosen == nullptr || pane->parentWidget() == chosen->parentWidget());
    }
    emit queriesChanged();
}

void ViewGrid::present(const std::shared_ptr<const std::vector<Answer>>& answers) {
    for (const Answer& answer : *answers)
        for (ViewPane* pane : panes_)
            if (pane->surface().view().name == answer.query.view.name)
                pane->surface().present({answers, &answer});
}

void ViewGrid::setBrush(std::optional<std::size_t> reading) {
    for (ViewPane* pane : findChildren<ViewPane*>())
        pane->surface().setBrush(description_.readings.empty() ? 0 : reading);
}

void ViewGrid::magnify(double factor) {
    magnification_ = factor;
    for (ViewPane* pane : findChildren<ViewPane*>())
        pane->magnify(factor);
}

std::vector<Query> ViewGrid::queries() const {
    std::vector<Query> queries;
    for (const ViewPane* pane : panes_)
        if (maximised_ == nullptr || pane == maximised_)
            queries.push_back(pane->surface().query());
    return queries;
}

std::vector<View> ViewGrid::views() const {
    std::vector<View> views;
    for (const ViewPane* pane : panes_) {
        views.push_back(pane->surface().view());
        views.back().row =
            rows_->indexOf(pane->parentWidget()); // Closing a view may have closed a row above it.
        if (maximised_ == nullptr)
            views.back().width = weightOf(pane->width(), width());
    }
    return views;
}

std::vector<double> ViewGrid::rowHeights() const {
    std::vector<double> heights;
    for (const int size : rows_->sizes())
        heights.push_back(weightOf(size * rows_->count(), height()));
    return maximised_ != nullptr ? heightsBeforeMaximising_ : heights;
}

const View* ViewGrid::viewAt(QPoint global) const {
    for (const ViewPane* pane : panes_)
        if (pane->isVisible() && pane->rect().contains(pane->mapFromGlobal(global)))
            return &pane->surface().view();
    return nullptr;
}

} // namespace phasescape
