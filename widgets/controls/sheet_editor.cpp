#include "widgets/controls/sheet_editor.hpp"

#include "widgets/style/text_box.hpp"

#include <QBoxLayout>
#include <QHeaderView>
#include <QMenu>
#include <QTableWidget>

#include <algorithm>

namespace phasescape {
namespace {

constexpr int rowHeight = 20;
constexpr int mostRowsOnShow = 8;

void eraseColumn(Sheet& sheet, std::size_t column) {
    for (std::vector<std::string>& row : sheet)
        if (column < row.size())
            row.erase(row.begin() + static_cast<std::ptrdiff_t>(column));
}

} // namespace

QPlainTextEdit* plainEditor() {
    auto* editor = new TextBox;
    editor->setLineWrapMode(QPlainTextEdit::NoWrap);
    editor->setTabChangesFocus(true);
    editor->setAcceptDrops(false);
    editor->setFixedHeight(6 * rowHeight);
    return editor;
}

SheetEditor::SheetEditor() : cells_(new QTableWidget), lines_(plainEditor()) {
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins({});
    column->addWidget(cells_);
    column->addWidget(lines_);
    lines_->hide();
    for (QHeaderView* header : {cells_->horizontalHeader(), cells_->verticalHeader()}) {
        header->hide();
        header->setMinimumSectionSize(rowHeight);
    }
    cells_->verticalHeader()->setDefaultSectionSize(rowHeight);
    cells_->horizontalHeader()->setStretchLastSection(true);
    cells_->setSelectionMode(QAbstractItemView::SingleSelection);
    cells_->setEditTriggers(QAbstractItemView::AllEditTriggers);
    cells_->setHorizontalScrollMode(QAbstractItemView::ScrollPerPixel);
    cells_->setWordWrap(false);
    cells_->setContextMenuPolicy(Qt::CustomContextMenu);
    connect(cells_, &QTableWidget::itemChanged, this, &SheetEditor::readCells);
    connect(cells_, &QWidget::customContextMenuRequested, this, &SheetEditor::offerRemoval);
    connect(lines_, &QPlainTextEdit::textChanged, this, [this] { emit edited(text_ = lines_->toPlainText()); });
    fillCells();
}

void SheetEditor::setText(const QString& text) {
    if (std::exchange(text_, text) != text)
        showAsText(cells_->isHidden());
}

void SheetEditor::showAsText(bool asText) {
    const QSignalBlocker quiet(lines_);
    asText ? lines_->setPlainText(text_) : fillCells();
    cells_->setHidden(asText);
    lines_->setHidden(!asText);
}

void SheetEditor::fillCells() {
    const Sheet sheet = sheetOf(text_.toStdString());
    std::size_t columns = 0;
    for (const std::vector<std::string>& row : sheet)
        columns = std::max(columns, row.size());
    if (sheet.size() * columns > 20'000) // No model takes such a table, and its fault says so.
        return;
    const QSignalBlocker quiet(cells_);
    cells_->setRowCount(static_cast<int>(sheet.size()) + 1);
    cells_->setColumnCount(static_cast<int>(columns) + 1);
    QFont heavy = cells_->font();
    heavy.setWeight(QFont::DemiBold);
    for (int row = 0; row < cells_->rowCount(); ++row)
        for (int column = 0; column < cells_->columnCount(); ++column) {
            if (cells_->item(row, column) == nullptr)
                cells_->setItem(row, column, new QTableWidgetItem);
            const bool isFilled = std::cmp_less(row, sheet.size()) && std::cmp_less(column, sheet[row].size());
            cells_->item(row, column)
                ->setText(isFilled ? QString::fromStdString(sheet[row][column]) : QString());
            if (row == 0 || column == 0)
                cells_->item(row, column)->setFont(heavy);
        }
    for (int column = 0; column + 1 < cells_->columnCount(); ++column) {
        cells_->resizeColumnToContents(column);
        cells_->setColumnWidth(column, std::max(44, cells_->columnWidth(column) + 4));
    }
    cells_->setColumnWidth(cells_->columnCount() - 1, 36);
    cells_->setFixedHeight(std::min(cells_->rowCount(), mostRowsOnShow) * rowHeight + 11);
}

void SheetEditor::readCells() {
    Sheet sheet;
    for (int row = 0; row < cells_->rowCount(); ++row) {
        std::vector<std::string>& cells = sheet.emplace_back();
        for (int column = 0; column < cells_->columnCount(); ++column)
            cells.push_back(
                cells_->item(row, column)->text().simplified().remove(u' ').remove(u';').toStdString());
        if (std::ranges::all_of(cells, &std::string::empty))
            sheet.pop_back();
    }
    for (std::size_t column = cells_->columnCount(); column-- > 0;)
        if (std::ranges::all_of(sheet, [column](const auto& row) { return row[column].empty(); }))
            eraseColumn(sheet, column);
    for (std::vector<std::string>& row : sheet)
        std::ranges::replace(row, std::string(), std::string(emptyCell));
    take(sheet);
}

void SheetEditor::offerRemoval(QPoint place) {
    const QModelIndex cell = cells_->indexAt(place);
    Sheet sheet = sheetOf(text_.toStdString());
    if (!cell.isValid() || std::cmp_greater_equal(cell.row(), sheet.size()))
        return;
    auto* menu = new QMenu(this);
    menu->setAttribute(Qt::WA_DeleteOnClose);
    menu->addAction(tr("Remove this row"), this, [this, sheet, row = cell.row()]() mutable {
        sheet.erase(sheet.begin() + row);
        take(sheet);
    });
    menu->addAction(tr("Remove this column"), this, [this, sheet, column = cell.column()]() mutable {
        eraseColumn(sheet, column);
        take(sheet);
    });
    menu->popup(cells_->viewport()->mapToGlobal(place));
}

void SheetEditor::take(const Sheet& sheet) {
    emit edited(text_ = QString::fromStdString(textOf(sheet)));
    // Later, because the cell that called this may be removed.
    QMetaObject::invokeMethod(this, &SheetEditor::fillCells, Qt::QueuedConnection);
}

} // namespace phasescape
